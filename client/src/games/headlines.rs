//! The few things in a step that matter to one viewer. They come from that viewer's own frames, so
//! they can tell nothing new.

use brink_maps::{Map, PowerId, ProvinceId, UnitKind};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Frame, Mark, ReportLine, SeatId, TableInfo, Tone};
use brink_rules::Rules;

use super::strikes;
use crate::ui::wording;

/// From the lightest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It happened to others.
    World,
    Gain,
    Loss,
    Betrayal,
    /// The viewer was fired at.
    Struck,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Headline {
    pub text: String,
    pub weight: Weight,
    pub strike: Option<Salvo>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Salvo {
    pub by: SeatId,
    pub at: Option<SeatId>,
    pub nukes: u32,
}

impl Headline {
    pub(super) fn new(weight: Weight, text: impl Into<String>) -> Self {
        Self { text: text.into().trim_end_matches('.').to_owned(), weight, strike: None }
    }
}

/// One step.
pub(super) struct Story<'a> {
    pub rules: &'static dyn Rules,
    pub table: &'a TableInfo,
    pub before: &'a Frame,
    pub after: &'a Frame,
    pub seat: Option<SeatId>,
}

impl Story<'_> {
    fn lines(&self) -> impl Iterator<Item = &ReportLine> {
        self.after.report.lines.iter()
    }

    /// Who fired at whom. `place` is what was aimed at.
    pub fn salvo(&self, salvo: Salvo, place: &str) -> Headline {
        let name = |seat| wording::seat_name(self.table, seat);
        let (own, hit) = (Some(salvo.by) == self.seat, salvo.at.is_some() && salvo.at == self.seat);
        let who = if own { "You fire".to_owned() } else { format!("{} fires", name(salvo.by)) };
        let many = if salvo.nukes > 1 { format!(" {} nukes", salvo.nukes) } else { String::new() };
        let whom = match salvo.at.filter(|&at| at != salvo.by) {
            Some(_) if hit => "you, in ".to_owned(),
            Some(seat) => format!("{}, in ", name(seat)),
            None => String::new(),
        };
        let weight = match (own, hit) {
            (true, _) => Weight::Gain,
            (_, true) => Weight::Struck,
            _ => Weight::World,
        };
        let text = format!("{who}{many} at {whom}{place}");
        Headline { strike: Some(salvo), ..Headline::new(weight, text) }
    }

    /// Broken deals, and the report's other alarms as they stand, but for those already `told`.
    pub fn alarms(&self, told: impl Fn(&ReportLine) -> bool) -> impl Iterator<Item = Headline> {
        let alarms = self.lines().filter(move |line| line.tone == Tone::Alarm && !told(line));
        alarms.map(|line| match line.kind.as_str() {
            "deal_broken" => Headline::new(Weight::Betrayal, &line.text),
            _ => Headline::new(Weight::World, lead(line)),
        })
    }

    /// The lines of some kinds as they stand, weightier where they name the viewer.
    pub fn of_kinds(&self, kinds: &[&str]) -> Vec<Headline> {
        let own = self.seat.map(|seat| wording::seat_name(self.table, seat));
        let weight = |text: &str| match own.is_some_and(|own| text.contains(own)) {
            true => Weight::Gain,
            false => Weight::World,
        };
        let lines = self.lines().filter(|line| kinds.contains(&line.kind.as_str()));
        lines.map(|line| Headline::new(weight(lead(line)), lead(line))).collect()
    }
}

/// The first sentence. The rest, such as a vote's roll call, is for the report.
fn lead(line: &ReportLine) -> &str {
    line.text.split(". ").next().unwrap_or_default()
}

/// For a game whose missiles are among the board's units.
pub(super) fn of_a_map(story: &Story) -> Option<Vec<Headline>> {
    let board = story.rules.board_in(&story.before.view)?;
    let armed = board.units.iter().filter(|piece| is_weapon(piece.unit.kind));
    of_a_map_with(story, armed.filter_map(|piece| piece.owner).collect())
}

