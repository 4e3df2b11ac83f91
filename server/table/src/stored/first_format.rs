//! Opens a snapshot of format 1. It goes from JSON to JSON, so that it need not follow the types
//! as they change, but for those of the wire, which never do. Steps and messages have the same form in both formats.

use brink_protocol::{Deal, Pact};
use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Map, Value, json};

pub(super) fn upgrade(old: &Value) -> serde_json::Result<Value> {
    let (Some(_), Some(seats)) = (old["guests"].as_array(), old["seats"].as_array()) else {
        return Err(serde_json::Error::custom("it is not a table"));
    };
    let mut people = People::default();
    let host = people.enrol(&old["host"]);
    let guests = by_key(&old["guests"], "number", |guest| {
        let holder = people.holder(&guest["holder"]);
        json!({"holder": holder, "chosen": guest["chosen"], "confirmed": guest["confirmed"]})
    });
    let held_by = numbered(seats.iter().map(
        |seat| json!({"holder": people.holder(&seat["holder"]), "presence": seat["presence"]}),
    ));

    // The feed's oldest news has the options as they were before any vote to turn slow.
    let (feed, open) = (&old["feed"], &old["open"]);
    let options = if feed["info"].is_null() { &old["options"] } else { &feed["info"]["options"] };
    let mut standing = |info: &Value| people.standing(info, options);
    let shown = (!feed["info"].is_null()).then(|| standing(&feed["info"]));
    let held = list(&feed["held"])
        .map(|held| json!({"stamp": held[0], "news": {"standing": standing(&held[1])}}));
    let held: Vec<Value> = held.collect();

    Ok(json!({
        "updated": old["updated"],
        "held": held,
        "charter": {
            "founding": {
                "id": old["id"], "name": old["name"], "game": old["game"], "players": old["players"],
                "options": options, "titles": old["titles"], "entropy": old["entropy"],
                "created": old["created"],
            },
            "password": old["password"], "webhook": old["webhook"], "rematch": old["rematch"],
            "slowed": *options != old["options"],
        },
        "seating": {
            "stage": old["stage"], "host": host, "game_master": old["game_master"],
            "people": people.0, "guests": guests, "tickets": old["tickets"], "seats": held_by,
        },
        "waiting_room": {
            "touched": old["touched"], "removed": old["removed"], "invited": old["invited"],
            "host_away_since": null,
        },
        "attendance": {
            "records": numbered(seats.iter().cloned()), "replaced": old["replaced"],
            "last_heard": null, "announcements": {},
        },
        "applications": {
            "waiting": by_key(&old["applications"], "number", Value::clone),
            "tickets": old["tickets"],
        },
        "record": {"count": 0},
        "clocks": {
            "open": (!open.is_null()).then(|| json!({
                "id": open["id"], "opened": open["opened"], "deadline": open["deadline"],
                "timed_from": old["updated"], "graced": open["graced"], "extensions": 0, "decreed": 0,
            })),
            "decisions": old["decisions"], "pause": old["pause"], "paused_by_vote": old["paused_by_vote"],
        },
        "drafts": {"by_seat": drafts(old), "received": old["orders_received"]},
        "votes": {"motions": old["votes"]},
        "deals": deals(&old["dealings"]["ledgers"]),
        "talk": {"readers": readers(old)},
        "feed": {
            "standing": shown, "step": null, "steps": feed["steps"], "messages": feed["messages"],
            "released": 0, "ripe": 0, "horizon": null, "set_back_to": null, "extensions": 0,
        },
    }))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn numbered(values: impl Iterator<Item = Value>) -> Map<String, Value> {
    values.enumerate().map(|(index, value)| (index.to_string(), value)).collect()
}

fn by_key(values: &Value, key: &str, mut new: impl FnMut(&Value) -> Value) -> Map<String, Value> {
    list(values).map(|value| (value[key].to_string(), new(value))).collect()
}

/// Format 1 has a copy of a name wherever it is shown.
#[derive(Default)]
struct People(Map<String, Value>);

impl People {
    fn enrol(&mut self, member: &Value) -> Value {
        self.0.insert(member["id"].to_string(), member.clone());
        member["id"].clone()
    }

    fn holder(&mut self, holder: &Value) -> Value {
        holder.get("person").map_or_else(|| holder.clone(), |it| json!({"person": self.enrol(it)}))
    }

    /// Someone whom the feed shows and who is no longer seated gets an id that no player has.
    fn occupant(&mut self, occupant: &Value) -> Value {
        let bot = occupant.get("network_bot");
        let Some(person) = bot.or(occupant.get("person")) else {
            return json!({"bot": occupant["bot"]["level"]});
        };
        let (name, bot) = (person["name"].as_str().unwrap_or_default(), bot.is_some());
        let known = self.0.values().find(|member| member["name"] == name && member["bot"] == bot);
        let stand_in = || json!({"id": -1 - self.0.len() as i64, "name": name, "bot": bot});
        let member = known.cloned().unwrap_or_else(stand_in);
        json!({"person": self.enrol(&member)})
    }

    fn standing(&mut self, info: &Value, options: &Value) -> Value {
        let seats = numbered(list(&info["seats"]).map(|seat| {
            let holder = self.occupant(&seat["occupant"]);
            json!({"holder": holder, "minded": seat["minded"], "eliminated": seat["eliminated"]})
        }));
        json!({
            "stage": info["stage"], "game_master": info["has_game_master"],
            "slowed": info["options"] != *options, "pause": info["pause"], "ending": info["ending"],
            "rematch": info["rematch"], "seats": seats,
        })
    }
}

fn drafts(old: &Value) -> Map<String, Value> {
    let rethinking: Vec<String> =
        list(&old["dealings"]["rethinking"]).map(Value::to_string).collect();
    let draft = |(seat, draft): (&String, &Value)| {
        let new = json!({
            "orders": draft["orders"], "version": draft["version"], "ready": draft["ready"],
            "rethinking": rethinking.contains(seat),
        });
        (seat.clone(), new)
    };
    entries(&old["open"]["drafts"]).map(draft).collect()
}

fn deals(ledgers: &Value) -> Value {
    let mut all = Map::new();
    for (seat, ledger) in entries(ledgers) {
        for entry in list(ledger) {
            let earlier = entry["earlier"].as_array().map(|_| {
                let (deal, covering) = (&entry["earlier"][0], &entry["earlier"][1]);
                json!({"steps_ago": 1, "standing": deal["standing"], "turns": deal["turns"], "covering": covering})
            });
            let key = u64::from(seat.parse::<u8>().unwrap_or_default()) << 32 | all.len() as u64;
            let deal = Deal::deserialize(&entry["deal"]).ok().map(Pact::from);
            let new = json!({
                "deal": deal, "offered_in": entry["offered_in"],
                "covering": entry["covering"], "earlier": Vec::from_iter(earlier),
            });
            all.insert(key.to_string(), new);
        }
    }
    json!({"made": all.len(), "entries": all})
}

/// A mute named only the person. It now names the role in which they spoke too, and the role that
/// they have today is the best guess.
fn readers(old: &Value) -> Map<String, Value> {
    let voice = |player: &Value| {
        let is_them = |place: &Value| place["holder"]["person"]["id"] == *player;
        let seat = list(&old["seats"]).position(is_them).map(|seat| json!({"player": seat}));
        let guest = list(&old["guests"]).find(|guest| is_them(guest));
        let master = old["game_master"] == true && old["host"]["id"] == *player;
        let role = seat.or(guest.map(|guest| json!({"guest": guest["number"]})));
        json!([player, role.unwrap_or(json!(if master { "game_master" } else { "spectator" }))])
    };
    let reader = |(player, reader): (&String, &Value)| {
        let muted: Vec<Value> = list(&reader["muted"]).map(voice).collect();
        let read: Vec<&Value> = list(&reader["read"]).map(|mark| &mark[1]).collect();
        (player.clone(), json!({"muted": muted, "read": read, "read_before": 0, "reports": 0}))
    };
    entries(&old["readers"]).map(reader).collect()
}
