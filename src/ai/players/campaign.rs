//! Takes any computer player through a campaign. It makes the choices and refits the core army between battles, and
//! leaves the battles to that player.

use std::sync::Arc;

use crate::ai::bot::{Bot, dice_for};
use crate::content::schema::{Class, Trait};
use crate::content::{Scenario, UnitType};
use crate::dice::Dice;
use crate::game::rules::campaign::{self, CampaignOrder, CampaignProgress};
use crate::game::rules::classic::purchase;
use crate::game::{Order, Strength, Unit, View};
use crate::sort::StableSort;

/// The prestige that is kept back for replacements during the battle.
const PRESTIGE_RESERVE: u32 = 100;
/// An upgrade must be to a type that costs at least this many percent more than the old one.
const UPGRADE_STEP: u32 = 20;
/// It takes no choice that costs more than this percentage of its prestige.
const MAX_CHOICE_COST_PERCENT: u64 = 60;
/// While it deploys, the random player renames a unit in one of this many orders.
const RENAMES_ONE_IN: u32 = 40;

/// It stops trying to buy once it has given this many orders in a battle.
const MAX_ORDERS_TO_BUY: u32 = 500;

/// Makes the player of one battle from a seed.
pub type NewBot = fn(u64) -> Box<dyn Bot>;

/// What a player does with its core army before a battle.
#[derive(Clone, Copy)]
pub enum CoreRefit {
    /// Buys replacements, upgrades and new units.
    Spend,
    RenameAtRandom,
}

pub struct CampaignBot {
    new_battle_bot: NewBot,
    refit: CoreRefit,
    seed: u64,
    /// The current battle and its player. Each battle gets a new player, so none has to expect a change of map.
    battle: Option<(Arc<Scenario>, Box<dyn Bot>)>,
}

impl CampaignBot {
    pub fn new(new_battle_bot: NewBot, refit: CoreRefit, seed: u64) -> Self {
        Self { new_battle_bot, refit, seed, battle: None }
    }

    /// The next order that concerns the campaign rather than the battle.
    fn campaign_order(&self, view: &View) -> Option<Order> {
        let progress = view.campaign()?;
        if view.is_between_battles() {
            return Some(choose_branch(progress, self.seed));
        }
        if !campaign::is_refitting(view, view.side()) {
            return None;
        }
        match self.refit {
            CoreRefit::Spend => spend(view, progress),
            CoreRefit::RenameAtRandom => rename(view, &mut dice_for(view, !self.seed)),
        }
    }
}

impl Bot for CampaignBot {
    fn order(&mut self, view: &View) -> Order {
        if let Some(order) = self.campaign_order(view) {
            return order;
        }
        self.battle.take_if(|(scenario, _)| !Arc::ptr_eq(scenario, &view.scenario));
        let (_, bot) = self.battle.get_or_insert_with(|| (view.scenario.clone(), (self.new_battle_bot)(self.seed)));
        bot.order(view)
    }
}

/// Any choice that it can easily afford, picked at random so that a run of games tries them all.
fn choose_branch(progress: &CampaignProgress, seed: u64) -> Order {
    let Some(step) = progress.step() else { return Order::End };
    let budget = u64::from(progress.prestige.0) * MAX_CHOICE_COST_PERCENT / 100;
    let affordable = (1..).zip(&step.choices).filter(|(_, choice)| u64::from(choice.cost) <= budget);
    let numbers: Vec<u8> = affordable.map(|(number, _)| number).collect();
    match Dice::stream(!seed, progress.path.len() as u64).pick(&numbers) {
        Some(&number) => Order::Campaign(CampaignOrder::Choose(number)),
        None => Order::End,
    }
}

/// Spends on replacements first, then on upgrading obsolete units, then on new units, and last on other upgrades.
fn spend(view: &View, progress: &CampaignProgress) -> Option<Order> {
    if let Some(order) = replace(view) {
        return Some(order);
    }
    if let Some(order) = upgrade(view, true) {
        return Some(order);
    }
    buy(view, progress).or_else(|| upgrade(view, false))
}

fn core_units(view: &View) -> impl Iterator<Item = &Unit> {
    view.units().filter(|unit| unit.core && unit.side == view.side())
}

fn rename(view: &View, dice: &mut Dice) -> Option<Order> {
    let unit = *dice.pick(&core_units(view).map(|unit| unit.id).collect::<Vec<_>>())?;
    let name = format!("Group {}", dice.below(100));
    dice.chance(1, RENAMES_ONE_IN).then_some(Order::Campaign(CampaignOrder::Name { unit, name }))
}

fn budget(view: &View) -> u32 {
    view.sides[view.side()].prestige.0.saturating_sub(PRESTIGE_RESERVE)
}

