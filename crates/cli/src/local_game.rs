//! A game on a chain inside this process, for the demo and for the devnet's own players.

mod rounds;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use anyhow::{Context, Result, anyhow};
use dungeon_miners_abi::IDungeonMiners::{
    challengeCall, challengeOfCall, claimCall, entropyCall, getWinsCall, lullCall, mineCall,
    priceCall,
};
use dungeon_miners_abi::{MAX_TOKENS_PAGE, Win};
use dungeon_miners_client::{Challenge, Error, Payout, Refusal, Round, mint_calldata};
use dungeon_miners_devnet::{Chain, Receipt, Tx};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Choices, Class, Entropy, Gender, Item, LAST_CHAMBER};
use dungeon_miners_pow::{Kernel, Solution};
use dungeon_miners_programs::GAME;

/// A deployed game. Every call goes through its compiled program.
#[derive(Clone, Copy)]
pub struct LocalGame {
    pub address: Address,
    pub price: Price,
    pub entropy: Entropy,
    /// `None` in a game without seasons: an instant one, or an earlier release's.
    pub lull: Option<u32>,
}

impl LocalGame {
    /// Reads the settings of the game at `address`, which may be of any release.
    pub fn at(chain: &Chain, address: Address) -> Result<Self> {
        let game =
            Self { address, price: Price::STANDARD, entropy: Entropy::default(), lull: None };
        let price = Price::from_wei(game.view(chain, &priceCall)?.saturating_to());
        let entropy = Entropy::from_id(game.view(chain, &entropyCall)?);
        let (price, entropy) = price.zip(entropy).context("its settings are not valid")?;
        let lull = game.view(chain, &lullCall).ok().filter(|&lull| lull != 0);
        Ok(Self { address, price, entropy, lull: lull.map(u32::try_from).transpose()? })
    }

    /// Calls a view as of the next block.
    pub fn view<C: SolCall>(&self, chain: &Chain, call: &C) -> Result<C::Return> {
        Ok(self.measured_view(chain, call)?.0)
    }

    /// As [`LocalGame::view`], with the gas that it used.
    pub fn measured_view<C: SolCall>(&self, chain: &Chain, call: &C) -> Result<(C::Return, u64)> {
        let receipt = succeeded::<C>(chain.call_pending(self.tx(Address::ZERO, call)))?;
        Ok((C::abi_decode_returns(&receipt.output)?, receipt.gas_used))
    }

    pub fn challenge(&self, chain: &Chain, sender: Address) -> Result<Challenge> {
        match self.entropy {
            Entropy::Beacon => self.view(chain, &challengeOfCall { sender }).map(Challenge::from),
            _ => self.view(chain, &challengeCall).map(Challenge::from),
        }
    }

    /// Sends a transaction in a block of its own.
    pub fn send<C: SolCall>(&self, chain: &mut Chain, from: Address, call: &C) -> Result<Receipt> {
        succeeded::<C>(chain.send(self.tx(from, call)))
    }

    /// Seals the `carried` rounds and mints. Returns the new token's id and the gas used.
    pub fn mint(
        &self,
        chain: &mut Chain,
        from: Address,
        (challenge, solution): (&Challenge, &Solution),
        choices: Choices,
        carried: &[Round],
    ) -> Result<(u64, u64)> {
        let calldata =
            mint_calldata(challenge.turn, U256::from_be_bytes(solution.nonce), choices, carried);
        let tx = Tx::call(from, self.address, calldata);
        let tx = tx.value(U256::from(self.price.with_item(choices.item)));
        let receipt = succeeded::<mineCall>(chain.send(tx))?;
        Ok((mineCall::abi_decode_returns(&receipt.output)?.saturating_to(), receipt.gas_used))
    }

    /// A page of the prizes that were won after the first `skip`, in a game with seasons.
    pub fn wins(&self, chain: &Chain, skip: u64) -> Result<Vec<Win>> {
        self.view(
            chain,
            &getWinsCall { skip: U256::from(skip), count: U256::from(MAX_TOKENS_PAGE) },
        )
    }

    /// The Miners that may have a prize, in the order in which that was decided, after the first `skip`.
    pub fn possible_winners(&self, chain: &Chain, skip: u64) -> Result<Vec<u64>> {
        if self.lull.is_some() {
            return Ok(self.wins(chain, skip)?.iter().map(|win| win.tokenId).collect());
        }
        Ok((skip + 1..=self.sealed_supply(chain)?.saturating_sub(LAST_CHAMBER.into())).collect())
    }

    /// Claims a prize. Returns the game's report of it, and the gas used.
    pub fn claim(&self, chain: &mut Chain, owner: Address, id: u64) -> Result<(Payout, u64)> {
        self.pay_earlier(chain, owner, id)?;
        let receipt = self.send(chain, owner, &claimCall { tokenId: U256::from(id) })?;
        Ok((
            Payout::all_in(&receipt.logs).pop().context("the claim logged no payout")?,
            receipt.gas_used,
        ))
    }

    fn tx(&self, from: Address, call: &impl SolCall) -> Tx {
        Tx::call(from, self.address, call.abi_encode())
    }
}

/// Mines on this thread alone, so that the same `prefix` always gives the same nonce.
pub fn solve(sender: Address, challenge: &Challenge, prefix: u64) -> Result<Solution> {
    let job = challenge.job(sender, prefix);
    job.search(Kernel::best(), 0..u64::MAX).context("no nonce meets the challenge")
}

/// Any class, gender and item, evenly.
pub fn random_choices(rng: &mut fastrand::Rng) -> Choices {
    Choices {
        class: rng.choice(Class::ALL).unwrap_or_default(),
        gender: rng.choice(Gender::ALL).unwrap_or_default(),
        item: rng.choice(Item::ALL).unwrap_or_default(),
    }
}

fn succeeded<C: SolCall>(receipt: Receipt) -> Result<Receipt> {
    if receipt.is_success() {
        return Ok(receipt);
    }
    Err(match Refusal::decode(GAME.name, &receipt.output) {
        Some(refusal) => Error::from(refusal).into(),
        None => anyhow!("{} failed: {}", C::SIGNATURE, receipt.status),
    })
}
