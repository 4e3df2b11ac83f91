//! Credits, capitals and missiles as news, and who may read it.

use brink_judge::Order;
use brink_maps::{PowerId, ProvinceId, Unit, UnitKind, europe};
use brink_protocol::{Mark, ReportLine, Tone};
use serde::{Deserialize, Serialize};

use super::{Loan, MissileId, Nd1Order};
use crate::Event;
use crate::board::{BoardEvent, Reporter, Sight, count, news};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Nd1Event {
    Board(BoardEvent),
    /// A legal build, loan or gift that did not come off.
    Failed {
        power: PowerId,
        order: String,
        reason: String,
    },
    Capital {
        power: PowerId,
        at: ProvinceId,
    },
    CapitalLost {
        power: PowerId,
        at: ProvinceId,
    },
    Income {
        power: PowerId,
        credits: u32,
    },
    Lent {
        power: PowerId,
        to: PowerId,
        credits: u32,
        condition: Option<Unit>,
    },
    /// A missile was built.
    Armed {
        power: PowerId,
        at: ProvinceId,
    },
    Fired {
        power: PowerId,
        from: ProvinceId,
        number: Option<u32>,
        to: ProvinceId,
    },
    Collided {
        power: PowerId,
        from: ProvinceId,
        number: Option<u32>,
        to: ProvinceId,
    },
    Strike {
        at: ProvinceId,
    },
    Neutralised {
        power: PowerId,
        at: ProvinceId,
    },
    MissileDestroyed {
        power: PowerId,
        at: ProvinceId,
    },
    MissileCaptured {
        power: PowerId,
        at: ProvinceId,
    },
    /// A gift that waits for the retreats.
    Promised {
        power: PowerId,
        at: ProvinceId,
        to: PowerId,
    },
    Given {
        power: PowerId,
        at: ProvinceId,
        to: PowerId,
    },
}

impl From<BoardEvent> for Nd1Event {
    fn from(event: BoardEvent) -> Self {
        Self::Board(event)
    }
}

impl Event for Nd1Event {
    fn kind(&self) -> &'static str {
        match self {
            Self::Board(event) => event.kind(),
            Self::Failed { .. } => "failed",
            Self::Capital { .. } => "capital",
            Self::CapitalLost { .. } => "capital_lost",
            Self::Income { .. } => "income",
            Self::Lent { .. } => "loan",
            Self::Armed { .. } => "missile_built",
            Self::Fired { .. } => "launch",
            Self::Collided { .. } => "collision",
            Self::Strike { .. } => "strike",
            Self::Neutralised { .. } => "neutralised",
            Self::MissileDestroyed { .. } => "missile_destroyed",
            Self::MissileCaptured { .. } => "missile_captured",
            Self::Promised { .. } => "promise",
            Self::Given { .. } => "gift",
        }
    }
}

impl Nd1Event {
    pub(super) fn failed(power: PowerId, order: Nd1Order, reason: &str) -> Self {
        Self::Failed { power, order: order.to_string(), reason: reason.into() }
    }

    pub(super) fn tell(&self, reporter: &mut Reporter<'_>) {
        let line = match *self {
            Self::Board(ref event) => return reporter.tell(event),
            Self::Fired { power, from, number, to }
            | Self::Collided { power, from, number, to } => {
                let order = Nd1Order::Fire { missile: MissileId { at: from, number }, to };
                reporter.flight(power, from, to, order).map(|line| match self {
                    Self::Collided { .. } if !line.order.is_empty() => {
                        let text = "Destroyed in mid-air by a missile coming the other way".into();
                        ReportLine { kind: self.kind().into(), text, tone: Tone::Failure, ..line }
                    }
                    _ => line,
                })
            }
            _ => self.line().filter(|_| self.is_known(&reporter.sight)),
        };
        reporter.lines.extend(line);
    }

    /// Under fog, money is known to those whose it is, and the rest where it is seen.
    fn is_known(&self, sight: &Sight) -> bool {
        match *self {
            Self::Strike { .. } => true,
            Self::Failed { power, .. }
            | Self::Income { power, .. }
            | Self::Promised { power, .. } => sight.knows(power),
            Self::Lent { power, to, .. } => sight.knows(power) || sight.knows(to),
            Self::Capital { at, .. }
            | Self::CapitalLost { at, .. }
            | Self::Armed { at, .. }
            | Self::Neutralised { at, .. }
            | Self::MissileDestroyed { at, .. }
            | Self::MissileCaptured { at, .. }
            | Self::Given { at, .. } => sight.sees(at),
            Self::Board(_) | Self::Fired { .. } | Self::Collided { .. } => false,
        }
    }

    fn line(&self) -> Option<ReportLine> {
        let (map, kind) = (europe(), self.kind());
        let (who, place) = (|power: PowerId| &map[power].name, |at: ProvinceId| &map[at].name);
        let answer = |power, order: Nd1Order, text| {
            let line = news(kind, power, text, order.site());
            ReportLine { order: order.to_string(), tone: Tone::Success, ..line }
        };
        let loss = |power: PowerId, text, at: ProvinceId| ReportLine {
            tone: Tone::Failure,
            ..news(kind, power, text, at)
        };
        let gift = |at, to| Nd1Order::Give { missile: MissileId { at, number: None }, to };
        Some(match *self {
            Self::Failed { power, ref order, ref reason } => {
                let line = news(kind, power, reason.clone(), None);
                ReportLine { order: order.clone(), tone: Tone::Failure, ..line }
            }
            Self::Capital { power, at } => {
                let text = format!("{} is the capital of {}", place(at), who(power));
                answer(power, Nd1Order::Capital { at, of: None }, text)
            }
            Self::CapitalLost { power, at } => {
                loss(power, format!("{} loses its capital, {}", who(power), place(at)), at)
            }
            Self::Income { power, credits } => news(
                kind,
                power,
                format!("{} earns {}", who(power), count(credits as usize, "credit")),
                None,
            ),
            Self::Lent { power, to, credits, condition } => {
                let text = format!(
                    "{} lends {} to {}",
                    who(power),
                    count(credits as usize, "credit"),
                    who(to)
                );
                answer(power, Nd1Order::Lend(Loan { from: None, to, credits, condition }), text)
            }
            Self::Armed { power, at } => {
                let unit = Unit::new(UnitKind::Missile, at);
                ReportLine {
                    marks: vec![Mark::Build { unit }],
                    ..answer(power, Order::Build(unit).into(), "Built".into())
                }
            }
            Self::Strike { at } => {
                let line = news(kind, None, format!("A missile strikes {}", place(at)), at);
                ReportLine { tone: Tone::Alarm, marks: vec![Mark::Blast { at }], ..line }
            }
            Self::Neutralised { power, at } => {
                loss(power, format!("{} turns neutral", place(at)), at)
            }
            Self::MissileDestroyed { power, at } => {
                loss(power, format!("A missile in {} was destroyed", place(at)), at)
            }
            Self::MissileCaptured { power, at } => {
                news(kind, power, format!("{} captures a missile in {}", who(power), place(at)), at)
            }
            Self::Promised { power, at, to } => answer(
                power,
                gift(at, to),
                "It changes hands after the retreats, if it survives".into(),
            ),
            Self::Given { power, at, to } => {
                answer(power, gift(at, to), format!("Given to {}", who(to)))
            }
            Self::Board(_) | Self::Fired { .. } | Self::Collided { .. } => return None,
        })
    }
}
