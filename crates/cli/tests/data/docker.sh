#!/usr/bin/env bash
# Stands in for Docker, as far as cargo-stylus uses it. A container's command runs in a copy of its
# mount, with no standard input and next to no environment. The copy is made once, beside the link
# by which this was run.
set -euo pipefail

case $1 in
    images | manifest) exit ;;
    # The programs' bytes depend on the image having this wasm-opt.
    build) exec grep -q "binaryen-version_$(wasm-opt --version | cut -d' ' -f3)-" "$5" ;;
esac
[ "${*:1:6}" = 'run --network host --workdir /source --volume' ]
mount=${7%:/source}
copy=$(dirname "$0")/source
shift 8
for argument; do
    [[ $argument != /* && $argument != ../* ]] || { echo "$argument is outside the mount" && exit 1; }
done

if [ ! -d "$copy" ]; then
    mkdir -p "$copy/target"
    # With new times, so that every package of the checkout is compiled again.
    git -C "$mount" ls-files -z --cached --others --exclude-standard |
        tar -C "$mount" --null -T - -c | tar -C "$copy" -xm
fi
# The folders in target/ are large, and hold only builds.
find "$mount/target" -maxdepth 1 -type f -exec cp {} "$copy/target" \;
cd "$copy"
# The copy is built once, so incremental builds would only cost time.
exec env -i CARGO_INCREMENTAL=0 PATH="$PATH" HOME="$HOME" CARGO_HOME="${CARGO_HOME:-$HOME/.cargo}" \
    RUSTUP_HOME="${RUSTUP_HOME:-$HOME/.rustup}" CARGO_TARGET_DIR="$CARGO_TARGET_DIR" "$@" </dev/null
