use alloy_primitives::U256;
use dungeon_miners_abi::{IExpansion, ITraining as abi};
use dungeon_miners_test_support::endpoint::{Proxy, Reply, calls};
use dungeon_miners_test_support::process::feed;
use dungeon_miners_test_support::served::{ROUND_WAIT, ServedGame, account, parsed};
use serde_json::{Value, json};

use super::camp;
use crate::command::{Devnet, Host};

/// Hundredths of each resource.
const PLENTY: u64 = 10_000;

/// Its endpoint is hurried, as each training waits for a round.
fn rich_camp() -> (Devnet, ServedGame) {
    let devnet = camp();
    devnet.grant([PLENTY, PLENTY, PLENTY, PLENTY, 0]);
    let hurried = devnet.hurried();
    (devnet, hurried)
}

fn iron_spent(devnet: &ServedGame) -> u64 {
    PLENTY - devnet.holding(account(0), 0)
}

fn events(lines: &[Value]) -> Value {
    lines.iter().map(|line| line["event"].clone()).collect()
}

/// An endpoint behind which Miner #11 trains in the Mossy Warren just before the first
/// training is tried.
fn overtaking(devnet: &ServedGame) -> Proxy {
    let mut has_overtaken = false;
    Proxy::start(devnet, move |request, devnet| {
        if calls::<abi::trainCall>(request) && !has_overtaken {
            devnet.begin_training(11);
            has_overtaken = true;
        }
        Reply::Forward
    })
}

#[test]
fn approves_once_trains_at_the_odds_shown_and_tells_what_changed() {
    let (_process, devnet) = rich_camp();
    let shown = devnet.run(&["train", "1", "--json"]).json();
    let real =
        devnet.view_at(devnet.training, abi::appraiseCall { tokenId: U256::ONE, dungeon: 2 });
    let forge = &shown["dungeons"][2];
    assert_eq!(json!([forge["grade"], forge["message"]]), json!([real.grade, real.message]));
    assert!(
        (parsed::<f64>(&forge["chance"]) - real.chance as f64 / real.outOf as f64).abs() < 1e-9
    );

    let before = devnet.hero(1).power;
    let lines = devnet.run(&["train", "1", "Forge", "--json"]).says(&[]).json_lines();
    assert_eq!(events(&lines), json!(["approve", "train", "collect"]));
    assert_eq!((&lines[1]["dungeon"], iron_spent(&devnet)), (forge, 200));
    assert_eq!(lines[2]["gained"], devnet.hero(1).power - before);
    assert_eq!(lines[2]["hero"], devnet.run(&["train", "1", "--json"]).json()["hero"]);

    let (ran, slot) = (0..20)
        .find_map(|_| {
            let before = devnet.hero(11).pieces;
            let ran = devnet.run(&["train", "11", "starfall spire"]);
            let after = devnet.hero(11).pieces;
            Some((ran, (0..8).find(|&slot| before[usize::from(slot)] != after[usize::from(slot)])?))
        })
        .expect("a success");
    let hero = devnet.hero(11);
    let piece = hero.pieces[usize::from(slot)];
    let name = devnet.view_at(devnet.training, abi::pieceNameCall { slot, piece });
    let attributes =
        devnet.view_at(devnet.training, abi::attributesOfCall { tokenId: U256::from(11) });
    ran.says(&[&format!("to {}.", hero.power), &format!("→ {name}"), &attributes]);
    assert!(!ran.stdout.contains("Letting") && !ran.stderr.contains("warning"), "{ran:?}");
}

#[test]
fn warns_at_d_and_needs_consent_at_e() {
    let (_process, devnet) = rich_camp();
    devnet.dress([31; 8]);
    let power = devnet.hero(1).power;
    devnet.run(&["train", "1"]).says(&[
        &format!("Super Hero of power {power}"),
        "vvvvvvvv",
        "Eternal Blade",
    ]);
    let sent = devnet.nonce(account(0));
    devnet.run(&["train", "1", "warren"]).fails(&["cannot succeed", "no terminal", "--yes"]);
    assert_eq!(devnet.nonce(account(0)), sent);
    devnet.run(&["train", "1", "warren", "--yes"]).says(&["grade E", &format!("stays at {power}")]);

    // Only its Worn Club can be bettered, in either of two rounds.
    devnet.dress([0, 31, 31, 31, 31, 31, 31, 31]);
    let ran = devnet.run(&["train", "1", "temple"]);
    assert!(ran.says(&["Training Miner #1"]).stderr.contains("is only 15.0% (grade D)"), "{ran:?}");
}

