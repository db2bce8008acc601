//! Edits to a map's roads and railways.

use std::collections::BTreeSet;

use super::map::MAP;
use super::toml_patch::{PathSegment, TomlPatch};
use crate::content::schema::Waypoints;
use crate::content::{Scenario, write};
use crate::grid::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum RouteKind {
    Road,
    Railway,
}

impl RouteKind {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Road => "roads",
            Self::Railway => "railways",
        }
    }

    fn routes(self, scenario: &Scenario) -> &[Waypoints] {
        match self {
            Self::Road => &(**scenario).map.roads,
            Self::Railway => &(**scenario).map.railways,
        }
    }

    /// Whether such a route leads from a hex of the map to a neighbour.
    pub fn joins(self, scenario: &Scenario, from: Hex, to: Hex) -> bool {
        let map = &scenario.map;
        let Some(direction) = from.direction_to(to).filter(|_| map.size().contains(from)) else { return false };
        match self {
            Self::Road => map.road_leads(from, direction),
            Self::Railway => map.railway_leads(from, direction),
        }
    }
}

pub fn add(patch: &mut TomlPatch, scenario: &Scenario, kind: RouteKind, from: Hex, to: Hex) -> Option<()> {
    let route = Waypoints(vec![from, to]);
    let exists = |(a, b): (Hex, Hex)| kind.joins(scenario, a, b);
    if route.links().filter(|&(hex, _)| scenario.map.size().contains(hex)).all(exists) {
        return Some(());
    }
    match kind.routes(scenario).iter().rposition(|route| route.0.last() == Some(&from)) {
        Some(index) => {
            let span = patch.span(&[MAP, PathSegment::Key(kind.key()), PathSegment::Item(index)])?;
            let end = span.start + patch.text[span].trim_end_matches(['"', '\'']).trim_end().len();
            patch.text.insert_str(end, &format!(" {to}"));
            Some(())
        }
        None => patch.push(&[MAP], kind.key(), &write::inline(&route)),
    }
}

pub fn remove(patch: &mut TomlPatch, scenario: &Scenario, kind: RouteKind, links: &[(Hex, Hex)]) -> Option<()> {
    let lifted: BTreeSet<(Hex, Hex)> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    for (index, route) in kind.routes(scenario).iter().enumerate().rev() {
        if route.links().any(|link| lifted.contains(&link)) {
            let pieces: Vec<String> = remaining_stretches(route, &lifted).iter().map(write::inline).collect();
            patch.replace_item(&[MAP, PathSegment::Key(kind.key())], index, &pieces)?;
        }
    }
    Some(())
}

/// The stretches of a route that remain when some of its links are removed. They keep its waypoints.
fn remaining_stretches(route: &Waypoints, lifted: &BTreeSet<(Hex, Hex)>) -> Vec<Waypoints> {
    let mut pieces: Vec<Vec<Hex>> = Vec::new();
    for leg in route.0.windows(2) {
        for mut stretch in leg[0].line_to(leg[1]).chunk_by(|&a, &b| !lifted.contains(&(a, b))) {
            if pieces.last().and_then(|piece| piece.last()) != stretch.first() {
                pieces.push(vec![stretch[0]]);
            }
            // Part of a straight line may differ from the straight line between that part's ends, so it may need more
            // waypoints.
            while let Some(end) = (1..stretch.len()).rfind(|&end| stretch[0].line_to(stretch[end]) == stretch[..=end]) {
                if let Some(piece) = pieces.last_mut() {
                    piece.push(stretch[end]);
                }
                stretch = &stretch[end..];
            }
        }
    }
    pieces.into_iter().filter(|piece| piece.len() > 1).map(Waypoints).collect()
}
