//! What must hold in every state, and what the search must come across to mean anything.

use dungeon_miners_engine::Item;
use dungeon_miners_engine::ledger::{self, Books, Holding, Runs};
use stateright::Property;

use crate::rules::{PRICE, Token};
use crate::step::{Caller, Chance, Step};
use crate::{Dungeon, State};

pub fn always<const CHAMBERS: u8>() -> Vec<Property<Dungeon<CHAMBERS>>> {
    let always = Property::<Dungeon<CHAMBERS>>::always;
    vec![
        always("each step pays, or is refused, as the rules say", |_, state| state.did_agree),
        always("each token holds what the rules give it", |_, state| {
            state.tokens().all(|(held, due)| {
                (held.first(), held.second_prizes, held.refund)
                    == (due.prize, due.second_prizes, due.refund)
            })
        }),
        always("the balance is what is reserved, and the treasury's due", |_, state| {
            let reserved = ledger::reserved(&state.game.books);
            state.game.balance == (reserved + state.rules.treasury) as i128
        }),
        always("the pot is all that is to be won or collected", |_, state| {
            ledger::pot(&state.game.books) == state.rules.pot()
        }),
        always("no share is both won and refunded", |_, state| {
            state.tokens().all(|(held, due)| held.refund == 0 || !due.is_share_won)
        }),
        always("no refund is more than the payment", |_, state| {
            let books = &state.game.books;
            (1..).zip(state.tokens()).all(|(id, (held, _))| {
                let is_arriving = id > books.counts.sealed;
                held.refund
                    <= if is_arriving { books.price.with_item(books.item(id)) } else { PRICE }
            })
        }),
        always("nothing ends a second early", |_, state| !state.game.ends_early()),
        always("anyone can empty it while the beacon runs", |_, state| state.empties(true)),
        always("anyone can empty it if the beacon stops", |_, state| state.empties(false)),
    ]
}

pub fn sometimes<const CHAMBERS: u8>(
    dungeon: &Dungeon<CHAMBERS>,
) -> Vec<Property<Dungeon<CHAMBERS>>> {
    let sometimes = Property::<Dungeon<CHAMBERS>>::sometimes;
    let mut all = vec![
        sometimes("two finales wait at once", |_, state| {
            state.rules.queue.iter().filter(|entry| entry.is_finale).count() == 2
        }),
        sometimes("an escape on the last mint leaves the finale nothing", |_, state| {
            state.game.books.wins.values().any(|win| win.prize == 0)
        }),
        sometimes("a token in the escrow holds a second prize", |_, state| {
            state.escrowed.is_some_and(|id| state.rules.token(id).second_prizes != 0)
        }),
        sometimes("a shutdown finds a prize unclaimed and a finale waiting", |_, state| {
            let rules = &state.rules;
            rules.is_shut_down
                && rules.tokens.iter().any(|token| token.prize != 0)
                && rules.queue.iter().any(|entry| entry.is_finale)
        }),
    ];
    if CHAMBERS > 1 && dungeon.gifts > 0 {
        all.push(sometimes("the oldest of a tie takes an odd wei", |_, state| {
            let wins = state.game.books.wins.values();
            wins.clone().zip(wins.skip(1)).any(|(older, newer)| older.prize == newer.prize + 1)
        }));
    }
    all
}

impl<const CHAMBERS: u8> State<CHAMBERS> {
    /// What each token holds by the ledger, and by the rules.
    fn tokens(&self) -> impl Iterator<Item = (Holding, &Token)> {
        (1..).zip(&self.rules.tokens).map(|(id, due)| (ledger::holding(&self.game.books, id), due))
    }

    /// Whether calls that anyone can make leave only what the escrow's token holds, and the claim
    /// of that token's owner then leaves nothing.
    fn empties(&self, does_beacon_run: bool) -> bool {
        let mut game = self.game.clone();
        let counts = game.books.counts;
        // A gift to an empty season waits for a mint, which is open to anyone too.
        let needs_mint = counts.last_mint == 0 && game.books.gift(counts.next_place()) != 0;
        let mut take = |step| game.take(step, self.escrowed).is_some();
        let supply = counts.supply + u64::from(needs_mint && take(Step::Mint(Item::None)));
        take(Step::Close);
        if does_beacon_run {
            let all_die = Chance { short_by: [1; _], ..Chance::default() };
            // Each token, and at most one finale for each.
            (0..2 * supply).for_each(|_| _ = take(Step::Seal(all_die)));
        } else {
            take(Step::ShutDown);
        }
        for id in 1..=supply {
            take(Step::Claim { id, caller: Caller::Anyone, second: true });
        }
        take(Step::WithdrawTreasury);

        if let Some(id) = self.escrowed {
            if game.balance != ledger::holding(&game.books, id).total() as i128 {
                return false;
            }
            game.take(Step::Claim { id, caller: Caller::Owner, second: true }, self.escrowed);
        }
        game.balance == 0
    }
}
