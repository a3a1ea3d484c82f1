//! Shares out a figure's width among the areas.
//!
//! What points into the heap stands on its left, or above it where the figure is narrow. The other
//! areas go wherever they add least to the figure's height.

use rustc_hash::FxHashMap;

use super::Point;
use super::canvas::Canvas;
use super::face::{Side, WIDEST_TEXT};
use super::forest::{Forest, Parents};
use super::heap::{self, Heap, Incoming, Places, Request};
use super::outlines::{Outline, Outlines};
use super::packing::{Origin, Packing};
use super::panels::{self, Column, NARROWEST_GUTTER};
use super::scene::{Panel, Scene};
use super::shape::{GRID, grid_down, grid_up, point, rect};

const MARGIN: i32 = GRID;
/// A figure that would be taller than a slide uses more of its width instead.
pub const SLIDE_HEIGHT: i32 = 720;
/// With the margins.
const CAPTION_HEIGHT: i32 = 40;
const NARROWEST_PANEL: i32 = 150;
const NARROWEST_HEAP: i32 = 170;
/// Below this width, threads never stand on both sides of the heap.
const WIDTH_FOR_TWO_SIDES: i32 = 760;
/// How much height a panel will cost the figure to stay where it was.
const LOYALTY: i32 = 120;

/// What one figure hands on to the next, so that as little as possible moves.
#[derive(Default)]
pub struct Habits {
    places: Places,
    pub parents: Parents,
    outlines: Outlines,
    left: i32,
    gutter: i32,
    heap: i32,
    spots: FxHashMap<String, Spot>,
}

impl Habits {
    /// Keeps only where the heap starts, and the shapes that its structures will grow to.
    pub fn forget_the_heap(&mut self) {
        (self.places, self.parents, self.heap) = Default::default();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Left,
    Right,
    Below,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    Beside,
    /// The panels that would make the left too tall stand on the right.
    BothSides,
    Above,
}

pub struct Page<'a> {
    pub canvas: Canvas<'a>,
    pub size: Point,
    pub habits: Habits,
    cramps: u32,
    outlines: Vec<Outline>,
}

impl Page<'_> {
    fn is_flawless(&self) -> bool {
        self.cramps == 0 && self.size.y <= SLIDE_HEIGHT
    }

    /// A later plan has longer arrows, so it has to gain a good deal.
    fn beats(&self, earlier: &Page) -> bool {
        let is_lower = self.size.y <= SLIDE_HEIGHT || self.size.y * 4 < earlier.size.y * 3;
        self.cramps < earlier.cramps
            || self.cramps == earlier.cramps && earlier.size.y > SLIDE_HEIGHT && is_lower
    }
}

/// The first way of setting out the page that squeezes nothing and fits a slide, or else the best.
pub fn arrange<'a>(
    scene: &'a Scene,
    forest: &'a Forest<'a>,
    width: i32,
    habits: Habits,
) -> Page<'a> {
    let sharer = Sharer { scene, forest, room: grid_down(width) - 2 * MARGIN, habits: &habits };
    if scene.spaces.is_empty() {
        let (canvas, size) = sharer.captioned(panels::abreast(&scene.panels, sharer.room));
        let Habits { left, gutter, outlines, .. } = habits;
        let habits = Habits { left, gutter, outlines, ..Habits::default() };
        return Page { canvas, size, habits, cramps: 0, outlines: Vec::new() };
    }
    let mut best: Option<Page> = None;
    for (plan, packing) in [
        (Plan::Beside, Packing::Listed),
        (Plan::Beside, Packing::Tight),
        (Plan::BothSides, Packing::Tight),
        (Plan::Beside, Packing::Dense(SLIDE_HEIGHT - CAPTION_HEIGHT)),
        (Plan::BothSides, Packing::Dense(SLIDE_HEIGHT - CAPTION_HEIGHT)),
        (Plan::Above, Packing::Tight),
    ] {
        if !best.as_ref().is_some_and(Page::is_flawless) {
            let page = sharer.page(plan, packing);
            best = page.filter(|new| best.as_ref().is_none_or(|old| new.beats(old))).or(best);
        }
    }
    let mut page = best.expect("the areas can always stand one above another");
    (page.habits.parents, page.habits.outlines) = (forest.parents(), habits.outlines);
    page.outlines.drain(..).for_each(|it| page.habits.outlines.learn(it));
    page
}

