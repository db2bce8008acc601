//! A change of organisation: the choices, and what each would do, before it is confirmed.

use super::orbat::layers;
use super::outline::{outline, window};
use super::{Deed, Orbat, Reply, Sheet, holder, name, thousands};
use crate::content::{CommanderId, FormationId};
use crate::game::command::{CommandOrder, Hierarchy, Layer, Member, Post, Share};
use crate::game::{Order, Side, State, View};
use crate::ui::page::{Page, Row, fit};
use crate::ui::widgets::{Choice, Field};
use crate::ui::{Input, Key, Screen, theme, words};

pub struct Proposal {
    title: String,
    options: Vec<(Row, CommandOrder)>,
    choice: Choice,
    /// The formation to rename, and the name so far.
    naming: Option<(FormationId, Field)>,
}

const WIDTH: u16 = 70;
/// The lines that the effect takes, so that the box keeps its size.
const EFFECT: usize = 8;

fn some(state: &State, members: &[Member]) -> String {
    match *members {
        [one] => name(state, one).into(),
        _ => format!("the {} marked", members.len()),
    }
}

/// Each of the side's commanders, those without a post first and then the ablest, and last nobody.
fn officers(
    state: &State,
    side: Side,
    order: impl Fn(Option<CommanderId>) -> CommandOrder,
) -> Vec<(Row, CommandOrder)> {
    let mut officers: Vec<_> = state.commanders(side).collect();
    officers.sort_by_key(|&(id, def)| (state.post_of(id).is_some(), std::cmp::Reverse(def.ability)));
    let option = |(id, _)| {
        let (name, grade) = holder(state, Post::Held(id));
        let post =
            state.post_of(id).map_or(Row::new().ink("free", theme::GOOD), |post| Row::new().faint(fit(&post.name, 26)));
        (Row::new().text(fit(name, 24)).text(fit(&grade, 18)).then(post), order(Some(id)))
    };
    officers.into_iter().map(option).chain([(Row::new().faint("nobody"), order(None))]).collect()
}

impl Proposal {
    fn new(title: String, options: Vec<(Row, CommandOrder)>) -> Self {
        Self { title, options, choice: Choice(0), naming: None }
    }

    /// `state` is the tree with all waiting changes made, as in those below.
    pub(super) fn form(view: &View, state: &State, members: Vec<Member>) -> Self {
        let options =
            officers(state, view.side(), |commander| CommandOrder::Form { members: members.clone(), commander });
        Self::new(format!("A new formation of {}, led by", some(state, &members)), options)
    }

    /// Opens on the formation that the first of them is in.
    pub fn assign(view: &View, state: &State, members: Vec<Member>) -> Self {
        let formations: Vec<FormationId> = state.formations(view.side()).map(|formation| formation.id).collect();
        let order = |to| CommandOrder::Assign { members: members.clone(), to };
        let option = |entry: super::outline::Entry| {
            let Member::Formation(id) = entry.member else { return None };
            Some((
                entry.label(state, "", 36).faint(fit(holder(state, state.formation(id)?.post).0, 30)),
                order(Some(id)),
            ))
        };
        let mut options: Vec<_> = outline(state, &formations, &[]).into_iter().filter_map(option).collect();
        options.push((Row::new().faint("no formation"), order(None)));
        let present = members.first().and_then(|&member| match member {
            Member::Unit(id) => state.unit(id)?.formation,
            Member::Formation(id) => state.formation(id)?.parent,
        });
        let choice = Choice(options.iter().position(|(_, it)| *it == order(present)).unwrap_or(0));
        Self { choice, ..Self::new(format!("A formation for {}", some(state, &members)), options) }
    }

    pub(super) fn appoint(view: &View, state: &State, formation: FormationId) -> Self {
        let options = officers(state, view.side(), |commander| CommandOrder::Appoint { formation, commander });
        Self::new(format!("A commander for {}", name(state, Member::Formation(formation))), options)
    }

    pub(super) fn dissolve(state: &State, formation: FormationId) -> Self {
        let option = (Row::new().text("Hand its parts to the formation above"), CommandOrder::Dissolve { formation });
        Self::new(format!("Dissolve {}", name(state, Member::Formation(formation))), vec![option])
    }

