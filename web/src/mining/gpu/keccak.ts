// The steps of Keccak-f[1600], on 32-bit words.
//
// A lane is split into its even bits and its odd bits. Rotating it then rotates each half on its
// own, where high and low halves would need a funnel shift, which not every GPU has.

import type { Circuit, Word } from "./circuit";

export type Lane = readonly [even: Word, odd: Word];

/** Gives the lane in column `x` of row `y`. Each wraps at 5. */
export type State = (x: number, y: number) => Lane;

const FIVE = [0, 1, 2, 3, 4];

/** ρ's rotation for each lane, row by row. */
const ROTATIONS = [
  0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14,
];

export const ROUNDS = 24;

export function split(lane: bigint): [even: number, odd: number] {
  const half = (from: bigint): number => {
    let word = 0;
    for (let bit = 0; bit < 32; bit += 1) word |= Number((from >> BigInt(2 * bit)) & 1n) << bit;
    return word;
  };
  return [half(lane), half(lane >> 1n)];
}

export function join(even: number, odd: number): bigint {
  let lane = 0n;
  for (let bit = 0; bit < 32; bit += 1) {
    lane |= BigInt(((even >>> bit) & 1) + 2 * ((odd >>> bit) & 1)) << BigInt(2 * bit);
  }
  return lane;
}

/** ι's constant, from the shift register that FIPS 202 defines. */
function roundConstant(round: number): Lane {
  let [constant, register] = [0n, 1];
  for (let step = 0; step < 7 * (round + 1); step += 1) {
    if (step >= 7 * round) constant |= BigInt(register & 1) << BigInt(2 ** (step % 7) - 1);
    register = (register << 1) ^ ((register >> 7) * 0x171);
  }
  return split(constant);
}

/** Makes each lane when it is first asked for, so that one which nothing needs costs nothing. */
function lazily(make: State): State {
  const lanes: Lane[] = [];
  return (x, y) => (lanes[(x % 5) + 5 * (y % 5)] ??= make(x % 5, y % 5));
}

export const allLanes = (state: State): Lane[] => FIVE.flatMap((y) => FIVE.map((x) => state(x, y)));

export const xor = (circuit: Circuit, ...lanes: Lane[]): Lane => [
  circuit.xor(...lanes.map(([even]) => even)),
  circuit.xor(...lanes.map(([, odd]) => odd)),
];

function rotateLeft(circuit: Circuit, [even, odd]: Lane, bits: number): Lane {
  const half = bits >> 1;
  return bits % 2 === 0
    ? [circuit.rotateLeft(even, half), circuit.rotateLeft(odd, half)]
    : [circuit.rotateLeft(odd, half + 1), circuit.rotateLeft(even, half)];
}

/** The linear part of a round. */
export function thetaRhoPi(circuit: Circuit, state: State): State {
  const parity = lazily((x) => xor(circuit, ...FIVE.map((y) => state(x, y))));
  const effect = lazily((x) =>
    xor(circuit, parity(x + 4, 0), rotateLeft(circuit, parity(x + 1, 0), 1)),
  );
  return lazily((x, y) => {
    const [column, row] = [(x + 3 * y) % 5, x];
    const lane = xor(circuit, state(column, row), effect(column, 0));
    return rotateLeft(circuit, lane, ROTATIONS[column + 5 * row] ?? 0);
  });
}

/** The rest of it. */
export function chiIota(circuit: Circuit, state: State, round: number): State {
  return lazily((x, y) => {
    const [a, b, c] = [state(x, y), state(x + 1, y), state(x + 2, y)];
    const lane: Lane = [circuit.chi(a[0], b[0], c[0]), circuit.chi(a[1], b[1], c[1])];
    return x + y === 0 ? xor(circuit, lane, roundConstant(round)) : lane;
  });
}
