//! What the constructor accepts, and that it runs once.

use alloy_primitives::{Address, Bytes, U256, keccak256};
use alloy_sol_types::{SolError, SolValue};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::IRenderer::portraitsCall;
use dungeon_miners_chain::HISTORY;
use dungeon_miners_devnet::{DeployError, Receipt, Status, Tx};
use dungeon_miners_engine::Entropy;
use dungeon_miners_programs::GAME;
use dungeon_miners_test_support::compiled::*;

use crate::counterparties::Counterparties;
use crate::scripted::scripted_game;

const GWEI: u128 = 1_000_000_000;

/// The constructor's arguments, unchecked.
#[derive(Clone, Copy)]
struct Args {
    treasury: Address,
    renderer: Address,
    price: U256,
    difficulty: u64,
    curve: u16,
    entropy: u16,
}

impl Args {
    fn good(game: &Game) -> Self {
        let (renderer, price) = (game.contracts.renderer, uint(GWEI));
        Self { treasury: TREASURY, renderer, price, difficulty: 1, curve: 0, entropy: 0 }
    }

    fn encode(self) -> Vec<u8> {
        let Self { treasury, renderer, price, difficulty, curve, entropy } = self;
        (treasury, renderer, price, difficulty, curve, entropy).abi_encode()
    }
}

pub fn constructor_tx(program: Address, args: &[u8]) -> Tx {
    Tx::call(BOB, program, [&keccak256("stylus_constructor()")[..4], args].concat())
}

/// A game that was deployed and activated, and no more.
fn unconstructed() -> Game {
    let mut game = scripted_game(Entropy::Instant, 0);
    game.contracts.game = game.chain.deploy(OPERATOR, GAME.wasm, None).unwrap();
    game
}

fn construct(game: &mut Game, args: Args) -> Receipt {
    game.chain.send(constructor_tx(game.contracts.game, &args.encode()))
}

#[test]
fn views_report_the_least_and_the_greatest_settings() {
    let blank = unconstructed();
    let (least, price) = (Args::good(&blank), uint(u128::from(u64::MAX) * GWEI));
    for args in [least, Args { price, difficulty: u64::MAX, curve: 1, entropy: 1, ..least }] {
        let mut game = blank.clone();
        assert!(construct(&mut game, args).is_success());
        let reported = Args {
            treasury: game.view(&treasuryCall),
            renderer: game.view(&rendererCall),
            price: game.view(&priceCall),
            difficulty: game.view(&difficultyCall),
            curve: game.view(&curveCall).into(),
            entropy: game.view(&entropyCall).into(),
        };
        assert_eq!(reported.encode(), args.encode());
        assert_eq!((game.supply(), game.view(&prizePotCall)), (0, U256::ZERO));
    }
}

#[test]
fn each_bad_argument_is_refused_by_name() {
    let mut game = unconstructed();
    let good = Args::good(&game);
    for treasury in [Address::ZERO, game.contracts.game] {
        assert_reverts(
            &construct(&mut game, Args { treasury, ..good }),
            InvalidTreasury { treasury },
        );
    }
    for renderer in [Address::ZERO, ALICE] {
        assert_reverts(
            &construct(&mut game, Args { renderer, ..good }),
            InvalidRenderer { renderer },
        );
    }
    let too_high = [64, 128, 200].map(|bits| (uint(GWEI) << bits) + uint(GWEI));
    let others = [0, 1, GWEI - 1, GWEI + 1, GWEI << 64].map(uint);
    for price in
        too_high.into_iter().chain(others).chain([(U256::ONE << 128) + uint(GWEI), U256::MAX])
    {
        assert_reverts(&construct(&mut game, Args { price, ..good }), InvalidPrice { price });
    }
    let difficulty = 0;
    assert_reverts(
        &construct(&mut game, Args { difficulty, ..good }),
        InvalidDifficulty { difficulty },
    );
    assert_reverts(&construct(&mut game, Args { curve: 2, ..good }), InvalidCurve { curve: 2 });
    assert_reverts(
        &construct(&mut game, Args { entropy: 2, ..good }),
        InvalidEntropy { entropy: 2 },
    );
    assert_eq!(construct(&mut game, Args { entropy: 257, ..good }).status, Status::Revert);

    // None of those used up the one construction.
    assert!(construct(&mut game, good).is_success());
}

#[test]
fn sealed_mode_needs_the_history_contract_and_instant_mode_does_not() {
    let mut game = unconstructed();
    game.chain.set_code(HISTORY, Bytes::new());
    let good = Args::good(&game);
    let receipt = construct(&mut game, Args { entropy: 1, ..good });
    assert_reverts(&receipt, HistoryUnavailable { history: HISTORY });
    assert!(construct(&mut game, good).is_success());
}

#[test]
fn a_deployment_constructs_in_the_transaction_that_creates() {
    let mut game = scripted_game(Entropy::Instant, 0);
    let good = Args::good(&game);
    let bad = Args { difficulty: 0, ..good }.encode();
    let Err(DeployError::Failed(receipt)) = game.chain.deploy(OPERATOR, GAME.wasm, Some(&bad))
    else {
        panic!("a game with no difficulty was deployed");
    };
    assert_eq!(receipt.output, InvalidDifficulty { difficulty: 0 }.abi_encode());

    // The failure took its contract with it, so the next gets the address that it would have had.
    let mut untroubled = scripted_game(Entropy::Instant, 0);
    let [after, plain] = [&mut game, &mut untroubled]
        .map(|game| game.chain.deploy(OPERATOR, GAME.wasm, Some(&good.encode())).unwrap());
    assert_eq!(after, plain);
}

#[test]
fn a_second_construction_reverts() {
    let mut game = scripted_game(Entropy::Instant, 3);
    let args = Args { treasury: BOB, ..Args::good(&game) };
    assert_eq!(construct(&mut game, args).status, Status::Revert);
    assert_eq!((game.view(&treasuryCall), game.supply()), (TREASURY, 3));

    let again = constructor_tx(game.contracts.renderer, &game.contracts.game.abi_encode());
    assert_eq!(game.chain.send(again).status, Status::Revert);
    let portraits = Tx::call(BOB, game.contracts.renderer, keccak256("portraits()")[..4].to_vec());
    assert_eq!(returned::<portraitsCall>(&game.chain.call(portraits)), game.contracts.portraits);
}

#[test]
fn an_unconstructed_game_takes_no_eth_and_gives_none() {
    let mut game = unconstructed();
    let (address, mint) = (game.contracts.game, game.mint_tx(BOB, U256::ZERO, BLESSED));
    assert_reverts(&game.chain.send(mint.clone()), NotConstructed {});
    assert_reverts(&game.chain.send(mint.value(U256::ZERO)), NotConstructed {});
    for tx in [Tx::call(BOB, address, []), constructor_tx(address, &Args::good(&game).encode())] {
        assert_eq!(game.chain.send(tx.value(U256::ONE)).status, Status::Revert);
    }
    assert_eq!(game.chain.balance(address), U256::ZERO);

    game.force_ether(U256::ONE);
    assert_reverts(&game.send(BOB, &withdrawTreasuryCall), NotConstructed {});
}
