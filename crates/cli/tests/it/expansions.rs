//! `expedition` and `train`, and what the other commands do for their contracts.

mod all;
mod expedition;
mod finding;
mod standings;
mod train;

use alloy_primitives::U256;
use dungeon_miners_abi::IExpeditions::drawCall;
use dungeon_miners_test_support::served::account;

use crate::command::Devnet;

/// A game in which dev account 0 owns Miners #1 and #11, whose runs are over.
fn camp() -> Devnet {
    Devnet::easy(&["--premint", "57"])
}

/// Dev account 0's Miners whose runs are over.
fn finished(devnet: &Devnet) -> Vec<u64> {
    (1..=devnet.supply())
        .step_by(10)
        .filter(|&id| matches!(devnet.miner(id).status, 1 | 2))
        .collect()
}

/// A game in which dev account 0 has six Miners, whose runs are over.
///
/// | #1 | #11 | #21 | #31 | #41 | #51 |
/// |---|---|---|---|---|---|
/// | Back from Advanced Extraction | Just out on Treasure Hunt | Back from its tenth task | In a draw | Cooling | Idle |
fn mixed_camp() -> Devnet {
    let (devnet, me) = (Devnet::easy(&["--premint", "100"]), account(0));
    [61, 71, 81, 91].into_iter().for_each(|id| devnet.give(id, account(1)));
    devnet.start_task(1, 1);
    for task in 1..=10 {
        [21, 41].into_iter().for_each(|id| devnet.start_task(id, 0));
        devnet.pass(4 * 3_600);
        devnet.collect(41);
        if task < 10 {
            devnet.collect(21);
        }
    }
    devnet.grant([0, 0, 0, 0, 1]);
    devnet.send_to(devnet.expeditions, me, drawCall { tokenId: U256::from(31) }, 0);
    devnet.start_task(11, 3);
    devnet
}
