//! The end of the demo's season: the finale, and the payments that empty the contract.

use alloy_primitives::U256;
use anyhow::{Context, Result, ensure};
use dungeon_miners_abi::IDungeonMiners::{
    claimForCall, closeSeasonCall, getBooksCall, getMinerCall, getWinsCall, ownerOfCall,
    withdrawTreasuryCall,
};
use dungeon_miners_abi::{MAX_TOKENS_PAGE, Win};
use dungeon_miners_engine::{LAST_CHAMBER, Status};

use super::narration;
use super::play::{HOUSES, ITEM, Playthrough};
use crate::output::Output;
use crate::reports::offline::DemoFinale;
use crate::text::format::{self, eth};

/// An escape empties the pot, so the houses go on until it has this many shares again.
const LAST_SHARES: u64 = 8;

pub fn play(game: &mut Playthrough, out: Output) -> Result<DemoFinale> {
    out.heading("The last to enter");
    while let (books, _) = game.view(&getBooksCall)?
        && books.supply - books.cutOff < LAST_SHARES
    {
        super::play_turn(game, out)?;
        game.seal()?;
    }
    let (escapes, lull) = (game.view(&getBooksCall)?.0.wins as usize, game.settings.lull.into());
    game.wait(lull);
    game.send(&closeSeasonCall)?;
    game.seal()?;

    let (wins, _) =
        game.view(&getWinsCall { skip: U256::ZERO, count: U256::from(MAX_TOKENS_PAGE) })?;
    let winners = Vec::from_iter(wins[escapes..].iter().map(|win| win.tokenId));
    let prize: U256 = wins[escapes..].iter().map(|win| win.first + win.second).sum();
    let oldest = U256::from(*winners.first().context("the finale has no winner")?);
    let (best, _) = game.view(&getMinerCall { tokenId: oldest })?;
    out.heading("The finale");
    out.paragraph(format_args!(
        "Nobody mints for {}, so a bystander closes the season. On one round of the beacon, every \
         Miner that still lives runs to its end. Of the last {LAST_CHAMBER} to enter, those that get \
         furthest share the {} that is left: {}, {}.",
        format::period(lull),
        eth(prize),
        Vec::from_iter(winners.iter().map(|id| format!("#{id}"))).join(", "),
        match best.status == Status::Escaped.id() {
            true => "who escaped".to_owned(),
            false => format!("who fell in chamber {}", best.chamber),
        },
    ));

    out.heading("The reckoning");
    pay_houses(game, &wins, out)?;
    let to_players: U256 = wins.iter().map(|win| win.first + win.second).sum();
    let to_treasury = pay_treasury(game)?;
    let mints = U256::from(game.settings.price.with_item(ITEM) * game.tokens.all().len() as u128);
    let (paid_in, left) = (mints + game.gift, game.balance(game.address()));
    ensure!(left.is_zero(), "the contract still holds {}", eth(left));
    ensure!(to_players + to_treasury == paid_in, "the payments do not add up to {}", eth(paid_in));
    out.paragraph(format_args!(
        "Mints and the gift brought in {}. The houses have won {}, and the treasury has withdrawn \
         {}. Every run is over, and the contract holds 0 wei.",
        eth(paid_in),
        eth(to_players),
        eth(to_treasury),
    ));
    let (paid_to_players, paid_to_treasury) = (to_players.into(), to_treasury.into());
    Ok(DemoFinale { winners, prize: prize.into(), paid_to_players, paid_to_treasury })
}

/// Has each prize that is still unclaimed paid, and checks that every house gets just its own.
fn pay_houses(game: &mut Playthrough, wins: &[Win], out: Output) -> Result<()> {
    let mut expected = HOUSES.map(|house| game.balance(house.address));
    for win in wins.iter().filter(|win| !win.isClaimed) {
        for (id, wei, why) in [
            (win.tokenId, win.first, "won"),
            (win.secondTokenId, win.second, "drew a second prize"),
        ] {
            let (owner, _) = game.view(&ownerOfCall { tokenId: U256::from(id) })?;
            let house = HOUSES.iter().position(|house| house.address == owner);
            expected[house.context("a Miner has left the houses")?] += wei;
            narration::payment(out, wei, owner, &format!("whose #{id} {why}"));
        }
        game.send(&claimForCall { tokenId: U256::from(win.tokenId) })?;
    }
    ensure!(HOUSES.map(|house| game.balance(house.address)) == expected, "a house was mispaid");
    Ok(())
}

/// Gives what arrived.
fn pay_treasury(game: &mut Playthrough) -> Result<U256> {
    let before = game.balance(game.settings.treasury);
    game.send(&withdrawTreasuryCall)?;
    Ok(game.balance(game.settings.treasury) - before)
}