struct Sharer<'a, 'h> {
    scene: &'a Scene,
    forest: &'a Forest<'a>,
    room: i32,
    habits: &'h Habits,
}

impl<'a> Sharer<'a, '_> {
    fn page(&self, plan: Plan, packing: Packing) -> Option<Page<'a>> {
        let Sharer { scene, room, habits, .. } = *self;
        let (holders, others): (Vec<&Panel>, Vec<&Panel>) =
            scene.panels.iter().partition(|it| it.holds());
        let [mut left, mut right] = self.sides(plan, holders, &others)?;
        let likely = [&left, &right].map(|it| it.likely_gutter(room));
        let heap_room = match plan {
            Plan::Above => room - likely[0],
            _ => Some(room - left.width - likely[0] - likely[1] - right.width)
                .filter(|&it| it >= NARROWEST_HEAP)?,
        };
        let heap = self.heap([&left, &right], plan, packing, heap_room);

        let mut spare = heap_room - heap.width;
        let mut widen = |likely: i32, needed: i32| {
            let gutter = if likely == 0 { 0 } else { needed.min(likely + spare) };
            spare -= gutter - likely;
            gutter
        };
        let (left_x, gutter, heap_at) = match plan {
            Plan::Above => (likely[0], 0, point(likely[0], left.top)),
            _ => {
                let gutter = widen(likely[0], left.gutter(&heap).max(habits.gutter));
                (0, gutter, point(left.width + gutter, 0))
            }
        };
        let right_x =
            heap_at.x + heap.width + widen(likely[1], right.gutter(&heap)).max(NARROWEST_GUTTER);
        if right.width == 0 && plan != Plan::Above && room - right_x >= NARROWEST_PANEL {
            let widths = others.iter().map(|it| panels::width(it, room - right_x));
            right.width = widths.fold(NARROWEST_PANEL, i32::max);
        }
        let mut below =
            Column { width: heap.width, top: heap_at.y + heap.height + GRID, ..Column::default() };
        let beside = (plan != Plan::Above).then_some(&mut left);
        let spots = self.distribute(&others, beside, &mut right, &mut below);

        let mut body = Canvas::default();
        // No arrow goes round behind the panels that it comes from.
        body.fences.extend(
            (plan != Plan::Above && left.width > 0)
                .then(|| rect(0, 0, left.width - GRID, below.top - GRID)),
        );
        body.paste(left.canvas, point(left_x, 0));
        body.paste(heap.canvas, heap_at);
        body.paste(right.canvas, point(right_x, 0));
        body.paste(below.canvas, point(heap_at.x, 0));
        let (canvas, size) = self.captioned(body);
        let habits = Habits {
            places: heap.places,
            left: left.width,
            gutter,
            heap: heap.width,
            spots,
            ..Habits::default()
        };
        Some(Page { canvas, size, habits, cramps: heap.cramps, outlines: heap.outlines })
    }

    /// The columns of the panels that point into the heap.
    fn sides(
        &self,
        plan: Plan,
        mut holders: Vec<&'a Panel>,
        others: &[&Panel],
    ) -> Option<[Column<'a>; 2]> {
        let room = self.room;
        let (most, side) = match plan {
            Plan::Above => (room - grid_down(room / 7).max(NARROWEST_GUTTER), Side::Left),
            Plan::Beside => (grid_down(room * 2 / 5).max(NARROWEST_PANEL), Side::Right),
            Plan::BothSides => (grid_down(room / 4), Side::Right),
        };
        let mut right = Column::default();
        if plan == Plan::BothSides {
            let tallest = |split: &usize| {
                let (left, right) = holders.split_at(*split);
                Column::of(left, 0, most, side).top.max(Column::of(right, 0, most, side).top)
            };
            let is_between_threads =
                |&split: &usize| holders[split - 1].is_thread && holders[split].is_thread;
            let splits = (1..holders.len()).rev().filter(is_between_threads);
            let splits = splits.filter(|_| room >= WIDTH_FOR_TWO_SIDES);
            let split = splits.min_by_key(tallest)?;
            right = Column::of(&holders.split_off(split), 0, most, Side::Left);
        }
        // The others may come to stand in the same column.
        let guests = others
            .iter()
            .map(|it| panels::width(it, most).min(grid_down(room / 6)).max(NARROWEST_PANEL));
        Some([Column::of(&holders, guests.fold(self.habits.left, i32::max), most, side), right])
    }

    fn heap(&self, sides: [&Column<'a>; 2], plan: Plan, packing: Packing, room: i32) -> Heap<'a> {
        let origins = sides.iter().zip([Origin::Left, Origin::Right]);
        let tails = origins
            .flat_map(|(column, origin)| column.canvas.tails.iter().map(move |it| (it, origin)));
        let incoming = tails.map(|(tail, origin)| {
            let (target, y) = (tail.target, tail.port.dot.y);
            match plan {
                // The outermost lane is the first arrow's, and leads farthest down.
                Plan::Above => Incoming { target, turn: (origin, -y), height: None },
                _ => Incoming { target, turn: (origin, y), height: Some(y) },
            }
        });
        let request = Request {
            incoming: &incoming.collect::<Vec<_>>(),
            former: &self.habits.places,
            outlines: &self.habits.outlines,
            packing,
            free_height: sides[0].top.max(sides[1].top),
            least_width: if plan == Plan::Above { sides[0].width } else { self.habits.heap },
            most_width: room,
        };
        heap::arrange(self.scene, self.forest, &request)
    }

    /// Adds each panel to the column where it makes the figure least tall.
    fn distribute(
        &self,
        panels: &[&'a Panel],
        mut left: Option<&mut Column<'a>>,
        right: &mut Column<'a>,
        below: &mut Column<'a>,
    ) -> FxHashMap<String, Spot> {
        let mut spots = FxHashMap::default();
        for panel in panels {
            let tallest = left.as_ref().map_or(0, |it| it.top).max(right.top).max(below.top);
            let left =
                left.as_deref_mut().filter(|_| !panel.is_target()).map(|it| (Spot::Left, it));
            let sides = left.into_iter().chain([(Spot::Right, &mut *right)]);
            let columns = sides
                .filter(|it| it.1.width >= NARROWEST_PANEL)
                .chain([(Spot::Below, &mut *below)]);
            let best = columns.min_by_key(|(spot, column)| {
                let is_habit = self.habits.spots.get(&panel.name) == Some(spot);
                column.top_after(panel).max(tallest) - if is_habit { LOYALTY } else { 0 }
            });
            let (spot, column) = best.expect("there is always room below the heap");
            column.push(panel, Side::Right);
            spots.insert(panel.name.clone(), spot);
        }
        spots
    }

    fn captioned(&self, body: Canvas<'a>) -> (Canvas<'a>, Point) {
        let mut canvas = Canvas::default();
        let width = body.extent().x.max(2 * WIDEST_TEXT).min(self.room);
        let caption =
            canvas.heading(point(MARGIN, 0), width, &self.scene.title, &self.scene.remark);
        canvas.paste(body, point(MARGIN, caption + GRID));
        let far = canvas.extent();
        let size = point(grid_up(far.x) + MARGIN, grid_up(far.y) + MARGIN);
        canvas.fences.push(rect(0, 0, size.x, caption));
        (canvas, size)
    }
}
