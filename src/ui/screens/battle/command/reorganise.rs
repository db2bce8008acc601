//! The dialog for a change of organisation. It shows the effect of each choice before it is confirmed.

use super::checklist::visible_rows;
use super::order_of_battle::{OrderOfBattleScreen, layers};
use crate::content::schema::Window;
use crate::content::{CommanderId, FormationId};
use crate::game::rules::command::{ChainOfCommand, CommandLayer, CommandOrder, CommandPost, Fraction, UnitOrFormation};
use crate::game::{Order, Side, State, View};
use crate::ui::kit::page::{Page, Row, fit};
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
    choice: ListCursor,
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
    officers.sort_by_key(|&(id, def)| (state.post_of(id).is_some(), std::cmp::Reverse(def.ability)));
    let option = |(id, _)| {
        let (name, grade) = commander_and_grade(state, CommandPost::Held(id));
        let post = state
            .post_of(id)
            .map_or(Row::new().coloured("free", theme::GOOD), |post| Row::new().faint(fit(&post.name, 26)));
        (Row::new().text(fit(name, 24)).text(fit(&grade, 18)).then(post), order(Some(id)))
    };
    officers.into_iter().map(option).chain([(Row::new().faint("nobody"), order(None))]).collect()
}

impl ReorganiseScreen {
    fn new(title: String, options: Vec<(Row, CommandOrder)>) -> Self {
        Self { title, options, choice: ListCursor(0), naming: None, order_of_battle: None }
    }

    /// Here and in the other constructors, `state` has all waiting changes made.
    pub(super) fn form(view: &View, state: &State, members: Vec<UnitOrFormation>) -> Self {
        let options = commander_options(state, view.side(), |commander| CommandOrder::Form {
            members: members.clone(),
            commander,
        });
        Self::new(format!("A new formation of {}, led by", describe_members(state, &members)), options)
    }

    /// Opens on the formation that the first of them is in.
    pub fn assign(view: &View, state: &State, members: Vec<UnitOrFormation>) -> Self {
        let formations: Vec<FormationId> = state.formations(view.side()).map(|formation| formation.id).collect();
        let order = |to| CommandOrder::Assign { members: members.clone(), to };
        let option = |entry: crate::ui::text::command::outline::OutlineEntry| {
            let UnitOrFormation::Formation(id) = entry.member else { return None };
            Some((
                entry.label(state, "", 36).faint(fit(commander_and_grade(state, state.formation(id)?.post).0, 30)),
                order(Some(id)),
            ))
        };
        let mut options: Vec<_> = outline(state, &formations, &[]).into_iter().filter_map(option).collect();
        options.push((Row::new().faint("no formation"), order(None)));
        let present = members.first().and_then(|&member| match member {
            UnitOrFormation::Unit(id) => state.unit(id)?.formation,
            UnitOrFormation::Formation(id) => state.formation(id)?.parent,
        });
        let choice = ListCursor(options.iter().position(|(_, it)| *it == order(present)).unwrap_or(0));
        Self { choice, ..Self::new(format!("A formation for {}", describe_members(state, &members)), options) }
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
            None => self.options[self.choice.0].1.clone(),
        };
        let after = view.reorganised_by(&order).map_err(|refusal| refusal.to_string())?;
        Ok((order, after))
    }

    /// Shows the dialog over the order of battle, and goes back to that afterwards.
    pub(super) fn over(self, order_of_battle: OrderOfBattleScreen) -> Self {
        Self { order_of_battle: Some(order_of_battle), ..self }
    }

    /// Adds to a transition the closing of this dialog.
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
    Row::new().faint(format!("{:>5} → ", word(before))).coloured(format!("{:>4}", word(after)), colour)
}

fn write_effect(page: &mut Page, view: &View, after: &State) {
    let side = view.side();
    let before = view.reorganised(view.side());
    let [old, new] = [&before, after].map(|state| layers(state, side));
    let facts = |layer: Option<&CommandLayer>| layer.map(|layer| (layer.post, layer.load(), layer.penalty));
    let heads = old.keys().chain(new.keys().filter(|head| !old.contains_key(head)));
    let changed: Vec<UnitOrFormation> =
        heads.copied().filter(|head| facts(old.get(head)) != facts(new.get(head))).collect();
    let named = |head| if new.contains_key(&head) { name(after, head) } else { name(&before, head) };

    let tops = after.formations(side).filter(|formation| formation.parent.is_none());
    let means = tops.map(|top| {
        let mean = |state| {
            Some(ChainOfCommand::of_formation(state, top.id))
                .filter(|chain| !chain.unit_layers.is_empty())
                .map(|chain| chain.mean_penalty())
        };
        (top, mean(&before), mean(after))
    });
    for (top, old, new) in means.filter(|(_, old, new)| old != new).take(2) {
        page.left_and_right(
            Row::new().bold(format!("{}: its average man", top.name), theme::WHITE),
            penalty_change(old, new),
        );
    }
    for &head in changed.iter().take(EFFECT_HEIGHT - 2 - page.rows().len()) {
        let now = new.get(&head).map_or(String::new(), |layer| {
            let vacant = if layer.post == CommandPost::Vacant { "vacant, " } else { "" };
            format!("{vacant}load {}, fire {:+}% ", thousands(layer.load()), layer.leadership.tactics)
        });
        let penalties =
            penalty_change(old.get(&head).map(|layer| layer.penalty), new.get(&head).map(|layer| layer.penalty));
        page.left_and_right(
            Row::new().text(format!("  layer of {}", named(head))),
            Row::new().faint(now).then(penalties),
        );
    }
    let moved: Vec<_> = before.units_changing_formation(after, side).collect();
    let fatigue = view.rules().command.reorganising_fatigue;
    page.note(match moved.len() {
        0 => "It takes effect next turn.".into(),
        _ if moved.iter().all(|unit| view.is_recruit(unit.id)) => "A new unit joins at once.".into(),
        count => format!("It takes effect next turn, and adds {fatigue}% fatigue to {}.", words::count(count, "unit")),
    });
}

impl Screen<BattleState> for ReorganiseScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match (key, &mut self.naming) {
            (Key::Enter, _) => return self.confirm(&state.view),
            (Key::Esc, _) => return self.close_after(Transition::stay()),
            (_, Some((_, name))) => name.handle_key(key),
            (_, None) => self.choice.handle_key(key, self.options.len()),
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
        page.extend(visible_rows(rows, self.choice, height));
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
