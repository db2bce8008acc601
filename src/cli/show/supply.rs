//! A unit's supply, as `show --json` gives it.

use serde::Serialize;

use crate::content::schema::{Carrier, Priority};
use crate::game::logistics::{Break, Goods, Line, Network, Request};
use crate::game::{Turn, Unit, UnitId};

#[derive(Serialize)]
pub struct Supply {
    /// `headquarters`, `fallback` or `none`.
    line: &'static str,
    headquarters: Option<UnitId>,
    band: Option<String>,
    depot: Option<Share>,
    dump: Option<Share>,
    #[serde(rename = "break")]
    broken: Option<Break>,
    convoy: Option<Carrier>,
    priority: Priority,
    request: Option<Request>,
    due: Points,
    /// For a store.
    stock: Option<Points>,
    isolated_since: Option<Turn>,
    grace: Option<u16>,
}

#[derive(Serialize)]
struct Share {
    store: UnitId,
    percent: u8,
}

#[derive(Serialize)]
struct Points {
    supply: f64,
    fuel: f64,
    replacements: f64,
}

impl From<Goods> for Points {
    fn from(goods: Goods) -> Self {
        let points = |amount: u64| amount as f64 / Goods::POINT as f64;
        Self { supply: points(goods.supply), fuel: points(goods.fuel), replacements: points(goods.replacements) }
    }
}

impl Supply {
    /// `None` for a unit that the network does not serve.
    pub fn of(unit: &Unit, network: &Network) -> Option<Self> {
        let (chain, account) = (network.chain(unit)?, network.state().account(unit));
        let tactical = chain.line.as_ref().and_then(Line::tactical);
        let [depot, dump] = [&chain.depot, &chain.dump]
            .map(|feed| feed.as_ref().ok().map(|feed| Share { store: feed.store, percent: feed.percent }));
        Some(Self {
            line: match chain.line {
                Some(Line::Headquarters { .. }) => "headquarters",
                Some(Line::Fallback { .. }) => "fallback",
                None => "none",
            },
            headquarters: tactical.map(|link| link.headquarters),
            band: tactical.map(|link| link.band.to_string().to_lowercase()),
            depot,
            dump,
            broken: chain.broken,
            convoy: tactical.filter(|_| account.convoy.is_some()).map(|link| link.carrier),
            priority: account.priority,
            request: account.request,
            due: chain.due.into(),
            stock: unit.kind.store.map(|_| network.held(unit).into()),
            isolated_since: account.isolated,
            grace: chain.peril.map(|peril| peril.grace),
        })
    }
}
