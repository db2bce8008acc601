//! Which steps of a lesson are done. Those that ask for something in the game follow from its orders alone, so they
//! are found again in a save. Those that only ask for a look go with the next that does.

use std::sync::Arc;

use crate::content::Scenario;
use crate::content::schema::{Id, Layer, LessonDef, LessonStepDef, LessonTest, Verb};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::screens::battle::UiSnapshot;

/// A step, as one view shows what it names.
#[derive(Clone, Copy)]
pub struct LessonStep<'a> {
    pub step: &'a LessonStepDef,
    pub view: &'a View,
}

impl<'a> LessonStep<'a> {
    fn tagged(self, tag: &Option<Id>) -> Option<UnitId> {
        let mut units = self.view.scenario.placements.iter().zip(1..);
        units.find(|(unit, _)| tag.is_some() && unit.def.tag == *tag).map(|(_, id)| UnitId(id))
    }

    pub fn unit(self) -> Option<&'a Unit> {
        self.view.unit(self.tagged(&self.step.unit)?)
    }

    pub fn target(self) -> Option<&'a Unit> {
        self.view.unit(self.tagged(&self.step.target)?)
    }

    pub fn target_hex(self) -> Option<Hex> {
        // An enemy that is out of sight is looked for where the lesson put it.
        let start = || self.view.placement(self.tagged(&self.step.target)?)?.def.hex;
        self.step.hex.or_else(|| self.target().map_or_else(start, Unit::hex))
    }

    /// The name of its unit or target, if that has been lost.
    fn lost_unit_name(self) -> Option<String> {
        let named = [&self.step.unit, &self.step.target].map(|tag| self.tagged(tag));
        let loss = self.view.losses.iter().find(|loss| named.contains(&Some(loss.unit)))?;
        let own = self.view.placement(loss.unit).filter(|_| loss.side == self.view.side());
        let name = own.and_then(|unit| unit.def.name.as_ref());
        Some(name.unwrap_or(&loss.kind.name).clone())
    }

    /// Whether all but the test's `order` and `screen` hold. Without a glance, nothing about the screen does.
    pub fn meets(self, test: &LessonTest, snapshot: Option<&UiSnapshot>) -> bool {
        let view = self.view;
        let unit = self.unit();
        let spot = self.target_hex();
        let is = |wanted: Option<bool>, so: bool| wanted.is_none_or(|wanted| wanted == so);
        let distance = unit.and_then(Unit::hex).zip(spot).map(|(from, to)| from.distance(to));
        let on_screen = |snapshot: &UiSnapshot| {
            is(test.selected, unit.is_some_and(|unit| snapshot.selected.contains(&unit.id)))
                && is(test.grouped, snapshot.selected.len() > 1)
                && is(test.pointing, spot == Some(snapshot.cursor))
                && is(test.overlay, snapshot.overlay)
        };
        test.within.is_none_or(|most| distance.is_some_and(|distance| distance <= most.into()))
            && test.holds.is_none_or(|hex| view.owner(hex) == Some(view.side()))
            && is(test.defended, spot.is_some_and(|hex| view.enemy_at(hex, Layer::Surface, view.side()).is_some()))
            && is(test.contested, spot.is_some_and(|hex| view.battle_at(hex).is_some()))
            && is(test.isolated, unit.is_some_and(|unit| view.account(unit).isolated.is_some()))
            && is(test.damaged, unit.is_some_and(|unit| !view.ship_condition(unit.id).hits.is_empty()))
            && test.turn.is_none_or(|turn| view.turn.0 >= turn)
            && snapshot.map_or(!test.tests_screen(), on_screen)
    }

    fn is_unneeded(self, snapshot: Option<&UiSnapshot>) -> bool {
        let is_open = |test: &LessonTest| test.screen.is_none() || test.screen == snapshot.and_then(UiSnapshot::window);
        self.step.unless.as_ref().is_some_and(|test| is_open(test) && self.meets(test, snapshot))
    }

    fn is_done_by(self, order: &Order) -> bool {
        let verb = order.to_string().split(' ').next().and_then(|word| word.parse::<Verb>().ok());
        let is_whose = order.unit().zip(self.tagged(&self.step.unit)).is_none_or(|(given, meant)| given == meant);
        let is_asked = |test: &LessonTest| test.order.is_some() && test.order == verb && self.meets(test, None);
        is_whose && self.step.until.as_ref().is_some_and(is_asked)
    }
}

/// What a step waits for, if that happens in the game and not on the screen.
fn game_test(step: &LessonStepDef) -> Option<&LessonTest> {
    step.until.as_ref().filter(|test| !test.tests_screen())
}

