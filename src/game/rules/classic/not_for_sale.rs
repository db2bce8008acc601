//! Why a side cannot buy a unit type.

use crate::content::Library;
use crate::content::schema::{Class, Id, Month, year_in_words};
use crate::game::{Refusal, Side, State};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotForSaleReason {
    #[error("no nation sells it")]
    NoNation,
    #[error("it is sold only to {0}")]
    OtherNation(String),
    #[error("no unit of the class {0} can be bought")]
    Class(Class),
    #[error("a transport comes only with a unit")]
    Transport,
    #[error("this battle does not offer it")]
    NotListed,
    #[error("it is sold from {0}")]
    NotYet(Month),
    #[error("it was last sold in {0}")]
    NoLonger(String),
}

/// The refusal for a type that is not among those on sale to `side`.
pub(super) fn refusal(state: &State, side: Side, id: &Id) -> Refusal {
    let catalog = &state.scenario.catalog;
    // A save holds only the types that its battle can use. Looking among the built-in ones too gives the same
    // answer before and after a load, and tells nothing of which types the enemy has.
    let Some(kind) = catalog.unit_type(id.as_str()).or_else(|| Library::builtin_catalog().unit_type(id.as_str()))
    else {
        return Refusal::NoSuchType(id.clone());
    };
    let Some(nation) = kind.nation.as_ref().and_then(|nation| catalog.nation_named(nation.as_str())) else {
        return Refusal::NotForSale(id.clone(), NotForSaleReason::NoNation);
    };
    let now = state.date.month();
    let reason = if state.scenario.side_of(nation) != Some(side) {
        NotForSaleReason::OtherNation(catalog.nation(nation).1.name.clone())
    } else if catalog.unit_type(id.as_str()).is_none() {
        // The type is newer than the save.
        return Refusal::NoSuchType(id.clone());
    } else if !super::purchase::is_class_for_sale(state, kind.class) {
        NotForSaleReason::Class(kind.class)
    } else if let Some(list) = state.scenario.sales_list(side) {
        if list.contains(id) { NotForSaleReason::Transport } else { NotForSaleReason::NotListed }
    } else if kind.hidden {
        NotForSaleReason::NotListed
    } else if let Some(from) = kind.from.filter(|&from| from > now) {
        NotForSaleReason::NotYet(from)
    } else if let Some(until) = kind.last_year().filter(|&until| until < now.year) {
        NotForSaleReason::NoLonger(year_in_words(until))
    } else {
        NotForSaleReason::Transport
    };
    Refusal::NotForSale(id.clone(), reason)
}
