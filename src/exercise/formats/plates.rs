//! An exercise's maps under their captions, to be drawn as wide as a format has room for.

use crate::exercise::Illustration;
use crate::render::figure::{Drawer, Figure};
use crate::render::words::Language;
use crate::report::{Map, Moment};

pub struct Plates {
    maps: Vec<Map>,
    are_blank: bool,
    words: Language,
}

impl Plates {
    /// In pixels: A4 or Letter between margins of 22 mm, and a phone.
    pub const PAGE: u32 = 620;
    pub const PHONE: u32 = 320;

    /// Their numbers follow `before`.
    pub fn filled(illustrations: &[Illustration], before: usize, words: Language) -> Plates {
        let maps = illustrations.iter().map(|it| captioned(it, before, &it.caption, words));
        Plates { maps: maps.collect(), are_blank: false, words }
    }

    /// The author's caption may well give the answer away.
    pub fn blank(illustrations: &[Illustration], before: usize, words: Language) -> Plates {
        let wanted = illustrations.iter().filter(|it| it.has_blank);
        let maps = wanted.map(|it| captioned(it, before, &words.fill_in(), words));
        Plates { maps: maps.collect(), are_blank: true, words }
    }

    pub fn draw(&self, width: u32) -> Vec<Figure> {
        let drawer = Drawer::new(self.words).within(width);
        if self.are_blank {
            return self.maps.iter().map(|map| drawer.blank(map)).collect();
        }
        let mut drawer = drawer.rehearsed(&self.maps);
        self.maps.iter().map(|map| drawer.draw(map)).collect()
    }
}

/// Without its place, since the spec's line numbers aren't the listing's.
fn captioned(illustration: &Illustration, before: usize, caption: &str, words: Language) -> Map {
    let label = match illustration.number.map(|number| words.figure_number(before + number)) {
        Some(name) if caption.is_empty() => name,
        Some(name) => words.about(&name, caption),
        None => caption.into(),
    };
    Map { moment: Moment::Snapshot { label }, place: None, ..illustration.map.clone() }
}
