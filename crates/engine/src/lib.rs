//! The rules of Dungeon Miners: from hashes to a Miner's fate.
