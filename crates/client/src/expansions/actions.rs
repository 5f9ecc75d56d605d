//! What expeditions and training share.

use std::sync::Arc;

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpansion::NotMinerOwner;
use dungeon_miners_abi::IExpeditions::getExpeditionCall;
use dungeon_miners_abi::ITraining::getHeroCall;
use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_programs::{EXPEDITIONS, Program};
use tokio::sync::OnceCell;

use crate::earlier::{self, OutcomeRisk};
use crate::{Block, Contract, Error, Game, Player, Result};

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
        Err(Error::refused_by(self.program, error, None))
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
}
