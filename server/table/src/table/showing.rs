//! What a table shows outside the client: its public page, and its webhook's posts. All of it is
//! read from the feed.

use std::ops::Range;

use brink_protocol::{Audience, Frame, TableInfo, Viewer};
use brink_rules::Rules;

use super::Table;
use crate::play::load_steps;
use crate::play::schedule::HOUR;
use crate::{LoadError, Reminder};

/// Of those that come out together, the latest so many notices are posted.
const NOTICES: usize = 5;

/// Leave to read the steps that spectators have seen. The caller sees to the table's password.
#[non_exhaustive]
pub struct Showing {
    pub rules: &'static dyn Rules,
    pub info: TableInfo,
    pub steps: u32,
    pub viewer: Viewer,
}

impl Showing {
    /// The stored steps that a frame needs.
    pub fn steps_for(step: u32) -> Range<u32> {
        step.saturating_sub(1)..step.saturating_add(1)
    }

    pub fn frame(&self, step: u32, stored: &[String]) -> Result<Frame, LoadError> {
        let steps = load_steps(self.rules, Self::steps_for(step).start, stored)?;
        let played = steps.last().filter(|it| it.head.index == step && step < self.steps);
        Ok(played.ok_or(LoadError::MissingSteps)?.frame(self.viewer))
    }

    /// The title of the phase that each of some steps opened.
    pub fn titles(&self, first: u32, stored: &[String]) -> Result<Vec<String>, LoadError> {
        let shown = load_steps(self.rules, first, stored)?
            .into_iter()
            .filter(|it| it.head.index < self.steps);
        Ok(shown
            .map(
                |it| {
                    if it.position.ending().is_some() {
                        "The end".into()
                    } else {
                        it.decision.title
                    }
                },
            )
            .collect())
    }
}

impl Table {
    /// It changes whenever [`Table::showing`] has more to show.
    pub fn edition(&self) -> u32 {
        2 * self.parts.feed.steps() + u32::from(self.parts.feed.shows_the_end())
    }

    /// Absent until spectators have seen the start.
    pub fn showing(&self) -> Option<Showing> {
        let feed = &self.parts.feed;
        let is_open = self.settings.feed_everything || feed.shows_the_end();
        let viewer = if is_open { Viewer::Everything } else { Viewer::Public };
        let info = self.info(feed.standing().filter(|_| feed.steps() > 0)?);
        Some(Showing { rules: self.rules, info, steps: feed.steps(), viewer })
    }

    /// Queues the post for what the feed has just released.
    pub(super) fn post_news(
        &mut self,
        stepped: bool,
        new_phase: bool,
        ended: bool,
        messages: Range<usize>,
    ) {
        let (charter, feed) = (&self.parts.charter, &self.parts.feed);
        let Some(url) = charter.webhook() else { return };
        let step = feed.step().filter(|_| stepped);
        let due = step.and_then(|step| {
            let deadline =
                step.deadline.filter(|&due| due > self.now && due.since(step.at) >= HOUR)?;
            Some(format!("{} due {}", step.title, self.settings.schedule.wall_clock(deadline)))
        });
        let mut lines = Vec::from_iter(due);
        if self.settings.posts_results {
            let ending = feed.standing().and_then(|it| it.ending.as_ref()).filter(|_| ended);
            if let Some(ending) = ending {
                let winners: Vec<&str> =
                    ending.winners.iter().map(|&it| charter.title(it)).collect();
                let winners = if winners.is_empty() { "nobody".into() } else { winners.join(", ") };
                lines = vec![format!(
                    "The game is over. {} Won or shared by {winners}.",
                    ending.reason
                )];
            } else if lines.is_empty() && new_phase {
                lines.extend(step.map(|step| format!("Now {}", step.title)));
            }
            let notices = self.parts.talk.messages()[messages].iter().rev();
            let notices =
                notices.filter(|it| it.author.is_none() && it.audience == Audience::Table);
            lines.splice(
                ..0,
                notices
                    .take(NOTICES)
                    .map(|it| it.text.clone())
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev(),
            );
            self.outbox.illustrated |= new_phase || ended;
        }
        if !lines.is_empty() {
            let text = format!("{}: {}", charter.name(), lines.join("\n"));
            let earlier = self.outbox.reminder.take().filter(|_| self.settings.posts_results);
            let text = earlier.map_or(text.clone(), |earlier| format!("{}\n{text}", earlier.text));
            self.outbox.reminder = Some(Reminder { url: url.to_owned(), text });
        }
    }
}
