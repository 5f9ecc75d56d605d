//! The transactions of a training.

use anyhow::{Context, Result, bail};
use console::style;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors::ERC1155InsufficientBalance;
use dungeon_miners_abi::ITraining::ITrainingErrors::DungeonMoved;
use dungeon_miners_client::earlier::OutcomeRisk;
use dungeon_miners_client::expansions::{Hero, Prospect, Training};
use dungeon_miners_client::{Block, Player, Refusal};
use dungeon_miners_expansions::hero::{Dungeon, Grade};

use crate::output::{self, Output};
use crate::reports::training::Order;
use crate::reports::transacted;
use crate::text::{earlier, expansions as text, format};

/// An owner acting for one hero.
pub struct Trainer {
    pub training: Training,
    pub player: Player,
    pub id: u64,
    pub out: Output,
}

impl Trainer {
    /// Collects the open training if there is one, and otherwise trains in `dungeon`.
    pub async fn run(mut self, dungeon: Option<Dungeon>, accepts_e: bool) -> Result<()> {
        let Self { ref training, ref player, id, out } = self;
        let hero = training.hero(id, Block::Pending).await?;
        if let Some(open) = hero.open {
            out.say(format_args!(
                "Miner #{id} has a training open in the {open}. Collecting it, and burning nothing."
            ));
            return self.collect(&hero).await;
        }
        let dungeon = dungeon.with_context(|| {
            format!("Miner #{id} has no training to collect. Name a dungeon to train in")
        })?;
        let job = training.plan(player, id, dungeon).await;
        if let Err(error) = &job
            && let Some(Refusal::Expeditions(ERC1155InsufficientBalance(_))) = error.refusal()
        {
            // The contract's own error names only the first resource that is short.
            let purse = training.expeditions().purse(player.address(), Block::Latest).await?;
            let purchase = format_args!("a training for Miner #{id} in the {dungeon}");
            text::afford(&purse, purchase, dungeon.cost())?;
        }
        let (job, prospect) = (job?, training.appraise(id, dungeon, Block::Pending).await?);
        weigh(&prospect, accepts_e)?;
        self.player = player.undertake(&job).await?;
        self.approve().await?;
        let hero = self.begin(&hero, prospect).await?;
        self.collect(&hero).await.with_context(|| {
            format!(
                "the training is paid for: finish it with `dungeon-miners train {id} --collect`"
            )
        })
    }

    async fn approve(&self) -> Result<()> {
        let Self { training, player, out, .. } = self;
        if !training.is_approved(player.address()).await? {
            out.say("Letting the training contract burn your resources. This is needed only once.");
            let sent = training.approve(player).await?;
            out.say(format::transaction(&sent));
            out.report(&transacted(
                &sent,
                Order::Approve { operator: training.expansion().address() },
            ));
        }
        Ok(())
    }

    /// Trains in the appraised state. Only a player's answer moves it to another.
    async fn begin(&self, hero: &Hero, mut prospect: Prospect) -> Result<Hero> {
        let Self { ref training, ref player, id, out } = *self;
        let dungeon = prospect.dungeon;
        loop {
            out.say(format_args!(
                "Training Miner #{id} in the {dungeon}, for {}.\nIts chance is {}. {}",
                dungeon.cost(),
                text::odds(&prospect),
                prospect.appraisal.grade().message(),
            ));
            let error = match training.begin(player, id, hero, prospect).await {
                Ok((hero, sent)) => {
                    out.say(format::transaction(&sent));
                    out.report(&transacted(
                        &sent,
                        Order::Train { id, dungeon: (&prospect).into() },
                    ));
                    return Ok(hero);
                }
                Err(error) => error,
            };
            let Some(Refusal::Training(DungeonMoved(_))) = error.refusal() else {
                return Err(error.into());
            };
            prospect = training.appraise(id, dungeon, Block::Pending).await?;
            let odds = text::odds(&prospect);
            let question =
                format!("Somebody else trained there first. The chance is now {odds}. Train?");
            if output::ask(question)? != Some(true) {
                return Err(error).context(format!("the chance is now {odds}"));
            }
        }
    }

    async fn collect(&self, before: &Hero) -> Result<()> {
        let Self { ref training, ref player, id, out } = *self;

        let lost = training.expansion().outcome_risk(id).await? == OutcomeRisk::Lost;
        let (after, sent) = training.collect(player, id, before).await?;
        let (Hero { attributes, power, .. }, changes) = (after, before.changes(&after));
        if lost {
            out.say(format_args!("The training {}. Its power stays at {power}.", earlier::LOST));
        } else if changes.is_empty() {
            out.say(format_args!("It found nothing better, and its power stays at {power}."));
        } else {
            let headline = format!("Its power rose from {} to {power}.", before.power);
            out.say(format_args!("{} Its attributes are {attributes}.", style(headline).bold()));
        }
        for &slot in &changes {
            let piece = attributes.wears(slot);
            let (old, new, rarity) =
                (text::piece(before, slot), text::piece(&after, slot), piece.rarity());
            out.say(format_args!("  {slot:<6}  {old} → {new} ({rarity}, power {})", piece.power()));
        }
        if attributes.is_super() && !before.attributes.is_super() {
            out.say(style(format_args!("Miner #{id} is now a Super Hero!")).bold());
        }
        out.say(format::transaction(&sent));
        let (gained, hero) = (power.saturating_sub(before.power), (&after).into());
        let changed = changes.iter().map(|slot| slot.name()).collect();
        out.report(&transacted(&sent, Order::Collect { id, gained, lost, changed, hero }));
        Ok(())
    }
}

/// Warns of poor odds, and fails unless the player accepts the worst.
fn weigh(prospect: &Prospect, accepts_e: bool) -> Result<()> {
    let (dungeon, grade) = (prospect.dungeon, prospect.appraisal.grade());
    let odds = match prospect.appraisal.chance {
        0 => format!(
            "this training cannot succeed (grade E), and only gives the {dungeon} a new hoard"
        ),
        _ => format!("the chance in the {dungeon} is only {}", text::odds(prospect)),
    };
    if grade >= Grade::D {
        output::warn(odds);
    }
    if grade < Grade::E || accepts_e {
        return Ok(());
    }
    match output::ask(format_args!("Spend {} on it anyway?", dungeon.cost()))? {
        Some(true) => Ok(()),
        Some(false) => bail!("stopped, and nothing was spent"),
        None => {
            bail!("there is no terminal to ask on, so nothing was spent. --yes trains at grade E")
        }
    }
}
