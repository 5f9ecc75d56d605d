//! The steps that expeditions and training share: beginning, sealing and collecting.

use alloy_primitives::{Address, B256, Bytes, U256, keccak256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IExpansion::IExpansionErrors::AwaitingRound;
use dungeon_miners_abi::IExpansion::IExpansionErrors::{
    self, OutcomePending, RunNotOver, RunNotSealed,
};
use dungeon_miners_abi::IExpansion::{
    BlockSealed, NotMinerOwner, collectCall, sealCall, unsealedBlockCall,
};
use dungeon_miners_abi::IExpansion::{collectWithCall, fixRoundCall};
use dungeon_miners_abi::{BLOCK_HASHES_SLOT, SEAL_GAS_MARGIN};
use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_engine::hashes::HISTORY_BLOCKS;
use dungeon_miners_programs::Program;

use crate::tokens::is_finished;
use crate::{Block, Contract, Error, Game, Notice, Player, Refusal, Result, Sent};

/// Either of the two contracts.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub(super) game: Game,
    pub(crate) program: &'static Program,
    contract: Contract,
}

/// A seal of an expansion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockSeal {
    /// The block and the hash that it stored, unless somebody else was first. The hash is zero if
    /// the chain had forgotten it.
    pub block: Option<(u64, B256)>,
    /// The transaction.
    pub sent: Sent,
}

/// Whether an open action will have its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// Its block's hash is stored, or it has a beacon's round.
    Safe,
    /// Only if somebody seals or acts in time.
    AtRisk {
        /// Before the chain forgets the hash.
        blocks_left: u64,
    },
    /// Nobody did, so it yields nothing.
    Lost,
}

impl Expansion {
    pub(super) fn new(game: &Game, program: &'static Program, address: Address) -> Self {
        Self { game: game.clone(), program, contract: Contract::new(game.node(), program, address) }
    }

