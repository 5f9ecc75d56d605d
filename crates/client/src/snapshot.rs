//! How a game stands at one block.

use std::num::NonZeroU64;

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_engine::ledger::{self, Counts, Funds, Memory};
use dungeon_miners_engine::outlook::Recent;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Curve, Entropy};

use crate::node::{ChainHead, View};
use crate::tokens::{Keccak, no_tokens};
use crate::{Block, Contract, Error, Result, Rules, earlier};

/// Where the seasons, the queue and the pot of a game stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Books {
    /// Of tokens, closes and finales.
    pub counts: Counts,
    /// Of prizes and gifts.
    pub funds: Funds,
    /// The time from which anybody may shut the game down, while anything waits for a round.
    pub shut_down_at: Option<u64>,
}

impl Books {
    pub(crate) fn view(game: &Contract) -> View {
        game.view_of(&abi::getBooksCall)
    }

    pub(crate) fn in_head(game: &Contract, head: &ChainHead) -> Option<Self> {
        abi::getBooksCall::abi_decode_returns(head.output(&Self::view(game))?).ok().map(Self::of)
    }

    fn of(books: dungeon_miners_abi::Books) -> Self {
        let (counts, funds) = books.ledger();
        Self { counts, funds, shut_down_at: Some(books.shutDownAt).filter(|&time| time != 0) }
    }
}

/// A game's settings and counters at one block.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The block.
    pub block: u64,
    /// Of a mint without an item.
    pub price: Price,
    /// The expected number of hashes for one mint.
    pub difficulty: NonZeroU64,
    /// How fast monsters grow.
    pub curve: Curve,
    /// The kind of game, by name. What follows from it is in `rules`.
    pub entropy: Entropy,
    /// How it is played.
    pub rules: Rules,
    /// The newest token's id.
    pub supply: u64,
    /// How many of the newest tokens have no hash on the chain.
    pub arriving: u64,
    /// The id of the last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// The seconds without a mint after which a season can be closed. 0 in a game without seasons.
    pub lull: u32,
    /// A game without seasons has only its counts of tokens here.
    pub books: Books,
    /// In an [earlier] `sealed` game, the block of the newest mint while that token's hash is not stored.
    pub unsealed_block: Option<u64>,
}

impl Snapshot {
    /// The wei that is still to be won, or that tokens hold.
    pub fn pot(&self) -> U256 {
        self.sum(ledger::pot)
    }

    /// The season that a mint would join.
    pub fn season(&self) -> Option<u32> {
        self.rules.has_seasons.then(|| self.books.counts.open_season())
    }

    /// The time from which that season can be closed, unless it has no Miner.
    pub fn closes_at(&self) -> Option<u64> {
        self.books.counts.closes_from(self.lull).filter(|_| !self.is_shut_down())
    }

    /// The newest season that is closed, if the chain has yet to play its finale.
    pub fn awaited_finale(&self) -> Option<u32> {
        let Counts { closed, finales, is_shut_down, .. } = self.books.counts;
        (finales < closed && !is_shut_down).then_some(closed)
    }

    /// Whether any token or finale waits for its round.
    pub fn has_queue(&self) -> bool {
        (self.arriving > 0 && !self.is_shut_down()) || self.awaited_finale().is_some()
    }

    /// Whether the game has ended for good.
    pub fn is_shut_down(&self) -> bool {
        self.books.counts.is_shut_down
    }

    /// The pot, and what a shutdown would refund besides.
    pub(crate) fn reserved(&self) -> U256 {
        self.sum(ledger::reserved)
    }

    /// Refuses as the game would, before any work is done or any key is asked for.
    pub(crate) fn expect_running(&self) -> Result<()> {
        match self.is_shut_down() {
            true => Err(Error::refused(abi::GameShutDown {}, None)),
            false => Ok(()),
        }
    }

