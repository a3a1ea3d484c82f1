//! Runs the arrows through the gutters between columns, so that none crosses a box.
//!
//! There are four columns (the stacks, the heap's two, and the other areas) and so three gutters.
//! An arrow leaves its line for the nearest gutter and follows a lane up or down it. It enters its
//! target from the side, or, if a column lies in between, passes over that row and enters from above.
//! Arrows to one target share a lane.

use std::ops::Range;

use indexmap::IndexMap;

use super::cards::Pointer;
use super::{Arrow, Point};

pub const STACKS: usize = 0;
pub const OTHERS: usize = 3;
pub const GUTTERS: usize = 3;

const LANE_WIDTH: i32 = 8;
/// The room between a gutter's outer lanes and the cards, enough for an arrow's head.
const VERGE: i32 = 12;
/// Two unrelated horizontal runs stay this far apart.
const CLEARANCE: i32 = 4;
/// How far inside its card an arrow's dot lies.
pub const DOT_INSET: i32 = 8;

/// The line that an arrow starts from.
pub struct Port {
    pub column: usize,
    pub y: i32,
    pub pointer: Pointer,
}

/// The card of an object.
#[derive(Clone)]
pub struct Target {
    pub column: usize,
    pub rows: Range<i32>,
}

/// All the arrows from one column to one target.
struct Net {
    column: usize,
    target: Target,
    ports: Vec<Port>,
    /// Where it leaves the gutter.
    exit: i32,
    lane: i32,
}

impl Net {
    fn gutter(&self) -> usize {
        self.column.min(GUTTERS - 1)
    }

    fn enters_from_above(&self) -> bool {
        self.target.column != self.gutter() && self.target.column != self.gutter() + 1
    }

    fn span(&self) -> Range<i32> {
        let heights = || self.ports.iter().map(|port| port.y).chain([self.exit]);
        heights().min().unwrap_or_default()..heights().max().unwrap_or_default()
    }

    /// The heights at which it could leave the gutter, the best first.
    fn exits(&self) -> Vec<i32> {
        let Range { start: top, end: bottom } = self.target.rows;
        if self.enters_from_above() {
            return vec![top - 11, top - 15, top - 19];
        }
        let sides = top + 6..bottom - 5;
        let level = self
            .ports
            .iter()
            .map(|port| port.y)
            .filter(|y| self.column != self.target.column && sides.contains(y));
        level.chain([top + 12]).chain(sides.clone().step_by(2)).collect()
    }
}

pub struct Routes {
    nets: Vec<Net>,
    /// For each column, the lanes that its arrows need.
    lanes: [i32; 4],
}

impl Routes {
    pub fn plan(ports: Vec<Port>, targets: &IndexMap<String, Target>) -> Routes {
        let mut by_target = IndexMap::<_, Net>::new();
        for port in ports {
            let (column, target) = (port.column, targets[&port.pointer.target].clone());
            let key = (column, port.pointer.target.clone(), port.pointer.is_incoming);
            by_target
                .entry(key)
                .or_insert(Net { column, target, ports: Vec::new(), exit: 0, lane: 0 })
                .ports
                .push(port);
        }
        let mut routes = Routes { nets: by_target.into_values().collect(), lanes: [0; 4] };
        routes.choose_exits();
        routes.choose_lanes();
        routes
    }

    fn choose_exits(&mut self) {
        for index in 0..self.nets.len() {
            let net = &self.nets[index];
            let neighbours = self.nets.iter().enumerate().filter(|&(other, _)| other != index);
            let mut busy = Vec::new();
            for (other, neighbour) in neighbours {
                let shares_gutter = neighbour.gutter() == net.gutter();
                busy.extend(neighbour.ports.iter().map(|port| port.y).filter(|_| shares_gutter));
                let could_meet = shares_gutter || neighbour.enters_from_above();
                busy.extend((other < index && could_meet).then_some(neighbour.exit));
            }
            let exits = net.exits();
            let clear =
                exits.iter().find(|&&y| busy.iter().all(|other| (y - other).abs() >= CLEARANCE));
            self.nets[index].exit = *clear.unwrap_or(&exits[0]);
        }
    }

    /// Short nets take the lanes nearest to their column.
    fn choose_lanes(&mut self) {
        self.nets.sort_by_key(|net| net.span().len());
        for index in 0..self.nets.len() {
            let (earlier, [net, ..]) = self.nets.split_at_mut(index) else { break };
            let (span, column) = (net.span(), net.column);
            let is_near = |other: Range<i32>| {
                other.start < span.end + LANE_WIDTH && span.start < other.end + LANE_WIDTH
            };
            let rivals =
                earlier.iter().filter(|other| other.column == column && is_near(other.span()));
            let used: Vec<i32> = rivals.map(|other| other.lane).collect();
            net.lane = (0..).find(|lane| !used.contains(lane)).expect("lanes never run out");
            self.lanes[column] = self.lanes[column].max(net.lane + 1);
        }
    }

    /// The room that the lanes of a gutter need.
    pub fn width(&self, gutter: usize) -> i32 {
        let lanes: i32 =
            self.lanes[gutter..if gutter + 1 == GUTTERS { 4 } else { gutter + 1 }].iter().sum();
        2 * VERGE + LANE_WIDTH * (lanes - 1).max(0)
    }

    /// `cards` gives each column's left and right edge, and `gutters` each gutter's.
    pub fn arrows(&self, cards: &[Range<i32>; 4], gutters: &[Range<i32>; GUTTERS]) -> Vec<Arrow> {
        let mut arrows = Vec::new();
        for net in &self.nets {
            let (gutter, target) = (&gutters[net.gutter()], &cards[net.target.column]);
            let (dot, edge, lane) = match net.column {
                OTHERS => (
                    cards[OTHERS].start + DOT_INSET,
                    cards[OTHERS].start,
                    gutter.end - VERGE - LANE_WIDTH * net.lane,
                ),
                column => (
                    cards[column].end - DOT_INSET,
                    cards[column].end,
                    gutter.start + VERGE + LANE_WIDTH * net.lane,
                ),
            };
            let near_side = if lane < target.start { target.start } else { target.end };
            let entry = match net.enters_from_above() {
                true => {
                    let inset = if net.column == OTHERS { 36 } else { 22 };
                    let x = near_side + if lane < target.start { inset } else { -inset };
                    vec![(x, net.exit), (x, net.target.rows.start)]
                }
                false => vec![(near_side, net.exit)],
            };
            for Port { y, pointer, .. } in &net.ports {
                let start = (if pointer.is_incoming { edge } else { dot }, *y);
                let corners =
                    [start, (lane, *y), (lane, net.exit)].into_iter().chain(entry.iter().copied());
                let mut points: Vec<Point> = corners.map(|(x, y)| Point { x, y }).collect();
                points.dedup();
                if pointer.is_incoming {
                    points.reverse();
                }
                arrows.push(Arrow { points, dashed: pointer.is_weak });
            }
        }
        arrows
    }
}
