//! The ledger and a balance, joined as the contract joins them.

use std::num::NonZeroU64;

use dungeon_miners_engine::Item;
use dungeon_miners_engine::ledger::{self, Books, Entry, Memory, Runs};
use dungeon_miners_engine::prize::Price;

use crate::step::{Caller, Chance, MOST_TOKENS, Payee, Payments, Step};

/// The ledger takes each time as an argument, so the model needs no clock.
const MINTED_AT: u64 = 1_000;
const LULL: u32 = 60;
const NINETY_DAYS: u64 = 7_776_000;

/// Stands for a sealed token's item, so that states which differ only there are one. No mint here
/// pays for it, so a ledger that reads it gets a sum wrong.
const FORGOTTEN: Item = Item::CookedDinner;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Tokens<const CHAMBERS: u8> {
    items: [Item; MOST_TOKENS + 1],
    /// That of the round being sealed.
    chance: Option<Chance>,
}

impl<const CHAMBERS: u8> Runs for Tokens<CHAMBERS> {
    const CHAMBERS: u8 = CHAMBERS;

    fn item(&self, id: u64) -> Item {
        self.items[id as usize]
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        CHAMBERS - self.chance.expect("only a seal replays").short_by[id as usize]
    }

    fn second_winner(&self, id: u64, newest: u64) -> u64 {
        newest - u64::from(self.chance.expect("only a seal draws").draw[id as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Game<const CHAMBERS: u8> {
    pub books: Memory<Tokens<CHAMBERS>>,
    /// Signed, so that paying too much breaks a property, which shows the steps that led there.
    pub balance: i128,
}

impl<const CHAMBERS: u8> Game<CHAMBERS> {
    pub fn new() -> Self {
        let tokens = Tokens { items: [FORGOTTEN; _], chance: None };
        Self { books: Memory::new(tokens, Price::from_gwei(NonZeroU64::MIN)), balance: 0 }
    }

    pub fn take(&mut self, step: Step, escrowed: Option<u64>) -> Option<Payments> {
        let (books, mut payments) = (&mut self.books, Payments::new());
        match step {
            Step::Mint(item) => {
                let id = ledger::mint(books, item, MINTED_AT).ok()?;
                books.runs.items[id as usize] = item;
                self.balance += books.price.with_item(item) as i128;
            }
            Step::Gift(amount) => {
                ledger::sponsor(books, amount).ok()?;
                self.balance += amount as i128;
            }
            Step::Close => _ = ledger::close(books, LULL, MINTED_AT + u64::from(LULL)).ok()?,
            Step::Seal(chance) => {
                let entry = ledger::oldest(books, &ledger::running(books).ok()?)?;
                books.runs.chance = Some(chance);
                ledger::seal(books, entry);
                books.runs.chance = None;
                if let Entry::Token(id) = entry {
                    books.runs.items[id as usize] = FORGOTTEN;
                }
            }
            Step::Transfer(_) => {}
            Step::Claim { id, caller, second } => {
                let (owner, holding) = (Payee::of(id, escrowed), ledger::holding(books, id));
                if holding.total() == 0 || (owner, caller) == (Payee::Escrow, Caller::Anyone) {
                    return None;
                }
                if let Some(win) =
                    holding.win.filter(|win| second && escrowed != Some(win.second_id))
                {
                    payments
                        .push((Payee::OwnerOf(win.second_id), ledger::claim_second(books, &win)));
                }
                payments.push((owner, ledger::claim(books, id).total()));
            }
            Step::WithdrawTreasury => {
                let free = self.balance - ledger::reserved(books) as i128;
                payments.push((Payee::Treasury, free.max(0) as u128));
            }
            Step::ShutDown => {
                let since = ledger::oldest(books, &books.counts()).map(|_| MINTED_AT);
                ledger::shut_down(books, since, MINTED_AT + NINETY_DAYS + 1).ok()?;
            }
        }
        self.balance -= payments.iter().map(|payment| payment.1 as i128).sum::<i128>();
        Some(payments)
    }

    /// Whether it can be closed or shut down a second before either deadline.
    pub fn ends_early(&self) -> bool {
        let books = &mut self.books.clone();
        ledger::close(books, LULL, MINTED_AT + u64::from(LULL) - 1).is_ok()
            || ledger::shut_down(books, Some(MINTED_AT), MINTED_AT + NINETY_DAYS).is_ok()
    }
}
