//! Standard Diplomacy: the board, and nothing more.

use brink_protocol::Payload;
use brink_protocol::games::board::BoardView;

use super::{GamePanel, Situation, Standings};
use crate::board::Scene;

#[derive(Default)]
pub(super) struct Standard;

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
