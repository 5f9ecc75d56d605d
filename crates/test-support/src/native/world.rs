//! The other contracts on the chain: a game, its beacon, ArbSys, and any that a test adds.

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256, Bytes, U256, keccak256};
use alloy_sol_types::{SolError, SolInterface, SolValue};
use dungeon_miners_abi::IBeacon::IBeaconCalls;
use dungeon_miners_abi::IDungeonMiners::{ERC721NonexistentToken, IDungeonMinersCalls as Call};
use dungeon_miners_abi::Miner;

use super::FIRST_SECOND;

/// The game: a mock, unless it is the contract under test.
pub const GAME: Address = Address::repeat_byte(0x9a);
/// A mock beacon, with a round every 3 seconds. It takes any signature.
pub const BEACON: Address = Address::repeat_byte(0xbe);
/// The precompile that knows L2 blocks.
pub const ARBSYS: Address = Address::with_last_byte(0x64);

/// A signature of any round.
pub const SIGNATURE: Bytes = Bytes::from_static(&[1; 48]);

/// What a call returns, or reverts with.
pub type Answer = Result<Vec<u8>, Vec<u8>>;

/// What those contracts know. Any other address accepts every call, and answers nothing.
#[derive(Default)]
pub struct World {
    /// The L2 block being made.
    pub block: u64,
    /// Who makes it.
    pub coinbase: Address,
    /// The randomness that tests have chosen. Any other round's is the hash of its number.
    pub randomness: BTreeMap<u64, B256>,
    /// Each token's owner and Miner.
    pub tokens: BTreeMap<U256, (Address, Miner)>,
    /// The mock game's `nextRound`.
    pub round: u64,
    /// By contract and the start of the calldata. These come before all else, the newest first.
    pub answers: Vec<(Address, Vec<u8>, Answer)>,
    /// Recipients that revert when sent just this much ETH.
    pub refused_payments: Vec<(Address, U256)>,
    /// Every call that was not static, with its calldata.
    pub calls: Vec<(Address, Vec<u8>)>,
}

impl World {
    /// The randomness that `round` has, or will have.
    pub fn randomness(&self, round: u64) -> B256 {
        self.randomness.get(&round).copied().unwrap_or_else(|| keccak256(round.to_be_bytes()))
    }

    pub(super) fn call(&mut self, to: Address, data: Vec<u8>, value: U256) -> Answer {
        let refuses = self.refused_payments.contains(&(to, value));
        let answer = if refuses { Err(Vec::new()) } else { self.answer(to, &data) };
        self.calls.push((to, data));
        answer
    }

    pub(super) fn answer(&self, to: Address, data: &[u8]) -> Answer {
        let mock = self.answers.iter().rfind(|(at, start, _)| *at == to && data.starts_with(start));
        if let Some((.., answer)) = mock {
            return answer.clone();
        }
        match to {
            GAME => self.game(data),
            BEACON => self.beacon(data),
            ARBSYS => Ok(self.block.abi_encode()),
            _ => Ok(Vec::new()),
        }
    }

    fn beacon(&self, data: &[u8]) -> Answer {
        Ok(match IBeaconCalls::abi_decode(data).or(Err(Vec::new()))? {
            IBeaconCalls::genesisTime(_) => FIRST_SECOND.abi_encode(),
            IBeaconCalls::period(_) => 3_u64.abi_encode(),
            IBeaconCalls::verify(call) => self.randomness(call.round).to_vec(),
            IBeaconCalls::verifyAll(call) => {
                let round = |signed: &[u8; 104]| u64::from_be_bytes(signed.as_chunks().0[0]);
                let rounds = call.signedRounds.as_chunks().0.iter().map(round);
                Vec::from_iter(rounds.map(|round| self.randomness(round))).abi_encode()
            }
            IBeaconCalls::publicKey(_) => return Err(Vec::new()),
        })
    }

    fn game(&self, data: &[u8]) -> Answer {
        let token =
            |id| self.tokens.get(&id).ok_or(ERC721NonexistentToken { tokenId: id }.abi_encode());
        Ok(match Call::abi_decode(data).or(Err(Vec::new()))? {
            Call::ownerOf(call) => token(call.tokenId)?.0.abi_encode(),
            Call::getMiner(call) => token(call.tokenId)?.1.abi_encode(),
            Call::beacon(_) => BEACON.abi_encode(),
            Call::nextRound(_) => self.round.abi_encode(),
            _ => return Err(Vec::new()),
        })
    }
}
