//! Every way in which the client fails.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use alloy_primitives::{Address, B256, Bytes, U256};
use alloy_sol_types::{SolError, SolInterface};
use dungeon_miners_abi::IBeacon::IBeaconErrors;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors;
use dungeon_miners_abi::IExpansion::IExpansionErrors;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors;
use dungeon_miners_abi::ITraining::ITrainingErrors;
use dungeon_miners_chain::chain_name;
use dungeon_miners_chain::deployment::Invalid;
use dungeon_miners_programs::{BEACON, GAME, Program};

use crate::Endpoint;
use crate::life::Life;

/// A value, or an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done. No message shows more of an endpoint than its origin.
///
/// After [`Error::Unconfirmed`], [`Error::NoReceipt`] or [`Error::UnreadableReceipt`] a transaction may
/// still take effect, and stays recorded.
/// After any other error from sending, except [`Error::MissingEvent`], it never will.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant and its fields")]
pub enum Error {
    #[error("no answer from {endpoint} ({cause})")]
    NoAnswer { endpoint: Endpoint, cause: String },
    #[error("{endpoint} does not answer as an Ethereum node does ({cause})")]
    Garbled { endpoint: Endpoint, cause: String },
    #[error("the node refused: {0}")]
    NodeRefused(String),
    /// With data that is none of the contract's errors.
    #[error("the call reverted with {0}")]
    Reverted(Bytes),
    #[error("the contract refuses the call, and the endpoint does not pass on why")]
    Unexplained,

    #[error("cannot use the deployment file {}: {cause}", path.display())]
    DeploymentFile { path: PathBuf, cause: Invalid },
    /// `file` is the deployment file that names the wanted chain, unless the caller named it.
    #[error("wrong chain: {endpoint} is {}, not {}", chain_name(*found), chain_name(*wanted))]
    WrongChain { endpoint: Endpoint, found: u64, wanted: u64, file: Option<PathBuf> },
    /// Only a dev chain is searched: on a public one, anybody could plant a look-alike.
    #[error("no game on {} was named", chain_name(*chain_id))]
    GameUnnamed { chain_id: u64 },
    #[error("found no game on the dev chain at {endpoint}")]
    NoGameFound { endpoint: Endpoint },
    #[error("there is no contract at {address} on {}", chain_name(*chain_id))]
    NoContract { address: Address, chain_id: u64, file: Option<PathBuf> },
    #[error("{address} does not answer as the {program} contract")]
    Unrecognised { program: &'static str, address: Address },
    #[error("the {program} program {life}")]
    Stopped { program: &'static str, life: Life },
    #[error("this chain does not seem to run Stylus: {0}")]
    NoStylus(Box<Error>),
    #[error("the {program} program at {address} is not a Stylus program")]
    NotAProgram { program: &'static str, address: Address },

    #[error("this chain has no cache manager")]
    NoCacheManager,

    #[error("no {program} contract is known for the game at {game}")]
    NoExpansion { program: &'static str, game: Address },
    #[error("the {program} contract at {address} belongs to the game at {theirs}, not to {ours}")]
    OtherGame { program: &'static str, address: Address, theirs: Address, ours: Address },
    #[error("the training contract at {address} uses the expeditions at {theirs}, not {ours}")]
    OtherExpeditions { address: Address, theirs: Address, ours: Address },
    #[error(
        "the {program} contract at {address} is from an earlier release, and takes outcomes from \
         block hashes. Those can be lost, so no new action is begun there"
    )]
    BlockHashExpansion { program: &'static str, address: Address },

    #[error(
        "the endpoint searches {range} blocks at a time, and {blocks_left} are still to search"
    )]
    SearchUnfinished { blocks_left: u64, range: u64 },
    #[error("the endpoint leaves out the log of Miner #{id}'s claim")]
    LogsMissing { id: u64 },
    #[error("the endpoint leaves out the log of the claim in block {block}")]
    BlockLogsMissing { block: u64 },
    #[error("the logs from {endpoint} don't add up to what the game holds: {cause}")]
    LogsDisagree { endpoint: Endpoint, cause: String },

    #[error("cannot save a round in {}: {cause}", folder.display())]
    RoundNotSaved { folder: PathBuf, cause: io::Error },
    #[error("no drand relay gave round {round} ({causes})")]
    NoRelay { round: u64, causes: String },
    #[error(
        "this game's beacon has the devnet's key, whose secret is public, so anyone can foresee \
         every outcome and take the pot. Nothing was paid"
    )]
    PublicBeaconKey,
    /// In a beacon game, where anybody may have a prize paid.
    #[error("the prize of Miner #{id} has already been paid to its owner")]
    AlreadyPaid { id: u64 },
    #[error("this game has no seasons, gifts or refunds")]
    NoSeasons,
    /// `round` is the oldest in the queue, or 0 if that has none yet.
    #[error("the beacon has not stopped: a relay still serves what the game waits for")]
    BeaconStillServed { round: u64 },
    #[error("the chain has no block {block}: its newest is {newest}")]
    NoSuchBlock { block: u64, newest: u64 },
    #[error("Miner #{id} does not exist")]
    NoSuchMiner { id: u64, supply: u64 },
    /// `now` is the chain's time, if the refusal names a time and the chain could be asked.
    #[error("the contract refused: {refusal:?}")]
    Refused { refusal: Box<Refusal>, now: Option<u64> },

