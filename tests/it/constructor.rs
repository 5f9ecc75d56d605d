use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IBeacon::periodCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::IRenderer::renderURICall;
use dungeon_miners_engine::{Curve, Entropy};

use crate::support::*;

#[test]
fn views_report_the_settings() {
    for (curve, entropy) in [(Curve::Classic, Entropy::Instant), (Curve::Standard, Entropy::Beacon)]
    {
        let game = game_with(84_000_000, curve, entropy);
        assert_eq!([game.treasury(), game.renderer(), game.beacon()], [TREASURY, RENDERER, BEACON]);
        assert_eq!((game.price(), game.difficulty()), (Ok(uint(PRICE)), Ok(84_000_000)));
        assert_eq!((game.curve(), game.entropy()), (curve.id(), entropy.id()));
        assert_eq!(game.lull(), if entropy == Entropy::Beacon { LULL } else { 0 });
        assert_eq!((game.name(), game.symbol()), ("Dungeon Miners".into(), "MINER".into()));
    }
}

#[test]
fn error_when_an_address_is_unusable() {
    let construct = |treasury, renderer| {
        unconstructed_game().constructor(treasury, renderer, uint(PRICE), 1, 0, 2, BEACON, LULL)
    };
    for treasury in [Address::ZERO, GAME] {
        assert_eq!(construct(treasury, RENDERER), reverted(InvalidTreasury { treasury }));
    }
    assert_eq!(construct(TREASURY, BOB), reverted(InvalidRenderer { renderer: BOB }));
}

#[test]
fn error_when_a_number_is_out_of_range() {
    let construct = |price, difficulty, curve, entropy| {
        unconstructed_game()
            .constructor(TREASURY, RENDERER, price, difficulty, curve, entropy, BEACON, LULL)
    };
    let gwei = uint(1_000_000_000u64);
    for price in [U256::ZERO, gwei + U256::ONE, gwei << 64, (U256::ONE << 128) + gwei] {
        assert_eq!(construct(price, 1, 0, 0), reverted(InvalidPrice { price }));
    }
    assert_eq!(construct(gwei, 0, 0, 0), reverted(InvalidDifficulty { difficulty: 0 }));
    assert_eq!(construct(gwei, 1, 2, 0), reverted(InvalidCurve { curve: 2 }));
    for entropy in [Entropy::Sealed.id(), 3] {
        assert_eq!(construct(gwei, 1, 0, entropy), reverted(InvalidEntropy { entropy }));
    }
}

#[test]
fn the_lull_is_from_a_minute_to_30_days() {
    let construct = |lull| {
        let mut game = unconstructed_game();
        game.constructor(TREASURY, RENDERER, uint(PRICE), 1, 0, 2, BEACON, lull)
            .map(|()| game.lull())
    };
    for lull in [60, 30 * DAY] {
        assert_eq!(construct(lull), Ok(lull));
    }
    for lull in [0, 59, 30 * DAY + 1, (1 << 32) + 60] {
        assert_eq!(construct(lull), reverted(InvalidLull { lull }));
    }
}

#[test]
fn error_when_the_renderer_draws_no_portrait() {
    let mut game = unconstructed_game();
    game.mock(PORTRAITS, renderURICall::SELECTOR, Err(Vec::new()));
    let result = game.constructor(TREASURY, RENDERER, uint(PRICE), 1, 0, 2, BEACON, LULL);
    assert_eq!(result, reverted(InvalidRenderer { renderer: RENDERER }));
}

#[test]
fn either_kind_of_game_needs_a_beacon() {
    let periods = [Ok(0_u64.abi_encode()), Ok(u64::MAX.abi_encode()), Ok(vec![]), Err(vec![])];
    for (period, entropy) in periods.into_iter().zip([0, 2].into_iter().cycle()) {
        let mut game = unconstructed_game();
        game.mock(BEACON, periodCall::SELECTOR, period);
        let result = game.constructor(TREASURY, RENDERER, uint(PRICE), 1, 0, entropy, BEACON, LULL);
        assert_eq!(result, reverted(InvalidBeacon { beacon: BEACON }));
    }
}

#[test]
fn an_unconstructed_game_takes_and_sends_no_eth() {
    let mut game = unconstructed_game();
    game.test_vm().set_balance(GAME, uint(PRICE));
    assert_eq!(game.try_mint(U256::ZERO), reverted(NotConstructed {}));
    assert_eq!(game.mine(U256::ZERO, 0, 0, 0), reverted(NotConstructed {}));
    assert_eq!(game.mine_at(U256::ZERO, U256::ZERO, 0, 0, 0), reverted(NotConstructed {}));
    assert_eq!(game.next_round(0), reverted(NotConstructed {}));
    for result in [game.withdraw_treasury(), game.give(1), game.close_season(), game.shut_down()] {
        assert_eq!(result, reverted(NotConstructed {}));
    }
}
