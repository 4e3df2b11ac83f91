//! What the parts of the screen share during one pass.

mod advice;
mod entry;
mod open_game;
mod others;
pub(super) mod promises;
mod reading;
pub(super) mod walk;

use std::collections::BTreeSet;

use brink_maps::ProvinceId;
use brink_protocol::{Frame, Mark, SeatId};
use brink_rules::Click;

pub(super) use self::advice::Line;
pub(super) use self::entry::Entry;
pub(super) use self::open_game::OpenGame;
pub use self::open_game::ShowError;
pub(super) use self::others::Others;
pub(super) use self::reading::Reading;
use crate::model::{Ask, Company, GamePanel, PlayCommand, PlayModel, Scene, Situation, Word};

pub(in crate::play) struct Pass<'a> {
    pub now: &'a Situation<'a>,
    pub company: Company<'a>,
    pub reading: &'a Reading,
    pub panel: &'a mut dyn GamePanel,
    pub entry: &'a mut Entry,
    pub scene: Option<Scene>,
    /// The units that expect an order, and those of them that lack one.
    pub orderable: BTreeSet<ProvinceId>,
    pub waiting: BTreeSet<ProvinceId>,
    /// Whether the order being given is in the lower half of the map, so that prompts go above.
    pub action_is_low: bool,
    pub action_is_right: bool,
    /// Whether the game's overlay would hide the action from its usual corner, the top right.
    pub corner_is_busy: bool,
    /// Whether a phone's sheet leaves the map too little room for what floats over it.
    pub sheet_is_open: bool,
    /// Present in the sandbox.
    pub sandbox: Option<&'a Others>,
    pub wish: Option<Wish>,
    pub asks: Vec<Ask>,
    pub commands: Vec<PlayCommand>,
    pub words: Vec<Word>,
}

/// What the player wants of the sandbox.
pub(in crate::play) enum Wish {
    /// To enter it, or to leave.
    Plan,
    /// To give another seat's orders there, starting with these clicks.
    Command(SeatId, Vec<Click>),
}

impl<'a> Pass<'a> {
    /// The marks of every order that stands: the viewer's, and in the sandbox everyone's.
    pub fn orders(&self) -> impl Iterator<Item = &'a Mark> + use<'a> {
        let (reading, sandbox) = (self.reading, self.sandbox);
        reading.marks().chain(sandbox.into_iter().flat_map(|others| &others.marks))
    }

    /// Asks something of another frame. `None` if its view cannot be read.
    pub fn looking_back<R>(&self, frame: &Frame, ask: impl FnOnce(&Situation) -> R) -> Option<R> {
        let Situation { rules, palette, .. } = *self.now;
        let model = &PlayModel::watching(self.now.model.table, frame);
        let (payload, hovered) = (&rules.unpack(&frame.view).ok()?, None);
        Some(ask(&Situation {
            model,
            rules,
            payload,
            standing: &[],
            choices: &[],
            path: &[],
            hovered,
            palette,
        }))
    }

    pub fn scene_of(&self, then: &Situation) -> Option<Scene> {
        self.panel.scene(then).map(|scene| Others::shade(self.sandbox, scene))
    }

    /// With no unit to ring, as in winter, the places where an order can start are lit.
    pub fn lights_starts(&self) -> bool {
        let model = self.now.model;
        self.orderable.is_empty() && !self.panel.live() && model.awaited() && !model.ready
    }
}
