//! A model checker on the ledger that the contract links, in dungeons of one and two chambers.
//!
//! It takes every order of [`Step`]s within its bounds, with every fate and every draw, on both
//! the ledger and a separate account of the rules. `LEDGER_MINTS` and `LEDGER_GIFTS` replace the
//! bounds, and `--nocapture` shows how many states there were.

mod game;
mod properties;
mod rules;
mod step;

use dungeon_miners_engine::Item;
use stateright::{Checker, HasDiscoveries, Model, Property};

use crate::game::Game;
use crate::rules::Rules;
use crate::step::{Caller, MOST_TOKENS, Step};

/// Shares are round numbers, so it is the gifts that leave odd wei in a tie and in a tenth.
const GIFTS: [u128; 3] = [17, 1_006, 100_003];

struct Dungeon<const CHAMBERS: u8> {
    mints: u64,
    gifts: usize,
}

#[derive(Clone, Debug, PartialEq, Hash)]
struct State<const CHAMBERS: u8> {
    game: Game<CHAMBERS>,
    rules: Rules,
    /// The token that is in an escrow. Each other is with an owner of its own.
    escrowed: Option<u64>,
    gifts_given: usize,
    /// Whether both made the same payments in the last step, or both refused it.
    did_agree: bool,
}

impl<const CHAMBERS: u8> Model for Dungeon<CHAMBERS> {
    type State = State<CHAMBERS>;
    type Action = Step;

    fn init_states(&self) -> Vec<Self::State> {
        let (game, rules) = (Game::new(), Rules::new(CHAMBERS));
        vec![State { game, rules, escrowed: None, gifts_given: 0, did_agree: true }]
    }

    /// Steps that the rules refuse are tried too.
    fn actions(&self, state: &Self::State, steps: &mut Vec<Step>) {
        let rules = &state.rules;
        if rules.supply() < self.mints {
            steps.extend([Item::None, Item::AncientBlessing].map(Step::Mint));
        }
        if state.gifts_given < self.gifts {
            steps.push(Step::Gift(GIFTS[state.gifts_given % GIFTS.len()]));
        }
        steps.extend([Step::Close, Step::ShutDown, Step::WithdrawTreasury]);
        steps.extend(rules.chances().into_iter().map(Step::Seal));
        for id in 1..=rules.supply() {
            if state.escrowed.is_none_or(|escrowed| escrowed == id) {
                steps.push(Step::Transfer(id));
            }
            if rules.token(id).total() != 0 {
                for caller in [Caller::Owner, Caller::Anyone] {
                    steps.extend([true, false].map(|second| Step::Claim { id, caller, second }));
                }
            }
        }
    }

    fn next_state(&self, last: &Self::State, step: Step) -> Option<Self::State> {
        let mut state = last.clone();
        let paid = state.game.take(step, last.escrowed);
        state.did_agree = paid == state.rules.take(step, last.escrowed);
        match step {
            Step::Gift(_) if paid.is_some() => state.gifts_given += 1,
            Step::Transfer(id) => state.escrowed = last.escrowed.xor(Some(id)),
            _ => {}
        }
        Some(state)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        [properties::always(), properties::sometimes(self)].concat()
    }
}

fn bound<T: std::str::FromStr>(name: &str, default: T) -> T {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
    std::env::var(name).map_or(default, parse)
}

fn check<const CHAMBERS: u8>(mints: u64, gifts: usize) {
    let (mints, gifts) = (bound("LEDGER_MINTS", mints), bound("LEDGER_GIFTS", gifts));
    // Emptying a game can take one more mint.
    assert!(mints < MOST_TOKENS as u64, "LEDGER_MINTS must be under {MOST_TOKENS}");
    let dungeon = Dungeon::<CHAMBERS> { mints, gifts };
    let checker = dungeon.checker().finish_when(HasDiscoveries::AnyFailures).spawn_dfs().join();
    let (states, steps) = (checker.unique_state_count(), checker.state_count());
    println!("{CHAMBERS} chambers, {mints} mints, {gifts} gifts: {states} states, {steps} steps");
    checker.assert_properties();
}

#[test]
fn every_game_with_escapes_in_a_row_follows_the_rules_and_ends_empty() {
    check::<1>(3, 1);
}

#[test]
fn every_game_with_tied_finalists_follows_the_rules_and_ends_empty() {
    check::<2>(3, 1);
}

#[test]
fn every_game_with_several_gifts_follows_the_rules_and_ends_empty() {
    check::<1>(2, 3);
}
