# shellcheck shell=bash
# Sourced by the other scripts. Each need_* function installs one outside tool, once, into a cache
# outside the checkout, and puts it on PATH. Set DUNGEON_MINERS_TOOLS to move the cache.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOOLS=${DUNGEON_MINERS_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/dungeon-miners}
CARGO_DENY_VERSION=0.19.0
CARGO_STYLUS_VERSION=0.10.10
GECKODRIVER_VERSION=0.37.1
NODE_VERSION=20.20.2

say() { printf '\n==> %s\n' "$*" >&2; }
die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

update_apt_once() {
    [ -n "${is_apt_updated:-}" ] || as_root apt-get update -qq >&2
    is_apt_updated=true
}

# Usage: install_system_package DEBIAN_NAME BREW_ARGUMENT...
install_system_package() {
    local debian=$1
    shift
    say "Installing $debian"
    if have apt-get; then
        update_apt_once
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
            -o APT::Install-Recommends="${APT_RECOMMENDS:-true}" "$debian" >&2
    elif have dnf; then
        as_root dnf install -y "$debian" >&2
    elif have brew; then
        brew install "$@" >&2
    else
        die "$debian is needed. Install it with your package manager, then run this again."
    fi
}

need_rust() {
    have rustup || die "rustup is needed: see https://rustup.rs"
    # Inside the checkout, this installs what rust-toolchain.toml names.
    (cd "$ROOT" && { cargo --version >/dev/null 2>&1 || rustup toolchain install >&2; })
    have cc || install_system_package gcc gcc
}

