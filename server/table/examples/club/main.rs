//! Measures how bots play at real tables. `docs/bots.md` has the figures.
//!
//! Usage: club SERIES GAMES FIRST_SEED GAME bots=LEVEL [person=LEVEL] [KEY=VALUE]...

mod sitting;

use std::collections::BTreeMap;

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Frame, Mark, SeatId, Tone};

use self::sitting::{Result, Script, Sitting};

type Counts<K> = BTreeMap<K, u32>;

struct Series {
    seeds: std::ops::Range<u64>,
    game: String,
    options: String,
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [name, games, first, game, options @ ..] = &words[..] else {
        return Err(
            "usage: club alliances|talk|deals|strength|tricks|endings GAMES FIRST_SEED GAME [KEY=VALUE]..."
                .into(),
        );
    };
    let first: u64 = first.parse()?;
    let seeds = first..first + games.parse::<u64>()?;
    let series = Series { seeds, game: game.clone(), options: options.join(" ") };
    match name.as_str() {
        "alliances" => series.alliances(),
        "talk" => series.talk(),
        "deals" => {
            series.scripts(&[("ignoring offers", Script::Aloof), ("dealing", Script::Dealer)])
        }
        "strength" => series.scripts(&[("the person", Script::Aloof)]),
        "tricks" => {
            let mut tricks = vec![
                ("standing still", Script::Idle),
                ("false peace", Script::Liar),
                ("peace with all", Script::Pacifist),
            ];
            let hoards = [("pact and hoard", Script::Hoarder), ("first strike", Script::Striker)];
            tricks.extend(hoards.into_iter().filter(|_| game == "cities"));
            series.scripts(&tricks)
        }
        "endings" => series.endings(),
        _ => Err(format!("there is no series {name:?}").into()),
    }
}

impl Series {
    /// The person's seat turns with the seed.
    fn play(&self, seed: u64, script: Script) -> Result<(Sitting, SeatId)> {
        let seats = brink_rules::by_id(&self.game)?.info().usual_players;
        let seat = SeatId((seed % u64::from(seats)) as u8);
        Ok((Sitting::play(&self.game, &self.options, seed, (seat, script))?, seat))
    }

    fn scores(&self, frame: &Frame) -> Result<Vec<u32>> {
        Ok(brink_rules::by_id(&self.game)?.scores_in(&frame.view))
    }

    fn alliances(&self) -> Result<()> {
        let (mut tally, rules) = (Alliances::default(), brink_rules::by_id(&self.game)?);
        for seed in self.seeds.clone() {
            let (sitting, _) = self.play(seed, Script::Dealer)?;
            tally.failing.clear();
            for pair in sitting.frames.windows(2) {
                let [before, after] = [&pair[0], &pair[1]].map(|it| rules.board_in(&it.view));
                let (before, after) = before.zip(after).ok_or("the game has no map")?;
                tally.count_centres(&before, &after, &self.scores(&pair[0])?);
                if before.phase.kind() == brink_maps::PhaseKind::Movement {
                    tally.count_orders(&before, &pair[1]);
                }
            }
        }
        for (power, openings) in &tally.openings {
            let most = openings.values().max().unwrap_or(&0);
            println!("{power}: {} openings, the commonest {most} times", openings.len());
        }
        println!("supports: {} of {} for another power", tally.foreign_supports, tally.supports);
        println!(
            "longest run of one failing move, outside its own centres: {}",
            tally.longest_failure
        );
        println!(
            "from 14 centres: {} taken from the leader, {} from each other",
            tally.from_leader, tally.from_others
        );
        Ok(())
    }

    fn talk(&self) -> Result<()> {
        let mut seasons = Counts::new();
        for seed in self.seeds.clone() {
            let (sitting, seat) = self.play(seed, Script::Idle)?;
            let mut titles = BTreeMap::new();
            for frame in &sitting.frames {
                let is_moves = frame.title.ends_with("moves") || frame.title.starts_with("Turn");
                if is_moves && !frame.over && self.scores(frame)?[seat.index()] > 0 {
                    let heard = sitting
                        .chat
                        .iter()
                        .filter(|it| it.seat.is_some() && it.phase == frame.title);
                    titles.insert(&frame.title, heard.count());
                }
            }
            titles.into_values().for_each(|heard| *seasons.entry(heard).or_default() += 1);
            if self.seeds.clone().count() == 1 {
                sitting
                    .chat
                    .iter()
                    .for_each(|it| println!("{}, {:?}: {}", it.phase, it.author, it.text));
            }
        }
        println!("seasons, by the messages that an idle person got: {seasons:?}");
        Ok(())
    }

