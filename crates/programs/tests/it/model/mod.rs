//! Random games, played at once on the compiled contract and on a plain model of it.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `MODEL_GAMES` | 12 | Games of each kind, of 1,000 steps each |
//! | `MODEL_SEED` | 0 | The first game's seed. Each later game takes the next |

mod endings;
mod hashes;
mod payments;
mod prizes;
mod rules;
mod seasons;
mod steps;
mod storage;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::panic::{self, AssertUnwindSafe};

use alloy_sol_types::SolInterface;
use dungeon_miners_engine::prize::Price;
use dungeon_miners_programs::devnet::deploy;
use fastrand::Rng;

use self::rules::{Block, Message, Model, Wallet};
pub use self::steps::Route;
use self::steps::{Draw, Step};
use self::storage::Slots;
use crate::support::{IDungeonMinersCalls as Call, *};

const STEPS: u64 = 1_000;

/// One game on the chain, and its twin in the model.
struct Twins {
    game: Game,
    model: Model,
    rng: Rng,
    players: Vec<Address>,
    slots: Slots,
    /// The time that no wait goes past.
    horizon: u64,
    /// From the chain's own events: the prizes won, the Miners that claimed, and all that was paid.
    wins: Vec<PrizeWon>,
    claimers: BTreeSet<U256>,
    paid: U256,
}

impl Twins {
    fn new(entropy: Entropy, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut game = Game::new(entropy);
        let wallets = [(); 4].map(|()| game.wallet(Reaction::Accept));
        let players = [&[ALICE, BOB], &wallets[..]].concat();

        let gwei = [1, 80_000_000, rng.u64(1..10_000_000_000)][rng.usize(..3)];
        game.settings = Settings {
            treasury: players[rng.usize(1..players.len())],
            price: Price::from_gwei(NonZeroU64::new(gwei).unwrap()),
            difficulty: NonZeroU64::new([1, 1, 3][rng.usize(..3)]).unwrap(),
            curve: [Curve::Standard, Curve::Standard, Curve::Classic][rng.usize(..3)],
            entropy,
            lull: [60, 700, 3 * DAY as u32][rng.usize(..3)],
        };
        game.contracts = deploy(&mut game.chain, OPERATOR, &game.settings).unwrap();
        // This leaves a wallet's call back room to spare in a prize's 100,000 gas.
        let mut game = crate::gas::cached(&game);

        let mut model = Model::new(game.contracts.game, game.settings);
        for wallet in wallets {
            game.chain.set_balance(wallet, game.chain.balance(ALICE));
            model.wallets.insert(wallet, Wallet { reaction: Reaction::Accept, call_back: None });
        }
        let accounts = players.iter().copied().chain([OPERATOR, game.contracts.game]);
        model.ether = accounts.map(|account| (account, game.chain.balance(account))).collect();
        model.block = Block { time: game.chain.clock(), is_sequencers: true };
        Self {
            slots: Slots::new(2 * STEPS, &players),
            horizon: game.chain.clock() + 350 * DAY,
            wins: Vec::new(),
            claimers: BTreeSet::new(),
            paid: U256::ZERO,
            game,
            model,
            rng,
            players,
        }
    }

