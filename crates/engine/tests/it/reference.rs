//! `runs.jsonl`: its `classic` runs were recorded from the 2022 contract.

use alloy_primitives::B256;
use dungeon_miners_engine::*;
use serde::Deserialize;

use crate::keccak;

#[derive(Deserialize)]
struct Reference {
    hash: B256,
    class: u8,
    item: u8,
    curve: String,
    later: Vec<B256>,
    looks: [u8; 6],
    status: String,
    states: Vec<[u16; 16]>,
}

impl Reference {
    fn choices(&self) -> Choices {
        let (class, item) = (Class::from_id(self.class), Item::from_id(self.item));
        Choices { class: class.unwrap(), gender: Gender::Female, item: item.unwrap() }
    }

    fn replay(&self) -> Log {
        let later = self.later.iter().map(|hash| hash.0);
        Log::replay(keccak, self.hash.0, self.choices(), self.curve.parse().unwrap(), later)
    }
}

fn references() -> Vec<Reference> {
    let lines = include_str!("../data/runs.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn state(miner: &Miner) -> Vec<u16> {
    let Miner { base_hp, base_ap, hp, ap, atk, spd, gold, curse, buff, debuff, revives, .. } =
        *miner;
    let bytes = miner.gear.map(Gear::id).into_iter().chain([curse, buff, debuff, revives]);
    [base_hp, base_ap, hp, ap, atk, spd, gold].into_iter().chain(bytes.map(u16::from)).collect()
}

#[test]
fn every_state_of_every_reference_run_is_reproduced() {
    for (line, reference) in (1..).zip(references()) {
        let log = reference.replay();
        assert_eq!(log.states().map(state).collect::<Vec<_>>(), reference.states, "line {line}");
        assert_eq!(log.miner().status, reference.status.parse().unwrap(), "line {line}");
        assert_eq!(log.miner().looks.to_array(), reference.looks, "line {line}");
        assert_eq!(log.miner().choices(), reference.choices(), "line {line}");
        assert_eq!(usize::from(log.miner().chamber), reference.states.len() - 1, "line {line}");
    }
}

#[test]
fn the_reference_runs_meet_every_encounter() {
    let chambers: Vec<_> = references().iter().flat_map(|run| run.replay().chambers).collect();
    for encounter in Encounter::ALL {
        assert!(chambers.iter().any(|chamber| chamber.encounter == encounter), "{encounter}");
    }
}

#[test]
fn a_run_without_a_log_agrees_and_ignores_hashes_after_its_end() {
    for reference in references() {
        let log = reference.replay();
        let curve = reference.curve.parse().unwrap();
        let mut run = Run::spawn(keccak, reference.hash.0, reference.choices(), curve);
        let kinds: Vec<_> = reference.later.iter().filter_map(|hash| run.enter(&hash.0)).collect();
        assert_eq!(kinds, log.chambers.iter().map(|c| c.encounter).collect::<Vec<_>>());
        assert_eq!(run.is_over(), reference.status != "exploring");
        if run.is_over() {
            assert_eq!(run.enter(&[7; 32]), None);
        }
        assert_eq!(run.miner(), log.miner());
    }
}

#[test]
fn each_battle_s_strikes_add_up_to_its_outcome() {
    let chambers = references().into_iter().flat_map(|run| run.replay().chambers);
    for chamber in chambers {
        let began = chamber.events.iter().find_map(|event| match event {
            Event::BattleBegan(monster) => Some(monster),
            _ => None,
        });
        let is_battle = chamber.was_met() && Monster::base(chamber.encounter).is_some();
        assert_eq!((began.is_some(), chamber.strikes().count() > 0), (is_battle, is_battle));
        let (Some(monster), Some(last)) = (began, chamber.strikes().last()) else { continue };

        let dealt: u16 =
            chamber.strikes().filter(|s| s.by == Fighter::Miner).map(|s| s.damage).sum();
        assert_eq!(last.monster_hp, monster.hp.saturating_sub(dealt));
        assert_eq!((last.hp, last.ap), (chamber.after.hp, chamber.after.ap));
        let slain = chamber.events.contains(&Event::MonsterSlain { turns: last.turn + 1 });
        assert_eq!(slain, chamber.after.status != Status::Dead);
    }
}
