//! Books kept from the chain's events alone, as an indexer's are. They owe nothing to the model.

use std::collections::{BTreeMap, BTreeSet};

use crate::expansions::fixture::*;

#[derive(Default)]
pub struct Books {
    pub balances: BTreeMap<(Address, u64), u64>,
    /// By Miner: when its open task ends, and its open draw's number.
    tasks: BTreeMap<U256, u64>,
    draws: BTreeMap<U256, u32>,
    relics: BTreeSet<u64>,
}

impl Books {
    /// Requires that nothing is minted but what a finished action gave, and nothing overspent.
    pub fn enter(&mut self, receipt: &Receipt, now: u64) {
        let mut earned = BTreeMap::new();
        for Collected { tokenId: token, owner, kind, id, amount, ticket } in events(receipt) {
            match (kind, self.tasks.remove(&token), self.draws.remove(&token)) {
                (3, None, Some(_)) => continue,
                (1, Some(end), None) => {
                    assert!(end <= now && id < TICKET, "an unfinished task paid")
                }
                (2, None, Some(number)) => {
                    assert_eq!((id / 100, amount, ticket), (number.into(), 1, false));
                    assert!(self.relics.insert(id / 100), "a second relic of its number");
                }
                other => panic!("a collection with no such action open: {other:?}"),
            }
            *earned.entry((owner, id)).or_default() += u64::from(amount);
            if ticket {
                *earned.entry((owner, TICKET)).or_default() += 1;
            }
        }
        // In one call, a Miner is collected before it goes out again.
        for TaskStarted { tokenId: token, endsAt: end, .. } in events(receipt) {
            assert_eq!(self.tasks.insert(token, end), None, "a task was replaced");
        }
        for DrawStarted { tokenId: token, number } in events(receipt) {
            assert_eq!(self.draws.insert(token, number), None, "a draw was replaced");
        }

        let singles = events::<TransferSingle>(receipt).into_iter();
        let mut moves: Vec<_> = singles.map(|it| (it.from, it.to, it.id, it.value)).collect();
        for TransferBatch { from, to, ids, values, .. } in events(receipt) {
            moves.extend(ids.into_iter().zip(values).map(|(id, value)| (from, to, id, value)));
        }
        let mut minted = BTreeMap::new();
        for (from, to, id, amount) in moves {
            let (id, amount): (u64, u64) = (id.to(), amount.to());
            if from.is_zero() {
                assert_eq!(minted.insert((to, id), amount), None, "an item was minted twice");
            } else {
                let balance = self.balances.entry((from, id)).or_default();
                *balance = balance.checked_sub(amount).expect("something was spent twice");
            }
            if !to.is_zero() {
                *self.balances.entry((to, id)).or_default() += amount;
            }
        }
        assert_eq!(minted, earned, "I13: what was minted");
    }
}
