//! Prints where the gas of each main call goes, for the first escape of a beacon game.
//!
//! Give it the folder that `scripts/build-programs.sh --named` wrote, to see functions by name.

use std::path::PathBuf;

use dungeon_miners_abi::IDungeonMiners::{claimCall, tokenURICall};
use dungeon_miners_engine::{Entropy, Status};
use dungeon_miners_programs::{BEACON, GAME, PORTRAITS, RENDERER};
use dungeon_miners_test_support::compiled::{ALICE, BLESSED, Game, uint};

fn main() -> std::io::Result<()> {
    let named = std::env::args_os().nth(1).map(PathBuf::from);
    let mut game = Game::new(Entropy::Beacon);
    let (one_short, newest, id) = loop {
        let (one_short, newest) = (game.clone(), game.mint(ALICE, BLESSED));
        game.seal_all();
        if newest > 46 && game.miner(newest - 46).status == Status::Escaped {
            break (one_short, newest, newest - 46);
        }
    };
    let round = game.next_round();
    game.mint(ALICE, BLESSED);

    let token_uri = |id| game.tx(ALICE, &tokenURICall { tokenId: uint(id) });
    for (title, game, tx) in [
        ("tokenURI, just sealed", &game, token_uri(newest)),
        ("tokenURI, 45 chambers in", &one_short, token_uri(id)),
        ("tokenURI, escaped", &game, token_uri(id)),
        ("claim", &game, game.tx(ALICE, &claimCall { tokenId: uint(id) })),
        ("a mint that carries its round", &game, game.carrying_tx(ALICE, &[round])),
        ("a mint that carries no round", &game, game.mint_tx(ALICE, BLESSED)),
    ] {
        let (mut profile, contracts) = (game.chain.profile(tx), game.contracts);
        if let Some(folder) = &named {
            for (program, address) in [
                (GAME, contracts.game),
                (RENDERER, contracts.renderer),
                (PORTRAITS, contracts.portraits),
                (BEACON, contracts.beacon),
            ] {
                let file = folder.join(program.name).with_extension("wasm");
                profile.name_functions(address, &std::fs::read(file)?);
            }
        }
        println!("{title}\n{profile}");
    }
    Ok(())
}
