//! How long progress takes, by which the costs are tuned. `--nocapture` prints the figures.
//!
//! Each player has one Miner and trades with nobody. At each visit it collects, spends its tickets
//! and resources, and begins the task with the best worth that will end by its next visit.

use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::{self, Asset, Haul, Outfit, Prize, Task, cools_until};
use dungeon_miners_expansions::hero::{self, Attributes, Dungeon};

use crate::{keccak, rolls};

const DAY: u64 = 86_400;
const PLAYERS: u64 = 1_000;

struct Player {
    rolls: Box<dyn Iterator<Item = Hash>>,
    /// Seconds between visits.
    interval: u64,
    /// It buys upgrades up to this rarity, and then spends all that it earns on training.
    tool_goal: expedition::Rarity,
    now: u64,
    wallet: [u32; 4],
    outfit: Outfit,
    tasks: u32,
    ends_at: u64,
    coming: Option<Haul>,
    hero: Attributes,
    states: [u64; 4],
}

impl Player {
    fn new(seed: u64, visits_a_day: u64, tool_goal: expedition::Rarity) -> Self {
        Self {
            rolls: Box::new(rolls(1_000 + seed)),
            interval: DAY / visits_a_day,
            tool_goal,
            now: 0,
            wallet: [0; 4],
            outfit: Outfit::NEW,
            tasks: 0,
            ends_at: 0,
            coming: None,
            hero: Attributes::NEW,
            states: [seed << 20; 4],
        }
    }

    fn roll(&mut self) -> Hash {
        self.rolls.next().unwrap()
    }

    fn pay(&mut self, cost: Goods) -> bool {
        let affordable = self.wallet.iter().zip(cost.0).all(|(&held, cost)| held >= cost);
        if affordable {
            self.wallet.iter_mut().zip(cost.0).for_each(|(held, cost)| *held -= cost);
        }
        affordable
    }

    fn collect(&mut self) {
        let Some(haul) = self.coming.take() else { return };
        self.wallet[haul.resource as usize] += haul.amount;
        if haul.ticket
            && let Prize::Upgrade(asset) = Prize::draw(self.outfit, &self.roll())
        {
            self.outfit = self.outfit.upgraded(asset).unwrap();
        }
    }

    fn upgrade(&mut self) {
        for asset in [Asset::Pickaxe, Asset::Gloves, Asset::Drill, Asset::Mine] {
            let next = self.outfit.rarity(asset).next().filter(|&next| next <= self.tool_goal);
            if next.is_some_and(|next| self.pay(asset.cost(next).unwrap())) {
                self.outfit = self.outfit.upgraded(asset).unwrap();
            }
        }
    }

    /// Trains where the chance is best, or saves up for that. With no chance anywhere, it moves on
    /// the dungeons in turn.
    fn train(&mut self) {
        while self.outfit.0.iter().all(|&rarity| rarity >= self.tool_goal) {
            let hoards = Dungeon::ALL.map(|at| at.hoard(&keccak, self.states[at as usize]));
            let merit = |hoard: &hero::Hoard| {
                let chance = hoard.appraise(self.hero).probability();
                (chance.to_bits(), u64::MAX - self.states[hoard.dungeon as usize])
            };
            let hoard = hoards.into_iter().max_by_key(merit).unwrap();
            if !self.pay(hoard.dungeon.cost()) {
                return;
            }
            self.states[hoard.dungeon as usize] += 1;
            self.hero = hoard.train(self.hero, &self.roll());
        }
    }

    fn begin_task(&mut self) {
        if self.now < cools_until(self.tasks, self.ends_at) {
            return;
        }
        let forecasts = Task::ALL.map(|task| task.forecast(self.outfit)).into_iter();
        let in_time = forecasts.filter(|forecast| u64::from(forecast.seconds) <= self.interval);
        let forecast = in_time.max_by_key(|forecast| forecast.worth()).unwrap();
        self.tasks += 1;
        self.ends_at = self.now + u64::from(forecast.seconds);
        self.coming = Some(forecast.haul(&self.roll()));
    }

    /// Plays on until a visit leaves it with `goal` met, and returns the day of that.
    fn play_until(&mut self, goal: Goal) -> u64 {
        while !goal(self) {
            if self.tasks > 0 {
                self.now += self.interval;
            }
            self.collect();
            self.upgrade();
            self.train();
            self.begin_task();
        }
        self.now.div_ceil(DAY)
    }
}

type Goal = fn(&Player) -> bool;

const FIRST_UPGRADE: Goal = |player| player.outfit != Outfit::NEW;
const RARE_OUTFIT: Goal = |player| !player.outfit.0.contains(&expedition::Rarity::Common);
const LEGENDARY_OUTFIT: Goal = |player| player.outfit == Outfit([expedition::Rarity::Legendary; 4]);
const FIRST_EPIC: Goal = |player| player.hero.0.iter().any(|p| p.rarity() >= hero::Rarity::Epic);
const LEGENDARY_HERO: Goal =
    |player| player.hero.0.iter().all(|piece| piece.rarity() == hero::Rarity::Legendary);

/// For each goal in turn, the day by which 1%, half and 99% of the players have met it.
fn days<const N: usize>(
    visits_a_day: u64,
    tool_goal: expedition::Rarity,
    goals: [(&str, Goal); N],
) -> [[u64; 3]; N] {
    let careers: Vec<_> = (0..PLAYERS)
        .map(|seed| {
            let mut player = Player::new(seed, visits_a_day, tool_goal);
            goals.map(|(_, goal)| player.play_until(goal))
        })
        .collect();
    std::array::from_fn(|goal| {
        let mut days: Vec<_> = careers.iter().map(|career| career[goal]).collect();
        days.sort_unstable();
        let spread = [1, 50, 99].map(|percent| days[days.len() * percent / 100]);
        println!("{visits_a_day} a day, {}: {spread:?}", goals[goal].0);
        spread
    })
}

#[test]
fn a_daily_player_upgrades_within_a_week_and_needs_months_for_a_legendary_outfit() {
    let goals = [
        ("first upgrade", FIRST_UPGRADE),
        ("Rare outfit", RARE_OUTFIT),
        ("Legendary outfit", LEGENDARY_OUTFIT),
    ];
    let [first, _, legendary] = days(1, expedition::Rarity::Legendary, goals);
    assert!(first[2] <= 7, "{first:?}");
    assert!(legendary[0] >= 60 && legendary[1] <= 240, "{legendary:?}");
    let [.., keen] = days(2, expedition::Rarity::Legendary, goals);
    assert!(keen[1] >= 60, "{keen:?}");
}

#[test]
fn a_daily_player_needs_months_for_a_legendary_hero() {
    let goals = [("first Epic piece", FIRST_EPIC), ("eight Legendary pieces", LEGENDARY_HERO)];
    let [_, legendary] = days(1, expedition::Rarity::Rare, goals);
    assert!(legendary[0] >= 60 && legendary[1] <= 365, "{legendary:?}");
}
