//! What the enemy could do to a unit next turn, by an approximation that is fast enough to use on every hex.

use super::overview::BattleOverview;
use super::role::{TacticalRole, speed};
use super::weights;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::classic::combat;
use crate::game::{Strength, Unit};
use crate::grid::Hex;
use crate::sort::StableSort;

struct EnemyThreat {
    enemy: Unit,
    hex: Hex,
    /// How far it can fire from where it is.
    range: u32,
    /// How far it can fire after a move.
    radius: u32,
    /// The chance that it is still there.
    certainty: f64,
}

/// The enemies that threaten one unit.
pub struct Danger<'a> {
    overview: &'a BattleOverview<'a>,
    unit: &'a Unit,
    threats: Vec<EnemyThreat>,
    /// The hexes, out of sight, where enemies in the unit's layer were last seen.
    last_seen_hexes: Vec<Hex>,
}

impl<'a> Danger<'a> {
    pub fn around(overview: &'a BattleOverview, unit: &'a Unit, here: Hex) -> Self {
        let view = overview.view;

        let horizon = u32::from(speed(unit)) + weights::SAFE_DISTANCE;
        let mut known: Vec<(u32, Unit, f64)> = Vec::new();
        for &(enemy, hex) in overview.enemies.iter().filter(|(_, hex)| hex.distance(here) <= horizon) {
            known.push((hex.distance(here), enemy.clone(), 1.0));
        }
        let mut last_seen_hexes = Vec::new();
        for sighting in view.sightings() {
            let Some(lost) = sighting.lost else { continue };
            let hex = sighting.contact.hex;
            if view.turn.0.saturating_sub(lost.0) > weights::MEMORY_TURNS
                || hex.distance(here) > horizon
                || view.sees(hex)
            {
                continue;
            }
            let Ok(enemy) = sighting.contact.to_unit(overview.side.enemy(), &view.scenario) else { continue };
            if enemy.layer() == unit.layer() {
                last_seen_hexes.push(hex);
            }
            known.push((hex.distance(here), enemy, weights::REMEMBERED));
        }
        // Aircraft can reach a surface unit wherever it goes, so they make no hex more dangerous than another.
        known.retain(|(_, enemy, _)| {
            (enemy.layer() == Layer::Surface || unit.layer() == Layer::Air) && overview.would_attack(enemy, unit)
        });
        known.stable_sort_by_key(|(distance, enemy, _)| (*distance, enemy.id));
        let threats = known.into_iter().take(weights::MAX_THREATS).filter_map(|(_, mut enemy, certainty)| {
            enemy.mounted = false;
            let range = combat::reach(&enemy, unit.layer());
            let stays = view.rules().class(enemy.class()).fires_before_moving
                || (enemy.domain() == Domain::Land && unit.domain() == Domain::Sea);
            let radius = range + if stays { 0 } else { enemy.stats().movement.into() };
            Some(EnemyThreat { hex: enemy.hex()?, enemy, range, radius, certainty })
        });
        Self { overview, unit, threats: threats.collect(), last_seen_hexes }
    }

