//! What the store already has of a table that is in memory, and so where its next write can go.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{Stage, TableId, Time};
use brink_table::{PlayerId, State, Write};

use super::journal::Entry;
use super::requests::{Answered, Remembered};
use super::summaries::Member;
use super::tables::{self, Filing, Packed};
use super::{Store, Stored, millis, unwritable};
use crate::shares::{Payer, Share};

/// The writer's time, which it cannot measure for each write: for any write, and for a kilobyte.
const WRITE_COST: Duration = Duration::from_micros(50);
const KILOBYTE_COST: Duration = Duration::from_micros(20);

/// If a write fails, drop this with the table.
#[derive(Default)]
pub(crate) struct Bookmark {
    requests: Remembered,
    members: BTreeMap<PlayerId, Member>,
    /// Unknown until the first write.
    stage: Option<Stage>,
    wake: Option<Time>,
}

impl Bookmark {
    pub(super) fn new(
        requests: Remembered,
        members: BTreeMap<PlayerId, Member>,
        wake: Option<Time>,
    ) -> Self {
        Self { requests, members, stage: None, wake }
    }

    pub(super) fn requests(&self) -> &Remembered {
        &self.requests
    }

    /// Notes the write, and says whether the journal can hold all of it.
    fn is_small(&mut self, write: &Write, members: &[(PlayerId, Option<Member>)]) -> bool {
        let mut small = self.stage.replace(write.stage) == Some(write.stage);
        self.wake = write.wake;
        for (player, member) in members {
            let was = self.members.remove(player);
            small &=
                was.zip(member.as_ref()).is_some_and(|(was, is)| was.differs_only_in_standing(is));
            self.members.extend(member.clone().map(|member| (*player, member)));
        }
        small
            && write.steps.is_empty()
            && write.messages.is_empty()
            && write.held.is_empty()
            && write.held_from.is_none()
            && write.listing.is_none()
            && write.credits.is_empty()
            && write.result.is_none()
            && write.complaints.is_empty()
    }
}

fn bytes(rows: &[(u32, String)]) -> usize {
    rows.iter().map(|(_, row)| row.len()).sum()
}

impl Store {
    /// Returns once the write is durable. The sponsor answers for the steps in it, and the payer,
    /// who sent the request if there was one, for the rest.
    pub async fn commit(
        &self,
        bookmark: &mut Bookmark,
        mut write: Write,
        answered: Option<Answered<'_>>,
        payer: &Payer,
        sponsor: &Arc<Share>,
    ) -> Stored<()> {
        let (table, author) = (write.table, &payer.share);
        let members = Member::from_games(&std::mem::take(&mut write.my_games));
        let members = members.map_err(unwritable)?;
        let request = answered.map(|it| bookmark.requests.record(author.player, &it, write.at));
        let request = request.transpose().map_err(unwritable)?;

        let complaints = write.complaints.iter().map(|it| it.text.len() + it.reason.len());
        let (played, said) =
            (bytes(&write.steps), bytes(&write.messages) + complaints.sum::<usize>());
        let (row, snapshot) = match &write.state {
            State::Row(row) => (row.len(), 0),
            State::Snapshot(snapshot) => (0, snapshot.len()),
        };
        let passing = row + bytes(&write.held) + request.as_ref().map_or(0, |it| it.bytes());
        let kilobytes = (played + said + passing + snapshot) / 1000;
        payer.charge(WRITE_COST + KILOBYTE_COST * kilobytes as u32);

        let journal = self.journal.clone();
        match (bookmark.is_small(&write, &members), &mut write.state) {
            (true, State::Row(row)) => {
                let standings = members.into_iter().filter_map(|(id, it)| Some((id, it?.standing)));
                let (state, standings) = (std::mem::take(row), standings.collect());
                let entry = Entry { table, wake: write.wake, state, standings, request };
                self.write(move |db| journal.append(db, &entry)).await?;
            }
            _ => {
                let kept = [(sponsor.player, played), (author.player, said)];
                let (packed, _) = payer.pay_for(|| Packed::of(&write));
                let filing = Filing { write, packed, members, request, kept };
                let done = self.write(move |db| tables::write(db, &journal, filing)).await?;
                self.journal.filed(table, done.filed_through);
                sponsor.wrote(done.opening_bytes);
                for (share, total) in [sponsor, author].into_iter().zip(done.totals) {
                    total.inspect(|&total| share.now_stores(total));
                }
            }
        }
        sponsor.wrote(played);
        author.wrote(said + passing);
        Ok(())
    }

    /// For a table that has changed nothing, but is due at another time than the store has.
    pub async fn correct_wake(
        &self,
        (table, bookmark): (TableId, &mut Bookmark),
        wake: Option<Time>,
    ) -> Stored<()> {
        if std::mem::replace(&mut bookmark.wake, wake) == wake {
            return Ok(());
        }
        self.file(table).await?;
        self.write(move |db| tables::set_wake(db, &table.to_string(), wake.map(millis))).await
    }
}