    /// "expeditions" or "training".
    pub fn name(&self) -> &'static str {
        self.contract.name()
    }

    /// Where it is.
    pub fn address(&self) -> Address {
        self.contract.address()
    }

    /// For any call that has no method here.
    pub fn contract(&self) -> &Contract {
        &self.contract
    }

    /// The block of the last action, while its hash is not stored.
    pub async fn unsealed_block(&self) -> Result<Option<u64>> {
        let block = self.contract.view(unsealedBlockCall, Block::Latest).await?;
        Ok((block != 0).then_some(block))
    }

    /// How the hash of `block`, in which an open action began, stands.
    pub async fn keeping(&self, block: u64) -> Result<Keeping> {
        let node = self.game.node();
        if self.game.beacon().await?.is_some() {
            return Ok(Keeping::Safe);
        }
        let head = node.block_number().await?;
        if self.contract.view(unsealedBlockCall, head.into()).await? == block {
            return Ok(match (block + HISTORY_BLOCKS).saturating_sub(head) {
                0 => Keeping::Lost,
                blocks_left => Keeping::AtRisk { blocks_left },
            });
        }
        let slot = keccak256((block, BLOCK_HASHES_SLOT).abi_encode());
        let hash = node.storage(self.address(), slot.into(), head.into()).await?;
        Ok(if hash.is_zero() { Keeping::Lost } else { Keeping::Safe })
    }

    /// Refuses as the contract would, with `NotMinerOwner`, unless Miner `id` is the player's.
    pub async fn expect_owner(&self, player: &Player, id: u64) -> Result<()> {
        let (owner, sender) = (self.game.owner(id).await?, player.address());
        if owner == sender {
            return Ok(());
        }
        let error = NotMinerOwner { tokenId: U256::from(id), sender, owner };
        Err(Refusal::Expansion(IExpansionErrors::NotMinerOwner(error)).into())
    }

    /// Stores the hash that the last action waits on.
    pub async fn seal(&self, player: &Player) -> Result<BlockSeal> {
        let sent = self.send(player, sealCall).await?;
        let sealed = sent.events::<BlockSealed>(self.address()).next();
        Ok(BlockSeal { block: sealed.map(|event| (event.blockNumber, event.hash)), sent })
    }

    /// Makes sure that what began in `block` keeps its outcome. It gives others a moment to store
    /// that hash, and returns the player's own seal if they did not. A beacon needs none.
    pub async fn secure(&self, player: &Player, block: u64) -> Result<Option<Sent>> {
        if self.game.beacon().await?.is_some() {
            return Ok(None);
        }
        if self.game.node().await_block_after(block).await?
            && self.unsealed_block().await? != Some(block)
        {
            return Ok(None);
        }
        self.game.node().notify(Notice::SealingTask);
        Ok(Some(self.seal(player).await?.sent))
    }

    /// Calls an `outcomeOf`, which has no answer in the block in which the action began. With a
    /// beacon, calls `with_signature` once the action's round is published.
    pub(super) async fn outcome<C: SolCall, W: SolCall<Return = C::Return>>(
        &self,
        call: C,
        with_signature: impl FnOnce(Bytes) -> W,
    ) -> Result<Option<C::Return>> {
        let error = match self.contract.view(call, Block::Pending).await {
            Err(error) if is_pending(&error) => return Ok(None),
            Err(error) => error,
            Ok(outcome) => return Ok(Some(outcome)),
        };
        let (round, beacon) = awaited_round(&error).zip(self.game.beacon().await?).ok_or(error)?;
        if round == 0 || beacon.seconds_until(round).await? > 0 {
            return Ok(None);
        }
        match beacon.round(round).await {
            Ok(round) => {
                self.contract.view(with_signature(round.signature), Block::Pending).await.map(Some)
            }
            Err(Error::NoRelay { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) async fn send(&self, player: &Player, call: impl SolCall) -> Result<Sent> {
        player.send(&self.contract, call, SEAL_GAS_MARGIN).await
    }

    /// Sends an action, after sealing the game if it is a Miner's first and needs that.
    pub(super) async fn act(&self, player: &Player, call: impl SolCall + Clone) -> Result<Sent> {
        if let Some(beacon) = self.game.beacon().await? {
            beacon.expect_relay().await?;
        }
        let mut outcome = self.send(player, call.clone()).await;
        // Each Miner of a batch may need a later round than the one before.
        while let Err(error) = &outcome
            && self.seal_last_chamber(player, error).await?
        {
            outcome = self.send(player, call.clone()).await;
        }
        match outcome {
            Err(error) if matches!(error.refusal(), Some(Refusal::Expansion(RunNotSealed(_)))) => {
                self.game.node().notify(Notice::SealingRun);
                self.game.node().notify(Notice::Sent(&player.seal().await?.sent));
                self.send(player, call).await
            }
            sent => sent,
        }
    }

    /// In a beacon game, a run can be over before the chain has the round that ended it.
    async fn seal_last_chamber(&self, player: &Player, error: &Error) -> Result<bool> {
        let Some(Refusal::Expansion(RunNotOver(refused))) = error.refusal() else {
            return Ok(false);
        };
        let (at, id) = (self.game.snapshot().await?, refused.tokenId.saturating_to());
        let (token, tokens) = self.game.token(&at, id).await?;
        let is_over = is_finished(&tokens.miner(&token));
        Ok(at.arriving > 0 && is_over && player.seal_through(id + u64::from(LAST_CHAMBER)).await?)
    }

    /// Closes the action that began in `start_block`, as soon as it has an outcome.
    pub(super) async fn collect(&self, player: &Player, id: u64, start_block: u64) -> Result<Sent> {
        let send = || self.send(player, collectCall { tokenId: U256::from(id) });
        match self.once_decided(player, start_block, send).await {
            Err(error) => self.collect_with_round(player, id, error).await,
            sent => sent,
        }
    }

    /// Sends a collection, after waiting for a block or making one if `start_block` is the newest.
    pub(super) async fn once_decided<F: Future<Output = Result<Sent>>>(
        &self,
        player: &Player,
        start_block: u64,
        send: impl Fn() -> F,
    ) -> Result<Sent> {
        let node = self.game.node();
        match send().await {
            Err(error) if is_pending(&error) => {
                if !node.await_block_after(start_block).await? {
                    node.notify(Notice::SealingOutcome);
                    node.notify(Notice::Sent(&self.seal(player).await?.sent));
                }
                send().await
            }
            outcome => outcome,
        }
    }

    /// Answers a refusal that asks for a round's signature. Any other is handed back.
    async fn collect_with_round(&self, player: &Player, id: u64, mut error: Error) -> Result<Sent> {
        let token_id = U256::from(id);
        if awaited_round(&error) == Some(0) {
            let fixed = self.send(player, fixRoundCall { tokenId: token_id }).await?;
            self.game.node().notify(Notice::Sent(&fixed));
            error = match self.send(player, collectCall { tokenId: token_id }).await {
                Ok(sent) => return Ok(sent),
                Err(error) => error,
            };
        }
        let Some(round @ 1..) = awaited_round(&error) else { return Err(error) };
        let signature = self.game.beacon().await?.ok_or(error)?.await_round(round).await?.signature;
        self.send(player, collectWithCall { tokenId: token_id, signature }).await
    }
}

fn awaited_round(error: &Error) -> Option<u64> {
    match error.refusal()? {
        Refusal::Expansion(AwaitingRound(awaited)) => Some(awaited.round),
        _ => None,
    }
}

fn is_pending(error: &Error) -> bool {
    matches!(error.refusal(), Some(Refusal::Expansion(OutcomePending(_))))
}
