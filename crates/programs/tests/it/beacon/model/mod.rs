//! Random beacon games, played at once on the compiled contracts and on a plain model of them.
//! `MODEL_GAMES` and `MODEL_SEED` work as in `model`, and 4 games are the default.

mod rules;

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::panic::{self, AssertUnwindSafe};

use dungeon_miners_engine::Curve;
use dungeon_miners_programs::Settings;
use fastrand::Rng;

use self::rules::{Block, Model, Outcome, PRICE};
use super::prelude::*;

const STEPS: u64 = 1_000;
const PLAYERS: [Address; 3] = [ALICE, BOB, CAROL];
const ALWAYS_REVERT: [u8; 3] = [0x5f, 0x5f, 0xfd];

/// One game on the chain, and its twin in the model.
struct Twins {
    game: BeaconGame,
    model: Model,
    rng: Rng,
}

impl Twins {
    fn new(seed: u64) -> Self {
        let curve = Curve::ALL[usize::from(seed % 4 == 3)];
        let game = BeaconGame::with(Settings {
            difficulty: NonZeroU64::MIN,
            curve,
            ..Settings::dev(TREASURY)
        });
        let ether = PLAYERS.map(|player| (player, game.chain.balance(player))).into();
        let model = Model { curve, hashes: vec![game.newest_hash()], ether, ..Model::default() };
        Self { game, model, rng: Rng::with_seed(seed) }
    }

