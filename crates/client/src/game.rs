//! Reading a game.
//!
//! Runs are replayed here, from token hashes that come a thousand to a call. A [`Snapshot`] names
//! one block, and every read that follows from it is made at that block, so pages cannot disagree.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::Arc;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IBeaconGame::sealedSupplyCall;
use dungeon_miners_abi::IDungeonMiners::{self as abi, Claimed, getTokensCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Curve, LAST_CHAMBER, Mode};
use dungeon_miners_programs::GAME;
use tokio::sync::OnceCell;

use crate::node::events_of;
use crate::{Beacon, Block, Contract, Deployment, Endpoint, Error, Node, Result, Token, Tokens};

/// A game on a chain, as a [`Locator`](crate::Locator) opens it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    contract: Contract,
    deployment: Arc<Deployment>,
    /// Whether that came from a file.
    pub(crate) is_listed: bool,
    pub(crate) relays: Arc<[Endpoint]>,
    pub(crate) beacon: Arc<OnceCell<Option<Beacon>>>,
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
    /// Where token hashes come from.
    pub mode: Mode,
    /// The newest token's id.
    pub supply: u64,
    /// How many of a beacon game's newest tokens have no hash on the chain.
    pub arriving: u64,
    /// The id of the last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// The block of the newest mint, while that token's hash is not stored.
    pub unsealed_block: Option<u64>,
}

impl Snapshot {
    /// In wei.
    pub fn pot(&self) -> U256 {
        U256::from(prize::pot(self.price, self.supply, self.last_claimed))
    }

    /// How many tokens of a beacon game have their hashes on the chain.
    pub fn sealed_supply(&self) -> u64 {
        self.supply - self.arriving
    }

    /// Where to call views that need the newest hash, which its own block does not yet know.
    pub fn view_block(&self) -> Block {
        if self.unsealed_block == Some(self.block) { Block::Pending } else { self.block.into() }
    }
}

/// How a claimed prize was split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payout {
    /// The Miner that escaped.
    pub id: u64,
    /// Its owner.
    pub winner: Address,
    /// The winner's part, in wei.
    pub first: U256,
    /// The Miner that drew the second prize.
    pub second_id: u64,
    /// Its owner.
    pub second_winner: Address,
    /// The second prize, in wei.
    pub second: U256,
}

impl From<Claimed> for Payout {
    fn from(claimed: Claimed) -> Self {
        Self {
            id: claimed.tokenId.saturating_to(),
            winner: claimed.winner,
            first: claimed.first,
            second_id: claimed.secondTokenId.saturating_to(),
            second_winner: claimed.secondWinner,
            second: claimed.second,
        }
    }
}

impl Game {
    pub(crate) fn new(
        node: &Node,
        deployment: Deployment,
        is_listed: bool,
        relays: Vec<Endpoint>,
    ) -> Self {
        let contract = Contract::new(node, &GAME, deployment.game);
        let (deployment, relays) = (Arc::new(deployment), relays.into());
        Self { contract, deployment, is_listed, relays, beacon: Arc::default() }
    }

    /// Where it is.
    pub fn address(&self) -> Address {
        self.contract.address()
    }

    /// The id of its chain.
    pub fn chain_id(&self) -> u64 {
        self.deployment.chain_id
    }

    /// What its deployment file says; or only its chain and address, if it was opened without one.
    pub fn deployment(&self) -> &Deployment {
        &self.deployment
    }

    /// The endpoint that it is read through.
    pub fn node(&self) -> &Node {
        &self.contract.node
    }

    /// For any call that has no method here.
    pub fn contract(&self) -> &Contract {
        &self.contract
    }

    /// The game as of the latest block.
    pub async fn snapshot(&self) -> Result<Snapshot> {
        let (game, block) = (&self.contract, self.node().block_number().await?);
        let requests = [
            game.request(&abi::priceCall),
            game.request(&abi::difficultyCall),
            game.request(&abi::curveCall),
            game.request(&abi::entropyCall),
            game.request(&abi::totalSupplyCall),
            game.request(&abi::lastClaimedCall),
            game.request(&abi::unsealedBlockCall),
        ];
        let words = game.call_all(&requests, block.into()).await?;
        let word =
            |index: usize| Some(U256::from_be_bytes::<32>(words[index][..].try_into().ok()?));
        let decode = || {
            Some(Snapshot {
                block,
                price: Price::from_wei(word(0)?.try_into().ok()?)?,
                difficulty: NonZeroU64::new(word(1)?.try_into().ok()?)?,
                curve: Curve::from_id(word(2)?.try_into().ok()?)?,
                mode: Mode::from_id(word(3)?.try_into().ok()?)?,
                supply: word(4)?.try_into().ok()?,
                arriving: 0,
                last_claimed: word(5)?.try_into().ok()?,
                unsealed_block: Some(word(6)?.try_into().ok()?).filter(|&block| block != 0),
            })
        };
        let mut at = decode().ok_or_else(|| game.unrecognised())?;
        if at.mode == Mode::Beacon {
            let sealed = game.view(sealedSupplyCall, block.into()).await?;
            at.arriving = at.supply.saturating_sub(sealed.saturating_to());
        }
        Ok(at)
    }

