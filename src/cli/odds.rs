//! `salient odds`.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::table::{comma_list, table};
use super::{CliError, GlobalOptions, output};
use crate::content::schema::{Cost, Domain, Ground, Id, Layer};
use crate::content::{Catalog, Library, SourceFile, Terrain, UnitType, suggestion, write};
use crate::game::rules::classic::combat::{CombatRating, Engagement, Exchange, Odds};
use crate::game::{State, UnitId};

/// Work out the exact odds of one fight at full strength
#[derive(clap::Args)]
pub struct OddsArgs {
    /// The attacker's unit type
    #[arg(long, value_name = "TYPE")]
    attacker: String,
    /// The defender's unit type
    #[arg(long, value_name = "TYPE")]
    defender: String,
    /// The defender's terrain; open ground or open sea if left out
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// The defender's entrenchment level
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=40))]
    entrenchment: u8,
    /// The attacker's experience
    #[arg(long, value_name = "N", default_value_t = 0)]
    attacker_stars: u8,
    /// The defender's experience
    #[arg(long, value_name = "N", default_value_t = 0)]
    defender_stars: u8,
    /// Hexes between the two; if left out, 1, or 0 for a fight that must be overhead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=99))]
    distance: Option<u8>,
}

/// The two unit types of a fight, and where it takes place.
struct FightSetup<'a> {
    attacker: &'a UnitType,
    defender: &'a UnitType,
    terrain: &'a Terrain,
    distance: u8,
}

#[derive(Serialize)]
struct OddsReport<'a> {
    attacker: &'a Id,
    defender: &'a Id,
    terrain: &'a Id,
    distance: u8,
    rugged_defence: f64,
    attacker_first: f64,
    simultaneous: f64,
    defender_first: f64,
    evaded: f64,
    retreat: f64,
    surrender: f64,
    attacker_losses: &'a [f64],
    defender_losses: &'a [f64],
    mean_attacker_losses: f64,
    mean_defender_losses: f64,
}

pub fn run(args: OddsArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let library = options.library()?;
    let catalog = library.catalog()?;
    let setup = FightSetup::chosen(&args, &catalog)?;
    let state = setup.build_state(&args, &catalog, &library)?;
    let [attacker, defender] = [1, 2].map(|id| state.unit(UnitId(id)).expect("the scenario has two units"));
    if defender.entrenchment.level < args.entrenchment {
        let most = defender.entrenchment.level;
        return Err(format!("`{}` can dig in to at most {most}: lower --entrenchment", defender.kind.id).into());
    }
    let engagement = Engagement::of(&state, attacker, defender)
        .map_err(|refusal| format!("`{}` cannot attack `{}`: {refusal}", attacker.kind.id, defender.kind.id))?;

    let odds = engagement.odds();
    let forecast = OddsReport {
        attacker: &setup.attacker.id,
        defender: &setup.defender.id,
        terrain: &setup.terrain.id,
        distance: setup.distance,
        rugged_defence: odds.rugged_defence.min(1.0),
        attacker_first: odds.attacker_first.min(1.0),
        simultaneous: odds.simultaneous.min(1.0),
        defender_first: odds.defender_first.min(1.0),
        evaded: odds.evaded.min(1.0),
        retreat: odds.retreat.min(1.0),
        surrender: odds.surrender.min(1.0),
        attacker_losses: &capped(&odds.attacker_losses),
        defender_losses: &capped(&odds.defender_losses),
        mean_attacker_losses: Odds::mean(&odds.attacker_losses),
        mean_defender_losses: Odds::mean(&odds.defender_losses),
    };
    options.report(&forecast, |_| setup.text(&engagement, &odds))
}

/// A sum of many branches can round to just over 1.
fn capped(chances: &[f64]) -> Vec<f64> {
    chances.iter().map(|chance| chance.min(1.0)).collect()
}

fn unknown<'a>(noun: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    format!("there is no {noun} `{word}`: {}", suggestion(word, known))
}

fn can_enter(kind: &UnitType, terrain: &Terrain) -> bool {
    terrain.costs(kind.moves_as).on(Ground::Dry) != Cost::Barred
}

/// The terrain with the least effect on a fight, among those that a unit can enter.
fn open_terrain<'a>(catalog: &'a Catalog, kind: &UnitType) -> &'a Terrain {
    let usual = if kind.class.domain() == Domain::Sea { "ocean" } else { "clear" };
    let terrains = catalog.terrains().map(|(_, terrain)| terrain);
    let open = terrains.min_by_key(|at| (at.id.as_str() != usual, !can_enter(kind, at), at.features.len()));
    open.expect("there is built-in terrain")
}

impl<'a> FightSetup<'a> {
    fn chosen(args: &OddsArgs, catalog: &'a Catalog) -> Result<Self, String> {
        let kind = |id: &str| {
            let known = catalog.unit_types().map(|kind| kind.id.as_str());
            catalog.unit_type(id).map(Arc::as_ref).ok_or_else(|| unknown("unit type", id, known))
        };
        let attacker = kind(&args.attacker)?;
        let defender = kind(&args.defender)?;
        let overhead = match (attacker.class.layer(), defender.class.layer()) {
            (Layer::Air, Layer::Surface) => true,
            (Layer::Surface, Layer::Air) => attacker.range == 0,
            _ if args.distance == Some(0) => {
                return Err("these two cannot share a hex: use --distance 1 or more".into());
            }
            _ => false,
        };
        let distance = args.distance.unwrap_or(u8::from(!overhead));
        if args.entrenchment > 0 && defender.class.domain() != Domain::Land {
            return Err(format!("`{}` cannot dig in: leave --entrenchment out", defender.id));
        }

        let beneath = if distance == 0 && defender.class.layer() == Layer::Air { attacker } else { defender };
        let named = |id: &String| {
            let known = catalog.terrains().map(|(_, terrain)| terrain.id.as_str());
            catalog.terrain_named(id).map(|id| catalog.terrain(id)).ok_or_else(|| unknown("terrain", id, known))
        };
        let terrain = args.terrain.as_ref().map_or(Ok(open_terrain(catalog, beneath)), named)?;
        if args.terrain.is_some() && !can_enter(beneath, terrain) {
            output::note(format!("warning: `{}` could not move into {}", beneath.id, terrain.id));
        }
        Ok(Self { attacker, defender, terrain, distance })
    }

