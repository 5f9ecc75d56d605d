//! The expansions' errors, each as a sentence that says what to do.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IExpansion::IExpansionErrors as Shared;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors as Expeditions;
use dungeon_miners_abi::ITraining::ITrainingErrors as Training;
use dungeon_miners_expansions::Hundredths;
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity};
use dungeon_miners_expansions::hero::Dungeon;

use super::refusals::{Advice, UPDATE, because, false_signature};
use crate::text::expansions::EARN;
use crate::text::format;

const REDEPLOY: &str = "Deploy the expansions again with scripts/deploy.sh";

pub fn shared(error: &Shared) -> Advice {
    match error {
        Shared::InvalidGame(e) => {
            because!("{} is not a Dungeon Miners game with a beacon", e.game => REDEPLOY)
        }
        Shared::NotConstructed(_) => because!("this contract's constructor never ran" => REDEPLOY),
        Shared::CallFailed(e) => because!("the contract at {} gave no answer", e.target
            => "It may have expired: run `dungeon-miners doctor`"),
        Shared::ERC721NonexistentToken(e) => because!("Miner #{} does not exist", e.tokenId
            => "`dungeon-miners list` shows yours"),
        Shared::NotMinerOwner(e) => {
            because!("Miner #{} belongs to {}, not to {}", e.tokenId, e.owner, e.sender
                => "Use its owner's key")
        }
        Shared::RunNotOver(e) => because!("Miner #{} is still in the dungeon", e.tokenId
            => "Wait until it dies or escapes, or pick another from `dungeon-miners list`"),
        Shared::ActionOpen(e) => because!("Miner #{} has an action open", e.tokenId
            => "Close it first with --collect"),
        Shared::NoOpenAction(e) => because!("Miner #{} has nothing to collect", e.tokenId
            => "Leave out --collect to see what it can do"),
        Shared::InvalidSignature(e) => false_signature(e.round),
        Shared::AwaitingRound(e) => {
            because!("the outcome of Miner #{} waits on a round of the beacon", e.tokenId
                => "Collect it again")
        }
    }
}

/// `now` is the chain's time, if it is known.
pub fn expeditions(error: &Expeditions, now: Option<u64>) -> Advice {
    use Expeditions as Error;
    const OTHER_ADDRESS: &str = "Name another address";
    let when = |time: u64| match now {
        Some(now) => format!("in {}", format::wait(time.saturating_sub(now))),
        None => format!("at Unix time {time}"),
    };
    match error {
        Error::ERC1155InsufficientBalance(e) => too_few(e.sender, e.balance, e.needed, e.tokenId),
        Error::ERC1155MissingApprovalForAll(e) => unapproved(e.operator, e.owner),
        Error::ERC1155InvalidSender(e) => {
            because!("{} cannot send items", e.sender => OTHER_ADDRESS)
        }
        Error::ERC1155InvalidReceiver(e) => because!("{} does not accept items", e.receiver
            => "Give the Miner to a wallet that takes ERC-1155 tokens, and collect from there"),
        Error::ERC1155InvalidOperator(e) => {
            because!("{} cannot be an operator", e.operator => OTHER_ADDRESS)
        }
        Error::ERC1155InvalidArrayLength(e) => {
            because!("{} items came with {} amounts", e.idsLength, e.valuesLength => UPDATE)
        }
        Error::InvalidTask(e) => because!("there is no task {}", e.task => UPDATE),
        Error::InvalidAsset(e) => because!("there is no asset {}", e.asset => UPDATE),
        Error::InvalidRarity(e) => because!("rarity {} cannot be bought", e.rarity => UPDATE),
        Error::UnknownItem(e) => because!("there is no item {}", e.id => UPDATE),
        Error::WrongRarity(e) => {
            let asset = Asset::from_id(e.asset).map_or("asset", Asset::name);
            let rarity = Rarity::from_id(e.current).map_or("unknown", Rarity::name);
            because!("Miner #{} now has the {rarity} {asset}", e.tokenId
                => "`dungeon-miners expedition ID` shows what is left to upgrade")
        }
        Error::TaskNotOver(e) => {
            because!("the task of Miner #{} ends {}", e.tokenId, when(e.endsAt)
            => "Collect it then")
        }
        Error::ToolsCooling(e) => {
            because!("the tools of Miner #{} are cooling, and are ready {}",
                e.tokenId, when(e.coolsUntil)
                => "Meanwhile it can upgrade, draw and train")
        }
    }
}

pub fn training(error: &Training) -> Advice {
    use Training as Error;
    match error {
        Error::ERC1155InsufficientBalance(e) => too_few(e.sender, e.balance, e.needed, e.tokenId),
        Error::ERC1155MissingApprovalForAll(e) => unapproved(e.operator, e.owner),
        Error::InvalidExpeditions(e) => {
            because!("{} is not an expeditions contract", e.expeditions => REDEPLOY)
        }
        Error::InvalidDungeon(e) => because!("there is no dungeon {}", e.dungeon => UPDATE),
        Error::InvalidSlot(e) => because!("there is no slot {}", e.slot => UPDATE),
        Error::InvalidPiece(e) => because!("there is no piece {}", e.piece => UPDATE),
        Error::DungeonMoved(e) => {
            let dungeon = Dungeon::from_id(e.dungeon).map_or("dungeon", Dungeon::name);
            because!("somebody else trained in the {dungeon} first, which changed the odds"
                => "No resources were spent: run the command again to train at the new ones")
        }
    }
}

fn too_few(holder: Address, balance: U256, needed: U256, id: U256) -> Advice {
    match Item::from_id(id.saturating_to()) {
        Some(Item::Resource(resource)) => {
            let [has, needs] = [balance, needed].map(|n| Hundredths(n.saturating_to()));
            because!("{holder} has {has} {resource}, and this takes {needs}" => EARN)
        }
        Some(Item::Ticket) => because!("{holder} has no lottery ticket"
            => "Every task but Basic Extraction has a small chance of one"),
        _ => because!("{holder} has {balance} of item {id}, and this takes {needed}" => UPDATE),
    }
}

fn unapproved(operator: Address, owner: Address) -> Advice {
    because!("{owner} has not let {operator} spend its resources"
        => "Run `dungeon-miners train` again, which approves the training contract")
}
