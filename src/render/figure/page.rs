//! Shares out a figure's width among the areas.
//!
//! What points into the heap stands on its left, or above it where the figure is narrow. The other
//! areas go wherever they add least to the figure's height.

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::face::{self, Side, WIDEST_TEXT};
use super::forest::Forest;
use super::heap::{self, Heap, Incoming, Places, Request};
use super::packing::Packing;
use super::routes::Approach;
use super::scene::{Panel, Scene};
use super::shape::{GRID, grid_down, grid_up, point, rect, text_width};
use super::{Look, Point};

const MARGIN: i32 = GRID;
/// A figure that would be taller than a slide uses more of its width instead.
const SLIDE_HEIGHT: i32 = 720;
const NARROWEST_PANEL: i32 = 150;
/// Where there is room, a panel is widened this far to have its heading on one line.
const WIDEST_HEADING: i32 = 170;
const NARROWEST_HEAP: i32 = 170;
const NARROWEST_GUTTER: i32 = 2 * GRID;
/// Below this width, threads never stand on both sides of the heap.
const WIDTH_FOR_TWO_SIDES: i32 = 760;

/// What one figure hands on to the next, so that as little as possible moves.
#[derive(Default, Clone)]
pub struct Habits {
    places: Places,
    left: i32,
    gutter: i32,
    heap: i32,
    spots: FxHashMap<String, Spot>,
}

impl Habits {
    /// Keeps only where the heap starts.
    pub fn forget_the_heap(&mut self) {
        (self.places, self.heap) = Default::default();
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
    is_cramped: bool,
}

/// The first way of setting out the page that squeezes nothing and fits a slide, or else the best.
pub fn arrange<'a>(
    scene: &'a Scene,
    forest: &'a Forest<'a>,
    width: i32,
    habits: &Habits,
) -> Page<'a> {
    let sharer = Sharer { scene, forest, room: grid_down(width) - 2 * MARGIN, habits };
    let mut best: Option<Page> = None;
    // A denser page has longer arrows, so it has to gain a good deal.
    let flaws = |page: &Page| (page.is_cramped, page.size.y.max(SLIDE_HEIGHT));
    let gains = |new: &Page, old: &Page| {
        let fits = new.size.y <= SLIDE_HEIGHT || new.size.y * 4 < old.size.y * 3;
        flaws(new) < flaws(old) && (fits || old.is_cramped && !new.is_cramped)
    };
    for (plan, packing) in [
        (Plan::Beside, Packing::Listed),
        (Plan::BothSides, Packing::Listed),
        (Plan::Beside, Packing::Dense),
        (Plan::BothSides, Packing::Dense),
        (Plan::Above, Packing::Listed),
    ] {
        if best.as_ref().is_some_and(|page| flaws(page) == (false, SLIDE_HEIGHT)) {
            break;
        }
        let page = sharer.page(plan, packing);
        best = page.filter(|new| best.as_ref().is_none_or(|old| gains(new, old))).or(best);
    }
    best.expect("the areas can always stand one above another")
}

/// The width that a panel would like, up to `most`.
fn panel_width(panel: &Panel, most: i32) -> i32 {
    let inner = (most - 2 * GRID).min(WIDEST_TEXT);
    let cards = panel.cards.iter().map(|card| face::record_width(card, |_| Side::Right, inner));
    let name = text_width(&panel.name);
    let heading = Some(name + GRID + text_width(&panel.note)).filter(|&it| it <= WIDEST_HEADING);
    let heading = heading.filter(|_| most >= WIDEST_TEXT && !panel.note.is_empty());
    cards.fold(grid_up(heading.unwrap_or(name)).min(inner), i32::max) + 2 * GRID
}

/// Draws a panel, with its cards in as many columns as `width` holds. Gives its bottom.
fn draw_panel<'a>(
    canvas: &mut Canvas<'a>,
    panel: &'a Panel,
    at: Point,
    width: i32,
    side: Side,
) -> i32 {
    let inner = width - 2 * GRID;
    let columns = match panel.is_thread || panel.pointers() > 0 {
        true => 1,
        false => ((inner + GRID) / (panel_width(panel, width) - GRID)).max(1),
    };
    let card_width = grid_down((inner + GRID) / columns) - GRID;
    let mut y = at.y + canvas.heading(at + point(GRID, 0), inner, &panel.name, &panel.note);
    for line in panel.cards.chunks(columns as usize) {
        let mut height = 0;
        for (column, card) in (0..).zip(line) {
            let face = face::record(card, |_| side, card_width);
            height = height.max(face.height + if card.look.is_some() { GRID } else { 0 });
            canvas.card(card, face, point(at.x + GRID + column * (card_width + GRID), y), |_| {
                Approach::Around
            });
        }
        y += height;
    }
    let outline = rect(at.x, at.y, width, y - at.y);
    canvas.backdrops.push((outline, Look::Area));
    canvas.solids.extend((!panel.is_target()).then_some(outline.grown(-GRID, 0)));
    y
}

