//! A position on the standard board, as someone sets it out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use brink_judge::Piece;
use brink_maps::{Phase, PhaseKind, PowerId, ProvinceId, Unit, UnitKind, europe};
use brink_protocol::{Frame, OptionError, OptionKind, OptionSpec, Options, Report};

use crate::board::Board;
use crate::cases::file;
use crate::{Seeds, Setup};

pub const POSITION: OptionSpec = OptionSpec {
    key: OptionSpec::POSITION,
    label: "Starting position",
    help: "For an adjourned game. Set it out in the Sandbox, on Home, and paste it here.",
    kind: OptionKind::Text,
    default: "",
};

/// As text: `F1901M; eng: F nth, A yor, edi, lon; fra: …`, where a bare province is an owned centre.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    pub phase: Phase,
    pub units: Vec<(PowerId, Unit)>,
    pub owners: BTreeMap<ProvinceId, PowerId>,
}

/// The start of a game.
impl Default for Layout {
    fn default() -> Self {
        let powers = || europe().powers().iter();
        Self {
            phase: Phase::spring(1901),
            units: powers().flat_map(|it| it.units.iter().map(|&unit| (it.id, unit))).collect(),
            owners: powers().flat_map(|it| it.centres.iter().map(|&at| (at, it.id))).collect(),
        }
    }
}

impl Layout {
    /// The one that a table's options name, if they do.
    pub(crate) fn of_options(options: &Options, players: u8) -> Result<Option<Self>, OptionError> {
        let text = options.text(POSITION.key);
        if text.is_empty() {
            return Ok(None);
        }
        let is_shared = players < 7 && options.text(crate::board::SHORT_TABLE.key) == "rulebook";
        let layout = match is_shared {
            true => Err("a table that shares out the powers starts as the rulebook says".into()),
            false => text.parse().and_then(|it: Self| it.check_as_a_start().map(|()| Some(it))),
        };
        layout.map_err(|why| OptionError::value(POSITION.key, text, format!("playable, but {why}")))
    }

    pub(super) fn own(&mut self, centre: ProvinceId, power: PowerId) -> Result<(), String> {
        match self.owners.insert(centre, power) {
            Some(other) if other != power => {
                Err(format!("two powers own {}", europe()[centre].name))
            }
            _ => Ok(()),
        }
    }

    /// Whether it could be on a board at all.
    pub(super) fn check(&self) -> Result<(), String> {
        let (map, mut taken) = (europe(), BTreeSet::new());
        for &(_, unit) in &self.units {
            let (kind, place) = (unit.kind.name(), map.place_name(unit.place));
            if !matches!(unit.kind, UnitKind::Army | UnitKind::Fleet) || !map.admits(unit) {
                let needs_a_coast =
                    unit.kind == UnitKind::Fleet && !map[unit.province()].coasts.is_empty();
                let hint = if needs_a_coast { " without one of its coasts" } else { "" };
                return Err(format!("no {kind} can stand in {place}{hint}"));
            } else if !taken.insert(unit.province()) {
                return Err(format!("two units stand in {}", map[unit.province()].name));
            }
        }
        let stray = self.owners.keys().find(|&&at| !map[at].centre);
        stray.map_or(Ok(()), |&at| Err(format!("{} is not a supply centre", map[at].name)))
    }

    /// Whether a table could start from it.
    pub fn check_as_a_start(&self) -> Result<(), String> {
        self.check()?;
        if self.phase.kind() == PhaseKind::Retreats || !(1..=9000).contains(&self.phase.year()) {
            return Err("a game starts with moves or builds, in a year up to 9000".into());
        } else if self.units.is_empty() {
            return Err("there are no units".into());
        }
        for power in europe().powers() {
            let centres = self.owners.values().filter(|&&it| it == power.id).count();
            let units = self.units.iter().filter(|it| it.0 == power.id).count();
            if centres >= 18 {
                return Err(format!("{} has already won", power.name));
            } else if units > centres && self.phase.kind() == PhaseKind::Movement {
                return Err(format!("{} has more units than centres", power.name));
            }
        }
        Ok(())
    }

    /// A limit on years counts from here.
    pub(crate) fn set_up(&self, board: &mut Board) {
        let year = self.phase.year();
        board.last_year = board.last_year.map(|last| year.saturating_add(last - board.first_year));
        (board.phase, board.first_year, board.last_upheaval) =
            (self.phase, year, year.saturating_sub(1));
        board.pieces = self.units.iter().map(|&(power, unit)| Piece::new(power, unit)).collect();
        board.pieces.sort_unstable();
        board.owners.clone_from(&self.owners);
        let is_gone =
            |&power: &PowerId| board.units(power).count() + board.centres(power).count() == 0;
        board.eliminated = board.powers().filter(is_gone).collect();
    }

    pub(super) fn board(&self) -> Board {
        let mut board = Board::new(&Setup {
            options: Options::default(),
            players: 7,
            seeds: Seeds::from_number(0),
        });
        self.set_up(&mut board);
        board
    }

    /// As the first frame at a [`super::table`].
    pub fn frame(&self) -> Result<Frame, String> {
        self.check().map(|()| super::frame(&self.board(), 0, Report::default()))
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty());
        let phase = file::phase(parts.next().unwrap_or_default())?;
        let mut layout = Self { phase, units: Vec::new(), owners: BTreeMap::new() };
        for part in parts {
            let (power, list) =
                part.split_once(':').ok_or("each power's part is like \"eng: F lon, lon\"")?;
            let power = file::power(power)?;
            for item in list.split(',').map(str::trim).filter(|it| !it.is_empty()) {
                match brink_judge::Words::new(europe(), item).take_kind() {
                    Some(_) => layout.units.push((power, file::unit(item)?)),
                    None => layout.own(file::province(item)?, power)?,
                }
            }
        }
        layout.check().map(|()| layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.phase)?;
        for power in europe().powers().iter().map(|it| it.id) {
            let units = self.units.iter().filter(|it| it.0 == power).map(|it| it.1.to_string());
            let centres = self.owners.iter().filter(|it| *it.1 == power).map(|it| it.0.to_string());
            let items: Vec<String> = units.chain(centres).collect();
            if !items.is_empty() {
                write!(f, "; {power}: {}", items.join(", "))?;
            }
        }
        Ok(())
    }
}
