//! Any calldata to a game of either kind: no panic, no theft, and no hash but the true one.

use std::sync::LazyLock;

use alloy_primitives::U256;
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::Books;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::Tx;
use dungeon_miners_engine::{Choices, Entropy, Item, Status};

use super::calldata::{OWNER, STRANGER, is_one_of, send_checked};
use crate::compiled::{
    BLESSED, Game, hash_from, randomness, seal_round, seal_rounds, time_of, uint,
};

/// How many tokens have hashes, in each game.
const SEALED: u64 = 120;

/// Both have unpaid escapees. This one also has three arriving tokens, whose round is out.
pub static BEACON_GAME: LazyLock<Game> = LazyLock::new(|| {
    let mut game = played(Entropy::Beacon);
    (0..3).for_each(|_| _ = game.mint(OWNER, BLESSED));
    game.wait_until(time_of(game.round_of(SEALED + 1)));
    game
});
static INSTANT_GAME: LazyLock<Game> = LazyLock::new(|| played(Entropy::Instant));

/// That beacon game, left so long that it can be shut down. Its queue also has a gift, a finale and
/// a token of the next season, which can be closed.
static STALLED_GAME: LazyLock<Game> = LazyLock::new(|| {
    let mut game = BEACON_GAME.clone();
    game.sponsor(OWNER, 1_001);
    game.close();
    game.mint(OWNER, BLESSED);
    game.wait_until(game.books().shutDownAt);
    game
});
static SHUT_GAME: LazyLock<Game> = LazyLock::new(|| {
    let mut game = STALLED_GAME.clone();
    game.shut_down();
    game
});
static GAMES: [&LazyLock<Game>; 4] = [&BEACON_GAME, &INSTANT_GAME, &STALLED_GAME, &SHUT_GAME];

fn played(entropy: Entropy) -> Game {
    let mut game = Game::new(entropy);
    (0..SEALED).for_each(|_| _ = game.mint(OWNER, BLESSED));
    game.seal_all();
    game
}

/// The first two Miners with a prize.
pub fn escapees(game: &Game) -> [U256; 2] {
    let has_prize = |id: &U256| game.miner(id.to()).status == Status::Escaped;
    let mut ids = (1..=SEALED).map(uint).filter(has_prize);
    [(); 2].map(|()| ids.next().expect("two Miners escape"))
}

/// Every function, with small numbers and with each escapee's id, and calls that need more than that.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (kind, game) in (0..).step_by(2).zip(GAMES) {
        let mut add = |sender: u8, payment: u8, call: &[u8]| {
            seeds.push([&[kind + sender, payment], call].concat());
        };
        let [id, later] = escapees(game);
        for args in [[U256::ONE; 5].abi_encode(), (id, uint(3)).abi_encode()] {
            for selector in IDungeonMinersCalls::SELECTORS {
                add(0, 0, &[&selector[..], &args].concat());
            }
        }
        let (from, to, round) = (OWNER, STRANGER, game.view(&awaitedRoundCall));
        let hook = safeTransferFrom_1Call { from, to, tokenId: id, data: [7; 40].into() };
        add(0, 0, &transferFromCall { from, to, tokenId: id }.abi_encode());
        add(0, 0, &hook.abi_encode());
        add(1, 0, &claimForCall { tokenId: id }.abi_encode());
        add(1, 0, &claimForCall { tokenId: later }.abi_encode());
        add(1, 0, &seal_round(round).abi_encode());
        let queue = game.view(&getQueueCall { count: uint(9) });
        let seals = seal_rounds(&Vec::from_iter(queue.iter().map(|entry| entry.round)));
        add(1, 0, &seals.abi_encode());
        for (sender, with_second) in [(0, false), (1, true)] {
            let sealRoundsCall { rounds, signatures } = seals.clone();
            let call =
                sealAndClaimCall { rounds, signatures, tokenId: id, withSecond: with_second };
            add(sender, 0, &call.abi_encode());
        }
        add(1, 0, &claimForCall { tokenId: uint(game.supply()) }.abi_encode());
        add(1, 1, &sponsorCall.abi_encode());
        add(1, 1, &game.mint_call(STRANGER, Choices::default()).abi_encode());
        add(1, 1, &game.carrying_call(STRANGER, &[round]).abi_encode());
        add(1, 1, &mineCall { nonce: U256::ZERO, classId: 0, gender: 0, item: 0 }.abi_encode());
    }
    seeds
}

/// The first byte picks the sender and the game. The second picks the payment: nothing, or an
/// item's price.
pub fn check(input: &[u8]) {
    let &[route, payment, ref data @ ..] = input else { return };
    let before: &Game = GAMES[usize::from(route / 2 % 4)];
    let sender = [OWNER, STRANGER][usize::from(route % 2)];
    let item = payment.checked_sub(1).and_then(Item::from_id);
    let value = uint(item.map_or(0, |item| before.settings.price.with_item(item)));

    let mut game = before.clone();
    let tx = Tx::call(sender, game.contracts.game, data.to_vec()).value(value);
    if !send_checked(&mut game.chain, tx, is_one_of::<IDungeonMinersErrors>).is_success() {
        return;
    }
    game.surplus();
    if sender == STRANGER {
        let [then, now] = [before, &game].map(|game| game.chain.balance(STRANGER));
        assert!(now <= then, "a stranger was paid");
        let tokens = |game: &Game| game.view(&balanceOfCall { owner: OWNER });
        assert_eq!(tokens(&game), tokens(before), "I11: a stranger moved a token");
    }
    let [then, now] = [before, &game].map(Game::books);
    assert!(now.held + now.gifts <= game.view(&prizePotCall), "I3: more is promised than is there");
    if then.isShutDown {
        let rest = Books { held: then.held, ..now };
        assert_eq!(rest, then, "I17: more than claims went on after a shutdown");
    } else if now.isShutDown {
        assert!((1..=game.chain.timestamp()).contains(&then.shutDownAt), "I17: an early shutdown");
    }
    if !game.is_instant() && game.sealed() != SEALED {
        let id = SEALED + 1;
        let true_hash = hash_from(&before.newest_hash(), randomness(before.round_of(id)), id);
        assert_eq!(game.hash(id), true_hash, "I8: a token got another hash");
    }
}
