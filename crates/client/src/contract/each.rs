//! One view for many Miners, in few calls.

use alloy_primitives::U256;
use alloy_sol_types::SolCall;

use crate::{Contract, Error, Refusal, Result, side_by_side};

/// So many runs can be replayed within a node's usual limit on the gas of a call.
pub(crate) const MINERS_PER_CALL: usize = 64;

impl Contract {
    /// Calls a view that takes a Miner's id, for each of `ids`. `None` stands for the contract's
    /// own refusal.
    pub(crate) async fn view_each<C: SolCall>(
        &self,
        call: impl Fn(U256) -> C,
        ids: &[u64],
        block: u64,
    ) -> Result<Vec<Option<C::Return>>> {
        let pages = ids.chunks(MINERS_PER_CALL).map(|page| self.view_page(&call, page, block));
        Ok(side_by_side(pages.collect()).await?.into_iter().flatten().collect())
    }

    async fn view_page<C: SolCall>(
        &self,
        call: &impl Fn(U256) -> C,
        ids: &[u64],
        block: u64,
    ) -> Result<Vec<Option<C::Return>>> {
        let views = Vec::from_iter(ids.iter().map(|&id| self.view_of(&call(U256::from(id)))));
        let mut results = self.node.multicall(&views, block).await?.into_iter();
        let mut answers = Vec::new();
        for &id in ids {
            answers.push(match results.next() {
                Some(it) if it.success => Some(self.returned::<C>(Ok(it.returnData)).await?),
                Some(it) if Refusal::decode(self.name, &it.returnData).is_some() => None,
                // A plain call tells why it failed, and serves on a chain without Multicall3.
                _ => match self.view(call(U256::from(id)), block.into()).await {
                    Err(Error::Refused { .. }) => None,
                    answer => Some(answer?),
                },
            });
        }
        Ok(answers)
    }
}
