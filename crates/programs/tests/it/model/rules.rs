//! The game as plain data and plain sums. It shares only the dungeon's rules with the contract.

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::{Address, B256, Bytes, U256, keccak256};
use alloy_sol_types::{SolError, SolValue};
use dungeon_miners_abi::IDungeonMiners::{IDungeonMinersCalls as Call, *};
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_devnet::Chain;
use dungeon_miners_engine::{Choices, Class, Entropy, Gender, Item, Miner, Run, Status};
use dungeon_miners_programs::Settings;
use dungeon_miners_test_support::compiled::{keccak, uint};

use crate::counterparties::{CalledBack, Reaction};

/// What a call returns, or reverts with.
pub type Outcome<T = Vec<u8>> = Result<T, Vec<u8>>;

pub fn require(condition: bool, error: impl SolError) -> Outcome<()> {
    if condition { Ok(()) } else { Err(error.abi_encode()) }
}

/// The block that a call runs in. The model asks the chain for block hashes and nothing else.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub number: u64,
    pub chain: &'a Chain,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub from: Address,
    pub value: U256,
    pub call: Call,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub owner: Address,
    pub approved: Address,
    pub choices: Choices,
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
    /// Token `t` is at `t - 1`.
    pub tokens: Vec<Token>,
    /// The stored hashes, from that of id 0.
    pub hashes: Vec<B256>,
    /// The stored seeds, from that of token 1.
    pub seeds: Vec<[u8; 8]>,
    pub unsealed_block: Option<u64>,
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
            unsealed_block: None,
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
    pub fn call(&mut self, block: Block, message: &Message) -> Outcome {
        let before = self.clone();
        self.dispatch(block, message).inspect_err(|_| *self = before)
    }

    fn dispatch(&mut self, block: Block, &Message { from, value, ref call }: &Message) -> Outcome {
        self.move_ether(from, self.game, value);
        match call {
            Call::mine(call) => return self.mine(block, from, value, call),
            _ if !value.is_zero() => return Err(Vec::new()),
            Call::seal(_) => self.seal(block),
            Call::claim(call) => self.locked(|model| model.claim(block, from, call.tokenId))?,
            Call::withdraw(call) => self.locked(|model| model.withdraw(block, from, call.to))?,
            Call::withdrawTreasury(_) => self.locked(|model| model.withdraw_treasury(block))?,
            Call::approve(call) => self.approve(from, call)?,
            Call::setApprovalForAll(call) => self.set_operator(from, call)?,
            Call::transferFrom(call) => self.transfer(from, call.from, call.to, call.tokenId)?,
            Call::safeTransferFrom_0(call) => {
                self.transfer(from, call.from, call.to, call.tokenId)?;
                require(
                    self.takes_token(block, call.to),
                    ERC721InvalidReceiver { receiver: call.to },
                )?;
            }
            other => panic!("the model has no rule for {other:?}"),
        }
        Ok(Vec::new())
    }

    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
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
        let extra: u8 = [0, 2, 2, 2, 2, 3, 3, 4][usize::from(item)];
        uint(self.settings.price.wei()) * uint(32 + extra) / uint(32u8)
    }

    pub fn share(&self) -> U256 {
        self.price(0) * uint(3u8) / uint(4u8)
    }

    /// The seed and hash that `x` gives the first token without a stored one.
    fn draw(&self, x: B256) -> ([u8; 8], B256) {
        let id = self.hashes.len();
        let seed = *keccak256([self.hashes[id - 1], x].concat()).first_chunk().unwrap();
        (seed, keccak256([&seed[..], &U256::from(id).abi_encode()].concat()))
    }

    fn store(&mut self, x: B256) {
        let (seed, hash) = self.draw(x);
        self.seeds.push(seed);
        self.hashes.push(hash);
    }

    /// What would seal the newest token now, and where it comes from.
    fn sealing_value(&self, block: Block) -> Option<(B256, &'static str)> {
        let minted = self.unsealed_block?;
        match block.number - minted {
            0 => None,
            1..=256 => Some((block.chain.block_hash(minted)?, "hashes sealed from ArbSys")),
            257..=393_168 => Some((block.chain.block_hash(minted)?, "hashes sealed from history")),
            _ => Some((B256::ZERO, "hashes forgotten")),
        }
    }

    pub fn hash(&self, block: Block, id: u64) -> Option<B256> {
        let live = || self.sealing_value(block).filter(|_| id == self.supply());
        self.hashes.get(id as usize).copied().or_else(|| Some(self.draw(live()?.0).1))
    }

    pub fn miner(&self, block: Block, id: u64) -> Miner {
        let choices = self.tokens[id as usize - 1].choices;
        let Some(hash) = self.hash(block, id) else { return Miner::arriving(choices) };
        let mut run = Run::spawn(keccak, hash.0, choices, self.settings.curve);
        for later in (id + 1..=id + 46).map_while(|later| self.hash(block, later)) {
            if run.miner().status == Status::Exploring {
                run.enter(&later.0);
            }
        }
        *run.miner()
    }

    pub fn seal(&mut self, block: Block) {
        if let Some((x, source)) = self.sealing_value(block) {
            self.store(x);
            self.unsealed_block = None;
            self.count(source);
        }
    }

    /// The work that `nonce` shows after `prev`, and whether it is in the window.
    pub fn work(&self, sender: Address, prev: B256, nonce: U256) -> (B256, bool) {
        let width = U256::MAX / uint(self.settings.difficulty.get());
        let low = U256::from_be_bytes(prev.0) % width.wrapping_neg();
        let work = keccak256((sender, prev, nonce).abi_encode_packed());
        (work, (low..low + width).contains(&U256::from_be_bytes(work.0)))
    }

    fn mine(&mut self, block: Block, from: Address, sent: U256, call: &mineCall) -> Outcome {
        let &mineCall { nonce, classId: class, gender, item } = call;
        require(class < 4, InvalidClass { classId: class })?;
        require(gender < 2, InvalidGender { gender })?;
        require(item < 8, InvalidItem { item })?;
        require(sent == self.price(item), WrongPayment { sent, required: self.price(item) })?;
        self.seal(block);
        require(self.unsealed_block.is_none(), NotSealed { tokenId: uint(self.supply()) })?;
        let (work, is_valid) = self.work(from, self.hashes[self.tokens.len()], nonce);
        require(is_valid, InvalidNonce { nonce, work })?;

        let choices = Choices {
            class: Class::ALL[usize::from(class)],
            gender: Gender::ALL[usize::from(gender)],
            item: Item::ALL[usize::from(item)],
        };
        self.tokens.push(Token { owner: from, approved: Address::ZERO, choices });
        self.pot += self.share();
        match self.settings.entropy {
            Entropy::Instant => self.store(work),
            Entropy::Sealed => self.unsealed_block = Some(block.number),
        }
        self.count(if self.paying { "mints from inside a payment" } else { "mints" });
        Ok(uint(self.supply()).abi_encode())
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

    fn transfer(&mut self, operator: Address, from: Address, to: Address, id: U256) -> Outcome<()> {
        require(!to.is_zero() && to != self.game, ERC721InvalidReceiver { receiver: to })?;
        let Token { owner, approved, choices } = self.token(id)?;
        let may =
            [owner, approved].contains(&operator) || self.operators.contains(&(owner, operator));
        require(may, ERC721InsufficientApproval { operator, tokenId: id })?;
        require(from == owner, ERC721IncorrectOwner { sender: from, tokenId: id, owner })?;
        self.tokens[id.to::<usize>() - 1] = Token { owner: to, approved: Address::ZERO, choices };
        self.count(if operator == owner { "transfers by owners" } else { "transfers by others" });
        Ok(())
    }

    fn takes_token(&mut self, block: Block, to: Address) -> bool {
        use Reaction::{AnswerNothing, AnswerWrongly};
        let reaction = self.wallets.get(&to).map(|wallet| wallet.reaction);
        !matches!(reaction, Some(AnswerWrongly | AnswerNothing)) && self.react(block, to)
    }

    /// Runs the code of an account that was sent something, and says whether it ended well.
    pub fn react(&mut self, block: Block, account: Address) -> bool {
        use Reaction::{BurnGas, CallBackAndRefuse, Refuse, RefuseAtLength};
        let Some(wallet) = self.wallets.get_mut(&account) else { return true };
        let reaction = wallet.reaction;
        // A wallet makes no second call while its first is under way.
        if let Some(message) = wallet.call_back.take() {
            let outcome = self.call(block, &message);
            let (Ok(answer) | Err(answer)) = &outcome;
            let answer = Bytes::copy_from_slice(answer);
            self.call_backs.push(CalledBack { success: outcome.is_ok(), answer });
            self.wallets.insert(account, Wallet { reaction, call_back: Some(message) });
        }
        !matches!(reaction, Refuse | BurnGas | RefuseAtLength | CallBackAndRefuse)
    }
}
