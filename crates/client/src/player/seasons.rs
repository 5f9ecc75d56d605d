//! Closes, gifts and the shutdown. Anybody may make each.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{
    NothingAwaited, SeasonClosed, TooEarly, shutDownCall, sponsorCall,
};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_decisions::job::{Goal, Job};

use crate::{Error, Player, Result, Sent, Snapshot};

/// A season that takes no more Miners.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClosedSeason {
    /// From 1.
    pub season: u32,
    /// Its newest token.
    pub last_id: u64,
    /// Its finale's round, unless it has none yet.
    pub round: Option<u64>,
    /// The transaction.
    pub sent: Sent,
}

/// ETH that went into the pot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gift {
    /// In wei.
    pub amount: U256,
    /// The payment.
    pub sent: Sent,
    /// Whether an earlier run made it, perhaps of another amount.
    pub is_earlier: bool,
}

impl Player {
    /// The job of [`Player::close_season`], and if it `plays_finale` of [`Player::play_finale`] too.
    /// That one is only the finale's, if a season is closed already and no other can be.
    ///
    /// # Errors
    ///
    /// As those two, and it sends nothing.
    pub async fn plan_close(&self, plays_finale: bool) -> Result<Job> {
        self.job(&Goal::Close { plays_finale }).await
    }

    /// Closes the open season. It needs no relay, so that a game whose beacon has stopped can end.
    ///
    /// # Errors
    ///
    /// `NoSeasons`, or as [`Player::send`]. The game refuses with `EmptySeason`, `TooEarly` or
    /// `GameShutDown`.
    pub async fn close_season(&self) -> Result<ClosedSeason> {
        let sent = self.finish(&Goal::Close { plays_finale: false }).await?;
        let closed = sent.event::<SeasonClosed>(self.game.address())?;
        let (season, last_id) = (closed.season as u32, closed.lastId.saturating_to());
        Ok(ClosedSeason { season, last_id, round: Some(closed.round).filter(|&it| it != 0), sent })
    }

    /// Waits for the round of a closed season's finale, and seals it unless somebody else has.
    ///
    /// # Errors
    ///
    /// `NoSeasons`, `NoRelay`, the refusal `EmptySeason` for a season that is not closed, or as
    /// [`Player::send`].
    pub async fn play_finale(&self, season: u32) -> Result<()> {
        self.run(&Goal::Finale { season }).await.map(drop)
    }

    /// Gives `wei` to the pot. If it finds that a gift which was left open has gone through, it gives
    /// that one and pays nothing.
    ///
    /// # Errors
    ///
    /// `NoSeasons`, or as [`Player::send`]. The game refuses with `InvalidGift` or `GameShutDown`.
    pub async fn sponsor(&self, wei: U256) -> Result<Gift> {
        self.running_seasons().await?;
        self.game.expect_fair().await?;
        let game = self.game.contract();
        loop {
            let request = game.request(&sponsorCall).value(wei);
            let sent = self.sender.submit(Some(game), request, SEAL_GAS_MARGIN).await?;
            // One that a reorg has undone for good has paid nothing.
            if let Some(sent) = self.confirmed(sent).await? {
                let (amount, is_earlier) = (sent.record.value, sent.record.is_inherited);
                return Ok(Gift { amount, sent, is_earlier });
            }
        }
    }

    /// Checks that [`Player::shut_down`] would go ahead, and sends nothing.
    ///
    /// # Errors
    ///
    /// `NoSeasons`; `BeaconStillServed` while a seal would keep the game going; or the game's
    /// refusal, which is `NothingAwaited`, `TooEarly` or `GameShutDown`.
    pub async fn may_shut_down(&self) -> Result<()> {
        let (at, now) = (self.running_seasons().await?, self.game.node().time().await?);
        match at.books.shut_down_at {
            None => return Err(Error::refused(NothingAwaited {}, None)),
            Some(time) if now < time => {
                return Err(Error::refused(TooEarly { allowedAt: time }, Some(now)));
            }
            Some(_) => {}
        }
        let beacon = self.game.known_beacon().await?;
        let round = self.game.queue(&at).await?.first().map_or(0, |oldest| oldest.round);
        let served = match round {
            0 => beacon.expect_relay().await,
            _ => beacon.round(round).await.map(drop),
        };
        match served {
            Ok(()) => Err(Error::BeaconStillServed { round }),
            Err(Error::NoRelay { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Ends a game whose beacon has stopped, for good. Tokens can then claim back what nobody has won.
    ///
    /// # Errors
    ///
    /// As [`Player::may_shut_down`] and [`Player::send`].
    pub async fn shut_down(&self) -> Result<Sent> {
        self.may_shut_down().await?;
        self.send(self.game.contract(), shutDownCall, SEAL_GAS_MARGIN).await
    }

    async fn running_seasons(&self) -> Result<Snapshot> {
        let at = self.game.snapshot().await?;
        at.expect_running()?;
        if at.rules.has_seasons { Ok(at) } else { Err(Error::NoSeasons) }
    }
}