    /// One of the ledger's sums that need no run. Without seasons, each is the pot.
    fn sum(&self, of: fn(&Memory<Recent<Keccak>>) -> u128) -> U256 {
        if !self.rules.has_seasons {
            return U256::from(prize::pot(self.price, self.supply, self.last_claimed));
        }
        let (Books { counts, funds, .. }, runs) = (self.books, no_tokens(self.curve));
        U256::from(of(&Memory { counts, funds, ..Memory::new(runs, self.price) }))
    }

    /// How many tokens have their hashes on the chain.
    pub fn sealed_supply(&self) -> u64 {
        self.supply - self.arriving
    }

    /// The same game at a slightly earlier block, or `None` if it had not been deployed.
    pub(crate) async fn back_to(&self, game: &Contract, block: u64) -> Result<Option<Self>> {
        let then = block.into();
        let Some(supply) = earlier::if_present(game.view(abi::totalSupplyCall, then).await)? else {
            return Ok(None);
        };
        let sealed = match self.rules.has_rounds {
            true => game.view(abi::sealedSupplyCall, then).await?,
            false => supply,
        };
        let (supply, sealed) = (supply.saturating_to(), sealed.saturating_to());
        let books = match self.rules.has_seasons {
            true => Books::of(game.view(abi::getBooksCall, then).await?),
            false => {
                Books { counts: Counts { supply, sealed, ..Counts::default() }, ..Books::default() }
            }
        };
        let last_claimed = game.view(abi::lastClaimedCall, then).await?.saturating_to();
        let arriving = supply.saturating_sub(sealed);
        Ok(Some(Self { supply, arriving, last_claimed, books, ..self.before_any_mint(block) }))
    }

    /// The same game as it was deployed.
    pub(crate) fn before_any_mint(&self, block: u64) -> Self {
        let (supply, arriving, last_claimed, books, unsealed_block) = Default::default();
        Self { block, supply, arriving, last_claimed, books, unsealed_block, ..*self }
    }

    pub(crate) async fn read(game: &Contract) -> Result<Self> {
        let views = [
            game.view_of(&abi::priceCall),
            game.view_of(&abi::difficultyCall),
            game.view_of(&abi::curveCall),
            game.view_of(&abi::entropyCall),
            game.view_of(&abi::totalSupplyCall),
            game.view_of(&abi::sealedSupplyCall),
            game.view_of(&abi::lastClaimedCall),
            earlier::unsealed_view(game),
            game.view_of(&abi::lullCall),
            Books::view(game),
        ];
        let head = game.node.read_head(&views, Block::Latest).await?;
        let [price, difficulty, curve, entropy, supply, sealed, last_claimed, unsealed, lull, _] =
            &views;
        let decode = || {
            let entropy = Entropy::from_id(head.number(entropy)?.try_into().ok()?)?;
            let (books, supply) = (Books::in_head(game, &head), head.number(supply)?);
            let rules = Rules::of(entropy, books.is_some());
            let sealed = if rules.has_rounds { head.number(sealed)? } else { supply };
            let counts = Counts { supply, sealed, ..Counts::default() };
            Some(Self {
                block: head.block,
                price: Price::from_wei(head.get(price)?.try_into().ok()?)?,
                difficulty: NonZeroU64::new(head.number(difficulty)?)?,
                curve: Curve::from_id(head.number(curve)?.try_into().ok()?)?,
                entropy,
                rules,
                supply,
                arriving: supply.checked_sub(sealed)?,
                lull: head.number(lull).unwrap_or(0).try_into().ok()?,
                books: books
                    .filter(|_| rules.has_seasons)
                    .unwrap_or(Books { counts, ..Books::default() }),
                last_claimed: head.number(last_claimed)?,
                unsealed_block: head.number(unsealed).filter(|&block| block != 0),
            })
        };
        match decode() {
            Some(at) => Ok(at),
            // A plain call tells why.
            None => game.constant(abi::priceCall).await.and(Err(game.unrecognised())),
        }
    }
}
