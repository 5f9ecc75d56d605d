//! Reading a game.
//!
//! Runs are replayed here, from token hashes that come a thousand to a call. A [`Snapshot`] names
//! one block, and every read that follows from it is made at that block, so pages cannot disagree.

mod arrivals;
mod few;
mod pages;
mod register;
mod view;

use std::ops::RangeInclusive;
use std::sync::{Arc, Once};

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_abi::{Awaited, Season};
use dungeon_miners_chain::dev;
use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_engine::outlook::Recent;
use dungeon_miners_programs::GAME;
use tokio::sync::OnceCell;

pub use self::view::GameView;
use crate::store::Store;
use crate::tokens::Keccak;
use crate::{
    Beacon, Block, Challenge, Contract, Deployment, Endpoint, Error, Fairness, Found, Node, Notice,
    PastPayout, Prizes, Result, Rig, Snapshot, Token, Tokens, earlier, history, mining,
};

/// A game on a chain, as a [`Locator`](crate::Locator) opens it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    contract: Contract,
    deployment: Arc<Deployment>,
    /// Whether that came from a file.
    pub(crate) is_listed: bool,
    relays: Arc<[Endpoint]>,
    /// The folder of its chain.
    pub(crate) store: Store,
    beacon: Arc<OnceCell<Option<Beacon>>>,
    unfairness_told: Arc<Once>,
}

impl Game {
    pub(crate) fn new(
        node: &Node,
        deployment: Deployment,
        is_listed: bool,
        relays: Vec<Endpoint>,
        store: Store,
    ) -> Self {
        let contract = Contract::new(node, &GAME, deployment.game);
        let (deployment, relays) = (Arc::new(deployment), relays.into());
        Self {
            contract,
            deployment,
            is_listed,
            relays,
            store,
            beacon: Arc::default(),
            unfairness_told: Arc::new(Once::new()),
        }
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
        Snapshot::read(&self.contract).await
    }

    /// The beacon that its rounds come from. Only an [earlier] release's `instant` or `sealed` game
    /// has none.
    pub async fn beacon(&self) -> Result<Option<&Beacon>> {
        let open =
            async || match earlier::if_present(self.contract.constant(abi::beaconCall).await)? {
                Some(at) => {
                    Beacon::open(self.node(), at, &self.relays, &self.store).await.map(Some)
                }
                None => Ok(None),
            };
        Ok(self.beacon.get_or_try_init(open).await?.as_ref())
    }

    /// For a caller that has met a round, and so knows that there is a beacon.
    pub(crate) async fn known_beacon(&self) -> Result<&Beacon> {
        self.beacon().await?.ok_or_else(|| self.contract.unrecognised())
    }

    /// Whether its outcomes can be foreseen.
    pub async fn fairness(&self, at: &Snapshot) -> Result<Fairness> {
        Ok(Fairness::of(self.chain_id(), at.entropy, self.beacon().await?.map(Beacon::key)))
    }

    /// Checks that it may be paid. If it may though it is not fair, that is told once.
    ///
    /// # Errors
    ///
    /// `PublicBeaconKey`, or the endpoint's failure.
    pub async fn expect_fair(&self) -> Result<()> {
        if self.chain_id() == dev::CHAIN_ID {
            return Ok(());
        }
        let fairness = self.fairness(&self.snapshot().await?).await?;
        if fairness.refuses_payment() {
            return Err(Error::PublicBeaconKey);
        } else if fairness != Fairness::Fair {
            self.unfairness_told.call_once(|| self.node().notify(Notice::Unfair(fairness)));
        }
        Ok(())
    }

    /// Checks that a Miner may be paid for now: that the game is fit for it, and that a relay is up if
    /// the Miner will wait for a round.
    ///
    /// # Errors
    ///
    /// `PublicBeaconKey`, `NoRelay`, or the endpoint's failure.
    pub async fn expect_relay(&self, at: &Snapshot) -> Result<()> {
        self.expect_fair().await?;
        match at.rules.has_rounds {
            true => self.known_beacon().await?.expect_relay().await,
            false => Ok(()),
        }
    }

    /// The oldest thousand of the tokens and finales that wait for their rounds.
    pub async fn queue(&self, at: &Snapshot) -> Result<Vec<Awaited>> {
        arrivals::queue(self, at).await
    }

    /// Every closed season, oldest first.
    pub async fn seasons(&self, at: &Snapshot) -> Result<Vec<Season>> {
        arrivals::seasons(self, at).await
    }

    /// The tokens `ids`, and as many after them as their runs need. In a beacon game, a token has
    /// its hash here, and a season its finale, as soon as a relay has the round. That may be before
    /// the chain does.
    pub async fn tokens(&self, at: &Snapshot, ids: RangeInclusive<u64>) -> Result<Tokens> {
        let (game, first, sealed) = (&self.contract, (*ids.start()).max(1), at.sealed_supply());
        let last = ids.end().saturating_add(LAST_CHAMBER.into()).min(at.supply);
        let closes = self.seasons(at).await?.iter().map(Season::close).collect();
        if last > sealed || (last == sealed && at.rules.has_seasons) {
            let ids = first.min(Recent::<Keccak>::first_needed(sealed))..=last;
            let stored = pages::stored_tokens(game, ids, at.block.into()).await?;
            let mut tokens = arrivals::look_ahead(self, at, stored, closes).await?;
            tokens.keep_since(first);
            return Ok(tokens);
        }
        let mut tokens = pages::stored_tokens(game, first..=last, at.block.into()).await?;
        if let Some(newest) = tokens.last_mut().filter(|token| token.hash.is_none()) {
            newest.hash = earlier::hash_in_next_block(game, newest.id).await?;
        }
        Ok(Tokens::new(at.curve, tokens).with_closes(closes))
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
        let call = abi::tokenURICall { tokenId: U256::from(id) };
        earlier::view_knowing_hash(&self.contract, call, at.block, at.unsealed_block).await
    }