    /// A battle on a map one hex wide, with open terrain behind the defender for it to retreat to.
    fn build_state(&self, args: &OddsArgs, catalog: &Catalog, library: &Library) -> Result<State, CliError> {
        let distance = usize::from(self.distance);
        let mut column = vec![open_terrain(catalog, self.attacker); distance];
        column.extend([self.terrain, open_terrain(catalog, self.defender)]);
        let mut legend = serde_json::Map::new();
        let symbols = column.iter().map(|terrain| {
            let fresh = Value::from(legend.len().to_string());
            format!("{}\n", legend.entry(terrain.id.as_str()).or_insert(fresh).as_str().unwrap_or_default())
        });
        let grid: String = symbols.collect();

        let rules = &catalog.rules.experience;
        let most = (rules.cap / rules.per_star).min(rules.max_stars.into());
        let experience = |stars: u8| match u16::from(stars) {
            stars if stars > most => Err(format!("a unit has at most {most} stars, not {stars}")),
            stars => Ok(stars * rules.per_star),
        };
        let file = json!({
            "name": "Odds", "date": "1940-06-01", "turns": 1,
            "map": { "grid": grid, "legend": legend },
            "nations": { "attackers": { "name": "Attackers" }, "defenders": { "name": "Defenders" } },
            "sides": {
                "attackers": { "name": "Attackers", "nations": ["attackers"] },
                "defenders": { "name": "Defenders", "nations": ["defenders"] },
            },
            "units": [
                { "type": self.attacker.id, "nation": "attackers", "hex": "0,0",
                  "experience": experience(args.attacker_stars)? },
                { "type": self.defender.id, "nation": "defenders", "hex": format!("0,{distance}"),
                  "experience": experience(args.defender_stars)?, "entrenchment": args.entrenchment },
            ],
        });
        Ok(State::new(library.scenario_from("odds".parse()?, &SourceFile::new("odds", write::document(&file)))?))
    }

    fn text(&self, engagement: &Engagement, odds: &Odds) -> String {
        let Self { attacker, defender, terrain, distance } = self;
        let mut text = format!("{} attacks {} ({}, distance {distance})\n\n", attacker.name, defender.name, terrain.id);
        text += &modifiers("modifiers", &engagement.ordinary);
        if let Some(rugged) = &engagement.rugged {
            text += &format!("\n{}", modifiers("if the defence is rugged", rugged));
        }

        let chances = [
            ("defender evades", odds.evaded),
            ("rugged defence", odds.rugged_defence),
            ("attacker fires first", odds.attacker_first),
            ("both fire at once", odds.simultaneous),
            ("defender fires first", odds.defender_first),
            ("defender retreats", odds.retreat),
            ("defender surrenders", odds.surrender),
        ];
        let possible = chances.into_iter().filter(|&(_, chance)| chance > 0.0);
        text += &format!(
            "\n{}",
            table(["event", ">chance"], possible.map(|(what, chance)| [what.into(), percent(chance)]))
        );

        let losses = [&odds.attacker_losses, &odds.defender_losses];
        let rows = losses[0].iter().zip(losses[1]).enumerate().filter(|(_, (own, theirs))| *own + *theirs > 0.0);
        let rows = rows.map(|(points, (&own, &theirs))| [points.to_string(), percent(own), percent(theirs)]);
        let [own, theirs] = losses.map(|losses| format!("{:.2}", Odds::mean(losses)));
        text + "\n" + &table([">points lost", ">attacker", ">defender"], rows.chain([["mean".into(), own, theirs]]))
    }
}

fn modifiers(title: &str, Exchange { initiative, attack, reply }: &Exchange) -> String {
    let rated = |label: &str, rating: &CombatRating| {
        let terms = rating.terms().iter().enumerate().map(|(index, (reason, value))| match index {
            0 => format!("{reason} {value}"),
            _ => format!("{reason} {value:+}"),
        });
        [label.into(), rating.total().to_string(), comma_list(terms)]
    };
    let mut rows = Vec::new();
    if let Some(initiative) = initiative {
        rows.push(rated("attacker's initiative", &initiative.attacker));
        rows.push(rated("defender's initiative", &initiative.defender));
    }
    for (label, fire) in [("attacker fires", attack), ("defender fires", reply)] {
        let Some(fire) = fire else {
            rows.push([label.into(), "-".into(), "it cannot".into()]);
            continue;
        };
        let (kills, suppresses) = fire.chances();
        let effect = format!("a point kills {} and suppresses {}", percent(kills), percent(suppresses));
        rows.extend([rated(label, &fire.attack), rated("  against", &fire.defence)]);
        rows.push(["  on each roll".into(), format!("{:+}", fire.modifier), effect]);
    }
    table([title, ">", ""], rows)
}

/// A chance as a percentage. It is never rounded to 0% or 100%.
fn percent(chance: f64) -> String {
    match chance * 100.0 {
        0.0 => "-".into(),
        ..0.05 => "<0.1%".into(),
        99.95..99.999_999_9 => ">99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}