    fn player(&mut self) -> Address {
        self.rng.choice(PLAYERS).unwrap()
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    /// Some of the arriving tokens' rounds, oldest first. Now and then one is wrong, or is not yet
    /// due by the chain's clock.
    fn seals(&mut self, most: usize) -> Vec<(u64, Bytes)> {
        let lead = if self.one_in(6) { 60 } else { 0 };
        let mut rounds: Vec<_> =
            self.model.arriving().iter().map_while(|token| token.round).collect();
        rounds.dedup();
        rounds.retain(|&round| time_of(round) <= self.game.chain.clock() + lead);
        let spoil = |round: u64| match self.rng.u8(..24) {
            0 => (round + 1, signature(round + 1)),
            1 => (round, signature(round + 1)),
            _ => (round, signature(round)),
        };
        rounds.into_iter().take(most).map(spoil).collect()
    }

    /// Half the time, one of the escapees around the oldest unpaid.
    fn token(&mut self) -> u64 {
        let near = (self.model.paid + self.rng.usize(..3)).saturating_sub(1);
        let escapee = self.model.escapees.get(near).copied().filter(|_| self.rng.bool());
        escapee.unwrap_or_else(|| self.rng.u64(..=self.model.tokens.len() as u64 + 1))
    }

    fn step(&mut self) {
        let (from, id, to) = (self.player(), self.token(), self.player());
        let done = |()| Vec::new();
        match self.rng.u8(..100) {
            0..50 => self.mint(from),
            50..55 => {
                let (round, signature) = self.seals(1).pop().unwrap_or_default();
                let call = sealRoundCall { round, signature: signature.clone() };
                self.send(from, &call, 0, |model, _| model.seal(round, &signature).map(done));
            }
            55..58 => self.fix_rounds(from),
            58..66 => self
                .game
                .chain
                .advance_time(self.rng.choice([1, 2, 3, 14, 18, 18, 40, 590, 601]).unwrap()),
            66..76 => {
                self.send(from, &claim_for(id), 0, |model, _| model.claim(id, None).map(done))
            }
            76..84 => {
                self.send(from, &claimCall { tokenId: uint(id) }, 0, |model, _| {
                    model.claim(id, Some(from)).map(done)
                });
            }
            84..90 => {
                if let Some(token) = self.model.tokens.get_mut((id as usize).wrapping_sub(1)) {
                    token.owner = to;
                    self.game.give(id, to);
                }
            }
            90..95 => self
                .send(from, &withdrawCall { to }, 0, |model, _| model.withdraw(from, to).map(done)),
            95..97 => {
                returned::<withdrawTreasuryCall>(&self.game.send(from, &withdrawTreasuryCall));
                assert_eq!(self.game.surplus(), U256::ZERO);
            }
            _ if self.model.refusers.remove(&from) => self.game.chain.set_code(from, []),
            _ => {
                self.model.refusers.insert(from);
                self.game.chain.set_code(from, ALWAYS_REVERT);
            }
        }
    }

    fn fix_rounds(&mut self, from: Address) {
        self.send(from, &sealCall, 0, |model, block| {
            model.fix_rounds(block);
            Ok(Vec::new())
        });
    }

    fn mint(&mut self, from: Address) {
        let turn = self.model.turns.get(&from).copied().unwrap_or(0) ^ u64::from(self.one_in(30));
        let sent = PRICE + u128::from(self.one_in(30));
        let (nonce, class, gender, item) =
            (U256::ZERO, BLESSED.class.id(), BLESSED.gender.id(), BLESSED.item.id());
        if !self.one_in(6) {
            let call = mineAtCall { turn: uint(turn), nonce, classId: class, gender, item };
            return self
                .send(from, &call, sent, |model, block| model.mint(block, from, turn, sent));
        }
        let most = self.rng.usize(..=8);
        let seals = self.seals(most);
        let (rounds, signatures) = seals.iter().cloned().unzip();
        let call = sealAndMineAtCall {
            rounds,
            signatures,
            turn: uint(turn),
            nonce,
            classId: class,
            gender,
            item,
        };
        self.send(from, &call, sent, |model, block| {
            seals.iter().try_for_each(|(round, signature)| model.seal(*round, signature))?;
            model.mint(block, from, turn, sent)
        });
    }

    /// The chain must give the very bytes that the model does.
    fn send(
        &mut self,
        from: Address,
        call: &impl SolCall,
        value: u128,
        rule: impl FnOnce(&mut Model, Block) -> Outcome,
    ) {
        let mut block = Block { time: self.game.chain.clock(), is_sequencers: true };
        if self.one_in(8) {
            let time = self.rng.u64(self.game.chain.timestamp()..=block.time);
            self.game.chain.delay_next_block(time);
            block = Block { time, is_sequencers: false };
        }
        let mut after = self.model.clone();
        let (expected, tx) = (rule(&mut after, block), self.game.tx(from, call).value(uint(value)));
        let receipt = self.game.chain.send(tx);
        let output = receipt.output.to_vec();
        assert_eq!(if receipt.is_success() { Ok(output) } else { Err(output) }, expected);
        match expected {
            Ok(_) => self.model = after,
            Err(error) if error.starts_with(&RoundOverdue::SELECTOR) => {
                self.model.count("mints overdue")
            }
            Err(error) if error.starts_with(&EarlierPrizeUnpaid::SELECTOR) => {
                self.model.count("claims out of turn")
            }
            Err(error) if error.starts_with(&InvalidSignature::SELECTOR) => {
                self.model.count("forgeries")
            }
            Err(_) => {}
        }
    }

    fn check(&mut self) {
        let (id, view) = (self.token(), self.rng.u8(..5));
        let (game, model) = (&self.game, &self.model);
        for (&account, &wei) in &model.ether {
            assert_eq!(game.chain.balance(account), wei, "the ETH of {account}");
        }
        assert!(
            game.chain.balance(game.contracts.game)
                >= model.pot + model.owed.values().sum::<U256>(),
            "insolvent"
        );
        match (view, model.tokens.get((id as usize).wrapping_sub(1))) {
            (0, Some(_)) => assert_eq!(game.miner(id), model.miner(id), "Miner {id}"),
            (1, Some(token)) => {
                assert_eq!(game.round_of(id), token.round.unwrap_or(0), "round {id}")
            }
            (2, Some(_)) => {
                assert_eq!(game.view(&claimableCall { tokenId: uint(id) }), model.claimable(id))
            }
            (3, _) => assert_eq!(game.newest_hash(), model.hashes[model.sealed() as usize]),
            _ => assert_eq!(game.view(&prizePotCall), model.pot, "the pot"),
        }
    }

    /// However the game went, every token can be sealed and every escapee paid.
    fn wind_up(&mut self) {
        while !self.model.arriving().is_empty() {
            self.game.chain.advance_time(20);
            self.fix_rounds(BOB);
            if let Some(round) = self.model.arriving()[0].round {
                self.send(BOB, &seal_round(round), 0, |model, _| {
                    model.seal(round, &signature(round)).map(|()| Vec::new())
                });
            }
        }
        while let Some(&id) = self.model.escapees.get(self.model.paid) {
            self.send(BOB, &claim_for(id), 0, |model, _| {
                model.claim(id, None).map(|()| Vec::new())
            });
        }
        self.check();
        assert_eq!(self.game.view(&totalOwedCall), self.model.owed.values().sum::<U256>());
    }
}

#[test]
fn a_beacon_game_keeps_to_the_model() {
    let (first, games) = (setting("MODEL_SEED", 0), setting("MODEL_GAMES", 4));
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in first..first + games {
        let mut twins = Twins::new(seed);
        for number in 1..=STEPS {
            let agreed = panic::catch_unwind(AssertUnwindSafe(|| {
                twins.step();
                twins.check();
            }));
            assert!(agreed.is_ok(), "MODEL_SEED={seed} fails at step {number}");
        }
        twins.wind_up();
        twins
            .model
            .tally
            .into_iter()
            .for_each(|(what, count)| *tally.entry(what).or_default() += count);
    }
    println!("{} steps in beacon mode: {tally:#?}", games * STEPS);
    for what in [
        "claims",
        "claims out of turn",
        "forgeries",
        "late rounds fixed",
        "mints",
        "mints overdue",
        "rounds moved past a verified one",
        "rounds sealed",
        "seals of nothing",
        "withdrawals",
    ] {
        assert!(tally.contains_key(what), "no {what} in {games} games");
    }
}
