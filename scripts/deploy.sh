#!/usr/bin/env bash
# Deploys and activates the programs with cargo-stylus, reads them back, and records where they are.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=scripts/tools.sh
source "$here/tools.sh"
# shellcheck source=scripts/deploy/options.sh
source "$here/deploy/options.sh"
# shellcheck source=scripts/deploy/checks.sh
source "$here/deploy/checks.sh"
# shellcheck source=scripts/deploy/file.sh
source "$here/deploy/file.sh"

work=$(mktemp -d)
portraits='' renderer='' game='' expeditions='' training=''

finish() {
    local status=$? name options=''
    rm -rf "$work"
    for name in "${PROGRAMS[@]}"; do
        [[ -z ${!name} || (-n $add_to && $name != expeditions && $name != training) ]] ||
            options+=" --$name ${!name}"
    done
    if [ "$status" != 0 ] && [ -n "$options" ]; then
        echo "No deployment file was written. To keep what is on the chain, run again with:" >&2
        echo " $options" >&2
    fi
}

# Usage: stylus PROGRAM COMMAND ARGUMENT...
stylus() {
    local name=$1 command=$2
    shift 2
    (cd "$ROOT/contracts/$name" && cargo stylus "$command" --endpoint "$rpc" "$@") \
        >"$work/log" 2>&1 && return
    cat "$work/log" >&2
    die "cargo stylus $command failed for the $name program"
}

# Usage: deploy PROGRAM [CONSTRUCTOR_ARGUMENT...]. Sets the variable named PROGRAM to its address.
deploy() {
    local name=$1 address
    shift
    [ -z "${!name}" ] || return 0
    say "Deploying the $name program"
    stylus "$name" deploy --no-verify "${signer[@]}" ${1:+--constructor-args} "$@"
    address=$(grep 'deployed code at address' "$work/log" | grep -oE '0x[0-9a-fA-F]{40}' | tail -n 1) ||
        die "cargo stylus gave no address for the $name program: $(cat "$work/log")"
    address=$(cast to-check-sum-address "$address")
    check_active "$name" "$address"
    printf -v "$name" %s "$address"
    echo "$name: $address (transaction $(grep 'deployment tx hash' "$work/log" |
        grep -oE '0x[0-9a-f]{64}' | tail -n 1))" >&2
}

trap 'rm -rf "$work"' EXIT
parse_options "$@"
need_npm_tools
check_chain
[ -z "$add_to" ] || read_deployment
choose_defaults
check_settings
need_cargo_stylus

# Nothing is spent until every program is known to activate.
for name in "${PROGRAMS[@]}"; do
    if [ -n "${!name}" ]; then
        check_active "$name" "${!name}"
    else
        say "Building and checking the $name program"
        stylus "$name" check
    fi
done

trap finish EXIT
# A game that is already there may be of any age.
first_block=0
[ -n "$game" ] || first_block=$(cast block-number)
deploy portraits
deploy renderer "$portraits"
deploy game "$treasury" "$renderer" "$price" "$difficulty" "$curve" "$entropy"

# Each is read back before anything is paid for that builds on it.
say "Reading the game back"
[ -n "$add_to" ] || check_game_settings
check_game
if $expansions; then
    deploy expeditions "$game"
    check_expeditions
    deploy training "$expeditions"
    check_training
fi

write_deployment
echo "The game is at $game on chain $chain_id. Wrote $out." >&2
cat "$out"
