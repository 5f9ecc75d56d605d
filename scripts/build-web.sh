#!/usr/bin/env bash
# Builds the site into web/dist, which any static host can serve.
#
#   scripts/build-web.sh [DEPLOYMENT]
#
# DEPLOYMENT is the file that scripts/deploy.sh wrote. Without it, the site asks for a game.
# SITE_TYPESCRIPT is the built `site-typescript` (default: build it).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

[[ $# -le 1 && ${1:-} != -* ]] || die "usage: $0 [DEPLOYMENT]"
deployment=${1:-}
if [[ -n $deployment ]]; then
    [[ -f $deployment ]] || die "$deployment is not a file"
    [[ $deployment == /* ]] || deployment=$PWD/$deployment
fi
cd "$ROOT"
need_node
need_wasm_target

target=${CARGO_TARGET_DIR:-target}/web
generated=sdk/src/generated
mkdir -p "$generated" sdk/wasm web/src/generated

# build_wasm NAME FLAGS [CARGO OPTION...]
build_wasm() {
    CARGO_PROFILE_RELEASE_LTO=true CARGO_PROFILE_RELEASE_STRIP=true \
        RUSTFLAGS="$2 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
        cargo rustc --locked --quiet --release -p dungeon-miners-browser --lib --crate-type cdylib \
        --target wasm32-unknown-unknown --target-dir "$target/$1" --no-default-features "${@:3}"
    cp "$target/$1/wasm32-unknown-unknown/release/dungeon_miners_browser.wasm" "sdk/wasm/$1.wasm"
}

build_wasm rules "" --features rules
build_wasm miner-simd "-C target-feature=+simd128"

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
    npm ci --loglevel error
fi
cd web
npm run --silent build -- --logLevel warn
if [[ -n $deployment ]]; then
    cp "$deployment" dist/deployment.json
fi
echo "Built the site in web/dist." >&2
