//! Landing parties: which land needs how many troops, who can be spared, and whether the sea is safe enough.

use std::collections::BTreeMap;

use super::arms::{points, worth};
use super::plan::{Plan, force};
use super::reason::{Advice, Reason};
use super::tasks::{FIT, turns_left};
use crate::ai::best;
use crate::ai::greedy::goals;
use crate::ai::greedy::navy::convoys;
use crate::ai::greedy::navy::shores::{Land, Shores};
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::situation::Situation;
use crate::content::schema::{Class, Domain, Feature, StoreRole};
use crate::game::classic::{marching, movement};
use crate::game::logistics;
use crate::game::navy::{self, Conduct, Mission, NavyOrder, Timetable, Tonnes, Troops};
use crate::game::{Order, Side, Sighting, Toe, Unit};
use crate::grid::Hex;

/// It tries parties of those who are within so many turns of the port.
const MARCHES: [u32; 3] = [1, 2, 4];
/// It tries so many ports, the nearest to the goal first.
const PORTS: usize = 3;
/// Enemy ships so near to a lane threaten it.
const OFFING: u32 = 9;
/// Until this turn the first to land wins, and no passage is too risky.
const RACE: u16 = 2;
/// The turns that a party needs ashore to take a place that is held.
const STORMING: u32 = 3;
/// The hexes that it expects the enemy's transports to make in a turn.
const STEAMING: u32 = 5;
/// More than any landing's merit.
const UNCLAIMED: f64 = 10.0;

/// One land with objectives on it.
#[derive(Default)]
struct Theatre<'a> {
    held: Vec<Hex>,
    wanted: Vec<Hex>,
    /// Its own land units there, other than those about to leave, and those on their way there.
    troops: Vec<&'a Unit>,
    /// The force of the enemies last seen there.
    foes: f64,
}

/// What a theatre lacks.
struct Call {
    goal: Hex,
    force: f64,
    /// Units of the line.
    units: usize,
    store: bool,
    /// The share of the force without which it is not worth going.
    least: f64,
    /// The turn by which the party must be ashore.
    by: u32,
    /// Whether the goal is there for the taking, which comes before all else.
    unclaimed: bool,
}

struct Staff<'a> {
    situation: &'a Situation<'a>,
    plan: &'a Plan,
    shores: Shores<'a>,
    theatres: BTreeMap<Land, Theatre<'a>>,
}

/// The most pressing expedition that the free transports can make.
pub fn next<'a>(situation: &'a Situation<'a>, plan: &'a Plan) -> Option<Advice> {
    let transports = Some(convoys::free(situation, navy::is_transport)).filter(|ships| !ships.is_empty())?;
    let staff = Staff::of(situation, plan)?;
    let offers = staff.theatres.iter().filter_map(|(&land, theatre)| {
        let call = staff.call(theatre)?;
        let (merit, order) = staff.answer(land, &call, &transports)?;
        Some((
            merit + UNCLAIMED * f64::from(call.unclaimed),
            Advice { order, reason: Reason::Expedition { goal: call.goal } },
        ))
    });
    best(offers).map(|(_, advice)| advice)
}

fn sighted(situation: &Situation, sighting: &Sighting) -> Option<(Class, f64)> {
    let (view, contact) = (situation.view, &sighting.contact);
    let kind = view.scenario.catalog.unit_type(contact.kind.as_str())?;
    Some((kind.class, worth(view.rules(), kind, contact.stars) * points(contact.toe) / points(Toe::FULL)))
}

/// Whether its own warships are a match for those of the enemy's that could get at a lane.
pub fn is_open(situation: &Situation, plan: &Plan, lane: &[Hex]) -> bool {
    let (view, weights) = (situation.view, &situation.view.rules().general.sea);
    let gap = |hex: Hex| lane.iter().map(|on| on.distance(hex)).min().unwrap_or(0);
    let menace = plan.dawn.sightings.iter().filter_map(|sighting| {
        let (_, force) = sighted(situation, sighting).filter(|(class, _)| class.is_warship())?;
        let age = sighting.lost.map_or(0, |lost| view.turn.0.saturating_sub(lost.0));
        let near = f64::from(gap(sighting.contact.hex) <= OFFING);
        Some(force * if age <= 1 { near } else { weights.unlocated.share() })
    });
    let cover = view.fielded(situation.side).filter(|&(ship, hex)| ship.class().is_warship() && gap(hex) <= OFFING);
    let cover: f64 = cover.map(|(ship, _)| force(view, ship)).sum();
    let now_or_never = is_behind(situation) && turns_left(view) <= weights.last_chance.into();
    view.turn.0 <= RACE || now_or_never || menace.sum::<f64>() <= cover * weights.daring.share()
}

