//! A unit as a scenario sets it out.

use std::sync::Arc;

use super::schema::UnitDef;
use super::{FormationId, NationId, Side, UnitType};

/// A unit of the scenario, with its references resolved.
#[derive(Clone, Debug)]
pub struct Placement {
    pub def: UnitDef,
    pub side: Side,
    pub nation: NationId,
    pub kind: Arc<UnitType>,
    pub transport: Option<Arc<UnitType>>,
    pub embarked: Option<Arc<UnitType>>,
    pub formation: Option<FormationId>,
}
