//! The two expansions beside a game with finished Miners, and the moves that their tests share.

use std::sync::LazyLock;

use alloy_primitives::aliases::U88;
pub use alloy_primitives::{Address, Bytes, U256};
pub use alloy_sol_types::{SolCall, SolError, SolValue};
pub use dungeon_miners_abi::IDungeonMiners as game;
pub use dungeon_miners_abi::IExpansion::*;
pub use dungeon_miners_abi::IExpeditions::*;
pub use dungeon_miners_abi::IExpeditions::{
    ERC1155InsufficientBalance, ERC1155MissingApprovalForAll,
};
pub use dungeon_miners_abi::ITraining::{outcomeWithCall as heroOutcomeCall, *};
pub use dungeon_miners_abi::{Expedition, Hero, IExpeditions::outcomeWithCall, Outcome};
pub use dungeon_miners_devnet::{Receipt, Status, Tx};
use dungeon_miners_engine::{self as engine, Choices, Entropy, Hash};
use dungeon_miners_programs::devnet::deploy_expansions;
pub use dungeon_miners_test_support::compiled::*;

pub use self::Expansion::{Expeditions, Training};
use crate::support::prepareCall;
pub use crate::support::{Counterparties, Reaction};
use crate::support::{TrackedMiner, scripted_game};

/// ALICE's Miners. The newest, which is exploring, is hers too.
pub const ESCAPED: u64 = 1;
pub const SPARE: u64 = 3;
pub const DEAD: u64 = 53;
/// BOB's, which has escaped.
pub const BOBS: u64 = 2;

/// Iron, Silver, Gold, Gem and tickets enough for any test.
pub const RICHES: [u64; 5] = [100_000, 100_000, 100_000, 100_000, 10];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expansion {
    Expeditions,
    Training,
}

#[derive(Clone)]
pub struct Fixture {
    pub game: Game,
    /// By [`Expansion`].
    pub addresses: [Address; 2],
}

impl Fixture {
    pub fn new() -> Self {
        static FIXTURE: LazyLock<Fixture> = LazyLock::new(|| Fixture::beside(Entropy::Beacon));
        FIXTURE.clone()
    }

    pub fn beside(entropy: Entropy) -> Self {
        let (mut game, choices) = (scripted_game(entropy, DEAD - 1), Choices::default());
        let hash = game.mint_such_that(ALICE, choices, |_| true);
        let mut doomed = TrackedMiner::spawn(&game, hash, choices);
        while doomed.is_exploring() {
            let candidates = game.candidates(ALICE).take(8);
            let (pick, hash) = candidates.min_by_key(|(_, hash)| doomed.after(hash).hp).unwrap();
            game.mint_candidate(ALICE, pick, choices);
            doomed.enter(&hash);
        }
        assert_eq!(game.miner(DEAD).status, engine::Status::Dead);
        let deployed = deploy_expansions(&mut game.chain, OPERATOR, game.contracts.game).unwrap();
        Self { game, addresses: [deployed.expeditions, deployed.training] }
    }

    /// One in which ALICE and BOB are equipped.
    pub fn rich() -> Self {
        let mut fixture = Self::new();
        fixture.equip(ALICE);
        fixture.equip(BOB);
        fixture
    }

    /// Gives an account [`RICHES`], and has it approve the training contract.
    pub fn equip(&mut self, account: Address) {
        self.grant(account, RICHES);
        let approval = setApprovalForAllCall { operator: self.at(Training), approved: true };
        self.act(Expeditions, account, &approval);
    }

    /// Writes an account's resources and tickets into storage, as earning them takes months.
    pub fn grant(&mut self, account: Address, amounts: [u64; 5]) {
        for (id, amount) in (0..).zip(amounts) {
            self.game.chain.set_storage(
                self.at(Expeditions),
                balance_slot(account, id),
                uint(amount),
            );
        }
    }

    pub fn at(&self, expansion: Expansion) -> Address {
        self.addresses[expansion as usize]
    }

    pub fn tx(&self, expansion: Expansion, from: Address, call: &impl SolCall) -> Tx {
        Tx::call(from, self.at(expansion), call.abi_encode())
    }

    /// Sends a call in a new block.
    pub fn send(&mut self, expansion: Expansion, from: Address, call: &impl SolCall) -> Receipt {
        self.game.chain.send(self.tx(expansion, from, call))
    }