/// Another beach for a fleet that the enemy has forestalled, on an island that he does not hold.
pub fn diversion(situation: &Situation, mission: &Mission) -> Option<Hex> {
    let (view, enemy) = (situation.view, situation.side.enemy());
    let (shores, ship) = (Shores::of(situation)?, *mission.sailing.transports(view).first()?);
    let islands = situation.objectives().filter(|&hex| Side::BOTH.iter().all(|&side| !view.began_as(side, hex)));
    let havens: Vec<Hex> = islands.filter(|&hex| view.owner(hex) != Some(enemy)).collect();
    shores.beach_for(ship, ship.hex()?, &havens).filter(|&beach| view.owner(beach) != Some(enemy))
}

fn is_behind(situation: &Situation) -> bool {
    situation.view.objectives_held(situation.side) < situation.view.objectives_held(situation.side.enemy())
}

fn is_line(unit: &&&Unit) -> bool {
    Role::of(unit).is_line()
}

impl<'a> Staff<'a> {
    fn of(situation: &'a Situation<'a>, plan: &'a Plan) -> Option<Self> {
        let (view, shores, mut theatres) = (situation.view, Shores::of(situation)?, BTreeMap::<_, Theatre>::new());
        for hex in situation.objectives() {
            let Some(theatre) = shores.land(hex).map(|land| theatres.entry(land).or_default()) else { continue };
            if view.owner(hex) == Some(situation.side) { &mut theatre.held } else { &mut theatre.wanted }.push(hex);
        }
        for &unit in situation.army.iter().filter(|unit| unit.kind.class.domain() == Domain::Land) {
            let hex = view.mission_of(unit).map(|mission| mission.sailing.destination()).or(unit.hex());
            if let Some(land) = hex.and_then(|hex| shores.land(hex)) {
                theatres.entry(land).or_default().troops.push(unit);
            }
        }
        for sighting in &plan.dawn.sightings {
            let fights = |class: Class| class.domain() == Domain::Land && !class.is_staff();
            let Some((_, force)) = sighted(situation, sighting).filter(|&(class, _)| fights(class)) else { continue };
            if let Some(theatre) = shores.land(sighting.contact.hex).and_then(|land| theatres.get_mut(&land)) {
                theatre.foes += force;
            }
        }
        Some(Self { situation, plan, shores, theatres })
    }

    fn force(&self, troops: &[&Unit]) -> f64 {
        troops.iter().filter(is_line).map(|unit| force(self.situation.view, unit)).sum()
    }

    /// The force of a middling unit of its own line, which it takes the enemy's to match.
    fn typical(&self) -> f64 {
        let line = self.situation.army.iter().filter(is_line).count();
        self.force(&self.situation.army) / line.max(1) as f64
    }

    /// How far the nearest of a side's ports is from a hex.
    fn passage(&self, side: Side, to: Hex) -> u32 {
        let view = self.situation.view;
        let ports = view.places.keys().filter(|&&hex| view.owns(side, hex, Feature::Port));
        ports.map(|port| port.distance(to)).min().unwrap_or(u32::MAX)
    }

