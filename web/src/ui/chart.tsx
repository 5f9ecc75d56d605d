import type { VNode } from "preact";
import { percent } from "../format";
import { className, tables } from "../rules";

const { lastChamber } = tables;
const TICKS = [0, 8, 16, 24, 32, 40, lastChamber];

/** For each class, the share that is alive at the spawn and after each chamber. */
export function SurvivalChart({ curves }: { curves: number[][] }): VNode {
  const steps = (curve: number[]): string =>
    `M0 0${curve.map((share, chamber) => `H${chamber}V${100 - 100 * share}`).join("")}`;
  const summary = curves.map((curve, classId) => {
    const reach = curve.length - 1;
    return `${className(classId)}: ${percent(curve[reach] ?? 1)} alive after chamber ${reach}`;
  });
  return (
    <figure class="chart">
      <div class="y-axis" aria-hidden="true">
        {[100, 75, 50, 25, 0].map((tick) => (
          <span key={tick}>{tick}%</span>
        ))}
      </div>
      <svg viewBox={`0 0 ${lastChamber} 100`} preserveAspectRatio="none">
        <title>{summary.join(". ")}</title>
        <path class="grid" d={[0, 25, 50, 75, 100].map((y) => `M0 ${y}H${lastChamber}`).join("")} />
        {curves.map((curve, classId) => (
          <path key={classId} class={`class-${classId}`} d={steps(curve)} />
        ))}
      </svg>
      <div class="x-axis" aria-hidden="true">
        {TICKS.map((tick) => (
          <span key={tick} style={{ left: `${(100 * tick) / lastChamber}%` }}>
            {tick}
          </span>
        ))}
      </div>
      <figcaption>
        <span class="dim">Alive after each chamber:</span>
        {curves.map((_, classId) => (
          <span key={classId} class={`key class-${classId}`}>
            {className(classId)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
