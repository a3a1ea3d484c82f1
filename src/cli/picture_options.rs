//! The options of `jmem run` that say what a map shows and how it is drawn.

use clap::Args;

use crate::settings::front::{parse_collections, parse_count, parse_view, parse_width};
use crate::settings::{Collections, Picture, View};

#[derive(Args)]
pub struct PictureOptions {
    /// What maps show: areas, or objects for frames, statics and objects alone
    #[arg(long, value_parser = parse_view)]
    view: Option<View>,
    /// Show only these variables, tracked objects or classes, what they hold, and what holds them
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    focus: Vec<String>,
    /// The greatest width of a figure
    #[arg(long, value_name = "PIXELS", value_parser = parse_width)]
    width: Option<u32>,
    /// What the objects view shows of a list, set or map: contents or internals
    #[arg(long, value_name = "PART", value_parser = parse_collections)]
    collections: Option<Collections>,
    /// Show this many objects before folding the rest
    #[arg(long, value_name = "N", value_parser = parse_count)]
    max_objects: Option<u32>,
    /// Show this many elements of an array or a collection
    #[arg(long, value_name = "N", value_parser = parse_count)]
    max_elements: Option<u32>,
}

impl PictureOptions {
    pub fn picture(&self) -> Picture {
        let PictureOptions { view, width, collections, max_objects, max_elements, .. } = *self;
        let names = self.focus.iter().map(|name| name.trim().to_owned().into());
        let focus = (!self.focus.is_empty()).then(|| names.collect());
        Picture { view, focus, width, collections, max_objects, max_elements }
    }
}
