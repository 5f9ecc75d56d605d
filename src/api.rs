//! The contract's entry points. `abi/IDungeonMiners.sol` shows them with their events and errors.
//!
//! Every function that takes a token id reverts with `ERC721NonexistentToken` for one that was not
//! minted. Every one that needs the newest token's hash before it is stored can revert with
//! `BlockReadFailed`.

use alloc::{string::String, vec::Vec};

use alloy_primitives::{Address, B256, Bytes, FixedBytes, U256};
use dungeon_miners_abi::IDungeonMiners::ERC721InvalidOwner;
use dungeon_miners_abi::{Chamber, EncodedString, Miner, Token};
use dungeon_miners_engine::LAST_CHAMBER;
use stylus_sdk::prelude::*;

use crate::erc721::INTERFACES;
use crate::mining::{parse_choices, parse_item};
use crate::{DungeonMiners, Revert};

#[public]
impl DungeonMiners {
    /// Fixes the game's settings for good. `price` is in wei.
    ///
    /// # Errors
    /// `InvalidTreasury`, `InvalidRenderer`, `InvalidPrice`, `InvalidDifficulty`, `InvalidCurve`,
    /// `InvalidEntropy`, `HistoryUnavailable`.
    #[constructor]
    pub fn constructor(
        &mut self,
        treasury: Address,
        renderer: Address,
        price: U256,
        difficulty: u64,
        curve: u8,
        entropy: u8,
    ) -> Result<(), Revert> {
        self.set_addresses(treasury, renderer)?;
        self.set_terms(price, difficulty)?;
        self.set_rules(curve, entropy)
    }

    /// Receives what the pot does not.
    pub fn treasury(&self) -> Address {
        self.treasury.get()
    }

    /// Makes the metadata and pictures.
    pub fn renderer(&self) -> Address {
        self.renderer.get()
    }

    /// The price of a mint without an item, in wei.
    pub fn price(&self) -> Result<U256, Revert> {
        self.mint_price(0)
    }

    /// The expected number of hashes for one mint.
    pub fn difficulty(&self) -> Result<u64, Revert> {
        Ok(self.terms()?.difficulty.get())
    }

    /// 0 `standard`, 1 `classic`.
    pub fn curve(&self) -> u8 {
        self.state().curve.id()
    }

    /// 0 `instant`, 1 `sealed`.
    pub fn entropy(&self) -> u8 {
        self.state().sealed_mode.into()
    }

    /// The newest token's hash, and the window `low ≤ work < high` for the next mint.
    ///
    /// # Errors
    /// `NotSealed` while the newest token is arriving.
    pub fn challenge(&self) -> Result<(B256, U256, U256), Revert> {
        let challenge = self.current_challenge(&self.state())?;
        let (low, high) = (challenge.window.low, challenge.window.high);
        Ok((challenge.prev.into(), U256::from_be_bytes(low), U256::from_be_bytes(high)))
    }

    /// Whether `sender` could mint with `nonce` now. False while the newest token is arriving.
    pub fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert> {
        let state = self.state();
        Ok(match self.hashes(&state).get(state.supply)? {
            Some(prev) => self.challenge_after(prev)?.verify(sender, nonce).is_ok(),
            None => false,
        })
    }

    /// The exact payment for a mint with `item`.
    ///
    /// # Errors
    /// `InvalidItem`.
    pub fn mint_price(&self, item: u8) -> Result<U256, Revert> {
        self.price_with(parse_item(item)?)
    }

