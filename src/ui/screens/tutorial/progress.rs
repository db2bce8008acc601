//! Which steps of a lesson are done. Steps that ask for something in the game follow from its orders, so they are
//! restored from a save. Steps that only ask for a look count as done once a later step of the first kind is.

use std::sync::Arc;

use crate::content::Scenario;
use crate::content::schema::{Id, Layer, LessonDef, LessonStepDef, LessonTest, Verb};
use crate::game::{Order, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::screens::battle::UiSnapshot;

/// A step, with the view in which its units and hexes are looked up.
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
        // The player knows only the type of an enemy unit, and not its name.
        if loss.side == self.view.side()
            && let Some(name) = self.view.placement(loss.unit).and_then(|unit| unit.def.name.clone())
        {
            return Some(name);
        }
        Some(loss.kind.name.clone())
    }

    /// Whether the test holds, apart from its `order` and `screen`. Without a snapshot, a test about the screen fails.
    pub fn meets(self, test: &LessonTest, snapshot: Option<&UiSnapshot>) -> bool {
        let view = self.view;
        let unit = self.unit();
        let target_hex = self.target_hex();
        let is = |wanted: Option<bool>, so: bool| wanted.is_none_or(|wanted| wanted == so);
        let distance = unit.and_then(Unit::hex).zip(target_hex).map(|(from, to)| from.distance(to));
        let on_screen = |snapshot: &UiSnapshot| {
            is(test.selected, unit.is_some_and(|unit| snapshot.selected.contains(&unit.id)))
                && is(test.grouped, snapshot.selected.len() > 1)
                && is(test.pointing, target_hex == Some(snapshot.cursor))
                && is(test.overlay, snapshot.overlay)
        };
        test.within.is_none_or(|most| distance.is_some_and(|distance| distance <= most.into()))
            && test.holds.is_none_or(|hex| view.owner(hex) == Some(view.side()))
            && is(
                test.defended,
                target_hex.is_some_and(|hex| view.enemy_at(hex, Layer::Surface, view.side()).is_some()),
            )
            && is(test.contested, target_hex.is_some_and(|hex| view.battle_at(hex).is_some()))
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
        let is_right_unit = order.unit().zip(self.tagged(&self.step.unit)).is_none_or(|(given, meant)| given == meant);
        let is_asked = |test: &LessonTest| test.order.is_some() && test.order == verb && self.meets(test, None);
        is_right_unit && self.step.until.as_ref().is_some_and(is_asked)
    }
}

/// What a step waits for, if that happens in the game and not on the screen.
fn game_test(step: &LessonStepDef) -> Option<&LessonTest> {
    step.until.as_ref().filter(|test| !test.tests_screen())
}

pub struct LessonProgress {
    scenario: Arc<Scenario>,
    /// For each step that is done, the entry of the save that did it, so that an undo can bring it back. No undo brings
    /// back entry 0.
    done: Vec<Option<usize>>,
    /// The step whose screen has been opened.
    opened_screen_step: Option<usize>,
    /// The name of the unit whose loss has just caused a step to be skipped.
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
        if let Some(order) = order {
            let awaited = self.next_game_step();
            self.lost_unit = None;
            self.record_order(entry, order, awaited, view);
            // Steps that only ask for a look are dropped when the player gives the order that comes after them. They are
            // not dropped otherwise, so that each is asked for at least once.
            if let Some(awaited) = awaited
                && self.current().is_some_and(|current| current <= awaited)
                && self.is_obsolete(awaited, view)
            {
                self.complete_up_to(awaited, entry, view);
            }
        }
        while let Some(current) = self.current()
            && self.is_obsolete(current, view)
        {
            self.complete_up_to(current, entry, view);
        }
    }

    /// Whether a step is done, has come about by itself, is not needed, or can no longer be done.
    fn is_obsolete(&self, index: usize, view: &View) -> bool {
        let step = self.step(index, view);
        let has_happened = game_test(step.step).is_some_and(|test| test.order.is_none() && step.meets(test, None));
        self.done[index].is_some() || has_happened || step.is_unneeded(None) || step.lost_unit_name().is_some()
    }

    /// Completes the steps that ask for what is now on the screen.
    pub fn check_screen(&mut self, entry: usize, snapshot: &UiSnapshot) {
        while let Some(index) = self.current() {
            let step = self.step(index, snapshot.view);
            let is_unneeded = step.is_unneeded(Some(snapshot));
            let test = step.step.until.as_ref().filter(|test| test.tests_screen());
            let is_met = test.is_some_and(|test| step.meets(test, Some(snapshot)));
            let is_done = match test.and_then(|test| test.screen) {
                // A step that asks for a screen is done when the player closes that screen again.
                Some(window) if snapshot.window() == Some(window) => {
                    if is_met {
                        self.opened_screen_step = Some(index);
                    }
                    false
                }
                Some(_) => self.opened_screen_step == Some(index),
                None => is_met,
            };
            if !is_done && !is_unneeded {
                break;
            }
            self.complete_step(entry, snapshot.view);
        }
    }

    /// Marks the current step as done. No undo brings it back.
    pub fn complete_step(&mut self, entry: usize, view: &View) {
        if let Some(index) = self.current() {
            self.done[index] = Some(0);
            self.lost_unit = None;
            self.record_entry(entry, None, view);
        }
    }

    /// Brings back the steps that `entry` and later ones did.
    pub fn rewind(&mut self, entry: usize) {
        for done in &mut self.done {
            *done = done.filter(|&at| at < entry);
        }
        self.opened_screen_step = None;
        self.lost_unit = None;
    }

    /// Marks the first step that the order carries out, even if the lesson has not reached it. Ending the turn counts
    /// only for the `awaited` step, since the player must end turns for other reasons too.
    fn record_order(&mut self, entry: usize, order: &Order, awaited: Option<usize>, view: &View) {
        for index in 0..self.done.len() {
            let counts = *order != Order::End || Some(index) == awaited;
            if counts && self.done[index].is_none() && self.step(index, view).is_done_by(order) {
                self.done[index] = Some(entry);
                return;
            }
        }
    }

    /// Marks every step up to and including `last` as done.
    fn complete_up_to(&mut self, last: usize, entry: usize, view: &View) {
        if self.done[last].is_none()
            && let Some(name) = self.step(last, view).lost_unit_name()
        {
            self.lost_unit = Some(name);
        }
        for done in &mut self.done[..=last] {
            done.get_or_insert(entry);
        }
    }
}
