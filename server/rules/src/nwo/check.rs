//! Which orders can be given, and the reason for each refusal.

use brink_judge::{Illegal, Order, Position};
use brink_maps::{
    NuclearRange, Phase, PhaseKind, PowerId, ProvinceId, Terrain, Unit, UnitKind, world,
};
use brink_protocol::games::nwo::{AgentKind, AgentStatus, Dossier, Trio};

use super::geography::{
    around, is_class_e, name, nation_name, nation_names, oceans, spawn_points, wing_sees,
};
use super::{Deed, Desk, FIRST_SPAWN_YEAR, Hidden, NwoOrder};
use crate::Refusal;

/// Returns a refusal unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(Refusal(format!($($reason)+)));
        }
    };
}

fn refuse(illegal: Illegal) -> Refusal {
    Refusal(match illegal {
        Illegal::Closed(at) => {
            format!("{} was struck by a nuke, and is closed this season", name(at))
        }
        _ => illegal.reason(world()),
    })
}

fn check_own(
    position: &Position<'_>,
    power: PowerId,
    unit: Unit,
    verb: &str,
) -> Result<(), Refusal> {
    let found = position.own_unit(power, unit.province()).map_err(refuse)?;
    let (at, kind) = (name(unit.province()), unit.kind.name());
    require!(found == unit, "The {} in {at} cannot {verb}: only a {kind} can", found.kind.name());
    Ok(())
}

