//! A beacon game written plainly from its description, with none of the contract's code.

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::keccak256;
use dungeon_miners_engine::{Curve, Hash, Log, Miner};

use crate::beacon::prelude::*;

/// What a call returns, or reverts with.
pub type Outcome<T = Vec<u8>> = Result<T, Vec<u8>>;

fn require(holds: bool, error: impl SolError) -> Outcome<()> {
    if holds { Ok(()) } else { Err(error.abi_encode()) }
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub time: u64,
    pub is_sequencers: bool,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub owner: Address,
    pub round: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Model {
    pub curve: Curve,
    pub tokens: Vec<Entry>,
    /// The genesis hash, then each sealed token's.
    pub hashes: Vec<Hash>,
    pub turns: BTreeMap<Address, u64>,
    pub verified: u64,
    /// Every Miner that has escaped, oldest first, and how many of them are paid.
    pub escapees: Vec<u64>,
    pub paid: usize,
    pub pot: U256,
    pub ether: BTreeMap<Address, U256>,
    pub owed: BTreeMap<Address, U256>,
    pub refusers: BTreeSet<Address>,
    pub tally: BTreeMap<&'static str, u64>,
}

pub const PRICE: u128 = SHARE / 2 * 3;

impl Model {
    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    pub fn sealed(&self) -> u64 {
        self.hashes.len() as u64 - 1
    }

    pub fn arriving(&self) -> &[Entry] {
        &self.tokens[self.sealed() as usize..]
    }

    pub fn miner(&self, id: u64) -> Miner {
        let Some((&hash, later)) = self.hashes.get(id as usize..).and_then(<[_]>::split_first)
        else {
            return Miner::arriving(BLESSED);
        };
        *Log::replay(keccak, hash, BLESSED, self.curve, later.iter().copied()).miner()
    }

    pub fn claimable(&self, id: u64) -> U256 {
        let shares = match self.escapees.binary_search(&id) {
            Ok(place) if place < self.paid => 0,
            Ok(0) => id + 46,
            Ok(place) => id - self.escapees[place - 1],
            Err(_) => 0,
        };
        uint(SHARE) * uint(shares)
    }

    /// Gives every token that has no round the one that a mint would get, and returns that.
    pub fn fix_rounds(&mut self, block: Block) -> Option<u64> {
        let first = (block.time + 15 - DEV.schedule.genesis).div_ceil(3) + 1;
        let round = block.is_sequencers.then_some(first.max(self.verified + 1))?;
        if round > first {
            self.count("rounds moved past a verified one");
        }
        if self.tokens.last().is_some_and(|token| token.round.is_none()) {
            self.count("late rounds fixed");
        }
        self.tokens.iter_mut().for_each(|token| _ = token.round.get_or_insert(round));
        Some(round)
    }

    pub fn seal(&mut self, round: u64, given: &Bytes) -> Outcome<()> {
        let count = self.arriving().iter().take_while(|token| token.round == Some(round)).count();
        if count == 0 {
            self.count("seals of nothing");
            return Ok(());
        }
        require(*given == signature(round), InvalidSignature { round })?;
        self.verified = round;
        self.count("rounds sealed");
        for _ in 0..count {
            let id = self.sealed() + 1;
            let seed =
                keccak256([self.hashes[id as usize - 1], randomness(round).0].as_flattened());
            self.hashes.push(keccak(&[&seed[..8], &id.abi_encode()].concat()));
            if id > 46 && self.miner(id - 46).status == Status::Escaped {
                self.escapees.push(id - 46);
            }
        }
        Ok(())
    }

    pub fn mint(&mut self, block: Block, owner: Address, turn: u64, sent: u128) -> Outcome {
        require(sent == PRICE, WrongPayment { sent: uint(sent), required: uint(PRICE) })?;
        let current = self.turns.get(&owner).copied().unwrap_or(0);
        require(turn == current, WrongTurn { turn: uint(turn), current: uint(current) })?;
        if let Some(round) = self.arriving().first().and_then(|token| token.round) {
            require(block.time <= time_of(round) + 600, RoundOverdue { round })?;
        }
        let round = self.fix_rounds(block);
        self.tokens.push(Entry { owner, round });
        self.turns.insert(owner, turn + 1);
        self.pot += uint(SHARE);
        *self.ether.get_mut(&owner).unwrap() -= uint(PRICE);
        self.count("mints");
        Ok(uint(self.tokens.len()).abi_encode())
    }

    /// `as_owner` is the sender of a `claim`, and `None` stands for a `claimFor`.
    pub fn claim(&mut self, id: u64, as_owner: Option<Address>) -> Outcome<()> {
        let token_id = uint(id);
        let token = self.tokens.get((id as usize).wrapping_sub(1));
        let owner = token.ok_or(ERC721NonexistentToken { tokenId: token_id }.abi_encode())?.owner;
        let sender = as_owner.unwrap_or(owner);
        require(sender == owner, ERC721IncorrectOwner { sender, tokenId: token_id, owner })?;
        let status = self.miner(id).status;
        require(status == Status::Escaped, NotEscaped { tokenId: token_id, status: status.id() })?;
        let last = self.escapees[..self.paid].last().copied().unwrap_or(0);
        require(id > last, PrizeTaken { tokenId: token_id, lastClaimed: uint(last) })?;
        let next = self.escapees[self.paid];
        require(id == next, EarlierPrizeUnpaid { tokenId: token_id, earlierId: uint(next) })?;

        let prize = self.claimable(id);
        let draw = keccak256((id, B256::from(self.hashes[id as usize + 46])).abi_encode());
        let drawn = self.tokens[(U256::from_be_bytes(draw.0) % uint(id + 46)).to::<usize>()].owner;
        (self.pot, self.paid) = (self.pot - prize, self.paid + 1);
        self.count("claims");
        for (account, part) in [(owner, prize - prize / uint(10)), (drawn, prize / uint(10))] {
            let book =
                if self.refusers.contains(&account) { &mut self.owed } else { &mut self.ether };
            *book.entry(account).or_default() += part;
        }
        Ok(())
    }

    pub fn withdraw(&mut self, account: Address, to: Address) -> Outcome<()> {
        let amount = self.owed.remove(&account).ok_or(NothingOwed { account }.abi_encode())?;
        require(!self.refusers.contains(&to), PaymentFailed { to, amount })?;
        *self.ether.get_mut(&to).unwrap() += amount;
        self.count("withdrawals");
        Ok(())
    }
}
