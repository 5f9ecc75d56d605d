//! The compiled renderer and portraits programs give what the art crate gives natively.

use std::sync::LazyLock;

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IPortraits::portraitSVGCall;
use dungeon_miners_abi::IRenderer::*;
use dungeon_miners_devnet::{Chain, Receipt, Tx};
use dungeon_miners_engine::{
    Choices, Class, Encounter, Entropy, Gear, Gender, Item, Looks, Miner, Slot, Standing, Status,
    Wait,
};
use dungeon_miners_miner_art as art;
use dungeon_miners_programs::RENDERER;
use dungeon_miners_test_support::compiled::*;

use crate::constructor::construction;
use crate::support::{Counterparties, refused_deployment};

static GAME: LazyLock<Game> = LazyLock::new(|| Game::new(Entropy::Beacon));

fn ask(chain: &Chain, program: Address, call: &impl SolCall) -> Receipt {
    chain.call(Tx::call(ALICE, program, call.abi_encode()))
}

fn render(call: &impl SolCall) -> Receipt {
    ask(&GAME.chain, GAME.contracts.renderer, call)
}

/// Ids 0 to 31 between them give every kind of standing, and the greatest id the longest.
fn standing(id: u64) -> Standing {
    if id == u64::MAX {
        return Standing {
            season: id,
            waits_for: Wait::Round,
            round: id,
            won: (1 << 120) - 1,
            claimable: true,
        };
    }
    let (waits_for, won) = (Wait::ALL[id as usize % 4], SHARE * u128::from(id % 5) / 7);
    Standing { season: id / 2 % 3, waits_for, round: id / 2, won, claimable: id % 2 == 1 }
}

fn uri_call(id: u64, miner: &Miner, met: &[Encounter]) -> renderURICall {
    let encounters = met.iter().map(|encounter| encounter.id()).collect();
    renderURICall {
        tokenId: uint(id),
        miner: miner.into(),
        encounters,
        standing: (&standing(id)).into(),
    }
}

fn is_over(miner: &Miner) -> bool {
    matches!(miner.status, Status::Dead | Status::Escaped)
}

#[track_caller]
fn assert_same_uri(id: u64, miner: &Miner, met: &[Encounter]) -> Receipt {
    let receipt = render(&uri_call(id, miner, met));
    assert!(receipt.is_success(), "{:?} for {miner:?}", receipt.status);
    let native = art::token_uri(id, miner, met, &standing(id));
    assert!(receipt.output == native.abi_encode(), "{miner:?}");
    if is_over(miner) {
        let direct = ask(&GAME.chain, GAME.contracts.portraits, &uri_call(id, miner, met));
        assert!(direct.output == receipt.output, "{miner:?}");
    }
    receipt
}

/// Numbers 0 to 31 between them show every item, look, class mark, depth and encounter.
pub fn sample(number: u8, status: Status) -> (Miner, Vec<Encounter>) {
    let index = usize::from(number);
    let gear = Slot::ALL.map(|slot| {
        Gear::all().filter(|gear| gear.slot() == slot).collect::<Vec<_>>().repeat(2)[index]
    });
    let (class, gender) = (Class::ALL[index % 4], Gender::ALL[index / 16]);
    let choices = Choices { class, gender, item: Item::ALL[index % 8] };
    let chamber = match status {
        Status::Arriving => return (Miner::arriving(choices), Vec::new()),
        Status::Escaped => 46,
        Status::Exploring | Status::Dead => (index * 45 / 31) as u8,
    };
    let looks = Looks::from_array(Looks::COUNTS.map(|count| number % count)).unwrap();
    let [curse, buff, debuff, revives] = [1, 2, 4, 8].map(|bit| number & bit);
    let spawn = Miner::spawn(&keccak(&[number]), choices);
    let met = Encounter::ALL.into_iter().cycle().skip(index).take(chamber.into()).collect();
    (Miner { status, chamber, gear, looks, curse, buff, debuff, revives, ..spawn }, met)
}

#[test]
fn compiled_metadata_equals_native_for_every_item_look_and_status() {
    for (status, count) in
        [(Status::Exploring, 32), (Status::Dead, 32), (Status::Escaped, 2), (Status::Arriving, 4)]
    {
        for number in 0..count {
            let (miner, met) = sample(number, status);
            assert_same_uri(number.into(), &miner, &met);
        }
    }
}

