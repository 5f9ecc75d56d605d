//! The errors that only a beacon game has, each as a sentence that says what to do.

use dungeon_miners_abi::IBeacon::IBeaconErrors as Beacon;
use dungeon_miners_abi::IBeaconExpansion::IBeaconExpansionErrors as Expansion;
use dungeon_miners_abi::IBeaconGame::IBeaconGameErrors as Game;

use super::refusals::{Advice, UPDATE, because};

fn false_signature(round: u64) -> Advice {
    because!("that is not the signature of round {round}" => "Ask another relay with --relay")
}

pub fn beacon(error: &Beacon) -> Advice {
    match error {
        Beacon::InvalidBeaconSettings(_) => because!("the beacon's key or period is malformed"
            => "Deploy it with scripts/deploy.sh"),
        Beacon::InvalidSignature(e) => false_signature(e.round),
        Beacon::PrecompileFailed(e) => because!("the precompile at {} failed", e.precompile
            => "A beacon needs ArbOS 50 or later"),
    }
}

pub fn game(error: &Game) -> Advice {
    match error {
        Game::InvalidBeacon(e) => because!("{} is not a beacon", e.beacon => "Check --beacon"),
        Game::BeaconFailed(e) => because!("the beacon at {} gave no answer", e.beacon
            => "It may have expired: run `dungeon-miners doctor`"),
        Game::InvalidSignature(e) => false_signature(e.round),
        Game::UseMineAt(_) => because!("a beacon game mints with `mineAt`" => UPDATE),
        Game::WrongTurn(e) => {
            because!("the nonce is for this account's turn {}, and it is at turn {}", e.turn, e.current
                => "Something else mints with this key: see `dungeon-miners list` before you mint again")
        }
        Game::RoundOverdue(e) => because!("mints have stopped until round {} is sealed", e.round
            => "Run `dungeon-miners seal`, with a --relay that has that round"),
        Game::InvalidSeals(e) => {
            because!("a mint cannot carry {} rounds with {} signatures", e.rounds, e.signatures => UPDATE)
        }
        Game::EarlierPrizeUnpaid(e) => {
            because!("Miner #{} escaped before #{}, and must be paid first", e.earlierId, e.tokenId
                => "Claim again, which pays both")
        }
    }
}

pub fn expansion(Expansion::AwaitingRound(e): &Expansion) -> Advice {
    because!("the outcome of Miner #{} waits on a round of the beacon", e.tokenId => "Collect it again")
}
