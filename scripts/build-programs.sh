#!/usr/bin/env bash
# Compiles the programs as `cargo stylus deploy` does from the root, into crates/programs/wasm.
#
# Usage: scripts/build-programs.sh [--check | --named DIR]
#   --check      Write nothing, and fail if a committed program differs from its source
#   --named DIR  Write to DIR, and keep function names for the gas profile
# It fails if the game, its renderers or the beacon depend on the expansions' rules or art.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

committed=$ROOT/crates/programs/wasm
out=$committed
check=false
names=(--strip-debug)
build=(--target-dir "${CARGO_TARGET_DIR:-$ROOT/target}")
case ${1:-} in
--check)
    check=true
    out=$ROOT/target/programs/check
    ;;
--named)
    mkdir -p "${2:?--named needs a folder}"
    out=$(cd "$2" && pwd)
    names=(--debuginfo)
    build=(--target-dir "$ROOT/target/programs/named"
        --config 'target.wasm32-unknown-unknown.rustflags=["-Cstrip=debuginfo"]')
    ;;
'') ;;
*) die "usage: $0 [--check | --named DIR]" ;;
esac

need_wasm_target
need_npm_tools
mkdir -p "$out"

# A program's bytes can move with any crate that it depends on, even one that it never calls.
refuse_expansion_crates() {
    local allowed="abi|base|drand|engine|game|miner-art|sprite-compiler" crates others
    crates=$(cd "$ROOT/contracts/$1" && cargo tree --locked --edges normal,build \
        --target wasm32-unknown-unknown --prefix none | cut -d' ' -f1 | sort -u)
    others=$(sed -En "/^dungeon-miners-($allowed)\$/d; /^dungeon-miners/p" <<<"$crates" | xargs)
    [ -z "$others" ] || die "$1 must not change with an expansion, but depends on $others"
}

cd "$ROOT"
cargo build --quiet --lib --locked --release --target wasm32-unknown-unknown "${build[@]}"

for name in game renderer portraits beacon expeditions training; do
    case $name in expeditions | training) ;; *) refuse_expansion_crates "$name" ;; esac
    wasm=${build[1]}/wasm32-unknown-unknown/release/dungeon_miners_${name}_program.wasm
    if [ "${names[0]}" = --debuginfo ]; then
        # An unstripped module also lists features that Nitro rejects, which wasm-opt would use.
        wasm-opt --debuginfo --strip-target-features -o "$out/$name.wasm" "$wasm"
        wasm=$out/$name.wasm
    fi
    # As in cargo-stylus, a program's own flags replace the workspace's.
    read -ra flags <<<"$(sed -n 's/^flags = //p' "$ROOT"/{"contracts/$name",.}/Stylus.toml | tr -d '[]",')"
    wasm-opt "${flags[@]}" "${names[@]}" --strip-producers -o "$out/$name.wasm" "$wasm"
    if $check && ! cmp -s "$out/$name.wasm" "$committed/$name.wasm"; then
        die "crates/programs/wasm/$name.wasm does not match the source: run scripts/build-programs.sh"
    fi
    echo "$name: $(wc -c <"$out/$name.wasm" | tr -d ' ') bytes"
done
