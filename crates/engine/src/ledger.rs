//! Whose each wei is, in a beacon game. The contract links this, and so does the model checker.
//!
//! Mints and closes wait in one queue for their rounds. A prize is worked out when the entry that
//! decides it is sealed: a token, which is the last chamber of the Miner 46 before it, or a finale.
//! Either takes the whole sealed pot. The money then belongs to a token until it is claimed, so no
//! claim depends on another, and none replays a run.
//!
//! Every amount counts wei that the game holds, so no sum here can overflow.

mod books;
mod memory;

pub use self::books::{Books, Counts, Funds, Purse, Runs, Win};
pub use self::memory::Memory;
use crate::{Item, prize};

/// A game can be shut down once it has awaited one round for longer than this: 90 days.
pub const SHUTDOWN_SECONDS: u64 = 90 * 24 * 60 * 60;

/// Once the oldest round has been awaited for longer than this, 60 days, newer entries get no round
/// until it is sealed. A minter could otherwise see its Miner's fate just before a shutdown became
/// possible, and take a refund if it was poor, before anyone else could seal it.
pub const OVERDUE_SECONDS: u64 = 60 * 24 * 60 * 60;

/// Why the ledger will not take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The game has been shut down.
    ShutDown,
    /// The open season has no token.
    EmptySeason,
    /// No round is awaited, so nothing says that the beacon has stopped.
    NothingAwaited,
    /// It is allowed from this time on.
    TooEarly(u64),
}

/// What waits in the queue for a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// The token with this id.
    Token(u64),
    /// The finale of this season.
    Finale(u32),
}

/// The counts of a game that still runs.
pub fn running(books: &impl Books) -> Result<Counts, Refusal> {
    Some(books.counts()).filter(|counts| !counts.is_shut_down).ok_or(Refusal::ShutDown)
}

/// Adds an arriving token to the open season, and returns its id.
pub fn mint(books: &mut impl Books, item: Item, now: u64) -> Result<u64, Refusal> {
    let mut counts = running(books)?;
    counts.supply += 1;
    counts.arriving_extras += u64::from(item.thirty_seconds());
    counts.last_mint = now.max(1);
    books.set_counts(&counts);
    Ok(counts.supply)
}

/// Adds a gift to whatever joins the queue next: a token, or the open season's finale.
pub fn sponsor(books: &mut impl Books, amount: u128) -> Result<(), Refusal> {
    let (place, funds) = (running(books)?.next_place(), books.funds());
    books.set_gift(place, books.gift(place) + amount);
    books.set_funds(&Funds { gifts: funds.gifts + amount, ..funds });
    Ok(())
}

/// Closes the open season, puts its finale in the queue, and returns its number.
pub fn close(books: &mut impl Books, lull: u32, now: u64) -> Result<u32, Refusal> {
    let counts = running(books)?;
    let from = counts.closes_from(lull).ok_or(Refusal::EmptySeason)?;
    if now < from {
        return Err(Refusal::TooEarly(from));
    }
    let season = counts.open_season();
    books.set_last_id(season, counts.supply);
    books.set_counts(&Counts { closed: season, last_mint: 0, ..counts });
    Ok(season)
}

/// The oldest entry of the queue, in a game with these `counts`. A shutdown empties the queue.
pub fn oldest(books: &impl Books, counts: &Counts) -> Option<Entry> {
    if counts.is_shut_down {
        return None;
    }
    let season = counts.finales + 1;
    if season <= counts.closed && books.last_id(season) == counts.sealed {
        return Some(Entry::Finale(season));
    }
    (counts.sealed < counts.supply).then_some(Entry::Token(counts.sealed + 1))
}

/// Takes the [`oldest`] entry out of the queue, and awards what it decides. The caller has made its
/// hashes known to [`Runs`], and has checked that the game is [`running`].
pub fn seal<B: Books>(books: &mut B, entry: Entry) {
    let before = books.counts();
    let gift = books.gift(before.oldest_place());
    if gift != 0 {
        let funds = books.funds();
        books.set_funds(&Funds { sealed_gifts: funds.sealed_gifts + gift, ..funds });
    }
    let mut counts = before.after(entry);
    if let Entry::Token(id) = entry {
        counts.arriving_extras -= u64::from(books.item(id).thirty_seconds());
    }
    books.set_counts(&counts);

    // A token moves no Miner of an earlier season.
    let first_id = if before.finales == 0 { 1 } else { books.last_id(before.finales) + 1 };
    let (newest, oldest_running) =
        (counts.sealed, counts.sealed.saturating_sub(B::CHAMBERS.into()));
    match entry {
        Entry::Token(_) => {
            if oldest_running >= first_id && books.chambers_cleared(oldest_running) == B::CHAMBERS {
                award(books, &[oldest_running], newest);
            }
        }
        Entry::Finale(_) => {
            let finalists = first_id.max(oldest_running + 1)..newest + 1;
            let winners = prize::furthest(finalists, |id| books.chambers_cleared(id));
            award(books, &winners, newest);
        }
    }
}

