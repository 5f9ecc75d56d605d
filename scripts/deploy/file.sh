# shellcheck shell=bash disable=SC2154
# The deployment file, as deploy.sh reads and writes it. It shares their variables.

# Prints one key of the file that --add-to names, or nothing if it has no such key.
listed() {
    node -e '
        const [path, key] = process.argv.slice(1);
        console.log(String(JSON.parse(fs.readFileSync(path, "utf8").trim())[key] ?? ""));
    ' "$add_to" "$1" 2>/dev/null || die "--add-to: $add_to is not a JSON object in UTF-8"
}

# Takes from that file each address that no option gave.
read_deployment() {
    local name value
    value=$(listed format)
    [ "${value:-1}" = 1 ] || die "$add_to has format $value, and this release reads format 1"
    value=$(listed chain_id)
    [[ $value == "$chain_id" || $value == $(printf %#x "$chain_id") ]] ||
        die "the game in $add_to is on chain ${value:-unknown}, but the endpoint is on chain $chain_id"
    for name in "${PROGRAMS[@]}"; do
        value=$(listed "$name")
        [ -n "${!name}" ] || printf -v "$name" %s "$value"
    done
    [ -n "$game" ] || die "$add_to names no game"
    check_address game
    # The game knows these two, so a file need not.
    [ -n "$renderer" ] || renderer=$(view "$game" 'renderer()(address)') ||
        die "$game does not answer as a game"
    [ -n "$portraits" ] || portraits=$(view "$renderer" 'portraits()(address)') ||
        die "$renderer does not answer as a renderer"
}

# A file that is added to keeps its first block, and any keys of its owner's.
write_deployment() {
    local name addresses=()
    for name in "${PROGRAMS[@]}"; do addresses+=("$name=${!name}"); done
    node -e '
        const [path, chain_id, block, rpc, ...addresses] = process.argv.slice(1);
        const old = path ? JSON.parse(fs.readFileSync(path, "utf8").trim()) : {};
        const programs = Object.fromEntries(addresses.map((pair) => pair.split("=")));
        const file = { format: 1, chain_id: +chain_id, ...programs, block: +block };
        console.log(JSON.stringify({ ...file, ...old, ...programs, ...(rpc && { rpc }) }, null, 2));
    ' "$add_to" "$chain_id" "$first_block" "$public_rpc" "${addresses[@]}" >"$work/deployment"
    cp "$work/deployment" "$out"
}
