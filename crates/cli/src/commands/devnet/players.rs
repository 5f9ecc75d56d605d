//! The devnet's own players, who give a newcomer a game in progress.

use std::num::NonZeroU64;
use std::thread;
use std::time::Duration;

use alloy_primitives::{Address, U256, keccak256};
use anyhow::Result;
use dungeon_miners_abi::IDungeonMiners::{
    claimableCall, closeSeasonCall, getBooksCall, getSeasonsCall, isValidNonceCall, ownerOfCall,
};
use dungeon_miners_client::{Token, Tokens};
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS};
use dungeon_miners_drand::DEV;
use dungeon_miners_engine::{Curve, Entropy, LAST_CHAMBER, Status};
use indicatif::{ProgressBar, ProgressStyle};

use crate::local_game::{self, LocalGame};
use crate::output;

const BOTS: u8 = 5;

/// How long the bots leave a season for a visitor to close.
const CLOSING_GRACE_SECONDS: u64 = 20;

/// How long after a finale's round they wait, so that it can be watched.
const FINALE_SECONDS: u64 = 45;

/// Mints `count` Miners for the dev accounts. Every escape but the newest is claimed.
pub fn premint(chain: &mut Chain, game: LocalGame, curve: Curve, count: u64) -> Result<()> {
    let style = ProgressStyle::with_template("Minting {bar:30} {human_pos} of {human_len}")?;
    let bar = ProgressBar::new(count).with_style(style);
    let (mut rng, mut tokens) = (fastrand::Rng::with_seed(0), Tokens::new(curve, Vec::new()));
    let (mut challenge, mut unclaimed) = (None, None::<Token>);
    let mut enter = |chain: &mut Chain, token: Token| -> Result<()> {
        tokens.push(token);
        let at_exit = tokens.get(token.id.saturating_sub(LAST_CHAMBER.into()));
        if let Some(escapee) = at_exit.filter(|token| tokens.miner(token).status == Status::Escaped)
            && let Some(earlier) = unclaimed.replace(*escapee)
        {
            game.claim(chain, earlier.owner, earlier.id)?;
        }
        Ok(())
    };
    let mut arriving = Vec::new();
    for account in DEV_ACCOUNTS.iter().cycle().take(count as usize) {
        let (owner, choices) = (account.address, local_game::random_choices(&mut rng));
        let solved = challenge.map_or_else(|| game.challenge(chain, owner), Ok)?;
        let solution = local_game::solve(owner, &solved, rng.u64(..))?;
        let (id, _) = game.mint(chain, owner, (&solved, &solution), choices, &[])?;
        let token = Token { id, owner, hash: None, choices };
        if game.entropy == Entropy::Beacon {
            arriving.push(token);
        } else {
            let next = challenge.insert(game.challenge(chain, owner)?);
            enter(chain, Token { hash: Some(next.prev.0), ..token })?;
        }
        bar.inc(1);
    }
    // They share one round, so the clock jumps only once.
    for (token, hash) in arriving.into_iter().zip(game.seal_all(chain, DEV_ACCOUNTS[0].address)?) {
        enter(chain, Token { hash: Some(hash), ..token })?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// Has one of the bots mint every `interval`, unless they are resting for a finale.
pub fn play_for_ever(
    server: &Server,
    game: LocalGame,
    interval: Duration,
    season_length: Option<NonZeroU64>,
) -> ! {
    // They have accounts of their own, so that they never take a player's transaction nonce.
    let bots: Vec<_> = (0..BOTS).map(|n| Address::from_word(keccak256([b'b', n]))).collect();
    let (mut judged, mut was_stuck) = (0, false);
    let mut take_turn = |bot| -> Result<()> {
        if !server.with_chain(|chain| rest(chain, game, bot, season_length))? {
            mint(server, game, bot)?;
        }
        for id in server.with_chain(|chain| game.possible_winners(chain, judged))? {
            server.with_chain(|chain| claim_if_won(chain, game, &bots, id))?;
            judged += 1;
        }
        Ok(())
    };
    loop {
        thread::sleep(interval);
        let outcome = take_turn(bots[fastrand::usize(..bots.len())]);
        let is_stuck = outcome.is_err();
        if !was_stuck {
            output::or_warn(outcome, "the bots cannot play, and will keep trying");
        }
        was_stuck = is_stuck;
    }
}

/// Whether the bots are to rest, as the season is long enough or its finale is on. If so, this
/// seals and closes what is due.
fn rest(
    chain: &mut Chain,
    game: LocalGame,
    bot: Address,
    season_length: Option<NonZeroU64>,
) -> Result<bool> {
    let Some((length, lull)) = season_length.zip(game.lull) else { return Ok(false) };
    let (counts, _) = game.view(chain, &getBooksCall)?.ledger();
    let skip = U256::from(counts.closed.saturating_sub(1));
    let last = game.view(chain, &getSeasonsCall { skip, count: U256::ONE })?.pop();
    let (last_id, finale_at) =
        last.map_or((0, 0), |it| (it.lastId, DEV.schedule.time_of(it.round)));
    if counts.supply - last_id < length.get() && finale_at + FINALE_SECONDS <= chain.clock() {
        return Ok(false);
    }
    game.seal_due(chain, bot)?;
    if counts.closes_from(lull).is_some_and(|from| from + CLOSING_GRACE_SECONDS <= chain.clock()) {
        game.send(chain, bot, &closeSeasonCall)?;
    }
    Ok(true)
}

fn mint(server: &Server, game: LocalGame, bot: Address) -> Result<()> {
    loop {
        let challenge = server.with_chain(|chain| game.challenge(chain, bot))?;
        let solution = local_game::solve(bot, &challenge, fastrand::u64(..))?;
        let has_minted = server.with_chain(|chain| -> Result<_> {
            let nonce = U256::from_be_bytes(solution.nonce);
            if !game.view(chain, &isValidNonceCall { sender: bot, nonce })? {
                return Ok(false);
            }
            chain.set_balance(bot, chain.balance(bot).max(U256::from(2 * game.price.wei())));
            game.seal_due(chain, bot)?;
            let choices = local_game::random_choices(&mut fastrand::Rng::new());
            game.mint(chain, bot, (&challenge, &solution), choices, &[])?;
            Ok(true)
        })?;
        if has_minted {
            return Ok(());
        }
    }
}

fn claim_if_won(chain: &mut Chain, game: LocalGame, bots: &[Address], id: u64) -> Result<()> {
    let token_id = U256::from(id);
    let owner = game.view(chain, &ownerOfCall { tokenId: token_id })?;
    if bots.contains(&owner) && !game.view(chain, &claimableCall { tokenId: token_id })?.is_zero() {
        game.claim(chain, owner, id)?;
    }
    Ok(())
}