# Exports DUNGEON_MINERS: the command that it already names, or else this checkout's, built.
need_command() {
    if [ -z "${DUNGEON_MINERS:-}" ]; then
        need_rust
        DUNGEON_MINERS=$(cd "$ROOT" && cargo build --locked --package dungeon-miners >&2 &&
            cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug/dungeon-miners
    fi
    [[ $DUNGEON_MINERS != [!/]*/* ]] || DUNGEON_MINERS=$PWD/$DUNGEON_MINERS
    export DUNGEON_MINERS
}

need_wasm_target() {
    need_rust
    (
        cd "$ROOT" || exit
        rustup target list --installed | grep -x wasm32-unknown-unknown >/dev/null ||
            rustup target add wasm32-unknown-unknown >&2
    )
}

# Distributions often ship a Node.js that is too old for Vite, so this fetches the official build.
need_node() {
    local recent='const [a, b] = process.versions.node.split(".").map(Number);
        process.exit(a > 22 || (a === 22 && b >= 12) || (a === 20 && b >= 19) ? 0 : 1)'
    if have npm && node -e "$recent" 2>/dev/null; then return; fi

    local arch=x64 name
    case $(uname -m) in arm64 | aarch64) arch=arm64 ;; esac
    name=node-v$NODE_VERSION-$(uname -s | tr '[:upper:]' '[:lower:]')-$arch
    if [ ! -x "$TOOLS/$name/bin/node" ]; then
        say "Installing Node.js $NODE_VERSION"
        mkdir -p "$TOOLS"
        curl -fsSL "https://nodejs.org/dist/v$NODE_VERSION/$name.tar.gz" | tar -xz -C "$TOOLS" ||
            die "could not download Node.js. Install version 20.19 or later, then run this again."
    fi
    PATH=$TOOLS/$name/bin:$PATH
}

# cast, solcjs, solhint and wasm-opt, at the versions in tools/package-lock.json.
need_npm_tools() {
    need_node
    local dir
    dir=$TOOLS/npm-$(cksum <"$ROOT/tools/package-lock.json" | cut -d' ' -f1)
    if [ ! -d "$dir/node_modules" ]; then
        say "Installing cast, solcjs, solhint and wasm-opt"
        mkdir -p "$dir"
        # Moved into place when whole, so that a run that is stopped or overtaken does no harm.
        local staging
        staging=$(mktemp -d "$dir/staging.XXXXXX")
        cp "$ROOT"/tools/package{,-lock}.json "$staging"
        (cd "$staging" && npm ci --ignore-scripts --no-audit --no-fund >&2) || die "npm ci failed"
        [ -d "$dir/node_modules" ] || mv "$staging/node_modules" "$dir"
        rm -rf "$staging"
    fi
    # The native cast comes first: its Node.js launcher is slow to start.
    local cast=("$dir"/node_modules/@foundry-rs/cast-*/bin)
    chmod +x "${cast[0]}/cast"
    [[ :$PATH: == *":${cast[0]}:"* ]] || PATH=${cast[0]}:$dir/node_modules/.bin:$PATH
}

# Usage: build_cargo_tool NAME VERSION FOLDER
build_cargo_tool() {
    say "Building $1 $2, which takes a few minutes"
    # Unoptimised, a tool builds in a third of the time and is still quick enough.
    (cd "$ROOT" && CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off \
        CARGO_PROFILE_RELEASE_DEBUG=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
        cargo install --quiet --locked "$1@$2" --root "$3")
}

need_cargo_stylus() {
    need_wasm_target
    need_npm_tools
    local dir=$TOOLS/cargo-stylus-$CARGO_STYLUS_VERSION
    if [ ! -x "$dir/bin/cargo-stylus" ]; then
        if [ "$(uname -s)" = Linux ]; then
            have pkg-config || install_system_package pkg-config pkg-config
            pkg-config --exists openssl || install_system_package libssl-dev openssl
        fi
        build_cargo_tool cargo-stylus "$CARGO_STYLUS_VERSION" "$dir"
    fi
    PATH=$dir/bin:$PATH
}

# Usage: need_packaged_cargo_tool NAME VERSION
# conda-forge's build takes seconds to install. Without micromamba, the same version is compiled.
need_packaged_cargo_tool() {
    local dir=$TOOLS/$1-$2
    if [ ! -x "$dir/bin/$1" ] && have micromamba; then
        say "Installing $1 $2"
        micromamba create --quiet --yes --prefix "$dir" --override-channels --channel conda-forge \
            "$1=$2" >&2 || say "micromamba could not install it"
    fi
    if [ ! -x "$dir/bin/$1" ]; then
        need_rust
        build_cargo_tool "$1" "$2" "$dir"
    fi
    PATH=$dir/bin:$PATH
}

need_cargo_deny() {
    need_rust
    need_packaged_cargo_tool cargo-deny "$CARGO_DENY_VERSION"
}

# Debian's package is only unpacked, since installing it would start a server.
need_promtool() {
    local dir=$TOOLS/promtool package=prometheus
    if have promtool; then return; fi
    if ! have apt-get; then
        install_system_package prometheus prometheus
    elif [ ! -x "$dir/promtool" ]; then
        say "Installing promtool"
        apt-cache show prometheus >/dev/null 2>&1 || update_apt_once
        # Newer releases have it in a package of its own.
        [ -z "$(apt-cache search --names-only '^promtool$')" ] || package=promtool
        mkdir -p "$dir"
        (cd "$dir" && apt-get download -qq "$package" >&2 &&
            dpkg-deb --fsys-tarfile ./*.deb | tar -x --strip-components 3 ./usr/bin/promtool && rm ./*.deb) ||
            die "could not unpack promtool from the package $package"
    fi
    PATH=$dir:$PATH
}

need_qemu() {
    have qemu-aarch64 || install_system_package qemu-user qemu
}

need_shellcheck() {
    have shellcheck || install_system_package shellcheck shellcheck
}

# Exports CHROMIUM, the path of a Chromium or Chrome.
need_chromium() {
    find_chromium || {
        install_system_package chromium --cask google-chrome
        find_chromium || die "no Chromium found. Set CHROMIUM to its path."
    }
}

find_chromium() {
    find_program CHROMIUM chromium chromium-browser google-chrome \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

# Usage: find_program VARIABLE NAME...
# Exports VARIABLE as the path of the program that it already names, or else of the first NAME found.
find_program() {
    local variable=$1 name
    shift
    for name in "${!variable:-$1}" "$@"; do
        if have "$name"; then
            export "$variable=$(command -v "$name")"
            return
        fi
    done
    return 1
}

# Exports FIREFOX, GECKODRIVER, WEBKIT_DRIVER and XVFB. For Linux, as only it has WebKitGTK.
need_firefox_and_webkit() {
    need_program FIREFOX firefox-esr firefox firefox-esr firefox
    need_program WEBKIT_DRIVER webkit2gtk-driver webkitgtk6.0 WebKitWebDriver
    need_program XVFB xvfb xorg-x11-server-Xvfb Xvfb
    find_program GECKODRIVER geckodriver || {
        need_packaged_cargo_tool geckodriver "$GECKODRIVER_VERSION"
        find_program GECKODRIVER geckodriver
    }
}

# Usage: need_program VARIABLE DEBIAN_PACKAGE FEDORA_PACKAGE NAME...
need_program() {
    local package=$2
    have apt-get || package=$3
    find_program "$1" "${@:4}" || {
        # What these recommend, such as a desktop's services, would take longer than they do.
        APT_RECOMMENDS=false install_system_package "$package" "$package"
        find_program "$1" "${@:4}" || die "no $4 found. Set $1 to its path."
    }
}
