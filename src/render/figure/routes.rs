//! Finds each arrow its way between the boxes.
//!
//! An arrow from a parent to a child in sight is a straight line. Any other takes the cheapest path
//! along the grid, found by A*, where bends cost something and crossings a great deal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::face::Side;
use super::shape::{GRID, grid_down, grid_near, grid_up, point};
use super::{Arrow, Point, Rect};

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
/// How many grid points all second thoughts about one figure may visit.
const PATIENCE: usize = 150_000;

/// Among many figures, one gets so many visits for all its best paths and second thoughts. After
/// them an arrow heads for its target so much more eagerly, and minds crossings less.
const CARE: usize = 25_000;
const HASTE: u32 = 6;
const RUSH: u32 = 100;

/// The same as [`CARE`] for a figure by itself. Only a tangle of arrows comes near it.
const CARE_ALONE: usize = 300_000;

const HEADINGS: [Point; 4] = [point(1, 0), point(0, 1), point(-1, 0), point(0, -1)];
const RIGHT: usize = 0;
const DOWN: usize = 1;
const LEFT: usize = 2;

/// How an arrow comes to its target. A straight line needs nothing to lie between the two.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Approach {
    /// It is no part of a list, a tree or a table.
    Loose,
    #[default]
    Around,
    /// Straight down if the target is there.
    Plumb,
    ToTheMiddle,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Wanted {
    pub dot: Point,
    pub side: Side,
    pub source: Rect,
    pub target: Rect,
    pub approach: Approach,
    pub dashed: bool,
}

/// All that the arrows' ways depend on.
#[derive(Default, Clone, PartialEq, Eq)]
pub struct Terrain {
    pub width: i32,
    pub height: i32,
    pub solids: Vec<Rect>,
    /// Areas and spaces, whose edges are to be crossed rather than followed.
    pub borders: Vec<Rect>,
    pub wanted: Vec<Wanted>,
}

/// A point of the grid. Its pairs are for passing it level and upright.
#[derive(Default, Clone, Copy)]
struct Spot {
    is_solid: bool,
    is_by_a_slant: bool,
    borders: [bool; 2],
    arrows: [Option<u16>; 2],
}

/// The points that an arrow passes, in steps of the grid, from its source's edge to its target's.
type Path = Vec<Point>;

struct Router<'a> {
    wanted: &'a [Wanted],
    /// What each arrow pays for a step along another to its target.
    merging: Vec<u32>,
    /// What each pays for crossing a loose arrow, if it is one itself.
    crossing: Vec<u32>,
    size: Point,
    spots: Vec<Spot>,
    /// For each spot and heading, the best cost so far (0 if none) and the heading before.
    best: Vec<(u32, u8)>,
    visits: usize,
    /// After so many visits, a good path will do.
    care: usize,
}

/// The ways of one figure's arrows.
#[derive(Default)]
pub struct Routes {
    pub arrows: Vec<Arrow>,
    /// About how many grid points it took to find them.
    pub work: usize,
    /// Each path from its own start, with its price.
    paths: FxHashMap<Errand, Vec<(Path, u32)>>,
}

/// The way in which an arrow sets out, and where its target lies from there.
type Errand = (usize, Rect);

fn errand(wanted: &Wanted) -> Errand {
    let start = stub(wanted)[0];
    (heading(wanted.side), wanted.target + point(-start.x * GRID, -start.y * GRID))
}

/// With `former`, the figure is one of many. An arrow then takes a former path that is as good here
/// as it was there, and the search for the others is cut short.
pub fn find(terrain: &Terrain, former: Option<&Routes>) -> Routes {
    let wanted = &terrain.wanted;
    if wanted.is_empty() {
        return Routes::default();
    }
    let mut router = Router::new(terrain);
    router.care = former.map_or(CARE_ALONE, |_| CARE);
    let (slants, mut order): (Vec<usize>, Vec<usize>) = (0..wanted.len())
        .partition(|&it| matches!(wanted[it].approach, Approach::Plumb | Approach::ToTheMiddle));
    slants.iter().for_each(|&it| router.mark_slant(&slant(&wanted[it])));
    order.iter().for_each(|&it| router.mark(it, &stub(&wanted[it])));
    order.sort_by_key(|&it| (wanted[it].approach == Approach::Loose, precedence(&wanted[it])));
    let mut paths = vec![Path::new(); wanted.len()];
    order.retain(|&arrow| {
        paths[arrow] = former.and_then(|it| router.follow(arrow, it)).unwrap_or_default();
        paths[arrow].is_empty()
    });
    for &arrow in &order {
        paths[arrow] = router.lay(arrow).0;
    }
    let limit = router.care.min(router.visits + PATIENCE);
    for &arrow in order.iter().rev() {
        if router.visits < limit {
            router.reconsider(arrow, &mut paths);
        }
    }

    let mut routes = Routes { work: router.visits + router.spots.len() / 16, ..Routes::default() };
    for (arrow, (wanted, path)) in wanted.iter().zip(&paths).enumerate() {
        let points = if path.is_empty() { slant(wanted) } else { corners(wanted, path) };
        routes.arrows.push(Arrow { points, dashed: wanted.dashed });
        if let Some(&start) = path.first() {
            let way = (path.iter().map(|&at| at - start).collect(), router.price(arrow, path));
            routes.paths.entry(errand(wanted)).or_default().push(way);
            routes.work += path.len();
        }
    }
    routes
}

