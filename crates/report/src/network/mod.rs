//! The network of the top rules: groups of labelled boxes, joined by arrows.

mod layout;

use std::collections::HashMap;

use cooccur_patterns::Patterns;
use plotters::style::RGBColor;
use rayon::prelude::*;

use crate::plot::LiftScale;
use crate::rule::{Rule, Side};
use crate::text::times;
pub(crate) use layout::BOX;
use layout::Spot;

// More than this cannot be taken in at a glance.
const MOST_LINKS: usize = 44;
const MOST_GROUPS: usize = 12;
const MOST_BOXES_IN_GROUP: usize = 9;

const MARGIN: f64 = 4.0;
const ARROWHEAD: f64 = 11.0;

/// Sides of rules that are connected, laid out in a picture of their own.
pub(crate) struct Group {
    pub width: f64,
    pub height: f64,
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

/// A box, by its upper left corner.
pub(crate) struct Node {
    pub corner: Spot,
    pub side: Side,
}

/// A rule, or a rule and its mirror.
pub(crate) struct Arrow {
    pub from: Spot,
    pub to: Spot,
    pub middle: Spot,
    /// The corners of each arrowhead, as SVG lists points.
    pub heads: Vec<String>,
    pub width: f64,
    pub colour: String,
    pub lift: String,
    pub tooltip: String,
}

/// The rules between two sides.
struct Link {
    ends: [usize; 2],
    rule: Rule,
    mirror: Option<Rule>,
}

/// Draws the first of the shortest rules, leaving out those that would crowd a group.
pub(crate) fn network(rules: &Patterns, shown: usize, scale: LiftScale) -> Vec<Group> {
    let graph = Graph::of_first(rules, shown);
    let most_baskets =
        graph.links.iter().map(|link| link.rule.counts.both).max().unwrap_or(1).max(1);
    let mut groups = graph.group_of.clone();
    groups.sort_unstable();
    groups.dedup();
    groups.sort_by_key(|&group| std::cmp::Reverse(graph.members(group).count()));
    groups.par_iter().map(|&group| graph.draw(group, most_baskets, scale)).collect()
}

#[derive(Default)]
struct Graph {
    sides: Vec<Side>,
    numbers: HashMap<Side, usize>,
    /// For each side, the first side of its group.
    group_of: Vec<usize>,
    links: Vec<Link>,
}

impl Graph {
    fn of_first(rules: &Patterns, shown: usize) -> Self {
        let shortest = rules.iter().take(shown).map(|rule| rule.length()).min();
        let mut graph = Self::default();
        for rule in rules.iter().take(shown).filter(|rule| Some(rule.length()) == shortest) {
            graph.offer(Rule::new(rules, rule));
        }
        graph
    }

    fn offer(&mut self, rule: Rule) {
        let known = [&rule.lhs, &rule.rhs].map(|side| self.numbers.get(side).copied());
        let is_mirror = |link: &&mut Link| known == [Some(link.ends[1]), Some(link.ends[0])];
        if let Some(link) = self.links.iter_mut().find(is_mirror) {
            link.mirror = Some(rule);
        } else if self.has_room(known.map(|side| side.map(|side| self.group_of[side]))) {
            let ends = [&rule.lhs, &rule.rhs].map(|side| self.number(side));
            let [a, b] = ends.map(|side| self.group_of[side]);
            for group in self.group_of.iter_mut().filter(|group| **group == a.max(b)) {
                *group = a.min(b);
            }
            self.links.push(Link { ends, rule, mirror: None });
        }
    }

    /// Whether a link fits between two groups, where `None` is a side that is not drawn yet.
    fn has_room(&self, groups: [Option<usize>; 2]) -> bool {
        let size = |group: Option<usize>| group.map_or(1, |group| self.members(group).count());
        self.links.len() < MOST_LINKS
            && match groups {
                [None, None] => {
                    let firsts = self.group_of.iter().enumerate().filter(|(side, at)| side == *at);
                    firsts.count() < MOST_GROUPS
                }
                [Some(a), Some(b)] if a == b => 2 * self.links_of(a).count() < 3 * size(Some(a)),
                [a, b] => size(a) + size(b) <= MOST_BOXES_IN_GROUP,
            }
    }