    pub(super) fn rename(state: &State, formation: FormationId) -> Self {
        let title = format!("Rename {}", name(state, Member::Formation(formation)));
        Self { naming: Some((formation, Field::default())), ..Self::new(title, Vec::new()) }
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

    pub(super) fn answer(mut self, input: &Input, view: &View, mut back: Option<Orbat>) -> Reply {
        match (input, self.outcome(view), &mut self.naming) {
            (Input::Key(Key::Enter), Ok((order, _)), _) => {
                let made = matches!(order, CommandOrder::Form { .. }).then(|| view.next_formation(view.side()));
                back.iter_mut().for_each(|orbat| orbat.follow(made));
                return Reply { sheet: back.map(Sheet::Orbat), deed: Some(Deed::Give(order.into())) };
            }
            // A recruit that is left where it was put needs no order.
            (Input::Key(Key::Enter), ..) if back.is_none() => return Reply::default(),
            (Input::Key(Key::Esc), ..) => return Reply { sheet: back.map(Sheet::Orbat), deed: None },
            (_, _, Some((_, field))) => field.edit(input),
            (&Input::Key(key), ..) => self.choice.steer(key, self.options.len()),
            _ => {}
        }
        Sheet::Proposal(self, back).into()
    }

    pub(super) fn draw(&self, screen: &mut Screen, view: &View) {
        let (mut page, mut effect) = (Page::new(WIDTH), Page::new(WIDTH));
        let height = usize::from(screen.area().height) - EFFECT - 7;
        window(self.options.iter().map(|(row, _)| row.clone()), self.choice, height)
            .into_iter()
            .for_each(|row| page.row(row));
        self.naming.iter().for_each(|(_, field)| page.row(field.row_after(Row::new().text("Name: "), WIDTH)));
        match self.outcome(view) {
            Ok((_, after)) => write_effect(&mut effect, view, &after),
            Err(why) => effect.note(words::sentence(why)),
        }
        page.rule("Effect");
        let blank = std::iter::repeat(Row::new());
        effect.rows().iter().cloned().chain(blank).take(EFFECT).for_each(|row| page.row(row));
        screen.dialog(fit(&self.title, usize::from(WIDTH) - 2).trim_end(), &page);
        screen.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }
}

fn change(before: Option<Share>, after: Option<Share>) -> Row {
    let word = |share: Option<Share>| share.map_or("none".into(), |share| share.to_string());
    let ink = match before.zip(after).map(|(before, after)| after.percent().cmp(&before.percent())) {
        Some(std::cmp::Ordering::Less) => theme::GOOD,
        Some(std::cmp::Ordering::Greater) => theme::BAD,
        _ => theme::TEXT,
    };
    Row::new().faint(format!("{:>5} → ", word(before))).ink(format!("{:>4}", word(after)), ink)
}

fn write_effect(page: &mut Page, view: &View, after: &State) {
    let (side, before) = (view.side(), view.reorganised(view.side()));
    let [old, new] = [&before, after].map(|state| layers(state, side));
    let facts = |layer: Option<&Layer>| layer.map(|layer| (layer.post, layer.load(), layer.penalty));
    let heads = old.keys().chain(new.keys().filter(|head| !old.contains_key(head)));
    let changed: Vec<Member> = heads.copied().filter(|head| facts(old.get(head)) != facts(new.get(head))).collect();
    let named = |head| if new.contains_key(&head) { name(after, head) } else { name(&before, head) };

    let tops = after.formations(side).filter(|formation| formation.parent.is_none());
    let means = tops.map(|top| {
        let mean = |state| {
            Some(Hierarchy::of_formation(state, top.id)).filter(|it| !it.seats.is_empty()).map(|it| it.mean_penalty())
        };
        (top, mean(&before), mean(after))
    });
    for (top, old, new) in means.filter(|(_, old, new)| old != new).take(2) {
        page.ends(Row::new().bold(format!("{}: its average man", top.name), theme::WHITE), change(old, new));
    }
    for &head in changed.iter().take(EFFECT - 2 - page.rows().len()) {
        let now = new.get(&head).map_or(String::new(), |layer| {
            let vacant = if layer.post == Post::Vacant { "vacant, " } else { "" };
            format!("{vacant}load {}, fire {:+}% ", thousands(layer.load()), layer.leadership.tactics)
        });
        let penalties = change(old.get(&head).map(|it| it.penalty), new.get(&head).map(|it| it.penalty));
        page.ends(Row::new().text(format!("  layer of {}", named(head))), Row::new().faint(now).then(penalties));
    }
    let moved: Vec<_> = before.uprooted(after, side).collect();
    let toll = view.rules().command.reorganising_fatigue;
    page.note(match moved.len() {
        0 => "It takes effect next turn.".into(),
        _ if moved.iter().all(|unit| view.is_recruit(unit.id)) => "A new unit joins at once.".into(),
        count => format!("It takes effect next turn, and adds {toll}% fatigue to {}.", words::count(count, "unit")),
    });
}