impl Desk<'_> {
    /// Whether the viewer may give an order beside the standing ones.
    pub fn check(&self, standing: &[NwoOrder], order: NwoOrder) -> Result<(), Refusal> {
        let order = self.complete(order)?;
        if self.view.board.phase.kind() == PhaseKind::Retreats {
            return Ok(());
        }
        self.whole_budget().after_all(&[standing, &[order]].concat()).map(drop)
    }

    /// Checks all but an order's cost, and returns it in full.
    pub(super) fn complete(&self, order: NwoOrder) -> Result<NwoOrder, Refusal> {
        self.complete_on(&self.position(), order)
    }

    /// The same, for a caller that has many orders to check against [`Desk::position`].
    pub(super) fn complete_on(
        &self,
        position: &Position<'_>,
        order: NwoOrder,
    ) -> Result<NwoOrder, Refusal> {
        use NwoOrder::*;
        let Some(dossier) = self.dossier() else {
            return Err(Refusal("Only a seated player can give orders".into()));
        };
        let power = dossier.power;
        if let Some(id) = order.provinces().into_iter().find(|&id| world().province(id).is_none()) {
            return Err(refuse(Illegal::UnknownProvince(id)));
        }
        let outlives = matches!(order, Covert { .. } | Detonate(_));
        require!(outlives || self.survivors().any(|p| p == power), "Your nation is eliminated");
        self.check_season(order)?;
        match order {
            Standard(order) => return self.complete_standard(position, power, order).map(Standard),
            Covert { unit, at, deed } => return self.complete_covert(dossier, unit, at, deed),
            Nominate(members) => return self.nominees(members).map(Nominate),
            Vote { members, yes } => return Ok(Vote { members: self.on_ballot(members)?, yes }),
            SecretVote(members) => {
                require!(dossier.secret_vote, "You have no secret vote");
                return self.on_ballot(members).map(SecretVote);
            }
            Strike { from, to } => self.check_strike(position, power, from, to)?,
            Hunt { wing, quarry } => {
                check_own(position, power, Unit::new(UnitKind::Wing, wing), "hunt")?;
                let seen = self.view.sightings.contains(&quarry) && wing_sees(wing, quarry);
                let (wing, kind, at) = (name(wing), quarry.kind.name(), name(quarry.at));
                require!(seen, "The wing in {wing} sees no {kind} in {at}");
            }
            Detonate(at) => {
                require!(dossier.bombs.contains(&at), "You have no bomb in {}", name(at))
            }
            Spawn { kind, at } => self.check_spawn(dossier, kind, at)?,
            BuildCtu(at) => {
                require!(self.view.hidden_units, "This game has no hidden units");
                require!(!is_class_e(power), "A nation of class E cannot build a CTU");
                self.check_site(power, at)?;
            }
            StartNuke => self.check_technology()?,
            FastNuke(at) => {
                self.complete_standard(
                    position,
                    power,
                    Order::Build(Unit::new(UnitKind::Nuke, at)),
                )?;
            }
            ExtendRange => {
                self.check_technology()?;
                let limited = self.range() != Some(NuclearRange::Unlimited);
                require!(limited, "Your range is already unlimited");
            }
            Repair { at, .. } => self.check_repair(power, at)?,
            GiveTechnology(to) => {
                self.check_technology()?;
                require!(!self.partner_is_armed(to)?, "{} already has it", nation_name(to));
            }
            AcceptTechnology(from) => {
                require!(self.range().is_none(), "You already have nuclear technology");
                let armed = self.partner_is_armed(from)?;
                require!(armed, "{} has no nuclear technology to give", nation_name(from));
            }
            GiveCredits { to, credits } => {
                self.partner_is_armed(to)?;
                require!(credits > 0, "Give at least one credit");
            }
            VoteNoToTheRest => require!(!self.view.coalitions.is_empty(), "The ballot is empty"),
            Bank | SetDefault(_) => {}
        }
        Ok(order)
    }

    fn check_season(&self, order: NwoOrder) -> Result<(), Refusal> {
        use NwoOrder::*;
        let phase = self.view.board.phase;
        let (spring, kind) = (phase == Phase::spring(phase.year()), phase.kind());
        match order {
            Standard(_) | SetDefault(_) => {}
            GiveTechnology(_) | AcceptTechnology(_) | GiveCredits { .. } => {
                require!(spring, "Trades go with the spring moves");
            }
            Vote { .. } | VoteNoToTheRest | SecretVote(_) => {
                require!(spring, "Ballots go with the spring moves");
            }
            Covert { deed: Deed::Disband, .. } => {
                require!(kind == PhaseKind::Adjustments, "A CTU can be disbanded only in winter");
            }
            Strike { .. } | Hunt { .. } | Covert { .. } | Detonate(_) => {
                require!(kind == PhaseKind::Movement, "That order goes with spring or fall moves");
            }
            _ => require!(kind == PhaseKind::Adjustments, "That order can be given only in winter"),
        }
        Ok(())
    }

    fn complete_standard(
        &self,
        position: &Position<'_>,
        power: PowerId,
        order: Order,
    ) -> Result<Order, Refusal> {
        match (self.view.board.phase.kind(), order) {
            (PhaseKind::Movement, _) => position.check_move(power, order).map_err(refuse),
            (PhaseKind::Retreats, _) => {
                position.check_retreat(&self.dislodged, power, order).map_err(|illegal| {
                    let at_pole = order.provinces().any(|id| world()[id].pole);
                    match illegal {
                        Illegal::Standoff(_) if at_pole => Refusal(
                            "No fleet winters at a pole: one that is there goes back the way it came"
                                .into(),
                        ),
                        _ => refuse(illegal),
                    }
                })
            }
            (PhaseKind::Adjustments, Order::Disband(unit)) => {
                position.own_unit(power, unit.province()).map(Order::Disband).map_err(refuse)
            }
            (PhaseKind::Adjustments, Order::Build(unit)) => {
                self.check_site(power, unit.province())?;
                if unit.kind == UnitKind::Nuke {
                    self.check_technology()?;
                }
                let mut allowance = self.allowance_in(position, power, &[unit.province()]);
                // The budget counts the builds, since more than units can use them.
                allowance.balance = 1;
                position.check_adjustment(&allowance, &[], order).map_err(refuse)
            }
            (PhaseKind::Adjustments, Order::Waive) => Ok(order),
            (PhaseKind::Adjustments, _) => Err(refuse(Illegal::NotInAdjustments)),
        }
    }

    fn check_owner(&self, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
        let owned = self.view.board.owners.get(&at) == Some(&power);
        if owned { Ok(()) } else { Err(refuse(Illegal::NotOwnedCentre(at))) }
    }

    fn check_site(&self, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
        self.check_owner(power, at)?;
        let works = !self.view.bombarded.contains(&at) && !self.view.damaged.contains_key(&at);
        require!(works, "{} is under bombardment, and builds nothing", name(at));
        Ok(())
    }

    fn check_repair(&self, power: PowerId, at: ProvinceId) -> Result<(), Refusal> {
        self.check_owner(power, at)?;
        let last = self.view.damaged.get(&at);
        require!(last.is_some(), "{} has no damage from a bomb or a raid", name(at));
        let lasts = last > Some(&self.view.board.phase.year());
        require!(lasts, "The damage to {} ends with this winter anyway", name(at));
        Ok(())
    }

    fn check_technology(&self) -> Result<(), Refusal> {
        require!(self.range().is_some(), "You have no nuclear technology");
        Ok(())
    }

    fn check_strike(
        &self,
        position: &Position<'_>,
        power: PowerId,
        from: ProvinceId,
        to: ProvinceId,
    ) -> Result<(), Refusal> {
        check_own(position, power, Unit::new(UnitKind::Nuke, from), "strike")?;
        self.check_technology()?;
        if let Some(NuclearRange::Spaces(range)) = self.range() {
            let (away, from, to) = (world().distance(from, to), name(from), name(to));
            require!(away <= range, "{to} is {away} spaces from {from}, and your range is {range}");
        }
        Ok(())
    }

    fn check_survivor(&self, power: PowerId) -> Result<(), Refusal> {
        require!(self.nation(power).is_some(), "There is no nation called {power}");
        require!(self.survivors().any(|p| p == power), "{} is eliminated", nation_name(power));
        Ok(())
    }

    /// Checks the other party to a trade, and says whether it has nuclear technology.
    fn partner_is_armed(&self, partner: PowerId) -> Result<bool, Refusal> {
        self.check_survivor(partner)?;
        require!(Some(partner) != self.power(), "You cannot trade with yourself");
        Ok(self.nation(partner).is_some_and(|nation| nation.range.is_some()))
    }

    fn trio(&self, mut members: Trio) -> Result<Trio, Refusal> {
        members.iter().try_for_each(|&member| self.check_survivor(member))?;
        members.sort_unstable();
        let distinct = members[0] != members[1] && members[1] != members[2];
        require!(distinct, "A coalition is three different nations");
        Ok(members)
    }

    fn nominees(&self, members: Trio) -> Result<Trio, Refusal> {
        let first = self.view.first_vote_year;
        require!(self.view.board.phase.year() >= first, "Nominations open in winter {first}");
        self.trio(members)
    }

    fn on_ballot(&self, members: Trio) -> Result<Trio, Refusal> {
        let members = self.trio(members)?;
        let listed = self.view.coalitions.iter().any(|coalition| coalition.members == members);
        require!(listed, "The coalition of {} is not on the ballot", nation_names(&members));
        Ok(members)
    }

    fn check_spawn(
        &self,
        dossier: &Dossier,
        kind: AgentKind,
        at: ProvinceId,
    ) -> Result<(), Refusal> {
        let (noun, agent) = (kind.name(), dossier.agent.filter(|agent| agent.kind == kind));
        require!(agent.is_some(), "You control no {noun}");
        let unplaced = agent.is_some_and(|agent| agent.status == AgentStatus::Unplaced);
        require!(unplaced, "Your {noun}'s spawn point is chosen, and cannot be changed");
        let formed = self.view.board.phase.year() >= FIRST_SPAWN_YEAR;
        require!(formed, "Your {noun} can be placed from winter {FIRST_SPAWN_YEAR}");
        if !spawn_points(dossier.power, kind).any(|point| point == at) {
            require!(kind == AgentKind::Pirate, "A terrorist cannot stand in {}", name(at));
            let oceans = Vec::from_iter(oceans(dossier.power)).join(" or ");
            return Err(Refusal(format!("Your pirate must start in a sea of the {oceans} Ocean")));
        }
        Ok(())
    }

    fn complete_covert(
        &self,
        dossier: &Dossier,
        named: Hidden,
        at: ProvinceId,
        deed: Deed,
    ) -> Result<NwoOrder, Refusal> {
        // A CTU's number can be left out where only one stands.
        let fits = |own: Hidden| own == named || (named, own.noun()) == (Hidden::Ctu(0), "CTU");
        let mut there = self.hidden_units().filter(|&(own, place)| place == at && fits(own));
        let Some((unit, _)) = there.next() else {
            return Err(Refusal(format!("You have no such {} in {}", named.noun(), name(at))));
        };
        if let Some((other, _)) = there.next() {
            return Err(Refusal(format!("Say which CTU in {}: {unit} or {other}", name(at))));
        }
        let (noun, here) = (unit.noun(), name(at));
        let terrorist = unit == Hidden::Agent(AgentKind::Terrorist);
        match deed {
            Deed::Hold => {}
            Deed::Move(to) => {
                require!(unit.can_stand(&world()[to]), "A {noun} cannot enter {}", name(to));
                let reaches = unit.steps(at).contains(&to);
                require!(reaches, "The {noun} in {here} cannot reach {} in one move", name(to));
            }
            Deed::Disband => require!(matches!(unit, Hidden::Ctu(_)), "A {noun} cannot disband"),
            Deed::PlantBomb => {
                require!(terrorist, "Only a terrorist can plant a bomb");
                require!(self.is_centre(at), "A bomb needs a supply centre, and {here} is none");
                require!(!dossier.bombs.contains(&at), "You already have a bomb in {here}");
            }
            Deed::LayIeds => {
                require!(terrorist, "Only a terrorist can lay IEDs");
                require!(!self.is_centre(at), "IEDs cannot be laid in a supply centre");
                require!(!dossier.ieds.contains(&at), "You already have IEDs in {here}");
            }
            Deed::Attack(_) | Deed::Raid(_) => self.check_piracy(unit, at, deed)?,
        }
        if let Some(agent) = dossier.agent.filter(|_| deed.is_action()) {
            let (year, goes_on) =
                (self.view.board.phase.year(), agent.bomb_begun && deed == Deed::PlantBomb);
            let fresh = goes_on || agent.acted != Some(year);
            require!(fresh, "Your {noun} has already acted in {year}: one action a year");
        }
        Ok(NwoOrder::Covert { unit, at, deed })
    }

    fn check_piracy(&self, unit: Hidden, at: ProvinceId, deed: Deed) -> Result<(), Refusal> {
        require!(unit == Hidden::Agent(AgentKind::Pirate), "Only a pirate can attack or raid");
        let target = deed.target().unwrap_or(at);
        let (province, there) = (&world()[target], name(target));
        require!(around(at).any(|near| near == target), "{there} is not next to {}", name(at));
        let holder = self.piece_at(target).map(|piece| piece.unit.kind);
        if deed == Deed::Attack(target) {
            require!(province.is_water(), "A pirate attacks only at sea, and {there} is land");
            require!(holder == Some(UnitKind::Fleet), "There is no fleet in {there}");
        } else {
            let is_port = matches!(province.terrain, Terrain::Coast | Terrain::Island);
            require!(is_port && self.is_centre(target), "{there} is not a city on the coast");
            if let Some(guard) = holder.filter(|&kind| kind != UnitKind::Nuke) {
                return Err(Refusal(format!(
                    "The {} in {there} guards it from raids",
                    guard.name()
                )));
            }
        }
        Ok(())
    }
}
