//! A Miner.

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256};
use dungeon_miners_client::expansions::{Action, Activity};
use dungeon_miners_client::{Stake, Token};
use dungeon_miners_engine::{Miner, Slot};
use dungeon_miners_miner_art::LOOKS;
use serde::Serialize;

use super::{Wei, key};

/// A Miner, in every command's JSON.
#[derive(Serialize)]
pub struct MinerRecord {
    id: u64,
    owner: Address,
    hash: Option<B256>,
    status: String,
    class: &'static str,
    gender: &'static str,
    item: &'static str,
    chamber: u8,
    hp: u16,
    base_hp: u16,
    ap: u16,
    base_ap: u16,
    atk: u16,
    spd: u16,
    gold: u16,
    curse: u8,
    buff: u8,
    debuff: u8,
    revives: u8,
    gear: BTreeMap<String, &'static str>,
    looks: Option<BTreeMap<String, &'static str>>,
    season: Option<u32>,
    claimable: Wei,
    for_owner: Wei,
    won: Option<Wei>,
    up_to: Option<Wei>,
}

impl MinerRecord {
    pub fn new(token: &Token, miner: &Miner, stake: Stake) -> Self {
        Self {
            id: token.id,
            owner: token.owner,
            hash: token.hash.map(B256::from),
            status: key(miner.status.name()),
            class: miner.class.name(),
            gender: miner.gender.name(),
            item: miner.item.name(),
            chamber: miner.chamber,
            hp: miner.hp,
            base_hp: miner.base_hp,
            ap: miner.ap,
            base_ap: miner.base_ap,
            atk: miner.atk,
            spd: miner.spd,
            gold: miner.gold,
            curse: miner.curse,
            buff: miner.buff,
            debuff: miner.debuff,
            revives: miner.revives,
            gear: Slot::ALL.map(|slot| (key(slot.name()), miner.wears(slot).name())).into(),
            looks: token.hash.map(|_| looks(miner).map(|(look, name)| (key(look), name)).collect()),
            season: stake.season,
            claimable: stake.claimable.into(),
            for_owner: stake.for_owner.into(),
            won: stake.won.map(Into::into),
            up_to: stake.up_to.map(Into::into),
        }
    }
}

/// A Miner in the expansions. All is null until its run is over, and for a contract that is not read.
#[derive(Serialize)]
pub struct StandingRecord {
    activity: Option<&'static str>,
    task: Option<&'static str>,
    until: Option<u64>,
    hero_power: Option<u32>,
}

impl StandingRecord {
    pub fn new(activity: Option<Activity>, hero_power: Option<u32>) -> Self {
        let named = activity.map(|activity| match activity {
            Activity::Ready(Action::Task { task, .. }) => ("ready", Some(task.name())),
            Activity::Ready(Action::Draw) => ("ready", None),
            Activity::Out { task, .. } => ("out", Some(task.name())),
            Activity::Cooling { .. } => ("cooling", None),
            Activity::Idle => ("idle", None),
        });
        let (name, task) = named.unzip();
        let until = activity.and_then(Activity::until);
        Self { activity: name, task: task.flatten(), until, hero_power }
    }
}

fn looks(miner: &Miner) -> impl Iterator<Item = (&'static str, &'static str)> {
    let values = LOOKS.iter().zip(miner.looks.to_array());
    values.map(|(look, id)| (look.name, look.values().nth(id.into()).unwrap_or_default()))
}