    fn draw(&mut self, may_stall: bool) -> Step {
        let Self { rng, model, players, game, horizon, .. } = self;
        Draw { rng, model, clock: game.chain.clock(), players, horizon: *horizon, may_stall }.step()
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Send { ref message, route } => self.send(message, route),
            Step::Wait { seconds } => self.game.chain.advance_time(seconds),
            Step::ForceEther { wei } => {
                self.game.force_ether(wei);
                self.model.block = self.sequencers_block();
                self.model.move_ether(OPERATOR, self.game.contracts.game, wei);
                self.model.count("forced payments");
            }
            Step::Prepare { address, ref wallet } => {
                let call = wallet.call_back.as_ref().map(|m| (m.value, m.call.abi_encode()));
                let (value, data) = call.unwrap_or_default();
                self.game.prepare(address, wallet.reaction, value, data.into());
                self.model.block = self.sequencers_block();
                self.model.wallets.insert(address, wallet.clone());
            }
        }
    }

    fn sequencers_block(&self) -> Block {
        Block { time: self.game.chain.clock(), is_sequencers: true }
    }

    /// The chain must give the very bytes that the model does, to the sender and to every wallet.
    fn send(&mut self, message: &Message, route: Route) {
        match route {
            Route::NewBlock => self.model.block = self.sequencers_block(),
            Route::SameBlock => {}
            Route::Delayed => {
                let (oldest, now) = (self.game.chain.timestamp(), self.game.chain.clock());
                let time = if self.rng.bool() { now } else { self.rng.u64(oldest..=now) };
                self.game.chain.delay_next_block(time);
                self.model.block = Block { time, is_sequencers: false };
            }
        }
        let (expected, chain) = (self.model.call(message), &mut self.game.chain);

        let tx = Tx::call(message.from, self.model.game, message.call.abi_encode());
        let tx = tx.value(message.value);
        let receipt = if route == Route::SameBlock { chain.append(tx) } else { chain.send(tx) };
        let outcome = match receipt.status {
            TxStatus::Success => Ok(receipt.output.to_vec()),
            TxStatus::Revert => Err(receipt.output.to_vec()),
            _ => panic!("{receipt:?}"),
        };
        assert_eq!(outcome, expected, "the outcome");
        let call_backs = std::mem::take(&mut self.model.call_backs);
        assert_eq!(events::<CalledBack>(&receipt), call_backs, "what wallets heard back");

        self.wins.extend(events::<PrizeWon>(&receipt));
        self.paid +=
            events::<SecondPrizesPaid>(&receipt).iter().map(|paid| paid.amount).sum::<U256>();
        self.paid += events::<Refunded>(&receipt).iter().map(|paid| paid.amount).sum::<U256>();
        for claimed in events::<Claimed>(&receipt) {
            assert!(self.claimers.insert(claimed.tokenId), "I2: a prize was paid twice");
            self.paid += claimed.first + claimed.second;
            if !matches!(message.call, Call::claim(_) | Call::claimFor(_) | Call::sealAndClaim(_)) {
                self.model.count("claims from inside a hook");
            }
        }
        for _ in call_backs.iter().filter(|call| call.answer[..] == ReentrantCall::SELECTOR) {
            self.model.count("re-entries refused");
        }
        for (selector, what) in [
            (PrizeTaken::SELECTOR, "claims of a taken prize"),
            (OwnerMustClaim::SELECTOR, "claims for an escrow"),
            (InvalidSignature::SELECTOR, "forgeries"),
            (TooEarly::SELECTOR, "calls too early"),
        ] {
            if outcome.as_ref().is_err_and(|error| error.starts_with(&selector)) {
                self.model.count(what);
            }
        }
    }

    fn check(&mut self) {
        let (game, model) = (&self.game, &self.model);
        for (&account, &wei) in &model.ether {
            assert_eq!(game.chain.balance(account), wei, "the ETH of {account}");
        }
        assert!(game.chain.balance(model.game) >= model.pot + model.total_owed(), "I1: insolvent");
        assert_eq!(self.paid + model.pot, model.staked, "I3: the shares and gifts");
        assert_eq!(self.wins, model.wins, "I3: the prizes");
        assert_eq!(game.books(), model.books());
        self.slots.check(game, model);

        // Storage is right, so one view a step is enough to watch what is made of it.
        let supply = model.supply();
        if supply == 0 || self.rng.u8(..4) == 0 {
            assert_eq!(game.view(&prizePotCall), model.pot, "the pot");
            assert_eq!(game.view(&lastClaimedCall), uint(model.last_claimed));
        } else if self.rng.u8(..8) == 0 {
            let (skip, count) = (U256::ZERO, uint(1_000));
            let lists =
                (game.view(&getQueueCall { count }), game.view(&getSeasonsCall { skip, count }));
            assert_eq!(lists, model.lists(), "I7: the queue and the seasons");
        } else {
            let oldest = if self.rng.bool() { 1 } else { supply.saturating_sub(46).max(1) };
            let (id, view) = (self.rng.u64(oldest..=supply), self.rng.u8(..5));
            self.check_view(id, view);
        }
    }

    fn check_view(&self, id: u64, view: u8) {
        let (game, model, token) = (&self.game, &self.model, self.model.tokens[id as usize - 1]);
        match view {
            0 => assert_eq!(game.miner(id), model.miner(id), "Miner {id}"),
            1 => match model.hashes.get(id as usize) {
                Some(hash) => assert_eq!(game.hash(id), hash.0, "I8: hash {id}"),
                None => assert!(game.sealed() < id, "I8: hash {id} came early"),
            },
            2 => assert_eq!(game.view(&getApprovedCall { tokenId: uint(id) }), token.approved),
            3 => assert_eq!(game.round_of(id), token.round, "I7: round {id}"),
            _ => assert_eq!(uint(claimable(game, id)), model.claimable(id), "the prize of {id}"),
        }
    }
}

/// Plays the games, and requires that everything in `also` and all the usual things happened.
fn play_games(entropy: Entropy, also: &[&str]) {
    let (first, games) = (setting("MODEL_SEED", 0), setting("MODEL_GAMES", 12));
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in first..first + games {
        let mut twins = Twins::new(entropy, seed);
        for number in 1..=STEPS {
            let step = twins.draw(seed % 3 == 0 && number > STEPS * 3 / 4);
            let agreed = panic::catch_unwind(AssertUnwindSafe(|| {
                twins.take(&step);
                twins.check();
            }));
            assert!(agreed.is_ok(), "MODEL_SEED={seed} fails at step {number}: {step:?}");
        }
        let happened = std::mem::take(&mut twins.model.tally);
        let ended = panic::catch_unwind(AssertUnwindSafe(|| twins.wind_up()));
        assert!(ended.is_ok(), "MODEL_SEED={seed} fails as it is wound up");
        for (what, count) in happened {
            *tally.entry(what).or_default() += count;
        }
    }
    println!("{} steps of {entropy} games: {tally:#?}", games * STEPS);

    let usual = [
        "claims",
        "claims for another",
        "claims of a taken prize",
        "forced payments",
        "mints",
        "mints from inside a payment",
        "payments deferred",
        "re-entries refused",
        "transfers by others",
        "transfers by owners",
        "treasury payments",
        "withdrawals",
    ];
    for what in usual.iter().chain(also) {
        let count = tally.get(what).copied().unwrap_or(0);
        assert!(count >= games.div_ceil(12), "only {count} {what} in {games} games");
    }
}

#[test]
fn an_instant_game_keeps_to_the_model() {
    play_games(Entropy::Instant, &[]);
}

#[test]
fn a_beacon_game_keeps_to_the_model() {
    let also = [
        "calls too early",
        "claims for an escrow",
        "claims out of order",
        "closes",
        "escapes",
        "finales with one winner",
        "gifts",
        "forgeries",
        "late rounds fixed",
        "late closes",
        "refunds",
        "rounds held back",
        "rounds moved past a verified one",
        "rounds sealed",
        "seals of nothing",
        "second prizes left with a token",
        "shutdowns",
        "tied finales",
    ];
    play_games(Entropy::Beacon, &also);
}
