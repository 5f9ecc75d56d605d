//! A deployed game, read over JSON-RPC.
//!
//! Runs are replayed here, from token hashes that come a thousand to a call. A [`Snapshot`] names
//! one block, and every read that follows from it is made at that block, so pages cannot disagree.

mod connect;
mod refusal;

use std::fmt;
use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, U256};
use alloy_rpc_types_eth::TransactionRequest;
use alloy_sol_types::{SolCall, SolEvent};
use anyhow::{Context, Result, anyhow, ensure};
use dungeon_miners_abi::IDungeonMiners::{self as abi, getTokensCall};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Curve, Entropy, LAST_CHAMBER, Status};

pub use self::connect::{Connection, ContractDeployed, chain_name, deployed_programs};
pub(crate) use self::refusal::because;
pub use self::refusal::{Advice, Refusal, UPDATE};
use crate::deployment::Deployment;
use crate::programs;
use crate::roster::{Roster, Token};
use crate::rpc::{self, Rpc, RpcError};

/// A game on a chain.
pub struct Game {
    pub rpc: Rpc,
    pub deployment: Deployment,
    /// Whether that came from a file.
    pub is_listed: bool,
}

/// A game's settings and counters at one block.
#[derive(Clone, Copy, Debug)]
pub struct Snapshot {
    pub block: u64,
    pub price: Price,
    pub difficulty: NonZeroU64,
    pub curve: Curve,
    pub entropy: Entropy,
    pub supply: u64,
    pub last_claimed: u64,
    /// The block of the newest mint, while that token's hash is not stored.
    pub unsealed_block: Option<u64>,
}

impl Snapshot {
    pub fn pot(&self) -> U256 {
        U256::from(prize::pot(self.price, self.supply, self.last_claimed))
    }

    /// The whole prize of token `id`, once it has escaped.
    pub fn prize(&self, id: u64) -> u128 {
        prize::prize(self.price, id, self.last_claimed)
    }

    /// Where to call views that need the newest hash, which its own block does not yet know.
    pub fn view_block(&self) -> Block {
        if self.unsealed_block == Some(self.block) { Block::Pending } else { self.block.into() }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.address(), chain_name(self.deployment.chain_id))
    }
}

impl Game {
    pub fn address(&self) -> Address {
        self.deployment.game
    }

    pub fn request(&self, call: &impl SolCall) -> TransactionRequest {
        rpc::request_to(self.address(), call)
    }

    /// Calls one of the game's views.
    pub fn view<C: SolCall>(&self, call: &C, block: Block) -> Result<C::Return> {
        self.rpc.view(self.address(), call, block).map_err(|error| self.explain(error))
    }

