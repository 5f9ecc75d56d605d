//! The rules of seasons, with none of the ledger's code or method: each wei is moved from pile to
//! pile, where the ledger works its sums out from counts.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::RangeInclusive;

use dungeon_miners_engine::Item;

use crate::step::{Caller, Chance, Payee, Payments, Step};

pub const PRICE: u128 = 1_000_000_000;
const BLESSED_PRICE: u128 = 1_125_000_000;
const SHARE: u128 = 750_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Token {
    /// Its payment, until it is sealed.
    pub payment: u128,
    /// Its share, from its seal until somebody wins that.
    pub share: u128,
    pub is_share_won: bool,
    pub prize: u128,
    /// The token that drew the tenth of its prize, until that prize is claimed.
    pub drew: Option<u64>,
    pub second_prizes: u128,
    pub refund: u128,
}

impl Token {
    pub fn total(&self) -> u128 {
        self.prize + self.second_prizes + self.refund
    }
}

/// A token, or the finale of the season that ends with it.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Waiting {
    pub is_finale: bool,
    newest: u64,
    season_start: u64,
    gift: u128,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Rules {
    chambers: u8,
    pub tokens: Vec<Token>,
    pub queue: VecDeque<Waiting>,
    /// How many tokens are in closed seasons.
    closed: u64,
    /// Gifts that wait for the next token or close.
    next_gift: u128,
    /// Gifts that the next win takes.
    pot_gift: u128,
    pub treasury: u128,
    pub is_shut_down: bool,
}

impl Rules {
    pub fn new(chambers: u8) -> Self {
        Self { chambers, ..Self::default() }
    }

    pub fn supply(&self) -> u64 {
        self.tokens.len() as u64
    }

    pub fn token(&self, id: u64) -> &Token {
        &self.tokens[id as usize - 1]
    }

    fn token_mut(&mut self, id: u64) -> &mut Token {
        &mut self.tokens[id as usize - 1]
    }

    /// All the gifts that nobody has won.
    pub fn gifts(&self) -> u128 {
        self.next_gift + self.pot_gift + self.queue.iter().map(|entry| entry.gift).sum::<u128>()
    }

    /// All that is still to be won, or that tokens hold.
    pub fn pot(&self) -> u128 {
        let part = |token: &Token| token.payment.min(SHARE) + token.share + token.total();
        self.gifts() + self.tokens.iter().map(part).sum::<u128>()
    }

    /// The Miners whose fates count when `entry` is sealed.
    fn contenders(&self, entry: &Waiting) -> RangeInclusive<u64> {
        let leaving = entry.newest.saturating_sub(self.chambers.into());
        if entry.is_finale {
            entry.season_start.max(leaving + 1)..=entry.newest
        } else {
            entry.season_start.max(leaving)..=leaving
        }
    }

    fn winners(&self, entry: &Waiting, chance: &Chance) -> Vec<u64> {
        let short_by = |id: u64| chance.short_by[id as usize];
        let to_win =
            if entry.is_finale { self.contenders(entry).map(short_by).min() } else { Some(0) };
        self.contenders(entry).filter(|&id| Some(short_by(id)) == to_win).collect()
    }

    /// Every pattern of fates that the next seal can bring, with every draw for its winners.
    pub fn chances(&self) -> Vec<Chance> {
        fn vary(all: &[Chance], count: u8, set: impl Fn(&mut Chance, u8)) -> Vec<Chance> {
            let with = |mut chance, value| {
                set(&mut chance, value);
                chance
            };
            all.iter().flat_map(|&chance| (0..count).map(move |n| with(chance, n))).collect()
        }
        let mut fates = vec![Chance::default()];
        let Some(entry) = self.queue.front().filter(|_| !self.is_shut_down) else { return fates };
        for id in self.contenders(entry) {
            fates = vary(&fates, self.chambers + 1, |fate, n| fate.short_by[id as usize] = n);
        }
        let draws = |fate: Chance| {
            self.winners(entry, &fate).into_iter().fold(vec![fate], |all, id| {
                vary(&all, entry.newest as u8, |chance, n| chance.draw[id as usize] = n)
            })
        };
        fates.into_iter().flat_map(draws).collect()
    }

    pub fn take(&mut self, step: Step, escrowed: Option<u64>) -> Option<Payments> {
        match step {
            Step::Transfer(_) => {}
            Step::WithdrawTreasury => {
                return Some(vec![(Payee::Treasury, take(&mut self.treasury))]);
            }
            Step::Claim { id, caller: Caller::Anyone, .. } if escrowed == Some(id) => return None,
            Step::Claim { id, second, .. } => return Some(self.claim(id, second, escrowed)),
            _ if self.is_shut_down => return None,
            Step::Mint(item) => {
                let payment = if item == Item::None { PRICE } else { BLESSED_PRICE };
                self.tokens.push(Token { payment, ..Token::default() });
                self.join_queue(false);
            }
            Step::Gift(amount) => self.next_gift += amount,
            Step::Close if self.closed == self.supply() => return None,
            Step::Close => {
                self.join_queue(true);
                self.closed = self.supply();
            }
            Step::Seal(chance) => {
                let entry = self.queue.pop_front()?;
                self.seal(&entry, &chance);
            }
            Step::ShutDown if self.queue.is_empty() => return None,
            Step::ShutDown => self.shut_down(),
        }
        Some(Payments::new())
    }

    fn join_queue(&mut self, is_finale: bool) {
        let (newest, season_start, gift) =
            (self.supply(), self.closed + 1, take(&mut self.next_gift));
        self.queue.push_back(Waiting { is_finale, newest, season_start, gift });
    }

    fn seal(&mut self, entry: &Waiting, chance: &Chance) {
        self.pot_gift += entry.gift;
        if !entry.is_finale {
            self.treasury += take(&mut self.token_mut(entry.newest).payment) - SHARE;
            self.token_mut(entry.newest).share = SHARE;
        }
        let winners = self.winners(entry, chance);
        if winners.is_empty() {
            return;
        }
        let mut pot = take(&mut self.pot_gift);
        for token in &mut self.tokens[..entry.newest as usize] {
            pot += take(&mut token.share);
            token.is_share_won = true;
        }
        let each = pot / winners.len() as u128;
        for &id in winners.iter().rev() {
            let prize = if id == winners[0] { pot } else { each };
            pot -= prize;
            let (drawn, tenth) = (entry.newest - u64::from(chance.draw[id as usize]), prize / 10);
            self.token_mut(drawn).second_prizes += tenth;
            let winner = self.token_mut(id);
            (winner.prize, winner.drew) = (prize - tenth, (prize != 0).then_some(drawn));
        }
    }

    fn claim(&mut self, id: u64, second: bool, escrowed: Option<u64>) -> Payments {
        let mut payments = Payments::new();
        if let Some(drawn) = self.token_mut(id).drew.take()
            && second
            && escrowed != Some(drawn)
        {
            // A token's second prizes are one pile, which it may have collected already.
            payments.push((Payee::OwnerOf(drawn), take(&mut self.token_mut(drawn).second_prizes)));
        }
        let Token { prize, second_prizes, refund, .. } = self.token_mut(id);
        payments.push((Payee::of(id, escrowed), take(prize) + take(second_prizes) + take(refund)));
        payments
    }

    fn shut_down(&mut self) {
        self.is_shut_down = true;
        self.treasury += self.gifts();
        (self.next_gift, self.pot_gift) = (0, 0);
        self.queue.iter_mut().for_each(|entry| entry.gift = 0);
        for token in &mut self.tokens {
            token.refund = take(&mut token.payment) + take(&mut token.share);
        }
    }
}
