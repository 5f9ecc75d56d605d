#!/usr/bin/env bash
# Builds what the npm package in sdk/ and the site take from Rust, and installs their dependencies.
# `npm pack --workspace sdk` and scripts/build-web.sh run it.
#
# SITE_TYPESCRIPT is the built `site-typescript` (default: build it).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

cd "$ROOT"
need_node
need_wasm_target

target=${CARGO_TARGET_DIR:-target}/web
generated=sdk/src/generated
mkdir -p "$generated" sdk/wasm web/src/generated

# build_wasm FOLDER FLAGS [CARGO OPTION...]
build_wasm() {
    CARGO_PROFILE_RELEASE_LTO=true CARGO_PROFILE_RELEASE_STRIP=true \
        RUSTFLAGS="$2 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
        cargo build --locked --quiet --release -p dungeon-miners-browser --bins \
        --target wasm32-unknown-unknown --target-dir "$target/$1" --no-default-features "${@:3}"
}

build_wasm rules "" --features rules,wasm
build_wasm miner-simd "-C target-feature=+simd128" --features wasm
cp "$target"/rules/wasm32-unknown-unknown/release/{rules,film,miner}.wasm sdk/wasm/
cp "$target/miner-simd/wasm32-unknown-unknown/release/miner.wasm" sdk/wasm/miner-simd.wasm

# The package imports its WASM as text, which every bundler and runtime can load with no setup.
for name in rules miner miner-simd; do
    echo "export default \"$(base64 <"sdk/wasm/$name.wasm" | tr -d '\n')\";" >"sdk/wasm/$name.js"
    echo "declare const base64: string; export default base64;" >"sdk/wasm/$name.d.ts"
done

if [[ -z ${SITE_TYPESCRIPT:-} ]]; then
    # The command is not built here. Naming it gives the dependencies that the two share the same
    # features, so that they are compiled once.
    cargo build --locked --quiet -p dungeon-miners-browser -p dungeon-miners --bin site-typescript
    SITE_TYPESCRIPT=${CARGO_TARGET_DIR:-target}/debug/site-typescript
fi
"$SITE_TYPESCRIPT" "$generated"
mv "$generated/film-art.ts" web/src/generated/

# TypeScript infers no literal types from a JSON import, and viem needs them.
cat >"$generated/abi.ts" <<EOF
export const gameAbi = $(<abi/IDungeonMiners.json) as const;
export const expeditionsAbi = $(<abi/IExpeditions.json) as const;
export const trainingAbi = $(<abi/ITraining.json) as const;
export const beaconAbi = $(<abi/IBeacon.json) as const;
EOF

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    # An earlier release installed there, which would give the site a second copy of viem.
    rm -rf web/node_modules
    npm ci --loglevel error
fi
