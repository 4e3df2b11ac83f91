//! Nuclear Diplomacy I: accounts, capitals, missile stacks, the winter's budget and loans.

mod accounts;
mod lesson;
mod loan;

use std::collections::BTreeMap;

use brink_maps::{PowerId, ProvinceId, UnitKind};
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::{Mark, Payload};
use egui::Ui;

use self::loan::LoanForm;
use super::headlines::{self, Headline, Story};
use super::listing::Listing;
use super::presets::EUROPE;
use super::strikes;
use crate::model::{Ask, GamePanel, Icon, Ink, Scene, Situation, Standings, Token};

pub(super) const GAME: Listing = Listing {
    id: "nd1",
    panel: || Box::<Nd1>::default(),
    round: "year",
    clocks: [2.0, 1.0, 1.0],
    presets: EUROPE,
    incoming: strikes::incoming,
    headlines,
    course: &lesson::COURSE,
};

fn headlines(story: &Story) -> Option<Vec<Headline>> {
    let armed =
        story.before.view.open::<Nd1View>().ok()?.missiles.values().flatten().copied().collect();
    Some([headlines::of_a_map_with(story, armed)?, story.of_kinds(&["loan"])].concat())
}

#[derive(Default)]

struct Nd1 {
    loan: Option<LoanForm>,
}

impl GamePanel for Nd1 {
    fn scene(&self, now: &Situation) -> Option<Scene> {
        let view = now.view::<Nd1View>()?;
        let mut scene = Scene::of(&view.board)?;
        for (&power, &capital) in &view.capitals {
            scene.look(capital).capital = Some(power);
        }
        for &at in &view.struck {
            let look = scene.look(at);
            look.hatch = Some(now.palette.map.fire.gamma_multiply(0.6));
            look.notes.push("A missile lands here after the retreats".to_owned());
            scene.marks.push((Mark::Blast { at }, Ink::Draft));
        }
        add_stacks(&mut scene, &view, now);
        Some(scene)
    }

    fn plans(&self) -> bool {
        true
    }

    fn as_if_whole(&self, now: &Situation) -> Option<Payload> {
        now.amended(|view: &mut Nd1View| view.board.sight = None)
    }

    fn standings(&self, now: &Situation) -> Standings {
        let Some(view) = now.view::<Nd1View>() else { return Standings::default() };
        let missiles = |power: PowerId| {
            let known = view.board.sight.is_none() || view.board.you.contains(&power);
            let owned = view.missiles.values().flatten().filter(|&&owner| owner == power);
            known.then(|| owned.count() as i64)
        };
        Standings::of(&view.board)
            .with("Missiles", missiles)
            .with("Credits", |power| view.credits.get(&power).copied().map(i64::from))
    }

    fn controls(&mut self, ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
        let Some(view) = now.view::<Nd1View>().filter(|view| !view.opening) else { return };
        accounts::show(ui, now, &view);
        loan::show(ui, now, &view, &mut self.loan, asks);
    }

    fn draws_button(&self, label: &str) -> bool {
        label.starts_with(loan::VERB)
    }

    fn hint(&self, now: &Situation, order: &str) -> Option<String> {
        let marks = now.rules.describe(now.payload, order)?.marks;
        let stakes = strikes::at_stake(&self.scene(now)?, strikes::target(&marks)?);
        Some(format!("{stakes} It lands after the retreats, on whoever is there by then."))
    }
}

/// One token for each owner's missiles in a province, with those that the draft would build.
fn add_stacks(scene: &mut Scene, view: &Nd1View, now: &Situation) {
    let mut stacks: BTreeMap<(ProvinceId, PowerId), [usize; 2]> = BTreeMap::new();
    for (&at, owners) in &view.missiles {
        for &owner in owners {
            stacks.entry((at, owner)).or_default()[0] += 1;
        }
        if owners.iter().any(|&owner| owner != owners[0]) {
            let names = (1..).zip(owners).filter_map(|(number, &owner)| {
                Some(format!("NM{number} {}", scene.map.power(owner)?.name))
            });
            let names = names.collect::<Vec<_>>().join(", ");
            scene.look(at).notes.push(names);
        }
    }
    let described = now.standing.iter().filter_map(|order| now.rules.describe(now.payload, order));
    for mark in described.flat_map(|described| described.marks) {
        if let Mark::Build { unit } = mark
            && unit.kind == UnitKind::Missile
            && let Some(&owner) = view.board.owners.get(&unit.province())
        {
            stacks.entry((unit.province(), owner)).or_default()[1] += 1;
        }
    }
    for ((at, owner), [built, planned]) in stacks {
        let (noun, badge) = match (built, planned) {
            (1, 0) => ("missile".to_owned(), None),
            (_, 0) => (format!("missiles ({built})"), Some(built.to_string())),
            (0, _) => (format!("missiles ({planned} planned)"), Some(format!("+{planned}"))),
            _ => (
                format!("missiles ({built}, and {planned} planned)"),
                Some(format!("{built}+{planned}")),
            ),
        };
        let token = Token::new(Icon::Unit(UnitKind::Missile), Some(owner), at, &noun);
        scene.tokens.push(Token { badge, ..token });
    }
}