    /// The amounts are in wei. `fee` is zero if the value alone is too much.
    #[error("too little ETH: {account} has {balance} wei, for {value} and a fee of up to {fee}")]
    TooLittleEth { account: Address, chain_id: u64, balance: U256, value: U256, fee: U256 },
    /// `most` is what the next transaction, or a whole job, could cost.
    #[error("with {spent} wei spent, up to {most} more would pass the cap of {cap}")]
    OverBudget { cap: U256, spent: U256, most: U256 },
    #[error("a gas limit of {limit} is too low: this takes about {estimate}")]
    GasLimitTooLow { limit: u64, estimate: u64 },
    #[error("a fee cap of {cap} wei is too low: gas costs {gas_price} wei now")]
    FeeCapTooLow { cap: u128, gas_price: u128 },
    #[error("cannot read the record of an earlier transaction, {}: {cause}", path.display())]
    Journal { path: PathBuf, cause: io::Error },
    /// Without its record, a payment that was cut short would be made again.
    #[error("cannot record a payment in {}: {cause}", folder.display())]
    NotRecorded { folder: PathBuf, cause: io::Error },
    /// From a player that has no key. It holds the next transaction to send.
    #[error("a transaction needs the signature of {}", .0.from)]
    Unsigned(Box<Unsigned>),
    #[error("cannot sign: {0}")]
    Signer(alloy_signer::Error),
    /// `reason` is how the same call fails now, if it does.
    #[error("transaction {transaction} reverted, and cost only its gas")]
    TransactionReverted { transaction: B256, reason: Option<Box<Error>> },
    #[error("transaction {transaction} was cancelled by {by}, and cost nothing")]
    Cancelled { transaction: B256, by: B256 },
    #[error(
        "transaction {transaction} cost nothing: other transactions of this account kept taking its nonce"
    )]
    Displaced { transaction: B256 },
    /// `reason` is what the endpoint last said of it.
    #[error("transaction {transaction} is not on the chain so far: {reason}")]
    Unconfirmed { transaction: B256, reason: Box<Error> },
    #[error("transaction {transaction} has no receipt after {waited:?}")]
    NoReceipt { transaction: B256, waited: Duration },
    #[error("transaction {transaction} succeeded, but left the same step still to be done")]
    NoProgress { transaction: B256 },
    #[error("the receipt of transaction {transaction} can't be read: {reason}")]
    UnreadableReceipt { transaction: B256, reason: Box<Error> },
    #[error("transaction {transaction} succeeded, but logged no {event}")]
    MissingEvent { transaction: B256, event: &'static str },

    #[error("cannot start the mining threads: {0}")]
    Threads(io::Error),
}

