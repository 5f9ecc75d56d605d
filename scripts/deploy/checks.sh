# shellcheck shell=bash disable=SC2154
# What deploy.sh checks before it spends anything, and afterwards. It shares their variables.

ARB_WASM=0x0000000000000000000000000000000000000071
ARB_OWNER_PUBLIC=0x000000000000000000000000000000000000006b
STYLUS_DEPLOYER=0xcEcba2F1DC234f70Dd89F2041029807F8D03A990
HISTORY=0x0000F90827F1C53a10cb7A02335B175320002935
# An activation charge above this can't be paid within a transaction's gas.
PAYABLE_ACTIVATION_GAS=30000000

# The first word of a view's answer: cast follows a large number with a rounded copy.
view() { cast call "$@" 2>/dev/null | cut -d' ' -f1; }
has_code() { [ "$(cast code "$1")" != 0x ]; }

# Compares decimal numbers of any length.
at_most() { [ ${#1} -lt ${#2} ] || { [ ${#1} = ${#2} ] && [[ ! $1 > $2 ]]; }; }

check_chain() {
    chain_id=$(cast chain-id 2>/dev/null) ||
        die "the endpoint does not answer. Check --rpc-url, or start 'dungeon-miners devnet --no-deploy'."
    view "$ARB_WASM" 'stylusVersion()(uint16)' >/dev/null || die "chain $chain_id does not run Stylus"

    local charge fragments
    # Chains before ArbOS 59 have no such charge, and no such function.
    charge=$(view "$ARB_WASM" 'activationGas()(uint64)') || charge=0
    at_most "$charge" "$PAYABLE_ACTIVATION_GAS" ||
        die "Stylus activations are paused on chain $chain_id (activationGas is $charge). Nothing was spent."
    fragments=$(view "$ARB_OWNER_PUBLIC" 'getMaxStylusContractFragments()(uint8)') || fragments=0
    [ "$fragments" -ge 2 ] || die "chain $chain_id does not take programs over 24 KB: it needs ArbOS 60"
    has_code "$STYLUS_DEPLOYER" || die "chain $chain_id has no StylusDeployer at $STYLUS_DEPLOYER"
}

# Rewrites the variable named $1 with its checksum.
check_address() {
    local typed=${!1} address
    [[ $typed =~ ^(0x)?[0-9a-fA-F]{40}$ ]] || die "--$1 is not an address of 40 hex digits"
    typed=${typed#0x}
    address=$(cast to-check-sum-address "0x$typed")
    [[ $typed == *[1-9a-fA-F]* ]] || die "--$1 is the zero address"
    if [[ $typed == *[abcdef]* && $typed == *[ABCDEF]* && 0x$typed != "$address" ]]; then
        die "--$1 fails its checksum, so it probably has a typing mistake"
    fi
    printf -v "$1" %s "$address"
}

# Rewrites the price in wei.
check_price() {
    [[ $(lower "$price") =~ ^\ *([0-9]*)\.?([0-9]*)\ *(ether|eth|gwei|wei)\ *$ ]] ||
        die "--price $price needs a number and a unit, such as 0.08ether or 500gwei"
    local whole=${BASH_REMATCH[1]} fraction=${BASH_REMATCH[2]} places=18 zeros=000000000000000000
    case ${BASH_REMATCH[3]} in gwei) places=9 ;; wei) places=0 ;; esac
    fraction=$fraction$zeros
    if [[ ${fraction:places} == *[1-9]* ]] ||
        [[ ! $whole${fraction:0:places} =~ ^0*([1-9][0-9]*)000000000$ ]] ||
        ! at_most "${BASH_REMATCH[1]}" 18446744073709551615; then
        die "--price $price is not a whole number of gwei from 1 to below 2^64"
    fi
    price=${BASH_REMATCH[1]}000000000
}

# Leaves each setting as the constructor takes it.
check_settings() {
    local name
    for name in treasury "${PROGRAMS[@]}"; do
        [ -z "${!name}" ] || check_address "$name"
    done
    [[ -z $game || -n $renderer ]] || die "--game needs the --renderer that it uses"
    [[ -z $renderer || -n $portraits ]] || die "--renderer needs the --portraits that it uses"
    [[ -z $expeditions || -n $game ]] || die "--expeditions needs the --game that it belongs to"
    [[ -z $training || -n $expeditions ]] || die "--training needs the --expeditions that it uses"
    check_price
    if [[ ! ${difficulty//[,_]/} =~ ^[1-9][0-9]*$ ]] ||
        ! at_most "${difficulty//[,_]/}" 18446744073709551615; then
        die "--difficulty $difficulty is not a whole number from 1 to below 2^64"
    fi
    difficulty=${difficulty//[,_]/}
    case $(lower "$curve") in
    0 | standard) curve=0 ;;
    1 | classic) curve=1 ;;
    *) die "--curve $curve is neither standard nor classic" ;;
    esac
    case $(lower "$entropy") in
    0 | instant) entropy=0 ;;
    1 | sealed) entropy=1 ;;
    *) die "--entropy $entropy is neither instant nor sealed" ;;
    esac
    if ! has_code "$HISTORY"; then
        [[ $entropy == 0 || -n $add_to ]] || die "sealed entropy needs the history contract at $HISTORY"
        ! $expansions || die "expeditions and training need the history contract at $HISTORY," \
            "which chain $chain_id lacks. --no-expansions deploys the game alone."
    fi
    if [[ $entropy == 0 && $chain_id != "$DEV_CHAIN" ]]; then
        echo "warning: minters can steer an instant game. Use it for play money only." >&2
    fi

    [ ! -d "$out" ] || die "--out $out is a folder"
    $force || [ ! -e "$out" ] || die "$out exists. Choose another --out, or replace it with --force."
    [ -w "$(dirname "$out")" ] || die "cannot write in $(dirname "$out")"
}

