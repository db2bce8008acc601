//! The part of the state that belongs to logistics.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Good, Goods, Rations, hex_control, unit_stats};
use crate::content::schema::{Carrier, Domain, Id, Priority, is_default};
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::{Grid, Hex};

pub(super) type HexControl = Grid<Option<Side>>;

/// Empty unless the scenario switches logistics on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LogisticsState {
    /// Who really holds each hex. A view leaves it out.
    pub(super) control: HexControl,
    pub(super) sides: [SideLogistics; 2],
}

/// One side's supply records, and what it believes about the ground.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SideLogistics {
    pub believed_control: HexControl,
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
    pub accounts: BTreeMap<UnitId, SupplyAccount>,
    /// The units that wait to load or unload, in the order in which they were told to.
    pub waiting: Vec<(UnitId, PendingLoad)>,
    pub allotments: BTreeMap<UnitId, Allotment>,
    /// The transport aircraft that fly supply to each hex.
    pub airlifts: BTreeMap<Hex, u16>,
    /// When the enemy's transports were last seen to fly to each hex.
    pub enemy_airlifts: BTreeMap<Hex, Turn>,
    pub ledger: SupplyLedger,
}

/// One unit's supply settings and stock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SupplyAccount {
    /// The headquarters chosen for it. Without one the nearest serves.
    pub headquarters: Option<UnitId>,
    pub priority: Priority,
    pub request: Option<ReplacementRequest>,
    pub waypoints: Vec<Hex>,
    pub convoy: Option<Convoy>,
    /// The pool that it is riding on.
    pub loaded: Option<Carrier>,
    /// What has been delivered that does not yet add up to a whole point.
    pub carried: Goods,
    /// What a store holds, besides what is reserved.
    pub stock: Goods,
    /// What a store has set aside for this half-turn's deliveries.
    pub reserved: Goods,
    /// It has loaded, unloaded or retreated since its side's last deliveries.
    pub disturbed: bool,
    /// The player has been told that it has lost its link.
    pub cut: bool,
    /// The turn on which it became isolated.
    pub isolated: Option<Turn>,
    /// How far it is from carrying all the rations that it can.
    pub rations_lacked: Rations,
    /// The turn on which it went hungry.
    pub hungry: Option<Turn>,
}

static BLANK: SupplyAccount = {
    const NOTHING: Goods = Goods { supply: 0, fuel: 0, replacements: 0 };
    SupplyAccount {
        headquarters: None,
        priority: Priority::Normal,
        request: None,
        waypoints: Vec::new(),
        convoy: None,
        loaded: None,
        carried: NOTHING,
        stock: NOTHING,
        reserved: NOTHING,
        disturbed: false,
        cut: false,
        isolated: None,
        rations_lacked: Rations(0),
        hungry: None,
    }
};

impl Default for SupplyAccount {
    fn default() -> Self {
        BLANK.clone()
    }
}

/// A standing request for replacements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ReplacementRequest {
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
pub enum PendingLoad {
    /// It waits for a point of this pool to come free.
    Load(Carrier),
    /// It unloads in its next half-turn, because it has moved in this one.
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
pub enum DeliveryProblem {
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

/// Totals since the battle began. What was received is in stock, reserved, delivered, eaten or lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SupplyLedger {
    /// The opening stocks included.
    pub received: Goods,
    pub delivered: Goods,
    pub eaten: Goods,
    pub lost: Goods,
}

/// A pool, in points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CarrierPool {
    pub carrier: Carrier,
    pub size: u32,
    pub convoys: u32,
    pub loaded: u32,
}

impl CarrierPool {
    pub fn free(&self) -> u32 {
        self.size.saturating_sub(self.convoys + self.loaded)
    }
}

impl LogisticsState {
    /// As the scenario sets it out.
    pub(in crate::game) fn opening(state: &State) -> Self {
        if !unit_stats::is_on(state) {
            return Self::default();
        }
        let sides = Side::BOTH.map(|side| SideLogistics::opening(state, side, hex_control::opening(state, Some(side))));
        Self { control: hex_control::opening(state, None), sides }
    }

    /// What `side` knows of this at the start of a battle: its own half, and not who really holds each hex.
    pub(in crate::game) fn opening_state_for(&self, side: Side) -> Self {
        let mut sides = <[SideLogistics; 2]>::default();
        sides[side] = self.sides[side].clone();
        Self { control: HexControl::default(), sides }
    }

    /// Fills in what `view` leaves out. The ground is held as the viewer believes, and spotted stores have their
    /// opening stock.
    pub(in crate::game) fn guess_enemy(&mut self, view: &State, enemy: Side) {
        if !unit_stats::is_on(view) {
            return;
        }
        self.control = view.control().clone();
        self.sides[enemy] = SideLogistics::opening(view, enemy, self.control.clone());
        for (unit, _) in view.units_on_map(enemy) {
            let account = self.sides[enemy].account_mut(unit.id);
            account.isolated = super::isolated_since(view, unit);
            account.hungry = super::hungry_since(view, unit);
        }
    }
}

impl SideLogistics {
    fn opening(state: &State, side: Side, believed_control: HexControl) -> Self {
        let accounts = opening_accounts(state, side);
        let received = accounts.values().fold(Goods::default(), |sum, account| sum.plus(account.stock));
        Self {
            sources: hex_control::sources(state, side, &believed_control),
            believed_control,
            overseas: super::ports::overseas(state, side).into(),
            pools: opening_pools(state, side),
            accounts,
            ledger: SupplyLedger { received, ..Default::default() },
            ..Default::default()
        }
    }
}

