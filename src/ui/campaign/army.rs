//! The core army, and what can be done for it before a battle.

use ratatui::layout::Rect;

use super::{service, stars, type_name};
use crate::content::Campaign;
use crate::game::campaign::{self, Deeds, Member, Progress, Stage};
use crate::game::classic::purchase;
use crate::game::{Event, Experience, Fate, Order, Toe, Unit, View, navy};
use crate::ui::keymap::Action;
use crate::ui::page::{Page, Row, fit};
use crate::ui::widgets::{Choice, Field};
use crate::ui::{Screen, panel, theme, words};

/// The key that renames a unit, on this screen only.
pub const NAME_KEY: char = 'n';

#[derive(Default)]
pub struct Army {
    pub choice: Choice,
    /// The new name being typed.
    pub naming: Option<Field>,
}

/// One of the core, in this battle or not.
pub struct Line<'a> {
    pub name: &'a str,
    pub kind: String,
    pub strength: u8,
    pub experience: Experience,
    /// Unless it is new, or was raised in this battle.
    pub member: Option<&'a Member>,
    /// Unless it is lost, or takes no part.
    pub unit: Option<&'a Unit>,
    /// What it has done in a battle that is not in its record yet.
    pub deeds: Option<Deeds>,
    pub fate: Option<Fate>,
}

/// Those in the field, then those left behind, then the lost.
pub fn lines(view: &View) -> Vec<Line<'_>> {
    let Some(progress) = view.campaign() else { return Vec::new() };
    let fighting = progress.stage() == Stage::Battle;
    let fielded = view.units().filter(|unit| fighting && unit.core && campaign::refits(view, unit.side));
    let mut lines: Vec<Line> = fielded
        .map(|unit| Line {
            name: unit.title(),
            kind: unit.kind.name.clone(),
            strength: unit.strength(),
            experience: unit.experience,
            member: progress.member_as(unit.id),
            unit: Some(unit),
            deeds: Some(view.deeds(unit.id)),
            fate: None,
        })
        .collect();
    for member in &progress.roll {
        if lines.iter().all(|line| line.member.is_none_or(|other| other.number != member.number)) {
            let is_it = |id| fighting && progress.member_as(id).is_some_and(|other| other.number == member.number);
            let loss = view.losses.iter().find(|loss| is_it(loss.unit));
            lines.push(Line {
                name: &member.unit.name,
                kind: type_name(progress, &member.unit.kind),
                strength: member.unit.strength,
                experience: member.unit.experience,
                member: Some(member),
                unit: None,
                deeds: loss.map(|loss| view.deeds(loss.unit)),
                fate: member.fate.or(loss.map(|loss| loss.fate)),
            });
        }
    }
    lines.sort_by_key(|line| line.fate.is_some());
    lines
}

impl Line<'_> {
    fn row(&self, view: &View, progress: &Progress) -> Row {
        let record = self.member.map_or(&[][..], |member| &member.record);
        let kills: u32 = record.iter().map(|it| &it.deeds).chain(&self.deeds).map(|deeds| u32::from(deeds.kills)).sum();
        let worn = |unit: &Unit| unit.toe < Toe::FULL || !view.condition(unit.id).hits.is_empty();
        let (status, ink) = match (self.fate, self.unit) {
            (Some(Fate::Exited), _) => ("got away".into(), theme::GOOD),
            (Some(fate), _) => (service::fate(fate).into(), theme::BAD),
            (_, None) if progress.stage() == Stage::Battle => ("left behind".into(), theme::FAINT),
            (_, None) => (String::new(), theme::FAINT),
            (_, Some(unit)) if !campaign::is_refitting(view, unit.side) => (panel::status(unit), theme::FAINT),
            (_, Some(unit)) if worn(unit) => ("needs refit".into(), theme::BAD),
            (_, Some(unit)) if is_outdated(view, unit) => ("outdated".into(), theme::ACCENT),
            (_, Some(unit)) => (panel::status(unit), theme::FAINT),
        };
        let is_lost = self.fate.is_some_and(|fate| fate != Fate::Exited);
        let (name, plain) =
            if is_lost { (theme::FAINT, theme::FAINT) } else { (theme::livery(Campaign::SIDE).text, theme::TEXT) };
        let strength = if is_lost { "-".into() } else { self.strength.to_string() };
        Row::new()
            .ink(fit(self.name, 20), name)
            .ink(format!(" {}", fit(&self.kind, 19)), plain)
            .ink(
                format!("{strength:>3}"),
                if self.strength < Toe::FULL.points() && !is_lost { theme::BAD } else { plain },
            )
            .ink(format!("{:>5} ", self.experience.0), plain)
            .ink(format!("{:<5}", stars(view, self.experience)), theme::ACCENT)
            .ink(format!("{:>4}{kills:>6} ", record.len()), plain)
            .ink(fit(&status, 12), ink)
    }
}

/// Whether its type is no longer made, and a dearer one is.
fn is_outdated(view: &View, unit: &Unit) -> bool {
    let offers = || purchase::upgrades_for(view, unit);
    offers().all(|kind| *kind != unit.kind) && offers().any(|kind| kind.cost > unit.kind.cost)
}

