//! What each of the game's events moved. Every release logs them alike.

use alloy_primitives::{Address, B256, I256, U256};
use alloy_rpc_types_eth::{Filter, Log};
use alloy_sol_types::{SolEvent, SolEventInterface};
use dungeon_miners_abi::IDungeonMiners::{
    Claimed, IDungeonMinersEvents as Event, Mined, PaymentDeferred, Refunded, SecondPrizesPaid,
    Sponsored, TreasuryWithdrawn, Withdrawn,
};
use dungeon_miners_engine::Item;
use dungeon_miners_engine::prize::Price;
use serde::{Deserialize, Serialize};

use crate::node::logged_time;

/// Why ETH moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// In: a Miner's price, with its item's.
    Mint,
    /// In: a gift to the pot.
    Gift,
    /// Out: a winner's own part of its prize.
    Prize,
    /// Out: the second prizes that a token drew.
    SecondPrize,
    /// Out: what a shutdown gave back.
    Refund,
    /// In: a recipient refused one of those three in the same transaction, so the game owes it.
    Deferred,
    /// Out: an account took what it was owed.
    Withdrawal,
    /// Out: the treasury was paid.
    Treasury,
}

impl Kind {
    /// As in JSON: "second_prize".
    pub fn name(self) -> &'static str {
        match self {
            Self::Mint => "mint",
            Self::Gift => "gift",
            Self::Prize => "prize",
            Self::SecondPrize => "second_prize",
            Self::Refund => "refund",
            Self::Deferred => "deferred",
            Self::Withdrawal => "withdrawal",
            Self::Treasury => "treasury",
        }
    }

    fn is_incoming(self) -> bool {
        matches!(self, Self::Mint | Self::Gift | Self::Deferred)
    }
}

/// ETH that entered the game, or left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Movement {
    /// Its block's Unix time.
    pub time: u64,
    /// Its block.
    pub block: u64,
    /// Its transaction, which may have others.
    pub transaction: B256,
    /// Why it moved.
    pub kind: Kind,
    /// The Miner that was minted, or whose money this was.
    pub token: Option<u64>,
    /// Who paid, or whose money it was. For a mint through a contract, that contract.
    pub account: Address,
    /// Where the account had a withdrawal sent.
    pub to: Option<Address>,
    /// In wei, and negative if it left the game. It is never zero.
    pub amount: I256,
}

impl Movement {
    pub(super) fn filter(game: Address) -> Filter {
        Filter::new().address(game).event_signature(vec![
            Mined::SIGNATURE_HASH,
            Sponsored::SIGNATURE_HASH,
            Claimed::SIGNATURE_HASH,
            SecondPrizesPaid::SIGNATURE_HASH,
            Refunded::SIGNATURE_HASH,
            PaymentDeferred::SIGNATURE_HASH,
            Withdrawn::SIGNATURE_HASH,
            TreasuryWithdrawn::SIGNATURE_HASH,
        ])
    }

    /// What a log moved, with a time of 0 if it names none. `None` if it can't be read.
    pub(super) fn in_log(log: &Log, price: Price) -> Option<Vec<Self>> {
        let (block, transaction) = (log.block_number?, log.transaction_hash?);
        let time = logged_time(log).unwrap_or(0);
        let moved = |kind: Kind, token: Option<U256>, account, wei: U256| {
            let (token, wei) = (token.map(|id| id.saturating_to()), I256::try_from(wei).ok()?);
            let amount = if kind.is_incoming() { wei } else { -wei };
            Some(Self { time, block, transaction, kind, token, account, to: None, amount })
        };
        let mut movements = match Event::decode_raw_log(log.topics(), &log.data().data).ok()? {
            // The game refuses any payment but the exact one.
            Event::Mined(it) => {
                let paid = U256::from(price.with_item(Item::from_id(it.item)?));
                vec![moved(Kind::Mint, Some(it.tokenId), it.minter, paid)?]
            }
            Event::Sponsored(it) => vec![moved(Kind::Gift, None, it.sponsor, it.amount)?],
            Event::Claimed(it) => vec![
                moved(Kind::Prize, Some(it.tokenId), it.winner, it.first)?,
                moved(Kind::SecondPrize, Some(it.secondTokenId), it.secondWinner, it.second)?,
            ],
            Event::SecondPrizesPaid(it) => {
                vec![moved(Kind::SecondPrize, Some(it.tokenId), it.owner, it.amount)?]
            }
            Event::Refunded(it) => {
                vec![moved(Kind::Refund, Some(it.tokenId), it.owner, it.amount)?]
            }
            Event::PaymentDeferred(it) => vec![moved(Kind::Deferred, None, it.account, it.amount)?],
            Event::Withdrawn(it) => {
                let withdrawal = moved(Kind::Withdrawal, None, it.account, it.amount)?;
                vec![Self { to: Some(it.to), ..withdrawal }]
            }
            Event::TreasuryWithdrawn(it) => {
                vec![moved(Kind::Treasury, None, it.treasury, it.amount)?]
            }
            _ => Vec::new(),
        };
        movements.retain(|movement| !movement.amount.is_zero());
        Some(movements)
    }
}

/// It saturates only on amounts that an endpoint has made up.
pub(super) fn sum<'a>(movements: impl IntoIterator<Item = &'a Movement>) -> I256 {
    movements.into_iter().fold(I256::ZERO, |sum, movement| sum.saturating_add(movement.amount))
}

pub(super) fn sum_of(movements: &[Movement], kinds: &[Kind]) -> I256 {
    sum(movements.iter().filter(|movement| kinds.contains(&movement.kind)))
}

pub(super) fn mints(movements: &[Movement]) -> impl DoubleEndedIterator<Item = &Movement> {
    movements.iter().filter(|movement| movement.kind == Kind::Mint)
}
