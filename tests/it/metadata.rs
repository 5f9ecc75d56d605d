//! The renderer is a mock here, which answers with the art crate's native output.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolError, SolValue};
use dungeon_miners_abi::EncodedString;
use dungeon_miners_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use dungeon_miners_miner_art as art;
use dungeon_miners_test_support::metadata::{image_of, json_of};

use crate::support::*;

/// Checks that `view` makes just this call of the renderer, and returns what it then relays.
fn relayed(
    game: &Game,
    renderer: Address,
    call: impl SolCall,
    text: &str,
    view: impl Fn() -> EncodedString,
) -> String {
    game.mock(renderer, call.abi_encode(), Err(text.abi_encode()));
    assert_eq!(view().0, Err(RendererFailed { renderer }.abi_encode()));
    game.mock(renderer, call.abi_encode(), Ok(text.abi_encode()));
    String::abi_decode(&view().0.unwrap()).unwrap()
}

fn check_token(game: &Game, id: u64, claimable: bool, status: &str) {
    let log = game.replay(id);
    let kinds: Vec<_> = log.chambers.iter().map(|chamber| chamber.encounter).collect();
    let encounters: Vec<_> = kinds.iter().map(|kind| kind.id()).collect();

    let call = renderSVGCall { miner: log.miner().into(), encounters: encounters.into() };
    let svg = art::token_svg(log.miner(), &kinds);
    let svg = relayed(game, RENDERER, call.clone(), &svg, || game.token_svg(uint(id)));

    let renderSVGCall { miner, encounters } = call;
    let call = renderURICall { tokenId: uint(id), miner, encounters, claimable };
    let uri = art::token_uri(id, log.miner(), &kinds, claimable);
    let renderer = if status == "Exploring" { RENDERER } else { PORTRAITS };
    let uri = relayed(game, renderer, call, &uri, || game.token_uri(uint(id)));

    let json = json_of(&uri);
    assert_eq!(json["name"], format!("Miner #{id}"));
    assert_eq!(json["attributes"][0]["value"], status);
    assert_eq!(image_of(&uri).trim_ascii(), svg.as_bytes().trim_ascii());
}

#[test]
fn token_uri_decodes_to_the_miner_as_it_stands() {
    let mut game = easy_game();
    let id = game.mint_until_escape();
    check_token(&game, game.supply() - 1, false, "Exploring");
    check_token(&game, id, true, "Escaped");
    game.claim(uint(id)).unwrap();
    check_token(&game, id, false, "Escaped");
}

#[test]
fn contract_uri_is_the_renderer_s() {
    let game = easy_game();
    assert_eq!(
        relayed(&game, RENDERER, contractURICall, "data:,", || game.contract_uri()),
        "data:,"
    );
}

#[test]
fn error_when_the_renderer_says_nothing() {
    let mut game = easy_game();
    game.mint();
    assert_eq!(
        game.token_uri(U256::ONE).0,
        Err(RendererFailed { renderer: RENDERER }.abi_encode())
    );
}