    /// Mints a Miner to the sender, with no receiver hook, and returns its id.
    ///
    /// # Errors
    /// `InvalidClass`, `InvalidGender`, `InvalidItem`, `NotConstructed`, `WrongPayment`, and for a
    /// stale nonce `NotSealed` or `InvalidNonce`.
    #[payable]
    pub fn mine(
        &mut self,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert> {
        self.mint(nonce, parse_choices(class_id, gender, item)?)
    }

    /// Stores the newest token's hash if it is known and not yet stored. Anyone may call it.
    pub fn seal(&mut self) -> Result<(), Revert> {
        self.seal_newest().map(drop)
    }

    /// The L2 block of the newest token's mint while its hash is not stored, else 0.
    pub fn unsealed_block(&self) -> u64 {
        self.state().unsealed_block
    }

    /// How many tokens there are, an arriving one included. Ids count from 1.
    pub fn total_supply(&self) -> U256 {
        U256::from(self.state().supply)
    }

    /// A token's hash.
    ///
    /// # Errors
    /// `NotSealed` while the token is arriving.
    pub fn hash_of(&self, token_id: U256) -> Result<B256, Revert> {
        let (id, _) = self.find(token_id)?;
        Ok(self.hashes(&self.state()).require(id)?.into())
    }

    /// A Miner as it stands now.
    pub fn get_miner(&self, token_id: U256) -> Result<Miner, Revert> {
        self.get_miner_at(token_id, LAST_CHAMBER)
    }

    /// A Miner as it left `chamber`, or as far as it got.
    pub fn get_miner_at(&self, token_id: U256, chamber: u8) -> Result<Miner, Revert> {
        Ok((&self.replay(token_id, chamber, &mut |_, _| {})?).into())
    }

    /// Each chamber that a Miner has entered: what it held, and the Miner as it left.
    pub fn get_run(&self, token_id: U256) -> Result<Vec<Chamber>, Revert> {
        self.chambers(token_id)
    }

    /// Up to `count` Miners from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 100.
    pub fn get_miners(&self, first_id: U256, count: U256) -> Result<Vec<Miner>, Revert> {
        self.miners_page(first_id, count)
    }

    /// The owners, hashes and choices of up to `count` tokens from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    pub fn get_tokens(&self, first_id: U256, count: U256) -> Result<Vec<Token>, Revert> {
        self.tokens_page(first_id, count)
    }

    /// All the prize money that is still to be won or claimed.
    pub fn prize_pot(&self) -> Result<U256, Revert> {
        self.pot()
    }

    /// The id of the last Miner that claimed, or 0.
    pub fn last_claimed(&self) -> U256 {
        U256::from(self.state().last_claimed)
    }

    /// The whole prize that a Miner could claim now, second prize included, or 0.
    pub fn claimable(&self, token_id: U256) -> Result<U256, Revert> {
        let (id, _) = self.find(token_id)?;
        let escaped = self.may_claim(token_id, &self.miner(token_id)?).is_ok();
        Ok(U256::from(if escaped { self.prize_of(id)? } else { 0 }))
    }

