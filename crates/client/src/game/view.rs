//! One view of a game, from which all that is told of it follows.

use alloy_primitives::Address;
use dungeon_miners_engine::LAST_CHAMBER;

use super::few;
use super::register::Register;
use crate::tokens::is_finished;
use crate::{Error, Game, OutOfDate, Prizes, Result, Snapshot, Token, Tokens};

/// The owners of this many of the newest winners are asked for.
const NAMED_WINNERS: usize = 10;

/// A game at one block, as it will be once every published round is sealed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameView {
    /// What the chain has.
    pub at: Snapshot,
    /// Those that were asked for, and all that their runs need.
    pub tokens: Tokens,
    /// Whose the pot is.
    pub prizes: Prizes,
    /// What it lacks, if it is not up to date.
    pub out_of_date: Option<OutOfDate>,
}

impl GameView {
    /// Whether what it lacks could change a Miner's run or its own prize. Any token can still draw
    /// a second prize.
    pub fn may_be_behind_on(&self, token: &Token) -> bool {
        let close = self.tokens.closes().get(self.tokens.season_of(token.id) as usize - 1);
        let awaits_finale = close
            .is_some_and(|it| it.seed.is_none() && token.id + u64::from(LAST_CHAMBER) > it.last_id);
        self.out_of_date.is_some() && (awaits_finale || !is_finished(&self.tokens.miner(token)))
    }
}

impl Game {
    /// With every token. Old ones come from the data folder, so one that has no money and is not a
    /// recent winner may have another owner by now.
    pub async fn view_of_all(&self) -> Result<GameView> {
        let at = self.snapshot().await?;
        let mut register = Register::read(self, &at).await?;
        register.note_ends();
        let prizes = self.prizes_among(&at, &register.tokens).await?;
        let winners = prizes.wins().iter().rev().take(NAMED_WINNERS).map(|win| win.id);
        register.ask_owners(winners.chain(prizes.holders())).await?;
        let tokens = register.close();
        Ok(GameView { at, out_of_date: tokens.out_of_date.clone(), tokens, prizes })
    }

    /// With the tokens of [`Game::tokens_of`].
    pub async fn view_of_owner(&self, owner: Address) -> Result<GameView> {
        let at = self.snapshot().await?;
        self.view_with(at, self.tokens_of(&at, owner).await?).await
    }

    /// With one token, and all that its run needs.
    ///
    /// # Errors
    ///
    /// `NoSuchMiner`, or a failure to read.
    pub async fn view_of_miner(&self, id: u64) -> Result<(Token, GameView)> {
        let at = self.snapshot().await?;
        let missing = || Error::NoSuchMiner { id, supply: at.supply };
        if !(1..=at.supply).contains(&id) {
            return Err(missing());
        }
        // A run that reaches the newest tokens is read with them, so that both have the same rounds.
        let needed = Prizes::first_needed(&at);
        let is_old = id + u64::from(LAST_CHAMBER) < needed;
        let first = if is_old { needed } else { needed.min(id) };
        let mut view = self.view_with(at, self.tokens(&at, first..=at.supply).await?).await?;
        if is_old {
            view.tokens = self.tokens(&at, id..=id).await?;
        }
        Ok((*view.tokens.get(id).ok_or_else(missing)?, view))
    }

    /// At least the undecided tokens, and those that `owner` holds with all that their runs need.
    /// Old ones may come from the data folder, so another's may have changed hands.
    pub async fn tokens_of(&self, at: &Snapshot, owner: Address) -> Result<Tokens> {
        if !Register::is_kept(self)
            && let Some(tokens) = few::tokens_of(self, at, owner).await?
        {
            return Ok(tokens);
        }
        let mut register = Register::read(self, at).await?;
        register.find_all_of(owner).await?;
        Ok(register.close())
    }

    async fn view_with(&self, at: Snapshot, tokens: Tokens) -> Result<GameView> {
        let prizes = self.prizes_among(&at, &tokens).await?;
        Ok(GameView { at, out_of_date: tokens.out_of_date.clone(), tokens, prizes })
    }
}
