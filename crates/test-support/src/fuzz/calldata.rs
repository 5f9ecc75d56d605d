//! Any calldata to a contract: it answers or reverts with an error of its own, and never panics.

use std::{num::NonZeroU64, sync::LazyLock};

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolInterface, SolValue};
use dungeon_miners_abi::{
    Chamber,
    IDungeonMiners::{self as game, IDungeonMinersCalls, IDungeonMinersErrors},
    IPortraits::{IPortraitsErrors, portraitSVGCall},
    IRenderer::{self as renderer, IRendererErrors},
};
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Receipt, Status, Tx};
use dungeon_miners_engine::{Entropy, Item};
use dungeon_miners_programs::Settings;
use dungeon_miners_programs::devnet::{Contracts, deploy};

/// Owns every token.
pub const OWNER: Address = DEV_ACCOUNTS[0].address;
pub const STRANGER: Address = DEV_ACCOUNTS[1].address;
const TREASURY: Address = Address::repeat_byte(0x7e);
const CHAMBERS: u64 = 46;
const DEAD: u8 = 1;

/// A game whose newest mint, not yet sealed, has let a Miner out.
pub struct Start {
    pub chain: Chain,
    pub contracts: Contracts,
    settings: Settings,
    escaped: U256,
    pub mint: Tx,
}

pub static START: LazyLock<Start> = LazyLock::new(|| {
    let (entropy, difficulty) = (Entropy::Sealed, NonZeroU64::MIN);
    let settings = Settings { entropy, difficulty, ..Settings::dev(TREASURY) };
    let mut chain = Chain::new();
    let contracts = deploy(&mut chain, OWNER, &settings).unwrap();
    let item = Item::AncientBlessing;
    let mine = game::mineCall { nonce: U256::ZERO, classId: 3, gender: 0, item: item.id() };
    let price = U256::from(settings.price.with_item(item));
    let mint = Tx::call(OWNER, contracts.game, mine.abi_encode()).value(price);
    let mut ids = (1_u64..).map(|supply| U256::from(supply.saturating_sub(CHAMBERS)));
    let escaped = ids.find(|&id| {
        assert!(chain.send(mint.clone()).is_success());
        !id.is_zero() && !view(&chain, contracts, game::claimableCall { tokenId: id }).is_zero()
    });
    Start { chain, contracts, settings, escaped: escaped.expect("a Miner escapes"), mint }
});

fn view<C: SolCall>(chain: &Chain, contracts: Contracts, call: C) -> C::Return {
    read(chain, contracts.game, call)
}

pub fn read<C: SolCall>(chain: &Chain, contract: Address, call: C) -> C::Return {
    let receipt = chain.call_pending(Tx::call(OWNER, contract, call.abi_encode()));
    C::abi_decode_returns(&receipt.output).expect(C::SIGNATURE)
}

/// Every function, with arguments that are small numbers, and then with ones that move a token.
pub fn game_seeds() -> Vec<Vec<u8>> {
    let small = [U256::ONE; 4].abi_encode();
    let escaped = (START.escaped, U256::from(3)).abi_encode();
    let mut seeds = Vec::new();
    for &selector in IDungeonMinersCalls::SELECTORS {
        seeds.extend([&small, &escaped].map(|args| [&[0, 0][..], &selector, args].concat()));
    }
    let (from, to, id) = (OWNER, STRANGER, START.escaped);
    let hook = game::safeTransferFrom_1Call { from, to, tokenId: id, data: [7; 40].into() };
    let mine = game::mineCall { nonce: U256::ZERO, classId: 0, gender: 0, item: 0 };
    seeds.push(
        [&[0, 0][..], &game::transferFromCall { from, to, tokenId: id }.abi_encode()].concat(),
    );
    seeds.push([&[0, 0][..], &hook.abi_encode()].concat());
    seeds.push([&[1, 1][..], &mine.abi_encode()].concat());
    seeds
}