    /// The prestige that the unit can expect to lose on `hex`. `form` is the type that it would fight as there, and
    /// `cover` is added to its defence.
    pub fn at(&self, hex: Hex, form: &UnitType, cover: i32) -> f64 {
        let overview = self.overview;
        let unit = self.unit;
        let role = TacticalRole::of(unit);
        let soft = form.class != unit.kind.class
            || matches!(role, TacticalRole::Gun | TacticalRole::Flak | TacticalRole::Rear);
        let worth = overview.worth(unit);
        let mut total = 0.0;
        let mut worst = 0.0;
        let mut contact = false;
        // The neighbouring hexes where a unit of the line could shield a soft unit.
        let mut screens = [None; 6];
        if soft && !self.threats.is_empty() && form.class.domain() == Domain::Land {
            screens = hex.neighbours().map(|next| overview.has_line_on(next, unit).then_some(next));
        }
        for threat in &self.threats {
            let enemy = &threat.enemy;
            let distance = threat.hex.distance(hex);
            if distance > threat.radius {
                continue;
            }
            let taken = self.kills(enemy.stats(), enemy.strength, form, cover) * worth;
            let answered = if threat.range > 1 { 0.0 } else { weights::DETERRENCE * overview.worth(enemy) };
            let dealt = self.kills(form, unit.strength, enemy.stats(), 0) * answered;
            let screened = screens.iter().flatten().any(|screen| screen.distance(threat.hex) < distance);
            let likelihood = match (distance <= threat.range, screened) {
                (true, _) => 1.0,
                (false, true) => weights::SCREENED,
                (false, false) if enemy.layer() == Layer::Air => weights::AIR_THREAT_SHARE,
                (false, false) => weights::DISTANT,
            };
            let harm = (taken - dealt).max(0.0) * likelihood * threat.certainty;
            total += harm;
            worst = harm.max(worst);
            contact |= distance <= 1;
        }
        // The loss is capped at the strength that the unit has left.
        let left = f64::from(unit.strength.0) / f64::from(Strength::FULL.0);
        let share = ((worst + weights::EXTRA_THREAT_SHARE * (total - worst)) / (worth * left)).min(1.0);
        let harm = worth * share * (left + share * weights::DESTRUCTION);
        if !soft {
            let is_warship = role == TacticalRole::Warship;
            return harm * if is_warship { weights::SHIP_CAUTION } else { overview.stance_weights.caution };
        }
        let blind = !overview.view.sees(hex) && form.class.domain() == Domain::Land;
        let caution = if role == TacticalRole::Passenger { weights::SHIP_CAUTION } else { weights::SOFT_UNIT_CAUTION };
        harm * caution + worth * (f64::from(contact) * weights::CONTACT + f64::from(blind) * weights::BLIND)
    }

    /// The share of a full-strength unit that one volley kills.
    fn kills(&self, firer: &UnitType, strength: Strength, target: &UnitType, cover: i32) -> f64 {
        let rules = self.overview.view.rules();
        let attack = i32::from(firer.attack.against(target.target));
        if attack == 0 {
            return 0.0;
        }
        let mut defence = match firer.class.layer() {
            Layer::Air => i32::from(target.defence.air),
            Layer::Surface => i32::from(target.defence.ground) + cover,
        };
        if firer.class.domain() == Domain::Land && target.class.domain() == Domain::Sea {
            defence += i32::from(rules.modifiers.ship_against_ground);
        }
        let table = if rules.class(firer.class).suppressive { rules.fire.suppressive } else { rules.fire.normal };
        let edge = (attack - defence).max(rules.fire.floor.into()).min(rules.fire.full_effect.into());
        let faces = (i32::from(rules.fire.die) + 1 + edge - i32::from(table.kill)).max(0);
        f64::from(faces) / f64::from(rules.fire.die) * f64::from(strength.0) / f64::from(Strength::FULL.0)
    }

    /// The distance from `hex` to the nearest enemy that could harm the unit.
    pub fn clearance(&self, hex: Hex) -> Option<u32> {
        self.threats.iter().map(|threat| threat.hex.distance(hex)).min()
    }

    /// The expected cost of running into a hidden enemy on this path.
    pub fn ambush_cost(&self, path: &[Hex]) -> f64 {
        let view = self.overview.view;
        let enemy = Some(self.overview.side.enemy());
        let garrisoned = |hex| self.unit.layer() == Layer::Surface && view.owner(hex) == enemy;
        let risky = path.iter().any(|&hex| !view.sees(hex) && (self.last_seen_hexes.contains(&hex) || garrisoned(hex)));
        let scout_factor = if self.unit.kind.is(Class::Recon) { weights::REMEMBERED } else { 1.0 };
        f64::from(risky) * weights::AMBUSH * scout_factor * self.overview.worth(self.unit)
    }
}
