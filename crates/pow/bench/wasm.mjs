// Times the WASM SIMD kernel beside hash-wasm. Run it with scripts/bench-mining.sh.
// Usage: node wasm.mjs MODULE.wasm FOLDER-WITH-HASH-WASM
// @ts-check
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { resolve } from "node:path";

// The two take turns, and each keeps its best sample: the one least disturbed.
const SAMPLES = 200;
const HASHES_PER_SAMPLE = 1 << 14;
const TARGET = 3.5;

const [modulePath, packages] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(await readFile(modulePath));
const search = /** @type {(count: number) => void} */ (instance.exports.search);

// hash-wasm's fastest use: one hasher, reused, with binary output.
const hasher = await createRequire(resolve(packages, "index.js"))("hash-wasm").createKeccak(256);
const message = new Uint8Array(84).fill(1);
const view = new DataView(message.buffer);

/** @param {number} count */
function hashWithHashWasm(count) {
  for (let counter = 0; counter < count; counter++) {
    view.setUint32(80, counter);
    hasher.init().update(message).digest("binary");
  }
}

/** @param {(count: number) => void} sample */
function rate(sample) {
  const began = performance.now();
  sample(HASHES_PER_SAMPLE);
  return (HASHES_PER_SAMPLE * 1000) / (performance.now() - began);
}

let [rival, ours] = [0, 0];
for (let sample = 0; sample < SAMPLES; sample++) {
  rival = Math.max(rival, rate(hashWithHashWasm));
  ours = Math.max(ours, rate(search));
}

/** @type {(name: string, perSecond: number) => string} */
const row = (name, perSecond) =>
  `  ${name.padEnd(12)}${(perSecond / 1e6).toFixed(2).padStart(7)} MH/s${(perSecond / rival).toFixed(2).padStart(7)}×`;

console.log(`WASM under Node ${process.version}, one thread`);
console.log(row("hash-wasm", rival));
console.log(`${row("wasm-simd", ours)}  target ${TARGET}×: ${ours / rival >= TARGET ? "met" : "MISSED"}`);