    fn call(&self, theatre: &Theatre) -> Option<Call> {
        let (situation, view, side) = (self.situation, self.situation.view, self.situation.side);
        let (sea, plan) = (&view.rules().general.sea, &view.rules().general.plan);
        let goal = *theatre.wanted.iter().min_by_key(|&&hex| self.passage(side, hex)).or(theatre.held.first())?;
        let theirs = theatre.wanted.iter().filter(|&&hex| view.owner(hex).is_some()).count();
        let unseen = theirs as f64 * sea.unseen.share() * self.typical();
        let foes = if view.sees(goal) { theatre.foes } else { theatre.foes.max(unseen) };
        // It races for one free island whatever the odds, and for another only if it is sure to get there first.
        let is_free = |hex: &Hex| view.owner(*hex).is_none();
        let unclaimed = is_free(&goal) && theatre.troops.is_empty();
        let committed = self.theatres.values().any(|it| it.wanted.iter().any(is_free) && !it.troops.is_empty());
        let voyage = self.passage(side.enemy(), goal).saturating_sub(1).div_ceil(STEAMING);
        let rival = voyage + u32::from(side == view.scenario.first_side());
        let behind = is_behind(situation);
        let attacks = theatre.held.is_empty();
        let need = foes * if attacks { sea.superiority } else { plan.defence }.share();
        let posts = theatre.held.len() + theatre.wanted.len();
        let home = theatre.held.iter().any(|&hex| view.began_as(side, hex));
        let party = if home { posts } else { posts + usize::from(sea.party) - 1 };
        let fit = theatre.troops.iter().filter(is_line).filter(|unit| unit.strength() > FIT).count();
        let call = Call {
            goal,
            force: need - self.force(&theatre.troops),
            units: party.saturating_sub(fit),
            store: logistics::is_on(view) && theatre.troops.iter().all(|unit| unit.kind.store.is_none()),
            least: if behind { sea.desperation.share() } else { 1.0 } * f64::from(attacks),
            by: match u32::from(view.scenario.turns) {
                _ if unclaimed && committed && view.turn.0 <= RACE => rival,
                last => last.saturating_sub(if theirs > 0 { STORMING } else { 0 }),
            },
            unclaimed,
        };
        let invades = attacks && goals::began_as_the_enemys(situation, goal);
        let premature = invades && !behind && self.plan.odds < plan.invasion.share();
        (!premature && (call.force > 0.0 || call.units > 0 || call.store)).then_some(call)
    }

    /// Who can leave a land: nobody while it is fought over, and otherwise all but its garrison and a store.
    fn spare(&self, theatre: &Theatre<'a>) -> Vec<(&'a Unit, Hex)> {
        let (situation, view) = (self.situation, self.situation.view);
        let home = theatre.held.iter().any(|&hex| view.began_as(situation.side, hex));
        if theatre.foes > 0.0 || !theatre.wanted.is_empty() || !(home || theatre.held.is_empty()) {
            return Vec::new();
        }
        let free = theatre.troops.iter().filter(|unit| view.mission_of(unit).is_none() && pace(unit) > 0);
        let mut spare: Vec<(&Unit, Hex)> = free.filter_map(|&unit| Some((unit, unit.hex()?))).collect();
        spare.retain(|(unit, _)| {
            Role::of(unit).is_line() || unit.kind.store.is_some() || unit.kind.is(Class::Artillery)
        });
        for &post in &theatre.held {
            let line = spare.iter().enumerate().filter(|(_, (unit, _))| Role::of(unit).is_line());
            if let Some((keeper, _)) = line.min_by_key(|(_, (unit, hex))| (hex.distance(post), unit.kind.cost)) {
                spare.remove(keeper);
            }
        }
        if theatre.troops.iter().filter(|unit| unit.kind.store.is_some()).count() <= 1 {
            spare.retain(|(unit, _)| unit.kind.store.is_none());
        }
        spare.retain(|(unit, _)| situation.may_order(unit));
        spare
    }

