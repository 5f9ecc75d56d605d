#!/usr/bin/env bash
# Saves a game of each kind in releases/VERSION, for later releases to open, and notes the programs'
# fingerprints. See releases/README.md.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
need_command
need_npm_tools
cd "$ROOT"

version=$("$DUNGEON_MINERS" --version | cut -d' ' -f2)
kept=releases/$version
[ ! -e "$kept" ] || die "$kept exists, and a release is never edited. Raise the version first."
[ -z "$(git status --porcelain)" ] || die "commit the release first"
scripts/test.sh generated

for kind in beacon instant; do
    say "Saving the $kind game"
    node scripts/save-game.mjs "$kept/saved/$kind" --entropy "$kind"
done
say "Saving a visit to the site"
SAVED=$version/beacon scripts/test-web.sh --project=save-visit save-visit.ts
cargo run --locked --quiet -p dungeon-miners-programs --example fingerprints \
    >>crates/programs/fingerprints.txt
say "Kept release $version. Add its games to crates/test-support/src/saved.rs and web/tests/saved.spec.ts, and commit."
