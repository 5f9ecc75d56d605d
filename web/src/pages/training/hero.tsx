import type { VNode } from "preact";
import type { Hero } from "@dungeon-miners/sdk/internal/expansions/heroes";
import { count } from "../../format";
import { ask, entry, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Figure, Panel } from "../../ui/parts";

const { pieces, slots, superBonusPercent } = tables.training;

interface PieceProps {
  slot: number;
  digit: number;
}

export const pieceName = ({ slot, digit }: PieceProps): string =>
  entry(entry(pieces, digit).names, slot);

const tone = (digit: number): string => entry(pieces, digit).rarity.toLowerCase();

export const PieceIcon = ({ slot, digit }: PieceProps): VNode => (
  <span class={`socket ${tone(digit)}`}>
    <Art subject={{ of: "piece", slot, digit }} />
  </span>
);

export function Piece(piece: PieceProps): VNode {
  const { rarity, power } = entry(pieces, piece.digit);
  return (
    <span class="piece">
      <PieceIcon {...piece} />
      <span>{pieceName(piece)}</span>{" "}
      <small class={tone(piece.digit)}>
        {rarity} {entry(slots, piece.slot).toLowerCase()}, +{power}
      </small>
    </span>
  );
}

export function HeroSheet({ hero }: { hero: Hero }): VNode {
  const { attributes, equipment, bonus } = ask("hero", { pieces: hero.pieces });
  return (
    <Panel title={hero.isSuper ? "Super Hero" : "Hero"} class={hero.isSuper ? "prize" : ""}>
      <div class="armoury">
        <div class="stack">
          <dl class="figures might">
            <Figure label="Power">{count(hero.power)}</Figure>
          </dl>
          <dl class="sum">
            <Figure label="Equipment">{count(equipment)}</Figure>
            <Figure label="Super Hero bonus">{count(bonus)}</Figure>
            <Figure label="Final stats">{count(hero.minerPower)}</Figure>
            <Figure label="Attributes">
              <code>{attributes}</code>
            </Figure>
          </dl>
        </div>
        <ul aria-label="Equipment">
          {hero.pieces.map((digit, slot) => (
            <li key={slot}>
              <Piece slot={slot} digit={digit} />
            </li>
          ))}
        </ul>
      </div>
      <small class="dim">
        {hero.isSuper
          ? `Its matching set gains ${superBonusPercent}%, and improves only as a whole.`
          : `Not a Super Hero yet: eight pieces of one kind, Rare or better, gain ${superBonusPercent}%.`}
      </small>
    </Panel>
  );
}
