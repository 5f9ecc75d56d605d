//! Any calldata to a beacon game or its beacon: no panic, and no hash but the true one.

use std::num::NonZeroU64;
use std::sync::LazyLock;

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IBeacon::{IBeaconErrors, verifyCall};
use dungeon_miners_abi::IDungeonMiners::claimForCall;
use dungeon_miners_abi::IDungeonMiners::{
    self as beacon_game, IDungeonMinersCalls, IDungeonMinersErrors,
};
use dungeon_miners_abi::IDungeonMiners::{self as game, IDungeonMinersErrors};
use dungeon_miners_devnet::{Chain, Tx};
use dungeon_miners_drand::{DEV, dev_signer};
use dungeon_miners_engine::Item;
use dungeon_miners_programs::Settings;
use dungeon_miners_programs::devnet::Contracts;

use crate::fuzz::calldata::{OWNER, STRANGER, is_one_of, read, send_checked};

const SEALED: u64 = 120;
const ARRIVING: u64 = 3;

/// A game with unpaid escapees, and arriving tokens whose round is out.
struct Start {
    chain: Chain,
    contracts: Contracts,
    price: U256,
    round: u64,
    /// The hash that the oldest arriving token must get.
    true_hash: B256,
}

fn seal(round: u64) -> beacon_game::sealRoundCall {
    beacon_game::sealRoundCall { round, signature: dev_signer::sign(round).into() }
}

static START: LazyLock<Start> = LazyLock::new(|| {
    let (mut chain, item) = (Chain::new(), Item::AncientBlessing);
    let settings = Settings { difficulty: NonZeroU64::MIN, ..Settings::dev(OWNER) };
    let contracts =
        Build::default().deploy_beacon_game(&mut chain, OWNER, &settings, &DEV).unwrap();
    let send = |chain: &mut Chain, data: Vec<u8>, value| {
        assert!(
            chain.send(Tx::call(OWNER, contracts.game, data).value(U256::from(value))).is_success()
        );
    };
    let (mut round, mut unsealed) = (0, chain.clone());
    for turns in [0..SEALED, SEALED..SEALED + ARRIVING] {
        for turn in turns.clone().map(U256::from) {
            let mint = beacon_game::mineAtCall {
                turn,
                nonce: turn,
                classId: 3,
                gender: 0,
                item: item.id(),
            };
            send(&mut chain, mint.abi_encode(), settings.price.with_item(item));
        }
        round = read(
            &chain,
            contracts.game,
            beacon_game::roundOfCall { tokenId: U256::from(turns.end) },
        );
        chain.advance_time(20);
        unsealed = chain.clone();
        send(&mut chain, seal(round).abi_encode(), 0);
    }
    let true_hash =
        read(&chain, contracts.game, game::hashOfCall { tokenId: U256::from(SEALED + 1) });
    Start { chain: unsealed, contracts, price: U256::from(settings.price.wei()), round, true_hash }
});

const TO_GAME: u8 = 0;
const PAYING: u8 = 1;
const TO_BEACON: u8 = 2;

pub fn seeds() -> Vec<Vec<u8>> {
    let beacon_game::sealRoundCall { round, signature } = seal(START.round);
    let (turn, nonce) = (U256::ZERO, U256::ZERO);
    let (rounds, signatures) = (vec![round], vec![signature.clone()]);
    let carrying = beacon_game::sealAndMineAtCall {
        rounds,
        signatures,
        turn,
        nonce,
        classId: 0,
        gender: 0,
        item: 0,
    };
    let has_prize = |&id: &U256| {
        !read(&START.chain, START.contracts.game, game::claimableCall { tokenId: id }).is_zero()
    };
    let escapees: Vec<_> = (1..=SEALED).map(U256::from).filter(has_prize).take(2).collect();
    assert_eq!(escapees.len(), 2, "two Miners escape");

    let small = [U256::ONE; 5].abi_encode();
    let mut seeds = vec![
        (TO_GAME, seal(round).abi_encode()),
        (PAYING, carrying.abi_encode()),
        (
            PAYING,
            beacon_game::mineAtCall { turn, nonce, classId: 0, gender: 0, item: 0 }.abi_encode(),
        ),
        (TO_BEACON, verifyCall { round, signature }.abi_encode()),
    ];
    seeds.extend(
        escapees.into_iter().map(|id| (TO_GAME, claimForCall { tokenId: id }.abi_encode())),
    );
    seeds.extend(
        IDungeonMinersCalls::SELECTORS
            .iter()
            .map(|selector| (TO_GAME, [&selector[..], &small].concat())),
    );
    seeds.into_iter().map(|(route, data)| [vec![route], data].concat()).collect()
}

/// The first byte picks the program and the payment. A stranger sends.
pub fn check(input: &[u8]) {
    let &[route, ref data @ ..] = input else { return };
    let Start { chain: before, contracts, price, true_hash, .. } = &*START;
    let mut chain = before.clone();
    if route % 3 == TO_BEACON {
        let tx = Tx::call(STRANGER, contracts.beacon.expect("it has one"), data.to_vec());
        let receipt = send_checked(&mut chain, tx, is_one_of::<IBeaconErrors>);
        if let (true, Ok(call)) = (receipt.is_success(), verifyCall::abi_decode(data)) {
            assert_eq!(
                call.signature,
                Bytes::from(dev_signer::sign(call.round)),
                "a false signature passed"
            );
        }
        return;
    }
    let value = if route % 3 == PAYING { *price } else { U256::ZERO };
    let is_known = |error: &[u8]| {
        is_one_of::<IDungeonMinersErrors>(error) || is_one_of::<IDungeonMinersErrors>(error)
    };
    send_checked(
        &mut chain,
        Tx::call(STRANGER, contracts.game, data.to_vec()).value(value),
        is_known,
    );

    let kept = read(&chain, contracts.game, game::prizePotCall)
        + read(&chain, contracts.game, game::totalOwedCall);
    assert!(chain.balance(contracts.game) >= kept, "the pot is not covered");
    assert!(chain.balance(STRANGER) <= before.balance(STRANGER), "a stranger was paid");
    if read(&chain, contracts.game, beacon_game::sealedSupplyCall) != U256::from(SEALED) {
        let hash =
            read(&chain, contracts.game, game::hashOfCall { tokenId: U256::from(SEALED + 1) });
        assert_eq!(hash, *true_hash, "a token got another hash");
    }
}
