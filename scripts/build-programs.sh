#!/usr/bin/env bash
# Compiles the programs as `cargo stylus deploy` does, into crates/programs/wasm.
#
# Usage: scripts/build-programs.sh [--check | --named DIR] [PROGRAM...]
#   PROGRAM      A folder in contracts/; all of them by default
#   --check      Write nothing, and fail if a committed program differs from its source
#   --named DIR  Write to DIR, and keep function names for the gas profile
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
[ $# -gt 0 ] || set -- game renderer portraits expeditions training

need_wasm_target
need_npm_tools
mkdir -p "$out"
read -ra flags <<<"$(sed -n 's/^flags = //p' "$ROOT/Stylus.toml" | tr -d '[]",')"

for name in "$@"; do
    [ -e "$ROOT/contracts/$name/Stylus.toml" ] || die "there is no program called '$name'"
    # Each is built alone, from its own folder, so that features don't leak between them.
    (cd "$ROOT/contracts/$name" &&
        cargo build --quiet --lib --locked --release --target wasm32-unknown-unknown \
            --target-dir "$ROOT/target/programs")
    wasm=$ROOT/target/programs/wasm32-unknown-unknown/release/dungeon_miners_${name}_program.wasm
    if [ "${names[0]}" = --debuginfo ]; then
        # An unstripped module also lists features that Nitro rejects, which wasm-opt would use.
        wasm-opt --debuginfo --strip-target-features -o "$out/$name.wasm" "$wasm"
        wasm=$out/$name.wasm
    fi
    wasm-opt "${flags[@]}" "${names[@]}" --strip-producers -o "$out/$name.wasm" "$wasm"
    if $check && ! cmp -s "$out/$name.wasm" "$committed/$name.wasm"; then
        die "crates/programs/wasm/$name.wasm does not match the source: run scripts/build-programs.sh"
    fi
    echo "$name: $(wc -c <"$out/$name.wasm" | tr -d ' ') bytes"
done
