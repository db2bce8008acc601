//! The part of the position that belongs to logistics.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Good, Goods, control, profile};
use crate::content::schema::{Carrier, Domain, Id, Priority, is_default};
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::{Grid, Hex};

pub(super) type Control = Grid<Option<Side>>;

/// Empty unless the scenario switches logistics on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Logistics {
    /// Who really holds each hex. A view leaves it out.
    pub(super) control: Control,
    pub(super) sides: [Books; 2],
}

/// All that one side knows and keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Books {
    pub belief: Control,
    /// Where convoys have been stopped, and when.
    pub stops: BTreeMap<Hex, Turn>,
    /// Its places that had no supply line as its half-turn opened.
    pub cut_places: Vec<Hex>,
    /// The edge hexes and beaches that its supplies come from.
    pub sources: Vec<Hex>,
    /// The land on which only supply missions stock its stores.
    pub overseas: Arc<BTreeSet<Hex>>,
    /// The size of each pool, by `Carrier`.
    pub pools: [u32; 3],
    pub accounts: BTreeMap<UnitId, Account>,
    /// In the order given.
    pub waiting: Vec<(UnitId, Waiting)>,
    pub allotments: BTreeMap<UnitId, Allotment>,
    pub ledger: Ledger,
}

/// One unit's dealings with the supply services.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// The headquarters chosen for it. Without one the nearest serves.
    pub headquarters: Option<UnitId>,
    pub priority: Priority,
    pub request: Option<Request>,
    pub waypoints: Vec<Hex>,
    pub convoy: Option<Convoy>,
    /// The pool that it is riding on.
    pub loaded: Option<Carrier>,
    /// Fractions delivered, short of a whole point.
    pub carried: Goods,
    /// What a store holds, besides what is reserved.
    pub stock: Goods,
    /// What a store has set aside for this half-turn's deliveries.
    pub reserved: Goods,
    /// It has loaded, unloaded or retreated since its side's last deliveries.
    pub stirred: bool,
    /// The loss of its link has been reported.
    pub cut: bool,
    /// The turn on which it was flagged.
    pub isolated: Option<Turn>,
}

static BLANK: Account = {
    const NOTHING: Goods = Goods { supply: 0, fuel: 0, replacements: 0 };
    Account {
        headquarters: None,
        priority: Priority::Normal,
        request: None,
        waypoints: Vec::new(),
        convoy: None,
        loaded: None,
        carried: NOTHING,
        stock: NOTHING,
        reserved: NOTHING,
        stirred: false,
        cut: false,
        isolated: None,
    }
};

impl Default for Account {
    fn default() -> Self {
        BLANK.clone()
    }
}

/// A standing request for replacements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Request {
    Regular,
    Elite,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Convoy {
    pub headquarters: UnitId,
    pub carrier: Carrier,
    /// From the headquarters to the unit, both included.
    pub path: Vec<Hex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Waiting {
    /// For a point of this pool.
    Load(Carrier),
    /// For its next half-turn, since it has moved in this one.
    Unload,
}

/// What a unit is due in this half-turn, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allotment {
    pub unit: UnitId,
    /// The headquarters that sends it. Without one the unit fetches it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Option<UnitId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub depot: Option<UnitId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dump: Option<UnitId>,
    pub due: Goods,
}

impl Allotment {
    pub fn store(&self, good: Good) -> Option<UnitId> {
        if good == Good::Fuel { self.dump } else { self.depot }
    }
}

/// Why a unit did not get all that it was due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    #[error("it has an order outstanding")]
    Busy,
    #[error("replacements join only a unit that has rested")]
    Active,
    #[error("its line no longer reaches it")]
    Unreached,
    #[error("its line was stopped by an unseen enemy")]
    Stopped,
    #[error("no convoy is free")]
    NoConvoy,
    #[error("there is too little prestige for its replacements")]
    Unpaid,
}

/// Totals since the battle began. What was received is in stock, reserved, delivered or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// The opening stocks included.
    pub received: Goods,
    pub delivered: Goods,
    pub lost: Goods,
}

/// A pool, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    pub carrier: Carrier,
    pub size: u32,
    pub convoys: u32,
    pub loaded: u32,
}

impl Pool {
    pub fn free(&self) -> u32 {
        self.size.saturating_sub(self.convoys + self.loaded)
    }
}

impl Logistics {
    /// As the scenario sets it out.
    pub(in crate::game) fn opening(state: &State) -> Self {
        if !profile::is_on(state) {
            return Self::default();
        }
        Self { control: control::opening(state, None), sides: Side::BOTH.map(|side| Books::opening(state, side)) }
    }

