//! Those who are connected, or lately were: their settings, presence, blocks and invitations.
//!
//! Presence begins with opening the lobby and ends a while after the last connection does. No table
//! has any part in it, so it can neither unmask one nor outrun a delay.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use brink_protocol::club::{Invitation, Own};
use brink_protocol::{Refused, TableId, Time, Update};
use brink_table::{Person, PlayerId};

use super::{Caller, HOUR, moderation};
use crate::hub::{Hub, lock};
use crate::store::Papers;

/// How long someone stays after their last connection, and an invitation waits.
const LINGER: Duration = Duration::from_secs(600);
const BLOCKS: usize = 100;
const INVITATIONS: usize = 10;
const NAMES_SHOWN: usize = 60;

/// So many of something in a span of time.
pub(super) struct Rate(pub u32, pub Duration, pub &'static str);

pub(super) const LINES: Rate = Rate(10, Duration::from_secs(60), "messages a minute to the lobby");
pub(super) const APPROACHES: Rate = Rate(60, HOUR, "invitations and reports an hour");

#[derive(Default)]
struct Member {
    papers: Papers,
    /// Their name, once they have opened the lobby.
    present: Option<String>,
    gone: Option<Time>,
    invitations: Vec<(Invitation, Option<PlayerId>, Time)>,
    /// By rate: when what they have used of it will have been earned back.
    spent: Vec<(&'static str, Time)>,
}

#[derive(Default)]
pub(crate) struct People(Mutex<BTreeMap<PlayerId, Member>>);

impl People {
    fn with<T>(&self, player: PlayerId, change: impl FnOnce(&mut Member) -> T) -> Option<T> {
        lock(&self.0).get_mut(&player).map(change)
    }

    pub fn arrive(&self, player: PlayerId, papers: Papers) {
        let mut all = lock(&self.0);
        let member = all.entry(player).or_default();
        (member.papers, member.gone) = (papers, None);
    }

    pub(super) fn depart(&self, player: PlayerId, now: Time) {
        self.with(player, |it| it.gone = Some(now));
    }

    pub(super) fn forget(&self, hub: &Hub, player: PlayerId) {
        lock(&self.0).remove(&player);
        hub.club.hall.note_change();
    }

    pub fn sweep(&self, hub: &Hub) {
        let (now, mut lapsed) = (hub.now(), Vec::new());
        lock(&self.0).retain(|&player, it| {
            let before = it.invitations.len();
            it.invitations.retain(|(_, _, at)| *at + LINGER > now);
            lapsed.extend((it.invitations.len() < before).then_some(player));
            it.gone.is_none_or(|gone| gone + LINGER > now)
        });
        lapsed.into_iter().for_each(|player| self.tell(hub, player));
        hub.club.hall.note_change();
    }

    pub(super) fn papers(&self, player: PlayerId) -> Papers {
        self.with(player, |it| it.papers.clone()).unwrap_or_default()
    }

    pub fn blocked_by(&self, player: PlayerId) -> Vec<PlayerId> {
        self.with(player, |it| it.papers.blocked.iter().map(|(id, _)| *id).collect())
            .unwrap_or_default()
    }

    /// Reads someone's papers again, after a change in the store.
    pub(super) async fn refresh(&self, hub: &Hub, player: PlayerId) -> Result<(), Refused> {
        if let Some(account) = hub.store.account(player).await? {
            self.with(player, |it| it.papers = account.papers);
            self.tell(hub, player);
            hub.club.hall.note_change();
        }
        Ok(())
    }

    pub(super) fn show(&self, person: &Person) {
        self.with(person.id, |it| it.present = Some(person.profile.name.clone()));
    }

    pub fn rename(&self, hub: &Hub, player: PlayerId, name: &str) {
        self.with(player, |it| it.present.as_mut().map(|old| name.clone_into(old)));
        hub.club.hall.note_change();
    }

    pub(super) fn online(&self) -> (u32, Vec<String>) {
        let all = lock(&self.0);
        let shown =
            all.values().filter(|it| !it.papers.hidden).filter_map(|it| it.present.as_ref());
        let mut names: Vec<String> = shown.clone().take(NAMES_SHOWN).cloned().collect();
        names.sort_by_key(|name| name.to_lowercase());
        (shown.count() as u32, names)
    }

    pub fn may_speak(&self, player: PlayerId, now: Time) -> Result<(), Refused> {
        let mute = self.with(player, |it| it.papers.mute(now).cloned()).flatten();
        mute.map_or(Ok(()), |it| {
            Err(Refused::forbidden(moderation::explained("You are muted on this server", &it, now)))
        })
    }

    pub(super) fn spend(
        &self,
        player: PlayerId,
        Rate(most, span, what): Rate,
        now: Time,
    ) -> Result<(), Refused> {
        let allowed = self.with(player, |it| {
            let earlier = it.spent.extract_if(.., |(kind, _)| *kind == what).next();
            let earlier = earlier.map_or(now, |(_, until)| until.max(now));
            let allowed = earlier + span / most <= now + span;
            it.spent.push((what, if allowed { earlier + span / most } else { earlier }));
            allowed
        });
        let too_many =
            || Refused::new(Refused::LIMIT, format!("One person can send {most} {what}"));
        (allowed == Some(true)).then_some(()).ok_or_else(too_many)
    }

    /// Sends someone their `Own`.
    pub(super) fn tell(&self, hub: &Hub, player: PlayerId) {
        let seeking = hub.club.queues.sought_by(player);
        let own = self.with(player, |it| Own {
            hidden: it.papers.hidden,
            moderator: it.papers.moderator,
            reminded: it.papers.reminders.is_some(),
            calendar: it.papers.calendar.clone(),
            blocked: it.papers.blocked.iter().map(|(_, name)| name.clone()).collect(),
            seeking,
            invitations: it.invitations.iter().map(|(invitation, ..)| invitation.clone()).collect(),
        });
        if let Some(own) = own {
            hub.tell(player, Update::Own { own });
        }
    }

    /// It replaces any from the same person, so that nobody can push others' out.
    pub(super) fn invite(
        &self,
        hub: &Hub,
        player: PlayerId,
        from: Option<PlayerId>,
        invitation: Invitation,
    ) {
        let now = hub.now();
        let delivered = self.with(player, |it| {
            if it.papers.blocked.iter().any(|(id, _)| Some(*id) == from) {
                return false;
            }
            it.invitations.retain(|(old, by, _)| *by != from && old.table != invitation.table);
            it.invitations.insert(0, (invitation, from, now));
            it.invitations.truncate(INVITATIONS);
            true
        });
        if delivered == Some(true) {
            self.tell(hub, player);
        }
    }

    pub(super) fn dismiss(&self, hub: &Hub, player: PlayerId, table: TableId) {
        self.with(player, |it| it.invitations.retain(|(invitation, ..)| invitation.table != table));
        self.tell(hub, player);
    }
}

impl Caller<'_> {
    pub(super) async fn prefer(&self, change: impl FnOnce(&mut Papers)) -> Result<(), Refused> {
        let (hub, id) = (self.hub, self.person.id);
        let mut papers = hub.club.people.papers(id);
        change(&mut papers);
        self.share.may_write()?;
        self.share.wrote(500 + 50 * papers.blocked.len());
        hub.store.set_preferences(id, &papers).await?;
        hub.club.people.refresh(hub, id).await
    }

    pub(super) async fn block(&self, name: &str, blocked: bool) -> Result<(), Refused> {
        let (hub, id) = (self.hub, self.person.id);
        if blocked {
            let other = self.named(name).await?.person;
            if other.id == id {
                return Err(Refused::invalid("You cannot block yourself"));
            } else if hub.club.people.blocked_by(id).len() >= BLOCKS {
                return Err(Refused::new(Refused::LIMIT, format!("You can block {BLOCKS} people")));
            }
            hub.club
                .people
                .with(id, |it| it.invitations.retain(|(_, from, _)| *from != Some(other.id)));
            self.prefer(|papers| {
                papers.blocked.retain(|(known, _)| *known != other.id);
                papers.blocked.push((other.id, other.profile.name));
            })
            .await?;
        } else {
            self.prefer(|papers| papers.blocked.retain(|(_, known)| known != name)).await?;
        }
        hub.club.hall.send_history(hub, id, self.peer);
        Ok(())
    }

    pub(super) async fn invite(&self, name: &str, table: TableId) -> Result<(), Refused> {
        let (hub, id) = (self.hub, self.person.id);
        hub.club.people.may_speak(id, hub.now())?;
        let guest = self.named(name).await?.person;
        let is_there = hub.store.open_tables(id).await?.contains(&table);
        let name = hub.store.table_name(table).await?.filter(|_| is_there);
        let name = name.ok_or_else(|| {
            Refused::forbidden("You can invite people only to a table where you have a place")
        })?;
        hub.club.people.spend(id, APPROACHES, hub.now())?;
        let from = Some(self.person.profile.name.clone());
        hub.club.people.invite(hub, guest.id, Some(id), Invitation { table, name, from });
        Ok(())
    }
}
