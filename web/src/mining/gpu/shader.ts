// The sieve of `crates/pow` as a compute shader, and what it must be told of a job.
//
// The counter fills one lane of the message. The GPU numbers its tries, and a try's low 32 bits are
// the counter's even bits and the rest its odd bits, so that only one word differs between threads.

import { Circuit } from "./circuit";
import { allLanes, chiIota, join, ROUNDS, split, type State, thetaRhoPi, xor } from "./keccak";

export const GROUP_SIZE = 128;
/** The threads in one row of a dispatch. A single row could not keep a large GPU busy. */
export const ROW_SIZE = 512 * GROUP_SIZE;
export const MAX_HITS = 63;

/** The tries that share their counters' odd bits. A dispatch stays within one such page. */
export const PAGE_SIZE = 2 ** 32;

/** The size of `Job`, below. */
export const JOB_WORDS = 60;

const COUNTER_LANE = 9;

export const counterOf = (attempt: number): bigint =>
  join(attempt % PAGE_SIZE, Math.floor(attempt / PAGE_SIZE));

/** `Job`, for a `job` from `packJob` and `count` tries from `first`. */
export function jobWords(job: Uint8Array, first: number, count: number): Uint32Array<ArrayBuffer> {
  // `sender ‖ prev ‖ nonce`, as `crates/pow` lays it out, and Keccak's padding.
  const block = new Uint8Array(200);
  block.set(job.subarray(0, 52));
  block.set(job.subarray(116, 124), 8 * (COUNTER_LANE - 1));
  block[84] = 0x01;
  block[135] = 0x80;
  const lanes = new DataView(block.buffer);
  lanes.setBigUint64(8 * COUNTER_LANE, counterOf(first - (first % PAGE_SIZE)), true);
  const message = Array.from({ length: 25 }, (_, at) => split(lanes.getBigUint64(8 * at, true)));
  const start = thetaRhoPi(new Circuit(), (x, y) => message[x + 5 * y] ?? [0, 0]);

  const ends = new DataView(job.buffer, job.byteOffset + 52);
  const window = [0, 4, 32, 36].map((at) => ends.getUint32(at));
  const words = new Uint32Array(JOB_WORDS);
  words.set([...window, first % PAGE_SIZE, count]);
  words.set(allLanes(start).flat().map(Number), 8);
  return words;
}

/** Every round spelt out, with no array and no loop, so that the state stays in registers. */
function permutation(): string {
  const circuit = new Circuit();
  // The first θ, ρ and π are linear, so the job's share is done once and the counter's added here.
  const share = thetaRhoPi(circuit, (x, y) => [x + 5 * y === COUNTER_LANE ? "counter" : 0, 0]);
  const given = (word: number): string => `job.start[${word >> 2}][${word % 4}]`;
  const first = allLanes(share).map((lane, at) =>
    xor(circuit, lane, [given(2 * at), given(2 * at + 1)]),
  );
  let state: State = chiIota(circuit, (x, y) => first[(x % 5) + 5 * y] ?? [0, 0], 0);
  for (let round = 1; round < ROUNDS; round += 1) {
    // Finishing each round before the next keeps few words alive at once.
    allLanes(state);
    state = chiIota(circuit, thetaRhoPi(circuit, state), round);
  }
  // Of the last round, only this lane is asked for.
  const [even, odd] = state(0, 0);
  return [...circuit.statements, `return vec2u(${even}, ${odd});`].join("\n");
}

export const shader = (): string => `
struct Job {
  // The first eight bytes of each end of the window.
  low: vec2u,
  high: vec2u,
  first: u32,
  count: u32,
  // The state before the first chi, without the counter's even bits.
  start: array<vec4u, 13>,
}

struct Hits {
  count: atomic<u32>,
  offsets: array<u32, ${MAX_HITS}>,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read_write> hits: Hits;

fn first_lane(counter: u32) -> vec2u {
${permutation()}
}

// Four bytes of the hash as a big-endian number, from the low 16 bits of each half of their lane.
fn four_bytes(halves: vec2u) -> u32 {
  var bits = ((halves >> vec2u(8)) & vec2u(0xff)) | ((halves & vec2u(0xff)) << vec2u(16));
  bits = ((bits & vec2u(0x00f000f0)) >> vec2u(4)) | ((bits & vec2u(0x000f000f)) << vec2u(8));
  bits = (bits | (bits << vec2u(2))) & vec2u(0x33333333);
  bits = (bits | (bits << vec2u(1))) & vec2u(0x55555555);
  return bits.x | (bits.y << 1u);
}

@compute @workgroup_size(${GROUP_SIZE})
fn sieve(@builtin(global_invocation_id) thread: vec3u) {
  let offset = thread.y * ${ROW_SIZE}u + thread.x;
  if offset >= job.count { return; }
  let lane = first_lane(job.first + offset);
  let top = four_bytes(lane);
  if top < job.low.x || top > job.high.x { return; }
  let rest = four_bytes(lane >> vec2u(16));
  if (top == job.low.x && rest < job.low.y) || (top == job.high.x && rest > job.high.y) { return; }
  let slot = atomicAdd(&hits.count, 1u);
  if slot < ${MAX_HITS}u { hits.offsets[slot] = offset; }
}`;