    /// Leaves out all that `side` does not know.
    pub(in crate::game) fn narrow_to(&mut self, side: Side) {
        (self.control, self.sides[side.enemy()]) = Default::default();
    }
}

impl Books {
    fn opening(state: &State, side: Side) -> Self {
        let belief = control::opening(state, Some(side));
        let (def, units) = (state.scenario.side(side), || state.units().filter(|unit| unit.side == side));
        let mut pools = [0, 1, 2].map(|index| def.pool(Carrier::VARIANTS[index]).map_or(0, |pool| pool.count.into()));
        if Carrier::VARIANTS.iter().all(|&carrier| def.pool(carrier).is_none()) {
            let troops = units().filter(|unit| unit.kind.class.domain() == Domain::Land).count() as u32;
            pools[Carrier::Trucks as usize] =
                (troops * u32::from(state.rules().logistics.default_trucks)).div_ceil(100);
        }

        let mut tags: BTreeMap<&Id, UnitId> = BTreeMap::new();
        for unit in units().filter(|unit| profile::is_headquarters(unit)) {
            if let Some(tag) = state.placement(unit.id).and_then(|placement| placement.def.tag.as_ref()) {
                tags.entry(tag).or_insert(unit.id);
            }
        }
        let open = |unit: &Unit| {
            let def = &state.placement(unit.id)?.def;
            let stock = profile::store(state, unit).map(|store| def.stock.map_or(store.maximum, Goods::from));
            let headquarters = def.headquarters.as_ref().and_then(|tag| tags.get(tag)).copied();
            let account =
                Account { headquarters, priority: def.priority, stock: stock.unwrap_or_default(), ..BLANK.clone() };
            Some((unit.id, account))
        };
        let accounts: BTreeMap<UnitId, Account> = units().filter_map(open).collect();
        let received = accounts.values().fold(Goods::default(), |sum, account| sum.plus(account.stock));
        let sources = control::sources(state, side, &belief);
        Self {
            belief,
            sources,
            overseas: super::quay::overseas(state, side).into(),
            pools,
            accounts,
            ledger: Ledger { received, ..Default::default() },
            ..Default::default()
        }
    }
}

impl State {
    /// Who holds a hex: in a view, as its side believes. Water and no man's land are nobody's.
    pub fn holder(&self, hex: Hex) -> Option<Side> {
        *self.control().get(hex)?
    }

    pub(super) fn control(&self) -> &Control {
        self.viewer.map_or(&self.logistics.control, |side| &self.logistics.sides[side].belief)
    }

    pub(super) fn books(&self, side: Side) -> &Books {
        &self.logistics.sides[side]
    }

    /// Blank for an enemy's unit in a view.
    pub fn account(&self, unit: &Unit) -> &Account {
        self.books(unit.side).accounts.get(&unit.id).unwrap_or(&BLANK)
    }

    /// What was planned for the unit in this half-turn, until it is delivered.
    pub fn allotment(&self, unit: &Unit) -> Option<&Allotment> {
        self.books(unit.side).allotments.get(&unit.id)
    }

    pub fn waiting(&self, unit: &Unit) -> Option<Waiting> {
        self.books(unit.side).waiting.iter().find(|(id, _)| *id == unit.id).map(|&(_, order)| order)
    }

    /// Each convoy, with the unit that it serves.
    pub fn convoys(&self, side: Side) -> impl Iterator<Item = (UnitId, &Convoy)> {
        self.books(side).accounts.iter().filter_map(|(&id, account)| Some((id, account.convoy.as_ref()?)))
    }

    /// Wagons, trucks and trains.
    pub fn pools(&self, side: Side) -> [Pool; 3] {
        let (books, rules) = (self.books(side), &self.rules().logistics);
        let mut pools = [0, 1, 2].map(|index| Pool {
            carrier: Carrier::VARIANTS[index],
            size: books.pools[index],
            convoys: 0,
            loaded: 0,
        });
        for account in books.accounts.values() {
            if let Some(convoy) = &account.convoy {
                pools[convoy.carrier as usize].convoys += u32::from(rules.convoy_points);
            }
            if let Some(carrier) = account.loaded {
                pools[carrier as usize].loaded += u32::from(rules.load_points);
            }
        }
        pools
    }

    pub fn ledger(&self, side: Side) -> Ledger {
        self.books(side).ledger
    }

    /// The hexes that the side's plans avoid, because a convoy was stopped there lately.
    pub fn stops(&self, side: Side) -> impl Iterator<Item = Hex> {
        let memory = self.rules().logistics.stop_memory;
        self.books(side).stops.iter().filter(move |(_, turn)| self.turn <= turn.after(memory)).map(|(&hex, _)| hex)
    }
}
