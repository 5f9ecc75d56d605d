//! Reading a game.
//!
//! Runs are replayed here, from token hashes that come a thousand to a call. A [`Snapshot`] names
//! one block, and every read that follows from it is made at that block, so pages cannot disagree.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::sync::Arc;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::sealedSupplyCall;
use dungeon_miners_abi::IDungeonMiners::{self as abi, getTokensCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Curve, Entropy, LAST_CHAMBER};
use dungeon_miners_programs::GAME;
use tokio::sync::OnceCell;

use crate::node::Stride;
use crate::store::Store;
use crate::{Beacon, Block, Contract, Deployment, Endpoint, Error, Node, Result, Token, Tokens};

/// How many tokens to ask for in a call. The second size fits a result of 100,000 bytes.
const PAGE_SIZES: &[u64] = &[MAX_TOKENS_PAGE as u64, 250, 50, 10];

/// Pages in one batch. Ten are 3 MB, well inside a node's usual limit.
const BATCH_SIZE: usize = 10;

/// A game on a chain, as a [`Locator`](crate::Locator) opens it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Game {
    contract: Contract,
    deployment: Arc<Deployment>,
    /// Whether that came from a file.
    pub(crate) is_listed: bool,
    pub(crate) relays: Arc<[Endpoint]>,
    /// The folder of its chain.
    pub(crate) store: Store,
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
    pub mode: Entropy,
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
        Self { contract, deployment, is_listed, relays, store, beacon: Arc::default() }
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
        let game = &self.contract;
        let probes = [
            game.probe(&abi::priceCall),
            game.probe(&abi::difficultyCall),
            game.probe(&abi::curveCall),
            game.probe(&abi::entropyCall),
            game.probe(&abi::totalSupplyCall),
            game.probe(&abi::lastClaimedCall),
            game.probe(&abi::unsealedBlockCall),
            game.probe(&sealedSupplyCall),
        ];
        let glance = self.node().glance(&probes, Block::Latest).await?;
        let number = |index: usize| glance.number(&probes[index]);
        let decode = || {
            let (mode, supply) = (Entropy::from_id(number(3)?.try_into().ok()?)?, number(4)?);
            Some(Snapshot {
                block: glance.block,
                price: Price::from_wei(glance.get(&probes[0])?.try_into().ok()?)?,
                difficulty: NonZeroU64::new(number(1)?)?,
                curve: Curve::from_id(number(2)?.try_into().ok()?)?,
                mode,
                supply,
                arriving: if mode == Entropy::Beacon {
                    supply.checked_sub(number(7)?)?
                } else {
                    0
                },
                last_claimed: number(5)?,
                unsealed_block: Some(number(6)?).filter(|&block| block != 0),
            })
        };
        match decode() {
            Some(at) => Ok(at),
            // A plain call tells why.
            None => game.constant(abi::priceCall).await.and(Err(game.unrecognised())),
        }
    }

    /// The tokens `ids`, and as many after them as their runs need. In a beacon game, a token has
    /// its hash here as soon as a relay has its round, which may be before the chain does.
    pub async fn tokens(&self, at: &Snapshot, ids: RangeInclusive<u64>) -> Result<Tokens> {
        let (game, first) = (&self.contract, (*ids.start()).max(1));
        let last = ids.end().saturating_add(LAST_CHAMBER.into()).min(at.supply);
        let mut tokens = self.stored_tokens(first..=last, at.block.into()).await?;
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

    /// In batches of pages, each as large as the endpoint allows.
    async fn stored_tokens(&self, ids: RangeInclusive<u64>, block: Block) -> Result<Vec<Token>> {
        let (game, node, (first, last)) = (&self.contract, self.node(), ids.into_inner());
        let (mut tokens, mut stride, mut is_batching) = (Vec::new(), Stride::new(PAGE_SIZES), true);
        while let next = first + tokens.len() as u64
            && next <= last
        {
            let count_from = |start: u64| stride.size().min(last - start + 1);
            let pages = (next..=last).step_by(stride.size() as usize).take(BATCH_SIZE);
            let counts: Vec<_> = pages.clone().map(count_from).collect();
            let page = |start| getTokensCall {
                firstId: U256::from(start),
                count: U256::from(count_from(start)),
            };
            let requests: Vec<_> = pages.map(|start| game.request(&page(start))).collect();
            let mut answers = vec![None; requests.len()];
            if is_batching && requests.len() > 1 {
                answers = node.try_batch(&requests, block).await;
                is_batching = answers.iter().any(Option::is_some);
            }
            for ((request, answer), count) in requests.into_iter().zip(answers).zip(counts) {
                let answer = match answer {
                    Some(answer) => Ok(answer),
                    None if count > PAGE_SIZES[PAGE_SIZES.len() - 1] => {
                        node.call_briefly(request, block).await
                    }
                    None => node.call(request, block).await,
                };
                if let Err(error) = &answer
                    && node.may_be_too_much(error).await
                    && stride.shrink_below(count)
                {
                    is_batching = true;
                    break;
                }
                let page = node.decode::<getTokensCall>(&game.explained(answer).await?)?;
                if page.len() as u64 != count {
                    return Err(node.garbled("the wrong number of tokens"));
                }
                for token in page {
                    let choices = token.choices().ok_or_else(|| game.unrecognised())?;
                    let id = first + tokens.len() as u64;
                    tokens.push(Token {
                        id,
                        owner: token.owner,
                        hash: token.known_hash(),
                        choices,
                    });
                }
                stride.succeed();
            }
        }
        Ok(tokens)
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
        let (game, call) = (&self.contract, abi::tokenURICall { tokenId: U256::from(id) });
        // In its own block the newest token is shown as arriving, which is no refusal.
        if at.view_block().is_pending()
            && let Ok(uri) = self.node().view(self.address(), call.clone(), Block::Pending).await
        {
            return Ok(uri);
        }
        game.view(call, at.block.into()).await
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
}
