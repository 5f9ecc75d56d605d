import type { VNode } from "preact";

export type Step = [picture: VNode, title: string, text: string];

export const Steps = ({ steps }: { steps: Step[] }): VNode => (
  <ol class="steps">
    {steps.map(([picture, title, text], index) => (
      <li key={title} class="panel">
        {picture}
        <h2>
          {index + 1}. {title}
        </h2>
        <p>{text}</p>
      </li>
    ))}
  </ol>
);
