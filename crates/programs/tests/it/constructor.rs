//! What the constructor accepts, and that it runs once.

use dungeon_miners_abi::IRenderer::portraitsCall;
use dungeon_miners_programs::{GAME, PORTRAITS, RENDERER};
use dungeon_miners_test_support::saved;

use crate::released_pictures::{deploy_renderer, released};
use crate::support::*;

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
    beacon: Address,
    lull: u64,
}

impl Args {
    fn good(game: &Game) -> Self {
        let (renderer, beacon, price) =
            (game.contracts.renderer, game.contracts.beacon, uint(GWEI));
        Self {
            treasury: TREASURY,
            renderer,
            price,
            difficulty: 1,
            curve: 0,
            entropy: 2,
            beacon,
            lull: 60,
        }
    }

    fn encode(self) -> Vec<u8> {
        let Self { treasury, renderer, price, difficulty, curve, entropy, beacon, lull } = self;
        (treasury, renderer, price, difficulty, curve, entropy, beacon, lull).abi_encode()
    }
}

/// The calldata that runs a program's constructor.
pub fn construction(args: &[u8]) -> Vec<u8> {
    [&keccak256("stylus_constructor()")[..4], args].concat()
}

pub fn constructor_tx(program: Address, args: &[u8]) -> Tx {
    Tx::call(BOB, program, construction(args))
}

/// A game that was deployed and activated, and no more.
fn unconstructed() -> Game {
    let mut game = game_at(0);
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
    let most = Args { price, difficulty: u64::MAX, curve: 1, lull: 30 * DAY, ..least };
    for args in [least, most, Args { entropy: 0, ..most }] {
        let mut game = blank.clone();
        assert!(construct(&mut game, args).is_success());
        let reported = Args {
            treasury: game.view(&treasuryCall),
            renderer: game.view(&rendererCall),
            price: game.view(&priceCall),
            difficulty: game.view(&difficultyCall),
            curve: game.view(&curveCall).into(),
            entropy: game.view(&entropyCall).into(),
            beacon: game.view(&beaconCall),
            lull: game.view(&lullCall),
        };
        let lull = if args.entropy == 0 { 0 } else { args.lull };
        assert_eq!(reported.encode(), Args { lull, ..args }.encode());
        assert_eq!((game.supply(), game.view(&prizePotCall)), (0, U256::ZERO));
    }
}

#[test]
fn each_bad_argument_is_refused_by_name() {
    let mut game = unconstructed();
    let (good, contracts) = (Args::good(&game), game.contracts);
    let mut refuses = |args, error: Vec<u8>| {
        let receipt = construct(&mut game, args);
        assert_eq!((receipt.status, receipt.output), (TxStatus::Revert, error.into()));
    };
    for treasury in [Address::ZERO, contracts.game] {
        refuses(Args { treasury, ..good }, InvalidTreasury { treasury }.abi_encode());
    }
    for renderer in [Address::ZERO, ALICE, contracts.portraits, contracts.beacon] {
        refuses(Args { renderer, ..good }, InvalidRenderer { renderer }.abi_encode());
    }
    let too_high = [64, 128, 200].map(|bits| (uint(GWEI) << bits) + uint(GWEI));
    let others = [0, 1, GWEI - 1, GWEI + 1, GWEI << 64].map(uint);
    for price in [&too_high[..], &others, &[(U256::ONE << 128) + uint(GWEI), U256::MAX]].concat() {
        refuses(Args { price, ..good }, InvalidPrice { price }.abi_encode());
    }
    refuses(Args { difficulty: 0, ..good }, InvalidDifficulty { difficulty: 0 }.abi_encode());
    refuses(Args { curve: 2, ..good }, InvalidCurve { curve: 2 }.abi_encode());
    for entropy in [Entropy::Sealed.id(), 3] {
        refuses(Args { entropy: entropy.into(), ..good }, InvalidEntropy { entropy }.abi_encode());
    }
    for lull in [0, 59, 30 * DAY + 1, (1 << 32) + 60, u64::MAX] {
        refuses(Args { lull, ..good }, InvalidLull { lull }.abi_encode());
    }
    refuses(Args { entropy: 258, ..good }, Vec::new());
    for beacon in [Address::ZERO, ALICE, contracts.renderer] {
        for entropy in [0, 2] {
            refuses(Args { beacon, entropy, ..good }, InvalidBeacon { beacon }.abi_encode());
        }
    }

    // None of those used up the one construction.
    assert!(construct(&mut game, good).is_success());
}

