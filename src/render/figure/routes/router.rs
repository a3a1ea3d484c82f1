//! The grid between the boxes: what each step on it costs, and the search for the cheapest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Approach, CARE_ALONE, DOWN, HEADINGS, LEFT, Path, RIGHT, Routes, Terrain, Wanted, errand,
    heading, stub,
};
use crate::render::figure::face::Side;
use crate::render::figure::shape::{GRID, grid_down, grid_near, grid_up, point};
use crate::render::figure::{Point, Rect};

const STEP: u32 = 10;
const BEND: u32 = 40;
const CROSSING_A_STRUCTURE: u32 = 900;
/// Between loose arrows. One that leads into a structure goes as far round as a part of it would.
const CROSSING: u32 = 180;
/// The most that they share out among them: where there are many, a detour is harder to follow.
const CROSSINGS: u32 = 3000;
const CHEAPEST_CROSSING: u32 = 30;
/// For each step along an area's edge.
const ON_A_BORDER: u32 = 12;
/// For each step along an arrow to the same object, and along any other.
const MERGED: u32 = 20;
/// So many arrows to one object are better merged.
const THRONG: usize = 4;
const OVERLAID: u32 = 1500;
/// So that there is always a path.
const THROUGH_A_BOX: u32 = 50_000;

/// In a hurry, an arrow heads for its target so many times more eagerly, and minds crossings less.
const HASTE: u32 = 6;
const RUSH: u32 = 100;

/// A point of the grid. Its pairs are for passing it level and upright.
#[derive(Default, Clone, Copy)]
struct Spot {
    is_solid: bool,
    is_by_a_slant: bool,
    borders: [bool; 2],
    arrows: [Option<u16>; 2],
}

pub struct Router<'a> {
    wanted: &'a [Wanted],
    /// What each arrow pays for a step along another to its target.
    merging: Vec<u32>,
    /// What each pays for crossing a loose arrow, if it is one itself.
    crossing: Vec<u32>,
    size: Point,
    spots: Vec<Spot>,
    /// For each spot and heading, the best cost so far (0 if none) and the heading before.
    best: Vec<(u32, u8)>,
    pub visits: usize,
    /// After so many visits, a good path will do.
    care: usize,
}

fn heading_of(step: Point) -> usize {
    HEADINGS.iter().position(|&it| it == step).expect("a path moves by single steps")
}

/// How many steps a point is from a box, across and up or down.
fn distance(at: Point, to: Rect) -> Point {
    let (x, y) = (at.x * GRID, at.y * GRID);
    point(
        (to.x - x).max(x - to.right()).max(0) / GRID,
        (to.y - y).max(y - to.bottom()).max(0) / GRID,
    )
}

