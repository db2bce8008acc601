//! Reorganising formations. A change takes effect in the side's next half-turn, so each is checked against the
//! formations as the changes before it will leave them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    CommandEvent, CommandOrder, CommandPost, CommandRefusal, ConditionUpdate, Formation, Fraction, UnitCondition,
    UnitOrFormation, commander_travel, participants,
};
use crate::content::schema::{Class, is_default};
use crate::content::{CommanderId, FormationId, NationId};
use crate::game::engine::refusal::require;
use crate::game::{Event, Refusal, Side, Sim, State, Turn, Unit, UnitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case", deny_unknown_fields)]
pub enum Reorganisation {
    Form {
        formation: FormationId,
        members: Vec<UnitOrFormation>,
        #[serde(default, skip_serializing_if = "is_default")]
        commander: Option<CommanderId>,
    },
    Assign {
        members: Vec<UnitOrFormation>,
        #[serde(default, skip_serializing_if = "is_default")]
        to: Option<FormationId>,
    },
    Dissolve {
        formation: FormationId,
    },
    Appoint {
        formation: FormationId,
        #[serde(default, skip_serializing_if = "is_default")]
        commander: Option<CommanderId>,
    },
    Rename {
        formation: FormationId,
        name: String,
    },
}

/// Checks one side's reorganisations against a state, and turns them into events.
struct Reorganiser<'a> {
    state: &'a State,
    side: Side,
}

