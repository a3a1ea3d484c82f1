//! The figures of all steps, in each view and for a phone and a larger screen.
//!
//! Neighbouring figures are much alike, so each shape is stored once; and shapes are much alike, so
//! each is stored as the numbers that go into a pattern.

use serde::Serialize;

use super::pool::Pool;
use crate::render::figure::{Drawer, Shape, View};
use crate::render::words::Language;
use crate::report::Map;

/// What the figure's pane has on a phone of 360 px, and on a screen of 1280 px, less a scroll bar.
const WIDTHS: [u32; 2] = [340, 810];
const VIEWS: [View; 2] = [View::Areas, View::Objects];
/// About what a number takes in JSON.
const NUMBER_BYTES: usize = 4;

#[derive(Serialize)]
pub struct Figures {
    /// The view of each layout.
    layouts: Vec<&'static str>,
    /// A width, a height, and then runs of shapes, each as its start and its length.
    figures: Pool<Vec<usize>>,
    /// The place of a pattern, and then its numbers.
    shapes: Vec<Vec<usize>>,
    /// An SVG element, cut where its numbers stand.
    patterns: Pool<Vec<String>>,
    /// In the order of `shapes`.
    #[serde(skip)]
    known: Pool<Shape>,
    #[serde(skip)]
    drawers: Vec<Drawer>,
    #[serde(skip)]
    pub bytes: usize,
}

pub fn view_name(view: View) -> &'static str {
    match view {
        View::Areas => "areas",
        View::Objects => "objects",
    }
}

fn layouts() -> impl Iterator<Item = (View, u32)> {
    VIEWS.into_iter().flat_map(|view| WIDTHS.map(|width| (view, width)))
}

impl Figures {
    pub fn new(words: Language) -> Figures {
        let drawer =
            |(view, width)| Drawer::new(words).within(width).viewing(view).uncaptioned().stepping();
        Figures {
            layouts: layouts().map(|(view, _)| view_name(view)).collect(),
            figures: Pool::default(),
            shapes: Vec::new(),
            patterns: Pool::default(),
            known: Pool::default(),
            drawers: layouts().map(drawer).collect(),
            bytes: 0,
        }
    }

    /// A drawer keeps the room that it once needed. Where much changes anyway, it can start afresh.
    pub fn forget_places(&mut self) {
        self.drawers.iter_mut().for_each(Drawer::forget_places);
    }

    pub fn work(&self) -> usize {
        self.drawers.iter().map(Drawer::work).sum()
    }

    /// Gives the place of the map's figure for each layout.
    pub fn draw(&mut self, map: &Map) -> Vec<usize> {
        let drawn: Vec<_> = self.drawers.iter_mut().map(|drawer| drawer.draw(map)).collect();
        let mut places = Vec::new();
        for figure in drawn {
            let mut numbers = vec![figure.width as usize, figure.height as usize];
            for shape in figure.shapes {
                let index = self.shape(shape);
                match &mut numbers[2..] {
                    [.., start, length] if *start + *length == index => *length += 1,
                    _ => numbers.extend([index, 1]),
                }
            }
            let bytes = NUMBER_BYTES * numbers.len();
            let (place, is_new) = self.figures.add(numbers);
            self.bytes += if is_new { bytes } else { 0 };
            places.push(place);
        }
        places
    }

    fn shape(&mut self, shape: Shape) -> usize {
        let (index, is_new) = self.known.add(shape);
        if is_new {
            let element = self.known[index].element();
            let (pieces, numbers) = cut_out_numbers(&element);
            let (pattern, is_new) = self.patterns.add(pieces);
            // In JSON an element's quotes and brackets are escaped.
            self.bytes += if is_new { element.len() * 3 / 2 } else { 0 };
            self.bytes += NUMBER_BYTES * (numbers.len() + 1);
            self.shapes.push([vec![pattern], numbers].concat());
        }
        index
    }
}

/// The words that are plain numbers, and the text around them. There is one more piece than numbers.
fn cut_out_numbers(text: &str) -> (Vec<String>, Vec<usize>) {
    let (mut pieces, mut numbers, mut piece) = (Vec::new(), Vec::new(), String::new());
    for part in text.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
        let word = part.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
        match word.parse::<u16>().ok().filter(|_| word == "0" || !word.starts_with('0')) {
            Some(number) => {
                numbers.push(number.into());
                pieces.push(std::mem::replace(&mut piece, part[word.len()..].to_owned()));
            }
            None => piece.push_str(part),
        }
    }
    pieces.push(piece);
    (pieces, numbers)
}