/// Straight arrows go first. Of the others, each turns as late as it can, so the outer go first.
fn precedence(Wanted { dot, target, source, side, .. }: &Wanted) -> (i32, i32) {
    let is_ahead = match side {
        Side::Right => target.x >= source.right(),
        Side::Left => target.right() <= source.x,
        Side::Down => false,
    };
    match () {
        _ if !is_ahead => (3, (dot.x - target.x).abs() + (dot.y - target.y).abs()),
        _ if target.y > dot.y => (1, dot.y),
        _ if target.bottom() < dot.y => (2, -dot.y),
        _ => (0, (dot.x - target.x).abs()),
    }
}

fn slant(&Wanted { dot, source, target, approach, .. }: &Wanted) -> Vec<Point> {
    let (middle, leeway) = (target.centre().x, target.width / 2 - 2 * GRID);
    let leeway = if approach == Approach::Plumb { leeway } else { 0 };
    let is_above = (dot.x - middle).abs() <= leeway + GRID;
    let x = if is_above {
        dot.x
    } else {
        dot.x.clamp(middle - leeway.max(0) / 2, middle + leeway.max(0) / 2)
    };
    let end = point(x, target.y);
    // It must leave by its own cell, unless that is the last on its side.
    let drift = (end.x - dot.x) * (source.bottom() - dot.y) / (end.y - dot.y);
    let beyond = if drift < 0 { dot.x - source.x } else { source.right() - dot.x };
    match drift.abs() > 2 * GRID && beyond > 4 * GRID {
        true => vec![dot, point(dot.x + drift.signum() * 2 * GRID, source.bottom()), end],
        false => vec![dot, end],
    }
}

fn heading(side: Side) -> usize {
    match side {
        Side::Right => RIGHT,
        Side::Down => DOWN,
        Side::Left => LEFT,
    }
}

/// The first step of an arrow, which no other may take.
fn stub(&Wanted { dot, side, source, .. }: &Wanted) -> Path {
    let edge = match side {
        Side::Right => point(source.right(), dot.y),
        Side::Down => point(grid_near(dot.x), source.bottom()),
        Side::Left => point(source.x, dot.y),
    };
    let edge = point(edge.x / GRID, edge.y / GRID);
    vec![edge, edge + HEADINGS[heading(side)]]
}

fn corners(wanted: &Wanted, path: &Path) -> Vec<Point> {
    let x = if wanted.side == Side::Down { grid_near(wanted.dot.x) } else { wanted.dot.x };
    let bends = path.windows(3).filter(|it| it[1] - it[0] != it[2] - it[1]).map(|it| it[1]);
    let rest = bends.chain(path.last().copied()).map(|it| point(it.x * GRID, it.y * GRID));
    [point(x, wanted.dot.y)].into_iter().chain(rest).collect()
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
    fn new(terrain: &'a Terrain) -> Router<'a> {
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
            care: usize::MAX,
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

    fn index(&self, at: Point) -> usize {
        (at.y * self.size.x + at.x) as usize
    }

    fn spot(&mut self, at: Point) -> &mut Spot {
        let index = self.index(at);
        &mut self.spots[index]
    }

    fn mark_slant(&mut self, points: &[Point]) {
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

    fn mark(&mut self, arrow: usize, path: &[Point]) {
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
    fn reconsider(&mut self, arrow: usize, paths: &mut [Path]) {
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

    fn price(&self, arrow: usize, path: &[Point]) -> u32 {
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
    fn follow(&mut self, arrow: usize, former: &Routes) -> Option<Path> {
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
    fn lay(&mut self, arrow: usize) -> (Path, u32) {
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
