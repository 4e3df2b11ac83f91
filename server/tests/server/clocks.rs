//! Time that passes while the server is not looking, and a wall clock that is wrong.

use std::time::Duration;

use brink_protocol::{Request, TableId, Time};

use crate::rig::{Client, DAY, SECOND, Site, wanted};

const TURN: Duration = Duration::from_secs(60);

async fn two_at_a_table(site: &Site) -> (Client, Client, TableId) {
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let options = "start_with=2 move_seconds=60 grace_seconds=0 delay_seconds=600";
    let table = ada.create(wanted("cities", 2, options)).await;
    bob.join(table).await;
    (ada, bob, table)
}

/// The phase and its deadline, once the table has done whatever is due.
async fn turn(client: &mut Client, table: TableId) -> (String, Time) {
    client.open(table).await;
    let seen = client.seen(table);
    (seen.frame.as_ref().unwrap().phase.clone(), seen.turn.as_ref().unwrap().deadline.unwrap())
}

#[tokio::test]
async fn a_deadline_resolves_a_phase_on_time_and_no_sooner() {
    let site = Site::new().await;
    let (mut ada, _bob, table) = two_at_a_table(&site).await;
    site.clock.advance(TURN - Duration::from_millis(1));
    assert_eq!(turn(&mut ada, table).await.0, "T1");
    site.clock.advance(Duration::from_millis(1));
    ada.until_at(table, |seen| seen.frame.as_ref().unwrap().phase == "T2").await;
}

#[tokio::test]
async fn a_process_stopped_across_a_deadline_gives_the_turn_again() {
    let site = Site::new().await;
    let (mut ada, _bob, table) = two_at_a_table(&site).await;
    site.clock.stall(TURN + 5 * SECOND);
    assert_eq!(turn(&mut ada, table).await, ("T1".into(), site.clock.wall() + TURN));
}

/// A machine that sleeps stops its steady clock, so all that it sees is the wall clock jump.
#[tokio::test]
async fn a_machine_that_slept_across_a_deadline_gives_the_turn_again() {
    let site = Site::new().await;
    let (mut ada, _bob, table) = two_at_a_table(&site).await;
    site.clock.advance(TURN - SECOND);
    let before = turn(&mut ada, table).await;
    site.clock.set_wall(site.clock.wall() + DAY);
    assert_eq!(turn(&mut ada, table).await, before);
    site.clock.advance(10 * SECOND);
    assert_eq!(turn(&mut ada, table).await, ("T1".into(), site.clock.wall() + TURN));
}

#[tokio::test]
async fn a_wall_clock_that_is_a_day_fast_for_a_moment_resolves_and_releases_nothing() {
    let site = Site::new().await;
    let (mut ada, mut bob, table) = two_at_a_table(&site).await;
    let (mut spectator, right) = (site.client("Spectator").await, site.clock.wall());
    site.clock.set_wall(right + DAY);
    ada.submit(table, "T1", &[], true).await;
    assert_eq!(turn(&mut ada, table).await, ("T1".into(), right + TURN));
    spectator.open(table).await;
    assert_eq!(spectator.seen(table).frame, None);

    site.clock.set_wall(right);
    bob.submit(table, "T1", &[], true).await;
    assert_eq!(turn(&mut ada, table).await, ("T2".into(), right + TURN));
    spectator.ok(table, Request::Open { password: None, eyes: None }).await;
    assert_eq!(spectator.seen(table).frame, None);
}
