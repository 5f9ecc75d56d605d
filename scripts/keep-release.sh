#!/usr/bin/env bash
# Keeps in releases/VERSION all that later releases must go on working with. See CONTRIBUTING.md.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
need_command
cd "$ROOT"

version=$("$DUNGEON_MINERS" --version | cut -d' ' -f2)
kept=releases/$version
[ ! -e "$kept" ] || die "$kept exists, and a release is never edited. Raise the version first."
[ -z "$(git status --porcelain)" ] || die "commit the release first"
scripts/test.sh generated

mkdir -p "$kept/reports"
cp -R crates/programs/wasm "$kept/programs"
cp -R abi "$kept/abi"

# A snapshot's text follows its header.
body() { sed '1,/^---$/d' "$1"; }
body crates/cli/tests/it/snapshots/flags.snap >"$kept/flags.txt"
for snapshot in crates/cli/tests/it/reports/snapshots/*.snap; do
    body "$snapshot" >"$kept/reports/$(basename "$snapshot" .snap).txt"
done

# The devnet prints its line once the file is written.
exec 3< <(exec "$DUNGEON_MINERS" devnet --json --port 0 --deployment "$kept/deployment.json")
devnet=$!
read -r -u 3 _ || die "the devnet did not start"
kill "$devnet"

cargo run --locked --quiet -p dungeon-miners-programs --example fingerprints \
    >>crates/programs/fingerprints.txt
scripts/keep-api.sh "$version" HEAD
say "Kept release $version. Commit $kept and crates/programs/fingerprints.txt."
