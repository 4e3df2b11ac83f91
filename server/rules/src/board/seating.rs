//! Who plays which powers.

use brink_maps::{Map, PowerId};
use brink_protocol::games::board::PowerView;
use brink_protocol::{OptionKind, OptionSpec, Options, SeatId, SeatTitle};
use serde::{Deserialize, Serialize};

pub(crate) const SHORT_TABLE: OptionSpec = OptionSpec {
    key: "short_table",
    label: "With fewer than seven",
    help: "Bots fill the empty seats, or the players share out the powers as the rulebook says.",
    kind: OptionKind::OneOf(&["bots", "rulebook"]),
    default: "bots",
};

/// At a table of two, Italy is closed for the first year and then joins one side.
pub(super) const LATECOMER: PowerId = PowerId::of("ita");

/// The powers of each seat. A power in no seat is unplayed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seating(Vec<Vec<PowerId>>);

impl Seating {
    /// A seat for each power, unless [`SHORT_TABLE`] shares out those of the standard board.
    pub fn new(map: &Map, options: &Options, players: u8) -> Self {
        let shares: &[&[&str]] = match (options.text(SHORT_TABLE.key), players) {
            ("rulebook", 6) => &[&["aus"], &["eng"], &["fra"], &["ger"], &["rus"], &["tur"]],
            ("rulebook", 5) => &[&["aus"], &["eng"], &["fra"], &["rus"], &["tur"]],
            ("rulebook", 4) => &[&["eng"], &["aus", "fra"], &["ger", "tur"], &["ita", "rus"]],
            ("rulebook", 3) => &[&["eng", "ger", "aus"], &["rus", "ita"], &["fra", "tur"]],
            ("rulebook", 2) => &[&["eng", "fra", "rus"], &["aus", "ger", "tur"]],
            _ => return Self(map.powers().iter().map(|power| vec![power.id]).collect()),
        };
        Self(shares.iter().map(|share| share.iter().map(|id| PowerId::of(id)).collect()).collect())
    }

    /// The seating that a view shows.
    pub fn of_view(powers: &[PowerView]) -> Self {
        let count = powers.iter().filter_map(|power| power.seat).max().map_or(0, |s| s.index() + 1);
        let held = |seat| powers.iter().filter(move |power| power.seat == Some(seat));
        Self(SeatId::all(count).map(|seat| held(seat).map(|power| power.id).collect()).collect())
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> + use<> {
        SeatId::all(self.0.len())
    }

    /// Whether this is the rulebook's game for two.
    pub fn is_duel(&self) -> bool {
        self.0.len() == 2
    }

    pub fn powers(&self, seat: SeatId) -> &[PowerId] {
        self.0.get(seat.index()).map_or(&[], Vec::as_slice)
    }

    pub fn seat_of(&self, power: PowerId) -> Option<SeatId> {
        self.seats().find(|&seat| self.powers(seat).contains(&power))
    }

    pub fn give(&mut self, power: PowerId, seat: SeatId) {
        self.0[seat.index()].push(power);
    }

    /// `Austria + France`.
    pub fn name(&self, map: &Map, seat: SeatId) -> String {
        let names = self.powers(seat).iter().map(|&power| map[power].name.as_str());
        names.collect::<Vec<_>>().join(" + ")
    }

    pub fn titles(&self, map: &Map) -> Vec<SeatTitle> {
        let colour = |seat| map[self.powers(seat)[0]].rgb().unwrap_or_default();
        let title = |seat| SeatTitle { name: self.name(map, seat), colour: colour(seat) };
        self.seats().map(title).collect()
    }
}
