//! The spectators' delay. Everything that anyone without a seat learns of a started game, on any
//! route, is read from the [`Feed`], which only [`Feed::advance`] moves.
//!
//! What waits is a queue of small rows, one for each step or change. So holding something back
//! costs the same however much is held already, and no step is read until it is shown.

mod standing;

use std::collections::VecDeque;
use std::ops::Range;

use brink_protocol::{Audience, Refused, Stage, TableSettings, Time};
use serde::{Deserialize, Serialize};

use crate::play::{Played, Stamp, one_more_extension};
use crate::stored::{Tracked, part, to_json};
use crate::talk::Message;
pub(crate) use standing::{SeatStanding, Standing};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Held {
    stamp: Stamp,
    news: News,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Step(StepSummary),
    /// A change to the standing.
    Standing(Standing),
}

/// What the lobby, the webhook and the game master need of a step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepSummary {
    pub at: Time,
    pub title: String,
    /// The deadline that it opened.
    pub deadline: Option<Time>,
    /// The step that taking it back returns to.
    pub reopens: Option<u32>,
    over: bool,
}

impl Held {
    pub fn step(played: &Played, reopens: Option<u32>) -> Self {
        let (stamp, deadline) = (played.head.stamp, played.head.deadline);
        let (title, over) = (played.decision.title.clone(), played.position.ending().is_some());
        Self {
            stamp,
            news: News::Step(StepSummary { at: stamp.at, title, deadline, reopens, over }),
        }
    }
}

/// The newest step whose seconds have passed. Seasons are counted from it: counted from the live
/// game, the moment of a release would announce that a phase had just resolved.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Horizon {
    season: u32,
    over: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Feed {
    /// The table as spectators see it. Absent before the start, when nothing is held back.
    standing: Tracked<Option<Standing>>,
    /// The last step that is out.
    step: Tracked<Option<StepSummary>>,
    /// How many steps, messages and held rows are out.
    steps: Tracked<u32>,
    messages: Tracked<usize>,
    released: Tracked<u32>,
    /// How many held rows have waited their seconds.
    ripe: Tracked<u32>,
    horizon: Tracked<Option<Horizon>>,
    /// The time to which the clock was last set back.
    set_back_to: Tracked<Option<Time>>,
    /// The game master's extensions since the last step came out.
    extensions: Tracked<u8>,

    /// The rows from `released` on.
    #[serde(skip)]
    held: VecDeque<Held>,
    /// The standing once all of those are out.
    #[serde(skip)]
    live: Option<Standing>,
    /// The numbers of the rows that are in the store.
    #[serde(skip)]
    stored: Range<u32>,
}

part!(Feed { standing, step, steps, messages, released, ripe, horizon, set_back_to, extensions }
    beside { held, live, stored });

impl Feed {
    /// That a game has started, who sits where and what was said before are known at once.
    pub fn start(&mut self, standing: Standing, messages: usize) {
        self.live = Some(standing.clone());
        self.standing.set(Some(standing));
        self.messages.set(messages);
    }

    /// Takes the held rows from the store, and then those that were in the snapshot.
    pub fn supply(&mut self, rows: Vec<Held>, from_snapshot: Vec<Held>) {
        self.stored = *self.released..*self.released + rows.len() as u32;
        self.held = rows.into_iter().chain(from_snapshot).collect();
        self.live = self.standing.clone();
        for held in &self.held {
            if let (Some(live), News::Standing(change)) = (&mut self.live, &held.news) {
                live.apply(change);
            }
        }
    }

    /// Makes up for the first format, which held no row for a step. `steps` begin with the last
    /// that is out, if any is.
    pub fn adopt_steps(&mut self, mut steps: impl Iterator<Item = Held>) {
        if *self.steps > 0
            && let Some(Held { stamp, news: News::Step(step) }) = steps.next()
        {
            self.horizon.set(Some(Horizon { season: stamp.season, over: step.over }));
            self.step.set(Some(step));
        }
        let mut all: Vec<Held> = steps.chain(self.held.drain(..)).collect();
        all.sort_by_key(|held| (held.stamp.at, held.stamp.season));
        self.held = all.into();
    }

    /// Whether the rows that it was given are all that its state speaks of.
    pub fn is_whole(&self, steps: u32, messages: usize) -> bool {
        let held_steps = self.held().filter(|held| matches!(held.news, News::Step(_))).count();
        *self.steps as usize + held_steps == steps as usize
            && *self.messages <= messages
            && (*self.released..=self.end()).contains(&self.ripe)
    }

