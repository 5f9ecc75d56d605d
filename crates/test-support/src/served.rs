//! A game behind JSON-RPC, seen and moved without the client under test.

mod expansions;
mod rounds;

pub use crate::unreliable::post;
use alloy_primitives::{Address, Bytes, U64, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_engine::Entropy;
use dungeon_miners_programs::devnet::deploy_expansions;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use self::rounds::ROUND_WAIT;
use crate::compiled::{Game, OPERATOR};

pub const PRICE: u128 = 80_000_000_000_000_000;

pub fn account(index: usize) -> Address {
    DEV_ACCOUNTS[index].address
}

pub fn parsed<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap_or_else(|error| panic!("{value}: {error}"))
}

/// Where a served game is. Other threads can hold a clone.
#[derive(Clone)]
pub struct ServedGame {
    pub url: String,
    pub game: Address,
    pub expeditions: Address,
    pub training: Address,
}

impl ServedGame {
    /// Serves a game whose mints need no work from this process, until the server is dropped.
    pub fn start(entropy: Entropy) -> (Server, Self) {
        Self::serve(Game::new(entropy))
    }

    /// Serves a game as it stands, with new expansions.
    pub fn serve(Game { mut chain, contracts, .. }: Game) -> (Server, Self) {
        let game = contracts.game;
        let expansions = deploy_expansions(&mut chain, OPERATOR, game).unwrap();
        let server = Server::start(chain, Config { port: 0, ..Config::default() }).unwrap();
        let (expeditions, training) = (expansions.expeditions, expansions.training);
        let url = server.url();
        (server, Self { url, game, expeditions, training })
    }

    #[track_caller]
    pub fn rpc(&self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let mut answer = post(&self.url, &request);
        assert_eq!(answer["error"], Value::Null, "{method}");
        answer["result"].take()
    }

    pub fn view<C: SolCall>(&self, call: C) -> C::Return {
        self.view_at(self.game, call)
    }

    pub fn view_at<C: SolCall>(&self, contract: Address, call: C) -> C::Return {
        let request = json!({ "to": contract, "data": Bytes::from(call.abi_encode()) });
        let output: Bytes = parsed(&self.rpc("eth_call", json!([request, "pending"])));
        C::abi_decode_returns(&output).unwrap()
    }

    /// Sends from a dev account, and asserts success.
    pub fn send(&self, from: Address, call: impl SolCall, value: u128) {
        self.send_to(self.game, from, call, value);
    }

    pub fn send_to(&self, contract: Address, from: Address, call: impl SolCall, value: u128) {
        let (data, value) = (Bytes::from(call.abi_encode()), U256::from(value));
        let request = json!({ "from": from, "to": contract, "data": data, "value": value });
        let hash = self.rpc("eth_sendTransaction", json!([request]));
        assert_eq!(self.rpc("eth_getTransactionReceipt", json!([hash]))["status"], "0x1");
    }

    /// Mints a Miner, and seals it so that it has its hash.
    pub fn mint(&self, sender: Address) {
        self.mint_arriving(sender);
        self.seal_all();
    }

    /// Only pays for one. It tries nonces on the contract, so it needs a low difficulty.
    pub fn mint_arriving(&self, sender: Address) {
        let is_valid = |&nonce: &U256| self.view(abi::isValidNonceCall { sender, nonce });
        let nonce = (0..).map(U256::from).find(is_valid).unwrap();
        let turn = self.view(abi::challengeOfCall { sender }).turn;
        self.send(sender, abi::mineAtCall { turn, nonce, classId: 0, gender: 0, item: 0 }, PRICE);
    }

    pub fn supply(&self) -> u64 {
        self.view(abi::totalSupplyCall).to()
    }

    pub fn owner(&self, id: u64) -> Address {
        self.view(abi::ownerOfCall { tokenId: U256::from(id) })
    }

    /// Moves a Miner from the dev account that has it.
    pub fn give(&self, id: u64, to: Address) {
        let from = self.owner(id);
        self.send(from, abi::transferFromCall { from, to, tokenId: U256::from(id) }, 0);
    }

    pub fn miner(&self, id: u64) -> dungeon_miners_abi::Miner {
        self.view(abi::getMinerCall { tokenId: U256::from(id) })
    }

    pub fn claimable(&self, id: u64) -> U256 {
        self.view(abi::claimableCall { tokenId: U256::from(id) })
    }

    /// The newest escapee that holds money, and the dev account that owns it.
    pub fn escapee(&self) -> (u64, usize) {
        let has_prize = |&id: &u64| !self.claimable(id).is_zero() && self.miner(id).status == 2;
        let id = (1..=self.supply()).rfind(has_prize).expect("an escape");
        let owner = self.owner(id);
        (id, DEV_ACCOUNTS.iter().position(|account| account.address == owner).unwrap())
    }

    /// Mints for `sender` until one of the new Miners has got to `chamber` alive, and returns it.
    pub fn mint_to_chamber(&self, sender: Address, chamber: u8) -> u64 {
        let first = self.supply() + 1;
        let has_arrived = |&id: &u64| {
            while self.supply() < id + u64::from(chamber) {
                self.mint(sender);
            }
            self.miner(id).status != 1
        };
        (first..).find(has_arrived).unwrap()
    }

    /// Makes an empty block for each quarter of a second in these days.
    pub fn age(&self, days: u64) {
        self.rpc("anvil_mine", json!([days * 345_600]));
    }

    pub fn balance(&self, address: Address) -> U256 {
        parsed(&self.rpc("eth_getBalance", json!([address, "latest"])))
    }

    /// How many transactions an account has sent.
    pub fn nonce(&self, address: Address) -> u64 {
        parsed::<U64>(&self.rpc("eth_getTransactionCount", json!([address, "latest"]))).to()
    }

    /// Moves the chain's clock on, and makes no block.
    pub fn pass(&self, seconds: u64) {
        self.rpc("evm_increaseTime", json!([seconds]));
    }

    pub fn pass_days(&self, days: u64) {
        self.pass(days * 86_400);
        self.rpc("evm_mine", json!([]));
    }
}

/// What the transaction in a command's report cost in gas, in wei.
pub fn fee(report: &Value) -> U256 {
    U256::from(parsed::<u64>(&report["gas_used"]) * dungeon_miners_devnet::BASE_FEE)
}