#[test]
fn compiled_pictures_and_the_collection_equal_native() {
    for status in Status::ALL {
        let (miner, met) = sample(13, status);
        let renderURICall { miner: encoded, encounters, .. } = uri_call(1, &miner, &met);
        let svg = returned::<renderSVGCall>(&render(&renderSVGCall { miner: encoded, encounters }));
        assert!(svg == art::token_svg(&miner, &met), "{status}");
    }
    assert!(returned::<contractURICall>(&render(&contractURICall)) == art::contract_uri());
}

/// Makes each trait in turn, twice over, whichever gives the longest metadata.
fn longest(mut miner: Miner, met: &[Encounter]) -> Miner {
    let size = |miner: &Miner| art::token_uri(u64::MAX, miner, met, &standing(u64::MAX)).len();
    let mut most = size(&miner);
    for _ in 0..2 {
        let mut choose = |change: &dyn Fn(&mut Miner)| {
            let mut changed = miner;
            change(&mut changed);
            let size = size(&changed);
            if size > most {
                (miner, most) = (changed, size);
            }
        };
        Gear::all().for_each(|gear| choose(&|miner| miner.gear[gear.slot() as usize] = gear));
        Class::ALL.iter().for_each(|&class| choose(&|miner| miner.class = class));
        Gender::ALL.iter().for_each(|&gender| choose(&|miner| miner.gender = gender));
        Item::ALL.iter().for_each(|&item| choose(&|miner| miner.item = item));
        for (look, count) in Looks::COUNTS.into_iter().enumerate() {
            for value in 0..count {
                choose(&|miner| {
                    let mut looks = miner.looks.to_array();
                    looks[look] = value;
                    miner.looks = Looks::from_array(looks).unwrap();
                });
            }
        }
    }
    miner
}

/// Some nodes refuse a result of over 100,000 bytes.
#[test]
fn the_largest_pictures_render_within_fixed_bounds() {
    const MOST_BYTES: usize = 60_000;
    const MOST_GAS: u64 = 123_000;
    // Every digit, as many as the panel shows, and every effect.
    let [base_hp, base_ap, hp, ap, atk, spd, gold] = [1_234, 5_678, 9_012, !0, !0, !0, !0];
    let [curse, buff, debuff, revives] = [u8::MAX; 4];
    let start = |number| {
        let miner = sample(number, Status::Exploring).0;
        Miner { base_hp, base_ap, hp, ap, atk, spd, gold, curse, buff, debuff, revives, ..miner }
    };
    // An icon is written once, so the longest icons come first and all are shown as soon as can be.
    let mut kinds = Encounter::ALL;
    kinds.sort_by_key(|&kind| std::cmp::Reverse(art::icon_svg(kind).len()));
    let met: Vec<_> = kinds.into_iter().cycle().take(46).collect();

    // The figure's bytes don't depend on the depth, so each is sought alone.
    let explorers =
        [3, 12, 15, 21, 30].map(|number| longest(Miner { chamber: 0, ..start(number) }, &[]));
    let maps = explorers.map(|miner| {
        let size = |miner: &Miner| {
            art::token_uri(u64::MAX, miner, &met[..miner.chamber.into()], &standing(u64::MAX)).len()
        };
        (0..=46).map(|chamber| Miner { chamber, ..miner }).max_by_key(size).unwrap()
    });
    let ends = [7, 15, 23, 31, 39, 46].map(|chamber| (Status::Dead, chamber));
    let portraits = ends.into_iter().chain([(Status::Escaped, 46)]);
    let portraits =
        portraits.map(|(status, chamber)| longest(Miner { status, chamber, ..start(15) }, &[]));
    for miner in maps.into_iter().chain(portraits) {
        let Receipt { output, gas_used, .. } =
            assert_same_uri(u64::MAX, &miner, &met[..miner.chamber.into()]);
        println!("{} at {}: {} bytes, {gas_used} gas", miner.status, miner.chamber, output.len());
        assert!(output.len() <= MOST_BYTES && gas_used <= MOST_GAS, "{miner:?}");
    }
}

