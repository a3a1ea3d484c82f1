//! Finds each arrow its way between the boxes.
//!
//! An arrow from a parent to a child in sight is a straight line. Any other takes the cheapest path
//! along the grid, found by A*, where bends cost something and crossings a great deal.

mod router;

use rustc_hash::FxHashMap;

use super::face::Side;
use super::shape::{GRID, grid_near, point};
use super::{Arrow, Point, Rect};
use router::Router;

/// How many grid points all second thoughts about one figure may visit.
const PATIENCE: usize = 150_000;

/// Among many figures, one gets so many visits for all its best paths and second thoughts. After
/// them the search hurries.
const CARE: usize = 25_000;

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

/// The points that an arrow passes, in steps of the grid, from its source's edge to its target's.
type Path = Vec<Point>;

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
    let care = former.map_or(CARE_ALONE, |_| CARE);
    let mut router = Router::new(terrain, care);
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
    let limit = care.min(router.visits + PATIENCE);
    for &arrow in order.iter().rev() {
        if router.visits < limit {
            router.reconsider(arrow, &mut paths);
        }
    }

    let mut routes = Routes { work: router.work(), ..Routes::default() };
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