    /// Pays an escaped Miner's prize: nine tenths to its owner, a tenth to a drawn token's.
    ///
    /// # Errors
    /// `ReentrantCall`, `ERC721IncorrectOwner`, `NotEscaped`, `PrizeTaken`, `InsufficientGas`.
    pub fn claim(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| game.pay_prize(token_id))
    }

    /// The prize money that `account` refused, and can withdraw.
    pub fn owed(&self, account: Address) -> U256 {
        self.owed.get(account)
    }

    /// The sum of all that is owed.
    pub fn total_owed(&self) -> U256 {
        self.total_owed.get()
    }

    /// Sends all that the caller is owed to `to`.
    ///
    /// # Errors
    /// `ReentrantCall`, `InvalidRecipient`, `NothingOwed`, `PaymentFailed`.
    pub fn withdraw(&mut self, to: Address) -> Result<(), Revert> {
        self.paying(|game| game.pay_owed(to))
    }

    /// Sends the treasury all that is neither in the pot nor owed. Anyone may call it.
    ///
    /// # Errors
    /// `ReentrantCall`, `NotConstructed`, `PaymentFailed`.
    pub fn withdraw_treasury(&mut self) -> Result<(), Revert> {
        self.paying(Self::pay_treasury)
    }

    /// The collection's name.
    pub fn name(&self) -> String {
        "Dungeon Miners".into()
    }

    /// The collection's symbol.
    pub fn symbol(&self) -> String {
        "MINER".into()
    }

    /// A token's metadata and picture, as a data URI.
    ///
    /// # Errors
    /// `RendererFailed`, as for the next two.
    #[selector(name = "tokenURI")]
    pub fn token_uri(&self, token_id: U256) -> EncodedString {
        EncodedString(self.render_uri(token_id).map_err(Vec::from))
    }

    /// A token's picture, as plain SVG.
    #[selector(name = "tokenSVG")]
    pub fn token_svg(&self, token_id: U256) -> EncodedString {
        EncodedString(self.render_svg(token_id).map_err(Vec::from))
    }

    /// The collection's metadata, as a data URI (ERC-7572).
    #[selector(name = "contractURI")]
    pub fn contract_uri(&self) -> EncodedString {
        EncodedString(self.render_collection().map_err(Vec::from))
    }

    /// Whether the contract has the interface with this ERC-165 id.
    pub fn supports_interface(&self, interface_id: FixedBytes<4>) -> bool {
        INTERFACES.contains(&u32::from_be_bytes(interface_id.0))
    }

    /// How many tokens `owner` holds.
    ///
    /// # Errors
    /// `ERC721InvalidOwner` for the zero address.
    pub fn balance_of(&self, owner: Address) -> Result<U256, Revert> {
        if owner.is_zero() {
            return Err(ERC721InvalidOwner { owner }.into());
        }
        Ok(self.balances.get(owner))
    }

    /// Who holds a token.
    pub fn owner_of(&self, token_id: U256) -> Result<Address, Revert> {
        Ok(self.find(token_id)?.1.owner)
    }

    /// Who else may transfer this one token, or the zero address.
    pub fn get_approved(&self, token_id: U256) -> Result<Address, Revert> {
        Ok(self.approvals.get(self.find(token_id)?.0))
    }

    /// Whether `operator` may transfer all of `owner`'s tokens.
    pub fn is_approved_for_all(&self, owner: Address, operator: Address) -> bool {
        self.operators.getter(owner).get(operator)
    }

    /// Lets `to` transfer one token, until it next moves.
    ///
    /// # Errors
    /// `ERC721InvalidApprover`.
    pub fn approve(&mut self, to: Address, token_id: U256) -> Result<(), Revert> {
        self.set_approval(to, token_id)
    }

    /// Lets `operator` transfer all of the caller's tokens, or stops it.
    ///
    /// # Errors
    /// `ERC721InvalidOperator`.
    pub fn set_approval_for_all(
        &mut self,
        operator: Address,
        approved: bool,
    ) -> Result<(), Revert> {
        self.set_operator(operator, approved)
    }

    /// Moves a token.
    ///
    /// # Errors
    /// `ERC721InvalidReceiver` for the zero address or the game, `ERC721InsufficientApproval`,
    /// `ERC721IncorrectOwner`.
    pub fn transfer_from(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
    ) -> Result<(), Revert> {
        self.transfer(from, to, token_id)
    }

    /// [`Self::safe_transfer_from_with_data`] with no data.
    pub fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
    ) -> Result<(), Revert> {
        self.safe_transfer_from_with_data(from, to, token_id, Bytes::new())
    }

    /// Moves a token, and if `to` is a contract, passes it `data` and asks it to accept.
    ///
    /// # Errors
    /// Those of [`Self::transfer_from`], and `ERC721InvalidReceiver` if it does not accept.
    #[selector(name = "safeTransferFrom")]
    pub fn safe_transfer_from_with_data(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
        data: Bytes,
    ) -> Result<(), Revert> {
        self.transfer(from, to, token_id)?;
        self.check_receiver(from, to, token_id, data)
    }
}
