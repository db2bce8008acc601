//! The dialog for a change of organisation. It shows the effect of each choice before it is confirmed.

use super::checklist::visible_rows;
use super::order_of_battle::{OrderOfBattleScreen, layers};
use crate::content::schema::Window;
use crate::content::{CommanderId, FormationId};
use crate::game::rules::command::{ChainOfCommand, CommandLayer, CommandOrder, CommandPost, Fraction, UnitOrFormation};
use crate::game::{Order, Side, State, View};
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::command::outline::outline;
use crate::ui::text::command::{commander_and_grade, name};
use crate::ui::text::words::{self, thousands};
use crate::ui::{Canvas, Key, UiContext};

pub struct ReorganiseScreen {
    title: String,
    options: Vec<(Row, CommandOrder)>,
    cursor: ListCursor,
    /// The formation to rename, and the name so far.
    naming: Option<(FormationId, TextInput)>,
    /// The screen that this was opened from. It is kept here so that it can be told of the change.
    order_of_battle: Option<OrderOfBattleScreen>,
}

const WIDTH: u16 = 70;
/// The effect always takes this many lines, so that the dialog keeps its size.
const EFFECT_HEIGHT: usize = 8;

fn describe_members(state: &State, members: &[UnitOrFormation]) -> String {
    match *members {
        [one] => name(state, one).into(),
        _ => format!("the {} marked", members.len()),
    }
}

/// An option for each of the side's commanders: those without a post first, then by ability. The last is nobody.
fn commander_options(
    state: &State,
    side: Side,
    order: impl Fn(Option<CommanderId>) -> CommandOrder,
) -> Vec<(Row, CommandOrder)> {
    let mut officers: Vec<_> = state.commanders(side).collect();
    officers.stable_sort_by_key(|&(id, def)| (state.post_of(id).is_some(), std::cmp::Reverse(def.ability)));
    let mut options = Vec::with_capacity(officers.len() + 1);
    for (id, _) in officers {
        let (name, grade) = commander_and_grade(state, CommandPost::Held(id));
        let post = match state.post_of(id) {
            Some(post) => Row::new().faint(fit_name(&post.name, 26)),
            None => Row::new().coloured("free", theme::GOOD),
        };
        let row = Row::new().text(fit_name(name, 24)).text(fit(&grade, 18)).then(post);
        options.push((row, order(Some(id))));
    }
    options.push((Row::new().faint("nobody"), order(None)));
    options
}

impl ReorganiseScreen {
    fn new(title: String, options: Vec<(Row, CommandOrder)>) -> Self {
        Self { title, options, cursor: ListCursor(0), naming: None, order_of_battle: None }
    }

    /// In this and the other constructors, `state` is the state after all pending reorganisations.
    pub(super) fn form(view: &View, state: &State, members: Vec<UnitOrFormation>) -> Self {
        let options = commander_options(state, view.side(), |commander| CommandOrder::Form {
            members: members.clone(),
            commander,
        });
        Self::new(format!("A new formation of {}, led by", describe_members(state, &members)), options)
    }

    /// Moves `members` to another formation. The cursor starts on the formation of the first member.
    pub fn assign(view: &View, state: &State, members: Vec<UnitOrFormation>) -> Self {
        let formations: Vec<FormationId> = state.formations(view.side()).map(|formation| formation.id).collect();
        let order = |to| CommandOrder::Assign { members: members.clone(), to };
        let option = |entry: crate::ui::text::command::outline::OutlineEntry| {
            let UnitOrFormation::Formation(id) = entry.member else { return None };
            let (commander, _) = commander_and_grade(state, state.formation(id)?.post);
            let row = entry.label(state, "", 36).faint(fit_name(commander, 30));
            Some((row, order(Some(id))))
        };
        let mut options: Vec<_> = outline(state, &formations, &[]).into_iter().filter_map(option).collect();
        options.push((Row::new().faint("no formation"), order(None)));
        let present = members.first().and_then(|&member| match member {
            UnitOrFormation::Unit(id) => state.unit(id)?.formation,
            UnitOrFormation::Formation(id) => state.formation(id)?.parent,
        });
        let unchanged = order(present);
        let position = options.iter().position(|(_, option)| *option == unchanged);
        let cursor = ListCursor(position.unwrap_or(0));
        Self { cursor, ..Self::new(format!("A formation for {}", describe_members(state, &members)), options) }
    }

