//! A game that has every kind of movement, played on the compiled programs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use alloy_primitives::{Address, I256, U256, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::Tx;
use dungeon_miners_engine::{Choices, Entropy, Item};
use dungeon_miners_test_support::compiled::*;

/// A contract that passes its calldata and ETH on to the address in slot 0, and refuses plain ETH.
const FORWARDER: [u8; 26] = hex!("366007575f5ffd5b365f5f375f5f365f345f545af11560045700");
pub const WALLET: Address = Address::repeat_byte(0xc0);
pub const ELSEWHERE: Address = Address::repeat_byte(0xe1);

/// More digits than a spreadsheet keeps.
pub const ODD_GIFT: u128 = 1_234_567_890_123_456_789;

pub struct Played {
    pub game: Game,
    /// For each block in which the game's balance changed: its time, and the change.
    pub changes: BTreeMap<u64, (u64, I256)>,
}

/// It is played once, as that is most of these tests' work.
pub static EVERYTHING: LazyLock<Played> = LazyLock::new(|| {
    let mut it = Played::new(Entropy::Beacon);
    it.step(|game| game.sponsor(CAROL, ODD_GIFT));
    it.mint_each_item();
    it.mint_through_wallet();
    it.end_season();
    it.claim_all();
    it.step(|game| game.act(CAROL, &withdrawTreasuryCall));
    it.game.chain.mine(25_000);

    // Alone in its season, the wallet's Miner wins, and the wallet refuses its prize.
    it.mint_through_wallet();
    it.end_season();
    it.claim_all();
    it.wallet_sends(&withdrawCall { to: ELSEWHERE }, 0);
    it.game.chain.advance_time(DAY);
    it.mint_each_item();
    it.game.seal_all();
    it.game.chain.mine(25_000);

    // The shutdown finds sealed tokens, arriving ones, and a gift that nobody won.
    it.step(|game| game.sponsor(BOB, 5));
    it.step(|game| game.mint(ALICE, BLESSED));
    it.mint_through_wallet();
    it.game.shut_down();
    it.claim_all();
    it.step(|game| game.act(CAROL, &withdrawTreasuryCall));
    it
});

impl Played {
    pub fn new(entropy: Entropy) -> Self {
        let mut game = Game::new(entropy);
        game.chain.set_code(WALLET, FORWARDER);
        game.chain.set_storage(WALLET, U256::ZERO, game.contracts.game.into_word().into());
        Self { game, changes: BTreeMap::new() }
    }

    pub fn balance(&self) -> I256 {
        I256::from_raw(self.game.chain.balance(self.game.contracts.game))
    }

    /// Makes one transaction, and notes what the chain says that it moved.
    pub fn step<T>(&mut self, act: impl FnOnce(&mut Game) -> T) {
        let before = self.balance();
        act(&mut self.game);
        let chain = &self.game.chain;
        self.changes.insert(chain.block_number(), (chain.timestamp(), self.balance() - before));
    }

    pub fn mint_each_item(&mut self) {
        for (item, minter) in Item::ALL.into_iter().zip([ALICE, BOB].into_iter().cycle()) {
            self.step(|game| game.mint(minter, Choices { item, ..BLESSED }));
        }
    }

    pub fn mint_through_wallet(&mut self) {
        let price = self.game.settings.price.with_item(BLESSED.item);
        self.wallet_sends(&self.game.mint_call(WALLET, BLESSED), price);
    }

    fn wallet_sends(&mut self, call: &impl SolCall, wei: u128) {
        let transaction = Tx::call(CAROL, WALLET, call.abi_encode()).value(uint(wei));
        self.step(|game| assert!(game.chain.send(transaction).is_success()));
    }

    fn end_season(&mut self) {
        self.game.close();
        self.game.seal_all();
    }

    fn claim_all(&mut self) {
        for token_id in (1..=self.game.supply()).map(uint) {
            if !self.game.view(&claimableCall { tokenId: token_id }).is_zero() {
                self.step(|game| game.act(CAROL, &claimForCall { tokenId: token_id }));
            }
        }
    }
}
