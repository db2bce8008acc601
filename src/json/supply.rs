//! A unit's supply, as JSON.

use serde::Serialize;

use crate::content::schema::{Carrier, Priority};
use crate::game::rules::logistics;
use crate::game::rules::logistics::{Goods, LineBreak, ReplacementRequest, SupplyLine, SupplyNetwork};
use crate::game::{Turn, Unit, UnitId};

#[derive(Serialize)]
pub struct SupplyJson {
    /// `headquarters`, `fallback` or `none`.
    line: &'static str,
    headquarters: Option<UnitId>,
    band: Option<String>,
    depot: Option<StoreShareJson>,
    dump: Option<StoreShareJson>,
    #[serde(rename = "break")]
    broken: Option<LineBreak>,
    convoy: Option<Carrier>,
    priority: Priority,
    request: Option<ReplacementRequest>,
    due: GoodsJson,
    /// Null for any unit but a store.
    stock: Option<GoodsJson>,
    isolated_since: Option<Turn>,
    grace: Option<u16>,
    /// The turns of rest that it carries rations for. Null for a unit that does not eat.
    rations: Option<f64>,
    hungry_since: Option<Turn>,
}

#[derive(Serialize)]
struct StoreShareJson {
    store: UnitId,
    percent: u8,
}

#[derive(Serialize)]
struct GoodsJson {
    supply: f64,
    fuel: f64,
    replacements: f64,
}

impl From<Goods> for GoodsJson {
    fn from(goods: Goods) -> Self {
        let points = |amount: u64| amount as f64 / Goods::POINT as f64;
        Self { supply: points(goods.supply), fuel: points(goods.fuel), replacements: points(goods.replacements) }
    }
}

impl SupplyJson {
    /// `None` for a unit that the network does not serve.
    pub fn of(unit: &Unit, network: &SupplyNetwork) -> Option<Self> {
        let chain = network.report(unit)?;
        let state = network.state();
        let account = state.account(unit);
        let tactical = chain.line.as_ref().and_then(SupplyLine::tactical);
        let [depot, dump] = [&chain.depot, &chain.dump]
            .map(|feed| feed.as_ref().ok().map(|feed| StoreShareJson { store: feed.store, percent: feed.percent }));
        Some(Self {
            line: match chain.line {
                Some(SupplyLine::Headquarters { .. }) => "headquarters",
                Some(SupplyLine::Fallback { .. }) => "fallback",
                None => "none",
            },
            headquarters: tactical.map(|link| link.headquarters),
            band: tactical.map(|link| link.band.to_string().to_lowercase()),
            depot,
            dump,
            broken: chain.broken,
            convoy: if account.convoy.is_some() { tactical.map(|link| link.carrier) } else { None },
            priority: account.priority,
            request: account.request,
            due: chain.due.into(),
            stock: unit.kind.store.map(|_| network.held(unit).into()),
            isolated_since: account.isolated,
            grace: chain.risk.map(|risk| risk.grace),
            rations: logistics::eats(state, unit).then(|| f64::from(logistics::rations_carried(state, unit).0) / 100.0),
            hungry_since: account.hungry,
        })
    }
}