# A deployment can succeed and its activation fail, so the chain has the last word.
check_active() {
    view "$ARB_WASM" 'programVersion(address)(uint16)' "$2" >/dev/null ||
        die "the $1 program at $2 is not active"
}

# Usage: expect ADDRESS SIGNATURE VALUE
expect() {
    local answer
    answer=$(view "$1" "$2") || die "$2 failed on $1"
    [ "$answer" = "$3" ] || die "$2 on $1 gave $answer, not $3"
}

check_game_settings() {
    expect "$game" 'treasury()(address)' "$treasury"
    expect "$game" 'price()(uint256)' "$price"
    expect "$game" 'difficulty()(uint64)' "$difficulty"
    expect "$game" 'curve()(uint8)' "$curve"
    expect "$game" 'entropy()(uint8)' "$entropy"
}

check_game() {
    expect "$renderer" 'portraits()(address)' "$portraits"
    expect "$game" 'renderer()(address)' "$renderer"
    [[ $(view "$game" 'contractURI()(string)') == '"data:application/json;base64,'* ]] ||
        die "the game's contractURI is not a data URI"
    # A dead Miner's picture takes both of the other programs.
    local miner='(uint8,uint8,uint8,uint8,uint8,uint16,uint16,uint16,uint16,uint16,uint16,uint16,'
    miner+='uint8[5],uint8,uint8,uint8,uint8,uint8[6])'
    [[ $(view "$renderer" "renderSVG($miner,bytes)(string)" \
        '(1,0,0,0,1,200,75,0,0,40,40,0,[0,17,34,51,68],0,0,0,0,[0,0,0,0,0,0])' 0x00) == '"<svg'* ]] ||
        die "the renderer drew no portrait"
}

check_expeditions() {
    expect "$expeditions" 'game()(address)' "$game"
    [[ $(view "$expeditions" 'uri(uint256)(string)' 0) == '"data:application/json;base64,'* ]] ||
        die "the expeditions program at $expeditions gave no metadata for Iron"
}

check_training() {
    expect "$training" 'expeditions()(address)' "$expeditions"
    expect "$training" 'game()(address)' "$game"
}
