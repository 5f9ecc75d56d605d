#!/usr/bin/env bash
# Fails if a package, feature or public item of any release in releases/ is lost or has changed
# incompatibly. docs/semver.md says what it sees.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
cd "$ROOT"
need_cargo_semver_checks

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Shows, on a small workspace, that the check still tells a moved item from a lost one.
cargo test --locked --quiet --package dungeon-miners-semver --test losses -- --ignored

cargo run --locked --quiet --package dungeon-miners-semver >"$work/now.json"
format=$(rustdoc_format "$work/now.json")

for release in releases/*/; do
    version=$(basename "$release")
    baseline=${release}api/rustdoc-$format.json.gz
    [ -f "$baseline" ] || die "there is no $baseline. Make it with scripts/keep-api.sh $version"
    say "Public items, against $version"
    gzip -dc "$baseline" >"$work/released.json"
    # Semver would let 0.1 to 0.2 break anything, but our promise does not.
    cargo semver-checks --release-type minor \
        --baseline-rustdoc "$work/released.json" --current-rustdoc "$work/now.json"
done