/// The first byte picks the sender. The second picks the payment: nothing, or an item's price.
pub fn check_game(input: &[u8]) {
    let &[sender, payment, ref data @ ..] = input else { return };
    let Start { chain: before, contracts, settings, .. } = &*START;
    let sender = [OWNER, STRANGER][usize::from(sender % 2)];
    let item = payment.checked_sub(1).and_then(Item::from_id);
    let value = U256::from(item.map_or(0, |item| settings.price.with_item(item)));

    let mut chain = before.clone();
    let tx = Tx::call(sender, contracts.game, data.to_vec()).value(value);
    if !send_checked(&mut chain, tx, is_one_of::<IDungeonMinersErrors>).is_success() {
        return;
    }
    let kept = view(&chain, *contracts, game::prizePotCall)
        + view(&chain, *contracts, game::totalOwedCall);
    assert!(chain.balance(contracts.game) >= kept, "the pot is not covered");
    if sender == STRANGER {
        assert!(chain.balance(STRANGER) <= before.balance(STRANGER), "a stranger was paid");
        let tokens = |chain| view(chain, *contracts, game::balanceOfCall { owner: OWNER });
        assert_eq!(tokens(&chain), tokens(before), "a stranger moved a token");
    }
}

/// The starts of runs: just minted, under way, escaped and dead.
fn runs() -> [Vec<Chamber>; 4] {
    let run = |id| view(&START.chain, START.contracts, game::getRunCall { tokenId: id });
    let is_dead = |run: &Vec<Chamber>| run.last().is_some_and(|last| last.miner.status == DEAD);
    let dead = (1..=CHAMBERS).map(U256::from).map(run).find(is_dead).expect("a Miner has died");
    let escaped = run(START.escaped);
    [escaped[..1].to_vec(), escaped[..30].to_vec(), escaped, dead]
}

pub fn renderer_seeds() -> Vec<Vec<u8>> {
    let mut seeds =
        vec![renderer::contractURICall.abi_encode(), renderer::portraitsCall.abi_encode()];
    for run in runs() {
        let miner = run[run.len() - 1].miner.clone();
        let entered = &run[run.len() - usize::from(miner.chamber)..];
        let encounters = entered.iter().map(|chamber| chamber.encounter).collect();
        let svg = renderer::renderSVGCall { miner, encounters };
        seeds.push(svg.abi_encode());
        let renderer::renderSVGCall { miner, encounters } = svg;
        let uri =
            renderer::renderURICall { tokenId: U256::ONE, miner, encounters, claimable: true };
        seeds.push(uri.abi_encode());
    }
    seeds
}

pub fn check_renderer(data: &[u8]) {
    check_picture::<IRendererErrors>(START.contracts.renderer, data);
}

pub fn portrait_seeds() -> Vec<Vec<u8>> {
    let last = |run: Vec<Chamber>| run[run.len() - 1].miner.clone();
    runs().map(|run| portraitSVGCall { miner: last(run) }.abi_encode()).into()
}

pub fn check_portraits(data: &[u8]) {
    check_picture::<IPortraitsErrors>(START.contracts.portraits, data);
}

fn check_picture<Errors: SolInterface>(program: Address, data: &[u8]) {
    let tx = Tx::call(STRANGER, program, data.to_vec());
    let receipt = send_checked(&mut START.chain.clone(), tx, is_one_of::<Errors>);
    if receipt.is_success() && !data.starts_with(&renderer::portraitsCall::SELECTOR) {
        let text = String::abi_decode_validate(&receipt.output).expect("it returns a string");
        let is_svg = text.starts_with("<svg") && text.ends_with("</svg>");
        assert!(is_svg || text.starts_with("data:application/json;base64,"), "{text:.200}");
    }
}

pub fn is_one_of<Errors: SolInterface>(error: &[u8]) -> bool {
    Errors::abi_decode(error).is_ok()
}

pub fn send_checked(chain: &mut Chain, tx: Tx, is_known: impl Fn(&[u8]) -> bool) -> Receipt {
    let before = chain.clone();
    let receipt = chain.send(tx.clone());
    match receipt.status {
        Status::Success | Status::Rejected(_) => {}
        // The SDK refuses bad calldata with no data. So does a panic, but it writes no result.
        Status::Revert if receipt.output.is_empty() => {
            let profile = before.profile(tx);
            let mut charges = profile.frames[0].charges.iter();
            assert!(charges.any(|charge| charge.name == "write_result"), "it panicked:\n{profile}");
        }
        Status::Revert => {
            assert!(is_known(&receipt.output), "unknown error {}", receipt.output);
        }
        Status::OutOfGas | Status::Halt(_) => panic!("it ended with {}", receipt.status),
    }
    receipt
}
