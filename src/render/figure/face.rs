//! The inside of a card: its text and cells, in the form and the width that it is given.

use super::scene::{Card, Content, Kind, Row};
use super::shape::{GRID, LINE, grid_up, point, rect, text_width, wrapped};
use super::{Anchor, Font, Look, Point, Rect, Shape};

/// Between a card's edge and its text, and between the things on one line.
const PADDING: i32 = 5;
const NARROWEST_CELL: i32 = 24;
/// Room for `null`, so that a card keeps its size when a reference is set.
const REFERENCE_CELL: i32 = 36;
/// The cells of a card line up, but for those wider than this.
const WIDEST_ALIGNED_CELL: i32 = 70;
/// An element's text is cut short here.
const WIDEST_ELEMENT: i32 = 190;
/// A title or a note wraps here, even where there is room.
pub const WIDEST_TEXT: i32 = 300;
/// A note doesn't widen a card beyond this.
const WIDEST_NOTE: i32 = 195;
const FOOTER: i32 = 3 * GRID;

/// The side of its card by which an arrow leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Right,
    Down,
    Left,
}

/// Where the arrow of one of a card's rows starts.
#[derive(Clone, Copy)]
pub struct Port {
    pub row: usize,
    pub dot: Point,
    pub side: Side,
}

/// Its shapes and ports count from its top left corner.
#[derive(Default)]
pub struct Face {
    pub width: i32,
    pub height: i32,
    pub shapes: Vec<Shape>,
    pub ports: Vec<Port>,
}

impl Face {
    pub fn port(&self, row: usize) -> Port {
        self.ports[self.ports.partition_point(|port| port.row < row)]
    }

    /// Where a row's arrow starts, if it has one.
    pub fn dot(&self, row: usize) -> Option<Point> {
        let place = self.ports.binary_search_by_key(&row, |port| port.row).ok()?;
        Some(self.ports[place].dot)
    }

    pub fn is_one_line(&self) -> bool {
        self.height == LINE
    }

    fn new(width: i32) -> Face {
        Face { width, ..Face::default() }
    }

    fn write(&mut self, at: Point, anchor: Anchor, font: Font, text: &str) {
        if !text.is_empty() {
            self.shapes.push(Shape::text(at, anchor, font, text));
        }
    }

    /// Adds lines of text, with a note at the right end of the last or under it.
    fn paragraph(&mut self, font: Font, text: &str, aside: &str) {
        let room = self.width - 2 * PADDING;
        let lines = if text.is_empty() { Vec::new() } else { wrapped(text, room) };
        for line in &lines {
            self.write(point(PADDING, self.height + GRID), Anchor::Start, font, line);
            self.height += LINE;
        }
        if lines.last().is_some_and(|line| pair_width(line, aside) <= room) {
            let end = point(self.width - PADDING, self.height - GRID);
            self.write(end, Anchor::End, Font::Note, aside);
        } else if !aside.is_empty() {
            self.paragraph(Font::Note, aside, "");
        }
    }

    fn title(&mut self, card: &Card) {
        let font = if card.kind == Kind::Atom { Font::Plain } else { Font::Bold };
        if card.kind == Kind::Atom
            && card.aside.is_empty()
            && card.is_pickable
            && text_width(&card.title) < self.width - 2 * PADDING
        {
            self.write(point(self.width / 2, GRID), Anchor::Middle, font, &card.title);
            self.height += LINE;
        } else {
            self.paragraph(font, &card.title, &card.aside);
        }
    }

    fn cell(&mut self, rect: Rect, (number, row): (usize, &Row), side: Side) {
        self.shapes.push(Shape::Cell { rect, index: row.index });
        self.fill(rect.centre(), (number, row), side);
    }

    fn fill(&mut self, at: Point, (number, row): (usize, &Row), side: Side) {
        match &row.content {
            Content::Aside(_) => {}
            Content::Null => self.write(at, Anchor::Middle, Font::Note, "null"),
            Content::Value(text) if row.index.is_some() => {
                self.write(at, Anchor::Middle, Font::Plain, &shortened(text, WIDEST_ELEMENT));
            }
            Content::Value(text) => self.write(at, Anchor::Middle, Font::Plain, text),
            Content::Pointer { .. } => self.ports.push(Port { row: number, dot: at, side }),
        }
    }

