//! `quicknet.json` is drand's public data: the network's `/info`, and two of its rounds.

use alloy_primitives::hex;
use dungeon_miners_drand::{DEV, QUICKNET, dev_signer};
use serde_json::{Value, json};

#[test]
fn quicknet_is_as_its_relays_describe_it() {
    let served: Value = serde_json::from_str(include_str!("quicknet.json")).unwrap();
    let (info, (round, signature)) = (&served["info"], QUICKNET.known_round);
    assert_eq!(
        json!([info["hash"], info["public_key"], info["genesis_time"], info["period"]]),
        json!([
            QUICKNET.chain_hash,
            hex::encode(QUICKNET.key),
            QUICKNET.schedule.genesis,
            QUICKNET.schedule.period
        ]),
    );
    let known = &served["rounds"][1];
    assert_eq!(
        json!([known["round"], known["signature"], known["randomness"]]),
        json!([round, hex::encode(signature), hex::encode(dev_signer::randomness(&signature))]),
    );
}

/// That signature came from another library, `@noble/curves`.
#[test]
fn the_dev_signer_gives_the_known_round() {
    assert_eq!(dev_signer::sign(DEV.known_round.0), DEV.known_round.1);
}

#[test]
fn rounds_and_times_agree_at_every_edge() {
    let (schedule, genesis) = (DEV.schedule, DEV.schedule.genesis);
    assert_eq!([1, 2, 101].map(|round| schedule.time_of(round) - genesis), [0, 3, 300]);
    let times = [genesis - 1, genesis, genesis + 1, genesis + 2, genesis + 3];
    assert_eq!(times.map(|time| schedule.latest_at(time)), [0, 1, 1, 1, 2]);
    assert_eq!(times.map(|time| schedule.first_from(time)), [1, 1, 2, 2, 2]);
    assert_eq!(schedule.time_of(u64::MAX), u64::MAX);
}