    fn scripts(&self, scripts: &[(&str, Script)]) -> Result<()> {
        for &(name, script) in scripts {
            let (mut wins, mut score) = (0, 0);
            for seed in self.seeds.clone() {
                let (sitting, seat) = self.play(seed, script)?;
                wins += u32::from(sitting.ending.is_some_and(|it| it.winners == [seat]));
                score += self.scores(sitting.frames.last().ok_or("no frame")?)?[seat.index()];
            }
            let mean = f64::from(score) / self.seeds.clone().count() as f64;
            println!("{name}: {wins} wins, and a mean score of {mean:.1}");
        }
        Ok(())
    }

    fn endings(&self) -> Result<()> {
        let (mut endings, mut classes, mut kinds) = (Counts::new(), Counts::new(), Counts::new());
        for seed in self.seeds.clone() {
            let (sitting, _) = self.play(seed, Script::Dealer)?;
            let ending = sitting.ending.ok_or("the game did not end")?;
            *endings
                .entry(format!("{:?} for {}", ending.kind, ending.winners.len()))
                .or_default() += 1;
            for winner in ending.winners.iter().filter(|_| self.game == "nwo") {
                *classes
                    .entry(format!("{:?}", brink_maps::world().powers()[winner.index()].class))
                    .or_default() += 1;
            }
            for line in sitting.frames.into_iter().flat_map(|frame| frame.report.lines) {
                *kinds.entry(line.kind).or_default() += 1;
            }
        }
        println!("endings: {endings:?}\nwinning places: {classes:?}\nreport lines: {kinds:?}");
        Ok(())
    }
}

#[derive(Default)]
struct Alliances {
    openings: BTreeMap<String, Counts<Vec<String>>>,
    supports: u32,
    foreign_supports: u32,
    failing: Counts<[ProvinceId; 2]>,
    longest_failure: u32,
    from_leader: u32,
    from_others: u32,
}

impl Alliances {
    fn count_orders(&mut self, before: &BoardView, after: &Frame) {
        let (mut openings, mut failing) = (BTreeMap::<_, Vec<_>>::new(), Counts::new());
        for line in &after.report.lines {
            let Some(seat) = line.power.and_then(|power| before.seat_of(power)) else { continue };
            openings.entry(line.power).or_default().push(line.order.clone());
            for mark in &line.marks {
                match *mark {
                    Mark::Support { from, .. } => {
                        self.supports += 1;
                        self.foreign_supports += u32::from(!before.has_unit(seat, from));
                    }
                    Mark::Move { from, to, .. }
                        if line.tone == Tone::Failure && !before.owns(seat, to.province) =>
                    {
                        let ends = [from.province, to.province];
                        failing.insert(ends, self.failing.get(&ends).unwrap_or(&0) + 1);
                    }
                    _ => {}
                }
            }
        }
        self.longest_failure =
            failing.values().fold(self.longest_failure, |most, &it| most.max(it));
        self.failing = failing;
        for (power, mut orders) in openings.into_iter().filter(|_| after.step == 1) {
            orders.sort();
            let name = power.map(|it| it.to_string()).unwrap_or_default();
            *self.openings.entry(name).or_default().entry(orders).or_default() += 1;
        }
    }

    fn count_centres(&mut self, before: &BoardView, after: &BoardView, scores: &[u32]) {
        let leader = SeatId::all(scores.len()).max_by_key(|seat| scores[seat.index()]);
        let Some(leader) = leader.filter(|seat| scores[seat.index()] >= 14) else { return };
        for (centre, &power) in &before.owners {
            if after.owners.get(centre).is_some_and(|&new| new != power)
                && !after.owns(leader, *centre)
            {
                self.from_leader += u32::from(before.owns(leader, *centre));
                self.from_others += u32::from(!before.owns(leader, *centre));
            }
        }
    }
}
