#!/usr/bin/env bash
# Builds the site, lints it, checks its types, and plays it against a devnet: in Chromium, and on
# Linux in Firefox and WebKit too.
#
#   scripts/test-web.sh [PLAYWRIGHT OPTION...]
#
# DUNGEON_MINERS is the built command (default: build it). CHROMIUM is the browser (default: PATH).
# UNRELIABLE_ENDPOINT is the built `unreliable-endpoint` (default: build it).
# FIREFOX, GECKODRIVER, WEBKIT_DRIVER and XVFB name those programs (default: PATH, or install them).
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

need_command
need_node
need_chromium
if [ "$(uname -s)" != Linux ]; then
    say "Skipping the tests in Firefox and WebKit, which need Linux"
else
    need_firefox_and_webkit
fi
[[ ${UNRELIABLE_ENDPOINT:-} != [!/]*/* ]] || UNRELIABLE_ENDPOINT=$PWD/$UNRELIABLE_ENDPOINT
export UNRELIABLE_ENDPOINT
cd "$ROOT"

if [[ -z ${UNRELIABLE_ENDPOINT:-} ]]; then
    need_rust
    # Naming the command gives the dependencies that the two share the same features.
    cargo build --locked --quiet -p dungeon-miners-test-support --features unreliable -p dungeon-miners --bin unreliable-endpoint
    UNRELIABLE_ENDPOINT=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug/unreliable-endpoint
fi

scripts/build-web.sh
if grep -q '"resolved": "http' package-lock.json; then
    die "package-lock.json names a registry. npm leaves that out when it reads .npmrc."
fi
npm run --silent --workspaces lint
npm run --silent --workspaces typecheck
cd web
npm run --silent test -- "$@"