pub struct LessonProgress {
    scenario: Arc<Scenario>,
    /// For each step that is behind the player, the entry of the save whose undoing brings it back. 0 is for good.
    done: Vec<Option<usize>>,
    /// The step whose screen has been opened.
    opened_screen_step: Option<usize>,
    /// The unit whose loss has just cost the player a step.
    pub lost_unit: Option<String>,
}

impl LessonProgress {
    pub fn new(scenario: Arc<Scenario>) -> Option<Self> {
        let done = vec![None; scenario.lesson.as_ref()?.steps.len()];
        Some(Self { scenario, done, opened_screen_step: None, lost_unit: None })
    }

    pub fn lesson(&self) -> &LessonDef {
        self.scenario.lesson.as_ref().expect("progress is only made in a lesson")
    }

    /// The first step that is still to do.
    pub fn current(&self) -> Option<usize> {
        self.done.iter().position(Option::is_none)
    }

    pub fn steps_done(&self) -> impl Iterator<Item = bool> {
        self.done.iter().map(Option::is_some)
    }

    pub fn step<'a>(&'a self, index: usize, view: &'a View) -> LessonStep<'a> {
        LessonStep { step: &self.lesson().steps[index], view }
    }

    fn next_game_step(&self) -> Option<usize> {
        let from = self.current()?;
        self.lesson().steps[from..].iter().position(|step| game_test(step).is_some()).map(|offset| from + offset)
    }

    /// Takes note of an entry of the save, given the view after it, and its order if that was the player's.
    pub fn record_entry(&mut self, entry: usize, order: Option<&Order>, view: &View) {
        // Looks are dropped only when the player gives an order instead, so that each is asked for at least once.
        let mut awaited = order.and(self.next_game_step());
        if let Some(order) = order {
            self.lost_unit = None;
            // An order counts before it is asked for, except for the ending of a turn, which means nothing by itself.
            let counts = |&index: &usize| *order != Order::End || Some(index) == awaited;
            let mut open = (0..self.done.len()).filter(|&index| self.done[index].is_none()).filter(counts);
            if let Some(index) = open.find(|&index| self.step(index, view).is_done_by(order)) {
                self.done[index] = Some(entry);
            }
        }
        while let Some(current) = self.current() {
            let last = awaited.take().filter(|&deed| deed >= current && self.is_obsolete(deed, view));
            let Some(last) = last.or(self.is_obsolete(current, view).then_some(current)) else { break };
            let lost = self.step(last, view).lost_unit_name().filter(|_| self.done[last].is_none());
            self.lost_unit = lost.or(self.lost_unit.take());
            self.done[current..=last].iter_mut().for_each(|done| *done = done.or(Some(entry)));
        }
    }

    /// Whether the game has left nothing to do of a step.
    fn is_obsolete(&self, index: usize, view: &View) -> bool {
        let task = self.step(index, view);
        let has_come = game_test(task.step).is_some_and(|test| test.order.is_none() && task.meets(test, None));
        self.done[index].is_some() || has_come || task.is_unneeded(None) || task.lost_unit_name().is_some()
    }

    /// Takes note of what is on the screen, after the given entry.
    pub fn check_screen(&mut self, entry: usize, snapshot: &UiSnapshot) {
        while let Some(index) = self.current() {
            let task = self.step(index, snapshot.view);
            let is_moot = task.is_unneeded(Some(snapshot));
            let look = task.step.until.as_ref();
            let look = look.filter(|test| test.tests_screen());
            let is_met = look.is_some_and(|test| task.meets(test, Some(snapshot)));
            let window = look.and_then(|test| test.screen);
            let is_open = window.is_some() && window == snapshot.window();
            if is_open && is_met {
                self.opened_screen_step = Some(index);
            }
            let is_done = if window.is_some() { self.opened_screen_step == Some(index) && !is_open } else { is_met };
            if !is_done && !is_moot {
                break;
            }
            self.complete_step(entry, snapshot.view);
        }
    }

    /// Leaves the current step behind for good.
    pub fn complete_step(&mut self, entry: usize, view: &View) {
        if let Some(index) = self.current() {
            (self.done[index], self.lost_unit) = (Some(0), None);
            self.record_entry(entry, None, view);
        }
    }

    /// Brings back the steps that `entry` and later ones did.
    pub fn rewind(&mut self, entry: usize) {
        self.done.iter_mut().for_each(|done| *done = done.filter(|&at| at < entry));
        (self.opened_screen_step, self.lost_unit) = (None, None);
    }
}