    pub fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()
    }

    pub fn shows_the_end(&self) -> bool {
        self.standing().is_some_and(|standing| standing.stage == Stage::Finished)
    }

    pub fn step(&self) -> Option<&StepSummary> {
        self.step.as_ref()
    }

    pub fn steps(&self) -> u32 {
        *self.steps
    }

    /// Absent before the start, when every message is out.
    pub fn messages(&self) -> Option<usize> {
        self.standing().map(|_| *self.messages)
    }

    pub fn held(&self) -> impl Iterator<Item = &Held> {
        self.held.iter()
    }

    fn end(&self) -> u32 {
        *self.released + self.held.len() as u32
    }

    pub fn hold(&mut self, held: Held) {
        self.held.push_back(held);
    }

    /// Holds back whatever differs from the last standing.
    pub fn hold_standing(&mut self, standing: Standing, stamp: Stamp) {
        if let Some(was) = self.live.as_ref().filter(|was| **was != standing) {
            self.hold(Held { stamp, news: News::Standing(standing.since(was)) });
            self.live = Some(standing);
        }
    }

    /// The rows that the store lacks, and the first that it must keep if that has moved.
    pub fn take_unstored(&mut self) -> (Vec<(u32, String)>, Option<u32>) {
        let kept = *self.released..self.end();
        let stored = std::mem::replace(&mut self.stored, kept.clone());
        let first = stored.end.max(kept.start);
        let rows = (first..).zip(self.held.range((first - kept.start) as usize..).map(to_json));
        (rows.collect(), (!stored.is_empty() && stored.start < kept.start).then_some(kept.start))
    }

    pub fn has_unstored(&self) -> bool {
        self.end() > self.stored.end
    }

    /// The clock has been set back. Whatever bears a later time counts as having happened now, but
    /// only until the clock gets there again, in case it is this reading that is wrong.
    pub fn set_back(&mut self, now: Time) {
        self.set_back_to.set(Some(now));
    }

    fn ripe_at(&self, stamp: Stamp, settings: &TableSettings, now: Time) -> Time {
        self.set_back_to.filter(|_| stamp.at > now).unwrap_or(stamp.at) + settings.delay
    }

    fn first_unripe(&self) -> Option<&Held> {
        self.held.get((*self.ripe - *self.released) as usize)
    }

    fn is_out(&self, stamp: Stamp, settings: &TableSettings, now: Time) -> bool {
        let seasons_past =
            |it: Horizon| it.over || stamp.season + settings.delay_seasons <= it.season;
        self.ripe_at(stamp, settings, now) <= now && self.horizon.is_some_and(seasons_past)
    }

    /// Releases what has waited long enough.
    pub fn advance(&mut self, messages: &[Message], settings: &TableSettings, now: Time) {
        while let Some(held) = self.first_unripe()
            && self.ripe_at(held.stamp, settings, now) <= now
        {
            if let News::Step(step) = &held.news {
                self.horizon.set(Some(Horizon { season: held.stamp.season, over: step.over }));
            }
            *self.ripe.edit() += 1;
        }
        while *self.released < *self.ripe && self.is_out(self.held[0].stamp, settings, now) {
            *self.released.edit() += 1;
            match self.held.pop_front().map(|held| held.news) {
                Some(News::Step(step)) => {
                    *self.steps.edit() += 1;
                    self.step.set(Some(step));
                    self.extensions.set(0);
                }
                Some(News::Standing(change)) => {
                    self.standing.edit().iter_mut().for_each(|shown| shown.apply(&change));
                }
                None => {}
            }
        }
        // The feed has no say over private messages or the gallery, so it does not wait for them.
        let out = messages[*self.messages..].iter().take_while(|message| {
            message.audience != Audience::Table || self.is_out(message.stamp, settings, now)
        });
        self.messages.set(*self.messages + out.count());
    }

    /// When the next thing that is held back has waited its seconds.
    pub fn next_wake(
        &self,
        messages: &[Message],
        settings: &TableSettings,
        now: Time,
    ) -> Option<Time> {
        let message = messages.get(self.messages()?).map(|message| message.stamp);
        let stamps = self.first_unripe().map(|held| held.stamp).into_iter().chain(message);
        stamps.map(|stamp| self.ripe_at(stamp, settings, now)).filter(|&ripe| ripe > now).min()
    }

    /// The game master's extensions are limited by a count that they could have kept themselves,
    /// since a refusal that followed the live game would be news.
    pub fn can_extend(&self) -> Result<(), Refused> {
        one_more_extension(*self.extensions)
    }

    pub fn count_extension(&mut self) {
        *self.extensions.edit() += 1;
    }

    pub fn uncount_extension(&mut self) -> Result<(), Refused> {
        let fewer = self.extensions.checked_sub(1);
        self.extensions
            .set(fewer.ok_or_else(|| Refused::invalid("There is no extension to undo"))?);
        Ok(())
    }
}
