//! Random games, played at once on the compiled contract and on a plain model of it.
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `MODEL_GAMES` | 12 | Games in each entropy mode, of 1,000 steps each |
//! | `MODEL_SEED` | 0 | The first game's seed. Each later game takes the next |

mod money;
mod rules;
mod steps;
mod storage;

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::panic::{self, AssertUnwindSafe};

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolError, SolInterface};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Status as TxStatus, Tx};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Curve, Entropy, Status};
use dungeon_miners_programs::Settings;
use dungeon_miners_programs::devnet::deploy;
use dungeon_miners_test_support::compiled::*;
use fastrand::Rng;

use self::rules::{Block, Message, Model, Wallet};
use self::steps::{Draw, Step};
use self::storage::Slots;
pub use self::storage::token_slots;
use crate::counterparties::{CalledBack, Counterparties, Reaction};

const STEPS: u64 = 1_000;

/// One game on the chain, and its twin in the model.
struct Twins {
    game: Game,
    model: Model,
    rng: Rng,
    players: Vec<Address>,
    slots: Slots,
    escaped: Vec<u64>,
    /// How many tokens have been looked at for `escaped`.
    judged: u64,
    /// The last id and the sum of the prizes in the chain's own `Claimed` events.
    last_prize_id: U256,
    prizes: U256,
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
        };
        game.contracts = deploy(&mut game.chain, OPERATOR, &game.settings).unwrap();

        let mut model = Model::new(game.contracts.game, game.settings);
        for wallet in wallets {
            game.chain.set_balance(wallet, game.chain.balance(ALICE));
            model.wallets.insert(wallet, Wallet { reaction: Reaction::Accept, call_back: None });
        }
        let accounts = players.iter().copied().chain([OPERATOR, game.contracts.game]);
        model.ether = accounts.map(|account| (account, game.chain.balance(account))).collect();
        Self {
            slots: Slots::new(2 * STEPS, &players),
            escaped: Vec::new(),
            judged: 0,
            last_prize_id: U256::ZERO,
            prizes: U256::ZERO,
            game,
            model,
            rng,
            players,
        }
    }

    fn draw(&mut self) -> Step {
        let next_block = next_block(&self.game);
        while self.judged + 46 < self.model.supply() {
            self.judged += 1;
            if self.model.miner(next_block, self.judged).status == Status::Escaped {
                self.escaped.push(self.judged);
            }
        }
        let Self { rng, model, players, escaped, .. } = self;
        Draw { rng, model, next_block, players, escaped }.step()
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Send { ref message, same_block } => self.send(message, same_block),
            Step::Idle { blocks } => self.game.chain.mine(blocks),
            Step::ForceEther { wei } => {
                self.game.force_ether(wei);
                self.model.move_ether(OPERATOR, self.game.contracts.game, wei);
                self.model.count("forced payments");
            }
            Step::Prepare { address, ref wallet } => {
                let call = wallet.call_back.as_ref().map(|m| (m.value, m.call.abi_encode()));
                let (value, data) = call.unwrap_or_default();
                self.game.prepare(address, wallet.reaction, value, data.into());
                self.model.wallets.insert(address, wallet.clone());
            }
        }
    }

    /// The chain must give the very bytes that the model does, to the sender and to every wallet.
    fn send(&mut self, message: &Message, same_block: bool) {
        let chain = &mut self.game.chain;
        let number = chain.block_number() + u64::from(!same_block);
        let expected = self.model.call(Block { number, chain }, message);

        let tx = Tx::call(message.from, self.model.game, message.call.abi_encode());
        let tx = tx.value(message.value);
        let receipt = if same_block { chain.append(tx) } else { chain.send(tx) };
        let outcome = match receipt.status {
            TxStatus::Success => Ok(receipt.output.to_vec()),
            TxStatus::Revert => Err(receipt.output.to_vec()),
            _ => panic!("{receipt:?}"),
        };
        assert_eq!(outcome, expected, "the outcome");
        let call_backs = std::mem::take(&mut self.model.call_backs);
        assert_eq!(events::<CalledBack>(&receipt), call_backs, "what wallets heard back");

        for claimed in events::<Claimed>(&receipt) {
            assert!(claimed.tokenId > self.last_prize_id, "a prize was paid twice");
            self.last_prize_id = claimed.tokenId;
            self.prizes += claimed.first + claimed.second;
            if !matches!(message.call, IDungeonMinersCalls::claim(_)) {
                self.model.count("claims from inside a hook");
            }
        }
        for _ in call_backs.iter().filter(|call| call.answer[..] == ReentrantCall::SELECTOR) {
            self.model.count("re-entries refused");
        }
        if outcome.is_err_and(|error| error.starts_with(&PrizeTaken::SELECTOR)) {
            self.model.count("claims of a taken prize");
        }
    }

    fn check(&mut self) {
        let (game, model) = (&self.game, &self.model);
        for (&account, &wei) in &model.ether {
            assert_eq!(game.chain.balance(account), wei, "the ETH of {account}");
        }
        assert!(game.chain.balance(model.game) >= model.pot + model.total_owed(), "insolvent");
        assert_eq!(self.prizes + model.pot, model.share() * uint(model.supply()), "the shares");
        self.slots.check(game, model);

        // Storage is right, so one view a step is enough to watch what is made of it.
        let supply = model.supply();
        if supply == 0 || self.rng.u8(..4) == 0 {
            assert_eq!(game.view(&prizePotCall), model.pot, "the pot");
        } else {
            let oldest = if self.rng.bool() { 1 } else { supply.saturating_sub(46).max(1) };
            let (id, view) = (self.rng.u64(oldest..=supply), self.rng.u8(..4));
            self.check_view(id, view);
        }
    }

    fn check_view(&self, id: u64, view: u8) {
        let (game, model, block) = (&self.game, &self.model, next_block(&self.game));
        let (token_id, token) = (uint(id), model.tokens[id as usize - 1]);
        match view {
            0 => assert_eq!(game.miner(id), model.miner(block, id), "Miner {id}"),
            1 => assert_eq!(Some(game.hash(id).into()), model.hash(block, id), "hash {id}"),
            2 => assert_eq!(game.view(&getApprovedCall { tokenId: token_id }), token.approved),
            _ => {
                let claimable = game.view(&claimableCall { tokenId: token_id });
                assert_eq!(claimable, model.claimable(block, id), "the prize of {id}");
            }
        }
    }

    /// However the game went, every wei can be got out but the pot's.
    fn wind_up(&mut self) {
        use IDungeonMinersCalls::{withdraw, withdrawTreasury};
        for address in self.model.wallets.clone().into_keys() {
            let wallet = Wallet { reaction: Reaction::Accept, call_back: None };
            self.take(&Step::Prepare { address, wallet });
        }
        for from in self.players.clone() {
            for call in
                [withdraw(withdrawCall { to: from }), withdrawTreasury(withdrawTreasuryCall)]
            {
                self.send(&Message { from, value: U256::ZERO, call }, false);
            }
        }
        self.check();
        assert_eq!(self.game.chain.balance(self.model.game), self.model.pot);
        for &id in &self.escaped {
            (0..4).for_each(|view| self.check_view(id, view));
        }
    }
}

