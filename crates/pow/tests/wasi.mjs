// Cargo's runner for wasm32-wasip1: runs a test program under Node.
// Usage: node wasi.mjs PROGRAM.wasm [ARGUMENT...]
// @ts-check
import { readFile } from "node:fs/promises";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, env: process.env, returnOnExit: true });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(await readFile(args[0]), imports);
process.exitCode = wasi.start(instance);
