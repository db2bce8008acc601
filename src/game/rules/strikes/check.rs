//! Checks the orders of strikes, on the player's view.

use super::targeting::{self, StrikeTarget};
use super::{StrikesOrder, garrison, strike};
use crate::content::schema::Id;
use crate::game::engine::check::CheckedOrder;
use crate::game::engine::refusal::require;
use crate::game::{Refusal, Sim, State, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StrikesRefusal {
    #[error("this battle is played without strikes")]
    NoStrikes,
    #[error("it has no weapons for a strike")]
    Unarmed,
    #[error("it has no `{0}`")]
    NoSuchWeapon(Id),
    #[error("its {0} are all lost")]
    AllLost(String),
    #[error("it has no {0} left")]
    NoRounds(String),
    #[error("its {0} cannot hurt that target")]
    Harmless(String),
    #[error("its {0} cannot fly in rain or snow")]
    BadWeather(String),
    #[error("the sortie burns {needs} fuel, and it has {fuel}")]
    ShortOfFuel { needs: u16, fuel: u16 },
    #[error("there is no enemy place or spotted unit on {0}")]
    NothingThere(Hex),
    #[error("no enemy unit {0} is spotted")]
    NotSpotted(UnitId),
    #[error("{0} is wrecked already")]
    Wrecked(String),
    #[error("you have no place on {0}")]
    NotYours(Hex),
    #[error("`{0}` are not on sale for this garrison")]
    NotForGarrison(Id),
    #[error("{place} has room for {room} more")]
    NoRoom { place: String, room: u32 },
    #[error("{0} is cut off from supply")]
    CutOff(String),
    #[error("its magazines are full")]
    Stocked,
}

/// A legal strike. Its outcome depends on dice and on hidden defences.
pub struct CheckedStrike {
    pub(super) unit: UnitId,
    /// As the striker knows it.
    pub(super) target: StrikeTarget,
    pub(super) weapons: Vec<Id>,
}

pub(in crate::game) fn check(view: &State, order: &StrikesOrder) -> Result<CheckedOrder, Refusal> {
    require(super::is_on(view), StrikesRefusal::NoStrikes.into())?;
    Ok(match *order {
        StrikesOrder::Strike { unit, aim, ref weapons } => {
            let striker = view.own_unit_on_map(unit)?.0;
            targeting::check_ready(view, striker)?;
            let target = StrikeTarget::find(view, aim)?;
            let weapons = targeting::choose_weapons(view, striker, &target, weapons)?;
            CheckedOrder::Strikes(CheckedStrike { unit, target, weapons })
        }
        StrikesOrder::Garrison { hex, ref weapon, count } => {
            CheckedOrder::Certain(garrison::buy(view, hex, weapon, count)?)
        }
        StrikesOrder::Restock { hex } => CheckedOrder::Certain(garrison::restock(view, hex)?),
    })
}

pub fn execute(sim: &mut Sim, plan: CheckedStrike) {
    strike::strike(sim, plan);
}
