//! Nominations and votes. A vote is earned by good treatment, or in time by success.

use brink_maps::{PowerId, world};
use brink_protocol::games::nwo::Trio;
use brink_rules::nwo::NwoOrder;
use rand::Rng;

use crate::Dice;
use crate::nwo::{Draft, ballot};
use crate::strategy::theatre::Theatre;

/// The goodwill that earns a vote in any year.
const PRICE: i32 = 4;
/// After each run of so many ballots, a bot backs one more of the most successful coalitions.
const PATIENCE: u16 = 2;

/// How far a nation has grown, allowing for a small one's growing faster.
fn success(theatre: &Theatre<'_>, power: PowerId) -> f32 {
    let start = world()[power].centres.len() as f32;
    let size = theatre.side_of(power).map_or(0, |side| theatre.size[side]) as f32;
    (size - start) / (start + 1.0).sqrt()
}

/// Itself, and two nations that are doing well or have treated it well.
pub(super) fn nominate(draft: &mut Draft<'_>, theatre: &Theatre<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    let open = desk.view.board.phase.year() >= desk.view.first_vote_year;
    let Some(me) = desk.power().filter(|_| open) else { return };
    let goodwill = ballot::goodwill(desk);
    let mut appeal = |power: PowerId| {
        let liking = goodwill.get(&power).copied().unwrap_or(0) as f32;
        success(theatre, power) + liking + 2.0 * dice.random::<f32>()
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

pub(super) fn vote(draft: &mut Draft<'_>, theatre: &Theatre<'_>) {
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
        let deserves = treatment(members) >= if rank < backed { -1 } else { PRICE };
        if is_member || deserves && !members.iter().any(is_foe) {
            draft.orders.push(NwoOrder::Vote { members: *members, yes: true });
        }
        if is_member {
            draft.offer(NwoOrder::SecretVote(*members));
        }
    }
    draft.orders.extend((!ballot.is_empty()).then_some(NwoOrder::VoteNoToTheRest));
}
