//! The dearest runs that a search finds, against Arbitrum's gas caps and the programs' stack.
//!
//! The game is an instant one, in which trying a hash costs the search no signature.

use std::sync::LazyLock;

use dungeon_miners_engine::{Encounter, Event, Miner, Run};
use dungeon_miners_programs::{GAME, PORTRAITS, Program, RENDERER};

use crate::gas::Table;
use crate::support::*;

/// A transaction's cap. A call's is 50,000,000 on most nodes.
const GAS_CAP: u64 = 32_000_000;
/// 46 battles of 9 turns, which no Miner could live through.
const MOST_TURNS: u64 = 46 * 9;
pub const STACK_BYTES: u32 = 18 * 1024;

/// The class with the weakest blows and the most HP, which makes for the longest battles.
const PLODDER: Choices = Choices { class: Class::Assassin, item: Item::None, ..BLESSED };

/// A game in which Miner 1 has escaped, and the same one mint earlier.
struct Extreme {
    name: &'static str,
    almost_out: Game,
    escaped: Game,
    turns: u64,
}

/// What a candidate hash would do to the Miner.
struct Prospect {
    encounter: Encounter,
    turns: u64,
    after: Miner,
}

impl Extreme {
    /// Gives Miner 1 the spawn with the least ATK, then in each chamber the best of `tries` hashes.
    fn search<K: Ord>(name: &'static str, tries: usize, score: impl Fn(&Prospect) -> K) -> Self {
        let mut game = Game::with(Settings {
            curve: Curve::Classic,
            ..scripted_game(Entropy::Instant, 0).settings
        });
        let spawns = game.candidates(ALICE).take(200);
        let (nonce, hash) = spawns.min_by_key(|(_, hash)| Miner::spawn(hash, PLODDER).atk).unwrap();
        game.mint_with(ALICE, nonce, PLODDER);

        let mut run = Run::spawn(keccak, hash, PLODDER, Curve::Classic);
        let (mut almost_out, mut turns) = (game.clone(), 0);
        while !run.is_over() {
            let candidates = game.candidates(BOB).take(tries);
            let best = candidates.max_by_key(|(_, hash)| score(&enter(&mut run.clone(), hash)));
            let (nonce, hash) = best.unwrap();
            almost_out = game.clone();
            game.mint_with(BOB, nonce, PLODDER);
            turns += enter(&mut run, &hash).turns;
        }
        assert_eq!(game.miner(1).status, Status::Escaped, "{name}");
        Self { name, almost_out, escaped: game, turns }
    }

    /// The map at chamber 45, the portrait, the log and the claim.
    fn calls(&self) -> [(&Game, Vec<u8>); 4] {
        let uri = tokenURICall { tokenId: U256::ONE }.abi_encode();
        [
            (&self.almost_out, uri.clone()),
            (&self.escaped, uri),
            (&self.escaped, getRunCall { tokenId: U256::ONE }.abi_encode()),
            (&self.escaped, claimCall { tokenId: U256::ONE }.abi_encode()),
        ]
    }

    fn gas(&self) -> [u64; 4] {
        self.calls().map(|(game, calldata)| {
            let receipt = call(game, calldata);
            assert!(receipt.is_success(), "{}: {receipt:?}", self.name);
            receipt.gas_used
        })
    }
}

fn enter(run: &mut Run<impl Fn(&[u8]) -> Hash>, hash: &Hash) -> Prospect {
    let mut turns = 0;
    let encounter = run.enter_and_tell(hash, &mut |event| {
        if let Event::MonsterSlain { turns: taken } = event {
            turns = taken.into();
        }
    });
    Prospect { encounter: encounter.unwrap(), turns, after: *run.miner() }
}

fn call(game: &Game, calldata: Vec<u8>) -> Receipt {
    game.chain.call_pending(Tx::call(ALICE, game.contracts.game, calldata))
}

/// No battle at all; as many turns as it can live through; and an Armory wherever one is found,
/// for the richest gear and the widest numbers.
static EXTREMES: LazyLock<[Extreme; 3]> = LazyLock::new(|| {
    [
        Extreme::search("46 empty chambers", 200, |p| p.encounter == Encounter::Empty),
        Extreme::search("The longest battles found", 1_000, |p| {
            (p.after.hp > 0, p.turns, p.after.hp + p.after.ap)
        }),
        Extreme::search("The richest gear", 3_000, |p| {
            (p.after.hp > 0, p.after.base_hp + p.after.base_ap)
        }),
    ]
});

