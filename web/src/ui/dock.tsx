// Where the news and the transactions go, so that they cover nothing that is needed.

import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { plural } from "../format";

const crampedQuery = matchMedia("(width < 700px) or (height < 500px)");
/** On a phone there is room over the page only for what the player has asked for. */
export const isCramped = signal(crampedQuery.matches);
crampedQuery.addEventListener("change", ({ matches }) => (isCramped.value = matches));

/** Moves the page if the dock has grown over the control that was just pressed. */
function uncoverFocus(dock: Element): void {
  const control = document.activeElement;
  if (!control?.matches("button, a, input, select") || dock.contains(control)) return;
  const [own, over] = [control.getBoundingClientRect(), dock.getBoundingClientRect()];
  const isCovered =
    own.bottom > over.top &&
    own.top < over.bottom &&
    own.right > over.left &&
    own.left < over.right;
  if (isCovered && over.height > 0) control.scrollIntoView({ block: "nearest" });
}

/** Stays in view at the foot of the page. It can be folded away, until a notice comes or changes tone. */
export function Dock({ children }: { children: ComponentChildren }): VNode {
  const dock = useRef<HTMLDivElement>(null);
  const [tones, setTones] = useState("");
  const [isFolded, setFolded] = useState(false);
  useEffect(() => setFolded(false), [tones]);
  useEffect(() => {
    const box = dock.current;
    if (!box) return undefined;
    const look = (): void =>
      setTones(Array.from(box.querySelectorAll("aside > .notice"), (one) => one.className).join());
    const changes = new MutationObserver(look);
    changes.observe(box, { subtree: true, childList: true, attributeFilter: ["class"] });
    look();
    // The browser keeps what it scrolls to, or gives the focus, clear of this much.
    const size = new ResizeObserver(() => {
      document.documentElement.style.setProperty("--dock", `${box.offsetHeight}px`);
      uncoverFocus(box);
    });
    size.observe(box);
    return () => [changes, size].forEach((observer) => observer.disconnect());
  }, []);
  return (
    <div class="dock" ref={dock}>
      {tones && (
        <button class="fold" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          {isFolded ? `Show ${plural(tones.split(",").length, "notice")}` : "Hide"}
        </button>
      )}
      <div class="notices" hidden={isFolded}>
        {children}
      </div>
    </div>
  );
}
