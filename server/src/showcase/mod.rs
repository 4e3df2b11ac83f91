//! Games as anyone may see them with no client: a page and a picture for each step.
//!
//! All of it comes from a table's [`Showing`], so it is behind the delay. Callers see to the
//! password. Each step is drawn once for all its readers, and one at a time, on spare threads.

mod drawing;
mod page;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use brink_protocol::{Frame, Refused, TableId};
use brink_table::{LoadError, Showing, Table};
use tokio::sync::{Semaphore, oneshot};
use tokio_tungstenite::tungstenite::Bytes;

pub(crate) use self::page::{STYLE, as_text, unfurling};
use crate::hub::{Hub, lock};
use crate::rooms::NOBODY;
use crate::shares::Payer;

/// What is kept: so many tables, and so many steps of each.
const EXHIBITS: usize = 32;
const PLATES: usize = 4;
/// How many readers may wait for a drawing.
const READERS: usize = 4096;
/// How far back the list of phases reaches when it is first made, and how much is read at once.
const INDEXED_STEPS: u32 = 600;
const BATCH: u32 = 20;

pub(crate) struct Showcase {
    /// The most recently read first.
    exhibits: Mutex<VecDeque<(TableId, Arc<Exhibit>)>>,
    readers: Semaphore,
    easel: Semaphore,
}

#[derive(Default)]
struct Exhibit {
    /// The table's [`Table::edition`], as last committed.
    edition: AtomicU32,
    made: tokio::sync::Mutex<Made>,
}

#[derive(Default)]
struct Made {
    showing: Option<(u32, Arc<Showing>)>,
    /// Each phase's first step and its title, and how many steps that covers.
    phases: Arc<Vec<(u32, String)>>,
    indexed: u32,
    plates: VecDeque<Arc<Plate>>,
}

/// One step, made ready.
pub(crate) struct Plate {
    pub step: u32,
    pub title: String,
    /// The leaders, in a line.
    pub summary: String,
    /// The standings and the report, as HTML.
    body: String,
    pub png: Bytes,
    /// The picture's entity tag.
    pub tag: String,
}

/// A step, among its table's others.
pub(crate) struct Viewing {
    pub plate: Arc<Plate>,
    showing: Arc<Showing>,
    phases: Arc<Vec<(u32, String)>>,
}

impl Default for Showcase {
    fn default() -> Self {
        Self {
            exhibits: Mutex::default(),
            readers: Semaphore::new(READERS),
            easel: Semaphore::new(1),
        }
    }
}

impl Showcase {
    /// The table has been committed as it stands.
    pub fn follow(&self, table: &Table) {
        if let Some((_, exhibit)) = lock(&self.exhibits).iter().find(|it| it.0 == table.id()) {
            exhibit.edition.store(table.edition(), Relaxed);
        }
    }

    fn exhibit(&self, table: TableId) -> Arc<Exhibit> {
        let mut all = lock(&self.exhibits);
        let known = all.iter().position(|it| it.0 == table).and_then(|at| all.remove(at));
        let exhibit = known.map(|it| it.1).unwrap_or_default();
        all.push_front((table, exhibit.clone()));
        all.truncate(EXHIBITS);
        exhibit
    }
}

fn unavailable(_: impl std::error::Error) -> Refused {
    Refused::new(Refused::UNAVAILABLE, "This page cannot be drawn just now; try again in a minute")
}

/// A step that spectators have seen or, with none named, the latest. `None` for any other.
pub(crate) async fn view(
    hub: &Arc<Hub>,
    table: TableId,
    step: Option<u32>,
) -> Result<Option<Viewing>, Refused> {
    let _reader = hub.showcase.readers.try_acquire().map_err(unavailable)?;
    let (hub, exhibit) = (hub.clone(), hub.showcase.exhibit(table));
    // A task of its own, so that a reader who leaves does not waste the drawing.
    let viewing = tokio::spawn(async move {
        let mut made = exhibit.made.lock().await;
        let studio = Studio { payer: hub.shares.of(NOBODY).for_bots(), hub: &hub, table };
        if made.showing.as_ref().is_none_or(|it| it.0 != exhibit.edition.load(Relaxed)) {
            studio.refresh(&mut made).await?;
        }
        let Some((_, showing)) = made.showing.clone() else { return Ok(None) };
        let step = step.unwrap_or(showing.steps - 1);
        if step >= showing.steps {
            return Ok(None);
        }
        let known = made.plates.iter().position(|it| it.step == step);
        let plate = match known.and_then(|at| made.plates.remove(at)) {
            Some(plate) => plate,
            None => studio.draw(showing.clone(), step).await?,
        };
        made.plates.push_front(plate.clone());
        made.plates.truncate(PLATES);
        Ok(Some(Viewing { plate, showing, phases: made.phases.clone() }))
    });
    viewing.await.map_err(unavailable)?
}

