//! The game as plain data and plain sums. It shares only the dungeon's rules with the contract.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dungeon_miners_chain::dev::CHAIN_ID;

use super::seasons::{Closed, Waiting};
use crate::support::{IDungeonMinersCalls as Call, *};

/// What a call returns, or reverts with.
pub type Outcome<T = Vec<u8>> = Result<T, Vec<u8>>;

pub fn require(condition: bool, error: impl SolError) -> Outcome<()> {
    if condition { Ok(()) } else { Err(error.abi_encode()) }
}

/// An item's price, in thirty-seconds of a mint's.
pub fn extra(item: u8) -> u64 {
    [0, 2, 2, 2, 2, 3, 3, 4][usize::from(item)]
}

/// The block that a call runs in, which is all that the model knows of the chain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block {
    pub time: u64,
    pub is_sequencers: bool,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub from: Address,
    pub value: U256,
    pub call: Call,
}

#[derive(Clone, Copy, Default)]
pub struct Token {
    pub owner: Address,
    pub approved: Address,
    pub choices: Choices,
    /// 0 until it has one.
    pub round: u64,
    /// The place of its prize in the model's `wins`.
    pub win: Option<usize>,
    /// These three are what it holds, in a beacon game.
    pub prize: U256,
    pub second_prizes: U256,
    pub refund: U256,
}

#[derive(Clone, Debug)]
pub struct Wallet {
    pub reaction: Reaction,
    pub call_back: Option<Message>,
}

#[derive(Clone)]
pub struct Model {
    pub game: Address,
    pub settings: Settings,
    pub block: Block,
    /// Token `t` is at `t - 1`.
    pub tokens: Vec<Token>,
    /// The stored hashes, from that of id 0.
    pub hashes: Vec<B256>,
    /// The stored seeds, from that of token 1.
    pub seeds: Vec<[u8; 8]>,
    pub turns: BTreeMap<Address, u64>,
    /// The newest round that was sealed.
    pub verified: u64,
    /// Every Miner that has escaped or won a finale, oldest first, paid or not.
    pub winners: Vec<u64>,
    pub wins: Vec<PrizeWon>,
    pub queue: VecDeque<Waiting>,
    pub seasons: Vec<Closed>,
    /// The time of the open season's newest mint.
    pub last_mint: Option<u64>,
    pub cut_off: u64,
    /// The gifts that go with whatever joins the queue next.
    pub next_gift: U256,
    /// The gifts that have left the queue, and have not been won.
    pub sealed_gifts: U256,
    pub is_shut_down: bool,
    /// All that has ever been the players', to win or to take back.
    pub staked: U256,
    pub operators: BTreeSet<(Address, Address)>,
    /// A running total, where the contract has a formula.
    pub pot: U256,
    pub last_claimed: u64,
    pub owed: BTreeMap<Address, U256>,
    pub paying: bool,
    pub ether: BTreeMap<Address, U256>,
    pub wallets: BTreeMap<Address, Wallet>,
    /// What wallets have heard back in this transaction.
    pub call_backs: Vec<CalledBack>,
    /// How often each thing has happened, leaving out all that was reverted.
    pub tally: BTreeMap<&'static str, u64>,
}

impl Model {
    pub fn new(game: Address, settings: Settings) -> Self {
        Self {
            game,
            settings,
            tokens: Vec::new(),
            hashes: vec![keccak256((uint(CHAIN_ID), game).abi_encode_packed())],
            seeds: Vec::new(),
            block: Block::default(),
            turns: BTreeMap::new(),
            verified: 0,
            winners: Vec::new(),
            wins: Vec::new(),
            queue: VecDeque::new(),
            seasons: Vec::new(),
            last_mint: None,
            cut_off: 0,
            next_gift: U256::ZERO,
            sealed_gifts: U256::ZERO,
            is_shut_down: false,
            staked: U256::ZERO,
            operators: BTreeSet::new(),
            pot: U256::ZERO,
            last_claimed: 0,
            owed: BTreeMap::new(),
            paying: false,
            ether: BTreeMap::new(),
            wallets: BTreeMap::new(),
            call_backs: Vec::new(),
            tally: BTreeMap::new(),
        }
    }

    /// Makes a call, which changes nothing if it reverts.
    pub fn call(&mut self, message: &Message) -> Outcome {
        let before = self.clone();
        self.dispatch(message).inspect_err(|_| *self = before)
    }

