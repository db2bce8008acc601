//! Fighting an engagement, and all that follows: ammunition, experience, prestige and retreat.

use super::grades::Party;
use super::sequence::Tally;
use super::{Engagement, Fire, Retreat, rolled};
use crate::content::schema::{Class, Layer, Rules, Trait};
use crate::game::classic::{bombing, entrenchment, forced_moves, spotting};
use crate::game::{Event, Experience, Fate, Fight, Game, Payment, Role, Stocks, Unit, UnitId, command};
use crate::grid::Hex;

pub(in crate::game) fn attack(game: &mut Game, attacker: UnitId, defender: UnitId) {
    let defender = command::draw_target(game, attacker, defender);
    let unit = game.unit(attacker);
    let from = Party { unit, hex: unit.hex().expect("an attacker is on the map") };
    let engagement = Engagement::new(&game.state, from, game.unit(defender), false);
    // Fire from afar that cannot be answered does not give the firer away.
    let gives_away =
        engagement.ordinary.reply.is_some() || !engagement.support.is_empty() || from.hex.distance(engagement.hex) <= 1;
    game.emit(Event::fired(unit));
    if gives_away {
        spotting::reveal(game, attacker);
    }
    fight(game, &engagement);
}

/// The fight when `mover`, having got as far as `from`, tries to enter an unspotted enemy's hex.
pub(in crate::game) fn surprise(game: &mut Game, mover: UnitId, from: Hex, defender: UnitId) {
    spotting::reveal(game, defender);
    spotting::reveal(game, mover);
    game.emit(Event::spent(mover));
    if command::ambush(game, mover, defender) {
        return;
    }
    let engagement =
        Engagement::new(&game.state, Party { unit: game.unit(mover), hex: from }, game.unit(defender), true);
    let exchange = engagement.exchange(true);
    if exchange.attack.is_some() || exchange.reply.is_some() {
        fight(game, &engagement);
    } else {
        game.emit(Event::Foiled { side: game.unit(mover).side, hex: engagement.hex });
    }
}

fn fight(game: &mut Game, engagement: &Engagement) {
    let (tally, volleys) = rolled::fight(engagement, &mut game.dice);
    let (attacker, defender) = (game.unit(engagement.attacker.id).clone(), game.unit(engagement.defender.id).clone());
    let raid = volleys.iter().find(|volley| volley.role == Role::Attack);
    let raid = raid.filter(|_| attacker.class() == Class::LevelBomber && defender.layer() == Layer::Surface);
    let bombed = raid.map(|volley| bombing::effect(&game.state, &attacker, volley.rolls.len() as u8));
    let report = Fight {
        attacker: Some(attacker.id),
        defender: defender.id,
        hex: engagement.hex,
        surprise: engagement.surprise,
        broken_up: tally.broken_up,
        evaded: tally.evaded,
        rugged: tally.rugged,
        lead: tally.lead,
        pinned: if bombed.is_some() {
            tally.defender.suppressed
        } else {
            defender.suppressed.min(tally.defender.toe.points())
        },
        volleys,
    };
    game.to_review
        .extend([attacker.id, defender.id].into_iter().chain(report.volleys.iter().filter_map(|volley| volley.firer)));
    game.emit(Event::Fought(report.clone()));

    for firer in report.volleys.iter().filter_map(|volley| volley.firer) {
        let stocks = game.unit(firer).stocks;
        game.emit(Event::expended(firer, Stocks { ammo: stocks.ammo - 1, ..stocks }));
    }
    award_experience(game, engagement, &report, [&attacker, &defender]);
    if tally.defender.toe.0 > 0 {
        let survivor = game.unit(defender.id);
        let burnt = bombed.map(|effect| Event::expended(defender.id, bombing::burn(survivor.stocks, effect)));
        let woken = survivor.standing.map(|_| Event::Instructed { unit: defender.id, standing: None });
        game.emit_all([entrenchment::batter(&game.state, survivor), burnt, woken].into_iter().flatten());
    }
    settle(game, engagement, &tally, [&attacker, &defender]);
}

/// The experience that `own` fire earns for each point killed. `answered` is the reply, with its firer's strength.
fn earned_by_a_kill(rules: &Rules, own: &Fire, answered: Option<(&Fire, u8)>) -> i32 {
    let offset = i32::from(rules.experience.grade_offset);
    let danger = |(fire, strength): (&Fire, u8)| {
        (fire.attack.total() + offset - fire.defence.total()).max(1) * i32::from(strength) / 10
    };
    answered.map_or(0, danger) + (own.defence.total() + offset - own.attack.total()).max(1)
}

fn award_experience(game: &mut Game, engagement: &Engagement, report: &Fight, [attacker, defender]: [&Unit; 2]) {
    let (scenario, exchange) = (game.state.scenario.clone(), engagement.exchange(report.rugged));
    let rules = scenario.rules();
    let (attack, reply) = (exchange.attack.as_ref(), exchange.reply.as_ref());
    let principals = [
        (attacker.id, attack, reply.zip(Some(defender.strength()))),
        (defender.id, reply, attack.zip(Some(attacker.strength()))),
    ];
    let supporters = engagement.support.iter().map(|fire| (fire.firer, Some(fire), None));
    for (id, fire, answered) in principals.into_iter().chain(supporters) {
        let kills: i32 = report
            .volleys
            .iter()
            .filter(|volley| volley.firer == Some(id))
            .map(|volley| i32::from(volley.killed))
            .sum();
        let gain = fire.map_or(0, |fire| kills * earned_by_a_kill(rules, fire, answered))
            + i32::from(report.losses(id)) * i32::from(rules.experience.per_loss);
        let unit = game.unit(id);
        let experience = Experience((i32::from(unit.experience.0) + gain).min(rules.experience.cap.into()) as u16);
        if unit.toe.0 > 0 && experience > unit.experience {
            game.emit(Event::Learned { unit: id, experience });
        }
    }
}

/// Removes the destroyed, and moves or removes a beaten defender. The units are as they were before the fight.
fn settle(game: &mut Game, engagement: &Engagement, tally: &Tally, [attacker, defender]: [&Unit; 2]) {
    for (unit, left) in [(defender, tally.defender), (attacker, tally.attacker)] {
        if left.toe.0 == 0 {
            eliminate(game, unit, Fate::Destroyed);
        }
    }
    match tally.retreat(engagement) {
        Some(Retreat::To(hex)) => forced_moves::retreat(game, defender.id, hex),
        Some(Retreat::Surrender) => eliminate(game, defender, Fate::Surrendered),
        None => {}
    }
}

/// Removes a unit and pays its enemy. One that never surrenders is destroyed instead.
pub(in crate::game) fn eliminate(game: &mut Game, victim: &Unit, fate: Fate) {
    let fights_on = fate == Fate::Surrendered && victim.kind.has(Trait::NeverSurrenders);
    let fate = if fights_on { Fate::Destroyed } else { fate };
    let rules = game.state.rules();
    let bounty = victim.kind.cost * (u32::from(victim.stars(rules)) + 1) / u32::from(rules.prestige.kill_divisor);
    game.emit(Event::Removed { unit: victim.id, fate });
    if bounty > 0 {
        game.emit(Event::Paid { side: victim.side.enemy(), prestige: bounty as i32, reason: Payment::Kill });
    }
}
