//! What a client can tell ahead of the chain: the hashes and wins that published rounds decide
//! before anybody seals them, and the most that a living Miner can win.

use alloc::vec::Vec;

use crate::ledger::{self, Books, Counts, Entry, Funds, Memory, Runs, Win};
use crate::prize::Price;
use crate::season::{self, Close};
use crate::{Choices, Curve, Hash, Item, Keccak, LAST_CHAMBER, Run, beacon, hashes};

const CHAMBERS: u64 = LAST_CHAMBER as u64;

/// The tokens that the queue can still move, which are those from [`Recent::first_id`] on.
#[derive(Clone, Debug)]
pub struct Recent<K> {
    /// The hash function.
    pub keccak: K,
    /// The game's curve.
    pub curve: Curve,
    /// What stands for the hash of token 0: [`hashes::genesis`].
    pub genesis: Hash,
    /// The id of the first of `tokens`. It is at most 45 before the newest sealed token.
    pub first_id: u64,
    /// Each token's hash, if it has one, and its choices.
    pub tokens: Vec<(Option<Hash>, Choices)>,
    /// Every closed season, oldest first.
    pub closes: Vec<Close>,
}

impl<K: Keccak> Recent<K> {
    /// The newest `first_id` that will do once `sealed` tokens have hashes on the chain.
    pub fn first_needed(sealed: u64) -> u64 {
        sealed.saturating_sub(CHAMBERS - 1).max(1)
    }

    /// The hash of token `id`, if it is among these and has one.
    pub fn hash(&self, id: u64) -> Option<Hash> {
        if id == 0 { Some(self.genesis) } else { self.token(id)?.0 }
    }

    fn token(&self, id: u64) -> Option<&(Option<Hash>, Choices)> {
        self.tokens.get(id.checked_sub(self.first_id)? as usize)
    }

    /// What Miner `id` meets where it needs the hash of token `at`.
    fn meets(&self, id: u64, at: u64) -> Option<Hash> {
        let close = self.closes.get(season_index(&self.closes, id));
        season::chamber_hash(&self.keccak, close, at, |at| self.hash(at))
    }
}

impl<K: Keccak> Runs for Recent<K> {
    fn item(&self, id: u64) -> Item {
        self.token(id).map_or(Item::None, |token| token.1.item)
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        let Some(&(Some(hash), choices)) = self.token(id) else { return 0 };
        let mut run = Run::spawn(|bytes: &[u8]| self.keccak.hash(bytes), hash, choices, self.curve);
        for later in (id + 1..=id + CHAMBERS).map_while(|at| self.meets(id, at)) {
            run.enter(&later);
        }
        run.miner().chambers_cleared()
    }

    fn second_winner(&self, id: u64, newest: u64) -> u64 {
        let hash = self.meets(id, season::draw_id(id, newest)).unwrap_or_default();
        beacon::second_winner(&self.keccak, id, &hash, newest)
    }
}

/// How many of `closes` came before token `id`. Its season's number is one more.
pub fn season_index(closes: &[Close], id: u64) -> usize {
    closes.partition_point(|close| close.last_id < id)
}

/// A game's ledger, which can be sealed further than the chain has.
#[derive(Clone, Debug)]
pub struct Outlook<K> {
    books: Memory<Recent<K>>,
}

impl<K: Keccak> Outlook<K> {
    /// The ledger as the chain has it. `gifts` are those of the queue's entries, oldest first.
    pub fn new(
        recent: Recent<K>,
        price: Price,
        (counts, funds): (Counts, Funds),
        gifts: impl IntoIterator<Item = u128>,
    ) -> Self {
        let last_ids = (1..).zip(recent.closes.iter().map(|close| close.last_id)).collect();
        let mut books = Memory { counts, funds, last_ids, ..Memory::new(recent, price) };
        let (mut place, mut left) = (counts.oldest_place(), funds.gifts - funds.sealed_gifts);
        for gift in gifts {
            books.set_gift(place, gift);
            (place, left) = (place + 1, left.saturating_sub(gift));
        }
        books.set_gift(place, left);
        Self { books }
    }

    /// Seals the oldest entry of the queue with its round's randomness, and returns it. It does
    /// nothing if there is none, the game is shut down, or [`Recent`] lacks the token.
    pub fn seal(&mut self, randomness: &Hash) -> Option<Entry> {
        let counts = ledger::running(&self.books).ok()?;
        let entry = ledger::oldest(&self.books, &counts)?;
        let recent = &mut self.books.runs;
        let newest = recent.hash(counts.sealed)?;
        match entry {
            Entry::Token(id) => {
                let seed = hashes::seed(&recent.keccak, &newest, randomness);
                let token = recent.tokens.get_mut(id.checked_sub(recent.first_id)? as usize)?;
                token.0 = Some(hashes::token_hash(&recent.keccak, &seed, id));
            }
            Entry::Finale(season) => {
                let close = recent.closes.get_mut(season as usize - 1)?;
                close.seed = Some(Close::seed_from(&recent.keccak, randomness, &newest));
            }
        }
        ledger::seal(&mut self.books, entry);
        Some(entry)
    }

    /// The tokens and seasons, with all the hashes and finales that have been sealed here.
    pub fn recent(&self) -> &Recent<K> {
        &self.books.runs
    }

    /// The wins that have been sealed here, in order.
    pub fn wins(&self) -> impl Iterator<Item = &Win> {
        self.books.wins.values()
    }

    /// The most that living or arriving Miner `id` can win, second prize included, unless more gifts
    /// come. It gets that only if nobody ahead escapes, and no finalist ties with it.
    pub fn most(&self, id: u64) -> u128 {
        let Memory { counts, funds, runs, price, gifts, .. } = &self.books;
        let index = season_index(&runs.closes, id);
        if counts.is_shut_down || index < counts.finales as usize {
            return 0;
        }
        let before = index.checked_sub(1).map_or(0, |earlier| runs.closes[earlier].last_id);
        let last_id = runs.closes.get(index).map_or(u64::MAX, |close| close.last_id);
        let newest = last_id.min(id + CHAMBERS);

        // A token's place in the queue is its id and the finales before it. A finalist's is the next.
        let first = (before + index as u64 + 1).max(counts.oldest_place());
        let last = newest + index as u64 + u64::from(id + CHAMBERS > last_id);
        let queued: u128 =
            gifts.range(first..).take_while(|gift| *gift.0 <= last).map(|gift| gift.1).sum();
        let sealed = if index == counts.finales as usize { funds.sealed_gifts } else { 0 };
        price.shares(newest.saturating_sub(funds.cut_off.max(before))) + sealed + queued
    }
}
