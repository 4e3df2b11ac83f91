//! A tournament's standings. Ties go to the best single round, then the next best, and so on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use brink_protocol::TableId;
use brink_protocol::club::Logged;
use brink_protocol::tournament::{Board, Entry, RoundScore, Sheet};

use crate::tournament::Round;
use crate::{GameResult, Player, Tournament};

/// What the server knows of a tournament's games and people.
#[derive(Default)]
pub struct Facts {
    /// Those whose ends the spectators have seen.
    pub results: BTreeMap<TableId, GameResult>,
    pub names: BTreeMap<Player, String>,
    /// Banned or deleted.
    pub barred: BTreeSet<Player>,
}

impl Facts {
    fn name(&self, player: Player) -> String {
        self.names.get(&player).cloned().unwrap_or_default()
    }
}

/// Sums that differ only by rounding are equal.
fn exact(points: f64) -> i64 {
    (points * 1e6).round() as i64
}

impl Tournament {
    /// Absent for someone who had no board.
    fn played(&self, round: &Round, entrant: usize, facts: &Facts) -> Option<RoundScore> {
        let board = round.boards.iter().find(|board| board.seats.contains(&Some(entrant)))?;
        let Some(result) = facts.results.get(&board.table) else {
            return Some(RoundScore::Pending);
        };
        let own =
            result.placings.iter().find(|it| it.player == Some(self.entrants[entrant].player));
        Some(own.filter(|it| !it.left).map_or(RoundScore::Left, |it| RoundScore::Played(it.points)))
    }

    fn bye(&self, round: &Round, facts: &Facts) -> RoundScore {
        let seated = round.boards.iter().flat_map(|board| board.seats.iter().flatten());
        let scores: Vec<_> = seated.filter_map(|&it| self.played(round, it, facts)).collect();
        if scores.contains(&RoundScore::Pending) {
            return RoundScore::Pending;
        }
        RoundScore::Bye(
            scores.iter().map(RoundScore::points).sum::<f64>() / scores.len().max(1) as f64,
        )
    }

    /// By entrant, and then by round.
    fn scores(&self, facts: &Facts) -> Vec<Vec<RoundScore>> {
        let mut scores = vec![Vec::new(); self.entrants.len()];
        for round in &self.rounds {
            let bye = self.bye(round, facts);
            for (entrant, own) in scores.iter_mut().enumerate() {
                let otherwise =
                    if round.byes.contains(&entrant) { bye.clone() } else { RoundScore::Absent };
                own.push(self.played(round, entrant, facts).unwrap_or(otherwise));
            }
        }
        for it in &self.corrections {
            scores[it.entrant][it.round] = RoundScore::Corrected(it.points);
        }
        scores
    }

    /// By entrant: the greater is the better.
    fn merits(&self, scores: &[Vec<RoundScore>]) -> Vec<(bool, i64, Vec<i64>)> {
        let top = self.rounds.last().and_then(|round| round.boards.iter().find(|it| it.top));
        let finalists = top.into_iter().flat_map(|board| board.seats.iter().flatten());
        let last = |entrant: usize| scores[entrant].last().map_or(0, |it| exact(it.points()));
        let best = finalists.clone().map(|&it| last(it)).max().filter(|&it| it > 0);
        let merit = |(entrant, own): (usize, &Vec<RoundScore>)| {
            let mut rounds: Vec<i64> = own.iter().map(|it| exact(it.points())).collect();
            rounds.sort_unstable_by_key(|&it| Reverse(it));
            let champion =
                finalists.clone().any(|&it| it == entrant) && Some(last(entrant)) == best;
            (champion, exact(own.iter().map(RoundScore::points).sum()), rounds)
        };
        scores.iter().enumerate().map(merit).collect()
    }

    /// The best first, and of equals the first to register.
    pub(crate) fn ranking(&self, facts: &Facts) -> Vec<usize> {
        best_first(&self.merits(&self.scores(facts)))
    }

    /// Leaving a game undoes a check-in that came before it.
    pub(crate) fn is_checked_in(&self, entrant: usize, facts: &Facts) -> bool {
        self.entrants[entrant].checked_in.is_some_and(|since| {
            self.rounds[since..]
                .iter()
                .all(|it| self.played(it, entrant, facts) != Some(RoundScore::Left))
        })
    }

    pub fn sheet(&self, facts: &Facts) -> Sheet {
        let scores = self.scores(facts);
        let merits = self.merits(&scores);
        let name = |entrant: usize| facts.name(self.entrants[entrant].player);
        let entry = |entrant: usize| Entry {
            rank: 1 + merits.iter().filter(|&it| *it > merits[entrant]).count() as u32,
            name: name(entrant),
            checked_in: self.is_checked_in(entrant, facts),
            total: scores[entrant].iter().fold(0.0, |total, it| total + it.points()),
            rounds: scores[entrant].clone(),
        };
        let board = |board: &crate::tournament::Board| Board {
            table: board.table,
            top: board.top,
            over: facts.results.contains_key(&board.table),
            seats: self
                .titles
                .iter()
                .cloned()
                .zip(board.seats.iter().map(|it| it.map(name)))
                .collect(),
        };
        let corrections = self.corrections.iter().map(|it| {
            let (who, round) = (name(it.entrant), it.round + 1);
            (
                it.at,
                facts.name(self.director),
                format!("Set {who}'s score in round {round} to {}: {}", it.points, it.reason),
            )
        });
        let called_off = self.called_off.map(|(by, at)| {
            let by = if by == self.director { facts.name(by) } else { "A moderator".to_owned() };
            (at, by, "Called off the remaining rounds".to_owned())
        });
        let log = corrections.chain(called_off);
        Sheet {
            summary: self.summary(facts.name(self.director)),
            standings: best_first(&merits).into_iter().map(entry).collect(),
            boards: self
                .rounds
                .iter()
                .map(|round| round.boards.iter().map(board).collect())
                .collect(),
            log: log.map(|(at, by, what)| Logged { at, by, what }).collect(),
        }
    }
}

