//! Nominations and votes. A vote is earned by good treatment, or in time by success.

use brink_maps::{PowerId, world};
use brink_protocol::games::nwo::Trio;
use brink_rules::nwo::{Desk, NwoOrder};
use rand::Rng;

use crate::nwo::{Draft, ballot};
use crate::strategy::theatre::Theatre;
use crate::{Dice, Level};

/// The goodwill that earns a vote in any year.
const PRICE: i32 = 4;
/// After each run of so many ballots, a bot backs one more of the most successful coalitions.
const PATIENCE: u16 = 2;
/// Growth beyond this earns no more, or the nation with the emptiest neighbourhood would always win.
const THRIVING: f32 = 2.0;
/// How many centres a nation has before it spares a build to buy goodwill.
const CAN_GIVE: usize = 10;

fn is_campaigning(desk: &Desk<'_>) -> bool {
    desk.view.board.phase.year() >= desk.view.first_vote_year
}

/// Whether to bank a build this winter, so as to have a credit to give in spring.
pub(super) fn wants_a_gift(desk: &Desk<'_>, theatre: &Theatre<'_>) -> bool {
    let budget = desk.budget(&[]);
    is_campaigning(desk)
        && theatre.size[theatre.me] >= CAN_GIVE
        && budget.credits == 0
        && budget.builds > 1
}

/// With a vote open, it courts the friend that has most votes: with technology, and with a credit.
pub(super) fn court(draft: &mut Draft<'_>, theatre: &Theatre<'_>) {
    let desk = draft.desk;
    if !is_campaigning(desk) {
        return;
    }
    let goodwill = ballot::goodwill(desk);
    let friends = goodwill.iter().filter(|(_, liking)| **liking > 0);
    let mut friends: Vec<_> = friends.filter_map(|(&power, _)| desk.nation(power)).collect();
    friends.sort_by_key(|nation| std::cmp::Reverse(nation.votes));
    draft.offer_first(friends.iter().map(|nation| NwoOrder::GiveTechnology(nation.id)));
    if theatre.size[theatre.me] >= CAN_GIVE {
        draft.offer_first(friends.iter().map(|it| NwoOrder::GiveCredits { to: it.id, credits: 1 }));
    }
}

/// How far a nation has grown, allowing for a small one's growing faster. Of those that thrive,
/// the largest comes first.
fn success(theatre: &Theatre<'_>, power: PowerId) -> f32 {
    let start = world()[power].centres.len() as f32;
    let size = theatre.side_of(power).map_or(0, |side| theatre.size[side]) as f32;
    ((size - start) / (start + 1.0).sqrt()).min(THRIVING) + size / 100.0
}

/// Itself, and two nations that are doing well or have treated it well. `expert` picks the two
/// whose success will win most votes.
pub(super) fn nominate(
    level: Level,
    draft: &mut Draft<'_>,
    theatre: &Theatre<'_>,
    dice: &mut Dice,
) {
    let desk = draft.desk;
    let Some(me) = desk.power().filter(|_| is_campaigning(desk)) else { return };
    let goodwill = ballot::goodwill(desk);
    let mut appeal = |power: PowerId| {
        let liking = goodwill.get(&power).copied().unwrap_or(0) as f32;
        let taste = if level == Level::Expert { 0.0 } else { liking + 2.0 * dice.random::<f32>() };
        success(theatre, power) + taste
    };
    let mut others: Vec<_> =
        desk.survivors().filter(|&it| it != me).map(|it| (appeal(it), it)).collect();
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let [(_, first), (_, second), ..] = others[..] {
        let mut members = [me, first, second];
        members.sort_unstable();
        draft.offer(NwoOrder::Nominate(members));
    }
}

/// `expert` gives no vote for success alone, since that would end the game for a rival.
pub(super) fn vote(level: Level, draft: &mut Draft<'_>, theatre: &Theatre<'_>) {
    let (desk, view) = (draft.desk, draft.desk.view);
    let goodwill = ballot::goodwill(desk);
    let treatment = |members: &Trio| members.iter().filter_map(|it| goodwill.get(it)).sum::<i32>();
    let is_foe =
        |&power: &PowerId| theatre.side_of(power).is_some_and(|side| theatre.grudges[side]);
    let merit = |members: &Trio| members.iter().map(|&it| success(theatre, it)).sum::<f32>();
    let mut ballot: Vec<Trio> = view.coalitions.iter().map(|it| it.members).collect();
    ballot.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let backed = view.board.phase.year().saturating_sub(view.first_vote_year + 1) / PATIENCE;
    for (rank, members) in (0..).zip(&ballot) {
        let is_member = desk.power().is_some_and(|me| members.contains(&me));
        let deserves =
            treatment(members) >= if rank < backed && level != Level::Expert { -1 } else { PRICE };
        if is_member || deserves && !members.iter().any(is_foe) {
            draft.orders.push(NwoOrder::Vote { members: *members, yes: true });
        }
        if is_member {
            draft.offer(NwoOrder::SecretVote(*members));
        }
    }
    draft.orders.extend((!ballot.is_empty()).then_some(NwoOrder::VoteNoToTheRest));
}
