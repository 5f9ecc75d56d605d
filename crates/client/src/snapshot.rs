//! How a game stands at one block.

use std::num::NonZeroU64;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Curve, Entropy};

use crate::{Block, Contract, Result, Rules, earlier};

/// A game's settings and counters at one block.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The block.
    pub block: u64,
    /// Of a mint without an item.
    pub price: Price,
    /// The expected number of hashes for one mint.
    pub difficulty: NonZeroU64,
    /// How fast monsters grow.
    pub curve: Curve,
    /// The kind of game, by name. What follows from it is in `rules`.
    pub entropy: Entropy,
    /// How it is played.
    pub rules: Rules,
    /// The newest token's id.
    pub supply: u64,
    /// How many of the newest tokens have no hash on the chain.
    pub arriving: u64,
    /// The id of the last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// In an [earlier] `sealed` game, the block of the newest mint while that token's hash is not stored.
    pub unsealed_block: Option<u64>,
}

impl Snapshot {
    /// In wei.
    pub fn pot(&self) -> U256 {
        U256::from(prize::pot(self.price, self.supply, self.last_claimed))
    }

    /// How many tokens have their hashes on the chain.
    pub fn sealed_supply(&self) -> u64 {
        self.supply - self.arriving
    }

    pub(crate) async fn read(game: &Contract) -> Result<Self> {
        let views = [
            game.view_of(&abi::priceCall),
            game.view_of(&abi::difficultyCall),
            game.view_of(&abi::curveCall),
            game.view_of(&abi::entropyCall),
            game.view_of(&abi::totalSupplyCall),
            game.view_of(&abi::sealedSupplyCall),
            game.view_of(&abi::lastClaimedCall),
            earlier::unsealed_view(game),
        ];
        let head = game.node.read_head(&views, Block::Latest).await?;
        let [price, difficulty, curve, entropy, supply, sealed, last_claimed, unsealed] = &views;
        let decode = || {
            let entropy = Entropy::from_id(head.number(entropy)?.try_into().ok()?)?;
            let (rules, supply) = (Rules::of(entropy), head.number(supply)?);
            Some(Self {
                block: head.block,
                price: Price::from_wei(head.get(price)?.try_into().ok()?)?,
                difficulty: NonZeroU64::new(head.number(difficulty)?)?,
                curve: Curve::from_id(head.number(curve)?.try_into().ok()?)?,
                entropy,
                rules,
                supply,
                arriving: if rules.has_rounds {
                    supply.checked_sub(head.number(sealed)?)?
                } else {
                    0
                },
                last_claimed: head.number(last_claimed)?,
                unsealed_block: head.number(unsealed).filter(|&block| block != 0),
            })
        };
        match decode() {
            Some(at) => Ok(at),
            // A plain call tells why.
            None => game.constant(abi::priceCall).await.and(Err(game.unrecognised())),
        }
    }
}