#[test]
fn a_renderer_whose_portraits_cannot_give_metadata_is_refused() {
    let mut game = unconstructed();
    let (good, first_portraits) = (Args::good(&game), released(PORTRAITS));
    for wasm in [&released(RENDERER), RENDERER.wasm] {
        let renderer = deploy_renderer(&mut game.chain, wasm, &first_portraits);
        let receipt = construct(&mut game, Args { renderer, ..good });
        assert_reverts(&receipt, InvalidRenderer { renderer });
    }
}

#[test]
fn a_deployment_constructs_in_the_transaction_that_creates() {
    let mut game = game_at(0);
    let good = Args::good(&game);
    let bad = Args { difficulty: 0, ..good }.encode();
    let receipt = refused_deployment(&mut game.chain, GAME.wasm, &bad);
    assert_eq!(receipt.output, InvalidDifficulty { difficulty: 0 }.abi_encode());

    // The failure took its contract with it, so the next gets the address that it would have had.
    let mut untroubled = game_at(0);
    let [after, plain] = [&mut game, &mut untroubled]
        .map(|game| game.chain.deploy(OPERATOR, GAME.wasm, Some(&good.encode())).unwrap());
    assert_eq!(after, plain);
}

/// I12.
#[test]
fn a_second_construction_reverts() {
    let mut game = game_at(3);
    let args = Args { treasury: BOB, ..Args::good(&game) };
    assert_eq!(construct(&mut game, args).status, TxStatus::Revert);
    assert_eq!((game.view(&treasuryCall), game.supply()), (TREASURY, 3));

    let again = constructor_tx(game.contracts.renderer, &game.contracts.game.abi_encode());
    assert_eq!(game.chain.send(again).status, TxStatus::Revert);
    let portraits = Tx::call(BOB, game.contracts.renderer, keccak256("portraits()")[..4].to_vec());
    assert_eq!(returned::<portraitsCall>(&game.chain.call(portraits)), game.contracts.portraits);
}

/// I12.
#[test]
fn an_unconstructed_game_takes_no_eth_and_gives_none() {
    let (mut game, mint) = (unconstructed(), game_at(0).mint_call(BOB, Choices::default()));
    let (address, price) = (game.contracts.game, uint(game.settings.price.wei()));
    let mine = mineCall { nonce: U256::ZERO, classId: 0, gender: 0, item: 0 };
    for tx in [game.tx(BOB, &mint), game.tx(BOB, &mine), game.tx(BOB, &sponsorCall)] {
        assert_reverts(&game.chain.send(tx.clone().value(price)), NotConstructed {});
        assert_reverts(&game.chain.send(tx), NotConstructed {});
    }
    for tx in [Tx::call(BOB, address, []), constructor_tx(address, &Args::good(&game).encode())] {
        assert_eq!(game.chain.send(tx.value(U256::ONE)).status, TxStatus::Revert);
    }
    assert_eq!(game.chain.balance(address), U256::ZERO);

    game.force_ether(U256::ONE);
    assert_reverts(&game.send(BOB, &withdrawTreasuryCall), NotConstructed {});
}

/// It has no `verifyAll`, so such a game would take payments and never seal a token.
#[test]
fn a_beacon_of_an_earlier_release_is_refused() {
    let (mut chain, [earlier, ..]) = saved::chain("0.2.0", "beacon");
    let asked = chain.call(Tx::call(ALICE, earlier, beaconCall.abi_encode()));
    let beacon = returned::<beaconCall>(&asked);
    let portraits = chain.deploy(OPERATOR, PORTRAITS.wasm, None).unwrap();
    let renderer = chain.deploy(OPERATOR, RENDERER.wasm, Some(&portraits.abi_encode())).unwrap();
    let args = Game::new(Entropy::Beacon).settings.constructor_args(renderer, beacon);
    assert_reverts(&refused_deployment(&mut chain, GAME.wasm, &args), InvalidBeacon { beacon });
}
