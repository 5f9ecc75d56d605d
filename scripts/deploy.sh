#!/usr/bin/env bash
# Installs cargo-stylus and wasm-opt, and has `dungeon-miners deploy` deploy this checkout with them.
# It takes that command's options: see --help. DUNGEON_MINERS is the command (default: build it).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

need_command
[[ " $* " =~ \ (--help|-h|--dry-run)\  ]] || need_cargo_stylus
exec "$DUNGEON_MINERS" deploy --checkout "$ROOT" "$@"
