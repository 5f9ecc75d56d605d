//! A deployed game, and the few moves that every test makes in it.

use std::num::NonZeroU64;

use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::{SolCall, SolError, SolEvent};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Receipt, Status, Tx};
use dungeon_miners_engine::mining::{self, Window};
use dungeon_miners_engine::{self as engine, Choices, Class, Entropy, Gender, Hash, Item, Log};
use dungeon_miners_suite::{Settings, Suite, deploy};

pub const OPERATOR: Address = DEV_ACCOUNTS[0].address;
pub const ALICE: Address = DEV_ACCOUNTS[1].address;
pub const BOB: Address = DEV_ACCOUNTS[2].address;
pub const CAROL: Address = DEV_ACCOUNTS[3].address;
pub const TREASURY: Address = Address::repeat_byte(0x7e);

/// The choices that escape most often.
pub const BLESSED: Choices =
    Choices { class: Class::Assassin, gender: Gender::Female, item: Item::AncientBlessing };

pub fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
}

pub fn uint(value: impl Into<u128>) -> U256 {
    U256::from(value.into())
}

/// Transactions here pay no gas, so balances change by game money alone.
#[derive(Clone)]
pub struct Game {
    pub chain: Chain,
    pub suite: Suite,
    pub settings: Settings,
}

impl Game {
    /// A game at difficulty 1, where any nonce mints.
    pub fn new(entropy: Entropy) -> Self {
        Self::with(Settings { entropy, difficulty: NonZeroU64::MIN, ..Settings::dev(TREASURY) })
    }

    pub fn with(settings: Settings) -> Self {
        let mut chain = Chain::new();
        let suite = deploy(&mut chain, OPERATOR, &settings).unwrap();
        Self { chain, suite, settings }
    }

    pub fn tx(&self, from: Address, call: &impl SolCall) -> Tx {
        Tx::call(from, self.suite.game, call.abi_encode())
    }

    /// Sends a call in a new block.
    pub fn send(&mut self, from: Address, call: &impl SolCall) -> Receipt {
        self.chain.send(self.tx(from, call))
    }

    /// Reads as of the next block, as clients do.
    #[track_caller]
    pub fn view<C: SolCall>(&self, call: &C) -> C::Return {
        returned::<C>(&self.chain.call_pending(self.tx(OPERATOR, call)))
    }

    pub fn supply(&self) -> u64 {
        self.view(&totalSupplyCall).to()
    }

    pub fn hash(&self, id: u64) -> Hash {
        self.view(&hashOfCall { tokenId: uint(id) }).0
    }

    pub fn miner(&self, id: u64) -> engine::Miner {
        (&self.view(&getMinerCall { tokenId: uint(id) })).try_into().unwrap()
    }

    /// The least nonce with which `sender` can mint in the next block.
    pub fn solve(&self, sender: Address) -> U256 {
        if self.settings.difficulty == NonZeroU64::MIN {
            return U256::ZERO;
        }
        let prev = self.view(&challengeCall).prev.0;
        let window = Window::new(&prev, self.settings.difficulty);
        let work = |nonce: &U256| mining::work(&keccak, &sender.0.0, &prev, &nonce.to_be_bytes());
        (0..u64::MAX).map(uint).find(|nonce| window.contains(&work(nonce))).unwrap()
    }

    /// A mint with the exact payment.
    pub fn mint_tx(&self, from: Address, nonce: U256, choices: Choices) -> Tx {
        let Choices { class, gender, item } = choices;
        let call = mineCall { nonce, classId: class.id(), gender: gender.id(), item: item.id() };
        self.tx(from, &call).value(uint(self.settings.price.with_item(item)))
    }

    /// Mints in a new block, and returns the token's id.
    #[track_caller]
    pub fn mint(&mut self, from: Address, choices: Choices) -> u64 {
        let tx = self.mint_tx(from, self.solve(from), choices);
        returned::<mineCall>(&self.chain.send(tx)).to()
    }

    /// The engine's own replay of token `id`, from the hashes on the chain.
    pub fn replay(&self, id: u64) -> Log {
        let later = (id + 1..=self.supply()).map(|id| self.hash(id));
        Log::replay(keccak, self.hash(id), self.miner(id).choices(), self.settings.curve, later)
    }
}

#[track_caller]
pub fn returned<C: SolCall>(receipt: &Receipt) -> C::Return {
    assert!(receipt.is_success(), "{} failed: {receipt:?}", C::SIGNATURE);
    C::abi_decode_returns_validate(&receipt.output).unwrap()
}

#[track_caller]
pub fn assert_reverts<E: SolError>(receipt: &Receipt, error: E) {
    assert_eq!(receipt.status, Status::Revert, "expected {}", E::SIGNATURE);
    assert_eq!(receipt.output.to_vec(), error.abi_encode(), "expected {}", E::SIGNATURE);
}

pub fn events<E: SolEvent>(receipt: &Receipt) -> Vec<E> {
    receipt.logs.iter().filter_map(|log| E::decode_log_data_validate(log).ok()).collect()
}

/// A number from the environment, which sizes a long run.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}"))
    })
}

/// The text in a data URI of this media type.
pub fn unwrap_uri(uri: &str, media_type: &str) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let encoded = uri.strip_prefix(&format!("data:{media_type};base64,")).unwrap();
    String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap()
}

pub fn metadata(uri: &str) -> serde_json::Value {
    serde_json::from_str(&unwrap_uri(uri, "application/json")).unwrap()
}

/// The value of one attribute in a `tokenURI`.
pub fn attribute(uri: &str, name: &str) -> serde_json::Value {
    let metadata = metadata(uri);
    let attributes = metadata["attributes"].as_array().unwrap();
    attributes.iter().find(|entry| entry["trait_type"] == name).unwrap()["value"].clone()
}
