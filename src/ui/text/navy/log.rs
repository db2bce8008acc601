//! What the log says of missions, damage and repair.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::route_name;
use crate::content::schema::Id;
use crate::game::View;
use crate::game::rules::navy::{self, MissionStage, NavyEvent};
use crate::ui::kit::theme;
use crate::ui::text::log::{LogKind, LogMessage, detail, news};
use crate::ui::text::words;

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &NavyEvent) -> Option<LogMessage> {
    let bad = |text| (LogKind::News, theme::BAD, text);
    let good = |text| (LogKind::News, theme::GOOD, text);
    let name = |unit| words::unit(view, unit);
    let table = &view.rules().damage.effects;
    let named = |ids: &[Id]| {
        let effects = ids.iter().filter_map(|id| table.get(id));
        let names: Vec<String> = effects.map(|effect| effect.name.to_lowercase()).collect();
        names.join(", ")
    };
    Some(match *event {
        NavyEvent::MissionSet { mission, called_off: Some(reason), .. } => {
            bad(format!("Mission {mission} is called off: {reason}."))
        }
        NavyEvent::MissionSet { side, mission, .. } if view.mission(side, mission).is_some() => {
            news(format!("Mission {mission} has new orders."))
        }
        NavyEvent::MissionSet { mission, ref sailing, .. } => {
            news(format!("Mission {mission}: {}, {}.", sailing.purpose, route_name(view, sailing)))
        }
        NavyEvent::MissionStaged { side, mission: id, stage } => {
            let mission = view.mission(side, id)?;
            let to = words::place(view, mission.sailing.destination());
            let from = words::place(view, mission.sailing.assembly());
            match stage {
                MissionStage::Outbound if mission.stage == MissionStage::Assembling => {
                    news(format!("Mission {id} has loaded for {to}."))
                }
                MissionStage::Returning => good(format!("Mission {id} has unloaded at {to}.")),
                MissionStage::Completed => good(format!("Mission {id} is completed, and its fleet is free at {from}.")),
                MissionStage::Cancelled => detail(format!("Mission {id} is over.")),
                MissionStage::Outbound | MissionStage::Assembling => return None,
            }
        }
        NavyEvent::FleetSailed { side, mission, delay, .. } => {
            // A delay is reported only when it begins.
            if view.mission(side, mission)?.delay == delay {
                return None;
            }
            bad(format!("Mission {mission} is {}.", delay?))
        }
        NavyEvent::LeftBehind { unit } => bad(format!("{} is left behind: no ship can lift it.", name(unit))),
        NavyEvent::Boarded { ship, ref parts } => {
            let units: Vec<&str> = parts.iter().flat_map(|part| &part.units).map(|&unit| name(unit)).collect();
            detail(format!("{} takes aboard {}.", name(ship), units.join(", ")))
        }
        NavyEvent::Disembarked { unit, hex } => detail(format!("{} lands at {}.", name(unit), words::place(view, hex))),
        NavyEvent::Drowned { unit, toe } => bad(format!("{}, aboard, is down to {}.", name(unit), toe.points())),
        NavyEvent::FormationRallied { formation, unit } => {
            news(format!("{} re-forms around {}.", view.formation(formation)?.name, name(unit)))
        }
        NavyEvent::Freighted { ship, store, goods } => {
            detail(format!("{} loads {goods} from {}.", name(ship), name(store)))
        }
        NavyEvent::Discharged { ship, store, goods } => {
            detail(format!("{} lands {goods} for {}.", name(ship), name(store)))
        }
        NavyEvent::FreightLost { ship, goods } => bad(format!("{} loses {goods}.", name(ship))),
        NavyEvent::ShipDamaged { ref effects, .. } if effects.is_empty() => return None,
        NavyEvent::ShipDamaged { ship, ref effects, .. } => {
            let fresh: u32 =
                effects.iter().filter_map(|id| table.get(id)).map(|effect| u32::from(effect.flooding)).sum();
            let end = if navy::flooding(view, view.unit(ship)?) + fresh >= 100 { " It founders." } else { "" };
            bad(format!("{} suffers: {}.{end}", name(ship), named(effects)))
        }
        NavyEvent::ShipTrimmed { ship, ref effects } => {
            detail(format!("{} is over its {}.", name(ship), named(effects)))
        }
        NavyEvent::ShipRepaired { ship, toe, ref hits, ref mended, .. } => {
            let plated = (toe > view.unit(ship)?.strength).then(|| format!("strength {}", toe.points()));
            let mut done = vec![named(mended)];
            done.retain(|names| !names.is_empty());
            done.extend(plated);
            match done.join(", ") {
                _ if hits.is_empty() && toe >= crate::game::Strength::FULL => {
                    good(format!("{} is fully repaired.", name(ship)))
                }
                done if done.is_empty() => return None,
                done => good(format!("Repairs to {}: {done}.", name(ship))),
            }
        }
        NavyEvent::ShipPrioritised { ship, priority } => news(format!("{}: repair priority {priority}.", name(ship))),
        NavyEvent::ShipRearmed { ship, store, rounds } => {
            detail(format!("{} draws {rounds} ammo from {}.", name(ship), name(store)))
        }
    })
}
