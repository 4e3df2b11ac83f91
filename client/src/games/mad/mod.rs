//! M.A.D. Diplomacy: wasteland and fallout, and what a strike would cost.

mod lesson;

use brink_maps::UnitKind;
use brink_protocol::games::mad::MadView;
use brink_protocol::{Mark, Payload};

use super::listing::Listing;
use super::presets::EUROPE;
use super::{headlines, strikes};
use crate::model::{GamePanel, Icon, Scene, Situation, Standings, Token};

pub(super) const GAME: Listing = Listing {
    id: "mad",
    panel: || Box::<Mad>::default(),
    round: "year",
    clocks: [2.0, 1.0, 1.0],
    presets: EUROPE,
    incoming: strikes::incoming,
    headlines: headlines::of_a_map,
    course: &lesson::COURSE,
};

#[derive(Default)]

struct Mad;

impl GamePanel for Mad {
    fn scene(&self, now: &Situation) -> Option<Scene> {
        let view = now.view::<MadView>()?;
        let mut scene = Scene::of(&view.board)?;
        for &province in &view.wasteland {
            scene.look(province).wasteland = true;
        }
        for &province in &view.fallout {
            scene.look(province).fallout = true;
        }
        for &province in &view.coming_fallout {
            let look = scene.look(province);
            look.tint = Some(now.palette.map.fallout.gamma_multiply(0.1));
            look.notes.push("Fallout comes after these retreats".to_owned());
        }
        for token in &mut scene.tokens {
            token.dimmed = view.fallout.contains(&token.place.province);
        }
        Some(scene)
    }

    fn plans(&self) -> bool {
        true
    }

    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut MadView| view.board.sight = None)
    }

    fn standings(&self, now: &Situation) -> Standings {
        let Some(view) = now.view::<MadView>() else { return Standings::default() };
        let board = &view.board;
        Standings::of(board).with("Missiles", |power| {
            let own = board.units.iter().filter(|piece| piece.owner == Some(power));
            let missiles = own.filter(|piece| piece.unit.kind == UnitKind::Missile);
            (board.sight.is_none() || board.you.contains(&power)).then(|| missiles.count() as i64)
        })
    }

    fn hint(&self, now: &Situation, order: &str) -> Option<String> {
        let (view, scene) = (now.view::<MadView>()?, self.scene(now)?);
        let marks = now.rules.describe(now.payload, order)?.marks;
        let mut sentences = vec![strikes::at_stake(&scene, strikes::target(&marks)?)];
        let in_fallout = |token: &&Token| {
            let covers = |mark: &Mark| matches!(mark, Mark::Area { provinces } if provinces.contains(&token.place.province));
            marks.iter().any(covers)
        };
        let own = scene.tokens.iter().filter(in_fallout).filter(|token| {
            let fired = token.icon == Icon::Unit(UnitKind::Missile)
                && marks.iter().any(
                    |it| matches!(it, Mark::Flight { from, .. } if *from == token.place.province),
                );
            !fired && token.owner.is_some_and(|owner| view.board.you.contains(&owner))
        });
        let own: Vec<String> =
            own.map(|token| scene.map.place_name(token.place.province)).collect();
        if !own.is_empty() {
            sentences.push(format!("Its fallout reaches your own units in {}.", own.join(", ")));
        }
        Some(sentences.join(" "))
    }
}