    pub(super) fn appoint(view: &View, state: &State, formation: FormationId) -> Self {
        let options = commander_options(state, view.side(), |commander| CommandOrder::Appoint { formation, commander });
        Self::new(format!("A commander for {}", name(state, UnitOrFormation::Formation(formation))), options)
    }

    pub(super) fn dissolve(state: &State, formation: FormationId) -> Self {
        let option = (Row::new().text("Hand its parts to the formation above"), CommandOrder::Dissolve { formation });
        Self::new(format!("Dissolve {}", name(state, UnitOrFormation::Formation(formation))), vec![option])
    }

    pub(super) fn rename(state: &State, formation: FormationId) -> Self {
        let title = format!("Rename {}", name(state, UnitOrFormation::Formation(formation)));
        Self { naming: Some((formation, TextInput::default())), ..Self::new(title, Vec::new()) }
    }

    pub(super) fn countermand() -> Self {
        Self::new(
            "Countermand".into(),
            vec![(Row::new().text("Drop every change that is waiting"), CommandOrder::Countermand)],
        )
    }

    /// The chosen order and the tree that it leads to, or what is wrong with it.
    fn outcome(&self, view: &View) -> Result<(CommandOrder, State), String> {
        let order = match &self.naming {
            Some((formation, field)) => match format!("rename {formation} {}", field.text()).parse() {
                Ok(Order::Command(order)) => order,
                _ => return Err("type a short name of letters, digits and spaces".into()),
            },
            None => self.options[self.cursor.0].1.clone(),
        };
        let after = view.reorganised_by(&order).map_err(|refusal| refusal.to_string())?;
        Ok((order, after))
    }

    /// Shows the dialog over the order of battle, and goes back to that afterwards.
    pub(super) fn over(self, order_of_battle: OrderOfBattleScreen) -> Self {
        Self { order_of_battle: Some(order_of_battle), ..self }
    }

    /// Closes this dialog after `transition`, and reopens the order of battle if the dialog came from there.
    fn close_after(&mut self, transition: BattleTransition) -> BattleTransition {
        match self.order_of_battle.take() {
            Some(screen) => transition.and_close().and_open(screen),
            None => transition.and_close(),
        }
    }

    fn confirm(&mut self, view: &View) -> BattleTransition {
        let Ok((order, _)) = self.outcome(view) else {
            // A new unit that stays in its formation needs no order.
            return if self.order_of_battle.is_none() { Transition::close() } else { Transition::stay() };
        };
        if let Some(screen) = &mut self.order_of_battle {
            let new_formation = matches!(order, CommandOrder::Form { .. }).then(|| view.next_formation(view.side()));
            screen.after_change(new_formation);
        }
        self.close_after(Transition::give(order))
    }
}

fn penalty_change(before: Option<Fraction>, after: Option<Fraction>) -> Row {
    let word = |share: Option<Fraction>| share.map_or("none".into(), |share| share.to_string());
    let colour = match before.zip(after).map(|(before, after)| after.percent().cmp(&before.percent())) {
        Some(std::cmp::Ordering::Less) => theme::GOOD,
        Some(std::cmp::Ordering::Greater) => theme::BAD,
        _ => theme::TEXT,
    };
    let before = format!("{:>5} → ", word(before));
    let after = format!("{:>4}", word(after));
    Row::new().faint(before).coloured(after, colour)
}

fn write_effect(page: &mut Page, view: &View, after: &State) {
    let before = view.reorganised(view.side());
    write_mean_penalty_changes(page, view.side(), &before, after);
    write_layer_changes(page, view.side(), &before, after);
    write_timing(page, view, &before, after);
}

/// The first two top formations whose mean penalty changes.
fn write_mean_penalty_changes(page: &mut Page, side: Side, before: &State, after: &State) {
    let mean_penalty = |state: &State, formation| {
        let chain = ChainOfCommand::of_formation(state, formation);
        if chain.unit_layers.is_empty() { None } else { Some(chain.mean_penalty()) }
    };
    let tops = after.formations(side).filter(|formation| formation.parent.is_none());
    let means = tops.map(|top| (top, mean_penalty(before, top.id), mean_penalty(after, top.id)));
    for (top, old, new) in means.filter(|(_, old, new)| old != new).take(2) {
        let label = Row::new().bold(format!("{}: its average man", top.name), theme::WHITE);
        page.left_and_right(label, penalty_change(old, new));
    }
}

