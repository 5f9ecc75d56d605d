import type { VNode } from "preact";
import { type Hex, keccak256, toHex } from "viem";
import type { Choices } from "../rules";
import { Art } from "./art";

/** Seeds whose Miners look the part, by class. A real Miner's looks and gear come from its hash. */
const SEEDS = [799, 1162, 2974, 3541];

export const sampleHash = (classId: number): Hex => keccak256(toHex(SEEDS[classId] ?? 0));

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
