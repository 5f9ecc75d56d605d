#!/usr/bin/env bash
# Starts a local game that is under way, with other players minting, and serves the site
# for it. It needs no account and no wallet. Ctrl-C stops both.
#
#   scripts/play.sh [--port PORT] [--rpc-port PORT] [--state FILE]
#
# A port that is not given is any free one. With --state the game is saved in that file, and goes on
# from it the next time. DUNGEON_MINERS is the command (default: build it).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

port=0
rpc_port=0
state=()
while (($#)); do
    case $1 in
        --port | --rpc-port)
            if [[ ! ${2:-} =~ ^[0-9]{1,5}$ ]] || ((10#$2 > 65535)); then
                die "$1 takes a number up to 65535"
            fi
            if [[ $1 == --port ]]; then port=$2; else rpc_port=$2; fi
            shift 2
            ;;
        --state)
            [[ -n ${2:-} ]] || die "--state takes a file"
            [[ $2 == /* ]] && state=(--state "$2") || state=(--state "$PWD/$2")
            shift 2
            ;;
        -h | --help)
            sed -n '2,/^set /s/^# \{0,1\}//p' "$0"
            exit
            ;;
        *) die "unknown option $1; see --help" ;;
    esac
done

need_node
say "Building. The first time takes a few minutes"
need_command
cd "$ROOT"
scripts/build-web.sh

# A copy, so that web/dist is never published with this game's address in it.
site=$(mktemp -d)
servers=()
trap 'rm -rf "$site"; kill ${servers[@]+"${servers[@]}"} 2>/dev/null || true; wait' EXIT
trap 'exit 130' INT TERM HUP
cp -R web/dist/. "$site"
rm -f "$site/deployment.json"

# await NAME LOG PATTERN: until the newest server has printed the pattern.
await() {
    until grep -qs "$3" "$2"; do
        kill -0 "${servers[${#servers[@]} - 1]}" 2>/dev/null || die "the $1 did not start"
        sleep 0.2
    done
}

say "Sending the first Miners in"
"$DUNGEON_MINERS" devnet --json --port "$rpc_port" --deployment "$site/deployment.json" \
    --difficulty 1000000 --premint 105 --bots 6 --season-length 120 --lull 1min \
    ${state[@]+"${state[@]}"} >"$site/.devnet.log" &
servers+=($!)
await devnet "$site/.devnet.log" '"rpc"'

(cd web && NO_COLOR=1 exec ../node_modules/.bin/vite preview --outDir "$site" \
    --host 127.0.0.1 --port "$port" --strictPort) >"$site/.vite.log" </dev/null &
servers+=($!)
await "web server" "$site/.vite.log" 'http://'

echo
echo "Play at $(grep -o -m 1 'http://[^ ]*' "$site/.vite.log")"
echo "The chain is at $(sed -n '1s/.*"rpc": *"\([^"]*\)".*/\1/p' "$site/.devnet.log"). Ctrl-C stops both."
echo "The bots stop at a season's 120th Miner, and a finale follows. In a new game that is in about 3 minutes."
while kill -0 "${servers[0]}" 2>/dev/null && kill -0 "${servers[1]}" 2>/dev/null; do
    sleep 1
done
die "a server has stopped"
