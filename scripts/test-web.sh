#!/usr/bin/env bash
# Builds the site, lints it, checks its types, and plays it in Chromium against a devnet.
#
#   scripts/test-web.sh [PLAYWRIGHT OPTION...]
#
# DUNGEON_MINERS is the built command (default: build it). CHROMIUM is the browser (default: PATH).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

need_command
need_node
need_chromium
cd "$ROOT"

scripts/build-web.sh
cd web
if grep -q '"resolved"' package-lock.json; then
    die "web/package-lock.json names a registry. npm leaves that out when it reads web/.npmrc."
fi
npm run --silent lint
npm run --silent typecheck
npm run --silent test -- "$@"
