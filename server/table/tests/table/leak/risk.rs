//! Nuclear Risk's one secret: the dice seed, which nobody may know until the end.

use brink_protocol::Motion;
use brink_rules::risk::verify_dice;

use super::Twins;
use crate::rig::SPECTATOR;
use crate::risk::{AUSTRIA, ITALY, TURKEY, go_of, loaded, pass_until, view};

#[test]
fn the_dice_seed_is_secret_from_everyone_until_the_end() {
    let mut seeds = loaded(&[6, 1, 6]);
    let entropy = [(); 2].map(|()| seeds.next().unwrap());
    let mut twins = Twins::with_entropy("nuclear-risk", 7, "feed=everything", entropy);
    let [a, b] = [&twins.a, &twins.b].map(|rig| hex::encode(view(rig, 0).dice.commitment));
    twins.mask(a.as_bytes(), b.as_bytes());

    twins.both(|rig| pass_until(rig, "S1901M", go_of(ITALY)));
    twins.order(ITALY, &["A ven - tri"]);
    twins.assert_secret_from_all_but(&[]);
    twins.resolve();
    twins.order(TURKEY, &["nuke mos"]);
    twins.both(|rig| rig.restart(5));
    twins.resolve();
    twins.order(AUSTRIA, &["F tri R alb"]);
    twins.both(|rig| pass_until(rig, "S1902M", |_| true));
    twins.assert_secret_from_all_but(&[]);

    twins.both(|rig| rig.vote(0..7, Motion::Draw));
    twins.assert_known_to(SPECTATOR);
    let dice = view(&twins.a, AUSTRIA).dice;
    assert_eq!(verify_dice(&dice, dice.seed), Ok(3));
}
