//! The contracts in `tests/solidity`, compiled once a run.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{self, Command};
use std::sync::LazyLock;
use std::{env, fs};

use alloy_primitives::aliases::U88;
use alloy_primitives::{Address, Bytes, U256, hex};
use alloy_sol_types::{SolCall, SolValue, sol};
use dungeon_miners_devnet::Tx;
use dungeon_miners_test_support::compiled::{Game, OPERATOR, returned};

sol! {
    #![sol(extra_derives(Debug, PartialEq, Eq))]

    /// What a wallet does when it is sent ETH or a token.
    enum Reaction {
        Accept,
        Refuse,
        BurnGas,
        AcceptAtLength,
        RefuseAtLength,
        AnswerWrongly,
        AnswerNothing,
        CallBack,
        CallBackAndRefuse
    }

    function prepare(Reaction reaction, address target, uint88 value, bytes data);
    event Paid(uint256 indexed gas);
    event Hooked(address indexed operator, address indexed from, uint256 indexed tokenId, bytes data);
    event CalledBack(bool indexed success, bytes answer);

    function mintUnlessHarmful(address game, uint256 run, uint256 nonce) payable;
    error Harmful();

    event ItemsHooked(bytes call);

    function lookAndRevert(address target, bytes begin, bytes[] looks);
    error Saw(bytes[] answers);

    function arm(bytes callBack, bool success, bytes answer);
}

const CONTRACTS: [&str; 6] = ["ChoosyMinter", "Donor", "ItemWallet", "Meddler", "Peeker", "Wallet"];

static INIT_CODE: LazyLock<Result<BTreeMap<&str, Vec<u8>>, String>> = LazyLock::new(|| {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solidity");
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("solidity-{}", process::id()));
    let solc = Command::new("solcjs")
        .current_dir(sources)
        .args(["--bin", "--optimize", "--base-path", ".", "--output-dir"])
        .arg(&out)
        .args(CONTRACTS.map(|name| format!("{name}.sol")))
        .output()
        .map_err(|error| {
            format!(
                "solcjs must be on PATH: run `npm install -g solc`, or scripts/test.sh ({error})"
            )
        })?;
    if !solc.status.success() {
        let [out, err] = [&solc.stdout, &solc.stderr].map(|text| String::from_utf8_lossy(text));
        return Err(format!("solcjs failed:\n{out}{err}"));
    }
    let read = |name| {
        let file = out.join(format!("{name}_sol_{name}.bin"));
        (name, hex::decode(fs::read(file).unwrap()).unwrap())
    };
    let compiled = CONTRACTS.map(read).into();
    fs::remove_dir_all(out).unwrap();
    Ok(compiled)
});

/// Puts these contracts beside a game.
pub trait Counterparties {
    fn create(&mut self, contract: &str, args: &[u8], value: U256) -> Address;

    /// Has a `Meddler` make this call to whoever calls it, and require this outcome.
    fn arm(&mut self, meddler: Address, call_back: &[u8], outcome: Result<&[u8], &[u8]>);

    /// Gives the game ETH that it has no way to refuse.
    fn force_ether(&mut self, wei: U256);

    /// A new wallet, with no ETH. The devnet lets tests send transactions in its name.
    fn wallet(&mut self, reaction: Reaction) -> Address;

    /// Has `wallet` make this call to the game whenever it is sent ETH or a token.
    fn call_back(&mut self, wallet: Address, value: U256, call: &impl SolCall);

    fn prepare(&mut self, wallet: Address, reaction: Reaction, value: U256, data: Bytes);
}

impl Counterparties for Game {
    fn create(&mut self, contract: &str, args: &[u8], value: U256) -> Address {
        let compiled = INIT_CODE.as_ref().unwrap_or_else(|error| panic!("{error}"));
        let init_code = [&compiled[contract], args].concat();
        let receipt = self.chain.send(Tx::create(OPERATOR, init_code).value(value));
        assert!(receipt.is_success(), "{contract}: {receipt:?}");
        receipt.created.unwrap()
    }

    fn arm(&mut self, meddler: Address, call_back: &[u8], outcome: Result<&[u8], &[u8]>) {
        let (Ok(answer) | Err(answer)) = outcome;
        let [call_back, answer] = [call_back, answer].map(Bytes::copy_from_slice);
        let call = armCall { callBack: call_back, success: outcome.is_ok(), answer };
        returned::<armCall>(&self.chain.send(Tx::call(OPERATOR, meddler, call.abi_encode())));
    }

    fn force_ether(&mut self, wei: U256) {
        self.create("Donor", &self.contracts.game.abi_encode(), wei);
    }

    fn wallet(&mut self, reaction: Reaction) -> Address {
        let wallet = self.create("Wallet", &[], U256::ZERO);
        self.prepare(wallet, reaction, U256::ZERO, Bytes::new());
        wallet
    }

    fn call_back(&mut self, wallet: Address, value: U256, call: &impl SolCall) {
        self.prepare(wallet, Reaction::CallBack, value, call.abi_encode().into());
    }

    fn prepare(&mut self, wallet: Address, reaction: Reaction, value: U256, data: Bytes) {
        let call =
            prepareCall { reaction, target: self.contracts.game, value: U88::from(value), data };
        returned::<prepareCall>(&self.chain.send(Tx::call(OPERATOR, wallet, call.abi_encode())));
    }
}