/// A transaction that has been tried, and is ready for a wallet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unsigned {
    /// Who must send it.
    pub from: Address,
    /// The contract.
    pub to: Address,
    /// In wei.
    pub value: U256,
    /// The calldata.
    pub input: Bytes,
    /// With its margins.
    pub gas_limit: u64,
    /// What its gas would cost now, in wei.
    pub likely_fee: U256,
}

/// A contract's own error, with its values.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// From the game.
    Game(IDungeonMinersErrors),
    /// One that expeditions and training share.
    Expansion(IExpansionErrors),
    /// From the expeditions.
    Expeditions(IExpeditionsErrors),
    /// From training.
    Training(ITrainingErrors),
    /// From the beacon.
    Beacon(IBeaconErrors),
}

impl Refusal {
    /// Reads the revert data of the program with this name.
    pub fn decode(program: &str, data: &[u8]) -> Option<Self> {
        if program == GAME.name {
            return IDungeonMinersErrors::abi_decode(data).map(Self::Game).ok();
        } else if program == BEACON.name {
            return IBeaconErrors::abi_decode(data).map(Self::Beacon).ok();
        }
        (IExpansionErrors::abi_decode(data).map(Self::Expansion))
            .or_else(|_| IExpeditionsErrors::abi_decode(data).map(Self::Expeditions))
            .or_else(|_| ITrainingErrors::abi_decode(data).map(Self::Training))
            .ok()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused { refusal: Box::new(refusal), now: None }
    }
}

impl Error {
    /// What the game is known to answer, without asking it.
    pub(crate) fn refused(error: impl SolError, now: Option<u64>) -> Self {
        Self::refused_by(&GAME, error, now)
    }

    /// Likewise for any program.
    pub(crate) fn refused_by(program: &Program, error: impl SolError, now: Option<u64>) -> Self {
        let data = error.abi_encode();
        match Refusal::decode(program.name, &data) {
            Some(refusal) => Self::Refused { refusal: Box::new(refusal), now },
            None => Self::Reverted(data.into()),
        }
    }

    /// For a claim of token `id` in a game where anybody may have it paid.
    pub(crate) fn or_already_paid(self, id: u64) -> Self {
        match self.refusal() {
            Some(Refusal::Game(IDungeonMinersErrors::PrizeTaken(_))) => Self::AlreadyPaid { id },
            _ => self,
        }
    }

    /// Whether a transaction went out, and reverted or has yet to land.
    pub(crate) fn was_sent(&self) -> bool {
        self.is_paid_revert() || matches!(self, Self::Unconfirmed { .. })
    }

    /// The contract's own error behind this one, whether a trial or a transaction met it.
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Refused { refusal, .. } => Some(refusal),
            Self::Unconfirmed { reason, .. }
            | Self::TransactionReverted { reason: Some(reason), .. } => reason.refusal(),
            _ => None,
        }
    }

    /// Whether the game says that another mint has voided the work.
    pub(crate) fn is_overtaken(&self) -> bool {
        use IDungeonMinersErrors::{InvalidNonce, NotSealed, WrongTurn};
        matches!(self.refusal(), Some(Refusal::Game(InvalidNonce(_) | NotSealed(_) | WrongTurn(_))))
    }

    pub(crate) fn is_unanswered(&self) -> bool {
        matches!(self, Self::NoAnswer { .. })
    }

    /// Whether a transaction cost gas and did nothing.
    pub(crate) fn is_paid_revert(&self) -> bool {
        matches!(self, Self::TransactionReverted { .. })
    }
}

/// A result, or `None` if the chain was reached and the call failed.
pub(crate) fn if_answered<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is_unanswered() => Err(error),
        outcome => Ok(outcome.ok()),
    }
}
