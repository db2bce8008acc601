use std::collections::BTreeSet;

use super::invariants::in_stores;
use super::*;
use crate::dice::Dice;
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::testing::InvariantChecker;
use crate::game::{ApplyError, Order, OrderEntry, State};

fn skirmish() -> Arc<Scenario> {
    let army = |nation: &str, [rear, middle, line]: [u8; 3]| {
        let stores = "stock = { supply = 9, replacements = 2 }, rate.supply = 3";
        let mut units = format!(
            "field_depot {rear},2 nation = '{nation}', {stores}; fuel_column {rear},5 nation = '{nation}'; \
             head {middle},0 nation = '{nation}'; hq {middle},3 nation = '{nation}'"
        );
        for (row, kind) in ["foot", "tank", "foot", "tank", "zealots", "tank", "foot"].into_iter().enumerate() {
            units += &format!("; {kind} {line},{row} nation = '{nation}', ammo = 2, strength = {}", 4 + row);
        }
        units
    };
    let grid = "A...f..r.......A\n.......r..f.....\n..h....r........\n................\n.....s.r....h...\n\
                .......r........\n...f...r..M.....\n................";
    let more = "sides.allies.edges = ['east']\nsides.axis.trucks.count = 3\nsides.axis.trains.count = 1\n\
                sides.allies.wagons.count = 5\nsides.allies.trucks.count = 2\nsides.axis.prestige = 30\n\
                sides.allies.prestige = 500\nmap.railways = ['0,3 15,3']\nweather.zone = 'eastern_europe'\n\
                rules.isolation.grace = 1\nrules.upkeep = { men_per_point = 1500, free_share = 30, grace = 1 }\n\
                places = [{ hex = '0,0', nation = 'germany' }, { hex = '15,0', nation = 'france' }]\n\
                sides.axis.air_transports = { type = 'ju_52', count = 2 }\n\
                sides.allies.air_transports = { type = 'c_47', count = 2 }";
    scenario(grid, &format!("{}; {}", army("germany", [1, 3, 5]), army("france", [14, 12, 10])), more)
}

fn any_order(game: &Game, dice: &mut Dice) -> Option<Order> {
    let view = game.view(game.state().active);
    let own: Vec<_> = view.units_on_map(view.side()).collect();
    let &(unit, at) = dice.pick(&own)?;
    let other = dice.pick(&own)?.0.id;
    let near = *dice.pick(&view.size().around(at).collect::<Vec<_>>())?;
    let text = match dice.below(100) {
        0..35 => format!("move {} {}", unit.id, dice.pick(Reach::of(view, unit).destinations())?),
        35..65 => format!("attack {} {near}", unit.id),
        65..69 => format!("load {} {}", unit.id, dice.pick(&["", "train"])?),
        69..78 => format!("unload {}", unit.id),
        78..84 => format!("request {} {}", unit.id, dice.pick(&["regular", "elite", "none"])?),
        84..88 => format!("priority {} {}", unit.id, dice.pick(&["high", "normal", "low", "off"])?),
        88..91 => format!("attach {} {other}", unit.id),
        91..93 => format!("convoy {} {near}", unit.id),
        93 if dice.percent(40u8) => format!("disband {}", unit.id),
        93..95 => format!("goto {} {},3", unit.id, dice.below(16)),
        95 => format!("airlift {at} {}", dice.below(3)),
        _ => "end".into(),
    };
    text.parse().ok()
}

/// Plays random orders, and shows `check` the game after each that is accepted.
fn play(seed: u64, mut check: impl FnMut(&Game, &crate::game::OrderReport)) {
    let mut game = Game::new(skirmish(), Vec::new(), seed);
    let mut dice = Dice::stream(seed, 1);
    let mut inspector = InvariantChecker::default();
    for order in std::iter::once(Some(Order::Start)).chain(std::iter::repeat_n(None, 700)) {
        if let Some(report) = order.or_else(|| any_order(&game, &mut dice)).and_then(|order| game.give(&order).ok()) {
            inspector.check(&game, &report.entry.events);
            check(&game, &report);
        }
    }
}