    /// Mines until it has a nonce for `sender`, starting over whenever a mint voids the work.
    /// Dropping the future stops the threads.
    ///
    /// # Errors
    ///
    /// `Threads`, or a failure to read the challenge.
    pub async fn find_nonce(&self, at: &Snapshot, sender: Address, rig: Rig) -> Result<Found> {
        mining::find_nonce(&self.contract, at, sender, rig).await
    }

    /// Whether another's mint is known to have voided `challenge`. A silent endpoint is no sign.
    pub async fn is_stale(&self, challenge: &Challenge) -> bool {
        mining::is_stale(&self.contract, challenge).await
    }

    /// What each token has won, and can collect.
    pub async fn prizes(&self, at: &Snapshot) -> Result<Prizes> {
        self.prizes_among(at, &self.undecided(at).await?).await
    }

    /// As [`Game::prizes`], for a caller that has read every token.
    pub async fn prizes_among(&self, at: &Snapshot, tokens: &Tokens) -> Result<Prizes> {
        let newest = match at.rules.has_seasons && tokens.ahead.is_none() {
            true => &self.undecided(at).await?,
            false => tokens,
        };
        Prizes::read(&self.contract, at, newest, &self.kept()).await
    }

    /// The folder for what need not be read again.
    fn kept(&self) -> Store {
        self.store.within("games").within(self.address().to_string())
    }

    /// The tokens whose prizes the chain does not tell.
    pub(crate) async fn undecided(&self, at: &Snapshot) -> Result<Tokens> {
        self.tokens(at, Prizes::first_needed(at)..=at.supply).await
    }

    /// Those of `ids` that `owner` holds.
    pub async fn owned_by(&self, at: &Snapshot, owner: Address, ids: &[u64]) -> Result<Vec<u64>> {
        let owners = self.owners(at, ids).await?;
        Ok(owners.into_iter().filter_map(|(id, theirs)| (theirs == owner).then_some(id)).collect())
    }

    pub(crate) async fn owners(&self, at: &Snapshot, ids: &[u64]) -> Result<Vec<(u64, Address)>> {
        let owners =
            self.contract.view_each(|id| abi::ownerOfCall { tokenId: id }, ids, at.block).await?;
        Ok(ids.iter().zip(owners).filter_map(|(&id, owner)| Some((id, owner?))).collect())
    }

    /// The newest Miner of `owner` that has won a prize, and not collected it.
    ///
    /// If none has, but one lacks only its rounds to be out of the dungeon, it waits for those: 18
    /// seconds at most. So a caller that mints until it wins stops at the mint that wins.
    ///
    /// # Errors
    ///
    /// `NoRelay` from that wait, or a failure to read.
    pub async fn best_prize(&self, owner: Address) -> Result<Option<u64>> {
        let at = self.snapshot().await?;
        let tokens = self.undecided(&at).await?;
        match self.newest_winner(&at, &tokens, owner).await? {
            None if arrivals::await_exit(self, &at, &tokens, owner).await? => {
                self.newest_winner(&at, &self.undecided(&at).await?, owner).await
            }
            best => Ok(best),
        }
    }

    async fn newest_winner(
        &self,
        at: &Snapshot,
        tokens: &Tokens,
        owner: Address,
    ) -> Result<Option<u64>> {
        let prizes = self.prizes_among(at, tokens).await?;
        let mut winners = prizes.holders();
        winners.retain(|&id| prizes.has_own_prize(id));
        Ok(self.owned_by(at, owner, &winners).await?.pop())
    }

    /// Every claim of a prize so far, oldest first.
    ///
    /// # Errors
    ///
    /// `SearchUnfinished`, after which another call goes on from there; `LogsMissing`; or the
    /// endpoint's failure.
    pub async fn payouts(&self, at: &Snapshot) -> Result<Vec<PastPayout>> {
        history::payouts(&self.contract, at, self.deployment.block, &self.store).await
    }

    /// The prize money in wei that `account` refused, and can withdraw.
    pub async fn owed(&self, account: Address, block: Block) -> Result<U256> {
        self.contract.view(abi::owedCall { account }, block).await
    }

    /// The treasury's address, and the wei that it is due.
    pub async fn treasury(&self, at: &Snapshot) -> Result<(Address, U256)> {
        let block = at.block.into();
        let treasury = self.contract.view(abi::treasuryCall, block).await?;
        let reserved = at.reserved() + self.contract.view(abi::totalOwedCall, block).await?;
        Ok((treasury, self.node().balance(self.address(), block).await?.saturating_sub(reserved)))
    }
}
