//! Who may speak to whom, and what they are called when they do.

use brink_protocol::{Audience, Press, Refused, Role, SeatId};

use super::Author;
use crate::charter::Charter;
use crate::seating::Seating;
use crate::text;

/// The audience in its canonical form, if this role may speak to it.
pub(crate) fn may_address(
    role: Role,
    audience: Audience,
    press: Press,
    charter: &Charter,
    seating: &Seating,
) -> Result<Audience, Refused> {
    let fault = match (role, &audience) {
        (Role::GameMaster, Audience::Seats(seats)) if seats.len() == 1 && seating.has_started() => {
            return charter.real_seat(seats[0]).map(|_| audience);
        }
        (Role::Player(own), Audience::Seats(seats))
            if seating.has_game_master() && *seats == [own] =>
        {
            return Ok(audience);
        }
        (Role::Spectator | Role::GameMaster, Audience::Gallery)
        | (Role::GameMaster | Role::Guest(_), Audience::Table) => return Ok(audience),
        (Role::Spectator, _) => "Spectators talk in the gallery",
        (Role::GameMaster, _) => "The game master talks to the whole table, or in play to one seat",
        (_, Audience::Gallery) => "The gallery is for spectators",
        (Role::Guest(_), _) => "Private messages open when the game starts",
        (Role::Player(_), _) if press == Press::None => {
            "This table allows no press until the game ends"
        }
        (Role::Player(_), Audience::Table) => return Ok(audience),
        (Role::Player(_), _) if press == Press::Public => "This table allows only public press",
        (Role::Player(own), Audience::Seats(seats)) => return private(own, seats, charter),
    };
    Err(Refused::forbidden(fault))
}

fn private(own: SeatId, others: &[SeatId], charter: &Charter) -> Result<Audience, Refused> {
    others.iter().try_for_each(|&seat| charter.real_seat(seat).map(drop))?;
    let seats: Vec<SeatId> =
        charter.seats().filter(|it| *it == own || others.contains(it)).collect();
    if seats.len() < 2 {
        return Err(Refused::invalid("Name at least one other seat"));
    }
    Ok(Audience::Seats(seats))
}

/// `hidden`: the reader may not know who plays what.
pub(crate) fn signature(
    author: &Author,
    hidden: bool,
    charter: &Charter,
    seating: &Seating,
) -> String {
    // A spectator's words keep the name that they had. A new name reaches only the tables where its
    // owner sits, so showing it would tell who does.
    let today = seating.person(author.member.id).filter(|_| author.role != Role::Spectator);
    let name = &today.unwrap_or(&author.member).name;
    match (author.role, hidden) {
        (Role::Player(seat), true) => charter.title(seat).to_owned(),
        (Role::Player(seat), false) => format!("{} ({name})", charter.title(seat)),
        (Role::Guest(number), true) => format!("Guest {number}"),
        (Role::GameMaster, _) => format!("Game master ({name})"),
        (Role::Guest(_), false) | (Role::Spectator, _) => text::without_brackets(name),
    }
}
