//! The transactions of a training.

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::U256;
use anyhow::{Context, Result, bail};
use console::style;
use dungeon_miners_abi::IExpeditions::{isApprovedForAllCall, setApprovalForAllCall};
use dungeon_miners_abi::ITraining::{ITrainingErrors, Trained, trainCall};
use dungeon_miners_expansions::hero::{Attributes, Dungeon, Grade};
use serde_json::json;

use super::hero::{Hero, Prospect};
use crate::expansions::{Cause, Expansion, Purse};
use crate::output::{self, Output};
use crate::sender::{Sender, Sent};

/// An owner acting for one hero.
pub struct Trainer<'a> {
    pub training: Expansion<'a>,
    pub expeditions: Expansion<'a>,
    pub sender: Sender<'a>,
    pub id: u64,
    pub out: Output,
}

impl Trainer<'_> {
    /// Collects the open training if there is one, and otherwise trains in `dungeon`.
    pub fn run(&self, dungeon: Option<Dungeon>, accepts_e: bool) -> Result<()> {
        let Self { id, out, .. } = *self;
        let hero = Hero::read(&self.training, id, Block::Pending)?;
        if let Some((open, start_block)) = hero.open {
            out.say(format_args!(
                "Miner #{id} has a training open in the {open}. Collecting it, and burning nothing."
            ));
            return self.collect(&hero, start_block);
        }
        let dungeon = dungeon.with_context(|| {
            format!("Miner #{id} has no training to collect. Name a dungeon to train in")
        })?;
        let purse = Purse::read(&self.expeditions, self.sender.address(), Block::Latest)?;
        purse.afford(format_args!("a training in the {dungeon}"), dungeon.cost())?;

        let prospect = Prospect::read(&self.training, id, dungeon, Block::Pending)?;
        weigh(&prospect, accepts_e)?;
        self.approve()?;
        let sent = self.begin(prospect)?;
        let hero = Hero { trainings: hero.trainings.saturating_add(1), ..hero };
        self.collect(&hero, sent.block).with_context(|| {
            format!(
                "the training is paid for: finish it with `dungeon-miners train {id} --collect`"
            )
        })
    }

    fn approve(&self) -> Result<()> {
        let Self { expeditions, sender, out, .. } = self;
        let (account, operator) = (sender.address(), self.training.address);
        if !expeditions.view(&isApprovedForAllCall { account, operator }, Block::Latest)? {
            out.say("Letting the training contract burn your resources. This is needed only once.");
            let sent =
                expeditions.send(sender, &setApprovalForAllCall { operator, approved: true })?;
            out.say(&sent);
            out.report(&sent.with(json!({ "event": "approve", "operator": operator })));
        }
        Ok(())
    }

    /// Trains in the appraised state. Only a player's answer moves it to another.
    fn begin(&self, mut prospect: Prospect) -> Result<Sent> {
        let (Self { training, sender, id, out, .. }, dungeon) = (self, prospect.dungeon);
        loop {
            out.say(format_args!(
                "Training Miner #{id} in the {dungeon}, for {}.\nIts chance is {prospect}. {}",
                dungeon.cost(),
                prospect.grade().message(),
            ));
            let (token_id, state) = (U256::from(*id), prospect.state);
            let call = trainCall { tokenId: token_id, dungeon: dungeon.id(), state };
            let error = match training.act(sender, &call, *out) {
                Ok(sent) => {
                    out.say(&sent);
                    let report =
                        json!({ "event": "train", "id": id, "dungeon": prospect.report() });
                    out.report(&sent.with(report));
                    return Ok(sent);
                }
                Err(error) => error,
            };
            let Some(Cause::Training(ITrainingErrors::DungeonMoved(_))) = Cause::of(&error) else {
                return Err(error);
            };
            prospect = Prospect::read(training, *id, dungeon, Block::Pending)?;
            let news = format!("Somebody else trained there first. The chance is now {prospect}.");
            if output::ask(format_args!("{news} Train?"))? != Some(true) {
                return Err(error.context(format!("the chance is now {prospect}")));
            }
        }
    }

    fn collect(&self, before: &Hero, start_block: u64) -> Result<()> {
        let Self { training, sender, id, out, .. } = self;
        let sent = training.collect(sender, *id, start_block, *out)?;
        let Trained { pieces, newPower: power, .. } = sent.event(training.address)?;
        let attributes = Attributes::from_digits(pieces).ok_or_else(|| training.unrecognised())?;
        let after = Hero { attributes, power, open: None, ..*before };

        let changes = before.changes(&after);
        if changes.is_empty() {
            out.say(format_args!("It found nothing better, and its power stays at {power}."));
        } else {
            let headline = format!("Its power rose from {} to {power}.", before.power);
            out.say(format_args!("{} Its attributes are {attributes}.", style(headline).bold()));
        }
        for &slot in &changes {
            let piece = attributes.wears(slot);
            let (old, new, rarity) = (before.piece(slot), after.piece(slot), piece.rarity());
            out.say(format_args!("  {slot:<6}  {old} → {new} ({rarity}, power {})", piece.power()));
        }
        if attributes.is_super() && !before.attributes.is_super() {
            out.say(style(format_args!("Miner #{id} is now a Super Hero!")).bold());
        }
        out.say(&sent);
        out.report(&sent.with(json!({
            "event": "collect",
            "id": id,
            "gained": power.saturating_sub(before.power),
            "changed": Vec::from_iter(changes.iter().map(|slot| slot.name())),
            "hero": after.report(),
        })));
        Ok(())
    }
}

/// Warns of poor odds, and fails unless the player accepts the worst.
fn weigh(prospect: &Prospect, accepts_e: bool) -> Result<()> {
    let (dungeon, grade) = (prospect.dungeon, prospect.grade());
    let odds = match prospect.appraisal.chance {
        0 => format!(
            "this training cannot succeed (grade E), and only gives the {dungeon} a new hoard"
        ),
        _ => format!("the chance in the {dungeon} is only {prospect}"),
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