/// Shares out the sealed pot, which ends with token `newest`.
fn award(books: &mut impl Books, winners: &[u64], newest: u64) {
    let mut funds = books.funds();
    let pot = funds.sealed_pot(books.price(), newest);
    for (&id, prize) in winners.iter().zip(prize::equal_parts(pot, winners.len())) {
        let win = Win { id, prize, second_id: books.second_winner(id, newest) };
        funds.wins += 1;
        books.set_win(funds.wins, &win);
        books.set_purse(id, &Purse { win: funds.wins, is_claimed: prize == 0, ..books.purse(id) });
        let drawn = books.purse(win.second_id);
        let second_prizes = drawn.second_prizes + prize::split(prize).1;
        books.set_purse(win.second_id, &Purse { second_prizes, ..drawn });
    }
    let (gifts, held) = (funds.gifts - funds.sealed_gifts, funds.held + pot);
    books.set_funds(&Funds { cut_off: newest, sealed_gifts: 0, gifts, held, ..funds });
}

/// Ends the game for good, and makes all that was paid and not won a refund. The oldest entry has
/// waited since `awaited_since`.
pub fn shut_down(
    books: &mut impl Books,
    awaited_since: Option<u64>,
    now: u64,
) -> Result<(), Refusal> {
    let counts = running(books)?;
    let from = shuts_down_from(awaited_since.ok_or(Refusal::NothingAwaited)?);
    if now < from {
        return Err(Refusal::TooEarly(from));
    }
    // The gifts are no longer reserved, which makes them the treasury's.
    let funds = books.funds();
    let held = reserved(books) - funds.gifts;
    books.set_funds(&Funds { held, gifts: 0, sealed_gifts: 0, ..funds });
    books.set_counts(&Counts { is_shut_down: true, ..counts });
    Ok(())
}

/// The first time at which a game that has awaited a round since then can be shut down.
pub const fn shuts_down_from(awaited_since: u64) -> u64 {
    awaited_since.saturating_add(SHUTDOWN_SECONDS + 1)
}

/// The money that is still to be won, or that tokens hold.
pub fn pot(books: &impl Books) -> u128 {
    let (counts, funds) = (books.counts(), books.funds());
    let shares = if counts.is_shut_down { 0 } else { counts.supply - funds.cut_off };
    funds.held + funds.gifts + books.price().shares(shares)
}

/// All that is not yet the treasury's: the [`pot`], and the rest of each arriving token's payment,
/// which a shutdown would refund.
pub fn reserved(books: &impl Books) -> u128 {
    let counts = books.counts();
    if counts.is_shut_down {
        return pot(books);
    }
    pot(books) + books.price().treasury_part(counts.supply - counts.sealed, counts.arriving_extras)
}

/// What a token holds, in wei.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    /// The prize that it has won and not claimed.
    pub win: Option<Win>,
    /// The tenths of prizes for which it was drawn.
    pub second_prizes: u128,
    /// What a shutdown gives it back.
    pub refund: u128,
}

impl Holding {
    /// Its nine tenths of its own prize.
    pub fn first(&self) -> u128 {
        self.win.map_or(0, |win| prize::split(win.prize).0)
    }

    /// All that a claim pays its owner.
    pub fn total(&self) -> u128 {
        self.first() + self.second_prizes + self.refund
    }
}

/// What token `id`, which exists, can collect now.
pub fn holding(books: &impl Books, id: u64) -> Holding {
    let (purse, counts) = (books.purse(id), books.counts());
    let refund = if !counts.is_shut_down || purse.is_refunded {
        0
    } else if id > counts.sealed {
        books.price().with_item(books.item(id))
    } else {
        books.price().shares((id > books.funds().cut_off).into())
    };
    let win = (purse.win != 0 && !purse.is_claimed).then(|| books.win(purse.win));
    Holding { win, second_prizes: purse.second_prizes, refund }
}

/// Empties token `id`, and returns what it held. The caller pays that to its owner.
pub fn claim(books: &mut impl Books, id: u64) -> Holding {
    let (holding, mut purse) = (holding(books, id), books.purse(id));
    purse.is_claimed |= holding.win.is_some();
    purse.is_refunded |= holding.refund != 0;
    release(books, id, &Purse { second_prizes: 0, ..purse }, holding.total());
    holding
}

/// Takes all the second prizes that the token drawn by `win` holds, and returns their sum. The caller
/// pays that to the token's owner.
pub fn claim_second(books: &mut impl Books, win: &Win) -> u128 {
    let purse = books.purse(win.second_id);
    release(books, win.second_id, &Purse { second_prizes: 0, ..purse }, purse.second_prizes);
    purse.second_prizes
}

fn release(books: &mut impl Books, id: u64, purse: &Purse, amount: u128) {
    let funds = books.funds();
    books.set_purse(id, purse);
    books.set_funds(&Funds { held: funds.held - amount, ..funds });
}
