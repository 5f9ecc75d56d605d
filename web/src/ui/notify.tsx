import type { VNode } from "preact";
import { isNotifying, setNotifying } from "../chain/news/notifications";
import { useAction } from "./hooks";
import { Trouble } from "./trouble";

export function NotifyButton(): VNode {
  const { problem, run } = useAction();
  const isOn = isNotifying.value;
  return (
    <>
      <button onClick={() => run(() => setNotifying(!isOn))}>
        {isOn ? "Stop notifying me" : "Notify me"}
      </button>
      {problem && <Trouble problem={problem} />}
    </>
  );
}