    /// The game as of the latest block.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let block = self.rpc.block_number()?;
        let requests = [
            self.request(&abi::priceCall),
            self.request(&abi::difficultyCall),
            self.request(&abi::curveCall),
            self.request(&abi::entropyCall),
            self.request(&abi::totalSupplyCall),
            self.request(&abi::lastClaimedCall),
            self.request(&abi::unsealedBlockCall),
        ];
        let words = self.rpc.call_all(&requests, block.into()).map_err(|e| self.explain(e))?;
        let word =
            |index: usize| Some(U256::from_be_bytes::<32>(words[index][..].try_into().ok()?));
        let decode = || {
            Some(Snapshot {
                block,
                price: Price::from_wei(word(0)?.try_into().ok()?)?,
                difficulty: NonZeroU64::new(word(1)?.try_into().ok()?)?,
                curve: Curve::from_id(word(2)?.try_into().ok()?)?,
                entropy: Entropy::from_id(word(3)?.try_into().ok()?)?,
                supply: word(4)?.try_into().ok()?,
                last_claimed: word(5)?.try_into().ok()?,
                unsealed_block: Some(word(6)?.try_into().ok()?).filter(|&block| block != 0),
            })
        };
        decode().ok_or_else(|| self.not_a_game())
    }

    /// The tokens `ids`, and as many after them as their runs need.
    pub fn roster(&self, at: &Snapshot, ids: RangeInclusive<u64>) -> Result<Roster> {
        let first = (*ids.start()).max(1);
        let last = ids.end().saturating_add(LAST_CHAMBER.into()).min(at.supply);
        let pages = (first..=last).step_by(MAX_TOKENS_PAGE.into()).map(|start| {
            let count = (last - start + 1).min(MAX_TOKENS_PAGE.into());
            self.request(&getTokensCall { firstId: U256::from(start), count: U256::from(count) })
        });
        let pages = self.rpc.call_all(&pages.collect::<Vec<_>>(), at.block.into());
        let mut tokens = Vec::new();
        for page in pages.map_err(|error| self.explain(error))? {
            for token in self.rpc.decode::<getTokensCall>(&page)? {
                let choices = token.choices().ok_or_else(|| self.not_a_game())?;
                let id = first + tokens.len() as u64;
                tokens.push(Token { id, owner: token.owner, hash: token.known_hash(), choices });
            }
        }
        ensure!(tokens.len() == (first..=last).count(), "the node gave too few tokens. Try again");
        // A quiet chain stays in the block of its last mint, whose hash only the next block knows.
        if let Some(newest) = tokens.last_mut().filter(|token| token.hash.is_none()) {
            match self.view(&abi::hashOfCall { tokenId: U256::from(newest.id) }, Block::Pending) {
                Ok(hash) => newest.hash = Some(hash.0),
                Err(error) if Refusal::is_stale(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Roster::new(at.curve, tokens))
    }

    /// One token, with all that its run needs.
    pub fn roster_of(&self, at: &Snapshot, id: u64) -> Result<(Token, Roster)> {
        let roster = self.roster(at, id..=id)?;
        let token = roster.get(id).copied().with_context(|| match at.supply {
            0 => format!("Miner #{id} does not exist: nobody has minted yet"),
            supply => format!("Miner #{id} does not exist: the Miners are #1 to #{supply}"),
        })?;
        Ok((token, roster))
    }

    /// The escaped Miners with ids above `after`, and the last id whose run could be judged.
    pub fn escapees(&self, at: &Snapshot, after: u64) -> Result<(Vec<Token>, u64)> {
        if after.saturating_add(LAST_CHAMBER.into()) >= at.supply {
            return Ok((Vec::new(), after));
        }
        let roster = self.roster(at, after + 1..=at.supply)?;
        let tokens = roster.tokens();
        let newest = tokens.iter().rfind(|token| token.hash.is_some()).map_or(0, |token| token.id);
        let escapees = tokens.iter().filter(|token| roster.miner(token).status == Status::Escaped);
        Ok((escapees.copied().collect(), newest.saturating_sub(LAST_CHAMBER.into())))
    }

    /// A Miner's owner now.
    pub fn owner(&self, id: u64) -> Result<Address> {
        self.view(&abi::ownerOfCall { tokenId: U256::from(id) }, Block::Latest)
    }

    /// The game's events of one kind.
    pub fn events<E: SolEvent>(&self, blocks: RangeInclusive<u64>) -> Result<Vec<E>, RpcError> {
        self.rpc.events(self.address(), blocks)
    }

    /// Turns a failed call into advice.
    pub fn explain(&self, error: RpcError) -> anyhow::Error {
        if let RpcError::Reverted(data) = &error
            && let Some(refusal) = Refusal::decode(data)
        {
            return refusal.into();
        }
        programs::explain(&self.rpc, self.address(), "game's", error, || self.not_a_game())
    }

    fn not_a_game(&self) -> anyhow::Error {
        anyhow!(
            "the contract at {} does not answer as a Dungeon Miners game. Check the address, or \
             examine it with `dungeon-miners doctor`",
            self.address()
        )
    }
}
