//! The model's mints, rounds and hashes.

use dungeon_miners_drand::DEV;
use dungeon_miners_engine::{Log, Miner};

use super::rules::{Model, Outcome, Token, require};
use crate::support::*;

impl Model {
    pub fn arriving(&self) -> &[Token] {
        &self.tokens[self.seeds.len()..]
    }

    pub fn is_group_waiting(&self) -> bool {
        self.arriving().last().is_some_and(|token| token.round == 0)
    }

    pub fn miner(&self, id: u64) -> Miner {
        let choices = self.tokens[id as usize - 1].choices;
        let mut hashes = self.hashes.iter().skip(id as usize).map(|hash| hash.0);
        let Some(hash) = hashes.next() else { return Miner::arriving(choices) };
        *Log::replay(keccak, hash, choices, self.settings.curve, hashes).miner()
    }

    /// A sender's turn, and the hash that its work builds on.
    pub fn challenge(&self, sender: Address) -> (U256, B256) {
        if self.is_instant() {
            return (uint(self.supply()), self.hashes[self.tokens.len()]);
        }
        let turn = uint(self.turns.get(&sender).copied().unwrap_or(0));
        (turn, keccak256((self.hashes[0], turn).abi_encode()))
    }

    /// The work that `nonce` shows, and whether it is in the window.
    pub fn work(&self, sender: Address, nonce: U256) -> (B256, bool) {
        let prev = self.challenge(sender).1;
        let ((low, high), work) =
            (bounds(prev, self.settings.difficulty.get()), work(sender, prev, nonce));
        (work, (low..high).contains(&U256::from_be_bytes(work.0)))
    }

    pub fn mine(&mut self, from: Address, sent: U256, call: &mineAtCall) -> Outcome {
        let &mineAtCall { turn, nonce, classId: class, gender, item } = call;
        require(class < 4, InvalidClass { classId: class })?;
        require(gender < 2, InvalidGender { gender })?;
        require(item < 8, InvalidItem { item })?;
        require(sent == self.price(item), WrongPayment { sent, required: self.price(item) })?;
        let (current, (work, is_valid)) = (self.challenge(from).0, self.work(from, nonce));
        require(turn == current, WrongTurn { turn, current })?;
        require(is_valid, InvalidNonce { nonce, work })?;
        if let Some(&Token { round: round @ 1.., .. }) = self.arriving().first() {
            require(self.block.time <= time_of(round) + 600, RoundOverdue { round })?;
        }

        let choices = Choices {
            class: Class::ALL[usize::from(class)],
            gender: Gender::ALL[usize::from(gender)],
            item: Item::ALL[usize::from(item)],
        };
        let round = if self.is_instant() { 0 } else { self.fix_rounds() };
        self.tokens.push(Token { owner: from, approved: Address::ZERO, choices, round });
        *self.turns.entry(from).or_default() += 1;
        self.pot += self.share();
        if self.is_instant() {
            self.seal_next(work);
        }
        self.count(if self.paying { "mints from inside a payment" } else { "mints" });
        Ok(uint(self.supply()).abi_encode())
    }

    /// Gives every arriving token that has no round the one that a mint would get, and returns that.
    /// Outside a sequencer's block it is 0.
    pub fn fix_rounds(&mut self) -> u64 {
        if !self.block.is_sequencers {
            return 0;
        }
        let first = (self.block.time + 15 - DEV.schedule.genesis).div_ceil(3) + 1;
        let (round, sealed) = (first.max(self.verified + 1), self.seeds.len());
        if round > first {
            self.count("rounds moved past a verified one");
        }
        if self.is_group_waiting() {
            self.count("late rounds fixed");
        }
        let late = self.tokens[sealed..].iter_mut().filter(|token| token.round == 0);
        late.for_each(|token| token.round = round);
        round
    }

    pub fn seal_round(&mut self, round: u64, given: &Bytes) -> Outcome<()> {
        let count = self.arriving().iter().take_while(|token| token.round == round).count();
        if count == 0 || round == 0 {
            self.count("seals of nothing");
            return Ok(());
        }
        require(*given == signature(round), InvalidSignature { round })?;
        self.verified = round;
        self.count("rounds sealed");
        (0..count).for_each(|_| self.seal_next(randomness(round)));
        Ok(())
    }

    fn seal_next(&mut self, entropy: B256) {
        let id = self.hashes.len() as u64;
        let digest = keccak256([self.hashes[id as usize - 1], entropy].concat());
        self.seeds.push(*digest.first_chunk().unwrap());
        self.hashes.push(keccak256([&digest[..8], &id.abi_encode()].concat()));
        if id > 46 && self.miner(id - 46).status == Status::Escaped {
            self.escapees.push(id - 46);
        }
    }
}
