//! What holds of every function: its selector, that it takes no ETH, and how it reads an id.

use std::collections::BTreeSet;

use dungeon_miners_expansions::hero::Dungeon;

use super::actions::*;
use super::fixture::*;

/// A call that succeeds, written without the generated interface.
pub struct Sample {
    pub expansion: Expansion,
    pub signature: &'static str,
    args: Vec<u8>,
}

impl Sample {
    fn selector(&self) -> [u8; 4] {
        *keccak(self.signature.as_bytes()).first_chunk().unwrap()
    }

    pub fn tx(&self, fixture: &Fixture) -> Tx {
        Tx::call(ALICE, fixture.at(self.expansion), [&self.selector()[..], &self.args].concat())
    }
}

/// One for every function, in a fixture where [`DEAD`] has a task and a training to collect.
pub fn samples() -> (Fixture, Vec<Sample>) {
    let mut fixture = Action::Task.begun();
    let wallet = fixture.item_wallet(Reaction::Accept);
    fixture.act(Training, ALICE, &train(DEAD, Dungeon::StarfallSpire, 0));
    let words = |words: &[u64]| words.iter().flat_map(SolValue::abi_encode).collect::<Vec<_>>();
    let (ones, data) = (|| vec![1_u64; 2], Bytes::from_static(b"data"));
    let shared = |expansion| {
        let signed = (DEAD, fixture.signature(expansion, DEAD)).abi_encode_params();
        [
            ("game()", words(&[])),
            ("fixRound(uint256)", words(&[DEAD])),
            ("collectWith(uint256,bytes)", signed.clone()),
            ("outcomeWith(uint256,bytes)", signed),
        ]
    };
    let orders = (vec![DEAD], vec![3_u64], vec![fixture.signature(Expeditions, DEAD)]);
    let expeditions = [
        ("getExpedition(uint256)", words(&[ESCAPED])),
        ("forecast(uint256,uint8)", words(&[ESCAPED, 3])),
        ("startTask(uint256,uint8)", words(&[ESCAPED, 3])),
        ("upgrade(uint256,uint8,uint8)", words(&[ESCAPED, 0, 1])),
        ("draw(uint256)", words(&[ESCAPED])),
        ("upgradeCost(uint8,uint8)", words(&[3, 2])),
        ("collectAndStart(uint256[],uint8[],bytes[])", orders.abi_encode_params()),
        ("relicsReceived(address,uint256)", words(&[1, 0])),
        ("owner()", words(&[])),
        ("contractURI()", words(&[])),
        ("name()", words(&[])),
        ("symbol()", words(&[])),
        ("uri(uint256)", words(&[0])),
        ("supportsInterface(bytes4)", words(&[0])),
        ("balanceOf(address,uint256)", words(&[1, 1])),
        ("balanceOfBatch(address[],uint256[])", (vec![BOB; 2], ones()).abi_encode_params()),
        ("isApprovedForAll(address,address)", words(&[1, 2])),
        ("setApprovalForAll(address,bool)", words(&[1, 1])),
        (
            "safeTransferFrom(address,address,uint256,uint256,bytes)",
            (ALICE, wallet, 1_u64, 1_u64, data.clone()).abi_encode_params(),
        ),
        (
            "safeBatchTransferFrom(address,address,uint256[],uint256[],bytes)",
            (ALICE, wallet, ones(), ones(), data.clone()).abi_encode_params(),
        ),
        ("burnBatch(address,uint256[],uint256[])", (ALICE, ones(), ones()).abi_encode_params()),
    ];
    let training = [
        ("expeditions()", words(&[])),
        ("getHero(uint256)", words(&[ESCAPED])),
        ("attributesOf(uint256)", words(&[ESCAPED])),
        ("powerOf(uint256)", words(&[ESCAPED])),
        ("pieceName(uint8,uint8)", words(&[7, 31])),
        ("getDungeon(uint8)", words(&[3])),
        ("appraise(uint256,uint8)", words(&[ESCAPED, 3])),
        ("train(uint256,uint8,uint64)", words(&[ESCAPED, 3, 1])),
    ];
    let of = |expansion, own: &[_]| {
        let calls = [&shared(expansion)[..], own].concat().into_iter();
        calls.map(move |(signature, args)| Sample { expansion, signature, args })
    };
    let samples = of(Expeditions, &expeditions).chain(of(Training, &training)).collect();
    (fixture, samples)
}