#[test]
fn the_renderer_and_the_portraits_refuse_what_is_out_of_range() {
    let faults: [fn(&mut renderURICall); 10] = [
        |call| call.standing.waitsFor = 4,
        |call| call.tokenId = U256::ONE << 64,
        |call| call.miner.status = 4,
        |call| call.miner.classId = 4,
        |call| call.miner.gear[0] = 17,
        |call| call.miner.gear[4] = 97,
        |call| call.miner.looks[1] = 13,
        |call| call.miner.chamber += 1,
        |call| call.encounters = vec![18].into(),
        |call| (call.miner.chamber, call.encounters) = (47, vec![0; 47].into()),
    ];
    for status in [Status::Exploring, Status::Dead] {
        let (miner, met) = sample(1, status);
        for fault in faults {
            let mut call = uri_call(1, &miner, &met);
            fault(&mut call);
            assert_reverts(&render(&call), MalformedMiner);
            assert_reverts(&ask(&GAME.chain, GAME.contracts.portraits, &call), MalformedMiner);
        }
    }
}

#[test]
fn there_is_no_portrait_of_a_malformed_miner_or_before_a_run_is_over() {
    let mut miners = [Status::Dead, Status::Exploring, Status::Arriving]
        .map(|status| dungeon_miners_abi::Miner::from(&sample(1, status).0));
    miners[0].looks[0] = 16;
    for miner in miners {
        let receipt = ask(&GAME.chain, GAME.contracts.portraits, &portraitSVGCall { miner });
        assert_reverts(&receipt, MalformedMiner);
    }
}

#[test]
fn the_portraits_write_no_metadata_before_a_run_is_over() {
    for status in [Status::Exploring, Status::Arriving] {
        let (miner, met) = sample(1, status);
        let receipt = ask(&GAME.chain, GAME.contracts.portraits, &uri_call(1, &miner, &met));
        assert_reverts(&receipt, MalformedMiner);
    }
}

#[test]
fn the_renderer_is_constructed_only_with_portraits_that_hold_code() {
    assert_eq!(returned::<portraitsCall>(&render(&portraitsCall)), GAME.contracts.portraits);
    let receipt = refused_deployment(&mut GAME.chain.clone(), RENDERER.wasm, &BOB.abi_encode());
    assert_reverts(&receipt, InvalidPortraits { portraits: BOB });
}

/// No program has the SDK's guard against re-entry. The portraits make no calls, and have no state.
#[test]
fn a_renderer_that_is_re_entered_draws_as_ever_and_cannot_be_changed() {
    let mut game = GAME.clone();
    let portraits = game.create("Meddler", &game.contracts.portraits.abi_encode(), U256::ZERO);
    let renderer =
        game.chain.deploy(OPERATOR, RENDERER.wasm, Some(&portraits.abi_encode())).unwrap();
    let [portrait, map] = [Status::Dead, Status::Exploring].map(|status| {
        let (miner, met) = sample(1, status);
        uri_call(1, &miner, &met)
    });
    let mut draw = |call_back: &[u8], outcome: Result<&[u8], &[u8]>| {
        game.arm(portraits, call_back, outcome);
        ask(&game.chain, renderer, &portrait)
    };
    let expected = render(&portrait).output;
    assert!(draw(&map.abi_encode(), Ok(&render(&map).output)).output == expected);
    assert!(draw(&construction(&portraits.abi_encode()), Err(&[])).output == expected);
    // It does call back.
    assert_reverts(&draw(&map.abi_encode(), Err(&[])), PortraitsFailed { portraits });
}

#[test]
fn portraits_that_revert_or_give_no_string_are_named_and_maps_still_render() {
    const STOP: &[u8] = &[0x00];
    const REVERT: &[u8] = &[0x5f, 0x5f, 0xfd];
    const RETURN_THREE_ZERO_WORDS: &[u8] = &[0x60, 0x60, 0x5f, 0xf3];
    let (mut chain, portraits) = (GAME.chain.clone(), GAME.contracts.portraits);
    for code in [STOP, REVERT, RETURN_THREE_ZERO_WORDS] {
        chain.set_code(portraits, code);
        let [portrait, map] = [Status::Dead, Status::Exploring].map(|status| {
            let (miner, met) = sample(1, status);
            ask(&chain, GAME.contracts.renderer, &uri_call(1, &miner, &met))
        });
        assert_reverts(&portrait, PortraitsFailed { portraits });
        assert!(map.is_success());
    }
}
