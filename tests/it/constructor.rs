use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Curve, Entropy};

use crate::support::*;

#[test]
fn views_report_the_settings() {
    for (curve, entropy) in [(Curve::Classic, Entropy::Instant), (Curve::Standard, Entropy::Sealed)]
    {
        let game = game_with(84_000_000, curve, entropy);
        assert_eq!((game.treasury(), game.renderer()), (TREASURY, RENDERER));
        assert_eq!((game.price(), game.difficulty()), (Ok(uint(PRICE)), Ok(84_000_000)));
        assert_eq!((game.curve(), game.entropy()), (curve.id(), entropy.id()));
        assert_eq!((game.name(), game.symbol()), ("Dungeon Miners".into(), "MINER".into()));
    }
}

#[test]
fn error_when_an_address_is_unusable() {
    let construct = |treasury, renderer| {
        unconstructed_game().constructor(treasury, renderer, uint(PRICE), 1, 0, 0)
    };
    for treasury in [Address::ZERO, GAME] {
        assert_eq!(construct(treasury, RENDERER), reverted(InvalidTreasury { treasury }));
    }
    assert_eq!(construct(TREASURY, BOB), reverted(InvalidRenderer { renderer: BOB }));
}

#[test]
fn error_when_a_number_is_out_of_range() {
    let construct = |price, difficulty, curve, entropy| {
        unconstructed_game().constructor(TREASURY, RENDERER, price, difficulty, curve, entropy)
    };
    let gwei = uint(1_000_000_000u64);
    for price in [U256::ZERO, gwei + U256::ONE, gwei << 64, (U256::ONE << 128) + gwei] {
        assert_eq!(construct(price, 1, 0, 0), reverted(InvalidPrice { price }));
    }
    assert_eq!(construct(gwei, 0, 0, 0), reverted(InvalidDifficulty { difficulty: 0 }));
    assert_eq!(construct(gwei, 1, 2, 0), reverted(InvalidCurve { curve: 2 }));
    assert_eq!(construct(gwei, 1, 0, 2), reverted(InvalidEntropy { entropy: 2 }));
}

#[test]
fn only_sealed_mode_needs_the_history_contract() {
    let mut game = unconstructed_game();
    game.test_vm().set_code(HISTORY, vec![]);
    let mut construct = |entropy| game.constructor(TREASURY, RENDERER, uint(PRICE), 1, 0, entropy);
    assert_eq!(construct(1), reverted(HistoryUnavailable { history: HISTORY }));
    assert_eq!(construct(0), Ok(()));
}

#[test]
fn an_unconstructed_game_takes_and_sends_no_eth() {
    let mut game = unconstructed_game();
    game.test_vm().set_balance(GAME, uint(PRICE));
    assert_eq!(game.try_mint(U256::ZERO), reverted(NotConstructed {}));
    assert_eq!(game.withdraw_treasury(), reverted(NotConstructed {}));
}
