#!/usr/bin/env bash
# Installs what the checks need, and runs all of them.
#
# Usage: scripts/test.sh [STAGE...]
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
cd "$ROOT"

STAGES=(lint generated rust kernels install web)

need_linters() {
    need_wasm_target
    need_npm_tools
    need_shellcheck
    need_cargo_deny
}

stage_lint() {
    need_linters
    local stages="${STAGES[*]}" workflow=.github/workflows/ci.yml
    grep -qx " *stage: \[${stages// /, }\]" "$workflow" ||
        die "$workflow must list the stages: $stages"
    cargo deny --locked --workspace check licenses bans
    if cargo tree --locked --package dungeon-miners-client --edges normal | grep dungeon-miners-devnet; then
        die "the client must not depend on the devnet"
    fi
    cargo fmt --all --check
    cargo clippy --locked --workspace --all-targets -- -D warnings
    # With the examples, dependencies get the features that they had for clippy, and are not rebuilt.
    RUSTDOCFLAGS='-D warnings' cargo doc --locked --workspace --lib --examples --no-deps
    cargo fmt --check --manifest-path fuzz/Cargo.toml
    CARGO_PROFILE_DEV_DEBUG=false cargo clippy --locked --manifest-path fuzz/Cargo.toml \
        --target-dir "${CARGO_TARGET_DIR:-target}" -- -D warnings
    # Some code exists only in WASM builds, or only for export-abi.
    local programs=(--package 'dungeon_miners_*')
    cargo clippy --locked "${programs[@]}" --lib --target wasm32-unknown-unknown -- -D warnings
    cargo clippy --locked "${programs[@]}" --bins --features export-abi -- -D warnings
    git ls-files -z '*.sh' .ci/run crates/cli/tests/data/bin | xargs -0 shellcheck --external-sources
    git ls-files -z '*.sol' ':!abi' | xargs -0 solhint --disc --noPoster --max-warnings 0
}

stage_generated() {
    scripts/build-abi.sh --check
    scripts/build-programs.sh --check
}

need_test_tools() {
    need_chromium
    need_promtool
    have curl || install_system_package curl curl
    need_cargo_stylus
}

stage_rust() {
    need_test_tools
    # These come first, since the stand-in for Docker rebuilds libraries that they link.
    cargo test --locked --workspace --doc
    # Much of a test of the command is waiting.
    INSTA_UPDATE=no cargo test --locked --workspace --tests --no-fail-fast -- --test-threads $((4 * $(getconf _NPROCESSORS_ONLN)))
    lend_to_web DUNGEON_MINERS dungeon-miners
    lend_to_web UNRELIABLE_ENDPOINT unreliable-endpoint
    lend_to_web SITE_TYPESCRIPT site-typescript
}

# Usage: lend_to_web VARIABLE PROGRAM
# Built apart from the tests, a program's dependencies get other features and are compiled again.
# It is copied because the install stage builds in the same folder.
lend_to_web() {
    local target
    target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
    mkdir -p "$target/tested"
    cp "$target/debug/$2" "$target/tested/"
    export "$1=${!1:-$target/tested/$2}"
}

stage_kernels() {
    need_node
    # Only Linux can emulate NEON. Elsewhere the script names any kernel that it could not run.
    local required=(--require wasm-simd)
    if [ "$(uname -s)" = Linux ]; then
        need_qemu
        required+=(--require neon --require neon-sha3)
    fi
    scripts/test-kernels.sh "${required[@]}"
}

stage_install() {
    scripts/test-install.sh
}

stage_web() {
    need_node
    scripts/test-web.sh
    git ls-files -z 'crates/*.mjs' 'scripts/*.mjs' | xargs -0 node_modules/.bin/oxlint --deny-warnings
}

need_every_tool() {
    need_linters
    if [ "$(uname -s)" = Linux ]; then
        need_qemu
        need_firefox_and_webkit
    fi
    need_test_tools
}

# Installing is mostly waiting, so a whole run compiles meanwhile.
build_and_install() {
    say "Building the tests, and installing the tools meanwhile"
    SECONDS=0
    need_wasm_target
    need_every_tool &
    side_job=$!
    cargo test --locked --workspace --no-run
    wait "$side_job" || die "a tool could not be installed"
    times+="build and tools $SECONDS s, "
}

# Clippy compiles procedural macros and runs build scripts just as the tests' build did, so its
# folder begins as a copy. In the same folder, it would lock out the tests that run cargo.
seed_lint_folder() {
    local built=${CARGO_TARGET_DIR:-target}/debug staging
    staging=$(mktemp -d target/lint.XXXXXX)
    mkdir -p "$staging/debug/deps"
    cp -Rp "$built"/{.fingerprint,build} "$staging/debug"
    cp -p "$built"/deps/lib* "$staging/debug/deps"
    mv "$staging" target/lint
}

# A whole run lints at the lowest priority, in the time that the other stages leave idle.
start_side_job() {
    mkdir -p target
    (
        [ -d target/lint ] || seed_lint_folder
        CARGO_TARGET_DIR=$ROOT/target/lint exec nice -n 19 scripts/test.sh lint
    ) >target/lint.log 2>&1 &
    side_job=$!
    say "Stage: lint, in the background. Its output is in target/lint.log"
}

await_side_job() {
    SECONDS=0
    wait "$side_job" || {
        cat target/lint.log >&2
        die "the lint stage failed"
    }
    times+="lint beside them and then $SECONDS s, "
}

side_job='' times=''
if [ $# -eq 0 ]; then
    trap 'kill "$side_job" 2>/dev/null || true' EXIT
    build_and_install
    start_side_job
    set -- "${STAGES[@]:1}"
fi
for stage in "$@"; do
    declare -F "stage_$stage" >/dev/null || die "there is no stage '$stage'"
done
need_rust
for stage in "$@"; do
    say "Stage: $stage"
    SECONDS=0
    "stage_$stage"
    times+="$stage $SECONDS s, "
done
[ -z "$side_job" ] || await_side_job
say "All passed: ${times%, }"