/// The layers whose commander, load or penalty changes, for as many as fit.
fn write_layer_changes(page: &mut Page, side: Side, before: &State, after: &State) {
    let old = layers(before, side);
    let new = layers(after, side);
    let facts = |layer: &CommandLayer| (layer.post, layer.load(), layer.penalty);
    let has_changed = |head: &UnitOrFormation| old.get(head).map(facts) != new.get(head).map(facts);
    let added = new.keys().filter(|head| !old.contains_key(head));
    let changed = old.keys().chain(added).copied().filter(has_changed);
    let room = EFFECT_HEIGHT - 2 - page.rows().len();
    for head in changed.take(room) {
        let old_layer = old.get(&head);
        let new_layer = new.get(&head);
        let state = if new_layer.is_some() { after } else { before };
        let label = Row::new().text(format!("  layer of {}", name(state, head)));
        let description = new_layer.map(describe_layer).unwrap_or_default();
        let penalties = penalty_change(old_layer.map(|layer| layer.penalty), new_layer.map(|layer| layer.penalty));
        page.left_and_right(label, Row::new().faint(description).then(penalties));
    }
}

fn describe_layer(layer: &CommandLayer) -> String {
    let vacant = if layer.post == CommandPost::Vacant { "vacant, " } else { "" };
    format!("{vacant}load {}, fire {:+}% ", thousands(layer.load()), layer.leadership.tactics)
}

/// When the change takes effect, and the fatigue that it causes.
fn write_timing(page: &mut Page, view: &View, before: &State, after: &State) {
    let side = view.side();
    let moved: Vec<_> = before.units_changing_formation(after, side).collect();
    let fatigue = view.rules().command.reorganising_fatigue;
    page.note(match moved.len() {
        0 => "It takes effect next turn.".into(),
        _ if moved.iter().all(|unit| view.is_recruit(unit.id)) => "A new unit joins at once.".into(),
        count => format!("It takes effect next turn, and adds {fatigue}% fatigue to {}.", words::count(count, "unit")),
    });
    for formation in after.formations(side) {
        let CommandPost::Held(commander) = formation.post else { continue };
        let is_new_post = before.formation(formation.id).is_none_or(|old| old.post != formation.post);
        let turns = view.turns_of_travel(commander, after, formation.id);
        if is_new_post && turns > 0 {
            let (name, _) = commander_and_grade(after, formation.post);
            let arrival = view.turn.after(1).after(turns);
            page.wrap(format!("But {name} has far to go, and takes command only on turn {arrival}."), theme::BAD, "");
        }
    }
}

impl Screen<BattleState> for ReorganiseScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match (key, &mut self.naming) {
            (Key::Enter, _) => return self.confirm(&state.view),
            (Key::Esc, _) => return self.close_after(Transition::stay()),
            (_, Some((_, name))) => name.handle_key(key),
            (_, None) => self.cursor.handle_key(key, self.options.len()),
        }
        Transition::stay()
    }

    fn handle_paste(&mut self, text: &str, _: &mut BattleState) {
        if let Some((_, name)) = &mut self.naming {
            name.paste(text);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        if let Some(screen) = &mut self.order_of_battle {
            screen.draw(canvas, state);
        }
        let view = &state.view;
        let mut page = Page::new(WIDTH);
        let mut effect = Page::new(WIDTH);
        let height = usize::from(canvas.area().height) - EFFECT_HEIGHT - 7;
        let rows = self.options.iter().map(|(row, _)| row.clone());
        page.extend(visible_rows(rows, self.cursor, height));
        if let Some((_, field)) = &self.naming {
            page.row(field.row_after(Row::new().text("Name: "), WIDTH));
        }
        match self.outcome(view) {
            Ok((_, after)) => write_effect(&mut effect, view, &after),
            Err(why) => effect.note(words::sentence(why)),
        }
        page.rule("Effect");
        let blank = std::iter::repeat(Row::new());
        page.extend(effect.rows().iter().cloned().chain(blank).take(EFFECT_HEIGHT));
        canvas.dialog(fit(&self.title, usize::from(WIDTH) - 2).trim_end(), &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    fn backdrop(&self) -> Backdrop {
        if self.order_of_battle.is_some() { Backdrop::None } else { Backdrop::Root }
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Proposal)
    }
}