#[test]
fn every_function_answers_to_its_literal_signature_and_refuses_eth() {
    let (fixture, samples) = samples();
    let run = |tx: Tx| fixture.game.chain.call_pending(tx).status;
    for sample in &samples {
        let statuses = [0_u8, 1].map(|wei| run(sample.tx(&fixture).value(uint(wei))));
        assert_eq!(statuses, [Status::Success, Status::Revert], "{}", sample.signature);
    }
    for (expansion, own) in
        [(Expeditions, IExpeditionsCalls::SELECTORS), (Training, ITrainingCalls::SELECTORS)]
    {
        let tried =
            samples.iter().filter(|sample| sample.expansion == expansion).map(Sample::selector);
        let declared = own.iter().chain(IExpansionCalls::SELECTORS).copied();
        assert_eq!(tried.collect::<BTreeSet<_>>(), declared.collect());
        for data in [&[][..], &[0xff; 3], &[0xff; 36]] {
            let unknown = Tx::call(ALICE, fixture.at(expansion), data.to_vec());
            assert_eq!(run(unknown.value(U256::ONE)), Status::Revert);
        }
    }
}

#[test]
fn no_function_takes_an_unminted_or_wide_id_for_a_miner() {
    let (fixture, mut samples) = samples();
    // `fixRound` does nothing for a Miner with no action, and a batch's ids have tests of their own.
    let others = ["uri(", "fixRound(", "collectAndStart("];
    samples.retain(|Sample { signature, .. }| {
        signature.contains("(uint256") && !others.iter().any(|name| signature.starts_with(name))
    });
    assert_eq!(samples.len(), 14);
    for mut sample in samples {
        let real = U256::from_be_slice(&sample.args[..32]);
        let wide = [32, 64, 128, 255].map(|bits| (U256::ONE << bits) + real);
        for id in [U256::ZERO, uint(fixture.game.supply() + 1), U256::MAX].into_iter().chain(wide) {
            sample.args[..32].copy_from_slice(&id.to_be_bytes::<32>());
            let receipt = fixture.game.chain.call_pending(sample.tx(&fixture));
            assert_reverts(&receipt, ERC721NonexistentToken { tokenId: id });
        }
    }
}

#[test]
fn a_number_too_wide_for_its_argument_is_not_cut_down() {
    let (fixture, mut samples) = samples();
    samples
        .retain(|sample| ["uint8)", "uint64)"].iter().any(|end| sample.signature.ends_with(end)));
    assert_eq!(samples.len(), 8);
    for mut sample in samples {
        let bit_64 = sample.args.len() - 9;
        sample.args[bit_64] = 1;
        let receipt = fixture.game.chain.call_pending(sample.tx(&fixture));
        assert_eq!(receipt.status, Status::Revert, "{}", sample.signature);
    }
}

#[test]
fn erc_165_reports_the_three_interfaces_within_25_000_gas() {
    let fixture = Fixture::new();
    let supports = |id: u32| {
        let data = [&[0x01, 0xff, 0xc9, 0xa7], &id.to_be_bytes()[..], &[0; 28]].concat();
        // The standard allows 30,000, besides what a transaction takes before its call begins.
        // The rest is for dearer entry: a Stylus caller that has used the free pages adds 1,000.
        let intrinsic: u64 = data.iter().map(|&byte| if byte == 0 { 4 } else { 16 }).sum();
        let tx = Tx::call(ALICE, fixture.at(Expeditions), data).gas(21_000 + intrinsic + 25_000);
        returned::<supportsInterfaceCall>(&fixture.game.chain.call(tx))
    };
    assert_eq!([0x01ff_c9a7, 0xd9b6_7a26, 0x0e89_341c].map(supports), [true; 3]);
    assert_eq!([0xffff_ffff, 0, 0x80ac_58cd, 0x4e23_12e0].map(supports), [false; 4]);
}
