//! The steps that expeditions and training share: beginning an action, and collecting it.

use std::sync::Arc;

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpansion::IExpansionErrors::{self, AwaitingRound, RunNotOver};
use dungeon_miners_abi::IExpansion::{NotMinerOwner, collectWithCall, fixRoundCall};
use dungeon_miners_abi::IExpeditions::getExpeditionCall;
use dungeon_miners_abi::ITraining::getHeroCall;
use dungeon_miners_abi::{NO_ROUND_YET, SEAL_GAS_MARGIN};
use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_programs::{EXPEDITIONS, Program};
use tokio::sync::OnceCell;

use crate::earlier::{self, IBlockHashes, OutcomeRisk};
use crate::tokens::is_finished;
use crate::{Block, Contract, Error, Game, Notice, Player, Refusal, Result, Sent};

/// Either of the two contracts.
#[derive(Clone, Debug)]
pub struct Expansion {
    pub(super) game: Game,
    pub(crate) program: &'static Program,
    contract: Contract,
    uses_block_hashes: Arc<OnceCell<bool>>,
}

impl Expansion {
    pub(super) fn new(game: &Game, program: &'static Program, address: Address) -> Self {
        let contract = Contract::new(game.node(), program, address);
        Self { game: game.clone(), program, contract, uses_block_hashes: Arc::default() }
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

    /// Whether it is an [earlier] contract that takes outcomes from block hashes, not from rounds.
    pub async fn uses_block_hashes(&self) -> Result<bool> {
        let ask = || earlier::uses_block_hashes(&self.contract);
        self.uses_block_hashes.get_or_try_init(ask).await.copied()
    }

    /// In such a contract, the block of the last action while its hash is not stored.
    pub async fn unsealed_block(&self) -> Result<Option<u64>> {
        earlier::unsealed_block(&self.contract).await
    }

    /// Whether the open action of Miner `id` will have its outcome.
    pub async fn outcome_risk(&self, id: u64) -> Result<OutcomeRisk> {
        match self.uses_block_hashes().await? {
            false => Ok(OutcomeRisk::Safe),
            true => earlier::outcome_risk(&self.contract, self.round(id).await?).await,
        }
    }

    /// Fails with `BlockHashExpansion` if a task, a draw or a training begun here could be lost.
    pub async fn expect_rounds(&self) -> Result<()> {
        match self.uses_block_hashes().await? {
            false => Ok(()),
            true => {
                Err(Error::BlockHashExpansion { program: self.name(), address: self.address() })
            }
        }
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

    /// The round of each Miner's open action, or 0 if it has none open.
    pub(crate) async fn rounds(&self, ids: &[u64], block: u64) -> Result<Vec<u64>> {
        let contract = &self.contract;
        Ok(if self.name() == EXPEDITIONS.name {
            let all =
                contract.view_each(|id| getExpeditionCall { tokenId: id }, ids, block).await?;
            all.into_iter().map(|state| state.map_or(0, |state| state.round)).collect()
        } else {
            let all = contract.view_each(|id| getHeroCall { tokenId: id }, ids, block).await?;
            all.into_iter().map(|hero| hero.map_or(0, |hero| hero.round)).collect()
        })
    }

    async fn round(&self, id: u64) -> Result<u64> {
        Ok(self.rounds(&[id], self.game.node().block_number().await?).await?[0])
    }

    /// Makes an `outcomeWith` call for Miner `id`, once a relay has the round of its open action.
    pub(super) async fn outcome<C: SolCall>(
        &self,
        id: u64,
        with_signature: impl FnOnce(Bytes) -> C,
    ) -> Result<Option<C::Return>> {
        if self.uses_block_hashes().await? {
            return earlier::outcome::<C>(&self.contract, id).await;
        }
        let (round, beacon) = (self.round(id).await?, self.game.known_beacon().await?);
        if [0, NO_ROUND_YET].contains(&round) || beacon.seconds_until(round).await? > 0 {
            return Ok(None);
        }
        let signature = match beacon.round(round).await {
            Err(Error::NoRelay { .. }) => return Ok(None),
            round => round?.signature,
        };
        self.contract.view(with_signature(signature), Block::Latest).await.map(Some)
    }

    pub(super) async fn send(&self, player: &Player, call: impl SolCall) -> Result<Sent> {
        player.send(&self.contract, call, SEAL_GAS_MARGIN).await
    }

    /// Sends an action that will need a round, unless no relay is up.
    pub(super) async fn begin(&self, player: &Player, call: impl SolCall + Clone) -> Result<Sent> {
        self.expect_rounds().await?;
        self.game.known_beacon().await?.expect_relay().await?;
        self.act(player, call).await
    }

    /// Sends an action, after any seal that the game needs to know that the Miner's run is over.
    pub(super) async fn act(&self, player: &Player, call: impl SolCall + Clone) -> Result<Sent> {
        // Each Miner of a batch may need a later round than the one before.
        loop {
            match self.send(player, call.clone()).await {
                Err(error) if self.seal_last_chamber(player, &error).await? => {}
                sent => return sent,
            }
        }
    }

    /// A run can be over before the chain has the round that ended it.
    async fn seal_last_chamber(&self, player: &Player, error: &Error) -> Result<bool> {
        let Some(Refusal::Expansion(RunNotOver(refused))) = error.refusal() else {
            return Ok(false);
        };
        let (at, id) = (self.game.snapshot().await?, refused.tokenId.saturating_to());
        let (token, tokens) = self.game.token(&at, id).await?;
        let is_over = is_finished(&tokens.miner(&token));
        Ok(is_over && player.seal_through(id + u64::from(LAST_CHAMBER)).await?)
    }

    /// Closes a Miner's open action, as soon as its round is out.
    pub(super) async fn collect(&self, player: &Player, id: u64) -> Result<Sent> {
        let token_id = U256::from(id);
        if self.uses_block_hashes().await? {
            return self.send(player, IBlockHashes::collectCall { tokenId: token_id }).await;
        }
        let collect =
            |signature| self.send(player, collectWithCall { tokenId: token_id, signature });
        // With no signature the contract asks for one only if nothing else is wrong, so that no
        // wait is in vain.
        match collect(Bytes::new()).await {
            Err(error) if matches!(error.refusal(), Some(Refusal::Expansion(AwaitingRound(_)))) => {
                collect(self.await_signature(player, id, self.round(id).await?).await?).await
            }
            sent => sent,
        }
    }

    /// Waits for the `round` of a Miner's open action. One from the delayed inbox first gets a round.
    pub(super) async fn await_signature(
        &self,
        player: &Player,
        id: u64,
        mut round: u64,
    ) -> Result<Bytes> {
        if round == NO_ROUND_YET {
            let fixed = self.send(player, fixRoundCall { tokenId: U256::from(id) }).await?;
            self.game.node().notify(Notice::Sent(&fixed));
            round = self.round(id).await?;
        }
        Ok(self.game.known_beacon().await?.await_round(round).await?.signature)
    }
}
