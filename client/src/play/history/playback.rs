//! Which steps the map plays out.

use brink_protocol::{Frame, Viewer};

use super::report;
use crate::board::MapView;
use crate::play::pass::Pass;

/// A leap over more steps than this is a search through history, and is not played.
const LONGEST_LEAP: u32 = 3;

#[derive(Default)]
pub(in crate::play) struct Playback {
    shown: Option<(u32, Viewer)>,
}

impl Playback {
    /// Plays the steps that have come since the last pass.
    pub fn follow(&mut self, pass: &Pass, view: &mut MapView) {
        let frame = pass.now.model.frame;
        let Some(last) = self.shown.replace((frame.step, frame.viewer)) else { return };
        match frame.step.checked_sub(last.0) {
            Some(0) => {}
            Some(1..=LONGEST_LEAP) => {
                (last.0 + 1..=frame.step).for_each(|step| play(pass, view, step))
            }
            _ => view.skip(),
        }
    }
}

/// Plays the last turn once more.
pub(in crate::play) fn again(pass: &Pass, view: &mut MapView) {
    let steps: Vec<u32> = report::last_turn(pass).map(|frame| frame.step).collect();
    steps.into_iter().rev().for_each(|step| play(pass, view, step));
}

fn play(pass: &Pass, view: &mut MapView, step: u32) {
    let model = pass.now.model;
    let frame = |step: u32| model.recent.iter().chain([model.frame]).rfind(|it| it.step == step);
    let scene = |frame: &Frame| pass.looking_back(frame, |then| pass.scene_of(then))?;
    if let Some((before, after)) = step.checked_sub(1).and_then(frame).zip(frame(step))
        && let Some((from, to)) = scene(before).zip(scene(after))
    {
        view.play(from, to, report::marks(after).collect());
    }
}
