//! Sharing the army out: garrisons first, then enough for each objective in turn, the soonest won first.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::arms::worth;
use super::landing;
use super::plan::{Known, Plan, force};
use crate::ai::greedy::goals;
use crate::ai::greedy::navy::shores::Shores;
use crate::ai::greedy::role::{Role, pace};
use crate::ai::greedy::situation::Situation;
use crate::content::schema::{Class, Domain, Measure, Stance};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;

/// A unit is considered for the nearest so many objectives of the enemy's, and as many of its own.
const CHOICES: usize = 4;
/// The march to an objective farther off than this is guessed, not traced.
const FAR: u32 = 20;
/// However much it has seen destroyed, it allows for this share of its own force unseen.
const ALWAYS_HIDDEN: f64 = 0.1;
/// Turns added to the time that an objective would take, if there is nothing like the force for it.
const SHORTFALL: f64 = 6.0;
/// The hexes a turn that a main body makes, and the turns that it takes to storm a place.
const MARCH: u32 = 3;
const SIEGE: f64 = 2.0;
/// A unit must be stronger than this to be relied on as a garrison.
pub const FIT: u8 = 6;
/// In more peril than this it mans each objective that the enemy could reach in a dash of so many hexes.
const VITAL: f64 = 1.7;
const DASH: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mission {
    Take,
    /// To stand by an objective of its own.
    Defend,
    /// To stand on it.
    Garrison,
}

#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub mission: Mission,
    pub goal: Hex,
    /// How near to the goal the main body will have come by the end of this half-turn.
    pub line: u32,
}

struct Prize {
    hex: Hex,
    own: bool,
    /// The enemy's force there, and the force wanted against it.
    opposed: f64,
    need: f64,
    /// Those who could go, the soonest first, as turns and an index into the troops.
    comers: Vec<(f64, usize)>,
    sent: Vec<usize>,
}

struct Troop<'a> {
    unit: &'a Unit,
    hex: Hex,
    force: f64,
    line: bool,
    /// Turns to each prize that it could go for.
    marches: Vec<(f64, usize)>,
    task: Option<(Mission, usize)>,
}

struct Allotment<'a> {
    situation: &'a Situation<'a>,
    prizes: Vec<Prize>,
    troops: Vec<Troop<'a>>,
    turns_left: f64,
}

/// The hexes that a unit makes in a turn on a long march.
pub fn stride(unit: &Unit) -> f64 {
    f64::from(unit.kind.movement).max(0.6 * f64::from(pace(unit))).max(2.0)
}

/// This turn included.
pub fn turns_left(view: &View) -> u16 {
    view.scenario.turns.saturating_sub(view.turn.0) + 1
}

/// Each unit's task, how urgent the advance is, and the odds between the armies.
pub fn allot(situation: &Situation, plan: &Plan, known: &[Known]) -> (BTreeMap<UnitId, Task>, f64, f64) {
    let view = situation.view;
    let troops = plan.dawn.army.iter().filter_map(|unit| {
        let role = if landing::is_afloat(view, unit) { Role::ashore(unit) } else { Role::of(unit) };
        let hex = unit.hex()?;
        let marches = (role.is_line() || matches!(role, Role::Gun | Role::Flak)) && pace(unit) > 0;
        let force = if role == Role::Flak { 0.0 } else { force(view, unit) };
        marches.then(|| Troop { unit, hex, force, line: role.is_line(), marches: Vec::new(), task: None })
    });
    let turns_left = turns_left(view).into();
    let mut allotment = Allotment { situation, prizes: Vec::new(), troops: troops.collect(), turns_left };
    allotment.survey(plan, known);
    allotment.measure();
    allotment.garrison(plan, known);
    allotment.auction();
    allotment.reinforce(plan);
    let enemy = allotment.hidden(plan, known) + known.iter().map(|it| it.force).sum::<f64>();
    let odds = allotment.troops.iter().map(|troop| troop.force).sum::<f64>() / enemy.max(1.0);
    (allotment.tasks(), allotment.urgency(), odds)
}

