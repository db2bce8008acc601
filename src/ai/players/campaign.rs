//! Takes any computer player through a campaign: it makes the choices and refits the core, and leaves the battles to it.

use std::sync::Arc;

use crate::ai::{Bot, Player, dice_for};
use crate::content::schema::{Class, Trait};
use crate::content::{Scenario, UnitType};
use crate::dice::Dice;
use crate::game::rules::campaign::{self, CampaignOrder, CampaignProgress};
use crate::game::rules::classic::purchase;
use crate::game::{Order, Strength, Unit, View};

/// The prestige that is kept back for replacements during the battle.
const PRESTIGE_RESERVE: u32 = 100;
/// New equipment must be dearer than the old by this percentage to be worth its price.
const UPGRADE_STEP: u32 = 20;
/// A course may cost at most this share of the purse, in percent.
const MAX_CHOICE_COST_PERCENT: u64 = 60;
/// The random player renames a unit in one of so many orders while it deploys.
const RENAMES_ONE_IN: u32 = 40;

pub(crate) struct CampaignBot {
    player: Player,
    seed: u64,
    /// Each battle has a fresh commander, so none need expect the map to change.
    battle: Option<(Arc<Scenario>, Box<dyn Bot>)>,
}

impl CampaignBot {
    pub fn new(player: Player, seed: u64) -> Self {
        Self { player, seed, battle: None }
    }
}

impl Bot for CampaignBot {
    fn order(&mut self, view: &View) -> Order {
        let staff_work = match view.campaign() {
            Some(progress) if view.is_between_battles() => Some(choose_branch(progress, self.seed)),
            Some(_) if !campaign::is_refitting(view, view.side()) => None,
            Some(_) if self.player == Player::Random => rename(view, &mut dice_for(view, !self.seed)),
            Some(progress) => replace(view)
                .or_else(|| upgrade(view, true))
                .or_else(|| buy(view, progress))
                .or_else(|| upgrade(view, false)),
            None => None,
        };
        staff_work.unwrap_or_else(|| {
            self.battle.take_if(|(battle, _)| !Arc::ptr_eq(battle, &view.scenario));
            self.battle =
                self.battle.take().or_else(|| Some((view.scenario.clone(), self.player.battle_bot(self.seed)?)));
            self.battle.as_mut().map_or(Order::End, |(_, commander)| commander.order(view))
        })
    }
}

/// Any course that it can well afford, so that a run of games tries them all.
fn choose_branch(progress: &CampaignProgress, seed: u64) -> Order {
    let choices = progress.step().map_or(&[][..], |step| &step.choices);
    let budget = u64::from(progress.prestige.0) * MAX_CHOICE_COST_PERCENT / 100;
    let open: Vec<u8> = (1..).zip(choices).filter(|(_, it)| u64::from(it.cost) <= budget).map(|(n, _)| n).collect();
    let chosen = Dice::stream(!seed, progress.path.len() as u64).pick(&open).copied();
    chosen.map_or(Order::End, |number| Order::Campaign(CampaignOrder::Choose(number)))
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

/// Veterans get elite replacements for as long as the purse could still pay for everybody's regular ones.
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

/// The best step up for the price. With `obsolete`, only for a unit whose type is no longer made.
fn upgrade(view: &View, obsolete: bool) -> Option<Order> {
    let units =
        core_units(view).filter(|unit| !obsolete || purchase::upgrades_for(view, unit).all(|kind| *kind != unit.kind));
    let offers = units.flat_map(|unit| purchase::upgrades_for(view, unit).map(move |kind| (unit, kind)));
    let sound = offers.filter(|(unit, kind)| {
        let keeps = |skill| kind.has(skill) == unit.kind.has(skill);
        kind.cost * 100 >= unit.kind.cost.max(1) * (100 + UPGRADE_STEP)
            && [Trait::Bridging, Trait::Paradrop, Trait::IgnoresEntrenchment].into_iter().all(keeps)
            && (kind.movement > 1 || unit.kind.movement <= 1)
            && purchase::upgrade_price(view, unit, kind, None).0 <= budget(view)
    });
    let orders = sound.map(|(unit, kind)| {
        (
            kind.cost * 100 / unit.kind.cost.max(1),
            Order::Upgrade { unit: unit.id, to: kind.id.clone(), transport: None },
        )
    });
    orders.filter(|(_, order)| view.check(order).is_ok()).max_by_key(|&(gain, _)| gain).map(|(_, order)| order)
}

/// Fills the core up, with the class that it most lacks against the units that it replaced.
fn buy(view: &View, progress: &CampaignProgress) -> Option<Order> {
    let side = view.side();
    let step = progress.step()?;
    let battle = progress.campaign.battle(step)?;
    let posts: Vec<_> =
        progress.campaign.replaced_units(step).into_iter().map(|post| &battle.placements[post]).collect();
    let vacancies =
        usize::from(view.scenario.side(side).core_limit).checked_sub(core_units(view).count()).filter(|&n| n > 0)?;
    let share = (2 * budget(view) / (vacancies as u32 + 1)).min(budget(view));
    let mut classes: Vec<Class> =
        posts.iter().map(|post| post.kind.class).chain([Class::Tank, Class::Infantry]).collect();
    classes.sort_by_key(|&class| {
        core_units(view).filter(|unit| unit.kind.is(class)).count() as isize
            - posts.iter().filter(|it| it.kind.is(class)).count() as isize
    });
    classes.into_iter().find_map(|class| {
        let offers = purchase::on_sale(view, side).filter(|kind| kind.is(class) && !is_specialist(kind));
        let mut offers: Vec<_> =
            offers.map(|kind| (kind, purchase::transports_for(view, side, kind).min_by_key(|it| it.cost))).collect();
        offers.retain(|(kind, transport)| purchase::price(kind, transport.map(Arc::as_ref)).0 <= share);
        offers.sort_by_key(|(kind, _)| std::cmp::Reverse(kind.cost));
        offers.into_iter().find_map(|(kind, transport)| {
            let near = core_units(view).filter(|unit| unit.layer() == class.layer()).find_map(Unit::hex);
            let sites = purchase::sites(view, &purchase::new_unit(view, side, kind)?);
            // A hidden enemy on the site foils the purchase unseen, so the site changes with every order.
            let mut sites: Vec<_> =
                sites.into_iter().map(|site| (near.map(|near| site.distance(near)), site)).collect();
            sites.sort_unstable();
            let (_, hex) = sites.get(view.orders_given() as usize % sites.len().clamp(1, 4))?;
            let order = Order::Buy { model: kind.id.clone(), hex: *hex, transport: transport.map(|it| it.id.clone()) };
            (view.check(&order).is_ok() && view.orders_given() < 500).then_some(order)
        })
    })
}
