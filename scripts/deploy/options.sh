# shellcheck shell=bash disable=SC2034,SC2154
# The options of deploy.sh. It shares their variables.

DEV_CHAIN=412346
# The key of Nitro's funded dev account, which is public.
DEV_KEY=0xb6b15c8cb491557369f3c7d2c287b053eb229daa9c22138887752191c9520659
DEV_ADDRESS=0x3f1Eae7D46d88F08fc2F8ed27FCb2AB183EB2d0E

usage() {
    cat <<'TEXT'
Deploys Dungeon Miners with cargo-stylus, and writes the file that the command and the site read.

Usage: scripts/deploy.sh [OPTION...]

  --rpc-url URL            The endpoint [$ETH_RPC_URL, or http://127.0.0.1:8547]
  --out FILE               The deployment file [deployment.json]
  --force                  Replace that file if it exists
  --public-rpc-url URL     An endpoint for players, to put in the file [a loopback one, else none]

The signer, which on a dev chain defaults to the dev account:
  --private-key KEY
  --private-key-path FILE
  --keystore FILE          With --password-file, or a prompt
  --account NAME           A keystore in ~/.foundry/keystores
  --password-file FILE

The game's settings, which can never be changed:
  --treasury ADDRESS       Receives what the pot does not [on a dev chain, the dev account]
  --price AMOUNT           With its unit: 0.08ether, 500gwei, 1000000000wei [0.08ether]
  --difficulty N           Expected hashes for a mint [84,000,000; on a dev chain 100,000]
  --curve NAME             standard or classic [standard]
  --entropy NAME           sealed, or instant for play money [sealed; on a dev chain instant]

Programs to use instead of deploying them, as after a deployment that stopped halfway:
  --portraits ADDRESS  --renderer ADDRESS  --game ADDRESS
  --expeditions ADDRESS  --training ADDRESS

Expeditions and hero training, which are deployed with the game unless you say otherwise:
  --no-expansions          Leave them out
  --add-to FILE            Deploy only them, for the game in this deployment file, and update it
TEXT
}

lower() { printf %s "$1" | tr '[:upper:]' '[:lower:]'; }

# `cargo stylus` runs from other folders.
absolute_file() {
    [ -f "$2" ] || die "$1: there is no such file"
    echo "$(cd "$(dirname "$2")" && pwd)/$(basename "$2")"
}

# The key reaches `cargo stylus` in a private file, so that no process list shows it.
use_key() {
    local key
    key=$(printf %s "$1" | tr -d '[:space:]')
    [[ $key =~ ^(0x)?[0-9a-fA-F]{64}$ ]] || die "the private key is not 64 hex digits"
    printf %s "$key" >"$work/key"
    signer=(--private-key-path "$work/key")
}

use_keystore() {
    local password
    if [ -n "$password_file" ]; then
        password=$(tr -d '\r' <"$password_file")
    else
        [ -t 0 ] || die "a keystore needs --password-file when there is no terminal"
        IFS= read -rsp "Keystore password: " password
        echo >&2
    fi
    printf %s "$password" >"$work/password"
    signer=(--keystore-path "$keystore" --keystore-password-path "$work/password")
}

parse_options() {
    rpc=${ETH_RPC_URL:-http://127.0.0.1:8547} out='' force=false public_rpc=''
    expansions=true add_to='' game_option=''
    treasury='' price=0.08ether difficulty='' curve=standard entropy=''
    signer=() keystore='' password_file=''
    local option value
    while [ $# -gt 0 ]; do
        option=${1%%=*}
        case $1 in
        -h | --help) usage && exit ;;
        --force) force=true && shift && continue ;;
        --no-expansions) expansions=false && shift && continue ;;
        --*=*) value=${1#*=} ;;
        --*) [ $# -gt 1 ] || die "$option needs a value" && value=$2 && shift ;;
        # The word itself is not shown, as it may be a key.
        *) die "a value has no option before it. See --help." ;;
        esac
        shift
        case $option in
        --rpc-url) rpc=$value ;;
        --out) out=$value ;;
        --public-rpc-url) public_rpc=$value ;;
        --private-key) use_key "$value" ;;
        --private-key-path) value=$(absolute_file "$option" "$value") && use_key "$(<"$value")" || exit ;;
        --keystore) keystore=$(absolute_file "$option" "$value") ;;
        --account) keystore=$(absolute_file "$option" "$HOME/.foundry/keystores/$value") ;;
        --password-file) password_file=$(absolute_file "$option" "$value") ;;
        --treasury | --price | --difficulty | --curve | --entropy | --portraits | --renderer | --game)
            printf -v "${option#--}" %s "$value"
            game_option=$option
            ;;
        --expeditions | --training) printf -v "${option#--}" %s "$value" ;;
        --add-to) add_to=$(absolute_file "$option" "$value") ;;
        *) die "there is no option $option. See --help." ;;
        esac
    done
    [[ -z $add_to || -z $game_option ]] || die "--add-to leaves the game as it is, so drop $game_option"
    # In the order of deployment.
    PROGRAMS=(portraits renderer game)
    if $expansions; then
        PROGRAMS+=(expeditions training)
    elif [ -n "$add_to$expeditions$training" ]; then
        die "--no-expansions can't go with --add-to, --expeditions or --training"
    fi
    : "${out:=${add_to:-deployment.json}}"
    [[ ! $out -ef $add_to ]] || force=true
    [ -z "$keystore" ] || use_keystore
    [[ $rpc == *://* ]] || rpc=http://$rpc
    export ETH_RPC_URL=$rpc
}

choose_defaults() {
    if [ "$chain_id" = "$DEV_CHAIN" ]; then
        : "${treasury:=$DEV_ADDRESS}" "${difficulty:=100000}" "${entropy:=instant}"
        [ ${#signer[@]} -gt 0 ] || use_key "$DEV_KEY"
    fi
    : "${difficulty:=84000000}" "${entropy:=sealed}"
    [ -n "$treasury$add_to" ] || die "--treasury is needed on chain $chain_id"
    [ ${#signer[@]} -gt 0 ] || die "a signer is needed on chain $chain_id. See --help."
    # The file gets published, and another endpoint's URL may hold an API key.
    if [[ -z $add_to && $rpc =~ ^https?://(127\.0\.0\.1|localhost)(:[0-9]+)?/?$ ]]; then
        : "${public_rpc:=$rpc}"
    fi
}
