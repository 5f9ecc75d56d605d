//! A hero at a glance.

use alloy_primitives::U256;
use anyhow::Result;
use console::style;
use dungeon_miners_abi::ITraining::outcomeOfCall;
use dungeon_miners_expansions::hero::{Dungeon, Grade, SUPER_BONUS_PERCENT, Slot};
use serde_json::{Value, json};

use super::hero::{Hero, Prospect};
use crate::commands::seal;
use crate::expansions::{Expansion, Purse, amounts};
use crate::output::Output;
use crate::words;

pub fn show(training: &Expansion, expeditions: &Expansion, id: u64, out: Output) -> Result<()> {
    let (owner, at) = (training.game.owner(id)?, training.game.snapshot()?);
    // A Miner that has not yet trained is replayed, which may need the newest hash.
    let block = at.view_block();
    let (hero, purse) = (Hero::read(training, id, block)?, Purse::read(expeditions, owner, block)?);
    say_hero(id, &hero, out);
    out.paragraph(format_args!("Its owner, {}, has {purse}.", words::short(owner)));

    let (mut open, mut prospects) = (None, Vec::new());
    if let Some((dungeon, start_block)) = hero.open {
        let outcome = training.outcome(&outcomeOfCall { tokenId: U256::from(id) })?;
        let outcome = outcome.map(|raw| Hero::decode(training, &raw)).transpose()?;
        let result = match outcome {
            Some(after) if after.power > hero.power => {
                format!("raises its power to {}", after.power)
            }
            Some(_) => "found nothing better".to_owned(),
            None => "has its outcome in the next block".to_owned(),
        };
        out.paragraph(format_args!(
            "Its training in the {dungeon} is paid for, and {result}. Collect it with \
             `dungeon-miners train {id} --collect`."
        ));
        let is_sealed = training.unsealed_block()? != Some(start_block);
        if !is_sealed {
            out.paragraph(seal::AT_RISK);
        }
        let outcome = outcome.as_ref().map(Hero::report);
        open = Some(json!({ "dungeon": dungeon.name(), "sealed": is_sealed, "outcome": outcome }));
    } else {
        for dungeon in Dungeon::ALL {
            prospects.push(Prospect::read(training, id, dungeon, block)?);
        }
        say_prospects(&prospects, &purse, out);
        out.say(format_args!("\nNext: dungeon-miners train {id} DUNGEON"));
    }
    out.report(&json!({
        "id": id,
        "owner": owner,
        "hero": hero.report(),
        "resources": amounts(purse.goods),
        "open": open,
        "dungeons": Value::from_iter(prospects.iter().map(Prospect::report)),
    }));
    Ok(())
}

fn say_hero(id: u64, hero: &Hero, out: Output) {
    let Hero { attributes, power, miner_power, trainings, .. } = *hero;
    let (title, bonus) = match attributes.is_super() {
        true => ("Super Hero", format!(" and their {SUPER_BONUS_PERCENT}% bonus")),
        false => ("hero", String::new()),
    };
    out.say(style(format_args!("Miner #{id} is a {title} of power {power}")).bold());
    out.say(format_args!(
        "Attributes {attributes}, after {}. Its pieces{bonus} give {}, and its run {miner_power}.",
        words::count(trainings.into(), "training"),
        attributes.power(),
    ));
    let pieces = Slot::ALL.map(|slot| {
        let piece = attributes.wears(slot);
        [slot.to_string(), hero.piece(slot), piece.rarity().to_string(), piece.power().to_string()]
    });
    out.table(["Slot", "Piece", "Rarity", "Power"], pieces);
}

fn say_prospects(prospects: &[Prospect], purse: &Purse, out: Output) {
    let rows = prospects.iter().map(|prospect| {
        let (dungeon, grade) = (prospect.dungeon, prospect.grade());
        let mark = match grade {
            Grade::AA | Grade::A => style(grade).green(),
            Grade::B | Grade::C => style(grade),
            Grade::D => style(grade).yellow(),
            Grade::E => style(grade).red(),
        };
        [dungeon.to_string(), prospect.chance(), mark.to_string(), grade.message().to_owned()]
    });
    out.table(["Dungeon", "Chance", "Grade", "Appraisal"], rows);
    let costs = Dungeon::ALL.map(|dungeon| [dungeon.to_string(), purse.price_tag(dungeon.cost())]);
    out.table(["Dungeon", "Cost"], costs);
}
