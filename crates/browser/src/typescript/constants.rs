//! The constants that the site and its tests share with Rust.

use std::collections::BTreeMap;
use std::fmt::Debug;

use dungeon_miners_abi::{
    CLAIM_GAS_MARGIN, Expedition, MAX_BATCH, MAX_MINERS_PAGE, MAX_RELICS_PAGE, MAX_TOKENS_PAGE,
    NO_ROUND_YET, NO_TASK, Outcome, SEAL_GAS_MARGIN,
};
use dungeon_miners_chain::{ARB_SYS, ARB_WASM, KNOWN_CHAINS, dev};
use dungeon_miners_decisions::endpoint::clock::ChainClock;
use dungeon_miners_decisions::endpoint::height::{
    HEAD_CHECK_TIMEOUT_MS, Height, LAG_BLOCKS, LAG_TRIES,
};
use dungeon_miners_decisions::endpoint::request_size::{LOG_RANGES, RequestSize, TOKEN_PAGES};
use dungeon_miners_decisions::endpoint::{CALLS_AT_ONCE, PAGE_ANSWER_TIMEOUT_MS, retrial};
use dungeon_miners_decisions::job::ORDERED_OVERDUE_SECONDS;
use dungeon_miners_decisions::relays;
use dungeon_miners_engine::beacon::{LEAD_SECONDS, MAX_SEALED_TOKENS};
use dungeon_miners_engine::ledger::{OVERDUE_SECONDS, SHUTDOWN_SECONDS};
use dungeon_miners_engine::season::DEFAULT_LULL;
use dungeon_miners_engine::{Encounter, Entropy, Status};
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Item, Task};
use serde::Serialize;

/// A module that exports each constant. Gas and ERC-1155 ids are `bigint`s, as viem takes them.
pub fn constants() -> String {
    let chains = || KNOWN_CHAINS.iter();
    let chain_ids: BTreeMap<_, _> = chains().map(|chain| (chain.key, chain.id)).collect();
    let chain_titles: BTreeMap<_, _> = chains().map(|chain| (chain.id, chain.title)).collect();
    let resource_id = |resource| bigint(Item::Resource(resource).id());
    let constants = [
        ("CLAIM_GAS_MARGIN", bigint(CLAIM_GAS_MARGIN)),
        ("SEAL_GAS_MARGIN", bigint(SEAL_GAS_MARGIN)),
        ("MAX_TOKENS_PAGE", json(MAX_TOKENS_PAGE)),
        ("MAX_MINERS_PAGE", json(MAX_MINERS_PAGE)),
        ("MAX_RELICS_PAGE", json(MAX_RELICS_PAGE)),
        ("MAX_BATCH", json(MAX_BATCH)),
        ("NO_TASK", json(NO_TASK)),
        ("DEV_CHAIN_ID", json(dev::CHAIN_ID)),
        ("CHAIN_IDS", json(chain_ids)),
        ("CHAIN_TITLES: Record<number, string>", json(chain_titles)),
        ("ARB_SYS", json(ARB_SYS.to_string())),
        ("ARB_WASM", json(ARB_WASM.to_string())),
        ("MULTICALL3", json(retrial::MULTICALL3.to_string())),
        ("ANSWER_TIMEOUT_MS", json(PAGE_ANSWER_TIMEOUT_MS)),
        ("HEAD_CHECK_TIMEOUT_MS", json(HEAD_CHECK_TIMEOUT_MS)),
        ("LAG_BLOCKS", bigint(LAG_BLOCKS)),
        ("LAG_TRIES", json(LAG_TRIES)),
        ("NEW_HEIGHT", json(Height::default())),
        ("NEW_CLOCK", json(ChainClock::default())),
        ("CALLS_AT_ONCE", json(CALLS_AT_ONCE)),
        ("LOG_RANGES", json(RequestSize::new(LOG_RANGES))),
        ("TOKEN_PAGES", json(RequestSize::new(TOKEN_PAGES))),
        ("RELAY_TIMEOUT_MS", json(relays::RELAY_TIMEOUT_MS)),
        ("MAX_RELAY_ANSWER_BYTES", json(relays::MAX_RELAY_ANSWER_BYTES)),
        ("NEWEST_ROUND_POLL_MS", json(relays::NEWEST_ROUND_POLL_MS)),
        ("ENTROPY_IDS", by_variant(&Entropy::ALL, |entropy| json(entropy.id()))),
        ("LEAD_SECONDS", json(LEAD_SECONDS)),
        ("DEFAULT_LULL", json(DEFAULT_LULL)),
        ("ORDERED_OVERDUE_SECONDS", json(ORDERED_OVERDUE_SECONDS)),
        ("OVERDUE_SECONDS", json(OVERDUE_SECONDS)),
        ("SHUTDOWN_SECONDS", json(SHUTDOWN_SECONDS)),
        ("MAX_SEALED_TOKENS", json(MAX_SEALED_TOKENS)),
        ("NO_ROUND_YET", bigint(NO_ROUND_YET)),
        ("STATUS_IDS", by_variant(&Status::ALL, |status| json(status.id()))),
        ("ENCOUNTER_IDS", by_variant(&Encounter::ALL, |encounter| json(encounter.id()))),
        ("TASK_IDS", by_variant(&Task::ALL, |task| json(task.id()))),
        ("RESOURCE_IDS", by_variant(&Resource::ALL, resource_id)),
        ("TICKET_ID", bigint(Item::Ticket.id())),
        ("IDLE", json(Expedition::IDLE)),
        ("TASK", json(Expedition::TASK)),
        ("DRAW", json(Expedition::DRAW)),
        ("NOTHING", json(Outcome::NOTHING)),
        ("RESOURCE", json(Outcome::RESOURCE)),
        ("RELIC", json(Outcome::RELIC)),
        ("UPGRADE", json(Outcome::UPGRADE)),
    ];
    constants.map(|(name, value)| format!("export const {name} = {value};\n")).concat()
}

fn bigint(number: u64) -> String {
    format!("{number}n")
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("its keys are strings or numbers")
}

/// An object with a key for each variant, spelled as in Rust.
fn by_variant<T: Copy + Debug>(variants: &[T], value: impl Fn(T) -> String) -> String {
    let entries = variants.iter().map(|&variant| format!("{variant:?}: {}", value(variant)));
    format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
}
