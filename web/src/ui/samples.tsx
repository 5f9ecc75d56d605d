import type { VNode } from "preact";
import { type Hex, keccak256, toHex } from "viem";
import type { Subject } from "@dungeon-miners/sdk/internal/generated/protocol";
import type { Choices } from "../rules";
import { Art } from "./art";

/** Seeds whose Miners look the part, by class. A real Miner's looks and gear come from its hash. */
const SEEDS = [799, 1162, 2974, 3541];

export const sampleHash = (classId: number): Hex => keccak256(toHex(SEEDS[classId] ?? 0));

/** A small Miner whose hash rolls no gear, which leaves its hands free. */
export const unarmed = (choices: Choices): Subject => ({
  of: "sprite",
  run: { curve: 0, firstId: 1, closes: [], tokens: [{ ...choices, hash: `0x${"18".repeat(32)}` }] },
});

/** How a Miner of this class and gender might look. */
export const Sample = ({
  classId,
  gender,
  ...image
}: Omit<Choices, "item"> & { class?: string }): VNode => (
  <Art
    subject={{ of: "sample", token: { hash: sampleHash(classId), classId, gender, item: 0 } }}
    {...image}
  />
);
