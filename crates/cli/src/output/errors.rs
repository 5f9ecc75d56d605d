//! The client's errors, each with what to do about it on the command line.

use alloy_sol_types::SolInterface;
use dungeon_miners_chain::chain_name;
use dungeon_miners_client::deploy::DeployError;
use dungeon_miners_client::earlier::IBlockHashes::IBlockHashesErrors;
use dungeon_miners_client::earlier::IOrderedGame::IOrderedGameErrors;
use dungeon_miners_client::{Error, Refusal};
use dungeon_miners_programs::GAME;

use super::{expansion_refusals, refusals};
use crate::text::chain;
use crate::text::format::{self, eth};

/// A failure and its causes, on one line.
pub fn explain(error: &anyhow::Error) -> String {
    let link = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref() {
        Some(DeployError::Client(error)) => advise(error),
        Some(error @ DeployError::GameHasNoBeacon { .. }) => format!(
            "{error}. Nothing was sent. Keep it as it is, with --no-expansions for an unfinished \
             launch, or deploy a new game"
        ),
        Some(error @ DeployError::EarlierArt { .. }) => {
            format!("{error}. Leave out --renderer and --portraits")
        }
        Some(DeployError::MissingBase { given, needed }) => {
            format!("--{given} needs the --{needed} that it uses")
        }
        _ => cause.downcast_ref().map_or_else(|| cause.to_string(), advise),
    };
    error.chain().map(link).collect::<Vec<_>>().join(": ")
}

