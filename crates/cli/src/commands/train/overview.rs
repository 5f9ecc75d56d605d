//! A hero at a glance.

use anyhow::Result;
use console::style;
use dungeon_miners_client::Game;
use dungeon_miners_client::expansions::{Hero, Keeping, Prospect, Purse, Training};
use dungeon_miners_engine::Entropy;
use dungeon_miners_expansions::hero::{Dungeon, Grade, SUPER_BONUS_PERCENT, Slot};

use crate::output::Output;
use crate::reports::training::{Open, Overview};
use crate::text::{expansions as text, format, sealing};

pub async fn show(game: &Game, training: &Training, id: u64, out: Output) -> Result<()> {
    let (owner, at) = (game.owner(id).await?, game.snapshot().await?);
    // A Miner that has not yet trained is replayed, which may need the newest hash.
    let block = at.view_block();
    let hero = training.hero(id, block).await?;
    let purse = training.expeditions().purse(owner, block).await?;
    say_hero(id, &hero, out);
    out.paragraph(text::holdings(&purse));

    let (mut open, mut prospects) = (None, Vec::new());
    if let Some((dungeon, start_block)) = hero.open {
        let outcome = training.outcome(id).await?;
        let keeping = training.expansion().keeping(start_block).await?;
        let result = match outcome {
            _ if keeping == Keeping::Lost => sealing::LOST.to_owned(),
            Some(after) if after.power > hero.power => {
                format!("raises its power to {}", after.power)
            }
            Some(_) => "found nothing better".to_owned(),
            None if at.mode == Entropy::Beacon => "has its outcome with its round".to_owned(),
            None => "has its outcome in the next block".to_owned(),
        };
        out.paragraph(format_args!(
            "Its training in the {dungeon} is paid for, and {result}. Collect it with \
             `dungeon-miners train {id} --collect`."
        ));
        if let Keeping::AtRisk { blocks_left } = keeping {
            out.paragraph(sealing::at_risk(blocks_left));
        }
        open = Some(Open {
            dungeon: dungeon.name(),
            sealed: keeping == Keeping::Safe,
            outcome: outcome.as_ref().map(Into::into),
        });
    } else {
        for dungeon in Dungeon::ALL {
            prospects.push(training.appraise(id, dungeon, block).await?);
        }
        say_prospects(&prospects, &purse, out);
        out.say(format_args!("\nNext: dungeon-miners train {id} DUNGEON"));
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