/// Replacements for the most experienced unit that needs them. A veteran gets elite ones if that leaves enough for
/// regular ones for all the others.
fn replace(view: &View) -> Option<Order> {
    let worn = || core_units(view).filter(|unit| unit.strength < Strength::FULL);
    let lacking: u32 = worn().map(|unit| unit.kind.cost - unit.value()).sum();
    let unit = worn().max_by_key(|unit| unit.experience)?;
    let elite = unit.stars(view.rules()) > 0 && budget(view) >= unit.kind.cost - unit.value() + lacking / 4;
    Some(Order::Replace { unit: unit.id, elite }).filter(|order| view.check(order).is_ok())
}

fn is_specialist(kind: &UnitType) -> bool {
    kind.has(Trait::Bridging) || kind.has(Trait::Paradrop)
}

/// The upgrade that raises a unit's price by the largest share. With `only_obsolete`, it is for a unit whose type is
/// no longer made.
fn upgrade(view: &View, only_obsolete: bool) -> Option<Order> {
    let mut options = Vec::new();
    for unit in core_units(view) {
        if only_obsolete && purchase::upgrades_for(view, unit).any(|kind| *kind == unit.kind) {
            continue;
        }
        let old_price = unit.kind.cost.max(1);
        for kind in purchase::upgrades_for(view, unit) {
            let abilities = [Trait::Bridging, Trait::Paradrop, Trait::IgnoresEntrenchment];
            let is_worthwhile = kind.cost * 100 >= old_price * (100 + UPGRADE_STEP)
                && abilities.into_iter().all(|ability| kind.has(ability) == unit.kind.has(ability))
                && (kind.movement > 1 || unit.kind.movement <= 1)
                && purchase::upgrade_price(view, unit, kind, None).0 <= budget(view);
            let order = Order::Upgrade { unit: unit.id, to: kind.id.clone(), transport: None };
            if is_worthwhile && view.check(&order).is_ok() {
                options.push((kind.cost * 100 / old_price, order));
            }
        }
    }
    options.into_iter().max_by_key(|&(gain, _)| gain).map(|(_, order)| order)
}

/// Buys a core unit of the class that the core lacks most, compared with the scenario's units that the core replaces.
fn buy(view: &View, progress: &CampaignProgress) -> Option<Order> {
    let step = progress.step()?;
    let battle = progress.campaign.battle(step)?;
    let limit = usize::from(view.scenario.side(view.side()).core_limit);
    let vacancies = limit.saturating_sub(core_units(view).count());
    if vacancies == 0 || view.orders_given() >= MAX_ORDERS_TO_BUY {
        return None;
    }
    let max_price = (2 * budget(view) / (vacancies as u32 + 1)).min(budget(view));

    let replaced = progress.campaign.replaced_units(step).into_iter();
    let replaced: Vec<Class> = replaced.map(|index| battle.placements[index].kind.class).collect();
    let mut classes = [&replaced[..], &[Class::Tank, Class::Infantry]].concat();
    classes.stable_sort_by_key(|&class| {
        let owned = core_units(view).filter(|unit| unit.kind.is(class)).count();
        let expected = replaced.iter().filter(|&&other| other == class).count();
        owned as isize - expected as isize
    });
    classes.into_iter().find_map(|class| buy_in_class(view, class, max_price))
}

/// Buys the dearest type of a class that costs at most `max_price` with its cheapest transport.
fn buy_in_class(view: &View, class: Class, max_price: u32) -> Option<Order> {
    let side = view.side();
    let mut offers = Vec::new();
    for kind in purchase::on_sale(view, side).filter(|kind| kind.is(class) && !is_specialist(kind)) {
        let transport = purchase::transports_for(view, side, kind).min_by_key(|it| it.cost);
        if purchase::price(kind, transport.map(Arc::as_ref)).0 <= max_price {
            offers.push((kind, transport));
        }
    }
    offers.stable_sort_by_key(|(kind, _)| std::cmp::Reverse(kind.cost));

    let army_hex = core_units(view).filter(|unit| unit.layer() == class.layer()).find_map(Unit::hex);
    offers.into_iter().find_map(|(kind, transport)| {
        let mut sites = purchase::sites(view, &purchase::new_unit(view, side, kind)?);
        sites.sort_unstable_by_key(|&site| (army_hex.map(|hex| site.distance(hex)), site));
        // A hidden enemy on a site blocks the purchase without being seen, so each order tries another site.
        let hex = *sites.get(view.orders_given() as usize % sites.len().clamp(1, 4))?;
        let order = Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|it| it.id.clone()) };
        view.check(&order).is_ok().then_some(order)
    })
}