impl<'a> Router<'a> {
    pub fn new(terrain: &'a Terrain, care: usize) -> Router<'a> {
        let size = point(terrain.width / GRID + 1, terrain.height / GRID + 1);
        let count = (size.x * size.y) as usize;
        let (spots, best) = (vec![Spot::default(); count], vec![(0, 0); 4 * count]);
        let mut arriving = FxHashMap::<Rect, usize>::default();
        terrain.wanted.iter().for_each(|it| *arriving.entry(it.target).or_default() += 1);
        let merging =
            terrain.wanted.iter().map(|it| if arriving[&it.target] < THRONG { MERGED } else { 0 });
        let loose = terrain.wanted.iter().filter(|it| it.approach == Approach::Loose).count();
        let inner = terrain.wanted.iter().filter(|it| it.approach != Approach::Loose);
        let inner: FxHashSet<Rect> = inner.map(|it| it.target).collect();
        let crossing = terrain.wanted.iter().map(|it| {
            let most = match () {
                _ if arriving[&it.target] >= THRONG => CHEAPEST_CROSSING,
                _ if inner.contains(&it.target) => CROSSING_A_STRUCTURE,
                _ => CROSSING,
            };
            (CROSSINGS / loose.max(1) as u32).clamp(CHEAPEST_CROSSING, most)
        });
        let crossing = crossing.collect();
        let mut router = Router {
            crossing,
            wanted: &terrain.wanted,
            merging: merging.collect(),
            size,
            spots,
            best,
            visits: 0,
            care,
        };
        for solid in terrain.solids.iter().map(|it| it.grown(2, 2)) {
            for y in grid_up(solid.y) / GRID..=grid_down(solid.bottom()) / GRID {
                for x in grid_up(solid.x) / GRID..=grid_down(solid.right()) / GRID {
                    router.spot(point(x, y)).is_solid = true;
                }
            }
        }
        for border in &terrain.borders {
            let [left, top, right, bottom] =
                [border.x, border.y, border.right(), border.bottom()].map(|it| it / GRID);
            for at in (left..=right).flat_map(|x| [point(x, top), point(x, bottom)]) {
                router.spot(at).borders[0] = true;
            }
            for at in (top..=bottom).flat_map(|y| [point(left, y), point(right, y)]) {
                router.spot(at).borders[1] = true;
            }
        }
        router
    }

    /// About how many grid points it has dealt with.
    pub fn work(&self) -> usize {
        self.visits + self.spots.len() / 16
    }

    fn index(&self, at: Point) -> usize {
        (at.y * self.size.x + at.x) as usize
    }

    fn spot(&mut self, at: Point) -> &mut Spot {
        let index = self.index(at);
        &mut self.spots[index]
    }

    pub fn mark_slant(&mut self, points: &[Point]) {
        for ends in points.windows(2) {
            let span = ends[1] - ends[0];
            let steps = span.x.abs().max(span.y.abs()) / 3 + 1;
            for step in 0..=steps {
                let at = ends[0] + point(span.x * step / steps, span.y * step / steps);
                self.spot(point(grid_near(at.x) / GRID, grid_near(at.y) / GRID)).is_by_a_slant =
                    true;
            }
        }
    }

    pub fn mark(&mut self, arrow: usize, path: &[Point]) {
        for ends in path.windows(2) {
            let axis = heading_of(ends[1] - ends[0]) % 2;
            for &at in ends {
                self.spot(at).arrows[axis].get_or_insert(arrow as u16);
            }
        }
    }

    fn lift(&mut self, arrow: usize, path: &[Point]) {
        for &at in path {
            for owner in &mut self.spot(at).arrows {
                owner.take_if(|it| usize::from(*it) == arrow);
            }
        }
        self.mark(arrow, &path[..2]);
    }

    /// Gives an arrow the right of way over those that it meets, if that is better for them all.
    pub fn reconsider(&mut self, arrow: usize, paths: &mut [Path]) {
        let met = paths[arrow].iter().flat_map(|&at| self.spots[self.index(at)].arrows).flatten();
        let mut party = vec![arrow];
        for other in met.map(usize::from) {
            party.extend((!party.contains(&other)).then_some(other));
        }
        if party.len() == 1 {
            return;
        }
        let mut before = 0;
        for &it in &party {
            self.lift(it, &paths[it]);
            before += self.price(it, &paths[it]);
        }
        let laid: Vec<(Path, u32)> = party.iter().map(|&it| self.lay(it)).collect();
        let is_better = laid.iter().map(|it| it.1).sum::<u32>() < before;
        for (&it, (path, _)) in party.iter().zip(laid) {
            if is_better { paths[it] = path } else { self.lift(it, &path) }
        }
        party.iter().for_each(|&it| self.mark(it, &paths[it]));
    }

    pub fn price(&self, arrow: usize, path: &[Point]) -> u32 {
        let step = |it: &[Point]| {
            self.step(arrow, it[1], heading_of(it[1] - it[0]), heading_of(it[2] - it[1]))
        };
        path.windows(3).map(step).sum()
    }

    /// The cost of leaving a point by the heading `onward`, having come by `came`.
    fn step(&self, arrow: usize, at: Point, came: usize, onward: usize) -> u32 {
        let target = self.wanted[arrow].target;
        let toll = |owner: Option<u16>| match owner.map(usize::from).filter(|&it| it != arrow) {
            Some(other) if self.wanted[other].target == target => self.merging[arrow],
            Some(_) => OVERLAID,
            None => 0,
        };
        let (to, axis) = (at + HEADINGS[onward], onward % 2);
        let (spot, left) = (self.spots[self.index(to)], distance(to, target));
        let mut cost = STEP + toll(spot.arrows[axis]);
        if onward != came {
            cost += BEND + toll(self.spots[self.index(at)].arrows[axis]);
            cost += if axis == 1 { left.x.min(15) as u32 } else { 0 };
        }
        if left != Point::default() {
            let is_loose = |it: usize| self.wanted[it].approach == Approach::Loose;
            let crossed = spot.arrows[1 - axis].map(usize::from).filter(|&it| {
                it != arrow && (self.merging[arrow] > 0 || self.wanted[it].target != target)
            });
            let crossing = |it| match (is_loose(it), is_loose(arrow)) {
                (true, true) => self.crossing[arrow],
                (false, false) => 2 * CROSSING_A_STRUCTURE,
                _ => CROSSING_A_STRUCTURE,
            };
            return cost
                + crossed.map_or(0, crossing)
                + u32::from(spot.is_by_a_slant) * CROSSING_A_STRUCTURE
                + u32::from(spot.borders[axis]) * ON_A_BORDER
                + u32::from(spot.is_solid) * THROUGH_A_BOX;
        }
        let end = point(to.x * GRID, to.y * GRID);
        let is_corner = [target.x, target.right()].contains(&end.x)
            && [target.y, target.bottom()].contains(&end.y);
        // An arrow is best at the title, from the left, with some shaft before its head.
        let Wanted { side, approach, .. } = self.wanted[arrow];
        let entry = match onward {
            _ if is_corner => THROUGH_A_BOX,
            // A child is reached from above, which also leaves the lane beside it free.
            RIGHT | LEFT if side == Side::Down && approach != Approach::Loose => 4 * BEND,
            RIGHT if end.y == target.y + GRID => 0,
            RIGHT => 15,
            DOWN => 30,
            _ => 45,
        };
        cost + entry + u32::from(onward != came) * 25 + u32::from(spot.is_by_a_slant) * OVERLAID
    }

    /// Takes a former path, if one will do.
    pub fn follow(&mut self, arrow: usize, former: &Routes) -> Option<Path> {
        let start = stub(&self.wanted[arrow])[0];
        let path =
            former.paths.get(&errand(&self.wanted[arrow]))?.iter().find_map(|(way, price)| {
                let path: Path = way.iter().map(|&at| at + start).collect();
                let is_inside = path[2..].iter().all(|&at| self.is_inside(at));
                (is_inside && self.price(arrow, &path) <= *price).then_some(path)
            })?;
        self.mark(arrow, &path);
        Some(path)
    }

    fn is_inside(&self, at: Point) -> bool {
        (1..self.size.x - 1).contains(&at.x) && (1..self.size.y - 1).contains(&at.y)
    }

    /// Finds an arrow's cheapest path and takes it.
    pub fn lay(&mut self, arrow: usize) -> (Path, u32) {
        let wanted = &self.wanted[arrow];
        let (start, target) = (stub(wanted), wanted.target);
        let estimate = |at: Point, heading: usize| {
            let left = distance(at, target);
            let must_bend = if heading.is_multiple_of(2) { left.y > 0 } else { left.x > 0 };
            STEP * (left.x + left.y) as u32 + u32::from(must_bend) * BEND
        };
        let first = 4 * self.index(start[1]) + heading(wanted.side);
        self.best[first].0 = 1;
        let (mut touched, mut open) = (vec![first], BinaryHeap::from([(Reverse(0), 1, first)]));
        let place = |state: usize| {
            let index = (state / 4) as i32;
            point(index % self.size.x, index / self.size.x)
        };
        let mut haste = 1;
        let (mut state, cost) = loop {
            if haste == 1 && self.visits > self.care {
                // Where the lanes have run out, every way is dear, and none is worth searching for.
                haste = if self.visits > 2 * CARE_ALONE { RUSH } else { HASTE };
                let hasten = |(_, cost, state): (_, u32, usize)| {
                    (Reverse(cost + haste * estimate(place(state), state % 4)), cost, state)
                };
                open = open.into_iter().map(hasten).collect();
            }
            let (_, cost, state) = open.pop().expect("no box bars the way for good");
            let (at, came) = (place(state), state % 4);
            if cost > self.best[state].0 {
                continue;
            } else if distance(at, target) == Point::default() {
                break (state, cost - 1);
            }
            self.visits += 1;
            for onward in [came, (came + 1) % 4, (came + 3) % 4] {
                let to = at + HEADINGS[onward];
                if !self.is_inside(to) {
                    continue;
                }
                let (next, total) =
                    (4 * self.index(to) + onward, cost + self.step(arrow, at, came, onward));
                // In haste, only a clear gain is worth searching on from a point again.
                let gain = if haste == 1 {
                    0
                } else if haste == HASTE {
                    2 * BEND
                } else {
                    THROUGH_A_BOX / 2
                };
                if self.best[next].0 == 0 || total + gain < self.best[next].0 {
                    self.best[next] = (total, came as u8);
                    touched.push(next);
                    open.push((Reverse(total + haste * estimate(to, onward)), total, next));
                }
            }
        };
        let mut path = vec![place(state)];
        while state != first {
            let before = place(state) - HEADINGS[state % 4];
            state = 4 * self.index(before) + usize::from(self.best[state].1);
            path.push(before);
        }
        path.push(start[0]);
        path.reverse();
        touched.into_iter().for_each(|state| self.best[state].0 = 0);
        self.mark(arrow, &path);
        (path, cost)
    }
}
