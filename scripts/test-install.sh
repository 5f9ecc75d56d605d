#!/usr/bin/env bash
# Installs the command as its users do, and runs its demo outside the checkout: once from a git
# URL (so from the last commit), and once from the workspace's `cargo package` output.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
need_rust

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
RUSTUP_TOOLCHAIN=$(cd "$ROOT" && rustup show active-toolchain | cut -d' ' -f1)
export RUSTUP_TOOLCHAIN

# With the workspace's dev profile and build folder, dependencies are not compiled again.
sed -n '/^\[profile\.dev\]/,$p' "$ROOT/Cargo.toml" >"$work/config.toml"

# Usage: install_and_play NAME CARGO_INSTALL_ARGUMENT...
install_and_play() {
    local home=$work/$1 picture
    shift
    mkdir "$home"
    cd "$home"
    cargo install --quiet --locked --debug --root "$home" --config "$work/config.toml" \
        --target-dir "${CARGO_TARGET_DIR:-$ROOT/target}" "$@"
    bin/dungeon-miners demo >story.txt
    grep -i 'claims' story.txt
    grep -q 'The finale' story.txt
    for picture in demo/{exploring,dead,escaped}.{svg,png}; do
        [ -s "$picture" ] || die "the installed demo wrote no $picture"
    done
}

install_and_play git --git "file://$ROOT" --rev "$(git -C "$ROOT" rev-parse HEAD)" dungeon-miners

cd "$ROOT"
unpublished=()
while read -r name; do unpublished+=(--exclude "$name"); done < <(
    git grep -l '^publish = false' -- '*Cargo.toml' ':!fuzz/Cargo.toml' |
        xargs -n 1 sed -n '1,/^name = /s/^name = "\(.*\)"/\1/p'
)
cargo package --quiet --locked --workspace "${unpublished[@]}" --no-verify --allow-dirty \
    --target-dir "$work/packaged"

# The packages stand in for the registry's copies of each other.
mkdir "$work/crates"
echo '[patch.crates-io]' >>"$work/config.toml"
for archive in "$work"/packaged/package/*.crate; do
    folder=$(basename "$archive" .crate)
    tar -xzf "$archive" -C "$work/crates"
    echo "${folder%-*}.path = '$work/crates/$folder'" >>"$work/config.toml"
done
install_and_play package --path "$work"/crates/dungeon-miners-[0-9]*