/// util-linux's `script` gives the command a terminal, and types the answer.
#[cfg(target_os = "linux")]
#[test]
fn asks_on_a_terminal_at_e_and_when_the_dungeon_has_moved() {
    let (process, devnet) = rich_camp();
    let relay = process.ready["beacon_url"].as_str().unwrap();
    let answering = |url: &str, answer: &str| {
        let line = format!("'{}' train 1 warren -r {url}", env!("CARGO_BIN_EXE_dungeon-miners"));
        let mut script = std::process::Command::new("script");
        script
            .args(["-qec", &line, "/dev/null"])
            .env_clear()
            .env("DUNGEON_MINERS_RELAYS", relay)
            .current_dir(env!("CARGO_TARGET_TMPDIR"));
        feed(&mut script, answer)
    };
    answering(&overtaking(&devnet).url, "y\ny\n").says(&["The chance is now"]);
    assert_eq!((devnet.hero(1).trainings, iron_spent(&devnet)), (1, 200));

    devnet.dress([31; 8]);
    let declined = answering(&devnet.url, "\n");
    assert!(declined.stdout.contains("Spend 1 Iron on it anyway? [y/N]"), "{declined:?}");
    assert_eq!((declined.code, iron_spent(&devnet)), (Some(1), 200));
    answering(&devnet.url, " Yes\n").says(&["found nothing better"]);
    assert_eq!(iron_spent(&devnet), 300);
}

#[test]
fn never_trains_at_other_odds_than_it_named() {
    let (_process, devnet) = rich_camp();
    let ran = overtaking(&devnet).run(&["train", "1", "warren", "--yes"]);
    ran.fails(&["the chance is now", "somebody else trained in the Mossy Warren first"]);
    assert_eq!((devnet.hero(1).trainings, iron_spent(&devnet)), (0, 100));
}

#[test]
fn an_interrupted_training_is_collected_and_not_paid_again() {
    let (_process, devnet) = rich_camp();
    let cut =
        Proxy::start(&devnet, |request, _| match calls::<IExpansion::collectWithCall>(request) {
            true => Reply::HangUp,
            false => Reply::Forward,
        });
    cut.run(&["train", "1", "warren"]).fails(&["is paid for", "train 1 --collect"]);
    devnet.run(&["train", "1"]).says(&["in the Mossy Warren is paid for"]);
    devnet.pass(ROUND_WAIT);
    let foretold = devnet.run(&["train", "1", "--json"]).json()["open"]["outcome"].take();

    let collected = devnet.run(&["train", "1", "spire", "--json"]).json();
    assert_eq!((&collected["hero"], iron_spent(&devnet)), (&foretold, 100));
    devnet.run(&["train", "1", "--collect"]).fails(&["has no training to collect"]);
    devnet.begin_training(1);
    devnet.run(&["train", "1", "--collect"]).says(&["burning nothing"]);
    assert_eq!(devnet.hero(1).round, 0);
}

#[test]
fn refuses_before_it_approves_or_spends() {
    let devnet = camp();
    devnet.mint(account(0));
    devnet.grant([200, 100, 0, 0, 0]);
    let sent = devnet.nonce(account(0));
    for (args, cause) in [
        (&["1", "forge"][..], "is 0.5 Silver, 0.25 Gold short"),
        (&["58", "warren"], "still in the dungeon"),
        (&["58"], "still in the dungeon"),
        (&["2", "warren"], "Use its owner's key"),
        (&["59"], "Miner #59 does not exist"),
        (&["1", "cellar"], "one of: Mossy Warren, Sunken Temple"),
    ] {
        devnet.run(&[&["train"], args].concat()).fails(&[cause]);
    }
    assert_eq!(devnet.nonce(account(0)), sent);
}
