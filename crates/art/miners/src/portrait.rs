//! The portrait of a dead or escaped Miner: its sprites, layered from the backdrop forwards.

mod gear;
mod head;
pub mod puppet;
mod setting;
#[cfg(test)]
mod tests;

use dungeon_miners_engine::{Gender, Miner};

use crate::canvas::{Canvas, Strip, WHOLE};
use crate::looks;
use crate::sheet::Sprite;
use crate::sprites::portrait::{BODY_FIGURE, BODY_HANDS, NOTHING, SHEET};

/// A woman's build is a man's less one column through each leg, so gear is drawn only once.
const SLIM: &[Strip] = &[(0..27, 1), (28..37, 0), (38..64, -1)];

/// The sprites of one item or haircut.
#[derive(Clone, Copy)]
struct Layers {
    /// Behind the body: a cape, a quiver, long hair.
    back: Sprite,
    main: Sprite,
    /// In front of what would hide `main`: a collar over the hair, knuckles over the fists.
    over: Sprite,
}

impl Layers {
    const fn of(main: Sprite) -> Self {
        Self { back: NOTHING, main, over: NOTHING }
    }

    const fn back(self, back: Sprite) -> Self {
        Self { back, ..self }
    }

    const fn over(self, over: Sprite) -> Self {
        Self { over, ..self }
    }
}

/// Paints a Miner in the gear that it ended with, framed by how far it got.
pub fn paint(miner: &Miner) -> Canvas {
    let [headgear, armor, pants, footwear, weapon] = miner.gear.map(gear::layers);
    let build = match miner.gender {
        Gender::Male => WHOLE,
        Gender::Female => SLIM,
    };
    let draw_on_body = |canvas: &mut Canvas, sprites: &[Sprite]| {
        canvas.cut(build);
        for &sprite in sprites {
            canvas.draw(sprite);
        }
        canvas.cut(WHOLE);
    };

    let mut canvas = Canvas::new(&SHEET);
    looks::bind(&mut canvas, miner);
    setting::draw(&mut canvas, miner);
    draw_on_body(&mut canvas, &[armor.back, weapon.back]);
    head::draw_back(&mut canvas, miner, headgear);
    draw_on_body(&mut canvas, &[BODY_FIGURE, pants.main, footwear.main, armor.main]);
    head::draw(&mut canvas, miner, headgear.main);
    draw_on_body(&mut canvas, &[armor.over, weapon.main, BODY_HANDS, weapon.over]);
    canvas
}