fn next_block(game: &Game) -> Block<'_> {
    Block { number: game.chain.block_number() + 1, chain: &game.chain }
}

/// Plays the games, and requires that everything in `also` and all the usual things happened.
fn play(entropy: Entropy, also: &[&str]) {
    let (first, games) = (setting("MODEL_SEED", 0), setting("MODEL_GAMES", 12));
    let mut tally = BTreeMap::<_, u64>::new();
    for seed in first..first + games {
        let mut twins = Twins::new(entropy, seed);
        for number in 1..=STEPS {
            let step = twins.draw();
            let agreed = panic::catch_unwind(AssertUnwindSafe(|| {
                twins.take(&step);
                twins.check();
            }));
            assert!(agreed.is_ok(), "MODEL_SEED={seed} fails at step {number}: {step:?}");
        }
        twins.wind_up();
        for (what, count) in twins.model.tally {
            *tally.entry(what).or_default() += count;
        }
    }
    println!("{} steps in {entropy} mode: {tally:#?}", games * STEPS);

    let usual = [
        "claims",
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
    play(Entropy::Instant, &[]);
}

#[test]
fn a_sealed_game_keeps_to_the_model() {
    let sources = ["hashes sealed from ArbSys", "hashes sealed from history", "hashes forgotten"];
    play(Entropy::Sealed, &sources);
}
