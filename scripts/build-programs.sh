#!/usr/bin/env bash
# Compiles the programs as `cargo stylus deploy` does, into crates/programs/wasm.
#
# Usage: scripts/build-programs.sh [--check | --named DIR] [PROGRAM...]
#   PROGRAM      A folder in contracts/; all of them by default
#   --check      Write nothing, and fail if a committed program differs from its source
#   --named DIR  Write to DIR, and keep function names for the gas profile
# It fails if any other program depends on a crate that holds anything of the expansions.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

committed=$ROOT/crates/programs/wasm
out=$committed
check=false
names=(--strip-debug)
case ${1:-} in
--check)
    check=true
    out=$ROOT/target/programs/check
    shift
    ;;
--named)
    mkdir -p "${2:?--named needs a folder}"
    out=$(cd "$2" && pwd)
    names=(--debuginfo)
    export CARGO_PROFILE_RELEASE_STRIP=debuginfo
    shift 2
    ;;
esac
[ $# -gt 0 ] || set -- game renderer portraits expeditions training beacon beacon-game

need_wasm_target
need_npm_tools
mkdir -p "$out"

# A program's bytes can move with any crate that it depends on, even one that it never calls.
refuse_expansion_crates() {
    local allowed="base|drand|engine|game|game-abi|miner-art|sprite-compiler" crates others
    crates=$(cd "$ROOT/contracts/$1" && cargo tree --locked --edges normal,build \
        --target wasm32-unknown-unknown --prefix none | cut -d' ' -f1 | sort -u)
    others=$(sed -En "/^dungeon-miners-($allowed)\$/d; /^dungeon-miners/p" <<<"$crates" | xargs)
    [ -z "$others" ] || die "$1 must not change with an expansion, but depends on $others"
}

for name in "$@"; do
    [ -e "$ROOT/contracts/$name/Stylus.toml" ] || die "there is no program called '$name'"
    case $name in expeditions | training) ;; *) refuse_expansion_crates "$name" ;; esac
    # Each is built alone, from its own folder, so that features don't leak between them.
    (cd "$ROOT/contracts/$name" &&
        cargo build --quiet --lib --locked --release --target wasm32-unknown-unknown \
            --target-dir "$ROOT/target/programs")
    wasm=$ROOT/target/programs/wasm32-unknown-unknown/release/dungeon_miners_${name//-/_}_program.wasm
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