/// A name that a spreadsheet would take for a formula gets an apostrophe before it. Every name is
/// quoted, since some spreadsheets split at semicolons.
pub fn to_csv(sheet: &Sheet) -> csv::Result<String> {
    let mut text = Vec::new();
    let mut out =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(&mut text);
    let rounds = (1..=sheet.boards.len()).map(|round| format!("round {round}"));
    out.write_record(["rank", "name", "total"].map(String::from).into_iter().chain(rounds))?;
    for Entry { rank, name, total, rounds, .. } in &sheet.standings {
        let guard = if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            "'"
        } else {
            ""
        };
        let scores = rounds.iter().map(|score| match score {
            RoundScore::Absent | RoundScore::Pending => String::new(),
            score => format!("{:.2}", score.points()),
        });
        out.write_record(
            [rank.to_string(), format!("{guard}{name}"), format!("{total:.2}")]
                .into_iter()
                .chain(scores),
        )?;
    }
    out.flush()?;
    drop(out);
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn best_first(merits: &[impl Ord]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..merits.len()).collect();
    order.sort_by_key(|&it| Reverse(&merits[it]));
    order
}

#[cfg(test)]
mod tests {
    use brink_protocol::Time;
    use brink_protocol::tournament::Format;

    use super::*;
    use crate::Placing;

    /// Five players at boards of two, each of whom scores `points`.
    fn played(format: Format, points: impl Fn(usize, Player) -> f64) -> (Tournament, Facts) {
        let format = Format { rounds: vec![Time(0); 3], ..format };
        let mut it = Tournament::new(TableId::derive(b""), 9, format, vec!["A".into(), "B".into()]);
        let names = ["=1+1", "Bo, \"Jr\"", "Cy", "Di", "Ed"].map(String::from);
        let mut facts = Facts { names: (0..).zip(names).collect(), ..Facts::default() };
        for player in 0..5 {
            it.register(player, true).and_then(|()| it.check_in(player, true)).unwrap();
        }
        for round in 0..3 {
            it.seat_next_round(&facts, [round as u8; 32]).unwrap();
            for (table, seats) in it.latest_boards() {
                let placing = |player: Option<Player>| Placing {
                    player,
                    points: player.map_or(0.0, |it| points(round, it)),
                    ..Placing::default()
                };
                let placings = seats.into_iter().map(placing).collect();
                facts.results.insert(
                    table,
                    GameResult { game: String::new(), ended: Time(0), rated: false, placings },
                );
            }
        }
        (it, facts)
    }

    #[test]
    fn nobody_has_two_byes_and_a_bye_scores_the_rounds_mean() {
        let (it, facts) = played(Format { byes: true, ..Format::default() }, |_, _| 50.0);
        let all = it.sheet(&facts).standings;
        let byes = all
            .iter()
            .map(|it| it.rounds.iter().filter(|it| **it == RoundScore::Bye(50.0)).count());
        assert_eq!((byes.clone().max(), byes.sum::<usize>()), (Some(1), 3));
        assert!(all.iter().all(|it| (it.rank, it.total) == (1, 150.0)));
    }

    #[test]
    fn the_top_board_decides_the_winner_and_the_best_round_breaks_ties() {
        let table = [
            [90.0, 60.0, 10.0, 30.0, 0.0],
            [90.0, 60.0, 50.0, 30.0, 0.0],
            [10.0, 20.0, 0.0, 0.0, 0.0],
        ];
        let (it, facts) = played(Format { top_board: true, ..Format::default() }, |round, who| {
            table[round][who as usize]
        });
        assert_eq!(it.ranking(&facts), [1, 0, 2, 3, 4]);
    }

    #[test]
    fn a_correction_counts_and_is_logged_and_names_stay_text() {
        let (mut it, facts) = played(Format::default(), |_, who| if who == 1 { 1.0 } else { 0.0 });
        (0..2).for_each(|_| it.correct(0, (1, 7.5), "A slip".into(), Time(1)).unwrap());
        assert!(it.correct(0, (1, f64::NAN), String::new(), Time(1)).is_err());
        let sheet = it.sheet(&facts);
        assert_eq!(
            sheet.log.iter().map(|it| &it.what).collect::<Vec<_>>(),
            ["Set =1+1's score in round 2 to 7.5: A slip"]
        );
        let text = to_csv(&sheet).unwrap();
        assert_eq!(text.lines().nth(1), Some("1,\"'=1+1\",7.50,0.00,7.50,0.00"));
        assert_eq!(text.lines().nth(2), Some("2,\"Bo, \"\"Jr\"\"\",3.00,1.00,1.00,1.00"));
    }
}