#[test]
fn all_that_leaves_a_store_is_delivered_eaten_returned_or_recorded_as_lost() {
    let mut kinds = BTreeSet::new();
    let mut lost = Goods::default();
    for seed in 0..8 {
        let mut before = State::new(skirmish());
        let mut expected = Side::BOTH.map(|side| in_stores(&before, side));
        play(seed, |game, report| {
            let state = game.state();
            for side in Side::BOTH {
                for event in &report.seen[side] {
                    kinds.insert(event.kind());
                    match *event {
                        Event::Logistics(LogisticsEvent::Restocked { gain, .. }) => {
                            expected[side] = expected[side].plus(gain)
                        }
                        Event::Logistics(LogisticsEvent::Fed { ref stores, .. }) => {
                            expected[side] = expected[side].minus(supply(stores.iter().map(|issue| issue.stock).sum()));
                        }
                        // What a drop loses is counted with the ledger's other losses.
                        Event::Logistics(LogisticsEvent::Airlifted { result, .. }) => {
                            expected[side] = expected[side].minus(supply(result.rations + result.ammo));
                        }
                        Event::Logistics(LogisticsEvent::Delivered { unit, goods, ammo, carried, .. }) => {
                            expected[side] = expected[side].minus(goods);
                            // A march at the end of the turn may have used some, but nothing comes from nowhere.
                            let had = before.unit(unit).unwrap();
                            let most =
                                u64::from(had.stocks.ammo) * 100 + before.account(had).carried.supply + goods.supply;
                            assert!(u64::from(ammo) * 100 + carried.supply <= most && ammo <= had.capacity().ammo);
                        }
                        _ => {}
                    }
                }
                let ledger = state.ledger(side);
                let held = in_stores(state, side);
                assert_eq!(held.plus(ledger.lost), expected[side]);
                lost = lost.plus(ledger.lost);
            }
            before = state.clone();
        });
    }
    assert!(!lost.is_empty());
    let deliveries = ["delivered", "reinforced", "withheld", "stopped", "cut", "isolated", "relieved", "waited"];
    for kind in deliveries.into_iter().chain(["withered", "fed", "went_hungry", "ate_again", "starved", "airlifted"]) {
        assert!(kinds.contains(kind), "the games never came to `{kind}`");
    }
}

#[test]
fn views_stay_true_and_replays_equal() {
    for seed in 8..12 {
        let mut replay = Game::new(skirmish(), Vec::new(), seed);
        play(seed, |game, report| {
            let reread = |event| serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap();
            let entry = OrderEntry { events: report.entry.events.iter().map(reread).collect(), ..report.entry.clone() };
            assert_eq!(replay.replay(&entry).as_ref(), Ok(&report.seen));
            assert!(replay.state() == game.state());
            for side in Side::BOTH {
                let view = game.view(side);
                let network = SupplyNetwork::of(view, side);
                for (unit, hex) in view.units_on_map(side).filter(|_| report.entry.order == Order::End) {
                    let chain = network.report(unit).unwrap();
                    assert!(chain.line.is_some() || chain.broken.is_some(), "unit {} has no explanation", unit.id);
                    assert_eq!([view.holder(hex), game.state().holder(hex)], [Some(side); 2]);
                }
            }
        });
    }
}

#[test]
fn edited_events_are_refused() {
    let game = row("depot 0,0; hq 1,0; foot 2,0 ammo = 0", "");
    let replay = |text: &str| {
        let events = vec![toml::from_str(&text.replace("; ", "\n")).unwrap()];
        game.clone().replay(&OrderEntry { order: Order::End, events, dice: None, digest: None }).map(drop)
    };
    let cannot = |unit, claim| ApplyError::Logistics(UnitId(unit), claim);
    for (text, error) in [
        ("kind = 'occupied'; side = 0; supposed = ['40,0']", ApplyError::NoSuchHex(hex("40,0"))),
        ("kind = 'stopped'; unit = 3; hex = '0,9'; obstacle = 'zone'", ApplyError::NoSuchHex(hex("0,9"))),
        ("kind = 'isolated'; unit = 9", ApplyError::NoSuchUnit(UnitId(9))),
        ("kind = 'restocked'; unit = 1; gain.supply = 1", cannot(1, "hold that much")),
        (
            "kind = 'delivered'; unit = 3; goods.supply = 1201; ammo = 1; fuel = 0",
            cannot(3, "get more than it was due"),
        ),
        (
            "kind = 'allotted'; side = 0; allotments = [{ unit = 2, depot = 1, due.supply = 99999 }]",
            cannot(1, "give more than it holds"),
        ),
        ("kind = 'recalled'; side = 1; units = [3]", ApplyError::NoSuchUnit(UnitId(3))),
        ("kind = 'attached'; unit = 3; headquarters = 1", cannot(1, "be the headquarters or store that is named")),
        (
            "kind = 'dispatched'; unit = 3; headquarters = 2; carrier = 'trucks'; path = ['1,0', '3,0']",
            cannot(3, "have a convoy whose path has gaps"),
        ),
        ("kind = 'loaded'; unit = 3; carrier = 'trucks'; transport = 'troopship'", cannot(3, "be loaded on that")),
    ] {
        assert_eq!(replay(text), Err(error), "{text}");
    }
}
