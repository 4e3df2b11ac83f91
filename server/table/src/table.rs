//! The table itself: making one, loading one, and asking who is who.

use std::collections::{BTreeMap, VecDeque};

use brink_protocol::{
    NewTable, OptionError, Profile, Refused, Role, SeatId, Stage, TableId, Time, limits,
    table_options,
};
use brink_rules::{Consultation, Rules};

use crate::delivery::{Pending, Sent, Watcher};
use crate::history::{self, Played};
use crate::saved::{FORMAT, Feed, Member, Message, Password, Saved};
use crate::settings::Settings;
use crate::{Entropy, PlayerId, text};

/// What the server that runs a table allows.
#[derive(Debug, Clone)]
pub struct House {
    pub bot_levels: Vec<String>,
    pub default_bot: String,
    pub chat_chars: usize,
    pub name_chars: usize,
    /// The server runs inside a player's client.
    pub player_hosted: bool,
    /// A bot's yes or no to an offer or a motion. It is asked in passing, so it must be quick.
    pub adviser: fn(&Consultation<'_>) -> bool,
}

impl House {
    /// The default limits, with these bots. Until they have an adviser they only say no.
    pub fn new(bot_levels: Vec<String>, default_bot: String) -> Self {
        let (chat_chars, name_chars) = (limits::CHAT_CHARS, limits::NAME_CHARS);
        Self {
            bot_levels,
            default_bot,
            chat_chars,
            name_chars,
            player_hosted: false,
            adviser: |_| false,
        }
    }