    /// Sends a call that must succeed.
    #[track_caller]
    pub fn act<C: SolCall>(&mut self, expansion: Expansion, from: Address, call: &C) -> Receipt {
        let receipt = self.send(expansion, from, call);
        returned::<C>(&receipt);
        receipt
    }

    /// Reads as of the next block, as clients do.
    pub fn ask(&self, expansion: Expansion, call: &impl SolCall) -> Receipt {
        self.game.chain.call_pending(self.tx(expansion, OPERATOR, call))
    }

    #[track_caller]
    pub fn view<C: SolCall>(&self, expansion: Expansion, call: &C) -> C::Return {
        returned::<C>(&self.ask(expansion, call))
    }

    pub fn balance(&self, account: Address, id: u64) -> u64 {
        self.view(Expeditions, &balanceOfCall { account, id: uint(id) }).to()
    }

    /// An account's Iron, Silver, Gold, Gem and tickets.
    pub fn holdings(&self, account: Address) -> [u64; 5] {
        let call = balanceOfBatchCall { accounts: vec![account; 5], ids: uints(&[0, 1, 2, 3, 4]) };
        let balances = self.view(Expeditions, &call);
        std::array::from_fn(|id| balances[id].to())
    }

    pub fn expedition(&self, id: u64) -> Expedition {
        self.view(Expeditions, &getExpeditionCall { tokenId: uint(id) })
    }

    pub fn hero(&self, id: u64) -> Hero {
        self.view(Training, &getHeroCall { tokenId: uint(id) })
    }

    /// The round of a Miner's open action, or 0.
    pub fn round(&self, expansion: Expansion, id: u64) -> u64 {
        match expansion {
            Expeditions => self.expedition(id).round,
            Training => self.hero(id).round,
        }
    }

    /// That round's signature, or none if nothing is open.
    pub fn signature(&self, expansion: Expansion, id: u64) -> Bytes {
        match self.round(expansion, id) {
            0 => Bytes::new(),
            round => long_signature(round),
        }
    }

    /// The roll of a Miner's open action.
    pub fn roll(&self, expansion: Expansion, id: u64) -> Hash {
        roll(self.round(expansion, id), self.at(expansion), id)
    }

    /// Waits for a time at which `tx` gives Miner `id` an action whose roll `suits`. This takes what
    /// no player has: the key that signs the rounds to come.
    pub fn wait_for_luck(
        &mut self,
        expansion: Expansion,
        id: u64,
        tx: &Tx,
        suits: impl Fn(&Hash) -> bool,
    ) {
        let mut trial = self.clone();
        assert!(trial.game.chain.send(tx.clone()).is_success(), "{tx:?}");
        let (first, contract) = (trial.round(expansion, id), self.at(expansion));
        let later = (0..100_000).find(|later| suits(&roll(first + later, contract, id)));
        self.game.chain.advance_time(3 * later.expect("no round suits"));
    }

    /// Has a Miner's owner begin an action whose roll `suits`.
    pub fn steer(
        &mut self,
        expansion: Expansion,
        id: u64,
        call: &impl SolCall,
        suits: impl Fn(&Hash) -> bool,
    ) -> Receipt {
        let owner = self.game.owner(id);
        self.wait_for_luck(expansion, id, &self.tx(expansion, owner, call), suits);
        self.act(expansion, owner, call)
    }

    /// A new wallet with ERC-1155's hooks.
    pub fn item_wallet(&mut self, reaction: Reaction) -> Address {
        let wallet = self.game.create("ItemWallet", &[], U256::ZERO);
        self.prepare(wallet, reaction, Expeditions, &[]);
        wallet
    }

    /// Sets a wallet's reaction, and the call that it makes if that is to call back.
    pub fn prepare(
        &mut self,
        wallet: Address,
        reaction: Reaction,
        expansion: Expansion,
        data: &[u8],
    ) {
        let (target, data) = (self.at(expansion), data.to_vec().into());
        let call = prepareCall { reaction, target, value: U88::ZERO, data }.abi_encode();
        returned::<prepareCall>(&self.game.chain.send(Tx::call(OPERATOR, wallet, call)));
    }
}

/// The roll that a round gives a Miner in a contract, written apart from the rules' own.
pub fn roll(round: u64, contract: Address, id: u64) -> Hash {
    keccak(&(randomness(round), contract, uint(id)).abi_encode_packed())
}