impl Army {
    pub fn draw(&mut self, screen: &mut Screen, view: &View, message: Option<&Row>) {
        const FOOT: u16 = 7;
        let (Some(progress), lines) = (view.campaign(), lines(view)) else { return };
        let refitting = campaign::is_refitting(view, view.side());
        let purse = match progress.stage() {
            Stage::Battle if campaign::refits(view, view.side()) => view.sides[view.side()].prestige,
            _ => progress.prestige,
        };
        let area = screen.sheet("Your core army", &panel::purse(purse));
        let headings = format!(" {:<21}{:<19}Str  Exp    Battles Kills", "Name", "Type");
        screen.row(area, &Row::new().faint(headings));
        self.choice.keep_within(lines.len());
        let list = Rect { y: area.y + 1, height: (area.height - 1 - FOOT).min(lines.len() as u16 + 1), ..area };
        self.choice.draw(screen, list, lines.iter().map(|line| line.row(view, progress)));

        let (chosen, mut foot) = (lines.get(self.choice.0), Page::new(area.width.min(78)));
        match chosen {
            Some(Line { unit: Some(unit), name, .. }) if refitting => {
                foot.rule(name);
                write_offers(&mut foot, view, unit);
            }
            Some(line) => {
                foot.rule(line.name);
                service::write_summary(&mut foot, view, line);
            }
            None => foot.note("No units go on from battle to battle yet."),
        }
        if refitting {
            let (limit, count) =
                (view.scenario.side(view.side()).core_limit, lines.iter().flat_map(|it| it.unit).count());
            let row = offer(Action::Buy, "Buy a unit");
            foot.row(match usize::from(limit).saturating_sub(count) {
                0 => row.faint(format!("the core is at its limit of {limit}")),
                room => row.ink(format!("room for {room} more, up to {limit}"), theme::GOOD),
            });
        }
        let moral = match progress.campaign.free_replacements {
            true => "These go on to each battle with their experience. So does unspent prestige.",
            false => "These go on to each battle with their experience and losses; prestige too.",
        };
        foot.row(Row::new().faint("Exp is won by fighting. Each star makes a unit hit harder and last longer."));
        foot.row(match (&self.naming, message) {
            (Some(field), _) => field.row_after(Row::new().text("New name: "), area.width.min(78)),
            (_, Some(message)) => message.clone(),
            _ => Row::new().faint(moral),
        });
        screen.page(Rect { y: list.bottom(), height: FOOT, ..area }, foot.rows());

        if self.naming.is_some() {
            return screen.hints(&[("Enter", "rename"), ("Esc", "back")]);
        }
        let keys = [Action::Details, Action::Disband, Action::Undo].map(Action::key);
        let (name, onward) = (NAME_KEY.to_string(), if refitting { "deploy" } else { "back" });
        let mut hints = vec![("↑↓", "choose"), (&keys[0], "service record")];
        hints.extend(chosen.and_then(|line| line.unit).map(|_| (name.as_str(), "name")));
        hints.extend([(keys[1].as_str(), "disband"), (&keys[2], "undo")].into_iter().filter(|_| refitting));
        hints.push(("Enter", onward));
        screen.hints(&hints);
    }
}

fn offer(action: Action, name: &str) -> Row {
    Row::new().ink(fit(&action.key(), 3), theme::ACCENT).text(fit(name, 20))
}

fn write_offers(page: &mut Page, view: &View, unit: &Unit) {
    let whole = unit.toe >= Toe::FULL;
    let offers: &[(Action, &str, bool)] = match navy::is_ship(view, unit) {
        true => &[(Action::Replace, "Dockyard overhaul", true)],
        false if whole => &[(Action::ReplaceElite, "Over-strength", true)],
        false => &[(Action::Replace, "Replacements", false), (Action::ReplaceElite, "Elite replacements", true)],
    };
    for &(action, name, elite) in offers {
        let effect = |event: &Event| match *event {
            Event::Reinforced { toe, experience, .. } if experience < unit.experience => {
                Some(format!("to {}, experience falls to {experience}", toe.points()))
            }
            Event::Reinforced { toe, .. } => Some(format!("to {}, experience kept", toe.points())),
            Event::Navy(_) => {
                Some(format!("mends hull and {}", words::count(view.condition(unit.id).hits.len(), "fault")))
            }
            Event::Paid { prestige, .. } => Some(format!("{} prestige", -prestige)),
            _ => None,
        };
        page.row(match view.preview(&Order::Replace { unit: unit.id, elite }) {
            Ok(events) => {
                offer(action, name).ink(events.iter().filter_map(effect).collect::<Vec<_>>().join(": "), theme::GOOD)
            }
            Err(refusal) => offer(action, name).faint(refusal.to_string()),
        });
    }
    let better = purchase::upgrades_for(view, unit).filter(|kind| kind.cost > unit.kind.cost);
    let prices: Vec<_> = better.map(|kind| (purchase::upgrade_price(view, unit, kind, None), &kind.name)).collect();
    let row = offer(Action::Upgrade, "Upgrade");
    page.row(match prices.iter().min() {
        Some((price, name)) if prices.len() == 1 => row.ink(format!("to {name}: {price} prestige"), theme::GOOD),
        Some((least, _)) => {
            row.ink(format!("{}, from {least} prestige", words::count(prices.len(), "dearer type")), theme::GOOD)
        }
        None => row.faint("nothing dearer is made yet"),
    });
}
