// What is said of a job that takes several transactions.

import type { ComponentChildren, VNode } from "preact";
import type { JobPlace } from "../../chain/sending/entry";
import type { Quote } from "../../chain/sending/quote";
import { roughEth } from "../../format";

/** `isDone` once the transaction at that place has landed. */
export function Progress({ job, isDone }: { job?: JobPlace; isDone?: boolean }): VNode | null {
  if (!job || (job.steps === 1 && !job.hasMore)) return null;
  const { step, steps, hasMore, fee } = job;
  const place = `${step} of ${hasMore ? "at least " : ""}${steps}`;
  return (
    <p class="dim">
      {isDone ? `${place} confirmations done.` : `Confirmation ${place}.`}
      {!isDone && step > 1 && " The earlier ones are done."}
      {fee && ` The gas for all of them comes to about ${roughEth(BigInt(fee), 2)}.`}
    </p>
  );
}

interface Props {
  quote: Quote;
  onAgree: () => void;
  /** The button that declines. */
  children: ComponentChildren;
}

export const QuoteNotice = ({ quote, onAgree, children }: Props): VNode => (
  <div class="notice" role="alert">
    <strong>{quote.message}</strong>
    <p>{quote.advice}</p>
    <div class="buttons">
      <button class="gold" onClick={onAgree}>
        {quote.action}
      </button>
      {children}
    </div>
  </div>
);
