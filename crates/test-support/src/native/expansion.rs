//! An expansion beside a mock game, in which ALICE has a Miner of each status.

use alloy_primitives::{Address, B256, U256, keccak256, uint};
use dungeon_miners_abi::Miner;

use super::{ALICE, Harness, MockHost};
use crate::values::keccak;

/// Where the expansion is.
pub const EXPANSION: Address = Address::repeat_byte(0xc0);

/// Its run ended on token 30.
pub const DEAD: U256 = uint!(10_U256);
/// Its run ended on token 57.
pub const ESCAPED: U256 = uint!(11_U256);
/// One chamber in.
pub const EXPLORING: U256 = uint!(99_U256);
/// The newest token.
pub const ARRIVING: U256 = uint!(100_U256);
/// The next token.
pub const UNMINTED: U256 = uint!(101_U256);

impl<C: for<'a> From<&'a MockHost>> Harness<C> {
    /// An expansion whose constructor has not run.
    pub fn beside_game() -> Self {
        let stats = Miner { baseHp: 160, baseAp: 80, atk: 48, spd: 32, ..Miner::default() };
        let tokens = [(DEAD, 1, 20), (ESCAPED, 2, 46), (EXPLORING, 0, 1), (ARRIVING, 3, 0)]
            .map(|(id, status, chamber)| (id, (ALICE, Miner { status, chamber, ..stats.clone() })));
        let harness = Self::at(EXPANSION);
        harness.world().tokens = tokens.into();
        harness
    }
}

impl<C> Harness<C> {
    /// Gives a token of the mock game a new owner.
    pub fn sell(&self, id: U256, buyer: Address) {
        self.world().tokens.get_mut(&id).unwrap().0 = buyer;
    }

    /// Gives the next round a randomness whose roll for Miner `id` `suits`, and returns that roll.
    pub fn steer(&self, id: U256, suits: impl Fn(&[u8; 32]) -> bool) -> [u8; 32] {
        let id = id.to_be_bytes();
        let roll = |hash: &B256| dungeon_miners_expansions::roll(&keccak, hash, &EXPANSION, &id);
        let mut hashes = (0..1_000_000_u32).map(|number| keccak256(number.to_be_bytes()));
        let hash = hashes.find(|hash| suits(&roll(hash))).expect("no hash suits");
        let round = self.world().round;
        self.world().randomness.insert(round, hash);
        roll(&hash)
    }
}
