//! The renderer is a mock here, which answers with the art crate's native output.

use alloy_primitives::U256;
use alloy_sol_types::{SolCall, SolError, SolValue};
use base64::prelude::*;
use dungeon_miners_game_abi::EncodedString;
use dungeon_miners_game_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_game_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use dungeon_miners_miner_art as art;
use serde_json::Value;

use crate::table::*;

/// Checks that `view` makes just this call of the renderer, and returns what it then relays.
fn relayed(
    game: &Table,
    call: impl SolCall,
    text: &str,
    view: impl Fn() -> EncodedString,
) -> String {
    game.vm.mock_static_call(RENDERER, call.abi_encode(), Err(text.abi_encode()));
    assert_eq!(view().0, Err(RendererFailed { renderer: RENDERER }.abi_encode()));
    game.vm.mock_static_call(RENDERER, call.abi_encode(), Ok(text.abi_encode()));
    String::abi_decode(&view().0.unwrap()).unwrap()
}

fn decode(uri: &str, media_type: &str) -> Vec<u8> {
    BASE64_STANDARD
        .decode(uri.strip_prefix(&format!("data:{media_type};base64,")).unwrap())
        .unwrap()
}

fn check_token(game: &Table, id: u64, claimable: bool, status: &str) {
    let log = game.log(id);
    let kinds: Vec<_> = log.chambers.iter().map(|chamber| chamber.encounter).collect();
    let encounters: Vec<_> = kinds.iter().map(|kind| kind.id()).collect();

    let call = renderSVGCall { miner: log.miner().into(), encounters: encounters.into() };
    let svg = art::token_svg(log.miner(), &kinds);
    let svg = relayed(game, call.clone(), &svg, || game.token_svg(uint(id)));

    let renderSVGCall { miner, encounters } = call;
    let call = renderURICall { tokenId: uint(id), miner, encounters, claimable };
    let uri = art::token_uri(id, log.miner(), &kinds, claimable);
    let uri = relayed(game, call, &uri, || game.token_uri(uint(id)));

    let json: Value = serde_json::from_slice(&decode(&uri, "application/json")).unwrap();
    assert_eq!(json["name"], format!("Miner #{id}"));
    assert_eq!(json["attributes"][0]["value"], status);
    assert_eq!(
        decode(json["image"].as_str().unwrap(), "image/svg+xml").trim_ascii(),
        svg.as_bytes().trim_ascii()
    );
}

#[test]
fn token_uri_decodes_to_the_miner_as_it_stands() {
    let mut game = Table::new();
    let id = game.mint_until_escape();
    check_token(&game, game.supply() - 1, false, "Exploring");
    check_token(&game, id, true, "Escaped");
    game.claim(uint(id)).unwrap();
    check_token(&game, id, false, "Escaped");
}

#[test]
fn contract_uri_is_the_renderer_s() {
    let game = Table::new();
    assert_eq!(relayed(&game, contractURICall, "data:,", || game.contract_uri()), "data:,");
}

#[test]
fn error_when_the_renderer_says_nothing() {
    let mut game = Table::new();
    game.mint();
    assert_eq!(
        game.token_uri(U256::ONE).0,
        Err(RendererFailed { renderer: RENDERER }.abi_encode())
    );
}
