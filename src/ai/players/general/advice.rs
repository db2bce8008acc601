//! An order of the general's, and the reason for it in words.

use super::hex_score::HexScore;
use crate::content::schema::Layer;
use crate::game::rules::logistics::LogisticsOrder;
use crate::game::{Order, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;

/// An order, and the reason for it.
#[derive(Clone, Debug)]
pub struct Advice {
    pub order: Order,
    pub(super) reason: AdviceReason,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum AdviceReason {
    /// The first of `attacks` attacks, which together remove the target with the chance `finished`.
    Attack {
        target: UnitId,
        dealt: f64,
        taken: f64,
        attacks: usize,
        finished: f64,
    },
    Move {
        from: HexScore,
        to: HexScore,
        goal: Option<Hex>,
    },
    Stay {
        score: HexScore,
        goal: Option<Hex>,
    },
    Rest,
    MakeWay {
        goal: Hex,
    },
    Assault,
    Strike,
    Approach,
    Bombing,
    EmptyObjective,
    Purchase,
    Expedition {
        goal: Hex,
    },
    Beach {
        goal: Hex,
    },
    /// A mission is cancelled because its troops are ashore.
    Landed,
    /// A mission is cancelled because it is late or in danger.
    LandingTooRisky,
    /// The order comes from the tactics that the general shares with the greedy player.
    Fallback,
    Done,
}

impl Advice {
    /// The reason, in a sentence or two. `view` must be the view that the advice was given on.
    pub fn explanation(&self, view: &View) -> String {
        let name = |hex: Hex| view.places.get(&hex).map_or_else(|| hex.to_string(), |place| place.name.to_string());
        let aim = |goal: Option<Hex>| goal.map_or_else(|| "the front".into(), name);
        match self.reason {
            AdviceReason::Attack { target, dealt, taken, attacks, finished } => {
                let target = view.unit(target).map_or("enemy", |unit| unit.title());
                let opening = if matches!(self.order, Order::Move { .. }) { "From there it" } else { "It" };
                let exchange = format!("{opening} should kill {dealt:.1} points of the {target} and lose {taken:.1}.");
                match (attacks, (100.0 * finished).round()) {
                    (1, ..25.0) => exchange,
                    (1, chance) => format!("{exchange} That has about a {chance}% chance of removing it."),
                    (_, chance) => format!(
                        "{exchange} It is the first of {attacks} attacks, with about a {chance}% chance of removing it."
                    ),
                }
            }
            AdviceReason::Move { from, to, goal } => {
                let there = if let Order::Move { to, .. } = self.order { name(to) } else { aim(goal) };
                let unit = self.order.unit().and_then(|id| view.unit(id));
                let flies = unit.is_some_and(|unit| unit.hex().is_some() && unit.layer() == Layer::Air);
                let progress = match goal {
                    Some(goal) => format!("brings it nearer to {}", name(goal)),
                    None => "gets it away from the enemy".into(),
                };
                let mut gains = [
                    (to.advance - from.advance, progress),
                    (to.place - from.place, format!("secures {there}")),
                    (to.cover - from.cover, "gives it better cover".into()),
                    (
                        to.supply - from.supply,
                        if flies { "looks after its fuel and repairs" } else { "serves the fight for supply" }.into(),
                    ),
                    (to.support - from.support, "lets it support its friends or bear on a target".into()),
                    (to.scouting - from.scouting, "shows the country ahead".into()),
                    (from.danger - to.danger, "takes it out of danger".into()),
                ];
                gains.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
                let [(most, first), (next, second), ..] = gains;
                let also = if next > most / 3.0 { format!(", and {second}") } else { String::new() };
                let risk = if to.danger > from.danger + most / 3.0 { " It risks a counter-attack there." } else { "" };
                format!("The move {first}{also}.{risk}")
            }
            AdviceReason::Stay { score, .. } if score.place > 0.0 => "It is needed to hold this objective.".into(),
            AdviceReason::Stay { score, .. } if score.support > 0.0 => {
                "It has friends to support or a target to watch.".into()
            }
            AdviceReason::Stay { goal: Some(goal), score } if score.cover <= 0.0 => {
                format!("No move towards {} is worth its risk yet.", name(goal))
            }
            AdviceReason::Stay { .. } => "No other hex is worth giving up this one for.".into(),
            AdviceReason::MakeWay { goal } => {
                format!("It makes way for a unit that can attack {} better from its hex.", name(goal))
            }
            AdviceReason::Rest => "Making good its strength and supplies is worth more than any move or attack.".into(),
            AdviceReason::Assault => "In trials, an assault together gains more than attacking singly.".into(),
            AdviceReason::Strike => "In trials, this strike does the most harm for its losses.".into(),
            AdviceReason::Approach => "From there it has a strike that, in trials, is worth the risk.".into(),
            AdviceReason::Bombing => "It has no better target than the place beneath it.".into(),
            AdviceReason::EmptyObjective => "The enemy could walk into this objective, and nobody holds it.".into(),
            AdviceReason::Purchase => {
                "The army is short of this arm, and this type does best against what has been seen.".into()
            }
            AdviceReason::Expedition { goal } => {
                format!("{} needs troops, these can be spared, and the passage is worth its risk.", name(goal))
            }
            AdviceReason::Beach { goal } => {
                format!("That is its quickest way to {}, allowing for the defenders and the queue.", name(goal))
            }
            AdviceReason::Landed => "The troops are ashore, and the ships are wanted elsewhere.".into(),
            AdviceReason::LandingTooRisky => {
                "The landing is late or has no room, or the enemy's ships have come too near.".into()
            }
            AdviceReason::Fallback => match self.order {
                Order::Embark { .. } | Order::Logistics(LogisticsOrder::Load { .. }) => {
                    "That is its best way to the front."
                }
                Order::Land { .. } | Order::Jump { .. } | Order::Logistics(LogisticsOrder::Unload { .. }) => {
                    "It has come near enough."
                }
                Order::Deploy { .. } => "That is the best place for it near the front.",
                Order::Attack { .. } => "It should do more harm than it takes.",
                Order::Move { .. } => "It does more good there, for the risk.",
                Order::Skip { .. } => "It is best where it is.",
                Order::Answer(_) => "It cannot tell what will follow, so this is only a guess.",
                Order::Logistics(LogisticsOrder::Request { .. })
                | Order::Logistics(LogisticsOrder::Prioritise { .. })
                | Order::Logistics(LogisticsOrder::Attach { .. }) => "It will be better supplied.",
                _ => "That gains more than anything else that it could do.",
            }
            .into(),
            AdviceReason::Done => "Nothing that is left to do would gain anything.".into(),
        }
    }

    /// An order from the shared tactics, which give no reason of their own.
    pub(super) fn fallback(order: Order) -> Self {
        Self { order, reason: AdviceReason::Fallback }
    }
}
