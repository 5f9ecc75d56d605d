//! What the command must not print, pay or wait for.

use std::process::Command;

use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Reverts, Unreliable};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use crate::command::{Devnet, Host, command, command_at, data_folder, is_send};

const KEY: &str = "s3cretApiKey_0123456789";

#[test]
fn no_line_or_message_holds_an_endpoints_api_key() {
    let (devnet, from) = (Devnet::instant(&[]), account(1).to_string());
    let url = format!("{}/?key={KEY}", devnet.url);
    for args in
        [&["mine"][..], &["mint", "--cast"], &["mint", "--ledger"], &["mint", "--trezor", "--json"]]
    {
        let ran = run(command(args).args(["--from", &from, "--rpc-url", &url]));
        ran.says(&["cast send", "${RPC_URL:?}"]);
        assert!(ran.stderr.contains("Set RPC_URL") && !format!("{ran:?}").contains(KEY), "{ran:?}");
    }

    let tattler = Proxy::alone(|request| {
        let message = format!("neither {KEY} nor sesame is a key");
        Reply::error(request, json!({ "code": -32000, "message": message }))
    });
    let short = format!("{}/?token=sesame", tattler.url);
    run(&mut command(&["stats", "--rpc-url", &short])).fails(&["nor <hidden> is"]);
    let refusing = format!("{}/?key={KEY}", tattler.url);
    let with_login = devnet.url.replace("://", "://me:pw@");
    for args in [&["stats", "--rpc-url", &refusing][..], &["show", &url], &["show", &with_login]] {
        let ran = run(&mut command(args));
        ran.fails(&["<hidden>"]);
        assert!(!ran.stderr.contains(KEY) && !ran.stderr.contains("me:pw"), "{ran:?}");
    }
}

/// Root may write anywhere, but not inside a file, and not past a limit on the size of its files.
#[cfg(unix)]
#[test]
fn nothing_is_paid_that_cannot_be_recorded_and_a_prize_is_still_claimed() {
    let (devnet, file) = (Devnet::instant(&["--premint", "500"]), data_folder().join("a file"));
    std::fs::write(&file, "").unwrap();
    let on_a_full_disk = |args: &[&str]| {
        let inner = command_at(&devnet.url, args);
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" \"$@\""])
            .arg(inner.get_program());
        shell.args(args).env_clear().current_dir(data_folder());
        run(shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?)))))
    };
    let nonce = devnet.nonce(account(0));
    let refusal = ["cannot record a payment in", "Nothing was paid", "--data-dir"];
    devnet.run(&["mint", "--data-dir", file.to_str().unwrap()]).fails(&refusal);
    on_a_full_disk(&["mint"]).fails(&refusal).fails(&["too large"]);
    assert_eq!((devnet.supply(), devnet.nonce(account(0))), (500, nonce));

    let claim = on_a_full_disk(&["claim", "--dev-account", &devnet.escapee().1.to_string()]);
    assert!(claim.says(&["Paid "]).stderr.contains("cannot record it in"), "{claim:?}");

    let seasons = Devnet::easy(&[]);
    seasons.run(&["sponsor", "1ether", "--data-dir", file.to_str().unwrap()]).fails(&refusal);
    assert!(seasons.balance(seasons.game).is_zero());
}

#[test]
fn off_a_dev_chain_a_mint_warns_of_an_instant_or_a_sealed_game() {
    for (kind, warning) in [("instant", "is an instant game"), ("sealed", "is a sealed game")] {
        let (_server, game) = saved::serve("0.2.0", kind);
        let (address, from) = (game.game.to_string(), account(1).to_string());
        let mint = ["mint", "--cast", "--game", &address, "--from", &from];
        let public = Proxy::as_arbitrum(&game).run(&mint);
        assert_eq!(public.says(&["cast send"]).stderr.matches(warning).count(), 1, "{public:?}");
        assert!(!game.run(&mint).says(&[]).stderr.contains(warning));
    }
}

#[test]
fn behind_an_endpoint_that_hides_reverts_each_job_is_still_right() {
    let (_server, game) = saved::serve("0.2.0", "beacon");
    let mute = Unreliable::start(&game.url, Faults { reverts: Reverts::Mute, ..Faults::default() });
    let play =
        |line: &str| mute.run(&Vec::from_iter(line.split(' ').chain(["--dev-account", "1"])));
    play("expedition 1 --collect").fails(&["Miner #1 has nothing to collect"]);
    play("expedition 2 --collect").says(&["It brings"]);

    let claim = play("claim");
    claim.says(&["escaped earlier", "Paid "]);
    assert!(claim.stderr.contains("1 earlier prize, 1 claim"), "{claim:?}");
}

#[test]
fn a_mint_that_never_gets_a_round_ends_and_tells_of_its_miner() {
    let devnet = Devnet::easy(&[]);
    let delayed = Proxy::start(&devnet, |request, game| {
        if is_send(request) {
            game.rpc("devnet_delayNextBlock", json!([]));
        }
        Reply::Forward
    });
    let ran = delayed.run(&["mint", "--dev-account", "1"]);
    assert!(ran.says(&["Minted Miner #1"]).stderr.contains("has no hash yet"), "{ran:?}");
    assert_eq!(devnet.nonce(account(1)), 2);
}
