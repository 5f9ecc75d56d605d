#!/usr/bin/env bash
# Runs the nonce search's tests on every kernel that this host can run or emulate: its own, WASM
# SIMD under Node, and NEON under qemu. Ends by naming any kernel that it could not run.
#
# Usage: scripts/test-kernels.sh [--require KERNEL]...   (fails if KERNEL could not be run)
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
cd "$ROOT"

kernels=(portable avx2 avx512 neon neon-sha3 wasm-simd)
required=" "
while (($#)); do
  if [[ $1 != --require || " ${kernels[*]} " != *" ${2:-} "* ]]; then
    echo "usage: $0 [--require KERNEL]...   where KERNEL is one of: ${kernels[*]}" >&2
    exit 2
  fi
  required+="$2 "
  shift 2
done

log=$(mktemp)
trap 'rm -f "$log"' EXIT

run_tests() {
  cargo test --locked -p dungeon-miners-pow --lib --test it "$@" -- --nocapture --test-threads 1 |
    tee -a "$log"
}

echo "== This CPU's kernels"
run_tests

echo "== WASM SIMD, under Node"
if have node && rustup target add wasm32-wasip1; then
  RUSTFLAGS="-C target-feature=+simd128" \
    CARGO_TARGET_WASM32_WASIP1_RUNNER="node --no-warnings tests/wasi.mjs" \
    run_tests --target wasm32-wasip1
fi

if ! grep -q "kernel under test: neon-sha3$" "$log"; then
  echo "== NEON, under qemu"
  if [[ $(uname -s) == Linux ]] && have qemu-aarch64 && rustup target add aarch64-unknown-linux-musl; then
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_LINKER=rust-lld \
      CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_RUNNER="qemu-aarch64 -cpu max" \
      run_tests --target aarch64-unknown-linux-musl
  fi
fi

echo "== Kernels"
status=0
for kernel in "${kernels[@]}"; do
  if grep -q "kernel under test: $kernel$" "$log"; then
    printf '%-10s passed\n' "$kernel"
    continue
  fi
  case $kernel in
    neon*) needs="an Arm CPU that has it, or Linux with qemu-aarch64 and Rust's aarch64-unknown-linux-musl target" ;;
    wasm-simd) needs="Node 20 or later, and Rust's wasm32-wasip1 target" ;;
    *) needs="an x86-64 CPU that has it" ;;
  esac
  printf '%-10s NOT RUN: it needs %s\n' "$kernel" "$needs"
  [[ $required != *" $kernel "* ]] || status=1
done
exit "$status"
