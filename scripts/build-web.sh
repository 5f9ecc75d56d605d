#!/usr/bin/env bash
# Builds the site into web/dist, which any static host can serve.
#
#   scripts/build-web.sh [DEPLOYMENT]
#
# DEPLOYMENT is the file that scripts/deploy.sh wrote. Without it, the site asks for a game.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"

[[ $# -le 1 && ${1:-} != -* ]] || die "usage: $0 [DEPLOYMENT]"
deployment=${1:-}
if [[ -n $deployment ]]; then
    [[ -f $deployment ]] || die "$deployment is not a file"
    [[ $deployment == /* ]] || deployment=$PWD/$deployment
fi
cd "$ROOT"
need_node
scripts/build-sdk.sh

cd web
npm run --silent build -- --logLevel warn
if [[ -n $deployment ]]; then
    cp "$deployment" dist/deployment.json
fi
echo "Built the site in web/dist." >&2
