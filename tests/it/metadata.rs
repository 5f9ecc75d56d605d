//! The renderer is a mock here, which answers with the art crate's native output.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolError, SolValue};
use dungeon_miners_abi::IDungeonMiners::RendererFailed;
use dungeon_miners_abi::IRenderer::{contractURICall, renderSVGCall, renderURICall};
use dungeon_miners_abi::{EncodedString, SEQUENCER};
use dungeon_miners_engine::{Curve, Entropy, Standing, Wait};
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

fn check_token(game: &Game, id: u64, standing: Standing, status: &str) {
    let log = game.replay(id);
    let kinds: Vec<_> = log.chambers.iter().map(|chamber| chamber.encounter).collect();
    let encounters: Vec<_> = kinds.iter().map(|kind| kind.id()).collect();

    let call = renderSVGCall { miner: log.miner().into(), encounters: encounters.into() };
    let svg = art::token_svg(log.miner(), &kinds);
    let svg = relayed(game, RENDERER, call.clone(), &svg, || game.token_svg(uint(id)));

    let renderSVGCall { miner, encounters } = call;
    let call = renderURICall { tokenId: uint(id), miner, encounters, standing: (&standing).into() };
    let uri = art::token_uri(id, log.miner(), &kinds, &standing);
    let renderer = if status == "Exploring" { RENDERER } else { PORTRAITS };
    let uri = relayed(game, renderer, call, &uri, || game.token_uri(uint(id)));

    let json = json_of(&uri);
    assert_eq!(json["name"], format!("Miner #{id}"));
    assert_eq!(json["attributes"][0]["value"], status);
    assert_eq!(image_of(&uri).trim_ascii(), svg.as_bytes().trim_ascii());
}

/// Checks that the game hands over this standing with token `id`.
#[track_caller]
fn check_standing(game: &Game, id: u64, standing: Standing) {
    let miner = game.get_miner(uint(id)).0.unwrap();
    let renderer = if matches!(miner.status, 1 | 2) { PORTRAITS } else { RENDERER };
    let encounters = game.get_run(uint(id)).0.unwrap().iter().map(|step| step.encounter).collect();
    let call = renderURICall { tokenId: uint(id), miner, encounters, standing: (&standing).into() };
    game.mock(renderer, renderURICall::SELECTOR, Err(Vec::new()));
    game.mock(renderer, call.abi_encode(), Ok("data:,".abi_encode()));
    assert!(game.token_uri(uint(id)).0.is_ok(), "token {id} does not have {standing:?}");
}

fn waiting(season: u64, waits_for: Wait, round: u64) -> Standing {
    Standing { season, waits_for, round, ..Standing::default() }
}

#[test]
fn an_escapee_shows_what_it_won_whether_or_not_it_has_claimed() {
    let mut game = easy_game();
    let (id, plain) = (game.mint_until_escape(), waiting(1, Wait::Mint, 0));
    check_token(&game, game.supply() - 1, plain, "Exploring");
    let winner = Standing { won: SHARE * u128::from(id + 46) / 10 * 9, ..plain };
    check_token(&game, id, winner, "Escaped");
    game.claim(uint(id)).unwrap();
    check_token(&game, id, winner, "Escaped");
}

#[test]
fn an_instant_game_s_escapee_shows_whether_it_can_claim() {
    let mut game = game_with(1, Curve::Standard, Entropy::Instant);
    let id = game.mint_until_escape();
    check_token(&game, game.supply() - 1, Standing::default(), "Exploring");
    check_token(&game, id, Standing { claimable: true, ..Standing::default() }, "Escaped");
    game.claim(uint(id)).unwrap();
    check_token(&game, id, Standing::default(), "Escaped");
}

#[test]
fn a_miner_shows_what_it_waits_for_all_through_its_season() {
    let mut game = easy_game();
    game.world().coinbase = BOB;
    game.arrive();
    check_standing(&game, 1, waiting(1, Wait::Round, 0));
    game.world().coinbase = SEQUENCER;
    game.seal().unwrap();
    check_standing(&game, 1, waiting(1, Wait::Round, FIRST_ROUND));
    game.seal_all();
    check_standing(&game, 1, waiting(1, Wait::Mint, 0));

    game.close();
    let round = game.next_round(0).unwrap();
    game.arrive();
    check_standing(&game, 1, waiting(1, Wait::Finale, 0));
    check_standing(&game, 2, waiting(2, Wait::Round, round));
    game.seal_all();
    check_standing(&game, 1, Standing { won: SHARE / 10 * 9, ..waiting(1, Wait::Mint, 0) });

    game.arrive();
    check_standing(&game, 2, waiting(2, Wait::Mint, 0));
    game.pass(1, 91 * DAY);
    game.shut_down().unwrap();
    check_standing(&game, 2, waiting(2, Wait::Nothing, 0));
    check_standing(&game, 3, waiting(2, Wait::Nothing, 0));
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
