//! Trades, nominations and votes.

use std::collections::BTreeMap;

use brink_maps::{PowerId, world};
use brink_rules::nwo::{Desk, Nwo, NwoOrder};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::Draft;
use crate::{Dice, Level};

/// The goodwill that wins a bot's vote in the first year. It asks one less each year after, so
/// that a table of bots comes to a result.
const FIRST_PRICE: i32 = 3;

/// How well each other nation has treated the viewer. Technology, credits and a quiet border
/// count for it; a nuke, a lost home centre or a unit on the viewer's ground count against.
pub(crate) fn goodwill(desk: &Desk<'_>) -> BTreeMap<PowerId, i32> {
    let mut scores = BTreeMap::new();
    let (Some(dossier), Some(nation)) = (desk.dossier(), desk.power().and_then(|p| desk.nation(p)))
    else {
        return scores;
    };
    let (map, me, owners) = (world(), dossier.power, &desk.view.board.owners);
    let own = owners.iter().filter(|&(_, &owner)| owner == me).map(|(&centre, _)| centre);
    let ground: Vec<_> = own.chain(map[me].home.iter().copied()).collect();
    for near in ground.iter().flat_map(|&at| &map[at].borders) {
        scores.extend(owners.get(near).map(|&neighbour| (neighbour, 1)));
    }
    let mut add = |power, score: i32| *scores.entry(power).or_default() += score;
    let intruders = desk.view.board.units.iter().filter(|p| ground.contains(&p.unit.province()));
    intruders.filter_map(|piece| piece.owner).for_each(|power| add(power, -2));
    map[me].centres.iter().filter_map(|home| owners.get(home)).for_each(|&power| add(power, -3));
    nation.struck_by.iter().for_each(|&power| add(power, -6));
    nation.donor.into_iter().for_each(|power| add(power, 3));
    dossier.gifts.iter().for_each(|(&power, &credits)| add(power, i32::from(credits.min(3))));
    scores.remove(&me);
    scores
}

/// Itself, and the two nations that it likes and that bring the most votes for their class.
pub(crate) fn nominate(draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    let open = desk.view.board.phase.year() >= desk.view.first_vote_year;
    let Some(me) = desk.power().filter(|_| open) else { return };
    let goodwill = goodwill(desk);
    let mut others: Vec<_> = desk.survivors().filter(|&power| power != me).collect();
    others.shuffle(dice);
    others.sort_by_cached_key(|&power| {
        let votes = desk.nation(power).map_or(0, |nation| i32::from(nation.votes));
        let cost = i32::from(Nwo::votes_needed([power; 3])) / 3;
        cost - votes - 2 * goodwill.get(&power).copied().unwrap_or(0)
    });
    if let [first, second, ..] = others[..] {
        let mut members = [me, first, second];
        members.sort_unstable();
        draft.offer(NwoOrder::Nominate(members));
    }
}

pub(crate) fn vote(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    let (desk, view) = (draft.desk, draft.desk.view);
    if view.coalitions.is_empty() || level == Level::Random && dice.random_ratio(1, 10) {
        return;
    }
    let goodwill = goodwill(desk);
    let years = i32::from(view.board.phase.year()) - i32::from(view.first_vote_year) - 1;
    for members in view.coalitions.iter().map(|coalition| coalition.members) {
        let is_member = desk.power().is_some_and(|me| members.contains(&me));
        let treatment: i32 = members.iter().filter_map(|member| goodwill.get(member)).sum();
        if is_member || treatment >= FIRST_PRICE - years {
            draft.orders.push(NwoOrder::Vote { members, yes: true });
        }
        if is_member {
            draft.offer(NwoOrder::SecretVote(members));
        }
    }
    draft.orders.push(NwoOrder::VoteNoToTheRest);
}

/// `random` offers and asks blindly. `greedy` stays open to technology from its best friend.
pub(crate) fn trade(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    let is_armed = |&power: &PowerId| desk.nation(power).is_some_and(|n| n.range.is_some());
    let (armed, unarmed): (Vec<_>, Vec<_>) = desk.survivors().partition(is_armed);
    let orders = if level == Level::Random {
        let partner = desk.survivors().choose(dice).filter(|_| dice.random_bool(0.3));
        vec![
            unarmed.choose(dice).map(|&to| NwoOrder::GiveTechnology(to)),
            armed.choose(dice).map(|&from| NwoOrder::AcceptTechnology(from)),
            partner.map(|to| NwoOrder::GiveCredits { to, credits: 1 }),
        ]
    } else {
        let friends =
            goodwill(desk).into_iter().filter(|(power, score)| *score > 0 && is_armed(power));
        vec![
            friends
                .max_by_key(|&(_, score)| score)
                .map(|(from, _)| NwoOrder::AcceptTechnology(from)),
        ]
    };
    for order in orders.into_iter().flatten() {
        draft.offer(order);
    }
}
