#!/usr/bin/env bash
# Builds the command and plays a whole game on the compiled contracts. Takes the options of `demo`.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

need_rust
cd "$ROOT"
exec cargo run --locked --package dungeon-miners -- demo "$@"