    fn number(&mut self, side: &Side) -> usize {
        *self.numbers.entry(side.clone()).or_insert_with(|| {
            self.group_of.push(self.sides.len());
            self.sides.push(side.clone());
            self.sides.len() - 1
        })
    }

    fn members(&self, group: usize) -> impl Iterator<Item = usize> {
        (0..self.sides.len()).filter(move |&side| self.group_of[side] == group)
    }

    fn links_of(&self, group: usize) -> impl Iterator<Item = &Link> {
        self.links.iter().filter(move |link| self.group_of[link.ends[0]] == group)
    }

    fn draw(&self, group: usize, most_baskets: u32, scale: LiftScale) -> Group {
        let members: Vec<usize> = self.members(group).collect();
        let within = |side: usize| members.partition_point(|&member| member < side);
        let ends: Vec<_> = self.links_of(group).map(|link| link.ends.map(within)).collect();
        let corners: Vec<Spot> = (layout::place(members.len(), &ends).iter())
            .map(|spot| spot.moved(MARGIN, MARGIN))
            .collect();
        let centre = |node: usize| corners[node].moved(BOX.x / 2.0, BOX.y / 2.0);
        let arrow = |(link, ends): (&Link, &[usize; 2])| {
            let weight = f64::from(link.rule.counts.both) / f64::from(most_baskets);
            link.arrow(ends.map(centre), 1.0 + 4.0 * weight.sqrt(), scale)
        };
        Group {
            width: corners.iter().map(|spot| spot.x).fold(0.0, f64::max) + BOX.x + MARGIN,
            height: corners.iter().map(|spot| spot.y).fold(0.0, f64::max) + BOX.y + MARGIN,
            arrows: self.links_of(group).zip(&ends).map(arrow).collect(),
            nodes: (members.iter().zip(&corners))
                .map(|(&side, &corner)| Node { corner, side: self.sides[side].clone() })
                .collect(),
        }
    }
}

impl Link {
    fn arrow(&self, [from, to]: [Spot; 2], width: f64, scale: LiftScale) -> Arrow {
        let length = from.distance(to);
        let (dx, dy) = ((to.x - from.x) / length, (to.y - from.y) / length);
        let at = |along: f64, across: f64| {
            from.moved(along * dx - across * dy, along * dy + across * dx).rounded()
        };
        let edge = 2.0 + (BOX.x / 2.0 / dx.abs()).min(BOX.y / 2.0 / dy.abs());
        let head = |tip: f64, base: f64| {
            let spread = 3.5 + width / 2.0;
            let corners = [at(tip, 0.0), at(base, spread), at(base, -spread)];
            corners.map(|spot| format!("{},{}", spot.x, spot.y)).join(" ")
        };
        let mut heads = vec![head(length - edge, length - edge - ARROWHEAD)];
        let mut tooltip = self.rule.sentence();
        if let Some(mirror) = &self.mirror {
            heads.push(head(edge, edge + ARROWHEAD));
            tooltip = format!("{tooltip}\n{}", mirror.sentence());
        }
        let RGBColor(red, green, blue) = scale.colour(self.rule.counts.lift());
        Arrow {
            from: at(if self.mirror.is_some() { edge + ARROWHEAD - 1.0 } else { 0.0 }, 0.0),
            to: at(length - edge - ARROWHEAD + 1.0, 0.0),
            middle: at(length / 2.0, 0.0),
            heads,
            width: (width * 10.0).round() / 10.0,
            colour: format!("#{red:02x}{green:02x}{blue:02x}"),
            lift: times(self.rule.counts.lift()),
            tooltip,
        }
    }
}
