#!/usr/bin/env bash
# Writes a release's public items into releases/VERSION/api, for scripts/test-semver.sh.
#
# Usage: scripts/keep-api.sh VERSION COMMIT   for a new release
#        scripts/keep-api.sh VERSION          when a new toolchain has changed rustdoc's format
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
cd "$ROOT"
[ $# = 1 ] || [ $# = 2 ] || die "usage: scripts/keep-api.sh VERSION [COMMIT]"
need_rust

version=$1 api=releases/$1/api
if [ -f "$api/commit" ]; then
    [ $# = 1 ] || die "$api/commit already names this release's commit"
    commit=$(cat "$api/commit")
else
    [ $# = 2 ] || die "name the commit of release $version"
    commit=$(git rev-parse --verify "$2^{commit}")
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
git archive "$commit" | tar -x -C "$work/source"
grep -qxF "version = \"$version\"" "$work/source/Cargo.toml" || die "$commit is not version $version"

# The release is read with today's toolchain, whatever its own was.
RUSTUP_TOOLCHAIN=$(rustup show active-toolchain | cut -d' ' -f1)
export RUSTUP_TOOLCHAIN
cargo build --locked --quiet --package dungeon-miners-semver
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
say "Building release $version, which takes a few minutes"
# In our own build folder, Cargo would confuse two crates that have the same version.
export CARGO_BUILD_BUILD_DIR=${CARGO_BUILD_BUILD_DIR:-$work/build}
(cd "$work/source" && "$target/debug/dungeon-miners-semver") >"$work/api.json"

baseline=$api/rustdoc-$(rustdoc_format "$work/api.json").json.gz
mkdir -p "$api"
echo "$commit" >"$api/commit"
gzip -9n <"$work/api.json" >"$baseline"
say "Wrote $baseline"
