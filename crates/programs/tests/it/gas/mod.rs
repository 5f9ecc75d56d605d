//! Gas is exact, so it is committed as snapshots: a review sees what each change costs.
//!
//! Each figure is a whole transaction's, in a beacon game and uncached unless it says otherwise. Each
//! snapshot is a Markdown table, which the docs show as it is. After an intended change:
//!
//! ```sh
//! INSTA_UPDATE=always cargo test -p dungeon-miners-programs -- gas --skip docs
//! REWRITE_DOCS=1 cargo test -p dungeon-miners-programs gas::docs
//! ```

mod docs;
mod expansions;
mod game;
mod rounds;
mod seasons;

pub use self::game::cached;
use crate::support::*;

/// A Markdown table whose rows each have a name and some numbers.
pub struct Table(String);

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self(format!("| {} |\n|{}\n", columns.join(" | "), "---|".repeat(columns.len())))
    }

    pub fn row(&mut self, name: &str, numbers: impl IntoIterator<Item = u64>) {
        let cells = Vec::from_iter(numbers.into_iter().map(with_commas));
        self.0 += &format!("| {name} | {} |\n", cells.join(" | "));
    }

    pub fn assert_snapshot(&self, name: &str) {
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, self.0);
        });
    }
}

fn with_commas(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1_000),
    }
}

/// Sends a transaction that must succeed.
fn spend(game: &mut Game, tx: impl FnOnce(&Game) -> Tx) -> u64 {
    let tx = tx(game);
    let receipt = game.chain.send(tx);
    assert!(receipt.is_success(), "{receipt:?}");
    receipt.gas_used
}

/// What a call would cost now.
fn gas(game: &Game, from: Address, call: &impl SolCall) -> u64 {
    game.clone().act(from, call).gas_used
}