    /// The tokens `ids`, and as many after them as their runs need. In a beacon game, a token has
    /// its hash here as soon as a relay has its round, which may be before the chain does.
    pub async fn tokens(&self, at: &Snapshot, ids: RangeInclusive<u64>) -> Result<Tokens> {
        let (game, first) = (&self.contract, (*ids.start()).max(1));
        let last = ids.end().saturating_add(LAST_CHAMBER.into()).min(at.supply);
        let page = |start| {
            let count = u64::min(last - start + 1, MAX_TOKENS_PAGE.into());
            game.request(&getTokensCall { firstId: U256::from(start), count: U256::from(count) })
        };
        let pages: Vec<_> = (first..=last).step_by(MAX_TOKENS_PAGE.into()).map(page).collect();
        let mut tokens = Vec::new();
        for page in game.call_all(&pages, at.block.into()).await? {
            for token in self.node().decode::<getTokensCall>(&page)? {
                let choices = token.choices().ok_or_else(|| game.unrecognised())?;
                let id = first + tokens.len() as u64;
                tokens.push(Token { id, owner: token.owner, hash: token.known_hash(), choices });
            }
        }
        if tokens.len() != (first..=last).count() {
            return Err(self.node().garbled("too few tokens"));
        }
        if at.arriving > 0 && last > at.sealed_supply() {
            let coming = self.coming_hashes(at, last).await?;
            for token in tokens.iter_mut().filter(|token| token.id > at.sealed_supply()) {
                token.hash = coming.get((token.id - at.sealed_supply() - 1) as usize).copied();
            }
        } else if let Some(newest) = tokens.last_mut().filter(|token| token.hash.is_none()) {
            // A quiet chain stays in the block of its last mint, whose hash only the next knows.
            let call = abi::hashOfCall { tokenId: U256::from(newest.id) };
            match game.view(call, Block::Pending).await {
                Ok(hash) => newest.hash = Some(hash.0),
                Err(error) if error.is_overtaken() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Tokens::new(at.curve, tokens))
    }

    /// One token, with all that its run needs.
    ///
    /// # Errors
    ///
    /// `NoSuchMiner`, or a failure to read.
    pub async fn token(&self, at: &Snapshot, id: u64) -> Result<(Token, Tokens)> {
        let tokens = self.tokens(at, id..=id).await?;
        let token = *tokens.get(id).ok_or(Error::NoSuchMiner { id, supply: at.supply })?;
        Ok((token, tokens))
    }

    /// A Miner's owner now.
    pub async fn owner(&self, id: u64) -> Result<Address> {
        self.contract.view(abi::ownerOfCall { tokenId: U256::from(id) }, Block::Latest).await
    }

    /// What `tokenURI` gives for a Miner.
    pub async fn token_uri(&self, at: &Snapshot, id: u64) -> Result<String> {
        self.contract.view(abi::tokenURICall { tokenId: U256::from(id) }, at.view_block()).await
    }

    /// The prize money in wei that `account` refused, and can withdraw.
    pub async fn owed(&self, account: Address, block: Block) -> Result<U256> {
        self.contract.view(abi::owedCall { account }, block).await
    }

    /// The treasury's address, and the wei that it is due.
    pub async fn treasury(&self, at: &Snapshot) -> Result<(Address, U256)> {
        let block = at.block.into();
        let treasury = self.contract.view(abi::treasuryCall, block).await?;
        let reserved = at.pot() + self.contract.view(abi::totalOwedCall, block).await?;
        Ok((treasury, self.node().balance(self.address(), block).await?.saturating_sub(reserved)))
    }

    /// Every claim so far, oldest first. They come from the logs, which not every endpoint searches.
    pub async fn payouts(&self, at: &Snapshot) -> Result<Vec<Payout>> {
        match at.last_claimed {
            0 => Ok(Vec::new()),
            _ => self.payouts_in(self.deployment.block.min(at.block)..=at.block).await,
        }
    }

    pub(crate) async fn payouts_in(&self, blocks: RangeInclusive<u64>) -> Result<Vec<Payout>> {
        let filter = events_of::<Claimed>(self.address());
        let claims = self.node().events::<Claimed>(filter, blocks).await?;
        Ok(claims.into_iter().map(|(claimed, _)| claimed.into()).collect())
    }
}
