//! What can happen to a game, and what comes of it.

use dungeon_miners_engine::Item;

pub const MOST_TOKENS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Mint(Item),
    Gift(u128),
    /// Once the lull has passed.
    Close,
    /// Seals the oldest entry of the queue.
    Seal(Chance),
    /// Puts a token into the escrow, or takes it out.
    Transfer(u64),
    /// With or without the `second` prize.
    Claim {
        id: u64,
        caller: Caller,
        second: bool,
    },
    WithdrawTreasury,
    /// Once the oldest entry has waited long enough.
    ShutDown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caller {
    Owner,
    Anyone,
}

/// What a round decides, by token id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Chance {
    /// By how many chambers each Miner fell short. One whose run this round does not end is left
    /// at 0, so a ledger that looks at the wrong Miner gives a prize that the rules don't.
    pub short_by: [u8; MOST_TOKENS + 1],
    /// How far before the newest token each Miner's second prize falls.
    pub draw: [u8; MOST_TOKENS + 1],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Payee {
    OwnerOf(u64),
    /// A contract that has never minted.
    Escrow,
    Treasury,
}

impl Payee {
    pub fn of(id: u64, escrowed: Option<u64>) -> Self {
        if escrowed == Some(id) { Self::Escrow } else { Self::OwnerOf(id) }
    }
}

/// Who is sent how many wei. A step that is refused has `None` in place of this.
pub type Payments = Vec<(Payee, u128)>;
