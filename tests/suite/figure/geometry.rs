//! What can be wrong with any figure: overlaps, clipped text, and arrows through things.

use jmem::render::figure::{Figure, Look, Point, Rect, Shape};

fn contains(outer: Rect, inner: Rect) -> bool {
    outer.x <= inner.x
        && inner.right() <= outer.right()
        && outer.y <= inner.y
        && inner.bottom() <= outer.bottom()
}

fn holds(rect: Rect, Point { x, y }: Point) -> bool {
    contains(rect, Rect { x, y, width: 0, height: 0 })
}

/// Whether a line has any of its length strictly inside a box.
fn runs_through(from: Point, to: Point, rect: Rect) -> bool {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (start, end, low, high) in
        [(from.x, to.x, rect.x, rect.right()), (from.y, to.y, rect.y, rect.bottom())]
    {
        if start == end {
            if start <= low || high <= start {
                return false;
            }
        } else {
            let [a, b] = [low, high].map(|it| f64::from(it - start) / f64::from(end - start));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    enter < leave
}

pub fn arrows(figure: &Figure) -> Vec<&[Point]> {
    let arrows = figure.shapes.iter().filter_map(|shape| match shape {
        Shape::Arrow(arrow) => Some(&arrow.points[..]),
        _ => None,
    });
    arrows.collect()
}

fn meet(a: &[Point], b: &[Point]) -> bool {
    let side = |line: &[Point], at: Point| {
        let (along, to) = (line[1] - line[0], at - line[0]);
        (along.x * to.y - along.y * to.x).signum()
    };
    let bounds = |line: &[Point]| {
        let (x, y) = (line[0].x.min(line[1].x), line[0].y.min(line[1].y));
        Rect {
            x,
            y,
            width: line[0].x.max(line[1].x) - x + 1,
            height: line[0].y.max(line[1].y) - y + 1,
        }
    };
    bounds(a).overlaps(bounds(b))
        && side(a, b[0]) * side(a, b[1]) <= 0
        && side(b, a[0]) * side(b, a[1]) <= 0
}

/// The pairs of arrows that cross or touch, but for those that join on their way to one point.
pub fn crossings(figure: &Figure) -> Vec<String> {
    let arrows = arrows(figure);
    let mut found = Vec::new();
    for (index, one) in arrows.iter().enumerate() {
        for other in arrows[..index].iter().filter(|other| other.last() != one.last()) {
            if one.windows(2).any(|a| other.windows(2).any(|b| meet(a, b))) {
                found.push(format!("{one:?} meets {other:?}"));
            }
        }
    }
    found
}

pub fn faults(figure: &Figure, width: u32) -> Vec<String> {
    let page = Rect { x: 0, y: 0, width: figure.width, height: figure.height };
    let (mut boxes, mut cells, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for shape in &figure.shapes {
        match shape {
            Shape::Box { look: Look::Level | Look::Bar, .. } | Shape::Arrow(_) => {}
            Shape::Box { rect, look, .. } => boxes.push((*rect, *look)),
            Shape::Cell { rect, .. } => cells.push(*rect),
            Shape::Text(text) => texts.push((text.bounds(), text.text.as_str())),
        }
    }
    let mut faults = Vec::new();
    if figure.width > width as i32 {
        faults.push(format!("it is {} wide, not {width}", figure.width));
    }
    for (index, &(rect, look)) in boxes.iter().enumerate() {
        let clashes = |&(under, its_look): &(Rect, Look)| {
            under.overlaps(rect) && (its_look.is_solid() || !contains(under, rect))
        };
        if !contains(page, rect) || boxes[..index].iter().any(clashes) {
            faults.push(format!("the {look:?} at {rect:?} overlaps another box or the edge"));
        }
    }
    let solids: Vec<Rect> = boxes.iter().filter(|it| it.1.is_solid()).map(|it| it.0).collect();
    for (index, &cell) in cells.iter().enumerate() {
        let is_in_a_card = solids.iter().any(|&card| contains(card, cell));
        if !is_in_a_card || cells[..index].iter().any(|other| other.overlaps(cell)) {
            faults.push(format!("the cell at {cell:?} is astray"));
        }
    }
    for (index, &(bounds, text)) in texts.iter().enumerate() {
        let straddles = |rect: Rect| rect.overlaps(bounds) && !contains(rect, bounds);
        let mut rects = boxes.iter().map(|it| it.0).chain(cells.iter().copied());
        if !contains(page, bounds) || rects.any(straddles) {
            faults.push(format!("{text:?} is clipped"));
        }
        if let Some((_, other)) = texts[..index].iter().find(|(other, _)| other.overlaps(bounds)) {
            faults.push(format!("{text:?} overlaps {other:?}"));
        }
    }
    for points in arrows(figure) {
        for (index, ends) in points.windows(2).enumerate() {
            let is_source = |rect: Rect| index == 0 && holds(rect, points[0]);
            let mut obstacles = solids
                .iter()
                .copied()
                .filter(|&it| !is_source(it))
                .chain(texts.iter().map(|it| it.0));
            if !holds(page, ends[1]) || obstacles.any(|it| runs_through(ends[0], ends[1], it)) {
                faults.push(format!("the arrow {points:?} runs through a box or text"));
            }
        }
        if !solids.iter().any(|it| holds(it.grown(1, 1), points[points.len() - 1])) {
            faults.push(format!("the arrow {points:?} ends nowhere"));
        }
    }
    faults
}
