//! What the enemy could do to a unit next turn, by a rule of thumb that is cheap enough for every hex.

use super::role::{TacticalRole, speed};
use super::situation::Situation;
use super::weights;
use crate::content::UnitType;
use crate::content::schema::{Class, Domain, Layer};
use crate::game::rules::classic::combat;
use crate::game::{Strength, Unit};
use crate::grid::Hex;

struct EnemyThreat {
    enemy: Unit,
    hex: Hex,
    /// How far it fires from where it is, and after a move.
    range: u32,
    radius: u32,
    certainty: f64,
}

/// The enemies near one unit.
pub struct Danger<'a> {
    situation: &'a Situation<'a>,
    unit: &'a Unit,
    threats: Vec<EnemyThreat>,
    /// Hexes out of sight where enemies of its layer were last seen.
    last_seen_hexes: Vec<Hex>,
}

impl<'a> Danger<'a> {
    pub fn around(situation: &'a Situation, unit: &'a Unit, here: Hex) -> Self {
        let view = situation.view;

        let horizon = u32::from(speed(unit)) + weights::SAFE_DISTANCE;
        let mut known: Vec<(u32, Unit, f64)> = Vec::new();
        for &(enemy, hex) in situation.enemies.iter().filter(|(_, hex)| hex.distance(here) <= horizon) {
            known.push((hex.distance(here), enemy.clone(), 1.0));
        }
        let mut last_seen_hexes = Vec::new();
        for sighting in view.sightings() {
            let (Some(lost), hex) = (sighting.lost, sighting.contact.hex) else { continue };
            if view.turn.0.saturating_sub(lost.0) > weights::MEMORY_TURNS
                || hex.distance(here) > horizon
                || view.sees(hex)
            {
                continue;
            }
            let Ok(enemy) = sighting.contact.to_unit(situation.side.enemy(), &view.scenario) else { continue };
            last_seen_hexes.extend((enemy.layer() == unit.layer()).then_some(hex));
            known.push((hex.distance(here), enemy, weights::REMEMBERED));
        }
        // Aircraft can reach a surface unit wherever it goes, so they do not tell one hex from another.
        known.retain(|(_, enemy, _)| {
            (enemy.layer() == Layer::Surface || unit.layer() == Layer::Air) && situation.would_attack(enemy, unit)
        });
        known.sort_by_key(|(distance, enemy, _)| (*distance, enemy.id));
        let threats = known.into_iter().take(weights::MAX_THREATS).filter_map(|(_, mut enemy, certainty)| {
            enemy.mounted = false;
            let range = combat::reach(&enemy, unit.layer());
            let stays = view.rules().class(enemy.class()).fires_before_moving
                || (enemy.domain() == Domain::Land && unit.domain() == Domain::Sea);
            let radius = range + if stays { 0 } else { enemy.stats().movement.into() };
            Some(EnemyThreat { hex: enemy.hex()?, enemy, range, radius, certainty })
        });
        Self { situation, unit, threats: threats.collect(), last_seen_hexes }
    }

    /// The prestige that the unit stands to lose on `hex`, as the type `form` with so much `cover`.
    pub fn at(&self, hex: Hex, form: &UnitType, cover: i32) -> f64 {
        let situation = self.situation;
        let unit = self.unit;
        let role = TacticalRole::of(unit);
        let soft = form.class != unit.kind.class
            || matches!(role, TacticalRole::Gun | TacticalRole::Flak | TacticalRole::Rear);
        let worth = situation.worth(unit);
        let mut total = 0.0;
        let mut worst = 0.0;
        let mut contact = false;
        let screens = (soft && !self.threats.is_empty() && form.class.domain() == Domain::Land)
            .then(|| hex.neighbours().map(|next| situation.has_line_on(next, unit).then_some(next)));
        for threat in &self.threats {
            let enemy = &threat.enemy;
            let distance = threat.hex.distance(hex);
            if distance > threat.radius {
                continue;
            }
            let taken = self.kills(enemy.stats(), enemy.strength, form, cover) * worth;
            let answered = if threat.range > 1 { 0.0 } else { weights::DETERRENCE * situation.worth(enemy) };
            let dealt = self.kills(form, unit.strength, enemy.stats(), 0) * answered;
            let screened = screens.iter().flatten().flatten().any(|screen| screen.distance(threat.hex) < distance);
            let likelihood = match (distance <= threat.range, screened) {
                (true, _) => 1.0,
                (false, true) => weights::SCREENED,
                (false, false) if enemy.layer() == Layer::Air => weights::AIR_THREAT_SHARE,
                (false, false) => weights::DISTANT,
            };
            let harm = (taken - dealt).max(0.0) * likelihood * threat.certainty;
            (total, worst) = (total + harm, harm.max(worst));
            contact |= distance <= 1;
        }
        // It can lose no more than it has, and a weak unit may lose all of it.
        let left = f64::from(unit.strength.0) / f64::from(Strength::FULL.0);
        let share = ((worst + weights::EXTRA_THREAT_SHARE * (total - worst)) / (worth * left)).min(1.0);
        let harm = worth * share * (left + share * weights::DESTRUCTION);
        if !soft {
            return harm
                * if role == TacticalRole::Warship { weights::SHIP_CAUTION } else { situation.stance_weights.caution };
        }
        let blind = !situation.view.sees(hex) && form.class.domain() == Domain::Land;
        let timidity = if role == TacticalRole::Passenger { weights::SHIP_CAUTION } else { weights::SOFT_UNIT_CAUTION };
        harm * timidity + worth * (f64::from(contact) * weights::CONTACT + f64::from(blind) * weights::BLIND)
    }

    /// The share of a full unit that one volley kills.
    fn kills(&self, firer: &UnitType, toe: Strength, target: &UnitType, cover: i32) -> f64 {
        let rules = self.situation.view.rules();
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
        f64::from(faces) / f64::from(rules.fire.die) * f64::from(toe.0) / f64::from(Strength::FULL.0)
    }

    /// How far off the nearest enemy is that could harm the unit.
    pub fn clearance(&self, hex: Hex) -> Option<u32> {
        self.threats.iter().map(|threat| threat.hex.distance(hex)).min()
    }

    /// The cost of the chance that this path runs into someone.
    pub fn ambush_cost(&self, path: &[Hex]) -> f64 {
        let view = self.situation.view;
        let enemy = Some(self.situation.side.enemy());
        let garrisoned = |hex| self.unit.layer() == Layer::Surface && view.owner(hex) == enemy;
        let risky = path.iter().any(|&hex| !view.sees(hex) && (self.last_seen_hexes.contains(&hex) || garrisoned(hex)));
        let scouts = if self.unit.kind.is(Class::Recon) { weights::REMEMBERED } else { 1.0 };
        f64::from(risky) * weights::AMBUSH * scouts * self.situation.worth(self.unit)
    }
}
