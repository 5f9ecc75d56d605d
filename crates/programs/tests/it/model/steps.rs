//! Random steps. Most are sensible, so that games get somewhere, and some are wrong in each way.

mod seasons;

use fastrand::Rng;

use super::rules::{Message, Model, Wallet};
use crate::support::{IDungeonMinersCalls as Call, *};

#[derive(Debug)]
pub enum Step {
    Send { message: Message, route: Route },
    Wait { seconds: u64 },
    ForceEther { wei: U256 },
    Prepare { address: Address, wallet: Wallet },
}

/// How a transaction reaches the chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    NewBlock,
    /// At the end of the newest block.
    SameBlock,
    /// Through the delayed inbox, in a block of its own with an earlier time.
    Delayed,
}

/// Draws one step to suit a game as it stands.
pub struct Draw<'a> {
    pub rng: &'a mut Rng,
    pub model: &'a Model,
    /// The time of a sequencer's next block.
    pub clock: u64,
    /// The last is an escrow, which hardly ever mints.
    pub players: &'a [Address],
    /// No wait goes past this time, so that the programs do not expire.
    pub horizon: u64,
    /// Whether the game has run long enough to be left for a shutdown.
    pub may_stall: bool,
}

impl Draw<'_> {
    pub fn step(&mut self) -> Step {
        let from = self.player();
        if let Some(step) = self.deadline_step(from) {
            return step;
        }
        let mut message = match self.rng.u8(..106) {
            100..102 => self.gift(from),
            102 => free(from, Call::closeSeason(closeSeasonCall)),
            103 => free(from, Call::shutDown(shutDownCall)),
            104.. => {
                let (rounds, signatures) = self.carried();
                free(from, Call::sealRounds(sealRoundsCall { rounds, signatures }))
            }
            0..36 => self.mint(from),
            36..44 => self.carrying_mint(from),
            44..54 => self.transfer(),
            54..56 => self.gift_to_a_claiming_wallet().unwrap_or_else(|| self.transfer()),
            56..60 => self.approve(),
            60..63 => {
                let call =
                    setApprovalForAllCall { operator: self.target(), approved: self.rng.bool() };
                free(from, Call::setApprovalForAll(call))
            }
            63..70 => self.claim(),
            70..72 => self.carrying_claim(),
            72..77 => self.withdraw(),
            77..81 => free(from, Call::withdrawTreasury(withdrawTreasuryCall)),
            81..82 => free(from, Call::seal(sealCall)),
            82..85 => {
                let (round, signature) = self.seals(1).pop().unwrap_or_default();
                free(from, Call::sealRound(sealRoundCall { round, signature }))
            }
            85..90 => {
                return Step::Wait { seconds: self.pick(&[1, 2, 3, 14, 18, 18, 18, 40, 590, 601]) };
            }
            90..92 => return Step::ForceEther { wei: uint(self.rng.u64(1..)) },
            _ => return self.prepare(),
        };
        if self.rarely() {
            message.from = self.player();
        }
        if self.one_in(40) {
            message.value ^= U256::ONE;
        }
        Step::Send { route: self.route(&message), message }
    }

    fn route(&mut self, message: &Message) -> Route {
        use Call::{claim, claimFor, safeTransferFrom_0, sealAndClaim, withdraw, withdrawTreasury};
        // A winner's hook may mint, and whether a mint that also gives late tokens their round fits
        // its 100,000 gas is no rule of ours. In a delayed block no mint does that.
        let may_pay = matches!(
            message.call,
            claim(_)
                | claimFor(_)
                | sealAndClaim(_)
                | safeTransferFrom_0(_)
                | withdraw(_)
                | withdrawTreasury(_)
        );
        match self.rng.u8(..10) {
            _ if may_pay && self.model.is_group_waiting() => Route::Delayed,
            0 => Route::Delayed,
            1 | 2 => Route::SameBlock,
            _ => Route::NewBlock,
        }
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

    /// A token with money, or one of the last three to win, so that claims come in any order.
    fn likely_winner(&mut self) -> U256 {
        let (winners, holders) = (&self.model.winners, Vec::from_iter(self.model.holders()));
        match self.rng.u8(..5) {
            1 | 2 if !holders.is_empty() => uint(self.pick(&holders)),
            1.. if !winners.is_empty() => {
                uint(self.pick(&winners[winners.len().saturating_sub(3)..]))
            }
            _ => self.any_id(),
        }
    }

    fn owner(&mut self, id: U256) -> Address {
        self.model.token(id).map_or_else(|_| self.player(), |token| token.owner)
    }

    /// A mint's call, and its price.
    fn mint_call(&mut self, from: Address) -> (mineAtCall, U256) {
        let item = if self.one_in(4) { self.rng.u8(..8) } else { 7 };
        let (turn, nonce) = (self.model.challenge(from).0, uint(self.rng.u64(..)));
        let mut call =
            mineAtCall { turn, nonce, classId: self.rng.u8(..4), gender: self.rng.u8(..2), item };
        while !self.model.work(from, call.nonce).1 && !self.rarely() {
            call.nonce += U256::ONE;
        }
        match self.rng.u8(..100) {
            0 => call.classId = self.rng.u8(4..),
            1 => call.gender = self.rng.u8(2..),
            2 => call.item = self.rng.u8(8..),
            3 | 4 => call.turn ^= U256::ONE,
            _ => {}
        }
        (call, self.model.price(item))
    }

    fn minter(&self, player: Address) -> Address {
        if self.players.last() == Some(&player) { self.players[0] } else { player }
    }

    fn mint(&mut self, from: Address) -> Message {
        let from = self.minter(from);
        let (call @ mineAtCall { nonce, classId, gender, item, .. }, value) = self.mint_call(from);
        let call = match self.one_in(if self.model.is_instant() { 2 } else { 50 }) {
            true => Call::mine(mineCall { nonce, classId, gender, item }),
            false => Call::mineAt(call),
        };
        Message { from, value, call }
    }

    fn carrying_mint(&mut self, from: Address) -> Message {
        let from = self.minter(from);
        let (mineAtCall { turn, nonce, classId, gender, item }, value) = self.mint_call(from);
        let (rounds, signatures) = self.carried();
        let call = sealAndMineAtCall { rounds, signatures, turn, nonce, classId, gender, item };
        Message { from, value, call: Call::sealAndMineAt(call) }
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
        match self.one_in(3) {
            true => free(self.player(), Call::claimFor(claimForCall { tokenId: id })),
            false => free(self.owner(id), Call::claim(claimCall { tokenId: id })),
        }
    }

    fn withdraw(&mut self) -> Message {
        let creditor = self.rng.choice(self.model.owed.keys()).copied();
        let from = creditor.unwrap_or_else(|| self.player());
        free(from, Call::withdraw(withdrawCall { to: self.target() }))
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
        // Safe transfers and seals are left out: whether one fits a prize's 100,000 gas is no rule of ours.
        let message = match self.rng.u8(..13) {
            10 => self.gift(address),
            11 => free(address, Call::closeSeason(closeSeasonCall)),
            12 => free(address, Call::shutDown(shutDownCall)),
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