struct Studio<'a> {
    hub: &'a Arc<Hub>,
    table: TableId,
    payer: Payer,
}

impl Studio<'_> {
    async fn work<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, LoadError> + Send + 'static,
    ) -> Result<T, Refused> {
        self.hub.workers.run(&self.payer, true, job).await.0.map_err(unavailable)
    }

    async fn refresh(&self, made: &mut Made) -> Result<(), Refused> {
        let _easel = self.hub.showcase.easel.acquire().await;
        let (answer, answered) = oneshot::channel();
        let ask = |table: &mut Table, _| {
            drop(answer.send(table.showing().map(|it| (table.edition(), Arc::new(it)))))
        };
        self.hub.change(self.table, ask).await?;
        let Some((edition, showing)) = answered.await.map_err(unavailable)? else { return Ok(()) };
        made.plates
            .retain(|_| made.showing.as_ref().is_some_and(|it| it.1.viewer == showing.viewer));
        made.indexed = made.indexed.max(showing.steps.saturating_sub(INDEXED_STEPS));
        while made.indexed < showing.steps {
            let (steps, showing) =
                (made.indexed..showing.steps.min(made.indexed + BATCH), showing.clone());
            let stored = self.hub.store.steps(self.table, steps.clone(), &self.payer).await?;
            let titles = self.work(move || showing.titles(steps.start, &stored)).await?;
            let phases = Arc::make_mut(&mut made.phases);
            phases.extend(steps.clone().zip(titles));
            phases.dedup_by(|later, earlier| later.1 == earlier.1);
            made.indexed = steps.end;
        }
        made.showing = Some((edition, showing));
        Ok(())
    }

    async fn draw(&self, showing: Arc<Showing>, step: u32) -> Result<Arc<Plate>, Refused> {
        let _easel = self.hub.showcase.easel.acquire().await;
        let stored =
            self.hub.store.steps(self.table, Showing::steps_for(step), &self.payer).await?;
        self.hub.vitals.drawings.add();
        self.work(move || Ok(Arc::new(Plate::of(&showing, &showing.frame(step, &stored)?)))).await
    }
}

/// A seat in the standings.
struct Row<'a> {
    name: &'a str,
    colour: [u8; 3],
    score: u32,
}

impl Plate {
    fn of(showing: &Showing, frame: &Frame) -> Self {
        let board = showing.rules.board_in(&frame.view);
        let is_hidden = board.as_ref().is_some_and(|it| it.sight.is_some());
        let scores = showing.rules.scores_in(&frame.view).into_iter().filter(|_| !is_hidden);
        let rows = showing.info.seats.iter().zip(scores);
        let mut rows: Vec<Row> = rows
            .map(|(seat, score)| Row { name: &seat.title.name, colour: seat.title.colour, score })
            .collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.score));
        let leaders: Vec<String> =
            rows.iter().take(7).map(|row| format!("{} {}", row.name, row.score)).collect();
        let map = board.as_ref().and_then(|board| brink_maps::by_id(&board.map));
        let wasteland = showing.rules.wasteland_in(&frame.view);
        let png = drawing::png(frame, board.as_ref(), &wasteland, &rows).unwrap_or_default();
        Self {
            step: frame.step,
            title: frame.heading().to_owned(),
            summary: leaders.join(", "),
            body: page::body(&rows, map, &frame.report),
            tag: crate::http::tag_of(&png),
            png: png.into(),
        }
    }
}
