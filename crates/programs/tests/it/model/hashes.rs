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
        self.queue.back().is_some_and(|entry| entry.round == 0)
    }

    pub fn miner(&self, id: u64) -> Miner {
        let choices = self.tokens[id as usize - 1].choices;
        let Some(hash) = self.hashes.get(id as usize) else { return Miner::arriving(choices) };
        let season = self.seasons.iter().find(|season| season.last_id >= id);
        let later = season.map_or(usize::MAX, |season| (season.last_id - id) as usize);
        let tokens = self.hashes[id as usize + 1..].iter().take(later).map(|hash| hash.0);
        let finale = season.and_then(|season| season.seed).into_iter().flat_map(finale_hashes);
        *Log::replay(keccak, hash.0, choices, self.settings.curve, tokens.chain(finale)).miner()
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
        require(!self.is_shut_down, GameShutDown {})?;

        let choices = Choices {
            class: Class::ALL[usize::from(class)],
            gender: Gender::ALL[usize::from(gender)],
            item: Item::ALL[usize::from(item)],
        };
        self.tokens.push(Token { owner: from, choices, ..Token::default() });
        *self.turns.entry(from).or_default() += 1;
        self.stake(self.share());
        if self.is_instant() {
            self.seal_next(work);
        } else {
            self.last_mint = Some(self.block.time);
            self.enqueue(self.supply());
        }
        self.count(if self.paying { "mints from inside a payment" } else { "mints" });
        Ok(uint(self.supply()).abi_encode())
    }

    /// Gives all that have no round the one that a mint would get, if this block may, and returns it.
    pub fn fix_rounds(&mut self) -> u64 {
        if !self.block.is_sequencers {
            return 0;
        }
        if self.holds_from().is_some_and(|time| self.block.time >= time) {
            self.count("rounds held back");
            return 0;
        }
        let first = (self.block.time + 15 - DEV.schedule.genesis).div_ceil(3) + 1;
        let round = first.max(self.verified + 1);
        if round > first {
            self.count("rounds moved past a verified one");
        }
        if self.is_group_waiting() {
            self.count("late rounds fixed");
        }
        let late = (0..self.queue.len()).filter(|&place| self.queue[place].round == 0);
        Vec::from_iter(late).into_iter().for_each(|place| self.set_round(place, round));
        round
    }

    pub fn seal_carried(&mut self, rounds: &[u64], signatures: &[Bytes]) -> Outcome<()> {
        let refusal =
            InvalidSeals { rounds: uint(rounds.len()), signatures: uint(signatures.len()) };
        require(rounds.len() == signatures.len() && rounds.len() <= 64, refusal)?;
        let mut left = 256;
        for (&round, signature) in rounds.iter().zip(signatures) {
            left -= self.seal_round(round, signature, left)?;
        }
        Ok(())
    }

    /// Returns how many entries it sealed, which is at most `most`.
    pub fn seal_round(&mut self, round: u64, given: &Bytes, most: usize) -> Outcome<usize> {
        require(!self.is_shut_down, GameShutDown {})?;
        let count = self.queue.iter().take(most).take_while(|entry| entry.round == round).count();
        if count == 0 || round == 0 {
            self.count("seals of nothing");
            return Ok(0);
        }
        let forms = [signature(round), long_signature(round)];
        require(forms.contains(given), InvalidSignature { round })?;
        self.verified = round;
        self.count("rounds sealed");
        for entry in Vec::from_iter(self.queue.drain(..count)) {
            self.sealed_gifts += entry.gift;
            match entry.token_id {
                0 => self.play_finale(round),
                _ => self.seal_next(randomness(round)),
            }
        }
        Ok(count)
    }

    fn seal_next(&mut self, entropy: B256) {
        let id = self.hashes.len() as u64;
        let seed =
            *keccak256([self.hashes[id as usize - 1], entropy].concat()).first_chunk().unwrap();
        let hash = hash_of_seed(&seed, id);
        self.seeds.push(seed);
        self.hashes.push(hash.into());
        if id >= self.first_running() + 46 && self.miner(id - 46).status == Status::Escaped {
            self.count("escapes");
            self.award(&[id - 46], &hash);
        }
    }
}
