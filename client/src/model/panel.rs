//! What a game adds to the play screen.

use std::collections::BTreeMap;
use std::sync::Arc;

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::{Pact, Payload, SeatId, View};
use brink_rules::{Choice, Click, Rules};
use egui::Ui;

use super::{PlayModel, Scene, Standings};
use crate::ui::theme::Palette;

/// One game's part of the play screen. The screen itself gives click-to-order, the order list,
/// the typed orders, the report, Ready, the end screen and exports.
pub trait GamePanel {
    /// What to draw on the map. A game with no map gives `None` and draws its [`Self::board`].
    fn scene(&self, now: &Situation) -> Option<Scene>;

    /// Fills the main area where there is no scene. Exports draw it too, read-only.
    fn board(&mut self, _ui: &mut Ui, _now: &Situation, _asks: &mut Vec<Ask>) {}

    /// The table in the Powers tab, which also ranks the end screen.
    fn standings(&self, now: &Situation) -> Standings;

    /// The game's own controls, in the Orders tab above the order list.
    fn controls(&mut self, _ui: &mut Ui, _now: &Situation, _asks: &mut Vec<Ask>) {}

    /// Runs first in the main area, where it may add a strip above the map as an `egui::Panel`.
    fn header(&mut self, _ui: &mut Ui, _now: &Situation, _asks: &mut Vec<Ask>) {}

    /// Drawn over a corner of the map, for a prompt that must not be missed. Put it in a card.
    fn overlay(&mut self, _ui: &mut Ui, _now: &Situation, _asks: &mut Vec<Ask>) {}

    /// The names of the game's own sidebar tabs.
    fn tabs(&self) -> &'static [&'static str] {
        &[]
    }

    fn tab(&mut self, _ui: &mut Ui, _name: &str, _now: &Situation, _asks: &mut Vec<Ask>) {}

    /// Whether the panel draws this first button of the choice tree itself. The screen draws the
    /// others in the Orders tab.
    fn draws_button(&self, _label: &str) -> bool {
        false
    }

    /// Whether the panel draws this later button itself. The screen draws the others on the map.
    fn draws_later_button(&self, _label: &str) -> bool {
        false
    }

    /// Where the viewer has a unit with no order, and what it is called. Only a game whose units
    /// can share a province need say: elsewhere the draft's marks tell.
    fn unordered(&self, _now: &Situation) -> Option<BTreeMap<ProvinceId, String>> {
        None
    }

    /// What the game adds to the end screen, under the reason.
    fn epilogue(&self, _ui: &mut Ui) {}

    /// Whether actions show at once, so that the Orders tab holds a running log and no draft.
    fn live(&self) -> bool {
        false
    }

    /// Whether the sidebar has its Ready button. A panel that says no must give its own.
    fn shows_ready(&self, _now: &Situation) -> bool {
        true
    }

    /// The Ready button's text, where ready means something else: `End my go`.
    fn ready_label(&self, _now: &Situation) -> Option<String> {
        None
    }

    /// What the player should know before saying ready, that the draft does not show.
    fn caution(&self, _now: &Situation) -> Option<String> {
        None
    }

    /// For a game with no scene: the orders and the deals that its board should point out.
    fn point_out(&mut self, _now: &Situation, _orders: &[&str], _deals: &[&Pact]) {}

    /// For a game with no scene: whether its board is still playing out the last step.
    fn is_playing(&self) -> bool {
        false
    }

    /// Whether the game has a sandbox. If so, it must give [`Self::as_if_whole`].
    fn plans(&self) -> bool {
        false
    }

    /// The view, changed to say that nothing is hidden from it, so that the rules guess at nothing.
    fn as_if_whole(&self, _now: &Situation) -> Option<Payload> {
        None
    }

    /// A line to show before an order is given, on hover and when confirming: odds, a price.
    fn hint(&self, _now: &Situation, _order: &str) -> Option<String> {
        None
    }
}

/// What a panel may read.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub model: &'a PlayModel<'a>,
    pub rules: &'static dyn Rules,
    /// The frame's view, unpacked.
    pub payload: &'a Payload,
    /// The draft's accepted orders, in canonical notation.
    pub standing: &'a [String],
    /// The legal orders beside the draft. Empty when the viewer cannot order.
    pub choices: &'a [Choice<String>],
    /// The clicks so far of an order that is being given.
    pub path: &'a [Click],
    pub hovered: Option<ProvinceId>,
    pub palette: &'static Palette,
}

impl Situation<'_> {
    /// The view, at no cost. `None` if it is another game's.
    pub fn view<V: View>(&self) -> Option<Arc<V>> {
        self.payload.open().ok()
    }

    /// A copy of the view with a change made to it.
    pub(crate) fn amended<V: View>(&self, change: impl FnOnce(&mut V)) -> Option<Payload> {
        let mut view = Arc::unwrap_or_clone(self.view::<V>()?);
        change(&mut view);
        Some(Payload::new(self.payload.game(), view))
    }

    /// What the game calls a seat.
    pub fn seat_name(&self, seat: SeatId) -> &str {
        self.model.table.seats.get(seat.index()).map_or("", |seat| &seat.title.name)
    }
}

/// What a panel asks of the play screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ask {
    /// Gives an order: into the draft, or at once if that is its timing. One whose marks hold a
    /// flight or a blast is confirmed first.
    Order(String),
    /// Takes an order, in canonical notation, out of the draft.
    Withdraw(String),
    /// Starts over in the choice tree with these clicks. None cancels.
    Walk(Vec<Click>),
    SetReady(bool),
    /// Brings a province into view and lights it.
    Show(ProvinceId),
    /// Picks out one power on the map, or none.
    Highlight(Option<PowerId>),
}