    /// A name, and its cell at the side by which its arrow would leave.
    fn binding(&mut self, (number, row): (usize, &Row), cell: i32, side: Side) {
        let room = self.width - 2 * PADDING;
        let name_room = room - PADDING - cell - slot_width(row);
        if let Content::Value(text) = &row.content
            && cell > WIDEST_ALIGNED_CELL
            && name_room < text_width(&row.text)
        {
            self.paragraph(row.font, format!("{} {}", row.slot, row.text).trim_start(), "");
            let lines = wrapped(text, room - PADDING);
            let tall = rect(PADDING, self.height, room, LINE * lines.len() as i32);
            self.shapes.push(Shape::Cell { rect: tall.grown(0, -2), index: row.index });
            for line in lines {
                let at = point(PADDING * 3 / 2, self.height + GRID);
                self.write(at, Anchor::Start, Font::Plain, line);
                self.height += LINE;
            }
            return;
        }
        let (cell_x, name_x, anchor) = match side {
            Side::Left => (PADDING, 2 * PADDING + cell, Anchor::Start),
            _ => (PADDING + room - cell, room - cell, Anchor::End),
        };
        let slot_x =
            if side == Side::Left { PADDING + room - text_width(&row.slot) } else { PADDING };
        self.write(point(slot_x, self.height + GRID), Anchor::Start, Font::Note, &row.slot);
        for line in wrapped(&row.text, name_room) {
            self.write(point(name_x, self.height + GRID), anchor, row.font, line);
            self.height += LINE;
        }
        self.cell(rect(cell_x, self.height - LINE + 2, cell, LINE - 4), (number, row), side);
    }

    /// Cells side by side along the bottom edge, each under its name.
    fn footer(&mut self, rows: &[(usize, &Row)]) {
        let slot = (self.width - 4) / rows.len() as i32;
        for (place, &(number, row)) in (0..).zip(rows) {
            let x = 2 + slot * place + slot / 2;
            self.write(point(x, self.height + 5), Anchor::Middle, Font::Plain, &row.text);
            let cell = rect(x - REFERENCE_CELL / 2, self.height + 13, REFERENCE_CELL, 14);
            self.cell(cell, (number, row), Side::Down);
        }
        self.height += FOOTER;
    }
}

fn pair_width(text: &str, aside: &str) -> i32 {
    text_width(text) + if aside.is_empty() { 0 } else { PADDING + text_width(aside) }
}

fn slot_width(row: &Row) -> i32 {
    if row.slot.is_empty() { 0 } else { text_width(&row.slot) + PADDING }
}

fn shortened(text: &str, width: i32) -> String {
    match text_width(text) <= width {
        true => text.to_owned(),
        false => format!("{}…", wrapped(text, width - text_width("…"))[0]),
    }
}

fn cell_width(row: &Row) -> i32 {
    match &row.content {
        Content::Aside(_) => 0,
        Content::Null | Content::Pointer { .. } => REFERENCE_CELL,
        Content::Value(text) if row.index.is_some() => {
            (text_width(text).min(WIDEST_ELEMENT) + 8).max(NARROWEST_CELL)
        }
        Content::Value(text) => (text_width(text) + 8).max(NARROWEST_CELL),
    }
}

/// The one width that the cells of all these rows get.
pub fn common_cell<'a>(rows: impl IntoIterator<Item = &'a Row>) -> i32 {
    rows.into_iter().map(cell_width).max().unwrap_or_default()
}

/// A card's width, given what its rows need.
fn outer_width(card: &Card, rows: i32, most: i32) -> i32 {
    let title = pair_width(&card.title, &card.aside).min(WIDEST_TEXT - 2 * PADDING);
    let note = text_width(&card.note).min(WIDEST_NOTE);
    grid_up(title.max(note).max(rows) + 2 * PADDING).min(most)
}

pub fn footer_width<'a>(rows: impl Iterator<Item = &'a Row>) -> i32 {
    let widths = rows.map(|row| text_width(&row.text).max(REFERENCE_CELL) + 6);
    let (count, widest) = widths.fold((0, 0), |(count, widest), it| (count + 1, it.max(widest)));
    count * widest + 4
}