/// Panels one above another.
#[derive(Default)]
struct Column<'a> {
    canvas: Canvas<'a>,
    width: i32,
    /// Where the next would start.
    top: i32,
}

impl<'a> Column<'a> {
    fn of(panels: &[&'a Panel], least: i32, most: i32, side: Side) -> Column<'a> {
        let widest = panels.iter().map(|panel| panel_width(panel, most)).max();
        let width = widest.map_or(0, |it| it.max(least).min(most));
        let mut column = Column { width, ..Column::default() };
        panels.iter().for_each(|panel| column.push(panel, side));
        column
    }

    fn push(&mut self, panel: &'a Panel, side: Side) {
        self.top = draw_panel(&mut self.canvas, panel, point(0, self.top), self.width, side) + GRID;
    }

    /// The room that its arrows need to pass one another on their way to the heap.
    fn gutter(&self, heap: &Heap, heap_top: i32) -> i32 {
        let mut changes = Vec::new();
        for tail in &self.canvas.tails {
            let Some(target) = heap.canvas.cards.get(tail.target) else { continue };
            let from = tail.port.dot.y;
            let to = from.clamp(heap_top + target.y + GRID, heap_top + target.bottom() - GRID);
            if from != to {
                changes.extend([(from.min(to), 1), (from.max(to) + 1, -1)]);
            }
        }
        changes.sort_unstable();
        let lanes = changes.iter().scan(0, |lanes, (_, change)| {
            *lanes += change;
            Some(*lanes)
        });
        GRID * (lanes.max().unwrap_or_default() + 1)
    }

    /// What to keep for that before the heap is laid out.
    fn likely_gutter(&self, room: i32) -> i32 {
        match self.width {
            0 => 0,
            _ => (GRID * self.canvas.tails.len() as i32)
                .min(grid_down(room / 7))
                .max(NARROWEST_GUTTER),
        }
    }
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
        let (mut holders, others): (Vec<&Panel>, Vec<&Panel>) =
            scene.panels.iter().partition(|panel| panel.is_thread || panel.pointers() > 0);
        let (most, side) = match plan {
            Plan::Above => (room - self.indent(&holders), Side::Left),
            _ if scene.spaces.is_empty() => (room, Side::Right),
            Plan::Beside => (grid_down(room * 2 / 5).max(NARROWEST_PANEL), Side::Right),
            Plan::BothSides => (grid_down(room / 4), Side::Right),
        };
        let mut right = Column::default();
        if plan == Plan::BothSides {
            if room < WIDTH_FOR_TWO_SIDES || holders.len() < 2 {
                return None;
            }
            let tallest = |split: &usize| {
                let (left, right) = holders.split_at(*split);
                Column::of(left, 0, most, side).top.max(Column::of(right, 0, most, side).top)
            };
            let split = (1..holders.len()).rev().min_by_key(tallest)?;
            right = Column::of(&holders.split_off(split), 0, most, Side::Left);
        }
        let least = if others.is_empty() { habits.left } else { habits.left.max(NARROWEST_PANEL) };
        let mut left = Column::of(&holders, least, most, side);

        let likely = [&left, &right].map(|it| it.likely_gutter(room));
        let heap_room = match plan {
            Plan::Above => most,
            _ => room - left.width - likely[0] - likely[1] - right.width,
        };
        if plan != Plan::Above && heap_room < NARROWEST_HEAP && !scene.spaces.is_empty() {
            return None;
        }
        let heap = self.heap([&left, &right], plan, packing, heap_room);

        let mut spare = heap_room - heap.width;
        let mut widen = |likely: i32, needed: i32| {
            let gutter =
                if likely == 0 { 0 } else { needed.max(NARROWEST_GUTTER).min(likely + spare) };
            spare -= gutter - likely;
            gutter
        };
        let (left_x, gutter, heap_at) = match plan {
            Plan::Above => (room - most, 0, point(room - most, left.top)),
            _ => {
                let gutter = widen(likely[0], left.gutter(&heap, 0).max(habits.gutter));
                (0, gutter, point(left.width + gutter, 0))
            }
        };
        let right_gutter = widen(likely[1], right.gutter(&heap, 0)).max(NARROWEST_GUTTER);
        let right_x = match heap.width {
            0 => heap_at.x,
            width => heap_at.x + width + right_gutter,
        };
        let below_top = if heap.width == 0 { heap_at.y } else { heap_at.y + heap.height + GRID };
        let below_width = if heap.width == 0 { most.min(heap_room) } else { heap.width };
        let mut below = Column { width: below_width, top: below_top, ..Column::default() };
        if right.width == 0 && plan != Plan::Above {
            let widths =
                others.iter().map(|it| panel_width(it, (room - right_x).max(NARROWEST_PANEL)));
            right.width = widths.max().unwrap_or_default().max(NARROWEST_PANEL).min(room - right_x);
        }

        let mut spots = FxHashMap::default();
        for panel in others {
            let tallest = left.top.max(right.top).max(below.top);
            let columns = [
                (Spot::Left, &mut left, plan != Plan::Above && !panel.is_target()),
                (Spot::Right, &mut right, true),
                (Spot::Below, &mut below, heap.width > 0 || plan == Plan::Above),
            ];
            let open = columns.into_iter().filter(|(spot, column, is_open)| {
                *is_open
                    && (column.width >= NARROWEST_PANEL || *spot == Spot::Below && heap.width > 0)
            });
            let (spot, column, _) = open.min_by_key(|(spot, column, _)| {
                let at = point(0, column.top);
                let bottom = draw_panel(&mut Canvas::default(), panel, at, column.width, side);
                let is_habit = habits.spots.get(&panel.name) == Some(spot);
                (bottom + GRID).max(tallest) - if is_habit { SLIDE_HEIGHT / 6 } else { 0 }
            })?;
            column.push(panel, side);
            spots.insert(panel.name.clone(), spot);
        }

        let habits =
            Habits { places: heap.places, left: left.width, gutter, heap: heap.width, spots };
        let mut body = Canvas::default();
        body.paste(left.canvas, point(left_x, 0));
        body.paste(heap.canvas, heap_at);
        body.paste(right.canvas, point(right_x, 0));
        body.paste(below.canvas, point(heap_at.x, 0));
        let (canvas, size) = self.captioned(body);
        Some(Page { canvas, size, habits, is_cramped: heap.is_cramped })
    }

    /// The lanes on the left of panels that stand above the heap.
    fn indent(&self, holders: &[&Panel]) -> i32 {
        let arrows: usize = holders.iter().map(|panel| panel.pointers()).sum();
        (GRID * arrows as i32).min(grid_down(self.room / 7))
    }

    fn heap(&self, sides: [&Column<'a>; 2], plan: Plan, packing: Packing, room: i32) -> Heap<'a> {
        let incoming = sides.iter().flat_map(|column| &column.canvas.tails).map(|tail| {
            let (target, y) = (tail.target, tail.port.dot.y);
            match plan {
                // The outermost lane is the first arrow's, and leads farthest down.
                Plan::Above => Incoming { target, turn: -y, height: None },
                _ => Incoming { target, turn: y, height: Some(y) },
            }
        });
        let request = Request {
            incoming: &incoming.collect::<Vec<_>>(),
            former: &self.habits.places,
            packing,
            least_width: if plan == Plan::Above { sides[0].width } else { self.habits.heap },
            most_width: room,
        };
        heap::arrange(self.scene, self.forest, &request)
    }

    fn captioned(&self, body: Canvas<'a>) -> (Canvas<'a>, Point) {
        let mut canvas = Canvas::default();
        let width = body.extent().x.max(2 * WIDEST_TEXT).min(self.room);
        let caption =
            canvas.heading(point(MARGIN, 0), width, &self.scene.title, &self.scene.remark);
        canvas.paste(body, point(MARGIN, caption + GRID));
        let far = canvas.extent();
        (canvas, point(grid_up(far.x) + MARGIN, grid_up(far.y) + MARGIN))
    }
}
