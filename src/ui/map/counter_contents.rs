//! What a unit's counter says, at any zoom.

use super::{MapScene, has_work, symbols};
use crate::content::schema::Layer;
use crate::game::rules::logistics;
use crate::game::{Phase, StandingOrder, Unit, View};
use crate::grid::Hex;
use crate::ui::Appearance;
use crate::ui::text::command::stack;
use crate::ui::text::{panel, words};

pub const MOVES_AND_FIRES: char = '•';
pub const ONLY_MOVES: char = '»';
pub const ONLY_FIRES: char = '+';
pub const CORE: char = '◆';

/// The counter for the units of one layer of a hex.
pub struct MapCounter<'a> {
    /// The unit on top.
    pub unit: &'a Unit,
    /// Its type, or a stack's formation.
    pub code: String,
    /// Its class, in one letter.
    pub letter: &'a str,
    /// Its strength, or a stack's men.
    pub strength: String,
    /// It stands for a stack of troops under command.
    pub is_troops: bool,
    /// What it can still do in this turn, if it is the viewer's and has the move.
    pub readiness: Option<char>,
    pub is_done: bool,
    pub is_selected: bool,
    pub is_core: bool,
    /// How it travels or what it has been told to do, or the size of its stack.
    pub status: Option<char>,
    pub supply_warning: Option<char>,
    pub stars: u8,
    pub entrenchment: u8,
}

impl<'a> MapCounter<'a> {
    /// `stack_code_width` is how many letters of a stack's formation there is room for.
    pub fn at(
        scene: MapScene<'a>,
        appearance: &Appearance,
        hex: Hex,
        layer: Layer,
        stack_code_width: usize,
    ) -> Option<Self> {
        let MapScene { view, overlay, .. } = scene;
        let selected = view.stack(hex, layer).find(|unit| overlay.selected.contains(&unit.id));
        let unit = selected.or_else(|| view.stack(hex, layer).min_by_key(|unit| is_done(view, unit)))?;
        let is_done = is_done(view, unit);
        let mut counter = Self {
            unit,
            code: symbols::unit_type(appearance, view.rules(), &unit.kind),
            letter: words::class(view.rules(), unit.kind.class).letter,
            strength: unit.strength_points().to_string(),
            is_troops: false,
            readiness: if has_move(view, unit) && !is_done { readiness(view, unit) } else { None },
            is_done,
            is_selected: selected.is_some(),
            is_core: unit.core && view.campaign().is_some() && view.knows(unit.side),
            status: status(view, unit, view.stack(hex, layer).count()),
            supply_warning: supply_warning(view, unit),
            stars: unit.stars(view.rules()),
            entrenchment: unit.entrenchment.level,
        };
        if layer == Layer::Surface
            && let Some(troops) = stack::troops(view, hex)
        {
            counter.describe_troops(view, &troops, stack_code_width);
        }
        // Lower case also marks a unit as done, for players who cannot tell the colours apart.
        if is_done {
            counter.code = counter.code.to_lowercase();
        }
        Some(counter)
    }

    fn describe_troops(&mut self, view: &View, troops: &[&Unit], code_width: usize) {
        let is_marching = troops.iter().all(|unit| matches!(unit.standing_order, Some(StandingOrder::GoTo(_))));
        self.is_troops = true;
        self.code = stack::counter_code(view, troops, code_width);
        self.strength = stack::counter_men(view, troops);
        self.status = is_marching.then_some('>');
        self.supply_warning = troops.iter().filter_map(|unit| supply_warning(view, unit)).max();
        self.stars = 0;
        self.entrenchment = troops.iter().map(|unit| unit.entrenchment.level).max().unwrap_or(0);
    }
}

/// Whether the unit's side is to move, and the viewer knows what it has done.
fn has_move(view: &View, unit: &Unit) -> bool {
    view.phase != Phase::Deployment && unit.side == view.active && view.knows(unit.side)
}

/// Whether a unit of the moving side has nothing left to do this turn, or has been told to rest.
fn is_done(view: &View, unit: &Unit) -> bool {
    has_move(view, unit) && !has_work(view, unit)
}

fn readiness(view: &View, unit: &Unit) -> Option<char> {
    let can_move = !unit.moved && unit.stats().movement > 0;
    let is_armed = unit.stocks.ammo > 0 && unit.embarked.is_none();
    let can_fire = is_armed && !unit.fired && !unit.moved_before_firing(view.rules());
    Some(match (can_move, can_fire) {
        (true, true) => MOVES_AND_FIRES,
        (true, false) => ONLY_MOVES,
        // A unit that is not done and cannot move has something to fire at, if only by a strike.
        (false, _) => ONLY_FIRES,
    })
}

/// `count` is the size of the unit's stack.
fn status(view: &View, unit: &Unit, count: usize) -> Option<char> {
    if count > 1 {
        return char::from_digit(count.min(9) as u32, 10);
    }
    if unit.embarked.is_some() {
        return Some('~');
    }
    if unit.mounted {
        return Some('=');
    }
    match unit.standing_order {
        Some(StandingOrder::Sleep) => Some('z'),
        Some(StandingOrder::GoTo(_)) => Some('>'),
        None => view.mission_of(unit).map(|_| '>'),
    }
}

/// The sign for a unit that is hungry, isolated or low on supply.
fn supply_warning(view: &View, unit: &Unit) -> Option<char> {
    if logistics::is_hungry(view, unit) {
        return Some('H');
    }
    if view.account(unit).isolated.is_some() {
        return Some('#');
    }
    let full = unit.capacity();
    let is_low = panel::is_low(unit.stocks.fuel, full.fuel) || panel::is_low(unit.stocks.ammo, full.ammo);
    (view.knows(unit.side) && is_low).then_some('!')
}