fn aligned_cell(card: &Card, side: impl Fn(usize) -> Side) -> i32 {
    let rows = card.rows.iter().enumerate().filter(|&(number, _)| side(number) != Side::Down);
    let widths = rows.map(|(_, row)| cell_width(row));
    widths.filter(|&it| it <= WIDEST_ALIGNED_CELL).max().unwrap_or_default()
}

/// The width that [`record`] needs, up to `most`.
pub fn record_width(card: &Card, side: impl Fn(usize) -> Side, most: i32) -> i32 {
    let cell = aligned_cell(card, &side);
    let rows = || card.rows.iter().enumerate();
    let lines = rows().filter(|it| side(it.0) != Side::Down).map(|(_, row)| match &row.content {
        Content::Aside(_) if row.font == Font::Note => text_width(&row.text).min(WIDEST_NOTE),
        Content::Aside(aside) => pair_width(&row.text, aside),
        _ => slot_width(row) + text_width(&row.text) + PADDING + cell_width(row).max(cell),
    });
    let lines = lines.max().unwrap_or_default().min(WIDEST_TEXT - 2 * PADDING);
    let footer = footer_width(rows().filter(|it| side(it.0) == Side::Down).map(|it| it.1));
    outer_width(card, lines.max(footer - 2 * PADDING), most)
}

/// A line for each row, but for those whose arrows go down.
pub fn record(card: &Card, side: impl Fn(usize) -> Side, width: i32) -> Face {
    let mut face = Face::new(width);
    face.title(card);
    let cell = aligned_cell(card, &side);
    let (footer, lines): (Vec<_>, Vec<_>) =
        card.rows.iter().enumerate().partition(|it| side(it.0) == Side::Down);
    for (number, row) in lines {
        match &row.content {
            Content::Aside(aside) => face.paragraph(row.font, &row.text, aside),
            _ => face.binding((number, row), cell_width(row).max(cell), side(number)),
        }
    }
    face.paragraph(Font::Note, &card.note, "");
    if !footer.is_empty() {
        face.footer(&footer);
    }
    face.ports.sort_by_key(|port| port.row);
    let filled = (card.level.min(1.0) * f64::from(width - 4)).ceil() as i32;
    if filled > 0 {
        face.shapes.insert(0, Shape::plain_box(rect(2, face.height - 4, filled, 2), Look::Bar));
    }
    face
}

/// The width of each cell of [`row`]: a long run's label needs more than the others.
fn row_cells(card: &Card) -> impl Iterator<Item = i32> {
    let cell = common_cell(&card.rows);
    card.rows.iter().map(move |row| cell.max(text_width(&row.text) + 4))
}

/// The width of [`row`] with all its cells on one line.
pub fn row_width(card: &Card) -> i32 {
    outer_width(card, row_cells(card).sum(), i32::MAX)
}

/// The least width that [`row`] can have.
pub fn widest_cell(card: &Card) -> i32 {
    grid_up(row_cells(card).max().unwrap_or_default() + 2 * PADDING)
}

/// Elements side by side under their indices, on as many lines as it takes.
pub fn row(card: &Card, most: i32) -> Face {
    let (total, widest) = (row_cells(card).sum::<i32>(), row_cells(card).max().unwrap_or_default());
    let lines = total / (most - 2 * PADDING - widest).max(1) + 1;
    // Lines of about the same length look better than a full one and a stub.
    let even = if total + 2 * PADDING <= most { total } else { total / lines + widest };
    let mut face = Face::new(outer_width(card, even, most));
    face.title(card);
    face.paragraph(Font::Note, &card.note, "");
    let labels = if card.rows.iter().any(|row| !row.text.is_empty()) { GRID } else { 0 };
    let mut x = face.width;
    for ((number, row), width) in card.rows.iter().enumerate().zip(row_cells(card)) {
        if x + width > face.width - PADDING {
            (x, face.height) = (PADDING, face.height + labels + 3 * GRID);
        }
        let cell = rect(x, face.height - LINE - 5, width, LINE);
        face.write(point(cell.centre().x, cell.y - 8), Anchor::Middle, Font::Note, &row.text);
        face.cell(cell, (number, row), Side::Down);
        x += width;
    }
    face
}

