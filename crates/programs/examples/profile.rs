//! Prints where the gas of each main call goes, for the first escape of a `sealed` game.
//!
//! Give it the folder that `scripts/build-programs.sh --named` wrote, to see functions by name.

use std::error::Error;
use std::num::NonZeroU64;
use std::path::PathBuf;

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Tx};
use dungeon_miners_engine::{Entropy, Item, Status};
use dungeon_miners_programs::devnet::deploy;
use dungeon_miners_programs::{GAME, PORTRAITS, RENDERER, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let named = std::env::args_os().nth(1).map(PathBuf::from);
    let player = DEV_ACCOUNTS[0].address;
    let settings =
        Settings { difficulty: NonZeroU64::MIN, entropy: Entropy::Sealed, ..Settings::dev(player) };
    let mut chain = Chain::new();
    let contracts = deploy(&mut chain, player, &settings)?;
    let tx = |calldata: Vec<u8>| Tx::call(player, contracts.game, calldata);

    let item = Item::AncientBlessing;
    let mint =
        tx(mineCall { nonce: U256::MAX, classId: 2, gender: 0, item: item.id() }.abi_encode())
            .value(U256::from(settings.price.with_item(item)));
    let (one_short, newest, id) = loop {
        let one_short = chain.clone();
        let newest = mineCall::abi_decode_returns(&chain.send(mint.clone()).output)?;
        let id = newest.saturating_sub(U256::from(46)).max(U256::ONE);
        let miner = chain.call_pending(tx(getMinerCall { tokenId: id }.abi_encode())).output;
        if getMinerCall::abi_decode_returns(&miner)?.status == Status::Escaped.id() {
            break (one_short, newest, id);
        }
    };

    let token_uri = |id| tx(tokenURICall { tokenId: id }.abi_encode());
    for (title, chain, tx) in [
        ("tokenURI, just minted", &chain, token_uri(newest)),
        ("tokenURI, 45 chambers in", &one_short, token_uri(id)),
        ("tokenURI, escaped", &chain, token_uri(id)),
        ("claim", &chain, tx(claimCall { tokenId: id }.abi_encode())),
        ("mine", &chain, mint),
    ] {
        let mut profile = chain.profile(tx);
        if let Some(folder) = &named {
            let programs = [
                (GAME, contracts.game),
                (RENDERER, contracts.renderer),
                (PORTRAITS, contracts.portraits),
            ];
            for (program, address) in programs {
                let file = folder.join(program.name).with_extension("wasm");
                profile.name_functions(address, &std::fs::read(file)?);
            }
        }
        println!("{title}\n{profile}");
    }
    Ok(())
}
