//! Mints until one of its Miners escapes, and claims the prize.
//!
//! It reads the endpoint from `ETH_RPC_URL`, the game from `GAME` and the key from `PRIVATE_KEY`.

use std::env::var;

use dungeon_miners_client::engine::{Choices, Class, Item};
use dungeon_miners_client::{Locator, Player, PrivateKeySigner, Rig};

/// The most that it ever pays for.
const MAX_MINTS: u32 = 500;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let locator = Locator::new().endpoint(var("ETH_RPC_URL")?.parse()?).game(var("GAME")?.parse()?);
    let key: PrivateKeySigner = var("PRIVATE_KEY")?.parse()?;
    let player = Player::new(locator.open().await?, key);
    let choices =
        Choices { class: Class::Ranger, item: Item::AncientBlessing, ..Choices::default() };

    for _ in 0..MAX_MINTS {
        let mint = player.mint(choices, Rig::default()).await?;
        println!("minted #{}", mint.id);

        if let Some(id) = player.game().best_prize(player.address()).await? {
            let claim = player.claim(id).await?;
            println!("#{id} won {} wei", claim.payout.first);
            return Ok(());
        }
    }
    Err("no Miner escaped".into())
}