    /// The best transfer for a call, with its merit: the sooner and the more complete, the better.
    fn answer(&self, land: Land, call: &Call, transports: &[&'a Unit]) -> Option<(f64, Order)> {
        let (situation, view) = (self.situation, self.situation.view);
        let quays = goals::owned(situation, Feature::Port).into_iter().filter_map(|(port, _)| {
            let from = self.shores.land(port).filter(|&from| from != land)?;
            Some((port, self.spare(self.theatres.get(&from)?))).filter(|(_, spare)| !spare.is_empty())
        });
        let mut quays: Vec<_> = quays.collect();
        quays.sort_by_key(|(port, _)| port.distance(call.goal));
        let offers = quays.into_iter().take(PORTS).flat_map(|(port, spare)| {
            let ships = convoys::nearest(situation, transports.to_vec(), port);
            let beach = ships.first().and_then(|ship| self.shores.beach_for(ship, port, &[call.goal]));
            MARCHES.into_iter().filter_map(move |march| {
                let (party, fleet, met) = self.party(call, &spare, &ships, (port, beach?), march)?;
                let order = NavyOrder::Transfer {
                    troops: party.iter().map(|unit| Troops::Unit(unit.id)).collect(),
                    fleet: fleet.iter().map(|ship| ship.id).collect(),
                    waypoints: vec![port, beach?],
                    conduct: Conduct::Press,
                    apart: false,
                };
                let mission = navy::draft(view, &order).ok()?;
                let ashore = u32::from(Timetable::of(view, situation.side, &mission).arrival()?.turn.0);
                let haste = view.rules().general.sea.haste.share() * if call.least > 0.0 { 1.0 } else { 0.5 };
                (ashore <= call.by && is_open(situation, self.plan, &mission.sailing.lane))
                    .then(|| (met - haste * f64::from(ashore - u32::from(view.turn.0)), Order::Navy(order)))
            })
        });
        best(offers).filter(|(_, order)| view.check(order).is_ok())
    }

    /// Those within `march` turns of the port who meet the call, the ships for them, and how well they meet it.
    fn party(
        &self,
        call: &Call,
        spare: &[(&'a Unit, Hex)],
        ships: &[&'a Unit],
        (port, beach): (Hex, Hex),
        march: u32,
    ) -> Option<(Vec<&'a Unit>, Vec<&'a Unit>, f64)> {
        let view = self.situation.view;
        let comes = |&&(unit, hex): &&(&Unit, Hex)| {
            hex.distance(port) <= 2 + march * u32::from(pace(unit))
                && movement::can_stand(view, &unit.kind, beach)
                && (hex == port || marching::itinerary(view, unit, port).is_some())
        };
        let mut comers: Vec<(&Unit, Hex)> = spare.iter().filter(comes).copied().collect();
        // Infantry holds a town best, and ammunition is of more use than fuel.
        let foot = comers.iter().filter(|(unit, _)| unit.kind.is(Class::Infantry));
        let keeper = foot.min_by_key(|(_, hex)| hex.distance(port)).map(|(unit, _)| unit.id);
        let stores =
            comers.iter().filter_map(|&(unit, hex)| Some((unit, hex, unit.kind.store.filter(|_| call.store)?)));
        let store = stores.min_by_key(|(_, hex, store)| (store.role == StoreRole::Dump, hex.distance(port)));
        let store = store.map(|(unit, ..)| unit);
        comers.retain(|(unit, _)| unit.kind.store.is_none());
        comers.sort_by_key(|&(unit, hex)| {
            (Some(unit.id) != keeper, !Role::of(unit).is_line(), hex.distance(port) / u32::from(pace(unit)))
        });

        let mut party: Vec<&Unit> = Vec::new();
        for (unit, _) in comers {
            if party.len() < call.units || self.force(&party) < call.force {
                party.push(unit);
            }
        }
        let line = party.iter().filter(is_line).count();
        let met = if call.force > 0.0 { (self.force(&party) / call.force).min(1.0) } else { 1.0 };
        let filled =
            (line + usize::from(store.is_some())) as f64 / (call.units + usize::from(call.store)).max(1) as f64;
        party.extend(store);
        if party.is_empty() || met < call.least || (line == 0 && call.least > 0.0) {
            return None;
        }
        let weight: Tonnes = party.iter().map(|unit| navy::weight(view, unit)).sum();
        let lifts = |count: &usize| ships[..*count].iter().map(|ship| navy::lift(view, ship)).sum::<Tonnes>() >= weight;
        let fleet = ships[..(1..=ships.len()).find(lifts).unwrap_or(ships.len())].to_vec();
        Some((party, fleet, met + filled.min(1.0)))
    }
}