/// A side whose scenario lists no pool gets trucks in proportion to its land units.
fn opening_pools(state: &State, side: Side) -> [u32; 3] {
    let listed = [0, 1, 2].map(|index| state.scenario.side(side).pool(Carrier::VARIANTS[index]));
    let mut pools = listed.map(|pool| pool.map_or(0, |pool| pool.count.into()));
    if listed.iter().all(Option::is_none) {
        let land_units = state.units().filter(|unit| unit.side == side && unit.kind.class.domain() == Domain::Land);
        let percent = u32::from(state.rules().logistics.default_trucks);
        pools[Carrier::Trucks as usize] = (land_units.count() as u32 * percent).div_ceil(100);
    }
    pools
}

fn opening_accounts(state: &State, side: Side) -> BTreeMap<UnitId, SupplyAccount> {
    let own_units = state.units().filter(|unit| unit.side == side);
    let listed: Vec<_> = own_units.filter_map(|unit| Some((unit, &state.placement(unit.id)?.def))).collect();
    let mut headquarters_by_tag: BTreeMap<&Id, UnitId> = BTreeMap::new();
    for (unit, def) in &listed {
        if let Some(tag) = &def.tag
            && unit_stats::is_headquarters(unit)
        {
            headquarters_by_tag.entry(tag).or_insert(unit.id);
        }
    }

    let mut accounts = BTreeMap::new();
    for (unit, def) in listed {
        let mut account = SupplyAccount { priority: def.priority, ..Default::default() };
        account.headquarters = def.headquarters.as_ref().and_then(|tag| headquarters_by_tag.get(tag)).copied();
        if let Some(store) = unit_stats::store(state, unit) {
            account.stock = def.stock.map_or(store.maximum, Goods::from);
        }
        accounts.insert(unit.id, account);
    }
    accounts
}

impl State {
    /// Adds this system's facts to the digest, if it is on.
    pub(in crate::game) fn digest_logistics(&self, add: &mut impl FnMut(std::fmt::Arguments)) {
        if !unit_stats::is_on(self) {
            return;
        }
        for hex in self.size().hexes() {
            add(format_args!("{}", self.holder(hex).map_or(2, u8::from)));
        }
        for account in self.units().map(|unit| self.account(unit)) {
            for goods in [account.stock, account.reserved, account.carried] {
                add(format_args!("{} {} {} ", goods.supply, goods.fuel, goods.replacements));
            }
            add(format_args!("{} {};", account.isolated.unwrap_or_default(), account.convoy.is_some()));
            // Saves from before upkeep hold digests too, so a unit with full packs adds nothing.
            if account.rations_lacked != Rations(0) {
                add(format_args!("{} {};", account.rations_lacked.0, account.hungry.unwrap_or_default()));
            }
        }
    }
    /// Who holds a hex. In a view this is what the viewer believes. Nobody holds water or no man's land.
    pub fn holder(&self, hex: Hex) -> Option<Side> {
        *self.control().get(hex)?
    }

    pub(super) fn control(&self) -> &HexControl {
        self.viewer.map_or(&self.logistics.control, |side| &self.logistics.sides[side].believed_control)
    }

    pub(super) fn side_logistics(&self, side: Side) -> &SideLogistics {
        &self.logistics.sides[side]
    }

    /// A unit's supply settings and stock. In a view, an enemy's are the defaults.
    pub fn account(&self, unit: &Unit) -> &SupplyAccount {
        self.side_logistics(unit.side).accounts.get(&unit.id).unwrap_or(&BLANK)
    }

    /// What was planned for the unit in this half-turn, until it is delivered.
    pub fn allotment(&self, unit: &Unit) -> Option<&Allotment> {
        self.side_logistics(unit.side).allotments.get(&unit.id)
    }

    pub fn waiting(&self, unit: &Unit) -> Option<PendingLoad> {
        self.side_logistics(unit.side).waiting.iter().find(|(id, _)| *id == unit.id).map(|&(_, order)| order)
    }

    /// Each convoy, with the unit that it serves.
    pub fn convoys(&self, side: Side) -> impl Iterator<Item = (UnitId, &Convoy)> {
        self.side_logistics(side).accounts.iter().filter_map(|(&id, account)| Some((id, account.convoy.as_ref()?)))
    }

    /// Wagons, trucks and trains.
    pub fn pools(&self, side: Side) -> [CarrierPool; 3] {
        let logistics = self.side_logistics(side);
        let rules = &self.rules().logistics;
        let mut pools = [0, 1, 2].map(|index| CarrierPool {
            carrier: Carrier::VARIANTS[index],
            size: logistics.pools[index],
            convoys: 0,
            loaded: 0,
        });
        for account in logistics.accounts.values() {
            if let Some(convoy) = &account.convoy {
                pools[convoy.carrier as usize].convoys += u32::from(rules.convoy_points);
            }
            if let Some(carrier) = account.loaded {
                pools[carrier as usize].loaded += u32::from(rules.load_points);
            }
        }
        pools
    }

    pub fn ledger(&self, side: Side) -> SupplyLedger {
        self.side_logistics(side).ledger
    }

    /// The hexes that the side's plans avoid, because a convoy was stopped there lately.
    pub fn stops(&self, side: Side) -> impl Iterator<Item = Hex> {
        let memory = self.rules().logistics.stop_memory;
        self.side_logistics(side)
            .stops
            .iter()
            .filter(move |(_, turn)| self.turn <= turn.after(memory))
            .map(|(&hex, _)| hex)
    }
}
