//! What the page tells of an object that the reader picks.

use serde::Serialize;

use crate::render::units;
use crate::render::words::Language;
use crate::report::collection::{LifeEvent, LifeStep};
use crate::report::trace::{Life, Trace};

#[derive(Serialize)]
pub struct Story {
    name: String,
    size: String,
    /// Each with the number of collections that had begun by then.
    events: Vec<(u64, String)>,
}

pub fn stories(trace: &Trace, words: Language) -> Vec<Story> {
    trace.lives.iter().map(|life| story(life, words)).collect()
}

fn story(life: &Life, words: Language) -> Story {
    let event = |event: &LifeEvent| match event.step {
        LifeStep::Seen { space } if !life.from_birth => {
            (event.collection, words.first_seen_in(space))
        }
        _ => (event.collection, words.life_event(event)),
    };
    let birth = life.events.first().filter(|_| life.from_birth).map_or(0, |first| first.collection);
    let birth = life.made_at.iter().map(|place| (birth, words.allocated_at(place)));
    let events = birth.chain(life.events.iter().map(event)).collect();
    Story { name: life.name.clone(), size: units::size(life.size), events }
}
