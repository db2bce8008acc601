//! Simulates one hour of an assault. The real battle and its estimate both use this.

use std::cmp::Reverse;

use super::arms::{self, AssaultGrades};
use super::condition::ONE;
use super::sub_combat::{self, Detachment};
use super::{AssaultResult, ChainOfCommand, Fraction, Lineup, SubCombat, UnitCondition, participants};
use crate::content::schema::{ChanceRules, Class, CommandRules, DefenceOrder, Rules};
use crate::dice::Dice;
use crate::game::model::calendar;
use crate::game::rules::classic::{bridges, entrenchment};
use crate::game::rules::logistics;
use crate::game::{State, Turn, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// With `DEFENDER`, the index into each pair in `AssaultSim`.
pub(super) const ATTACKER: usize = 0;
pub(super) const DEFENDER: usize = 1;

/// The few values of a unit that an assault needs.
#[derive(Clone, Debug)]
pub(super) struct AssaultUnit {
    pub id: UnitId,
    pub men: i64,
    pub condition: UnitCondition,
    pub grades: AssaultGrades,
    /// If it is isolated: the turn on which its grace is over, and its grades from then on.
    weakening: Option<(Turn, AssaultGrades)>,
    /// There is no room for it on its hexside this hour.
    pub waiting: bool,
    hex: Hex,
    /// How much it adds to its side's chance, which is spent on sub-combats, for each 100 men.
    chance: i64,
    /// Whether it can be chosen as a target. Guns outside the contested hex cannot.
    exposed: bool,
    ammo: u16,
    /// Its entrenchment level, and the level that the terrain restores each turn. Both are 0 for an attacker.
    entrenchment: (u8, u8),
}

#[derive(Clone, Debug)]
pub(super) struct AssaultSim {
    pub troops: [Vec<AssaultUnit>; 2],
    pub situation: Fraction,
    pub hours: usize,
    /// The standing order that the defenders fight under.
    defence: DefenceOrder,
    /// Each side's luck for the turn.
    turn_luck: [i64; 2],
    /// How many times its type's men each unit has.
    scale: i64,
    /// The turn in which the next hour is fought.
    turn: Turn,
    hex: Hex,
    chains: [ChainOfCommand; 2],
    /// The hexes from which more men attack than fit across the hexside, each with the number that do fit.
    crowded_hexsides: Vec<(Hex, i64)>,
}

pub(super) fn chance_factor(unit: &Unit, rules: &ChanceRules) -> u16 {
    let stats = unit.stats();
    if stats.is(Class::Infantry) && bridges::is_engineer(unit) {
        return rules.engineers;
    }
    rules.classes.get(&stats.class).copied().unwrap_or(100)
}

/// What a sub-combat costs the initiating side, in ten-thousandths of a point of chance.
pub(super) fn cost(committed: i64, penalty: Fraction, men: i64, condition: UnitCondition, rules: &ChanceRules) -> i64 {
    let excess = (men - i64::from(rules.unwieldy_from)).max(0);
    let unwieldy = excess * Fraction::of_percent(rules.unwieldy_penalty).as_i64() / i64::from(rules.unwieldy_step);
    let weary = (condition.suppression.as_i64() + condition.fatigue.as_i64()) * i64::from(rules.weariness) / 200;
    (committed * (ONE + penalty.as_i64() + unwieldy)).saturating_mul(ONE + weary) / ONE
}

/// A draw of up to `percent` either side of 100%.
fn draw_luck(percent: u8, dice: &mut Dice) -> i64 {
    let spread = Fraction::of_percent(percent).as_i64();
    sub_combat::roll_between(dice, ONE - spread, ONE + spread)
}

/// An index drawn by weight; `None` if there is no weight at all.
fn draw(weights: impl Iterator<Item = i64> + Clone, dice: &mut Dice) -> Option<usize> {
    let total: i64 = weights.clone().sum();
    // The dice have 32 bits, so the weights of a huge army are drawn from in coarser steps.
    let step = total / i64::from(u32::MAX) + 1;
    let mut left = i64::from(dice.below((total / step) as u32)) * step;
    weights.into_iter().position(|weight| {
        left -= weight;
        left < 0
    })
}

impl Lineup {
    /// The men who can attack at a time from a hex beside the one fought for.
    pub fn frontage(&self, state: &State, from: Hex) -> u32 {
        let room = |hex| state.terrain(hex).frontage.unwrap_or(state.rules().command.battle.frontage);
        room(from).min(room(self.hex)) * state.scenario.men_scale()
    }

    /// The arms of an attacker and a defender against each other in the coming turn, in percent.
    pub fn arms(&self, state: &State, attacker: &Unit, defender: &Unit) -> [i64; 2] {
        let turn = calendar::next_end_of_half_turn(state, self.attacker);
        let mut troops = [attacker, defender].map(|unit| AssaultUnit::of(state, unit, self));
        for troop in &mut troops {
            troop.weaken_if_isolated(turn);
        }
        troops[0].arms_against(&troops[1], state.rules())
    }
}

impl AssaultUnit {
    fn of(state: &State, unit: &Unit, lineup: &Lineup) -> Self {
        let hex = unit.hex().unwrap_or(lineup.hex);
        let is_gun = participants::is_gun(unit);
        let dug_in = (unit.entrenchment.level, entrenchment::limits(state, unit, hex).0);
        let weakened_from = logistics::weakened_from(state, unit);
        let is_attacking = unit.side == lineup.attacker;
        let grades = |weakened| AssaultGrades::of(state, unit, lineup.hex, is_attacking, weakened);
        Self {
            id: unit.id,
            men: participants::men(state, unit).into(),
            condition: state.unit_condition(unit.id),
            grades: grades(false),
            weakening: weakened_from.map(|turn| (turn, grades(true))),
            waiting: false,
            hex,
            chance: chance_factor(unit, &state.rules().command.chance).into(),
            exposed: !is_gun || hex == lineup.hex,
            ammo: unit.stocks.ammo,
            entrenchment: if is_attacking { (0, 0) } else { dug_in },
        }
    }

    fn weaken_if_isolated(&mut self, turn: Turn) {
        if let Some((from, grades)) = self.weakening
            && from <= turn
        {
            self.grades = grades;
        }
    }

    /// Its arms and the target's against each other, in percent.
    fn arms_against(&self, target: &Self, rules: &Rules) -> [i64; 2] {
        let mut arms = arms::between(&self.grades, &target.grades, rules);
        for (arms, troop) in arms.iter_mut().zip([self, target]) {
            if troop.ammo == 0 {
                *arms = *arms * i64::from(rules.command.fire.no_ammo) / 100;
            }
        }
        arms
    }

    fn in_action(&self) -> i64 {
        if self.waiting { 0 } else { self.men }
    }

    fn in_the_line(&self) -> i64 {
        if self.exposed { self.in_action() } else { 0 }
    }

    /// The levels of this unit's entrenchment that count against an enemy.
    fn levels_against(&self, enemy: &Self) -> i64 {
        if enemy.grades.ignores_entrenchment { 0 } else { self.entrenchment.0.into() }
    }

    /// Merges a detachment of `sent` men back in, with its losses and its share of the change in condition.
    fn absorb(&mut self, sent: i64, after: &Detachment) {
        let now = <[Fraction; 3]>::from(self.condition);
        let then = <[Fraction; 3]>::from(after.condition);
        let blend =
            |index: usize| now[index].plus_clamped((then[index].as_i64() - now[index].as_i64()) * sent / self.men);
        self.condition = [0, 1, 2].map(blend).into();
        self.men -= sent - after.men;
    }
}

impl AssaultSim {
    pub fn new(state: &State, lineup: &Lineup) -> Self {
        let troop = |unit| AssaultUnit::of(state, unit, lineup);
        let troops: [Vec<AssaultUnit>; 2] = lineup.units.each_ref().map(|units| units.iter().map(troop).collect());
        let crowd =
            |hex| troops[ATTACKER].iter().filter(|troop| troop.hex == hex).map(AssaultUnit::in_the_line).sum::<i64>();
        let sides = state.size().within(lineup.hex, 1).map(|hex| (hex, i64::from(lineup.frontage(state, hex))));
        let mut assault_sim = Self {
            crowded_hexsides: sides.filter(|&(hex, room)| crowd(hex) > room).collect(),
            troops,
            situation: lineup.situation,
            hours: lineup.hours,
            defence: lineup.defence_order(state),
            turn_luck: [ONE; 2],
            scale: state.scenario.men_scale().into(),
            turn: calendar::next_end_of_half_turn(state, lineup.attacker),
            hex: lineup.hex,
            chains: [lineup.attacker, lineup.attacker.enemy()].map(|side| lineup.hierarchy(state, side)),
        };
        assault_sim.weaken_the_isolated();
        assault_sim
    }

    fn weaken_the_isolated(&mut self) {
        for troop in self.troops.iter_mut().flatten() {
            troop.weaken_if_isolated(self.turn);
        }
    }

    /// On each crowded hexside the units in the best condition fight, and the rest wait.
    fn choose_front_line(&mut self, impairment: u8) {
        for &(hex, mut room) in &self.crowded_hexsides {
            let here =
                self.troops[ATTACKER].iter_mut().filter(|troop| troop.hex == hex && troop.exposed && troop.men > 0);
            let mut queue: Vec<&mut AssaultUnit> = here.collect();
            queue.stable_sort_by_key(|troop| Reverse(troop.condition.effectiveness(impairment)));
            for (place, troop) in queue.into_iter().enumerate() {
                troop.waiting = place > 0 && troop.men > room;
                room -= troop.in_action();
            }
        }
    }

    /// Draws each side's luck for a turn of battle.
    pub fn begin_turn(&mut self, rules: &CommandRules, dice: &mut Dice) {
        self.turn_luck = [(); 2].map(|()| draw_luck(rules.fire.turn_luck, dice));
    }

    /// Fights an hour, and calls `on_sub_combat` for each sub-combat. Returns each side's luck.
    pub fn fight_hour(
        &mut self,
        all_rules: &Rules,
        dice: &mut Dice,
        mut on_sub_combat: impl FnMut(SubCombat),
    ) -> [Fraction; 2] {
        let rules = &all_rules.command;
        self.hours += 1;
        for troop in self.troops.iter_mut().flatten() {
            troop.condition = troop.condition.recovered(&rules.recovery);
        }
        self.choose_front_line(rules.fire.impairment);
        for (chain, troops) in self.chains.iter_mut().zip(&self.troops) {
            chain.recalculate(rules, troops.iter().map(|troop| troop.in_action() as u32));
        }
        let total =
            |of: fn(&AssaultUnit) -> i64| self.troops.each_ref().map(|troops| troops.iter().map(of).sum::<i64>());
        let line = total(AssaultUnit::in_the_line);
        let mut chance = total(|troop| troop.in_action() * troop.chance * (ONE / 100));
        let reserve = chance.map(|chance| chance * i64::from(100 - rules.chance.intensity) / 100);
        let luck =
            self.turn_luck.map(|turn_luck| Fraction((turn_luck * draw_luck(rules.fire.luck, dice) / ONE) as i32));
        let most_change = Fraction::of_percent(rules.breakthrough.most_per_hour).0;
        let lowest = Fraction((self.situation.0 - most_change).max(-Fraction::WHOLE.0));
        let most_gain = most_change * i32::from(self.percent_of_ground_given(rules)) / 100;
        let highest = Fraction((self.situation.0 + most_gain).min(Fraction::WHOLE.0));

        for _ in 0..rules.battle.most_sub_combats {
            let left = [ATTACKER, DEFENDER].map(|side| if chance[side] > reserve[side] { chance[side] } else { 0 });
            let Some(side) = draw(left.into_iter(), dice) else { break };
            let power =
                |troop: &AssaultUnit| troop.in_action() * troop.condition.effectiveness(rules.fire.impairment).as_i64();
            let Some(initiator) = draw(self.troops[side].iter().map(power), dice) else { break };
            let Some(target) = draw(self.troops[1 - side].iter().map(AssaultUnit::in_the_line), dice) else { break };
            let fight = self.sub_combat([(side, initiator), (1 - side, target)], luck, line[1 - side], all_rules, dice);
            self.situation = self.situation.clamp(lowest, highest);
            let chain = &self.chains[side];
            let troop = &self.troops[side][initiator];
            let penalty = chain.layers[chain.unit_layers[initiator].1].total;
            chance[side] -= cost(
                fight.men[0].min(fight.men[1]).into(),
                penalty,
                troop.men / self.scale,
                troop.condition,
                &rules.chance,
            );
            on_sub_combat(fight);
        }
        luck
    }

    /// `pair` is the initiator and the target, each as its side and its place in that side.
    fn sub_combat(
        &mut self,
        pair: [(usize, usize); 2],
        luck: [Fraction; 2],
        target_line: i64,
        all_rules: &Rules,
        dice: &mut Dice,
    ) -> SubCombat {
        let rules = &all_rules.command;
        let troops = pair.map(|(side, index)| &self.troops[side][index]);
        let towards = if pair[0].0 == ATTACKER { 1 } else { -1 };
        let ratio = sub_combat::reference_ratio(towards * self.situation.as_i64(), dice);
        let sent = sub_combat::commitments(
            troops.map(|troop| troop.men),
            ratio,
            i64::from(rules.battle.detachment) * self.scale,
        );
        let arms = troops[0].arms_against(troops[1], all_rules);
        let mut detachments = [0, 1].map(|own| {
            let (side, index) = pair[own];
            let firer = troops[own];
            let victim = troops[1 - own];
            let tactics =
                100 + i64::from(self.chains[side].layers[self.chains[side].unit_layers[index].1].leadership.tactics);
            let cover = (100 - i64::from(rules.fire.cover) * victim.levels_against(firer)).max(0);
            let edge = Fraction((luck[side].as_i64() * tactics * arms[own] * cover / 1_000_000) as i32);
            let shelter = i64::from(rules.fire.shelter) * firer.levels_against(victim);
            let losses = self.losses_per_100_hits(side, rules);
            Detachment { men: sent[own], condition: firer.condition, edge, shelter, losses }
        });
        sub_combat::exchange(&mut detachments, &rules.fire, dice);

        let push = sub_combat::breaks_through(detachments[0].condition, detachments[1].condition, &rules.breakthrough)
            .then(|| {
                let resistance = 100 + i64::from(rules.breakthrough.entrenchment) * troops[1].levels_against(troops[0]);
                let mut push = ONE * i64::from(rules.breakthrough.push) * sent[1] / (target_line * resistance);
                if pair[1].0 == DEFENDER {
                    push = push * i64::from(self.percent_of_ground_given(rules)) / 100;
                }
                Fraction(push as i32)
            });
        let units = troops.map(|troop| troop.id);
        self.situation.0 += towards as i32 * push.unwrap_or_default().0;
        for (own, (side, index)) in pair.into_iter().enumerate() {
            self.troops[side][index].absorb(sent[own], &detachments[own]);
        }
        let lost = [0, 1].map(|own| (sent[own] - detachments[own].men) as u32);
        SubCombat { units, men: sent.map(|men| men as u32), lost, push }
    }

    fn percent_of_ground_given(&self, rules: &CommandRules) -> u8 {
        if self.defence == DefenceOrder::Hold { rules.defence.hold_push } else { 100 }
    }

    fn losses_per_100_hits(&self, side: usize, rules: &CommandRules) -> i64 {
        match (side, self.defence) {
            (DEFENDER, DefenceOrder::Hold) => rules.defence.hold_losses.into(),
            (DEFENDER, DefenceOrder::Delay) => rules.defence.delay_losses.into(),
            _ => 100,
        }
    }

    /// The percentage chance that a turn of battle costs a unit of this side its ammunition, and a level of
    /// entrenchment. It is less than certain against a much smaller enemy, so that a probe cannot wear a position down.
    pub fn chance_of_cost(&self, side: usize, rules: &CommandRules) -> u8 {
        let men = |side: usize| self.troops[side].iter().map(|troop| troop.men).sum::<i64>();
        let enemy = men(1 - side) * i64::from(rules.battle.full_cost_odds);
        (100 * enemy / men(side).max(1)).min(100) as u8
    }

    /// Whether defenders under orders to delay leave, now that an hour has ended.
    fn is_time_to_give_ground(&self, rules: &CommandRules) -> bool {
        let has_gained_a_turn = self.hours > rules.battle.hours_per_turn.into();
        let is_losing = self.situation >= Fraction::of_percent(rules.defence.delay_situation);
        self.defence == DefenceOrder::Delay && has_gained_a_turn && is_losing
    }

    /// How the battle ends after this hour, if it does.
    pub fn verdict(&self, rules: &CommandRules) -> Option<AssaultResult> {
        let morale = self.troops.each_ref().map(|troops| {
            let line = || troops.iter().filter(|troop| troop.exposed);
            let men: i64 = line().map(|troop| troop.men).sum();
            line().map(|troop| troop.men * troop.condition.morale.as_i64()).sum::<i64>().checked_div(men)
        });
        let held = self.troops[DEFENDER].iter().any(|troop| troop.hex == self.hex && troop.men > 0);
        let breaking = Some(Fraction::of_percent(rules.battle.breaking_morale).as_i64());
        let is_disheartened = morale[DEFENDER] < breaking && morale[DEFENDER] < morale[ATTACKER];
        let defender_breaks = is_disheartened && self.defence != DefenceOrder::Hold;
        if morale[ATTACKER].is_none() || self.situation.as_i64() <= -ONE {
            Some(AssaultResult::Repulsed)
        } else if held && self.is_time_to_give_ground(rules) {
            Some(AssaultResult::Delayed)
        } else if !held || self.situation.as_i64() >= ONE || defender_breaks {
            Some(AssaultResult::Carried)
        } else if morale[ATTACKER] < breaking {
            Some(AssaultResult::Repulsed)
        } else {
            (self.hours >= rules.battle.most_hours.into()).then_some(AssaultResult::Stalled)
        }
    }

    /// Moves a trial on to the next turn, which affects ammunition, entrenchment and isolated units.
    pub fn next_turn(&mut self, rules: &Rules, chances_of_cost: [u8; 2], dice: &mut Dice) {
        self.turn = self.turn.after(1);
        self.weaken_the_isolated();
        for (troops, chance) in self.troops.iter_mut().zip(chances_of_cost) {
            for troop in troops {
                if !dice.percent(chance) {
                    continue;
                }
                troop.ammo = troop.ammo.saturating_sub(rules.command.battle.ammo_per_turn.into());
                let (level, base) = &mut troop.entrenchment;
                let lost = if troop.hex == self.hex { rules.entrenchment.lost_per_attack } else { 0 };
                *level = level.saturating_sub(lost).max(*base);
            }
        }
    }
}