#[test]
fn no_run_comes_near_the_gas_cap() {
    let [quiet, long, _] = &*EXTREMES;
    assert!(quiet.turns == 0 && long.turns > 80, "{} turns", long.turns);
    let mut table = Table::new(&[
        "Run",
        "Battle turns",
        "`tokenURI`, map",
        "`tokenURI`, portrait",
        "`getRun`",
        "`claim`",
    ]);
    let mut dearest = [0; 4];
    for extreme in &*EXTREMES {
        let gas = extreme.gas();
        table.row(extreme.name, [extreme.turns].into_iter().chain(gas));
        dearest = std::array::from_fn(|call| dearest[call].max(gas[call]));
    }

    // Turns are all that a replay repeats a varying number of times. Their price here includes
    // what a battle costs to start, so it errs high.
    let per_turn = (long.gas()[3] - quiet.gas()[3]).div_ceil(long.turns);
    let bounds = dearest.map(|gas| gas + MOST_TURNS * per_turn);
    table.row("Bound", [MOST_TURNS].into_iter().chain(bounds));
    assert!(bounds.iter().all(|&gas| gas < GAS_CAP / 64), "{bounds:?}");
    table.assert_snapshot("worst_runs");
}

/// A program whose stack pointer starts at `bytes`. The stack lies at the bottom of memory and
/// grows down, so overflowing it traps and can't overwrite anything.
fn with_stack(wasm: &[u8], bytes: u32) -> Vec<u8> {
    // A mutable i32 global, with its first value as three bytes of LEB128.
    let global = |value: u32| {
        let [low, middle, high] = [0, 7, 14].map(|shift| (value >> shift) as u8 & 0x7f);
        [0x7f, 0x01, 0x41, low | 0x80, middle | 0x80, high, 0x0b]
    };
    let at = wasm.windows(7).position(|window| window == global(STACK_BYTES));
    let mut wasm = wasm.to_vec();
    wasm[at.expect("the stack is not 18 KiB at the bottom of memory")..][..7]
        .copy_from_slice(&global(bytes));
    wasm
}

/// Swaps a program for one with a smaller stack, and keeps its address and storage.
pub fn shrink_stack(game: &mut Game, program: Program, address: Address, bytes: u32) {
    let twin = game.chain.deploy(OPERATOR, &with_stack(program.wasm, bytes), None).unwrap();
    game.chain.set_code(address, game.chain.code(twin));
}

fn shrink_stacks(game: &Game, game_bytes: u32, art_bytes: u32) -> Game {
    let mut game = game.clone();
    for (program, address, bytes) in [
        (GAME, game.contracts.game, game_bytes),
        (RENDERER, game.contracts.renderer, art_bytes),
        (PORTRAITS, game.contracts.portraits, art_bytes),
    ] {
        shrink_stack(&mut game, program, address, bytes);
    }
    game
}

#[test]
fn the_dearest_runs_need_under_half_the_stack() {
    let half = STACK_BYTES / 2;
    for extreme in &*EXTREMES {
        for (game, calldata) in extreme.calls() {
            let cramped = call(&shrink_stacks(game, half, half), calldata.clone());
            assert!(cramped == call(game, calldata), "{}: {}", extreme.name, cramped.status);
        }
    }
    // The swap does take effect.
    let choked = shrink_stacks(&EXTREMES[0].escaped, 256, half);
    assert!(!call(&choked, claimCall { tokenId: U256::ONE }.abi_encode()).is_success());
}

#[test]
fn a_claim_that_plays_the_dearest_finale_needs_under_half_the_stack() {
    let game = tied_finale(1);
    let calldata = seal_and_claim(&[game.view(&awaitedRoundCall)], 1, true).abi_encode();
    let cramped = call(&shrink_stacks(&game, STACK_BYTES / 2, STACK_BYTES), calldata.clone());
    assert!(cramped.is_success() && cramped == call(&game, calldata), "{}", cramped.status);
}
