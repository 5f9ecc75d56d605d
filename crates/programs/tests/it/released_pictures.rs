//! Today's renderers beside those of release 0.1.0: the same pixels and metadata.

use std::fs;

use dungeon_miners_abi::IRenderer::renderURICall;
use dungeon_miners_abi::Standing;
use dungeon_miners_art::gallery::Image;
use dungeon_miners_engine::{Encounter, Log, Miner};
use dungeon_miners_programs::{PORTRAITS, Program, RENDERER};
use dungeon_miners_test_support::metadata::{image_of, json_of};

use crate::pictures::sample;
use crate::support::*;

pub fn released(program: Program) -> Vec<u8> {
    fs::read(in_repository(&format!("releases/0.1.0/programs/{}.wasm", program.name))).unwrap()
}

pub fn deploy_renderer(chain: &mut Chain, renderer: &[u8], portraits: &[u8]) -> Address {
    let portraits = chain.deploy(OPERATOR, portraits, None).unwrap();
    chain.deploy(OPERATOR, renderer, Some(&portraits.abi_encode())).unwrap()
}

/// The released renderers take `claimable` in place of a whole `Standing`.
fn as_released(call: &renderURICall) -> Vec<u8> {
    let start = renderURICall::SIGNATURE.split_once(",bytes,").unwrap().0;
    let name = format!("{start},bytes,bool)");
    let args = (call.tokenId, call.miner.clone(), call.encounters.clone(), call.standing.claimable);
    [&keccak256(name)[..4], &args.abi_encode_params()].concat()
}

/// Both the first frame and the height of a pulse, which resvg does not play.
#[track_caller]
fn assert_alike(one: &str, other: &str) {
    let [one, other] = [one, other].map(|uri| {
        let (mut json, svg) = (json_of(uri), String::from_utf8(image_of(uri)).unwrap());
        json["image"].take();
        // What an unfinished Miner waits for is now worded for seasons.
        if matches!(json["attributes"][0]["value"].as_str(), Some("Arriving" | "Exploring")) {
            json["description"].take();
        }
        let pulsing = svg.replace(r#"opacity="0""#, r#"opacity="1""#);
        (json, [svg, pulsing].map(|svg| Image::with_zoom(&svg, 1).unwrap()))
    });
    assert_eq!(one.0, other.0);
    assert!(one.1 == other.1, "the pixels differ for {}", one.0);
}

/// A run from random hashes: its Miner at some chamber on the way, and at the end.
fn run(number: u64) -> [(Miner, Vec<Encounter>); 2] {
    let mut random = fastrand::Rng::with_seed(number);
    let (class, gender) = (random.choice(Class::ALL).unwrap(), random.choice(Gender::ALL).unwrap());
    let choices = Choices { class, gender, item: random.choice(Item::ALL).unwrap() };
    let hashes: Vec<_> = (0..47).map(|_| keccak(&random.u64(..).to_le_bytes())).collect();
    let until = |count: usize| {
        let later = hashes[1..].iter().copied().take(count);
        let log = Log::replay(keccak, hashes[0], choices, Curve::Standard, later);
        (*log.miner(), log.chambers.iter().map(|chamber| chamber.encounter).collect::<Vec<_>>())
    };
    let end = until(46);
    [until(random.usize(..end.1.len())), end]
}

#[test]
fn every_item_look_and_depth_and_many_runs_keep_every_pixel() {
    let mut chain = Chain::new();
    let old = deploy_renderer(&mut chain, &released(RENDERER), &released(PORTRAITS));
    let new = deploy_renderer(&mut chain, RENDERER.wasm, PORTRAITS.wasm);
    let compare = |old_call: Vec<u8>, new_call: Vec<u8>| {
        let [old, new] = [(old, old_call), (new, new_call)].map(|(renderer, calldata)| {
            returned::<renderURICall>(&chain.call(Tx::call(ALICE, renderer, calldata)))
        });
        assert_alike(&old, &new);
    };

    compare(contractURICall.abi_encode(), contractURICall.abi_encode());
    let samples =
        Status::ALL.into_iter().flat_map(|status| (0..32).map(move |n| sample(n, status)));
    for (miner, met) in samples.chain((0..setting("PICTURE_RUNS", 100)).flat_map(run)) {
        let encounters = met.iter().map(|encounter| encounter.id()).collect();
        let standing = Standing { claimable: true, ..Standing::default() };
        let call =
            renderURICall { tokenId: uint(7u8), miner: (&miner).into(), encounters, standing };
        compare(as_released(&call), call.abi_encode());
    }
}
