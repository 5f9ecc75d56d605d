//! The other contracts on the chain: a game, ArbSys, the history contract, and any that a test adds.

use std::collections::BTreeMap;

use alloy_primitives::{Address, B256, U256, address, hex, keccak256};
use alloy_sol_types::{SolError, SolInterface, SolValue};
use dungeon_miners_abi::IDungeonMiners::{ERC721NonexistentToken, IDungeonMinersCalls as Call};
use dungeon_miners_abi::Miner;

use crate::values::HISTORY_AGE;

/// The game: a mock, unless it is the contract under test.
pub const GAME: Address = Address::repeat_byte(0x9a);
/// The precompile that knows L2 blocks.
pub const ARBSYS: Address = Address::with_last_byte(0x64);
/// The contract that knows older block hashes.
pub const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

/// The selector of `arbBlockNumber`.
pub const ARB_BLOCK_NUMBER: [u8; 4] = hex!("a3b1b31d");
/// The selector of `arbBlockHash`.
pub const ARB_BLOCK_HASH: [u8; 4] = hex!("2b407a82");

/// What a call returns, or reverts with.
pub type Answer = Result<Vec<u8>, Vec<u8>>;

/// What those contracts know. Any other address accepts every call, and answers nothing.
#[derive(Default)]
pub struct World {
    /// The L2 block being made.
    pub block: u64,
    /// Who makes it.
    pub coinbase: Address,
    /// The hashes that tests have chosen. Any other block's is the hash of its number.
    pub hashes: BTreeMap<u64, B256>,
    /// Each token's owner and Miner.
    pub tokens: BTreeMap<U256, (Address, Miner)>,
    /// The game's `totalSupply`.
    pub supply: u64,
    /// The game's `unsealedBlock`.
    pub game_unsealed: u64,
    /// By contract and the start of the calldata. These come before all else, the newest first.
    pub answers: Vec<(Address, Vec<u8>, Answer)>,
    /// Recipients that revert when sent just this much ETH.
    pub refused_payments: Vec<(Address, U256)>,
    /// Every call that was not static, with its calldata.
    pub calls: Vec<(Address, Vec<u8>)>,
}

impl World {
    /// The hash that `block` has, or will have.
    pub fn hash(&self, block: u64) -> B256 {
        self.hashes.get(&block).copied().unwrap_or_else(|| keccak256(block.to_be_bytes()))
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
        match (to, data.first_chunk()) {
            (GAME, _) => self.game(data),
            (ARBSYS, Some(&ARB_BLOCK_NUMBER)) => Ok(self.block.abi_encode()),
            (ARBSYS, Some(&ARB_BLOCK_HASH)) => self.recent_hash(&data[4..], 256),
            (HISTORY, _) => self.recent_hash(data, HISTORY_AGE),
            _ => Ok(Vec::new()),
        }
    }

    fn recent_hash(&self, number: &[u8], window: u64) -> Answer {
        let block = u64::abi_decode(number).unwrap();
        let is_known = block < self.block && self.block - block <= window;
        is_known.then(|| self.hash(block).to_vec()).ok_or(Vec::new())
    }

    fn game(&self, data: &[u8]) -> Answer {
        let token =
            |id| self.tokens.get(&id).ok_or(ERC721NonexistentToken { tokenId: id }.abi_encode());
        Ok(match Call::abi_decode(data).or(Err(Vec::new()))? {
            Call::ownerOf(call) => token(call.tokenId)?.0.abi_encode(),
            Call::getMiner(call) => token(call.tokenId)?.1.abi_encode(),
            Call::totalSupply(_) => self.supply.abi_encode(),
            Call::entropy(_) => 1_u64.abi_encode(),
            Call::unsealedBlock(_) => self.game_unsealed.abi_encode(),
            _ => return Err(Vec::new()),
        })
    }
}
