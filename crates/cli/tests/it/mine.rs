use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{account, parsed};

use crate::command::{Devnet, Host, command};

#[test]
fn prints_a_nonce_and_a_cast_line_that_mint_and_sends_nothing() {
    let (devnet, sender) = (Devnet::start(&[]), account(3));
    let flags = ["--class", "ranger", "--gender", "female", "--item", "Cooked Dinner", "--json"];
    let report = devnet.run(&[&["mine", &sender.to_string()], &flags[..]].concat()).json();
    assert_eq!(devnet.nonce(sender), 0);

    let (nonce, value) = (parsed::<U256>(&report["nonce"]), 87_500_000_000_000_000);
    let expected = format!(
        "cast send {} \"mineAt(uint256,uint256,uint8,uint8,uint8)\" 0 {nonce} 2 1 5 --value {value} \
         --from {sender}",
        devnet.game
    );
    assert_eq!(report["cast"], expected);
    devnet.send(
        sender,
        abi::mineAtCall { turn: U256::ZERO, nonce, classId: 2, gender: 1, item: 5 },
        value,
    );

    let ran = run(&mut command(&["mine", "--rpc-url", &devnet.url]));
    ran.says(&["Nonce: ", &format!("--rpc-url {} --from {} --unlocked", devnet.url, account(0))]);
    Devnet::instant(&[])
        .run(&["mine"])
        .says(&["before anybody else mints", "\"mine(uint256,uint8"]);
}

#[test]
fn bench_reports_its_kernel_threads_and_rate() {
    let args = ["mine", "--bench", "--json", "--threads", "1", "--kernel", "portable"];
    let report = run(&mut command(&args)).json();
    assert_eq!(report.as_object().unwrap().len(), 3);
    assert_eq!((&report["kernel"], &report["threads"]), (&"portable".into(), &1.into()));
    assert!(parsed::<u64>(&report["hashes_per_second"]) > 0);
}
