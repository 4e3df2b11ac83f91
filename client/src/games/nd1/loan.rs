//! The form for a loan, plain or tied to one build.

use brink_maps::{PhaseKind, PowerId, Unit, UnitKind, europe};
use brink_protocol::games::nd1::Nd1View;
use brink_rules::Click;
use brink_rules::nd1::{Loan, Nd1Order};
use egui::{Grid, Ui};

use crate::games::form::{credits, menu};
use crate::model::{Ask, Situation};
use crate::ui::theme;

/// How the choice tree's buttons for loans begin.
pub(super) const VERB: &str = "Lend";

pub(super) struct LoanForm {
    from: PowerId,
    to: PowerId,
    credits: u32,
    condition: Option<Unit>,
}

/// A button while the form is closed, and nothing while there is nothing to lend.
pub(super) fn show(
    ui: &mut Ui,
    now: &Situation,
    view: &Nd1View,
    form: &mut Option<LoanForm>,
    asks: &mut Vec<Ask>,
) {
    let lends = |click: &Click| matches!(click, Click::Button(label) if label.starts_with(VERB));
    if !now.choices.iter().any(|choice| choice.path.first().is_some_and(lends)) {
        *form = None;
        return;
    }
    let Some(open) = form else {
        if ui.button("Lend credits…").clicked() {
            *form = LoanForm::new(view);
        }
        return;
    };
    let done = theme::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        Grid::new("loan").num_columns(2).show(ui, |ui| open.fields(ui, view));
        ui.label(theme::caption(ui, "No rule makes the borrower pay it back."));
        ui.horizontal(|ui| {
            let lend = ui.add(theme::primary_button(ui, "Lend")).clicked();
            if lend {
                asks.push(Ask::Order(open.order(view)));
            }
            ui.button("Cancel").clicked() || lend
        })
    });
    if done.inner.inner {
        *form = None;
    }
}

fn borrowers(view: &Nd1View, lender: PowerId) -> impl Iterator<Item = PowerId> {
    view.board.powers.iter().filter(move |it| !it.eliminated && it.id != lender).map(|it| it.id)
}

impl LoanForm {
    fn new(view: &Nd1View) -> Option<Self> {
        let from = *view.board.you.first()?;
        Some(Self { from, to: borrowers(view, from).next()?, credits: 1, condition: None })
    }

    fn fields(&mut self, ui: &mut Ui, view: &Nd1View) {
        let map = europe();
        let power = |id| map.power(id).map(|power| power.name.clone()).unwrap_or_default();
        if view.board.you.len() > 1 {
            menu(ui, "From", &mut self.from, view.board.you.iter().copied(), power);
        }
        menu(ui, "To", &mut self.to, borrowers(view, self.from), power);

        let most = view.credits.get(&self.from).copied().unwrap_or(0).max(1);
        credits(ui, "Lend", &mut self.credits, most);

        let builds = builds(view, self.to);
        self.condition = self.condition.filter(|unit| builds.contains(unit));
        if !builds.is_empty() {
            let options = std::iter::once(None).chain(builds.into_iter().map(Some));
            menu(ui, "For", &mut self.condition, options, |build| match build {
                Some(unit) => format!("{}: {}", map.place_name(unit.place), unit.kind.name()),
                None => "Anything".to_owned(),
            });
        }
    }

    fn order(&self, view: &Nd1View) -> String {
        let Self { from, to, credits, condition } = *self;
        let from = (view.board.you.len() > 1).then_some(from);
        Nd1Order::Lend(Loan { from, to, credits, condition }).to_string()
    }
}

/// What a borrower might build this winter. Under fog, any unseen centre might be theirs.
fn builds(view: &Nd1View, borrower: PowerId) -> Vec<Unit> {
    let board = &view.board;
    let winter = board.phase.kind() == PhaseKind::Adjustments;
    let unseen = |centre| board.sight.as_ref().is_some_and(|sight| !sight.contains(&centre));
    let theirs = |&centre: &_| board.owners.get(&centre) == Some(&borrower) || unseen(centre);
    let sites = europe().centres().filter(|centre| winter && theirs(centre));
    let units = sites.flat_map(|centre| {
        let empty = board.units.iter().all(|piece| piece.unit.province() != centre);
        let kinds = [UnitKind::Army, UnitKind::Fleet].into_iter().filter(move |_| empty);
        kinds.chain([UnitKind::Missile]).flat_map(move |kind| {
            europe()[centre].places(kind).map(move |place| Unit::new(kind, place))
        })
    });
    units.collect()
}