/// `armed` are the powers that had a missile already.
pub(super) fn of_a_map_with(story: &Story, mut armed: Vec<PowerId>) -> Option<Vec<Headline>> {
    let before = story.rules.board_in(&story.before.view)?;
    let (after, map) = (story.rules.board_in(&story.after.view)?, brink_maps::by_id(&before.map)?);
    let (mut news, targets) = launches(story, &before, map);
    news.extend(centres(story, [&before, &after], map));
    for line in story.lines().filter(|line| line.tone != Tone::Failure) {
        if let (Some(power), [Mark::Build { unit }]) = (line.power, &line.marks[..])
            && is_weapon(unit.kind)
            && !armed.contains(&power)
        {
            armed.push(power);
            let (kind, place) = (unit.kind.name(), map.place_name(unit.place));
            let who = match story.seat.is_some() && before.seat_of(power) == story.seat {
                true => "You now have".to_owned(),
                false => format!("{} now has", map.power(power)?.name),
            };
            news.push(Headline::new(Weight::World, format!("{who} a {kind}, in {place}")));
        }
    }
    news.extend(story.alarms(|line| {
        strikes::target(&line.marks).is_some()
            || line.involved.iter().any(|it| targets.contains(it))
    }));
    Some(news)
}

fn is_weapon(kind: UnitKind) -> bool {
    matches!(kind, UnitKind::Missile | UnitKind::Nuke)
}

/// With their targets. A blast whose launch was earlier or unseen is told by itself.
fn launches(story: &Story, board: &BoardView, map: &Map) -> (Vec<Headline>, Vec<ProvinceId>) {
    let victim = |at: ProvinceId| {
        let there = board.units.iter().find(|piece| piece.unit.province() == at);
        board.seat_of(there.and_then(|it| it.owner).or(board.owners.get(&at).copied())?)
    };
    let mut lines: Vec<_> =
        story.lines().filter_map(|line| Some((line, strikes::target(&line.marks)?))).collect();
    lines.sort_by_key(|(line, _)| line.power.is_none());
    let (mut news, mut targets) = (Vec::new(), Vec::new());
    for (line, at) in lines {
        let (by, place) = (line.power.and_then(|it| board.seat_of(it)), map.place_name(at));
        match by {
            Some(by) if line.tone == Tone::Failure => {
                let who = wording::seat_name(story.table, by);
                news.push(Headline::new(Weight::World, format!("{who}'s strike on {place} fails")));
                continue;
            }
            Some(by) => news.push(story.salvo(Salvo { by, at: victim(at), nukes: 1 }, &place)),
            None if targets.contains(&at) => {}
            None if story.seat.is_some() && victim(at) == story.seat => {
                news.push(Headline::new(Weight::Struck, format!("You are hit, in {place}")));
            }
            None => news.push(Headline::new(Weight::World, format!("{place} is hit"))),
        }
        targets.push(at);
    }
    (news, targets)
}

/// The viewer's own or, for someone with no seat, those that one power took from another.
fn centres(story: &Story, [before, after]: [&BoardView; 2], map: &Map) -> Vec<Headline> {
    let Some(seat) = story.seat else {
        let was_held =
            |line: &&ReportLine| line.involved.iter().any(|it| before.owners.contains_key(it));
        let taken = story.lines().filter(|line| line.kind == "capture").filter(was_held);
        return taken.map(|line| Headline::new(Weight::World, &line.text)).collect();
    };
    let changes = |weight, verb, [has, lacks]: [&BoardView; 2], word| {
        let centres = has.owners.keys().filter(|&&it| has.owns(seat, it) && !lacks.owns(seat, it));
        let names = centres.map(|&centre| {
            let other = lacks.owners.get(&centre).and_then(|&power| map.power(power));
            let other = other.map(|power| format!(" {word} {}", power.name)).unwrap_or_default();
            map.place_name(centre) + &other
        });
        let names = wording::listed(names, 4, "and");
        (!names.is_empty()).then(|| Headline::new(weight, format!("You {verb} {names}")))
    };
    let won = changes(Weight::Gain, "take", [after, before], "from");
    won.into_iter().chain(changes(Weight::Loss, "lose", [before, after], "to")).collect()
}
