//! A small bot that plays against a built-in player: `cargo run --release --example bot -- sedan greedy game.toml`

use salient::{Bot, Computer, Error, Game, Hex, Order, Side, Unit, View};

/// Makes every attack that should deal more than it costs, and marches on the nearest objective.
struct Charger;

impl Bot for Charger {
    fn order(&mut self, view: &View) -> Order {
        let army: Vec<Unit> = view.units().into_iter().filter(|unit| unit.side() == view.side()).collect();
        best_attack(view, &army).or_else(|| army.iter().find_map(|unit| advance(view, unit))).unwrap_or(Order::end())
    }
}

fn best_attack(view: &View, army: &[Unit]) -> Option<Order> {
    let attacks = army.iter().flat_map(|unit| view.attacks(unit.id()));
    let gains = attacks.map(|attack| {
        let odds = attack.odds();
        (odds.mean_defender_losses() - odds.mean_attacker_losses(), attack.order())
    });
    gains.filter(|(gain, _)| *gain > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order)
}

fn advance(view: &View, unit: &Unit) -> Option<Order> {
    let wanted = view.places().into_iter().filter(|place| place.is_objective() && place.owner() != Some(view.side()));
    let goals: Vec<Hex> = wanted.map(|place| place.hex()).collect();
    let distance = |hex: &Hex| goals.iter().map(|goal| goal.distance(*hex)).min();
    let from = unit.hex()?;
    let to = view.moves(unit.id()).into_iter().min_by_key(distance)?;
    (distance(&to) < distance(&from)).then(|| Order::move_to(unit.id(), to))
}

fn main() -> Result<(), Error> {
    let mut args = std::env::args().skip(1);
    let scenario = args.next().unwrap_or("sedan".into());
    let opponent = args.next().unwrap_or("greedy".into());
    let mut game = Game::start(&scenario, 1)?;
    let outcome = game.play(&mut Charger, &mut Computer::new(&opponent, 1)?)?;
    let result = match outcome.winner() {
        Some(Side::First) => "beat",
        Some(Side::Second) => "lost to",
        None => "drew with",
    };
    println!("The bot {result} {opponent} after {} orders.", game.orders().len());
    args.next().map_or(Ok(()), |path| game.save(path))
}
