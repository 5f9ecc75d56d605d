//! The words of the pot, the prizes and the claims.

use alloy_primitives::B256;
use dungeon_miners_engine::ledger::{Funds, Purse, Win};

use super::Fields;

/// The newest claim of a Miner's own prize. Both are 0 before the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LastClaim {
    pub id: u64,
    /// Its L2 block.
    pub block: u64,
}

impl LastClaim {
    pub fn unpack(word: B256) -> Self {
        let mut fields = Fields::of(word);
        Self { id: fields.take(8), block: fields.take(8) }
    }

    pub fn pack(&self) -> B256 {
        let mut fields = Fields::EMPTY;
        fields.put(8, self.id).put(8, self.block).word
    }
}

/// The gifts have the second word to themselves, as most games never write it.
pub(crate) fn unpack_funds(words: [B256; 2]) -> Funds {
    let [mut prizes, mut gifts] = words.map(Fields::of);
    Funds {
        cut_off: prizes.take(8),
        wins: prizes.take(8),
        held: prizes.take_wei(),
        gifts: gifts.take_wei(),
        sealed_gifts: gifts.take_wei(),
    }
}

pub(crate) fn pack_funds(funds: &Funds) -> [B256; 2] {
    let [mut prizes, mut gifts] = [Fields::EMPTY; 2];
    prizes.put(8, funds.cut_off).put(8, funds.wins).put_wei(funds.held);
    [prizes.word, gifts.put_wei(funds.gifts).put_wei(funds.sealed_gifts).word]
}

pub(crate) fn unpack_purse(word: B256) -> Purse {
    let mut fields = Fields::of(word);
    Purse {
        win: fields.take(8),
        second_prizes: fields.take_wei(),
        is_claimed: fields.take_flag(),
        is_refunded: fields.take_flag(),
    }
}

pub(crate) fn pack_purse(purse: &Purse) -> B256 {
    let mut fields = Fields::EMPTY;
    fields.put(8, purse.win).put_wei(purse.second_prizes);
    fields.put(1, purse.is_claimed.into()).put(1, purse.is_refunded.into()).word
}

pub(crate) fn unpack_win(word: B256) -> Win {
    let mut fields = Fields::of(word);
    Win { id: fields.take(8), second_id: fields.take(8), prize: fields.take_wei() }
}

pub(crate) fn pack_win(win: &Win) -> B256 {
    let mut fields = Fields::EMPTY;
    fields.put(8, win.id).put(8, win.second_id).put_wei(win.prize).word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_holds_its_maximum_without_touching_another() {
        for field in 0..5 {
            let number = |place| if place == field { u64::MAX } else { 0 };
            let wei = |place| if place == field { u128::MAX - 1 } else { 0 };
            let (cut_off, wins) = (number(0), number(1));
            let funds = Funds { cut_off, wins, held: wei(2), gifts: wei(3), sealed_gifts: wei(4) };
            assert_eq!(unpack_funds(pack_funds(&funds)), funds);
            let (is_claimed, is_refunded) = (field == 2, field == 3);
            let purse = Purse { win: number(0), second_prizes: wei(1), is_claimed, is_refunded };
            assert_eq!(unpack_purse(pack_purse(&purse)), purse);
            let win = Win { id: number(0), second_id: number(1), prize: wei(2) };
            assert_eq!(unpack_win(pack_win(&win)), win);
            let claim = LastClaim { id: number(0), block: number(1) };
            assert_eq!(LastClaim::unpack(claim.pack()), claim);
        }
    }
}
