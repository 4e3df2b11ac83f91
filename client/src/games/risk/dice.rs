//! Dice: drawing them, and checking at the end that they were the ones promised.

use brink_protocol::games::risk::{DiceRecord, DiceSeed};
use brink_protocol::{Frame, Mark, ReportLine};
use brink_rules::risk::{DiceFault, verify_dice};
use egui::{Color32, Sense, Ui, Vec2};

use crate::board::icons;
use crate::model::Situation;
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;

/// A face with no pips is a die that has yet to be rolled.
fn face(ui: &mut Ui, side: f32, pips: u8, fill: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    ui.painter().extend(icons::die(rect, pips, fill, theme::ink_on(fill)));
    if pips == 0 {
        let (font, ink) = (theme::strong_font(side * 0.6), theme::ink_on(fill));
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, "?", font, ink);
    }
}

/// The attacker's red dice against the defender's white one. The attacker's lesser dice fade.
fn contest(ui: &mut Ui, side: f32, attacker: &[u8], defender: u8) {
    ui.scope(|ui| {
        let palette = theme::palette(ui);
        ui.spacing_mut().item_spacing.x = size::TIGHT;
        for &pips in attacker {
            let fade = if Some(&pips) == attacker.iter().max() { 0.0 } else { 0.55 };
            face(ui, side, pips, palette.danger_fill.lerp_to_gamma(palette.control, fade));
        }
        ui.label(theme::caption(ui, "v"));
        face(ui, side, defender, theme::DARK.text);
    });
}

pub(super) fn unrolled(ui: &mut Ui, dice: usize) {
    contest(ui, 20.0, &vec![0; dice], 0);
}

fn rolled(line: &ReportLine) -> Option<(&[u8], &[u8])> {
    line.marks.iter().find_map(|mark| match mark {
        Mark::Dice { attacker, defender, .. } => Some((&attacker[..], &defender[..])),
        _ => None,
    })
}

/// The latest battle, which stays in sight while the log moves on.
pub(super) fn last_battle(ui: &mut Ui, now: &Situation) {
    let shown = now.model.frame;
    let earlier = now.model.recent.iter().filter(|frame| frame.step < shown.step);
    let mut lines = earlier.chain([shown]).flat_map(|frame| &frame.report.lines).rev();
    let battle = lines.find_map(|line| match rolled(line)? {
        (attacker @ [_, ..], &[defender]) => Some((line, attacker, defender)),
        _ => None,
    });
    let Some((line, attacker, defender)) = battle else { return };
    theme::card(ui).inner_margin(size::GAP).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            contest(ui, 28.0, attacker, defender);
            let won = attacker.iter().any(|&die| die > defender);
            ui.label(theme::strong(ui, if won { "Taken" } else { "Held" }));
        });
        ui.label(theme::caption(ui, &line.text));
    });
}

/// Remembers what this client was shown, so that the end of the game cannot rewrite it.
#[derive(Default)]
pub(super) struct Witness {
    step: Option<u32>,
    /// An honest server's accounts all extend one another, and so make one.
    accounts: Vec<DiceRecord>,
    seed: Option<DiceSeed>,
    verdict: Option<Result<usize, DiceFault>>,
}

impl Witness {
    pub fn follow(&mut self, frame: &Frame, record: &DiceRecord) {
        if self.step.replace(frame.step) == Some(frame.step) {
            return;
        }
        // The dice that the report shows must be the last ones in the record.
        let reported = frame.report.lines.iter().filter_map(rolled);
        let reported: Vec<u8> =
            reported.flat_map(|(attacker, defender)| [attacker, defender].concat()).collect();
        let earlier = &record.rolls[..record.rolls.len().saturating_sub(reported.len())];
        self.note(DiceRecord { rolls: [earlier, &reported].concat(), ..record.clone() });
        self.note(record.clone());
        self.seed = self.seed.or(record.seed);
        if self.seed.is_some() {
            let mut checked = self.accounts.iter().map(|account| verify_dice(account, self.seed));
            self.verdict = Some(checked.try_fold(0, |most, rolls| Ok(rolls?.max(most))));
        }
    }

    fn note(&mut self, new: DiceRecord) {
        let agrees = |old: &&mut DiceRecord| {
            old.commitment == new.commitment
                && old.rolls.iter().zip(&new.rolls).all(|(a, b)| a == b)
        };
        match self.accounts.iter_mut().find(agrees) {
            Some(old) if old.rolls.len() < new.rolls.len() => *old = new,
            Some(_) => {}
            None => self.accounts.push(new),
        }
    }

    pub fn verdict(&self, ui: &mut Ui) {
        let palette = theme::palette(ui);
        let (words, colour) = match &self.verdict {
            None => return,
            Some(Ok(0)) => {
                ("✓ No dice were rolled, and the seed matches its hash.".into(), palette.success)
            }
            Some(Ok(rolls)) => (
                format!(
                    "✓ Dice verified: all {rolls} rolls follow from the seed fixed at the start."
                ),
                palette.success,
            ),
            Some(Err(fault)) => (format!("The dice do not check out. {fault}."), palette.danger),
        };
        let seed: String =
            self.seed.iter().flat_map(|seed| seed.0).map(|byte| format!("{byte:02x}")).collect();
        theme::notice(ui, words, colour).tip(format!("Seed: {seed}"));
    }
}
