//! Rounds, and an earlier game's ordered prizes. The dev network's key is at hand, so no relay is asked.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolError, SolEvent};
use anyhow::Result;
use dungeon_miners_abi::IDungeonMiners::{
    Sealed, awaitedRoundCall, claimForCall, roundOfCall, sealRoundCall, sealedSupplyCall,
    totalSupplyCall,
};
use dungeon_miners_client::Round;
use dungeon_miners_client::earlier::IOrderedGame::EarlierPrizeUnpaid;
use dungeon_miners_devnet::Chain;
use dungeon_miners_drand::{DEV, dev_signer};
use dungeon_miners_engine::{Entropy, Hash};

use super::LocalGame;

impl LocalGame {
    /// Seals every round that is past, and returns the new hashes in order.
    pub fn seal_due(&self, chain: &mut Chain, from: Address) -> Result<Vec<Hash>> {
        let mut hashes = Vec::new();
        while let round @ 1.. = self.awaited_round(chain)?
            && DEV.schedule.time_of(round) <= chain.clock()
        {
            let call = sealRoundCall { round, signature: dev_signer::sign(round).into() };
            let logs = self.send(chain, from, &call)?.logs;
            hashes.extend(
                logs.iter().filter_map(|log| Some(Sealed::decode_log_data(log).ok()?.hash.0)),
            );
        }
        Ok(hashes)
    }

    /// Moves the clock on to the round that the game awaits, if any, and gives it.
    pub fn await_round(&self, chain: &mut Chain) -> Result<Option<Round>> {
        let number @ 1.. = self.awaited_round(chain)? else { return Ok(None) };
        chain.advance_time(DEV.schedule.time_of(number).saturating_sub(chain.clock()));
        let signature = dev_signer::sign(number);
        let randomness = dev_signer::randomness(&signature).into();
        Ok(Some(Round { number, signature: signature.into(), randomness }))
    }

    /// Seals every token and finale, however soon its round, and returns the new hashes in order.
    pub fn seal_all(&self, chain: &mut Chain, from: Address) -> Result<Vec<Hash>> {
        let mut hashes = Vec::new();
        while self.await_round(chain)?.is_some() {
            hashes.extend(self.seal_due(chain, from)?);
        }
        Ok(hashes)
    }

    /// Has the escapees before Miner `id` paid, so that it can claim.
    pub fn pay_earlier(&self, chain: &mut Chain, from: Address, id: u64) -> Result<()> {
        let trial = self.tx(from, &claimForCall { tokenId: U256::from(id) });
        while let Ok(unpaid) =
            EarlierPrizeUnpaid::abi_decode(&chain.call_pending(trial.clone()).output)
        {
            self.send(chain, from, &claimForCall { tokenId: unpaid.earlierId })?;
        }
        Ok(())
    }

    /// The newest token that has a hash.
    pub fn sealed_supply(&self, chain: &Chain) -> Result<u64> {
        let supply = match self.entropy {
            Entropy::Beacon => self.view(chain, &sealedSupplyCall)?,
            _ => self.view(chain, &totalSupplyCall)?,
        };
        Ok(supply.saturating_to())
    }

    /// The round to seal next, or 0.
    fn awaited_round(&self, chain: &Chain) -> Result<u64> {
        if self.lull.is_some() {
            return self.view(chain, &awaitedRoundCall);
        }
        let oldest = U256::from(self.sealed_supply(chain)? + 1);
        if oldest > self.view(chain, &totalSupplyCall)? {
            return Ok(0);
        }
        self.view(chain, &roundOfCall { tokenId: oldest })
    }
}
