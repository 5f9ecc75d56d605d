//! What a client tells ahead of the chain. The command's tests hold it against the contract.

use dungeon_miners_engine::ledger::{Counts, Entry, Funds};
use dungeon_miners_engine::outlook::{Outlook, Recent};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{Choices, Curve, Hash};

use crate::keccak;

const SHARE: u128 = 60_000_000_000_000_000;

/// A closed season of 50 and an open one of 2, all in the queue. Token 47 has a gift of 1 wei, the
/// finale one of 10 and token 52 one of 100, and 1,000 wait for the next entry.
fn unsealed() -> Outlook<fn(&[u8]) -> Hash> {
    let recent = Recent {
        keccak: keccak as fn(&[u8]) -> Hash,
        curve: Curve::Standard,
        genesis: [7; 32],
        first_id: 1,
        tokens: vec![(None, Choices::default()); 52],
        closes: vec![Close { last_id: 50, seed: None }],
    };
    let counts = Counts { supply: 52, closed: 1, ..Counts::default() };
    let mut gifts = [0; 53];
    (gifts[46], gifts[50], gifts[52]) = (1, 10, 100);
    Outlook::new(
        recent,
        Price::STANDARD,
        (counts, Funds { gifts: 1_111, ..Funds::default() }),
        gifts,
    )
}

#[test]
fn a_miner_can_win_no_more_than_its_own_season_holds_by_its_last_chamber() {
    let most = [1, 4, 5, 50, 51].map(|id| unsealed().most(id));
    let finale = 50 * SHARE + 11;
    assert_eq!(most, [47 * SHARE + 1, 50 * SHARE + 1, finale, finale, 47 * SHARE + 1_100]);
}

#[test]
fn sealing_ahead_awards_a_whole_season_and_leaves_the_next_alone() {
    let mut outlook = unsealed();
    let sealed: Vec<_> = (0..).map_while(|round| outlook.seal(&keccak(&[round]))).collect();
    assert_eq!(
        sealed[49..],
        [Entry::Token(50), Entry::Finale(1), Entry::Token(51), Entry::Token(52)]
    );
    assert_eq!(outlook.wins().map(|win| win.prize).sum::<u128>(), 50 * SHARE + 11);
    assert!(outlook.wins().all(|win| win.prize <= unsealed().most(win.id) && win.second_id <= 50));
    assert_eq!([outlook.most(50), outlook.most(51)], [0, 47 * SHARE + 1_100]);
}
