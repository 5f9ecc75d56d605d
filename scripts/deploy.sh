#!/usr/bin/env bash
# Installs cargo-stylus and wasm-opt, and has `dungeon-miners deploy` deploy this checkout with them.
# It takes that command's options: see --help. With --reproducible it needs Docker.
# DUNGEON_MINERS is the command (default: build it).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

# The container builds in target/ as root, which would leave files that no later run could replace.
[[ " $* " != *" --reproducible "* ]] || export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$ROOT/target/host}
need_command
[[ " $* " =~ \ (--help|-h|--dry-run)\  ]] || need_cargo_stylus
exec "$DUNGEON_MINERS" deploy --checkout "$ROOT" "$@"