fn advise(error: &Error) -> String {
    const EXAMINE: &str = "or examine it with `dungeon-miners doctor`";
    const RECORDED: &str =
        "It is recorded: run this again to learn its outcome, which cannot pay twice";
    let then = |advice: &str| format!("{error}. {advice}");
    match error {
        Error::NoAnswer { endpoint, .. } if endpoint.is_local() => {
            then("Start a local chain with `dungeon-miners devnet`, or name another with --rpc-url")
        }
        Error::NoAnswer { .. } => {
            then("Check your connection, and the URL in --rpc-url or ETH_RPC_URL")
        }
        Error::Garbled { .. } => then("Check --rpc-url"),
        Error::Unexplained => then("Another endpoint in --rpc-url may tell"),
        Error::UnreadableReceipt { .. } => {
            then("It is recorded: run this again with another --rpc-url, which cannot pay twice")
        }
        Error::WrongChain { endpoint, found, wanted, file } => format!(
            "wrong chain: {endpoint} is {}, but {} {}. Give --rpc-url an endpoint of that chain",
            chain_name(*found),
            match file {
                Some(file) => format!("the game in {} is on", file.display()),
                None => "--chain asks for".to_owned(),
            },
            chain_name(*wanted),
        ),
        Error::GameUnnamed { chain_id } => format!(
            "which game on {}? Name it with --game ADDRESS or --deployment FILE",
            chain_name(*chain_id)
        ),
        Error::NoGameFound { .. } => then(
            "Deploy one with `dungeon-miners deploy` or scripts/deploy.sh, or name it with --game ADDRESS",
        ),
        Error::NoContract { file: None, .. } => then("Check --rpc-url, and --game"),
        Error::NoContract { file: Some(file), .. } => {
            then(&format!("Check --rpc-url, and that {} is up to date", file.display()))
        }
        Error::Unrecognised { program, address } if *program == GAME.name => format!(
            "the contract at {address} does not answer as a Dungeon Miners game. Check the \
             address, {EXAMINE}"
        ),
        Error::Unrecognised { program, .. } => {
            then(&format!("Check --{program} or the deployment file, {EXAMINE}"))
        }
        Error::Stopped { .. } => then(
            "Nothing is lost, and anyone can restart it with `dungeon-miners doctor --reactivate`",
        ),
        Error::NotAProgram { .. } => then("Check the address"),
        Error::NoExpansion { program, .. } => then(&format!(
            "Name it with --{program} ADDRESS, or deploy the expansions with \
             `dungeon-miners deploy --add-to FILE`"
        )),
        Error::OtherGame { program, .. } => {
            then(&format!("Check --{program} and --game, or the deployment file"))
        }
        Error::OtherExpeditions { .. } => {
            then("Check --training and --expeditions, or the deployment file")
        }
        Error::BlockHashExpansion { .. } => {
            then("What is open can still be collected, with --collect, and tools can be upgraded")
        }
        Error::Reverted(data) if IBlockHashesErrors::abi_decode(data).is_ok() => {
            "that needs the hash of a block, which is not stored yet. Store it with \
             `dungeon-miners seal`, and try again"
                .to_owned()
        }
        Error::Reverted(data) => match IOrderedGameErrors::abi_decode(data) {
            Ok(refusal) => {
                let (cause, advice) = refusals::ordered_game(&refusal);
                format!("{cause}. {advice}")
            }
            Err(_) => error.to_string(),
        },
        Error::NoSeasons => then("Those need a beacon game of release 0.3.0 or later"),
        Error::BeaconStillServed { .. } => {
            then("Run `dungeon-miners seal` instead, and the game goes on")
        }
        Error::NoRelay { .. } => then("Check your connection, or name another with --relay URL"),
        Error::NoSuchMiner { supply: 0, .. } => format!("{error}: nobody has minted yet"),
        Error::NoSuchMiner { supply, .. } => format!("{error}: the Miners are #1 to #{supply}"),
        Error::Refused { refusal, now } => {
            let (cause, advice) = match &**refusal {
                Refusal::Game(error) => refusals::game(error, *now),
                Refusal::Expansion(error) => expansion_refusals::shared(error),
                Refusal::Expeditions(error) => expansion_refusals::expeditions(error, *now),
                Refusal::Training(error) => expansion_refusals::training(error),
                Refusal::Beacon(error) => refusals::beacon(error),

                _ => return error.to_string(),
            };
            format!("{cause}. {advice}")
        }
        Error::TooLittleEth { account, chain_id, balance, value, fee } => format!(
            "too little {}: {account} has {} on {}, and this takes {}. Top it up and try again",
            chain::currency(),
            eth(*balance),
            chain::name(*chain_id),
            match (value.is_zero(), fee.is_zero()) {
                (true, true) => "a little for gas".to_owned(),
                (false, true) => format!("{} and a little for gas", eth(*value)),
                (_, false) => format!("up to {} with gas", eth(value.saturating_add(*fee))),
            },
        ),
        Error::TransactionReverted { reason: None, .. } => {
            format!("{error}: it would succeed now, so try again")
        }
        Error::TransactionReverted { reason: Some(reason), .. } => {
            format!("{error}: {}", advise(reason))
        }
        Error::Unconfirmed { transaction, reason } => {
            format!(
                "transaction {transaction} is not on the chain so far: {}. {RECORDED}",
                advise(reason)
            )
        }
        Error::NoReceipt { transaction, waited } => format!(
            "transaction {transaction} has no receipt after {}. It may still have gone through, as \
             `cast receipt {transaction}` would show. {RECORDED}",
            format::duration(waited.as_secs_f64()),
        ),
        Error::OverBudget { cap, spent, most } => format!(
            "with {} spent, up to {} more would pass the cap of {}. Raise --max-spend",
            eth(*spent),
            eth(*most),
            eth(*cap),
        ),
        Error::GasLimitTooLow { .. } => then("Raise --gas-limit or ETH_GAS_LIMIT, or leave it out"),
        Error::FeeCapTooLow { .. } => then("Raise --gas-price or ETH_GAS_PRICE, or leave it out"),
        Error::NotRecorded { .. } => then(
            "Nothing was paid, since a run that was cut short could then pay twice. Make room \
             there, or name another folder with --data-dir",
        ),
        Error::NoProgress { .. } => then("Wait a minute, and run this again"),
        Error::Journal { .. } => then("Look up the hash in its name, and then remove the file"),
        Error::SearchUnfinished { .. } => {
            then("Run this again to go on from there, or use an endpoint that searches more")
        }
        Error::LogsDisagree { .. } => {
            then("It leaves some out, or has dropped old ones. Name another with --rpc-url")
        }
        Error::Threads(_) => then("Try fewer --threads"),
        _ => error.to_string(),
    }
}
