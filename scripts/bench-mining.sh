#!/usr/bin/env bash
# Times the nonce search: each native kernel beside keccak-asm, two threads beside one, and the
# WASM SIMD kernel beside hash-wasm under Node. About 20 seconds once built. Use an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."

hash_wasm=4.13.0
packages=${XDG_CACHE_HOME:-$HOME/.cache}/dungeon-miners/hash-wasm-$hash_wasm
target=${CARGO_TARGET_DIR:-target}

for tool in node npm; do
  command -v "$tool" >/dev/null || { echo "$0: $tool is not on PATH; install Node 20 or later" >&2; exit 1; }
done
if [[ ! -d $packages/node_modules/hash-wasm ]]; then
  mkdir -p "$packages"
  npm install --prefix "$packages" --loglevel error --no-audit --no-fund "hash-wasm@$hash_wasm" >&2
fi
rustup --quiet target add wasm32-unknown-unknown

build=(--locked --quiet --release -p dungeon-miners-pow)
RUSTFLAGS="-C target-feature=+simd128" \
  cargo build "${build[@]}" --example bench-wasm --target wasm32-unknown-unknown
cargo run "${build[@]}" --example bench-native
node crates/pow/bench/wasm.mjs "$target/wasm32-unknown-unknown/release/examples/bench_wasm.wasm" "$packages"
