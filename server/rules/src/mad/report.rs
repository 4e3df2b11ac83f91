//! Launches and blasts, and who may read of them.

use brink_maps::{PowerId, ProvinceId, europe};
use brink_protocol::{Mark, ReportLine, Tone};
use serde::{Deserialize, Serialize};

use super::MadOrder;
use crate::Event;
use crate::board::{BoardEvent, Reporter, news};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MadEvent {
    Board(BoardEvent),
    Fired {
        power: PowerId,
        from: ProvinceId,
        to: ProvinceId,
    },
    /// A foreign unit came in on a missile.
    Overrun {
        at: ProvinceId,
    },
    /// A province became wasteland, or was hit again.
    Strike {
        at: ProvinceId,
    },
}

impl From<BoardEvent> for MadEvent {
    fn from(event: BoardEvent) -> Self {
        Self::Board(event)
    }
}

impl Event for MadEvent {
    fn kind(&self) -> &'static str {
        match self {
            Self::Board(event) => event.kind(),
            Self::Fired { .. } => "launch",
            Self::Overrun { .. } => "overrun",
            Self::Strike { .. } => "strike",
        }
    }
}

impl MadEvent {
    /// Under fog the damage is public, but not its cause.
    pub(super) fn tell(&self, reporter: &mut Reporter<'_>) {
        let (map, sight, kind) = (europe(), &reporter.sight, self.kind());
        reporter.lines.push(match *self {
            Self::Board(ref event) => return reporter.tell(event),
            Self::Fired { power, from, to } => {
                let order = MadOrder::Fire { from, to };
                let Some(line) = reporter.flight(power, from, to, order) else { return };
                line
            }
            Self::Overrun { at } if sight.sees(at) => {
                let text = format!("A unit entered {} and set off the missile there", map[at].name);
                ReportLine { tone: Tone::Alarm, ..news(kind, None, text, at) }
            }
            Self::Overrun { .. } => return,
            Self::Strike { at } => {
                let text =
                    format!("{} is laid waste, and fallout covers its neighbours", map[at].name);
                let fallout = Mark::Area { provinces: map[at].borders.clone() };
                let marks = vec![Mark::Blast { at }, fallout];
                ReportLine { tone: Tone::Alarm, marks, ..news(kind, None, text, at) }
            }
        });
    }
}