impl Reorganiser<'_> {
    fn formation(&self, id: FormationId) -> Result<&Formation, Refusal> {
        Ok(self
            .state
            .formation(id)
            .filter(|formation| formation.side == self.side)
            .ok_or(CommandRefusal::NoSuchFormation(id))?)
    }

    fn commander(&self, id: Option<CommanderId>) -> Result<(), Refusal> {
        let foreign = id.filter(|&id| self.state.commander(id).is_none_or(|(_, side)| side != self.side));
        if let Some(id) = foreign {
            return Err(CommandRefusal::NoSuchCommander(id).into());
        }
        Ok(())
    }

    /// A member's nation, and the formation that it is directly in.
    fn place(&self, member: UnitOrFormation) -> Result<(NationId, Option<FormationId>), Refusal> {
        match member {
            UnitOrFormation::Formation(id) => self.formation(id).map(|formation| (formation.nation, formation.parent)),
            UnitOrFormation::Unit(id) => {
                let unit = self.state.unit(id).filter(|unit| unit.side == self.side).ok_or(Refusal::NoSuchUnit(id))?;
                participants::check_land(unit).map(|()| (unit.nation, unit.formation))
            }
        }
    }

    fn check_depth(&self, nation: NationId, depth: usize) -> Result<(), Refusal> {
        let limit = self.state.depth_limit(nation);
        let nation = self.state.scenario.catalog.nation(nation).1.name.clone();
        require(depth <= limit, CommandRefusal::TooDeep { nation, limit }.into())
    }

    /// Puts members into `to`, which is `depth` layers deep.
    fn moves(
        &self,
        members: &[UnitOrFormation],
        to: Option<FormationId>,
        depth: usize,
    ) -> Result<Vec<CommandEvent>, Refusal> {
        let mut events = Vec::new();
        for &member in members {
            match (member, self.place(member)?) {
                (_, (_, from)) if from == to => {}
                (UnitOrFormation::Unit(unit), _) => events.push(CommandEvent::Assigned { unit, formation: to }),
                (UnitOrFormation::Formation(id), _) => {
                    require(
                        self.state.formation_and_parents(to).all(|above| above.id != id),
                        CommandRefusal::UnderItself.into(),
                    )?;
                    for below in self.state.formations(self.side) {
                        let steps = self.state.formation_and_parents(Some(below.id)).position(|above| above.id == id);
                        if let Some(steps) = steps {
                            self.check_depth(below.nation, depth + 1 + steps)?;
                        }
                    }
                    events.push(CommandEvent::Subordinated { formation: id, parent: to });
                }
            }
        }
        Ok(events)
    }

    fn new_name(&self) -> String {
        let taken = |name: &String| self.state.formations(self.side).any(|formation| *formation.name == **name);
        (1..).map(|number| format!("Group {number}")).find(|name| !taken(name)).unwrap_or_default()
    }

    fn events(&self, reform: &Reorganisation) -> Result<Vec<CommandEvent>, Refusal> {
        let state = self.state;
        let events = match *reform {
            Reorganisation::Form { formation, ref members, commander } => {
                self.commander(commander)?;
                let places = members.iter().map(|&member| self.place(member)).collect::<Result<Vec<_>, _>>()?;
                let &(nation, _) = places.first().ok_or(CommandRefusal::NoChange)?;
                let parent = state.common_formation(places.iter().map(|&(_, above)| above));
                let depth = state.formation_and_parents(parent).count() + 1;
                self.check_depth(nation, depth)?;
                require(state.formation(formation).is_none(), CommandRefusal::NoChange.into())?;
                let nation = state.scenario.catalog.nation(nation).0.clone();
                let mut events = vec![CommandEvent::Formed { formation, name: self.new_name(), nation, parent }];
                events.extend(commander.map(|_| CommandEvent::Appointed { formation, commander }));
                events.extend(self.moves(members, Some(formation), depth)?);
                events
            }
            Reorganisation::Assign { ref members, to } => {
                to.map(|id| self.formation(id)).transpose()?;
                self.moves(members, to, state.formation_and_parents(to).count())?
            }
            Reorganisation::Dissolve { formation } => {
                self.formation(formation).map(|_| vec![CommandEvent::Dissolved { formation }])?
            }
            Reorganisation::Appoint { formation, commander } => {
                self.commander(commander)?;
                let post = commander.map_or(CommandPost::Vacant, CommandPost::Held);
                let changes = self.formation(formation)?.post != post || state.commander_bound_for(formation).is_some();
                changes.then_some(CommandEvent::Appointed { formation, commander }).into_iter().collect()
            }
            Reorganisation::Rename { formation, ref name } => {
                let changes = *self.formation(formation)?.name != **name;
                changes.then(|| CommandEvent::Renamed { formation, name: name.clone() }).into_iter().collect()
            }
        };
        require(!events.is_empty(), CommandRefusal::NoChange.into())?;
        Ok(events)
    }

    /// The events of a pending change. Members that have been lost since are left out, and there are no events if it
    /// has become impossible.
    fn due(&self, reform: &Reorganisation) -> Vec<CommandEvent> {
        let mut reform = reform.clone();
        if let Reorganisation::Form { members, .. } | Reorganisation::Assign { members, .. } = &mut reform {
            members.retain(|&member| self.place(member).is_ok());
        }
        self.events(&reform).unwrap_or_default()
    }
}

impl State {
    /// A copy of the state after the side's pending reorganisations, once every commander has reached his post.
    pub fn reorganised(&self, side: Side) -> State {
        let mut next = self.clone();
        next.apply_reorganisation(&self.arrivals_of_commanders(side, Turn::NEVER));
        for reform in std::mem::take(&mut next.command.reorganisations[side]) {
            next.apply_reorganisation(&Reorganiser { state: &next, side }.due(&reform));
        }
        next
    }

    fn apply_reorganisation(&mut self, events: &[CommandEvent]) {
        for event in events.iter() {
            self.apply_command(event).expect("a change that was judged sound applies");
        }
    }

    /// The side's units whose chain of formations differs in `next`. The change tires them.
    pub fn units_changing_formation<'a>(&'a self, next: &'a State, side: Side) -> impl Iterator<Item = &'a Unit> {
        let chain =
            |state: &'a State, unit: &Unit| state.formation_and_parents(unit.formation).map(|formation| formation.id);
        let moved = move |unit: &&Unit| next.unit(unit.id).is_some_and(|then| !chain(self, unit).eq(chain(next, then)));
        self.units().filter(move |unit| unit.side == side).filter(moved)
    }
    /// A copy of the state after all pending reorganisations and this one.
    pub fn reorganised_by(&self, order: &CommandOrder) -> Result<State, Refusal> {
        let mut next = State::clone(self);
        next.apply_reorganisation(&self::check_order(self, order)?);
        Ok(next.reorganised(self.own_side()))
    }
}

