//! `brink orders`: reads a saved list of orders as the order box would, with no window.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use brink_protocol::{Options, SeatId, Verdict, Viewer};
use brink_rules::{Seeds, Setup};
use clap::Args;

use crate::platform::desktop::files;
use crate::play::suggest;

/// Checks a list of orders against a game's opening position, and prints them as they are read.
#[derive(Args)]
pub(crate) struct OrderList {
    /// A text file with the orders
    file: PathBuf,
    /// The game
    #[arg(long, value_name = "GAME", default_value = brink_rules::GAMES[0].info().id)]
    rules: String,
    /// Whose orders they are
    #[arg(long, value_name = "NAME")]
    seat: String,
}

impl OrderList {
    pub fn run(self) -> Result<()> {
        let rules = brink_rules::by_id(&self.rules)?;
        let (options, players) = (Options::default(), rules.info().usual_players);
        let titles = rules.seats(&options, players)?;
        let names: Vec<&str> = titles.iter().map(|title| title.name.as_str()).collect();
        let mut seats = SeatId::all(names.len());
        let seat = seats.find(|seat| names[seat.index()].eq_ignore_ascii_case(self.seat.trim()));
        let seat = seat.with_context(|| format!("the seats are {}", names.join(", ")))?;
        let position = rules.start(&Setup { options, players, seeds: Seeds::from_number(0) })?;
        let view = position.view(Viewer::Seat(seat));
        let board = rules.board_in(&view);
        let map = board.as_ref().and_then(|board| brink_maps::by_id(&board.map));
        let map = map.unwrap_or(brink_maps::europe());

        let text = files::read_text(&self.file)?;
        let own = board.map(|board| board.you).unwrap_or_default();
        let is_legal = |line: &str| rules.describe(&view, line).is_some();
        let (found, note) = brink_judge::own_lines(map, &text, &own, is_legal);
        note.iter().for_each(|note| eprintln!("note: {note}"));
        if found.is_empty() {
            bail!("{} holds no orders for {}", self.file.display(), names[seat.index()]);
        }
        let lines: Vec<String> = found.iter().map(|&(_, line)| line.to_owned()).collect();
        let (review, choices) = (rules.review(&view, &lines)?, rules.choices(&view, &[])?);
        review.standing.iter().for_each(|order| println!("{order}"));
        let faults = found.iter().zip(&review.verdicts).filter_map(|((number, line), verdict)| {
            let Verdict::Refused { reason } = verdict else { return None };
            let hint = suggest(map, line, &choices).map(|order| format!(" (try {order})"));
            let excerpt: String = line.chars().take(40).collect();
            Some(format!("line {number}, {excerpt:?}: {reason}{}", hint.unwrap_or_default()))
        });
        let faults: Vec<String> = faults.collect();
        if !faults.is_empty() {
            bail!("{}", faults.join("\n"));
        }
        Ok(())
    }
}