impl Allotment<'_> {
    fn survey(&mut self, plan: &Plan, known: &[Known]) {
        let (situation, view) = (self.situation, self.situation.view);
        let (weights, attacks) = (&view.rules().general.plan, situation.stance == Stance::Attack);
        let wanted = known.iter().filter(|it| attacks && situation.named().contains(&it.id)).map(|it| (it.hex, false));
        let flags = situation.objectives().map(|hex| (hex, plan.owner(hex) == Some(situation.side)));
        let places: BTreeMap<Hex, bool> = flags.chain(wanted).collect();
        let theirs = places.values().filter(|own| !**own).count();
        let hidden = self.hidden(plan, known) / theirs.max(1) as f64;
        let prize = |(hex, own)| Prize { hex, own, opposed: 0.0, need: 0.0, comers: Vec::new(), sent: Vec::new() };
        self.prizes = places.into_iter().map(prize).collect();

        // An enemy between two objectives is shared between them.
        let alarm = f64::from(weights.alarm) + 1.0;
        for enemy in known {
            let pull = |prize: &Prize| (1.5 * (1.0 - f64::from(prize.hex.distance(enemy.hex)) / alarm)).clamp(0.0, 1.0);
            let total = self.prizes.iter().map(pull).sum::<f64>().max(1.0).sqrt();
            self.prizes.iter_mut().for_each(|prize| prize.opposed += enemy.force * pull(prize) / total);
        }
        for prize in &mut self.prizes {
            if prize.own {
                prize.need = prize.opposed * weights.defence.share();
                continue;
            }
            let watched = self.troops.iter().any(|troop| troop.hex.distance(prize.hex) <= 2);
            prize.opposed += if watched { hidden / 2.0 } else { hidden };
            // A defender leaves its lines only for what was its own, or for a sure thing.
            let sortie = if attacks || !goals::began_as_the_enemys(situation, prize.hex) { 1.0 } else { 2.0 };
            prize.need = (prize.opposed * weights.superiority.share() * sortie).max(1.0);
        }
    }

    /// The force that it supposes the enemy to have besides what it knows of.
    fn hidden(&self, plan: &Plan, known: &[Known]) -> f64 {
        let (view, side) = (self.situation.view, self.situation.side);
        let ashore = |kind: &crate::content::UnitType| {
            if kind.class.domain() == Domain::Land { worth(view.rules(), kind, 0) } else { 0.0 }
        };
        let own = view.scenario.placements.iter().filter(|it| it.side == side).map(|it| ashore(&it.kind));
        let killed = view.losses[..plan.dawn.losses].iter().filter(|it| it.side != side).map(|it| ashore(&it.kind));
        let supposed = own.sum::<f64>() * view.rules().general.plan.parity.share();
        let unseen = supposed - killed.sum::<f64>() - known.iter().map(|it| it.force).sum::<f64>();
        unseen.max(ALWAYS_HIDDEN * self.troops.iter().map(|troop| troop.force).sum::<f64>())
    }

    fn measure(&mut self) {
        let shores = LazyCell::new(|| Shores::of(self.situation));
        let mut nearest: Vec<usize> = (0..self.prizes.len()).collect();
        for (index, troop) in self.troops.iter_mut().enumerate() {
            nearest.sort_unstable_by_key(|&at| (self.prizes[at].hex.distance(troop.hex), at));
            let mut left = [CHOICES; 2];
            for &at in &nearest {
                let prize = &mut self.prizes[at];
                let Some(rest) = left[usize::from(prize.own)].checked_sub(1) else { continue };
                left[usize::from(prize.own)] = rest;
                let distance = troop.hex.distance(prize.hex);
                let way = || goals::overland(self.situation, troop.unit, troop.hex, vec![(prize.hex, 0)]);
                let joined = || shores.as_ref().is_none_or(|it| it.land(troop.hex) == it.land(prize.hex));
                let march = || if distance > FAR { joined().then_some(distance * 3 / 2) } else { Some(way()?.length) };
                let turns = if landing::is_afloat(self.situation.view, troop.unit) {
                    // Troops at sea are for taking places, and would come too late to hold one.
                    (!prize.own).then(|| landing::turns(self.situation, troop.unit, troop.hex, prize.hex)).flatten()
                } else {
                    march().map(|length| f64::from(length) / stride(troop.unit))
                };
                if let Some(turns) = turns {
                    troop.marches.push((turns, at));
                    prize.comers.push((turns, index));
                }
            }
        }
        self.prizes.iter_mut().for_each(|prize| prize.comers.sort_by(|a, b| a.0.total_cmp(&b.0)));
    }

    fn send(&mut self, troop: usize, mission: Mission, prize: usize) {
        self.troops[troop].task = Some((mission, prize));
        self.prizes[prize].sent.push(troop);
    }

    /// Mans each objective that the enemy could get at with the cheapest unit at hand, by preference infantry.
    fn garrison(&mut self, plan: &Plan, known: &[Known]) {
        let weights = &self.situation.view.rules().general.plan;
        let (defends, closing) = (self.situation.stance == Stance::Defend, self.turns_left <= weights.endgame.into());
        let mut posts: Vec<usize> = (0..self.prizes.len()).filter(|&at| self.prizes[at].own).collect();
        posts.sort_by_key(|&at| {
            (self.prizes[at].comers.first().is_none_or(|it| it.0 > 0.0), plan.gap(self.prizes[at].hex))
        });
        for at in posts {
            let prize = &self.prizes[at];
            let alarm = u32::from(weights.alarm) * if closing { 2 } else { 1 };
            let exposed = known.iter().any(|enemy| enemy.captures && enemy.hex.distance(prize.hex) <= alarm);
            // Troops with nothing to march on may as well dig in against a landing.
            let marooned =
                |&(_, index): &(f64, usize)| self.troops[index].marches.iter().all(|it| self.prizes[it.1].own);
            let idle = plan.waits && prize.comers.first().is_some_and(marooned);
            let vital = plan.peril > VITAL && plan.gap(prize.hex) <= DASH && self.situation.view.turn.0 > 1;
            if !(defends || idle || vital || exposed || closing && plan.gap(prize.hex) <= alarm) {
                continue;
            }
            let patience = self.turns_left.min(if defends || idle { 6.0 } else { 2.5 });
            let offers = prize.comers.iter().filter_map(|&(turns, index)| {
                let troop = &self.troops[index];
                let unsuited = if troop.unit.kind.is(Class::Infantry) { 0.0 } else { 1.5 };
                let unsuited = unsuited + f64::from(troop.unit.strength() < FIT) * 2.0;
                let cost = turns.ceil() + unsuited + f64::from(troop.unit.kind.cost) / 400.0;
                (troop.line && troop.task.is_none() && turns <= patience).then_some((-cost, index))
            });
            if let Some((_, troop)) = crate::ai::best(offers) {
                self.send(troop, Mission::Garrison, at);
            }
        }
    }

    /// The nearest free troops that would meet a prize's need, with their mean march and the share of the need met.
    fn muster(&self, prize: &Prize) -> Option<(Vec<usize>, f64, f64)> {
        let mut gathered: f64 = prize.sent.iter().map(|&index| self.troops[index].force).sum();
        let (mut party, mut marched, mut sent, mut led) = (Vec::new(), 0.0, 0.0, prize.own);
        // A place of its own must be reached before it falls.
        let patience = if prize.own { self.turns_left.min(4.0) } else { self.turns_left };
        for &(turns, index) in prize.comers.iter().take_while(|&&(turns, _)| turns <= patience) {
            let troop = &self.troops[index];
            if gathered >= prize.need && led {
                break;
            } else if troop.task.is_none() && troop.force > 0.0 && (troop.line || gathered < prize.need) {
                party.push(index);
                (gathered, sent, marched) = (gathered + troop.force, sent + troop.force, marched + turns * troop.force);
                led |= troop.line;
            }
        }
        (led && !party.is_empty()).then(|| (party, marched / sent, (gathered / prize.need).min(1.0)))
    }

    fn auction(&mut self) {
        let attacks = self.situation.stance == Stance::Attack;
        let mut open: Vec<usize> = (0..self.prizes.len()).filter(|&at| self.prizes[at].need > 0.0).collect();
        let mut advancing = false;
        loop {
            let bids = open.iter().filter_map(|&at| {
                let (prize, (party, turns, met)) = (&self.prizes[at], self.muster(&self.prizes[at])?);
                let worthwhile = prize.own || met > 0.75 || (attacks && !advancing);
                worthwhile.then_some((-turns - SHORTFALL * (1.0 - met) * f64::from(!prize.own), (at, party)))
            });
            let Some((_, (at, party))) = crate::ai::best(bids) else { return };
            let mission = if self.prizes[at].own { Mission::Defend } else { Mission::Take };
            party.into_iter().for_each(|troop| self.send(troop, mission, at));
            advancing |= mission == Mission::Take;
            open.retain(|&other| other != at);
        }
    }

    /// The rest join the nearest attack, or failing that the nearest defence.
    fn reinforce(&mut self, plan: &Plan) {
        let attacks = self.situation.stance == Stance::Attack;
        let chosen: Vec<bool> = self.prizes.iter().map(|prize| !prize.sent.is_empty() && prize.need > 0.0).collect();
        for index in (0..self.troops.len()).filter(|&index| self.troops[index].task.is_none()).collect::<Vec<_>>() {
            let offers = self.troops[index].marches.iter().filter_map(|&(turns, at)| {
                let detour = match (self.prizes[at].own, chosen[at], attacks) {
                    (false, true, true) | (true, true, false) => 0.0,
                    (false, true, false) => 2.0,
                    (true, true, true) | (false, false, true) => 4.0,
                    (true, false, _) if plan.waits => 20.0,
                    (true, false, _) | (false, false, false) => return None,
                };
                Some((-turns - detour, at))
            });
            if let Some((_, at)) = crate::ai::best(offers) {
                self.send(index, if self.prizes[at].own { Mission::Defend } else { Mission::Take }, at);
            }
        }
    }

    fn tasks(&self) -> BTreeMap<UnitId, Task> {
        let main_body = |prize: &Prize| {
            let mut party: Vec<&Troop> = prize.sent.iter().map(|&index| &self.troops[index]).collect();
            party.sort_by_key(|troop| troop.hex.distance(prize.hex));
            let mut wanted = prize.opposed.min(party.iter().map(|troop| troop.force).sum::<f64>() / 2.0);
            let last = party.into_iter().find(|troop| {
                wanted -= troop.force;
                wanted <= 0.0
            });
            last.map_or(0, |troop| troop.hex.distance(prize.hex).saturating_sub(MARCH + 1))
        };
        let lines: Vec<u32> = self.prizes.iter().map(|prize| if prize.own { 0 } else { main_body(prize) }).collect();
        let tasks = self.troops.iter().filter_map(|troop| {
            let (mission, at) = troop.task?;
            Some((troop.unit.id, Task { mission, goal: self.prizes[at].hex, line: lines[at] }))
        });
        tasks.collect()
    }

    /// It grows with the share of the time left that the objectives still needed would take.
    fn urgency(&self) -> f64 {
        let (view, side) = (self.situation.view, self.situation.side);
        let mut marches: Vec<f64> = (self.prizes.iter().filter(|prize| !prize.own))
            .map(|prize| {
                let nearest = self.troops.iter().filter(|it| it.line).map(|it| it.hex.distance(prize.hex)).min();
                SIEGE + f64::from(nearest.unwrap_or(0)) / f64::from(MARCH)
            })
            .collect();
        marches.sort_by(f64::total_cmp);
        let terms = view
            .scenario
            .victory
            .iter()
            .filter(|terms| terms.side.as_ref().and_then(|id| view.scenario.side_named(id)) == Some(side));
        let (held, all) = (self.prizes.len() - marches.len(), self.prizes.len());
        let wanted = terms.filter_map(|terms| match terms.most {
            Some(Measure::Objectives) => Some(all / 2 + 1),
            _ if terms.all_objectives || !terms.hold.is_empty() => Some(all),
            _ => (terms.objectives > 0).then_some(terms.objectives.into()),
        });
        let lacking = wanted.min().unwrap_or(all).min(all).saturating_sub(held);
        let needed = lacking.checked_sub(1).map_or(0.0, |last| marches[last] + last as f64);
        1.0 + view.rules().general.ground.haste.share() * (needed / self.turns_left).min(1.5)
    }
}
