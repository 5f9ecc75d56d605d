//! The compiled game on the devnet, and the moves that its tests share.

mod rounds;
mod seasons;
mod steering;

use std::num::NonZeroU64;

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolError, SolEvent};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Chain, Receipt, Status, Tx};
use dungeon_miners_engine::mining::{self, Window};
use dungeon_miners_engine::{self as engine, Choices, Entropy, Hash, Log};
use dungeon_miners_programs::Settings;
use dungeon_miners_programs::devnet::{Contracts, deploy};

pub use self::rounds::{long_signature, randomness, seal_round, seal_rounds, signature, time_of};
pub use self::steering::hash_from;
pub use crate::accounts::*;
pub use crate::values::*;

/// A deployed game. Transactions here pay no gas, so balances change by game money alone.
#[derive(Clone)]
pub struct Game {
    /// Its own chain, which a clone copies.
    pub chain: Chain,
    /// Where its contracts are.
    pub contracts: Contracts,
    /// What it was constructed with.
    pub settings: Settings,
}

impl Game {
    /// A game at difficulty 1, where any nonce mints.
    pub fn new(entropy: Entropy) -> Self {
        Self::with(Settings { entropy, difficulty: NonZeroU64::MIN, ..Settings::dev(TREASURY) })
    }

    /// A game with these settings, on a new chain.
    pub fn with(settings: Settings) -> Self {
        let mut chain = Chain::new();
        let contracts = deploy(&mut chain, OPERATOR, &settings).unwrap();
        Self { chain, contracts, settings }
    }

    /// Whether it has the 2022 rules.
    pub fn is_instant(&self) -> bool {
        self.settings.entropy == Entropy::Instant
    }

    /// A call of the game, not yet sent.
    pub fn tx(&self, from: Address, call: &impl SolCall) -> Tx {
        Tx::call(from, self.contracts.game, call.abi_encode())
    }

    /// Sends a call in a new block.
    pub fn send(&mut self, from: Address, call: &impl SolCall) -> Receipt {
        self.chain.send(self.tx(from, call))
    }

    /// Sends a call that must succeed.
    #[track_caller]
    pub fn act<C: SolCall>(&mut self, from: Address, call: &C) -> Receipt {
        let receipt = self.send(from, call);
        returned::<C>(&receipt);
        receipt
    }

    /// Reads as of the next block, as clients do.
    #[track_caller]
    pub fn view<C: SolCall>(&self, call: &C) -> C::Return {
        returned::<C>(&self.chain.call_pending(self.tx(OPERATOR, call)))
    }

    /// How many tokens there are.
    pub fn supply(&self) -> u64 {
        self.view(&totalSupplyCall).to()
    }

    /// Token `id`'s hash.
    pub fn hash(&self, id: u64) -> Hash {
        self.view(&hashOfCall { tokenId: uint(id) }).0
    }

    /// Miner `id` as it stands.
    pub fn miner(&self, id: u64) -> engine::Miner {
        (&self.view(&getMinerCall { tokenId: uint(id) })).try_into().unwrap()
    }

    /// The mint that `sender` would send now, with the least nonce that is valid.
    pub fn mint_call(&self, sender: Address, choices: Choices) -> mineAtCall {
        let challengeOfReturn { turn, prev, .. } = self.view(&challengeOfCall { sender });
        let window = Window::new(&prev.0, self.settings.difficulty);
        let work = |nonce: &U256| mining::work(&keccak, &sender.0.0, &prev.0, &nonce.to_be_bytes());
        let nonce = (0..u64::MAX).map(uint).find(|nonce| window.contains(&work(nonce))).unwrap();
        let Choices { class, gender, item } = choices;
        mineAtCall { turn, nonce, classId: class.id(), gender: gender.id(), item: item.id() }
    }

    /// A mint with the exact payment.
    pub fn paid_tx(&self, from: Address, call: &mineAtCall) -> Tx {
        let item = engine::Item::from_id(call.item).unwrap();
        self.tx(from, call).value(uint(self.settings.price.with_item(item)))
    }

    /// [`Self::mint_call`], paid for.
    pub fn mint_tx(&self, from: Address, choices: Choices) -> Tx {
        self.paid_tx(from, &self.mint_call(from, choices))
    }

    /// Mints in a new block, and returns the token's id. In a beacon game the token is then arriving.
    #[track_caller]
    pub fn mint(&mut self, from: Address, choices: Choices) -> u64 {
        returned::<mineAtCall>(&self.chain.send(self.mint_tx(from, choices))).to()
    }

    /// As [`Self::mint`], with this nonce.
    #[track_caller]
    pub fn mint_with(&mut self, from: Address, nonce: U256, choices: Choices) -> u64 {
        let call = mineAtCall { nonce, ..self.mint_call(from, choices) };
        returned::<mineAtCall>(&self.chain.send(self.paid_tx(from, &call))).to()
    }

    /// Who holds token `id`.
    pub fn owner(&self, id: u64) -> Address {
        self.view(&ownerOfCall { tokenId: uint(id) })
    }

    /// Moves a token from whoever has it, with no hook.
    pub fn give(&mut self, id: u64, to: Address) {
        let from = self.owner(id);
        self.act(from, &transferFromCall { from, to, tokenId: uint(id) });
    }

    /// The game's ETH that is neither in the pot nor owed. It must never be negative.
    #[track_caller]
    pub fn surplus(&self) -> U256 {
        let reserved = self.view(&prizePotCall) + self.view(&totalOwedCall);
        self.chain
            .balance(self.contracts.game)
            .checked_sub(reserved)
            .expect("I1: the pot is not covered")
    }

    /// The engine's own replay of token `id`, from the hashes on the chain. It plays no finale.
    pub fn replay(&self, id: u64) -> Log {
        let later = (id + 1..=self.sealed()).map(|id| self.hash(id));
        Log::replay(keccak, self.hash(id), self.miner(id).choices(), self.settings.curve, later)
    }
}

/// What a call that must have succeeded returned.
#[track_caller]
pub fn returned<C: SolCall>(receipt: &Receipt) -> C::Return {
    assert!(receipt.is_success(), "{} failed: {receipt:?}", C::SIGNATURE);
    C::abi_decode_returns_validate(&receipt.output).unwrap()
}

/// Panics unless the call reverted with just this error.
#[track_caller]
pub fn assert_reverts<E: SolError>(receipt: &Receipt, error: E) {
    assert_eq!(receipt.status, Status::Revert, "expected {}", E::SIGNATURE);
    assert_eq!(receipt.output.to_vec(), error.abi_encode(), "expected {}", E::SIGNATURE);
}

/// A receipt's events of one kind.
pub fn events<E: SolEvent>(receipt: &Receipt) -> Vec<E> {
    receipt.logs.iter().filter_map(|log| E::decode_log_data_validate(log).ok()).collect()
}

/// A number from the environment, which sizes a long run.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}"))
    })
}
