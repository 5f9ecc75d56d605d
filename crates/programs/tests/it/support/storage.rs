//! Where the game keeps things, for tests that read them in bulk or set what luck would never give.

use super::*;

pub const STATE: u8 = 0;
pub const RECORDS: u8 = 7;
pub const SEEDS: u8 = 8;
/// An account's balance is its word's lowest 64 bits, and its turns are the next.
pub const ACCOUNTS: u8 = 9;
pub const OWED: u8 = 20;
pub const TOTAL_OWED: u8 = 21;

/// The slot of one key in the mapping at slot `mapping`.
pub fn entry(mapping: u8, key: B256) -> U256 {
    keccak256([key, uint(mapping).into()].concat()).into()
}

/// Makes `account` one that has minted, with no token to disturb a scripted game.
pub fn count_as_minter(game: &mut Game, account: Address) {
    let (address, slot) = (game.contracts.game, entry(ACCOUNTS, account.into_word()));
    let [balance, turns, ..] = game.chain.storage(address, slot).into_limbs();
    game.chain.set_storage(address, slot, U256::from_limbs([balance, turns.max(1), 0, 0]));
}

/// Rewrites the seeds of the newest 46 tokens, which are sealed and blessed, so that every one of
/// those Miners will escape. `coming` gives the next 46 hashes from the newest token's.
pub fn rig_46_escapes(game: &mut Game, coming: impl Fn(&Hash) -> Vec<Hash>) {
    let (address, newest, mut later) = (game.contracts.game, game.sealed(), Vec::new());
    // A Miner meets only what is newer, so a seed never disturbs those chosen before it.
    for id in (newest - 45..=newest).rev() {
        let escapes = |seed: [u8; 8]| {
            let hash = hash_of_seed(&seed, id);
            let met = if id == newest { coming(&hash) } else { later.clone() };
            let status = replayed(hash, BLESSED, met.iter().copied()).status;
            (status == Status::Escaped).then(|| (seed, [&[hash], &met[..]].concat()))
        };
        let (seed, hashes) = (0..u64::MAX).map(u64::to_be_bytes).find_map(escapes).unwrap();
        later = hashes;

        let slot = entry(SEEDS, uint(id / 4).into());
        let mut word = game.chain.storage(address, slot).to_be_bytes::<32>();
        word.as_chunks_mut().0[id as usize % 4] = seed;
        game.chain.set_storage(address, slot, U256::from_be_bytes(word));
    }
}
