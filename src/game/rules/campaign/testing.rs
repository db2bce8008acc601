//! A tiny campaign for tests.

use crate::content::{Diagnostics, Library, War};

/// One row of hexes. The Germans win outright by taking 3,0 on turn 1, win narrowly by holding it
/// after turn 2, and otherwise lose.
pub const FIELD: &str = "name = 'Field'
date = 1940-06-01
turns = 2
victory = [
  { side = 'axis', grade = 'major', hold = ['3,0'], by_turn = 1 },
  { side = 'axis', hold = ['3,0'] },
  { side = 'allies' },
]
places = [{ hex = '0,0', name = 'Home', nation = 'germany' }, { hex = '3,0', name = 'Prize', nation = 'france' }]
units = [
  { type = 'panzer_2', hex = '1,0', name = 'Stand-in', formation = 'van' },
  { type = 'german_infantry', hex = '0,0', name = 'Foot', formation = 'van' },
  { type = 'german_infantry', hex = '0,2', name = 'Auxiliary' },
  { type = 'french_infantry', hex = '11,2', name = 'Picket' },
]
map.grid = '''
C..C........
............
............'''
sides.allies = { name = 'Allies', nations = ['france'] }
sides.axis = { name = 'Axis', nations = ['germany', 'italy'], prestige = 77 }
first = 'axis'
formations.van = { name = 'Vanguard' }
rules.prestige.capture = 0
unit_types.panzer_3e = { cost = 120, movement = 5 }
unit_types.panzer_4d = { cost = 180 }
unit_types.german_infantry = { cost = 72 }
";

/// `first` leads to the choice `fork` on a major victory, to `second` on a minor one, and to `ruin` on a defeat.
pub const WAR: &str = "name = 'Little war'
nations = ['germany']
prestige = 300
core = [
  { type = 'panzer_3e', name = 'Hammer', experience = 150, formation = 'fist' },
  { type = 'german_infantry', name = 'Bolt', transport = 'opel_blitz' },
]
formations.group = { name = 'Battle group', commander = 'adler' }
formations.fist = { name = 'Fist', parent = 'group' }
commanders.adler = { name = 'Adler', ability = 'gifted' }
commanders.berg = { name = 'Berg' }

[steps.first]
scenario = 'field'
briefing = 'Take the prize.'
replaces = ['van']
core_limit = 3
major = { next = 'fork', prestige = 500, debriefing = 'Splendid.' }
minor = { next = 'second', prestige = 200, debriefing = 'Adequate.' }
defeat = { next = 'ruin', debriefing = 'Dismal.' }

[steps.fork]
title = 'The fork'
briefing = 'Which way?'
choices = [
  { text = 'Buy the peace', next = 'glory', cost = 700 },
  { text = 'March on', next = 'second' },
  { text = 'Buy the moon', next = 'glory', cost = 9000 },
]

[steps.second]
scenario = 'field'
title = 'Field again'
replaces = ['van']
joins = [{ type = 'panzer_4d', experience = 100 }]
minor = { next = 'glory' }
defeat = { next = 'ruin' }

[steps.glory]
title = 'Glory'
briefing = 'Bells ring.'
ending = 'major'

[steps.ruin]
ending = 'defeat'
";

/// The campaign `war`, in a mod that also holds the scenario `field`.
pub fn war(campaign: &str, field: &str) -> Result<War, Diagnostics> {
    library(campaign, field).war("war")
}

pub fn library(campaign: &str, field: &str) -> Library {
    Library::builtin().with_files(&[("campaigns/war.toml", campaign), ("scenarios/field.toml", field)])
}
