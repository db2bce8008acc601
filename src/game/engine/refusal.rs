//! Why an order is illegal. Each system other than logistics has an enum of its own reasons, in its `check.rs`.

use crate::content::schema::{Carrier, Feature, Id, Target};
use crate::game::{Prestige, State, Turn, UnitId};
use crate::grid::Hex;

/// Why an order is illegal. A refused order changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("the battle has not started")]
    NotStarted,
    #[error("the battle has already started")]
    AlreadyStarted,
    #[error("it is the other side's turn")]
    NotYourTurn,
    #[error("units can only be deployed, upgraded or disbanded before the first turn")]
    Deploying,
    /// This is also the answer for an enemy's unit, spotted or not, so that asking reveals nothing.
    #[error("you have no unit {0}")]
    NoSuchUnit(UnitId),
    #[error("unit {0} is not on the map")]
    OffMap(UnitId),
    #[error("{0} is off the map")]
    NoSuchHex(Hex),
    #[error("there is no unit type `{0}` in this battle")]
    NoSuchType(Id),

    #[error("only a script for `salient run` can edit a game")]
    OnlyInScripts,
    #[error("{0}")]
    BadEdit(String),

    #[error("it has already moved")]
    AlreadyMoved,
    #[error("it has already attacked")]
    AlreadyFired,
    #[error("it has already acted this turn")]
    AlreadyActed,
    #[error("it already has that order")]
    NoChange,

    #[error("it cannot move")]
    Immobile,
    #[error("it is out of fuel")]
    NoFuel,
    #[error("it is already on {0}")]
    AlreadyThere(Hex),
    #[error("it cannot enter {terrain} at {hex}")]
    Impassable { hex: Hex, terrain: String },
    #[error("there is no room on {0}")]
    Occupied(Hex),
    #[error("{0} is beyond its reach this turn")]
    OutOfReach(Hex),
    #[error("it can get no nearer to {0}")]
    NoRoute(Hex),

    #[error("no enemy is spotted on {0}")]
    NoTarget(Hex),
    #[error("it must fire before it moves")]
    MovedFirst,
    #[error("it cannot do that aboard a transport")]
    Carried,
    #[error("it is out of ammunition")]
    NoAmmo,
    #[error("it has no attack against {0} targets")]
    NoWeapon(Target),
    #[error("it only returns fire at {0} targets")]
    ReturnFireOnly(Target),
    #[error("it cannot fire at submarines")]
    Submerged,
    #[error("the target is {distance} hexes away, and it reaches {reach}")]
    OutOfRange { distance: u32, reach: u32 },
    #[error("the aircraft must be directly overhead")]
    NotOverhead,
    #[error("aircraft neither fight nor drop troops in rain or snow")]
    Grounded,
    #[error("only a level bomber bombs places")]
    NotABomber,
    #[error("there is no enemy place here to bomb")]
    NothingToBomb,
    #[error("an enemy holds the place: attack it instead")]
    Garrisoned,

    #[error("it has all the fuel and ammunition that it can carry")]
    FullySupplied,
    #[error("it has all the ammunition that it can carry")]
    FullyArmed,
    #[error("it must be on or beside a friendly {0}")]
    NotNear(Feature),
    #[error("it must be on a friendly {0}")]
    NotOn(Feature),
    #[error("too many enemies are next to it")]
    Surrounded,
    #[error("an enemy is next to {0}")]
    EnemyAdjacent(Hex),
    #[error("it is at full strength; elite replacements can add more")]
    FullStrength,
    #[error("its stars allow it no more than {0} strength")]
    OverStrengthLimit(u8),
    #[error("it costs {price} prestige, and you have {prestige_held}")]
    TooDear { price: Prestige, prestige_held: Prestige },
    #[error("`{0}` is not on sale to you now: {1}")]
    NotForSale(Id, crate::game::rules::classic::not_for_sale::NotForSaleReason),
    #[error("an upgrade must be of the same class and nation")]
    WrongUpgrade,
    #[error("`{0}` cannot have that transport")]
    WrongTransport(Id),
    #[error("your army is at its limit; disband a unit to make room")]
    ArmyFull,
    #[error("you can buy only {0} a turn")]
    PurchaseLimit(u16),
    #[error("{hex} is not on or beside a friendly {facility} that can raise it")]
    NoMuster { hex: Hex, facility: Feature },
    #[error("{place} takes no new units until turn {opens}")]
    Locked { place: String, opens: Turn },
    #[error("{0} is not a deployment hex")]
    NotDeploymentHex(Hex),
    #[error("it is not in reserve")]
    NotInReserve,

    #[error("it has no transport of its own")]
    NoTransport,
    #[error("it must be on a friendly port, coastal city or airfield")]
    NowhereToEmbark,
    #[error("it cannot travel by {0}")]
    NotTransportable(&'static str),
    #[error("its own transport cannot be flown")]
    TooHeavyToFly,
    #[error("no {0} transport is free")]
    PoolEmpty(&'static str),
    #[error("it is not aboard a ship or aircraft")]
    NotEmbarked,
    #[error("{0} is not its own hex or one next to it")]
    NotAdjacent(Hex),
    #[error("it can land only on an airfield beneath it")]
    NoAirfield,
    #[error("only paratroops aboard an aircraft can jump")]
    NoParachutes,

    #[error("this battle is played without logistics")]
    NoLogistics,
    #[error("aircraft and ships are supplied at their bases")]
    NotLandUnit,
    #[error("its supplies come by convoy, at the end of the turn")]
    ByConvoy,
    #[error("its replacements come by convoy: ask for them with `request`")]
    ByRequest,
    #[error("it is isolated")]
    Isolated,
    #[error("{0} has no supply line")]
    NoSupplyLine(String),
    #[error("unit {0} is not a headquarters")]
    NotHeadquarters(UnitId),
    #[error("a convoy takes at most {0} waypoints")]
    TooManyWaypoints(usize),
    #[error("no open path by those waypoints is within its headquarters' reach")]
    NoConvoyRoute,
    #[error("there is no railway on {0}")]
    NoRailway(Hex),
    #[error("you have no {0}")]
    NoPool(Carrier),
    #[error("it is not on pool trucks or a train")]
    NotLoaded,
    #[error("you have only {0} transport aircraft for that")]
    TooFewAircraft(u16),
    #[error("{0}")]
    Airlift(crate::game::rules::logistics::AirliftProblem),
    #[error(transparent)]
    Bridge(#[from] crate::game::rules::classic::bridges::BridgeRefusal),

    #[error(transparent)]
    Command(#[from] crate::game::rules::command::CommandRefusal),
    #[error(transparent)]
    Navy(#[from] crate::game::rules::navy::NavyRefusal),
    #[error(transparent)]
    Strikes(#[from] crate::game::rules::strikes::StrikesRefusal),
    #[error(transparent)]
    Answer(#[from] crate::game::rules::scenario_events::AnswerRefusal),
    #[error(transparent)]
    Campaign(#[from] crate::game::rules::campaign::CampaignRefusal),
}

/// Fails with `refusal` unless `condition` holds.
pub(in crate::game) fn require(condition: bool, refusal: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(refusal) }
}

/// The hex that an order names, if the map has it.
pub(in crate::game) fn on_map(state: &State, hex: Hex) -> Result<Hex, Refusal> {
    if state.size().contains(hex) { Ok(hex) } else { Err(Refusal::NoSuchHex(hex)) }
}
