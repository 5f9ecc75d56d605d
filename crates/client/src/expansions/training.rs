//! Heroes and their trainings, in the types of the rules.

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpeditions::{isApprovedForAllCall, setApprovalForAllCall};
use dungeon_miners_abi::ITraining::{Trained, getDungeonCall, getHeroCall, outcomeWithCall};
use dungeon_miners_decisions::heroes::UntrainedHero;
use dungeon_miners_decisions::job::{Call, Job, Order, Step};
use dungeon_miners_engine::Miner;
use dungeon_miners_expansions::hero::{Appraisal, Attributes, Dungeon, Slot};
use futures_util::future::try_join;

use super::orders::Orders;
use super::{Expansion, Expeditions};
use crate::tokens::{is_finished, keccak};
use crate::{Block, Player, Result, Sent, side_by_side};

/// A game's training contract.
#[derive(Clone, Debug)]
pub struct Training {
    pub(super) contract: Expansion,
    pub(super) expeditions: Expeditions,
}

/// A Miner as a hero.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hero {
    /// What it wears.
    pub attributes: Attributes,
    /// Its whole power.
    pub power: u32,
    /// The part of the power that comes from the Miner's final stats.
    pub miner_power: u32,
    /// How many trainings it has begun.
    pub trainings: u32,
    /// Where its open training is.
    pub open: Option<Dungeon>,
}

impl Hero {
    /// A finished Miner before its first training.
    pub(super) fn untrained(miner: &Miner) -> Self {
        let UntrainedHero { power, miner_power, .. } = miner.into();
        Self { attributes: Attributes::NEW, power, miner_power, trainings: 0, open: None }
    }

    /// The slots in which `later` wears something else.
    pub fn changes(&self, later: &Self) -> Vec<Slot> {
        let differs = |&slot: &Slot| self.attributes.wears(slot) != later.attributes.wears(slot);
        Slot::ALL.into_iter().filter(differs).collect()
    }
}

/// A hero's chance in one state of a dungeon.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The dungeon.
    pub dungeon: Dungeon,
    /// How many trainings have begun there.
    pub state: u64,
    /// The chance.
    pub appraisal: Appraisal,
}

impl Training {
    /// For what it shares with the expeditions.
    pub fn expansion(&self) -> &Expansion {
        &self.contract
    }

    /// Where its resources come from.
    pub fn expeditions(&self) -> &Expeditions {
        &self.expeditions
    }

    /// Miner `id` as a hero, from the moment that a published round ends its run.
    pub async fn hero(&self, id: u64, block: Block) -> Result<Hero> {
        let (game, call) = (&self.contract.game, getHeroCall { tokenId: U256::from(id) });
        // The contract rates no Miner whose last chamber the chain has yet to learn of.
        let refusal = match self.contract.contract().view(call, block).await {
            Err(error) if error.refusal().is_some() => error,
            hero => return self.decode(&hero?),
        };
        let at = game.snapshot().await?;
        let tokens = game.tokens(&at, id..=id).await?;
        let miner = tokens.get(id).map(|token| tokens.miner(token));
        miner.filter(is_finished).map(|miner| Hero::untrained(&miner)).ok_or(refusal)
    }

    /// The hero as its open training will leave it, once that is known.
    pub async fn outcome(&self, id: u64) -> Result<Option<Hero>> {
        let call = |signature| outcomeWithCall { tokenId: U256::from(id), signature };
        let outcome = self.contract.outcome(id, call).await?;
        outcome.map(|raw| self.decode(&raw)).transpose()
    }

    /// Its chance in a dungeon as that stands.
    pub async fn appraise(&self, id: u64, dungeon: Dungeon, block: Block) -> Result<Prospect> {
        let read = self.contract.contract().view(getDungeonCall { dungeon: dungeon.id() }, block);
        let (hero, found) = try_join(self.hero(id, block), read).await?;
        let appraisal = dungeon.hoard(&keccak, found.state).appraise(hero.attributes);
        Ok(Prospect { dungeon, state: found.state, appraisal })
    }

    /// Likewise in every dungeon, the easiest first.
    pub async fn appraise_all(&self, id: u64, block: Block) -> Result<Vec<Prospect>> {
        side_by_side(Dungeon::ALL.map(|dungeon| self.appraise(id, dungeon, block)).into()).await
    }

    /// Whether `account` lets this contract burn its resources.
    pub async fn is_approved(&self, account: Address) -> Result<bool> {
        let call = isApprovedForAllCall { account, operator: self.contract.address() };
        self.expeditions.0.contract().view(call, Block::Latest).await
    }

    /// Lets this contract burn the player's resources, which is needed once.
    pub async fn approve(&self, player: &Player) -> Result<Sent> {
        let call = setApprovalForAllCall { operator: self.contract.address(), approved: true };
        let to = self.expeditions.0.contract();
        player.send_step(&Step::new(Call::Approve), to, call.abi_encode()).await
    }

    /// The job of a whole training in `dungeon`: any seals, any approval, its payment and its
    /// collection. It sends nothing.
    ///
    /// # Errors
    ///
    /// As [`Expeditions::plan`].
    pub async fn plan(&self, player: &Player, id: u64, dungeon: Dungeon) -> Result<Job> {
        let is_approved = self.is_approved(player.address()).await?;
        let orders = [Order::Train { dungeon: dungeon.id(), is_approved }, Order::Collect];
        player.job(&self.orders(player, id, &orders)).await
    }

    fn orders<'a>(&'a self, player: &Player, id: u64, orders: &'a [Order]) -> Orders<'a> {
        Orders { expansion: &self.contract, ..self.expeditions.orders(player, id, orders) }
    }

    /// Pays for a training at exactly these odds, and gives the hero with that training open.
    ///
    /// # Errors
    ///
    /// As [`Player::send`]. It is refused with `DungeonMoved` if somebody else trained there first.
    pub async fn begin(
        &self,
        player: &Player,
        id: u64,
        hero: &Hero,
        Prospect { dungeon, state, .. }: Prospect,
    ) -> Result<(Hero, Sent)> {
        // Only the caller gives an approval, since an operator can move all of its items.
        let orders = [Order::Train { dungeon: dungeon.id(), is_approved: true }];
        let sent =
            player.finish(&Orders { appraised: state, ..self.orders(player, id, &orders) }).await?;
        let (trainings, open) = (hero.trainings.saturating_add(1), Some(dungeon));
        Ok((Hero { trainings, open, ..*hero }, sent))
    }

    /// Closes the open training of `hero`, and gives the hero as that leaves it.
    pub async fn collect(&self, player: &Player, id: u64, hero: &Hero) -> Result<(Hero, Sent)> {
        let sent = player.finish(&self.orders(player, id, &[Order::Collect])).await?;
        let Trained { pieces, newPower: power, .. } = sent.event(self.contract.address())?;
        let attributes = Attributes::from_digits(pieces);
        let attributes = attributes.ok_or_else(|| self.contract.contract().unrecognised())?;
        Ok((Hero { attributes, power, open: None, ..*hero }, sent))
    }

    fn decode(&self, raw: &dungeon_miners_abi::Hero) -> Result<Hero> {
        let decoded = Attributes::from_digits(raw.pieces).zip(Dungeon::from_id(raw.dungeon));
        let (attributes, dungeon) =
            decoded.ok_or_else(|| self.contract.contract().unrecognised())?;
        Ok(Hero {
            attributes,
            power: raw.power,
            miner_power: raw.minerPower,
            trainings: raw.trainings,
            open: (raw.round != 0).then_some(dungeon),
        })
    }
}
