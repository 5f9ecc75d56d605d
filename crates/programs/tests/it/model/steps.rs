//! Random steps. Most are sensible, so that games get somewhere, and some are wrong in each way.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::{IDungeonMinersCalls as Call, *};
use dungeon_miners_test_support::compiled::uint;
use fastrand::Rng;

use super::rules::{Block, Message, Model, Wallet};
use crate::counterparties::Reaction;

#[derive(Debug)]
pub enum Step {
    /// A transaction, in a new block or at the end of the newest.
    Send {
        message: Message,
        same_block: bool,
    },
    Idle {
        blocks: u64,
    },
    ForceEther {
        wei: U256,
    },
    Prepare {
        address: Address,
        wallet: Wallet,
    },
}

/// Draws one step to suit a game as it stands.
pub struct Draw<'a> {
    pub rng: &'a mut Rng,
    pub model: &'a Model,
    pub next_block: Block<'a>,
    pub players: &'a [Address],
    /// The Miners that have escaped so far, claimed or not.
    pub escaped: &'a [u64],
}

impl Draw<'_> {
    pub fn step(&mut self) -> Step {
        let from = self.player();
        let mut message = match self.rng.u8(..100) {
            0..42 => self.mint(from),
            42..54 => self.transfer(),
            54..56 => self.gift_to_a_claiming_wallet().unwrap_or_else(|| self.transfer()),
            56..60 => self.approve(),
            60..63 => {
                let call =
                    setApprovalForAllCall { operator: self.target(), approved: self.rng.bool() };
                free(from, Call::setApprovalForAll(call))
            }
            63..72 => self.claim(),
            72..77 => self.withdraw(),
            77..81 => free(from, Call::withdrawTreasury(withdrawTreasuryCall)),
            81..85 => free(from, Call::seal(sealCall)),
            85..90 => return Step::Idle { blocks: self.idle_blocks() },
            90..92 => return Step::ForceEther { wei: uint(self.rng.u64(1..)) },
            _ => return self.prepare(),
        };
        if self.rarely() {
            message.from = self.player();
        }
        if self.one_in(40) {
            message.value ^= U256::ONE;
        }
        Step::Send { message, same_block: self.one_in(5) }
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.rng.u8(..odds) == 0
    }

    fn rarely(&mut self) -> bool {
        self.one_in(12)
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())]
    }

    fn player(&mut self) -> Address {
        self.pick(self.players)
    }

    fn target(&mut self) -> Address {
        if self.rarely() { self.pick(&[Address::ZERO, self.model.game]) } else { self.player() }
    }

    fn any_id(&mut self) -> U256 {
        let supply = self.model.supply();
        if supply == 0 || self.rarely() {
            let wraps_to_one = (U256::ONE << 64) + U256::ONE;
            return self.pick(&[U256::ZERO, uint(supply + 1), wraps_to_one, U256::MAX]);
        }
        // Old tokens are nearly all dead, so the newest few get more than their share.
        let oldest = if self.rng.bool() { 1 } else { supply.saturating_sub(2).max(1) };
        uint(self.rng.u64(oldest..=supply))
    }

    /// Mostly one of the last three to escape, so that claims come in any order.
    fn likely_winner(&mut self) -> U256 {
        if self.escaped.is_empty() || self.one_in(5) {
            return self.any_id();
        }
        uint(self.pick(&self.escaped[self.escaped.len().saturating_sub(3)..]))
    }

    fn owner(&mut self, id: U256) -> Address {
        self.model.token(id).map_or_else(|_| self.player(), |token| token.owner)
    }

    fn mint(&mut self, from: Address) -> Message {
        let item = if self.one_in(4) { self.rng.u8(..8) } else { 7 };
        let (class, gender) = (self.rng.u8(..4), self.rng.u8(..2));
        let mut call = mineCall { nonce: uint(self.rng.u64(..)), classId: class, gender, item };
        let prev = self.model.hash(self.next_block, self.model.supply()).unwrap();
        while !self.model.work(from, prev, call.nonce).1 && !self.rarely() {
            call.nonce += U256::ONE;
        }
        match self.rng.u8(..100) {
            0 => call.classId = self.rng.u8(4..),
            1 => call.gender = self.rng.u8(2..),
            2 => call.item = self.rng.u8(8..),
            _ => {}
        }
        Message { from, value: self.model.price(item), call: Call::mine(call) }
    }

    fn transfer(&mut self) -> Message {
        let id = if self.one_in(4) { self.likely_winner() } else { self.any_id() };
        let (owner, to) = (self.owner(id), self.target());
        let approved = self.model.token(id).map(|token| token.approved).unwrap_or_default();
        let sender = match self.rng.u8(..3) {
            0 => self.player(),
            1 if !approved.is_zero() && approved != self.model.game => approved,
            _ => owner,
        };
        let from = if self.rarely() { self.player() } else { owner };
        if self.rng.bool() {
            free(sender, Call::transferFrom(transferFromCall { from, to, tokenId: id }))
        } else {
            free(sender, Call::safeTransferFrom_0(safeTransferFrom_0Call { from, to, tokenId: id }))
        }
    }

    /// Sends a wallet the very token that it will try to claim in its hook.
    fn gift_to_a_claiming_wallet(&mut self) -> Option<Message> {
        let mut plans = self.model.wallets.values().flat_map(|wallet| &wallet.call_back);
        let (to, id) = plans.find_map(|plan| match &plan.call {
            Call::claim(call) => Some((plan.from, call.tokenId)),
            _ => None,
        })?;
        let from = self.owner(id);
        Some(free(from, Call::safeTransferFrom_0(safeTransferFrom_0Call { from, to, tokenId: id })))
    }

    fn approve(&mut self) -> Message {
        let id = self.any_id();
        let from = if self.one_in(3) { self.player() } else { self.owner(id) };
        free(from, Call::approve(approveCall { to: self.target(), tokenId: id }))
    }

    fn claim(&mut self) -> Message {
        let id = self.likely_winner();
        free(self.owner(id), Call::claim(claimCall { tokenId: id }))
    }

    fn withdraw(&mut self) -> Message {
        let creditor = self.rng.choice(self.model.owed.keys()).copied();
        let from = creditor.unwrap_or_else(|| self.player());
        free(from, Call::withdraw(withdrawCall { to: self.target() }))
    }

    /// Mostly lands the next block on, or beside, an age at which a hash's source changes.
    fn idle_blocks(&mut self) -> u64 {
        let age = self.model.unsealed_block.map_or(1, |minted| self.next_block.number - minted);
        let anywhere = self.rng.u64(2..500_000);
        self.pick(&[255, 256, 257, 393_167, 393_168, 393_169, anywhere]).saturating_sub(age).max(1)
    }

    fn prepare(&mut self) -> Step {
        use Reaction::*;
        let address = *self.rng.choice(self.model.wallets.keys()).unwrap();
        let reaction = match self.rng.u8(..10) {
            0..5 => CallBack,
            5 => CallBackAndRefuse,
            6..8 => self.pick(&[Refuse, BurnGas, RefuseAtLength]),
            _ => self.pick(&[Accept, AcceptAtLength, AnswerWrongly, AnswerNothing]),
        };
        // A safe transfer is left out: whether one fits a prize's 100,000 gas is no rule of ours.
        let message = match self.rng.u8(..10) {
            0..3 => self.mint(address),
            3..6 => self.claim(),
            6 => self.withdraw(),
            7 => free(address, Call::withdrawTreasury(withdrawTreasuryCall)),
            8 => free(address, Call::seal(sealCall)),
            _ => {
                let id = self.likely_winner();
                let call =
                    transferFromCall { from: self.owner(id), to: self.target(), tokenId: id };
                free(address, Call::transferFrom(call))
            }
        };
        let calls_back = matches!(reaction, CallBack | CallBackAndRefuse);
        let call_back = calls_back.then_some(Message { from: address, ..message });
        Step::Prepare { address, wallet: Wallet { reaction, call_back } }
    }
}

fn free(from: Address, call: Call) -> Message {
    Message { from, value: U256::ZERO, call }
}