pub(super) fn check_order(view: &State, order: &CommandOrder) -> Result<Vec<CommandEvent>, Refusal> {
    let side = view.own_side();
    let distinct =
        |members: &[UnitOrFormation]| members.iter().copied().collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>();
    let reform = match *order {
        CommandOrder::Form { ref members, commander } => {
            Reorganisation::Form { formation: view.next_formation(side), members: distinct(members), commander }
        }
        CommandOrder::Assign { ref members, to } => Reorganisation::Assign { members: distinct(members), to },
        CommandOrder::Dissolve { formation } => Reorganisation::Dissolve { formation },
        CommandOrder::Appoint { formation, commander } => Reorganisation::Appoint { formation, commander },
        CommandOrder::Rename { formation, ref name } => Reorganisation::Rename { formation, name: name.clone() },
        CommandOrder::Countermand if !view.pending_reorganisations(side).is_empty() => {
            return Ok(vec![CommandEvent::ReformsCleared { side, countermanded: true }]);
        }
        _ => return Err(CommandRefusal::NoChange.into()),
    };
    if let Reorganisation::Assign { members, to } = &reform
        && members.iter().all(|member| matches!(*member, UnitOrFormation::Unit(unit) if view.is_recruit(unit)))
        && to.is_none_or(|id| view.formation(id).is_some())
    {
        return Reorganiser { state: view, side }.events(&reform);
    }
    Reorganiser { state: &view.reorganised(side), side }.events(&reform)?;
    Ok(vec![CommandEvent::ReformOrdered { side, reform }])
}

pub(super) fn take_effect(sim: &mut Sim, side: Side) {
    let reforms = sim.state.pending_reorganisations(side).to_vec();
    if reforms.is_empty() {
        return;
    }
    let before = sim.state.clone();
    let reorganised = before.reorganised(side);
    sim.emit(CommandEvent::ReformsCleared { side, countermanded: false }.into());
    for reform in &reforms {
        let events = Reorganiser { state: &sim.state, side }.due(reform);
        for event in events {
            commander_travel::emit_or_set_out(sim, event, &before, &reorganised);
        }
    }
    let fatigue = Fraction::of_percent(before.rules().command.reorganising_fatigue).as_i64();
    let tired = before.units_changing_formation(&sim.state, side).map(|unit| {
        let condition = before.unit_condition(unit.id);
        ConditionUpdate {
            unit: unit.id,
            condition: UnitCondition { fatigue: condition.fatigue.plus_clamped(fatigue), ..condition },
        }
    });
    let units: Vec<ConditionUpdate> = tired.collect();
    if !units.is_empty() {
        sim.emit(CommandEvent::Wearied { side, units }.into());
    }
}

/// Puts a land unit that the current order has bought into the formation of the nearest headquarters, or else of the
/// nearest unit that has one.
pub(super) fn assign_bought_units(sim: &mut Sim) {
    let purchases = sim.events.iter().filter(|event| matches!(event, Event::Bought { .. }));
    let bought: Vec<UnitId> = purchases.filter_map(Event::subject).collect();
    for id in bought {
        let recruit = sim.state.unit(id).filter(|unit| participants::check_land(unit).is_ok());
        let Some((side, hex)) = recruit.and_then(|unit| Some((unit.side, unit.hex()?))) else { continue };
        let posted = sim.state.units_on_map(side).filter(|(unit, _)| unit.formation.is_some());
        let nearest = posted.min_by_key(|(unit, at)| (!unit.kind.is(Class::Headquarters), at.distance(hex)));
        if let Some(formation) = nearest.map(|(unit, _)| unit.formation) {
            sim.emit(CommandEvent::Assigned { unit: id, formation }.into());
        }
    }
}
