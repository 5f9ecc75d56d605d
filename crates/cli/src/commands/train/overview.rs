//! How a hero stands.

use anyhow::Result;
use console::style;
use dungeon_miners_client::earlier::OutcomeRisk;
use dungeon_miners_client::expansions::{Hero, Prospect, Purse, Training};
use dungeon_miners_client::{Block, Game};

use dungeon_miners_expansions::hero::{Dungeon, Grade, SUPER_BONUS_PERCENT, Slot};

use crate::output::Output;
use crate::reports::training::{Open, Overview};
use crate::text::{earlier, expansions as text, format};

pub async fn show(game: &Game, training: &Training, id: u64, out: Output) -> Result<()> {
    let owner = game.owner(id).await?;
    // A Miner that has not yet trained is replayed, which may need the newest hash.
    let block = Block::Pending;
    let hero = training.hero(id, block).await?;
    let purse = training.expeditions().purse(owner, block).await?;
    say_hero(id, &hero, out);
    out.paragraph(text::holdings(&purse));

    let (mut open, mut prospects) = (None, Vec::new());
    if let Some(dungeon) = hero.open {
        let outcome = training.outcome(id).await?;
        let risk = training.expansion().outcome_risk(id).await?;
        let result = match outcome {
            _ if risk == OutcomeRisk::Lost => earlier::LOST.to_owned(),
            Some(after) if after.power > hero.power => {
                format!("raises its power to {}", after.power)
            }
            Some(_) => "found nothing better".to_owned(),
            None => "has no outcome yet".to_owned(),
        };
        out.paragraph(format_args!(
            "Its training in the {dungeon} is paid for, and {result}. Collect it with \
             `dungeon-miners train {id} --collect`."
        ));
        if let OutcomeRisk::AtRisk { blocks_left } = risk {
            out.paragraph(earlier::at_risk(blocks_left));
        }
        open = Some(Open {
            dungeon: dungeon.name(),
            sealed: risk == OutcomeRisk::Safe,
            outcome: outcome.as_ref().map(Into::into),
        });
    } else {
        prospects = training.appraise_all(id, block).await?;
        say_prospects(&prospects, &purse, out);
        out.say(match training.expansion().uses_block_hashes().await? {
            false => format!("\nNext: dungeon-miners train {id} DUNGEON"),
            true => "\nThis earlier contract takes no new training.".to_owned(),
        });
    }
    let dungeons = prospects.iter().map(Into::into).collect();
    let (hero, resources) = ((&hero).into(), purse.goods.into());
    out.report(&Overview { id, owner, hero, resources, open, dungeons });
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
        format::count(trainings.into(), "training"),
        attributes.power(),
    ));
    let pieces = Slot::ALL.map(|slot| {
        let piece = attributes.wears(slot);
        [
            slot.to_string(),
            text::piece(hero, slot),
            piece.rarity().to_string(),
            piece.power().to_string(),
        ]
    });
    out.table(["Slot", "Piece", "Rarity", "Power"], pieces);
}

fn say_prospects(prospects: &[Prospect], purse: &Purse, out: Output) {
    let rows = prospects.iter().map(|prospect| {
        let (dungeon, grade) = (prospect.dungeon, prospect.appraisal.grade());
        let mark = match grade {
            Grade::AA | Grade::A => style(grade).green(),
            Grade::B | Grade::C => style(grade),
            Grade::D => style(grade).yellow(),
            Grade::E => style(grade).red(),
        };
        let chance = format::percent(prospect.appraisal.probability());
        [dungeon.to_string(), chance, mark.to_string(), grade.message().to_owned()]
    });
    out.table(["Dungeon", "Chance", "Grade", "Appraisal"], rows);
    let costs =
        Dungeon::ALL.map(|dungeon| [dungeon.to_string(), text::price_tag(purse, dungeon.cost())]);
    out.table(["Dungeon", "Cost"], costs);
}
