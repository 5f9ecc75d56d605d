//! The portrait's figure in loose layers, for the site's film to pose. No program links this.

use dungeon_miners_engine::{Gender, Miner};

use super::{SLIM, gear, head};
use crate::canvas::{Canvas, WHOLE};
use crate::looks;
use crate::sheet::Sprite;
use crate::sprites::portrait::{BODY_FIGURE, BODY_HANDS, SHEET};

/// Laid on one another in this order, the layers give the portrait's figure.
pub struct Puppet {
    /// A cape or a quiver.
    pub back: Canvas,
    /// Long hair, or a hood's lining.
    pub nape: Canvas,
    /// The clothed body.
    pub body: Canvas,
    /// The head, and what it wears.
    pub head: Canvas,
    /// Armor that covers the hair.
    pub collar: Canvas,
    /// Both fists, and what they hold.
    pub hands: Canvas,
}

impl Puppet {
    /// A Miner in its looks and gear.
    pub fn new(miner: &Miner) -> Self {
        let [headgear, armor, pants, footwear, weapon] = miner.gear.map(gear::layers);
        let layer = |draw: &dyn Fn(&mut Canvas)| {
            let mut canvas = Canvas::new(&SHEET);
            looks::bind(&mut canvas, miner);
            draw(&mut canvas);
            canvas
        };
        let on_body = |sprites: &[Sprite]| {
            layer(&|canvas| {
                canvas.cut(if miner.gender == Gender::Female { SLIM } else { WHOLE });
                sprites.iter().for_each(|&sprite| canvas.draw(sprite));
            })
        };
        Self {
            back: on_body(&[armor.back, weapon.back]),
            nape: layer(&|canvas| head::draw_back(canvas, miner, headgear)),
            body: on_body(&[BODY_FIGURE, pants.main, footwear.main, armor.main]),
            head: layer(&|canvas| head::draw(canvas, miner, headgear.main)),
            collar: on_body(&[armor.over]),
            hands: on_body(&[weapon.main, BODY_HANDS, weapon.over]),
        }
    }
}
