//! Cities. `a1` is the first city of the first seat, `b2` the second city of the second.

mod notation;
mod rulings;
mod source;

use brink_protocol::games::cities::CitiesView;
use brink_protocol::{EndingKind, Options, SeatId, Verdict, Viewer};
use brink_rules::cities::{Cities, Plan};
use brink_rules::{Position, Rules, Seeds, Setup, Step, StoredOrder};

struct War {
    position: Position,
    last: Option<Step>,
}

fn war(players: u8, options: &str) -> War {
    let options = Options::parse(options.split_whitespace()).unwrap();
    let setup = Setup { options, players, seeds: Seeds::from_number(0) };
    War { position: Cities.start(&setup).unwrap(), last: None }
}

impl War {
    /// Plays a turn from each seat's orders, separated by semicolons. All must be legal.
    #[track_caller]
    fn turn(&mut self, orders: &[&str]) -> &mut Self {
        let mut stored = Vec::new();
        for (seat, text) in (0..).zip(orders) {
            assert_eq!(self.refusal(seat, text), "", "{text}");
            let lines = self.review(seat, text).standing.into_iter();
            stored.extend(lines.map(|text| StoredOrder { seat: SeatId(seat), text, received: 0 }));
        }
        let step = self.position.resolve(&stored);
        step.after.invariants().unwrap();
        self.position = Cities.load(&step.after.to_json()).unwrap();
        self.last = Some(step);
        self
    }

    fn review(&self, seat: u8, text: &str) -> brink_rules::Review {
        let lines: Vec<String> = text.split_terminator(';').map(str::to_owned).collect();
        Cities.review(&self.position.view(Viewer::Seat(SeatId(seat))), &lines).unwrap()
    }

    /// Why the first refused line was refused; empty if none was.
    fn refusal(&self, seat: u8, text: &str) -> String {
        let reason =
            self.review(seat, text).verdicts.into_iter().find_map(|verdict| match verdict {
                Verdict::Refused { reason } => Some(reason),
                _ => None,
            });
        reason.unwrap_or_default()
    }

    fn view(&self, viewer: Viewer) -> CitiesView {
        (*self.position.view(viewer).open::<CitiesView>().unwrap()).clone()
    }

    fn own(&self, seat: u8) -> CitiesView {
        self.view(Viewer::Seat(SeatId(seat)))
    }

    /// Each city's defences, with `x` for a ruin.
    fn defences(&self, seat: u8) -> String {
        let view = self.own(seat);
        let cities = view.own().unwrap().cities.iter().map(|city| match city.fell {
            Some(_) => "x".into(),
            None => city.stock.unwrap().defences.to_string(),
        });
        cities.collect::<Vec<_>>().join(" ")
    }

    fn nukes(&self, seat: u8) -> u32 {
        let view = self.own(seat);
        let nation = view.own().unwrap();
        nation.silos.unwrap()
            + nation.cities.iter().map(|city| city.stock.unwrap().nukes).sum::<u32>()
    }

    /// Free builds, bonus defences and bonus nukes.
    fn builds(&self, seat: u8) -> (u32, u32, u32) {
        let plan = Plan::of(&self.own(seat), &[]);
        (plan.free, plan.bonus_defences, plan.bonus_nukes)
    }

    /// The numbers of the capital and the centre of industry, from 1; 0 for none.
    fn centres(&self, seat: u8) -> [u8; 2] {
        let view = self.own(seat);
        let nation = view.own().unwrap();
        [nation.capital, nation.industry].map(|centre| centre.map_or(0, |it| it.city.number + 1))
    }

    fn report(&self, viewer: Viewer) -> Vec<String> {
        self.last.as_ref().unwrap().report(viewer).lines.into_iter().map(|line| line.text).collect()
    }

    fn ending(&self) -> Option<(EndingKind, Vec<u8>)> {
        let ending = self.position.ending()?;
        Some((ending.kind, ending.winners.iter().map(|seat| seat.0).collect()))
    }
}