/// One row of a matrix: its cells, and then its name. The first carries the indices of them all.
pub fn strip(card: &Card, cell: i32, indices: usize) -> Face {
    let cells = 2 + cell * card.rows.len() as i32;
    let remarks = [&card.aside, &card.note].into_iter().filter(|it| !it.is_empty());
    let remarks = remarks.map(String::as_str).collect::<Vec<_>>().join("  ");
    let mut face = Face::new(grid_up(cells + pair_width(&card.title, &remarks) + 2 * PADDING));
    face.height = LINE;
    for (place, row) in card.rows.iter().enumerate() {
        face.cell(rect(2 + cell * place as i32, 1, cell, LINE - 2), (place, row), Side::Down);
    }
    for index in 0..indices as i32 {
        let at = point(2 + cell * index + cell / 2, -GRID + 2);
        face.write(at, Anchor::Middle, Font::Note, &index.to_string());
    }
    face.write(point(cells + PADDING, GRID), Anchor::Start, Font::Bold, &card.title);
    face.write(point(face.width - PADDING, GRID), Anchor::End, Font::Note, &remarks);
    face
}

/// The least width in which a title is broken only between its parts.
pub fn least_title(card: &Card) -> i32 {
    let parts = card.title.split_inclusive(['.', '$', ' ']).map(text_width);
    grid_up(parts.max().unwrap_or_default() + 2 * PADDING)
}

/// The least width in which [`column`] cuts nothing short.
pub fn least_column(card: &Card) -> i32 {
    let labels =
        card.folded_rows().iter().map(|(_, row)| text_width(&row.text)).max().unwrap_or_default();
    grid_up(labels + common_cell(&card.rows) + 3 * PADDING)
}

/// Elements one above another, each beside its index or key. `reach` says how far down from a row
/// the next arrow has to start, so that each can run straight to what it points at.
pub fn column(card: &Card, side: Side, most: i32, reach: impl Fn(usize) -> i32) -> Face {
    let rows = card.folded_rows();
    let cell = common_cell(&card.rows).min(most - 2 * PADDING - 3 * GRID);
    let mut face =
        Face::new(outer_width(card, least_column(card) - 2 * PADDING, most.min(WIDEST_TEXT)));
    face.title(card);
    face.paragraph(Font::Note, &card.note, "");
    let (mut middles, mut free, mut settled) = (Vec::<i32>::new(), 0, 0);
    for (number, row) in &rows {
        if row.target().is_some() {
            // The cell of the last arrow stretches, and the plain cells after it move down.
            let stretch = (free - face.height).max(0);
            middles[settled..].iter_mut().for_each(|middle| *middle += stretch);
            face.height += stretch;
            (free, settled) = (face.height + reach(*number), middles.len() + 1);
        }
        middles.push(face.height + GRID);
        face.height += LINE;
    }
    let edge = |above: i32, below: i32| (below - GRID * 3 / 2).max((above + below) / 2);
    let label_room = face.width - 3 * PADDING - cell;
    let (cell_x, label_x, anchor) = match side {
        Side::Left => (PADDING, 2 * PADDING + cell, Anchor::Start),
        _ => (face.width - PADDING - cell, PADDING + label_room, Anchor::End),
    };
    for (place, (number, row)) in rows.iter().enumerate() {
        let y = middles[place];
        let top = place.checked_sub(1).map_or(y - GRID, |above| edge(middles[above], y));
        let bottom = middles.get(place + 1).map_or(y + GRID, |&below| edge(y, below));
        face.shapes
            .push(Shape::Cell { rect: rect(cell_x, top, cell, bottom - top), index: row.index });
        let content = match &row.content {
            Content::Value(text) => Content::Value(shortened(text, cell - 8)),
            other => other.clone(),
        };
        face.fill(point(cell_x + cell / 2, y), (*number, &Row { content, ..row.clone() }), side);
        face.write(point(label_x, y), anchor, row.font, &shortened(&row.text, label_room));
    }
    face.height += GRID;
    face
}
