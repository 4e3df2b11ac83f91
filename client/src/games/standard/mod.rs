//! Standard Diplomacy: the board, and nothing more.

mod lesson;

use brink_protocol::Payload;
use brink_protocol::games::board::BoardView;

use super::listing::Listing;
use super::presets::EUROPE;
use super::{headlines, strikes};
use crate::model::{GamePanel, Scene, Situation, Standings};

pub(super) const GAME: Listing = Listing {
    id: "standard",
    panel: || Box::<Standard>::default(),
    round: "year",
    clocks: [2.0, 1.0, 1.0],
    presets: EUROPE,
    incoming: strikes::incoming,
    headlines: headlines::of_a_map,
    course: &lesson::COURSE,
};

#[derive(Default)]

struct Standard;

impl GamePanel for Standard {
    fn scene(&self, now: &Situation) -> Option<Scene> {
        Scene::of(&*now.view::<BoardView>()?)
    }

    fn plans(&self) -> bool {
        true
    }

    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut BoardView| view.sight = None)
    }

    fn standings(&self, now: &Situation) -> Standings {
        now.view::<BoardView>().map(|board| Standings::of(&board)).unwrap_or_default()
    }
}