    pub(crate) fn bot_level(&self, asked: &str) -> Result<String, OptionError> {
        match asked.to_lowercase() {
            level if level.is_empty() => Ok(self.default_bot.clone()),
            level if self.bot_levels.contains(&level) => Ok(level),
            _ => Err(OptionError::value(
                "bots",
                asked,
                format!("one of {}", self.bot_levels.join(", ")),
            )),
        }
    }
}

/// Who makes a request.
#[derive(Debug, Clone)]
pub struct Person {
    pub id: PlayerId,
    pub profile: Profile,
    /// It signed in as a program that plays by itself.
    pub bot: bool,
}

impl Person {
    pub(crate) fn member(&self) -> Member {
        Member { id: self.id, name: self.profile.name.clone(), bot: self.bot }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it was stored in format {0}, by a newer version")]
    Newer(u32),
    /// Gives only the place, since the parser's own words can quote a secret.
    #[error("its stored form is damaged, near byte {}", .0.column())]
    Damaged(#[from] serde_json::Error),
    #[error("its stored steps are incomplete")]
    MissingSteps,
    #[error(transparent)]
    Option(#[from] OptionError),
}

/// A stored table, read but not yet running.
pub struct Snapshot(Saved);

impl Snapshot {
    /// Reads a [`Commit::snapshot`](crate::Commit::snapshot).
    pub fn parse(json: &str) -> Result<Self, LoadError> {
        let value: serde_json::Value = serde_json::from_str(json)?;
        match value["format"].as_u64() {
            Some(format) if format > FORMAT.into() => Err(LoadError::Newer(format as u32)),
            _ => Ok(Self(serde_json::from_value(value)?)),
        }
    }

    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// [`Table::load`] needs the stored steps from this one on.
    pub fn first_step(&self) -> u32 {
        self.0.first_step
    }
}

pub struct Table {
    pub(crate) rules: &'static dyn Rules,
    pub(crate) house: House,
    pub(crate) saved: Saved,
    pub(crate) settings: Settings,
    /// From `saved.first_step` to the latest. Older ones are read from the store when asked for.
    pub(crate) steps: VecDeque<Played>,
    pub(crate) messages: Vec<Message>,
    pub(crate) now: Time,
    pub(crate) watchers: BTreeMap<PlayerId, Watcher>,
    pub(crate) pending: Pending,
    pub(crate) sent: Sent,
}

impl Table {
    /// A new table, with its host sitting at it or running it. The caller has checked the webhook.
    pub fn create(
        id: TableId,
        rules: &'static dyn Rules,
        wanted: &NewTable,
        host: &Person,
        house: House,
        entropy: Entropy,
        now: Time,
    ) -> Result<Self, Refused> {
        let info = rules.info();
        let specs = info.options.iter().chain(table_options::ALL);
        let options = wanted.options.settle(specs).map_err(Refused::invalid)?;
        let level = house.bot_level(options.text("bots")).map_err(Refused::invalid)?;
        let options = options.with("bots", level);
        let players = wanted.players.unwrap_or(info.usual_players);
        let titles = rules.seats(&options.only(info.options), players).map_err(Refused::invalid)?;
        let settings = Settings::read(&options, titles.len()).map_err(Refused::invalid)?;
        if settings.start_at.is_some_and(|start| start < now) {
            return Err(Refused::invalid("The scheduled start has already passed"));
        }
        if wanted.webhook.is_some() && settings.delay_seasons > 0 {
            return Err(Refused::invalid(
                "A webhook is held back as spectators are, so with a delay in seasons every \
                 deadline would be posted too late",
            ));
        }
        let name = match wanted.name.trim() {
            "" => info.name.to_owned(),
            name => text::name(name, house.name_chars)?,
        };
        let password = wanted.password.as_deref().filter(|password| !password.is_empty());
        let saved = Saved {
            format: FORMAT,
            id,
            name,
            game: info.id.to_owned(),
            players,
            options,
            titles,
            entropy,
            password: password.map(|password| Password::new(entropy.derive("salt"), password)),
            webhook: wanted.webhook.clone(),
            created: now,
            updated: now,
            touched: now,
            stage: Stage::Gathering,
            host: host.member(),
            game_master: wanted.game_master,
            guests: Vec::new(),
            tickets: 0,
            removed: Default::default(),
            invited: Default::default(),
            seats: Vec::new(),
            replaced: Vec::new(),
            applications: Vec::new(),
            open: None,
            decisions: 0,
            orders_received: 0,
            pause: None,
            paused_by_vote: Default::default(),
            votes: Vec::new(),
            dealings: Default::default(),
            readers: Default::default(),
            rematch: None,
            feed: Feed::default(),
            first_step: 0,
        };
        let mut table = Self::assemble(rules, house, saved, settings);
        table.touch();
        if !wanted.game_master {
            table.seat_guest(host);
        }
        table.tick(now);
        Ok(table)
    }

    /// A stored table, from its snapshot, its steps from [`Snapshot::first_step`] and all its
    /// messages. `serving_since` is when the server last came back from being away.
    pub fn load(
        rules: &'static dyn Rules,
        Snapshot(saved): Snapshot,
        steps: &[String],
        messages: &[String],
        house: House,
        serving_since: Time,
    ) -> Result<Self, LoadError> {
        let settings = Settings::read(&saved.options, saved.titles.len())?;
        let mut table = Self::assemble(rules, house, saved, settings);
        table.steps = history::load(rules, table.saved.first_step, steps)?.into();
        table.messages =
            messages.iter().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?;
        let feed = &table.saved.feed;
        if table.started() == table.steps.is_empty()
            || feed.steps > table.step_count()
            || feed.messages > table.messages.len()
        {
            return Err(LoadError::MissingSteps);
        }
        table.sent = table.as_sent();
        table.come_back(serving_since);
        Ok(table)
    }

    fn assemble(rules: &'static dyn Rules, house: House, saved: Saved, settings: Settings) -> Self {
        Self {
            rules,
            house,
            now: saved.updated,
            saved,
            settings,
            steps: VecDeque::new(),
            messages: Vec::new(),
            watchers: BTreeMap::new(),
            pending: Pending::default(),
            sent: Sent::default(),
        }
    }

    pub fn id(&self) -> TableId {
        self.saved.id
    }

    /// The live stage, which spectators may not know yet.
    pub fn stage(&self) -> Stage {
        self.saved.stage
    }

    /// Notes that the snapshot must be stored again.
    pub(crate) fn touch(&mut self) {
        self.pending.changed = true;
    }

    pub(crate) fn started(&self) -> bool {
        matches!(self.saved.stage, Stage::Playing | Stage::Finished)
    }

    pub(crate) fn gathering(&self) -> bool {
        matches!(self.saved.stage, Stage::Gathering | Stage::ReadyCheck)
    }

    pub(crate) fn seat_ids(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        SeatId::all(self.saved.seats.len())
    }

    pub(crate) fn seat_name(&self, seat: SeatId) -> &str {
        &self.saved.titles[seat.index()].name
    }

    /// A seat named in a request.
    pub(crate) fn real_seat(&self, seat: SeatId) -> Result<SeatId, Refused> {
        let seats = self.saved.titles.len();
        if seat.index() < seats {
            Ok(seat)
        } else {
            Err(Refused::invalid(format!(
                "There is no seat {}; this table's are 0 to {}",
                seat.0,
                seats - 1
            )))
        }
    }

    pub(crate) fn role(&self, player: PlayerId) -> Role {
        let saved = &self.saved;
        if saved.game_master && saved.host.id == player {
            Role::GameMaster
        } else if let Some(seat) =
            self.seat_ids().find(|seat| saved.seats[seat.index()].holder.person() == Some(player))
        {
            Role::Player(seat)
        } else if let Some(guest) =
            saved.guests.iter().find(|guest| guest.holder.person() == Some(player))
        {
            Role::Guest(guest.number)
        } else {
            Role::Spectator
        }
    }

    /// The host or, while the host is away, the first player who is not.
    pub(crate) fn acting_host(&self) -> Option<PlayerId> {
        let host = self.saved.host.id;
        let mut here = self.saved.seats.iter().filter_map(|seat| seat.attendant());
        if self.saved.game_master || !self.started() || here.clone().any(|player| player == host) {
            Some(host)
        } else {
            here.next()
        }
    }
}
