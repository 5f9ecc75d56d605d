//! A job is planned from state and priced whole, and is reported from its own receipts.

mod crews;
mod safety;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::seal_round;
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, ServedGame, account, parsed};
use serde_json::json;

use crate::command::{Devnet, Host, is_send};

/// The beacon game of release 0.2.0, which seals one round to a transaction, with nothing unsealed.
fn ordered_game() -> (Server, ServedGame) {
    let (server, game) = saved::serve("0.2.0", "beacon");
    game.seal_all();
    (server, game)
}

/// An endpoint behind which `rival` acts just before the first request of this `method`.
fn overtaken(
    game: &ServedGame,
    method: &'static str,
    rival: impl FnOnce(&ServedGame) + Send + 'static,
) -> Proxy {
    let mut rival = Some(rival);
    Proxy::start(game, move |request, game| {
        if let Some(rival) = rival.take_if(|_| request["method"] == method) {
            rival(game);
        }
        Reply::Forward
    })
}

#[test]
fn a_claim_for_a_dead_or_living_miner_sends_nothing_though_rounds_are_unsealed() {
    let devnet = Devnet::easy(&["--premint", "57"]);
    let (_server, ordered) = ordered_game();
    for game in [&devnet.served, &ordered] {
        let has_nothing = |&id: &u64| game.miner(id).status == 1 && game.claimable(id).is_zero();
        let dead = (1..=game.supply()).rfind(has_nothing).unwrap();
        game.mint_backlog(account(5), 5);
        game.pass(ROUND_WAIT);
        let (sealed, nonce) = (game.sealed(), game.nonce(account(6)));
        for (id, cause) in [(dead, "died in the dungeon"), (game.supply(), "has not escaped yet")] {
            let claim = game.run(&["claim", &id.to_string(), "--dev-account", "6"]);
            claim.fails(&[&format!("Miner #{id} {cause}")]);
        }
        assert_eq!((game.sealed(), game.nonce(account(6))), (sealed, nonce));
    }
}

#[test]
fn a_mint_behind_a_backlog_is_priced_whole_and_begun_only_if_it_can_be_finished() {
    let (_server, game) = ordered_game();
    let (me, mint) = (account(6), ["mint", "--dev-account", "6"]);
    let run = |flags: &[&str]| game.run(&[&mint, flags].concat());
    let quote = || run(&["--dry-run", "--json"]).json();
    game.mint_backlog(account(5), 12);
    game.pass(3_600);
    let (before, quoted) = (game.balance(me), quote());
    let ran = game.hurried().run(&mint);
    for told in ["takes 5 transactions: 4 seals, 1 mint", "Transaction 2 of 5", "5 of 5: the mint"]
    {
        assert!(ran.says(&["Minted Miner"]).stderr.contains(told), "{}", ran.stderr);
    }
    let gas = (before - game.balance(me) - U256::from(PRICE)).to::<u128>() as f64;
    let ratio = parsed::<U256>(&quoted["gas_fee"]).to::<u128>() as f64 / gas;
    assert!((0.9..1.25).contains(&ratio), "{ratio}");

    game.mint_backlog(account(5), 59);
    game.pass(3_600);
    let (nonce, quoted) = (game.nonce(me), quote());
    assert_eq!(quoted["transactions"], 53);
    assert!(parsed::<U256>(&quoted["gas_fee"]).to::<u128>() as f64 > 4.0 * gas);
    run(&["--max-spend", "0.081ether"]).fails(&["53 transactions", "would pass the cap"]);
    game.rpc("anvil_setBalance", json!([me, U256::from(PRICE + PRICE / 80)]));
    run(&[]).fails(&["53 transactions", "too little ETH"]);
    assert_eq!(game.nonce(me), nonce);
}

/// With over 256 tokens in them, the seal of one would make room in the call for dearer work.
#[test]
fn a_mint_lands_when_somebody_seals_the_first_of_eight_rounds_just_before() {
    for (_server, game) in [ordered_game(), ServedGame::start(Entropy::Beacon)] {
        for size in [250, 1, 1, 1, 1, 1, 1, 60] {
            (0..size).for_each(|_| game.mint_arriving(account(5)));
            game.pass(6);
        }
        game.pass(ROUND_WAIT);
        let oldest = game.view(abi::roundOfCall { tokenId: U256::from(game.sealed() + 1) });
        let raced = overtaken(&game.hurried(), "eth_sendRawTransaction", move |game| {
            game.send(account(9), seal_round(oldest), 0);
        });
        let nonce = game.nonce(account(6));
        let mint = raced.run(&["mint", "--json", "--dev-account", "6"]).json();
        assert_eq!(
            (game.owner(parsed(&mint["id"])), game.nonce(account(6))),
            (account(6), nonce + 1)
        );
    }
}

#[test]
fn a_claim_that_is_refused_holds_up_no_other_of_the_owners() {
    let (devnet, owner) = (Devnet::easy(&[]), account(1));
    for _ in 0..2 {
        devnet.mint_arriving(owner);
        devnet.end_season();
    }
    let sold = overtaken(&devnet, "eth_estimateGas", move |game| {
        let call = abi::transferFromCall { from: owner, to: game.expeditions, tokenId: U256::ONE };
        game.send(owner, call, 0);
    });
    sold.run(&["claim", "--dev-account", "1", "--no-second"]).fails(&["Miner #1"]);
    assert!(!devnet.claimable(1).is_zero() && devnet.claimable(2).is_zero());
}

#[test]
fn a_prize_that_somebody_else_pays_out_meanwhile_is_reported_as_paid() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (id, owner) = devnet.escapee();
    let (held, owner) = (devnet.claimable(id), owner.to_string());
    let claim = ["claim", &id.to_string(), "--dev-account", &owner];
    for moment in ["eth_estimateGas", "eth_sendRawTransaction"] {
        let start = devnet.rpc("evm_snapshot", json!([]));
        let raced = overtaken(&devnet, moment, move |game| {
            let rival = (1..).map(account).find(|&rival| rival != game.owner(id)).unwrap();
            game.send(rival, abi::claimForCall { tokenId: U256::from(id) }, 0);
        });
        let paid = raced.run(&[&claim[..], &["--json"]].concat()).json();
        let parts = ["first", "second_prizes"].map(|key| parsed::<U256>(&paid["claim"][key]));
        assert_eq!((parts[0] + parts[1], &paid["claim"]["id"]), (held, &json!(id)), "{moment}");
        let receipt = devnet.rpc("eth_getTransactionReceipt", json!([paid["transaction"]]));
        assert_eq!(receipt["status"], "0x1");
        devnet.run(&claim).fails(&[&format!("Miner #{id} won "), "already been paid"]);
        devnet.rpc("evm_revert", json!([start]));
    }
}

#[test]
fn a_mint_counts_only_its_own_miner_when_another_wallet_mints_with_the_same_key() {
    let devnet = Devnet::easy(&[]);
    let mut has_minted = false;
    let shared = Proxy::start(&devnet.hurried(), move |request, game| {
        if is_send(request) && !std::mem::replace(&mut has_minted, true) {
            game.mint_arriving(account(6));
        }
        Reply::Forward
    });
    let mint = shared.run(&["mint", "--json", "--dev-account", "6", "--class", "mage"]).json();
    assert_eq!(json!([mint["id"], mint["earlier"], devnet.supply()]), json!([2, false, 2]));
    assert_eq!(devnet.miner(2).classId, 1);
}
