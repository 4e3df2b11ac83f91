//! The table of powers, as data.

use brink_maps::PowerId;
use brink_protocol::SeatId;
use brink_protocol::games::board::BoardView;
use egui::Color32;

use crate::ui::theme;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Standings {
    /// Short headings. Rows rank by the first until the player picks another.
    pub columns: Vec<&'static str>,
    pub rows: Vec<Standing>,
    /// A line under the table: `18 centres win.`
    pub goal: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    pub name: String,
    pub colour: Color32,
    pub power: Option<PowerId>,
    pub seat: Option<SeatId>,
    pub eliminated: bool,
    /// One a column. Absent where the viewer may not know it.
    pub figures: Vec<Option<i64>>,
}

impl Standings {
    /// A row a power, with its centres and units.
    pub fn of(board: &BoardView) -> Self {
        let map = brink_maps::by_id(&board.map);
        let rows = board.powers.iter().filter_map(|view| {
            let power = map?.power(view.id)?;
            Some(Standing {
                name: power.name.clone(),
                colour: theme::rgb(power.rgb()?),
                power: Some(view.id),
                seat: view.seat,
                eliminated: view.eliminated,
                figures: vec![view.centres.map(i64::from), view.units.map(i64::from)],
            })
        });
        let goal = board.centres_to_win.map(|centres| format!("{centres} centres win."));
        let (rows, goal) = (rows.collect(), goal.unwrap_or_default());
        Self { columns: vec!["Centres", "Units"], rows, goal }
    }

    /// The rows by one column, the greatest first, and those who are out last.
    pub fn ranked(&self, column: usize) -> Vec<&Standing> {
        let mut rows: Vec<&Standing> = self.rows.iter().collect();
        rows.sort_by_key(|row| {
            (row.eliminated, std::cmp::Reverse(row.figures.get(column).copied()), &row.name)
        });
        rows
    }

    /// Adds a column to a table of powers.
    #[must_use]
    pub fn with(mut self, heading: &'static str, figure: impl Fn(PowerId) -> Option<i64>) -> Self {
        self.columns.push(heading);
        for row in &mut self.rows {
            row.figures.push(row.power.and_then(&figure));
        }
        self
    }
}
