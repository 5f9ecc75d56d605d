//! Gifts to the pot, and who wins them.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::*;

use crate::support::*;

fn prizes(game: &Game) -> Vec<U256> {
    game.wins().iter().map(|win| win.first + win.second).collect()
}

#[test]
fn anyone_opens_a_game_with_a_prize_that_the_treasury_cannot_take() {
    let mut game = easy_game();
    game.by(BOB).give(7).unwrap();
    assert_eq!(game.take_events(), [event(Sponsored { sponsor: BOB, amount: uint(7) })]);
    game.give(100).unwrap();
    assert_eq!((game.prize_pot(), game.treasury_s_part(107)), (Ok(uint(107)), U256::ZERO));

    game.mint();
    assert_eq!(game.get_books().0.unwrap().sealedGifts, uint(107));
    game.finish();
    assert_eq!(game.claimable(U256::ONE), Ok(uint(SHARE + 107)));
}

#[test]
fn an_escapee_wins_the_gifts_that_came_before_its_last_chamber_s_mint() {
    // A gift changes no hash, so the same Miner escapes in both games.
    let last = easy_game().mint_until_escape() + 46;
    let mut game = game_of(last - 1);
    game.give(7).unwrap();
    game.arrive();
    game.give(1_000).unwrap();
    game.seal_all();
    assert_eq!(prizes(&game), [uint(SHARE * u128::from(last) + 7)]);
    game.finish();
    assert_eq!(prizes(&game)[1..].iter().sum::<U256>(), uint(1_000));
}

#[test]
fn a_gift_after_the_close_waits_for_the_next_season() {
    let mut game = game_of(1);
    game.close();
    game.give(7).unwrap();
    game.seal_all();
    game.mint();
    game.finish();
    assert_eq!(prizes(&game), [SHARE, SHARE + 7].map(uint));
}

#[test]
fn error_when_a_gift_is_nothing_or_takes_the_balance_to_2_to_the_120() {
    let (mut game, limit) = (easy_game(), U256::ONE << 120);
    // The balance counts the gift, as it does on a chain.
    for (amount, balance) in [(U256::ZERO, U256::ZERO), (U256::ONE, limit), (U256::MAX, U256::MAX)]
    {
        game.test_vm().set_balance(GAME, balance);
        game.test_vm().set_value(amount);
        assert_eq!(game.sponsor(), reverted(InvalidGift { amount }));
    }
    let most = (1 << 120) - 1;
    game.test_vm().set_balance(GAME, uint(most));
    game.give(most).unwrap();
    game.mint();
    game.finish();
    assert_eq!(game.claimable(U256::ONE), Ok(uint(most + SHARE)));
}