    fn dispatch(&mut self, &Message { from, value, ref call }: &Message) -> Outcome {
        self.move_ether(from, self.game, value);
        match call {
            Call::mineAt(call) => return self.mine(from, value, call),
            &Call::mine(mineCall { nonce, classId, gender, item }) => {
                require(self.is_instant(), UseMineAt {})?;
                let turn = uint(self.supply());
                return self.mine(from, value, &mineAtCall { turn, nonce, classId, gender, item });
            }
            Call::sealAndMineAt(call) => {
                self.seal_carried(&call.rounds, &call.signatures)?;
                let sealAndMineAtCall { turn, nonce, classId, gender, item, .. } = *call;
                return self.mine(from, value, &mineAtCall { turn, nonce, classId, gender, item });
            }
            Call::sponsor(_) => self.sponsor(value)?,
            _ if !value.is_zero() => return Err(Vec::new()),
            Call::seal(_) => _ = self.fix_rounds(),
            Call::sealRound(call) => _ = self.seal_round(call.round, &call.signature, 256)?,
            Call::sealRounds(call) => {
                self.require_seasons()?;
                self.seal_carried(&call.rounds, &call.signatures)?;
            }
            Call::sealAndClaim(call) => {
                require(!self.is_instant(), BeaconGameOnly {})?;
                if !self.is_shut_down {
                    self.seal_carried(&call.rounds, &call.signatures)?;
                }
                self.locked(|model| model.claim_for(from, call.tokenId, call.withSecond))?;
            }
            Call::closeSeason(_) => self.close()?,
            Call::shutDown(_) => self.shut_down()?,
            Call::claim(call) => self.locked(|model| model.claim(from, call.tokenId))?,
            Call::claimFor(call) => {
                self.locked(|model| model.claim_for(from, call.tokenId, true))?
            }
            Call::withdraw(call) => self.locked(|model| model.withdraw(from, call.to))?,
            Call::withdrawTreasury(_) => self.locked(Self::withdraw_treasury)?,
            Call::approve(call) => self.approve(from, call)?,
            Call::setApprovalForAll(call) => self.set_operator(from, call)?,
            Call::transferFrom(call) => self.transfer(from, call.from, call.to, call.tokenId)?,
            Call::safeTransferFrom_0(call) => {
                self.transfer(from, call.from, call.to, call.tokenId)?;
                require(self.takes_token(call.to), ERC721InvalidReceiver { receiver: call.to })?;
            }
            other => panic!("the model has no rule for {other:?}"),
        }
        Ok(Vec::new())
    }

    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    pub fn is_instant(&self) -> bool {
        self.settings.entropy == Entropy::Instant
    }

    pub fn supply(&self) -> u64 {
        self.tokens.len() as u64
    }

    pub fn token(&self, id: U256) -> Outcome<Token> {
        let exists = !id.is_zero() && id <= uint(self.supply());
        require(exists, ERC721NonexistentToken { tokenId: id })?;
        Ok(self.tokens[id.to::<usize>() - 1])
    }

    pub fn price(&self, item: u8) -> U256 {
        uint(self.settings.price.wei()) * uint(32 + extra(item)) / uint(32u8)
    }

    pub fn share(&self) -> U256 {
        self.price(0) * uint(3u8) / uint(4u8)
    }

    fn approve(&mut self, approver: Address, call: &approveCall) -> Outcome<()> {
        let owner = self.token(call.tokenId)?.owner;
        let may = approver == owner || self.operators.contains(&(owner, approver));
        require(may, ERC721InvalidApprover { approver })?;
        self.tokens[call.tokenId.to::<usize>() - 1].approved = call.to;
        Ok(())
    }

    fn set_operator(&mut self, owner: Address, call: &setApprovalForAllCall) -> Outcome<()> {
        require(!call.operator.is_zero(), ERC721InvalidOperator { operator: call.operator })?;
        if call.approved {
            self.operators.insert((owner, call.operator));
        } else {
            self.operators.remove(&(owner, call.operator));
        }
        Ok(())
    }

    pub fn require_approval(&self, operator: Address, id: U256) -> Outcome<Token> {
        let token @ Token { owner, approved, .. } = self.token(id)?;
        let may =
            [owner, approved].contains(&operator) || self.operators.contains(&(owner, operator));
        require(may, ERC721InsufficientApproval { operator, tokenId: id }).map(|()| token)
    }

    fn transfer(&mut self, operator: Address, from: Address, to: Address, id: U256) -> Outcome<()> {
        require(!to.is_zero() && to != self.game, ERC721InvalidReceiver { receiver: to })?;
        let token @ Token { owner, .. } = self.require_approval(operator, id)?;
        require(from == owner, ERC721IncorrectOwner { sender: from, tokenId: id, owner })?;
        self.tokens[id.to::<usize>() - 1] = Token { owner: to, approved: Address::ZERO, ..token };
        self.count(if operator == owner { "transfers by owners" } else { "transfers by others" });
        Ok(())
    }

    fn takes_token(&mut self, to: Address) -> bool {
        use Reaction::{AnswerNothing, AnswerWrongly};
        let reaction = self.wallets.get(&to).map(|wallet| wallet.reaction);
        !matches!(reaction, Some(AnswerWrongly | AnswerNothing)) && self.react(to)
    }

    /// Runs the code of an account that was sent something, and says whether it ended well.
    pub fn react(&mut self, account: Address) -> bool {
        use Reaction::{BurnGas, CallBackAndRefuse, Refuse, RefuseAtLength};
        let Some(wallet) = self.wallets.get_mut(&account) else { return true };
        let reaction = wallet.reaction;
        // A wallet makes no second call while its first is under way.
        if let Some(message) = wallet.call_back.take() {
            let outcome = self.call(&message);
            let (Ok(answer) | Err(answer)) = &outcome;
            let answer = Bytes::copy_from_slice(answer);
            self.call_backs.push(CalledBack { success: outcome.is_ok(), answer });
            self.wallets.insert(account, Wallet { reaction, call_back: Some(message) });
        }
        !matches!(reaction, Refuse | BurnGas | RefuseAtLength | CallBackAndRefuse)
    }
}
