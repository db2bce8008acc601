//! The battle screen: the map, the answer in the side panel, and the keys that work now.

use super::intent::Intent;
use super::{BattleScreen, Placing, ambush_warning, end_turn_warnings, has_work};
use crate::game::rules::classic::movement::MoveRoute;
use crate::game::rules::classic::ships_in_port;
use crate::game::{Phase, Refusal, Unit};
use crate::grid::Hex;
use crate::ui::Canvas;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::MapOverlay;
use crate::ui::text::command::stack;
use crate::ui::text::{panel, words};

/// The lines of a side panel that has room for all.
const ROOMY: usize = 30;

impl BattleScreen {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.draw_pointing(canvas, None);
    }

    /// With a lesson's arrows round a hex.
    pub(crate) fn draw_pointing(&mut self, canvas: &mut Canvas, pointer: Option<Hex>) {
        let mut popup = self.popup.take();
        if !popup.as_ref().is_some_and(|popup| popup.fills_screen()) {
            let mut overlay = MapOverlay { selected: self.selected, pointer, ..self.focus.supply.overlay.clone() };
            // The frames of the supply bands would be lost on a lit move range.
            for (&hex, &tint) in self.focus.tints.iter().chain(&self.marks.tints) {
                let too_bright = overlay.control && matches!(tint, Tint::Reach | Tint::Ride);
                overlay.tints.insert(hex, if too_bright { Tint::DimReach } else { tint });
            }
            crate::ui::text::navy::add_mission_routes(&mut overlay, &self.view);
            overlay.route.clone_from(&self.focus.route);
            overlay.flashes.extend(self.marks.flashes.iter().cloned());
            let message =
                if popup.is_some() { Row::new() } else { self.message.clone().unwrap_or_else(|| self.prompt()) };
            let mut map_view = self.map_view.clone();
            map_view.draw(canvas, &self.view, &overlay, &message, |page, height| self.write_panel(page, height));
            self.map_view = map_view;
            canvas
                .hints(&self.hints().into_iter().map(|(action, meaning)| (action.key(), meaning)).collect::<Vec<_>>());
        }
        if let Some(popup) = &mut popup {
            self.draw_popup(popup, canvas);
        }
        self.popup = popup;
        pointer.into_iter().for_each(|hex| canvas.point_at(hex));
    }

    /// What Enter would do.
    fn prompt(&self) -> Row {
        let view = &self.view;
        let cursor = self.map_view.cursor;
        let enter = |what: String| Row::new().enter_hint(what);
        let title = |id| words::unit(view, id);
        if let Some(prompt) = self.campaign_prompt() {
            return prompt;
        }
        match &self.focus.intent {
            _ if view.is_over() => Row::new().faint("The battle is over."),
            _ if self.is_watching() => self.waiting_line(),
            Intent::Nothing => enter("next unit".into()),
            Intent::Select(id) if self.heads_stack(*id) => enter("select the stack".into()),
            Intent::Select(id) => enter(format!("select {}", title(*id))),
            Intent::Orders if self.selected_unit().is_some_and(|unit| has_work(view, unit)) => {
                Row::new().text("Move the cursor to a lit hex or a target. ").enter_hint("other orders")
            }
            Intent::Orders => {
                Row::new().faint(format!("It has done what it can. {} selects the next unit.", Action::NextUnit.key()))
            }
            Intent::Move(route) | Intent::Attack { route: Some(route), .. } if route.remembered_enemy.is_some() => {
                let danger = ambush_warning::describe_risk(view, route).unwrap_or_default();
                Row::new().coloured(format!("{danger}. "), theme::BAD).enter_hint("risk an ambush")
            }
            Intent::Move(route) => {
                enter(format!("{} to {}", if route.mounted { "ride" } else { "move" }, words::place(view, cursor)))
            }
            Intent::Attack { route, forecast, .. } => {
                let from = route
                    .as_ref()
                    .and_then(|route| route.path.last())
                    .map_or(String::new(), |hex| format!("move to {hex} and "));
                let defender = forecast.attack.likeliest().defender.id;
                let target = if forecast.is_against_stack() { "the stack" } else { title(defender) };
                enter(format!("{from}attack {target}"))
            }
            Intent::Command(aim) => self.aim_prompt(aim),
            Intent::Give(_, verb) => enter(format!("{verb} at {}", words::place(view, cursor))),
            Intent::Refused(_) if self.is_lifted_from(cursor) => {
                Row::new().text("Choose a lit hex for it, or leave it here with Esc.")
            }
            Intent::Refused(refusal @ Refusal::OutOfReach(_)) => Row::new()
                .faint(format!("{refusal}. "))
                .coloured(format!("{}: march there", Action::GoTo.key()), theme::ACCENT),
            Intent::Refused(refusal) => Row::new().faint(words::sentence(refusal)),
        }
    }

    /// Whether the unit that is being deployed anew stands on this hex.
    fn is_lifted_from(&self, hex: Hex) -> bool {
        matches!(self.placing, Some(Placing::Reserve(id)) if self.view.unit(id).and_then(Unit::hex) == Some(hex))
    }

    fn write_panel(&self, page: &mut Page, height: usize) {
        self.advisor.write(page);
        if self.write_group_panel(page, height) {
            return;
        }
        let view = &self.view;
        let cursor = self.map_view.cursor;
        // On a short panel, the odds and the supply chain need every line.
        let is_crowded = height < ROOMY && (self.show_supply || matches!(self.focus.intent, Intent::Attack { .. }));
        let write_unit = if is_crowded { panel::write_unit_brief } else { panel::write_unit };
        match (&self.placing, self.selected_unit()) {
            (Some(Placing::Purchase { model, .. }), _) => {
                page.row(Row::new().bold(words::unit_type(view, model), theme::side_colours(view.side()).text));
                page.note("Place it on a lit hex.");
            }
            // The supply chain needs the room, so only the unit that it is about is shown.
            (_, Some(unit)) if self.show_supply && matches!(self.focus.intent, Intent::Select(_)) => {
                page.left_and_right(Row::new().faint(unit.title()), Row::new().faint("selected"))
            }
            (_, Some(unit)) => {
                write_unit(page, view, unit);
                self.focus.supply.write_summary(page, view, unit.id);
            }
            (_, None) => {}
        }
        match &self.focus.intent {
            Intent::Attack { forecast, route, .. } => {
                panel::write_terrain(page, view, cursor);
                let cases = forecast.attack.cases().iter();
                let targets: Vec<&Unit> = cases.filter_map(|case| view.unit(case.engagement.defender.id)).collect();
                match targets[..] {
                    [enemy] => write_unit(page, view, enemy),
                    _ => stack::write(page, view, &targets, 0),
                }
                page.rule(
                    &route
                        .as_ref()
                        .and_then(|route| route.path.last())
                        .map_or("Odds".into(), |hex| format!("Odds from {hex}")),
                );
                if route.as_ref().is_some_and(|route| route.remembered_enemy.is_some()) {
                    page.wrap("if not ambushed first", theme::BAD, "");
                }
                forecast.write_brief(page, view, height);
                self.focus.supply.write(page, view, false);
            }
            intent => {
                panel::write_hex(page, view, cursor, self.selected_unit());
                if let Intent::Select(unit) = intent {
                    self.focus.supply.write_summary(page, view, *unit);
                }
                self.focus.supply.write(page, view, self.show_supply);
                if let Intent::Move(route) = intent {
                    self.write_route(page, route);
                }
            }
        }
        panel::write_recent_log(page, &self.log, height);
    }

    fn write_route(&self, page: &mut Page, route: &MoveRoute) {
        let Some(unit) = self.selected_unit() else { return };
        let mover = Unit { mounted: route.mounted, ..unit.clone() };
        page.rule("Move");
        page.pair("movement points", format!("{} of {}", route.points, mover.stats().movement));
        if let Some(left) = route.fuel.last().filter(|_| mover.burns_fuel()) {
            page.pair("fuel left", left.to_string());
        }
        if let Some(&hex) = route
            .path
            .last()
            .filter(|&&hex| end_turn_warnings::is_stranded(&self.view, unit, hex, route.fuel.last().copied()))
        {
            page.wrap(format!("From {hex} its fuel will not reach a base."), theme::BAD, "");
        }
        if route.path.last().is_some_and(|&hex| ships_in_port::drives_out_ships(&self.view, unit, hex)) {
            page.wrap("Ships there must put to sea, or are lost.", theme::GOOD, "");
        }
        if route.mounted {
            page.wrap("Arrives mounted: cannot attack, defends poorly.", theme::BAD, "");
        }
        if unit.entrenchment.level > 0 {
            page.note(format!("Gives up entrenchment {}.", unit.entrenchment.level));
        }
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        if let Some(hints) = self.advisor.hints() {
            return hints;
        }
        let screens = [
            (Action::Hint, "hint"),
            (Action::Units, "units"),
            (Action::Objectives, "objectives"),
            (Action::Threats, "threats"),
            (Action::Log, "log"),
        ];
        let mut hints = match &self.focus.intent {
            _ if self.is_decided() => {
                vec![(Action::Confirm, "result"), (Action::Back, "menu")]
            }
            _ if self.is_watching() => vec![(Action::Skip, "skip ahead"), (Action::Back, "menu")],
            _ if self.view.phase == Phase::Deployment => {
                let next = (!self.idle().is_empty()).then_some((Action::NextUnit, "next reserve"));
                let finish = (Action::EndTurn, "begin the battle");
                next.into_iter().chain([finish, (Action::Upgrade, "upgrade")]).collect()
            }
            _ if self.placing.is_some() => vec![(Action::NextUnit, "next site"), (Action::Back, "cancel")],
            Intent::Attack { approaches, .. } => {
                let other = (*approaches > 1).then_some((Action::NextApproach, "other hex"));
                let aiming =
                    [(Action::Explain, "explain"), (Action::NextTarget, "next target")].into_iter().chain(other);
                aiming
                    .chain([(Action::NextUnit, "next unit"), (Action::Back, "back"), (Action::Details, "details")])
                    .collect()
            }
            _ if self.selected.is_some() => {
                let target = (!self.focus.targets.is_empty()).then_some((Action::NextTarget, "target"));
                let usual = [
                    (Action::Orders, "orders"),
                    (Action::Skip, "skip"),
                    (Action::Undo, "undo"),
                    (Action::EndTurn, "end turn"),
                    (Action::Details, "details"),
                ];
                [(Action::NextUnit, "next")].into_iter().chain(target).chain(usual).collect()
            }
            _ => vec![
                (Action::NextUnit, "next unit"),
                (Action::EndTurn, "end turn"),
                (Action::Buy, "buy"),
                (Action::Back, "menu"),
            ],
        };
        self.add_bureau_hints(&mut hints);
        if crate::game::rules::logistics::is_on(&self.view) {
            hints.insert(1, (Action::Supply, if self.show_supply { "hide supply" } else { "supply" }));
            hints.insert(if self.show_supply { 2 } else { hints.len() }, (Action::Logistics, "logistics"));
        }
        self.add_company_hints(&mut hints);
        if crate::game::rules::navy::is_on(&self.view) {
            let naval = [(Action::Transfer, "ship"), (Action::Missions, "missions"), (Action::Dockyard, "dockyard")];
            let at = if self.selected.is_some() { hints.len() } else { hints.len().min(3) };
            hints.splice(at..at, naval);
        }
        self.add_campaign_hints(&mut hints);
        self.add_staff_hints(&mut hints);

        hints.extend(screens.into_iter().filter(|(action, _)| !(self.is_decided() && *action == Action::Hint)));
        hints.push((Action::Help, "help"));
        hints
    }
}
