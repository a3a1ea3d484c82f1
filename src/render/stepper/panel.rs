//! The page's texts, and what it tells of an object or a crowd that the reader picks.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::pool::Pool;
use crate::render::words::Language;
use crate::render::{figure, printable, units};
use crate::report::collection::{LifeEvent, LifeStep};
use crate::report::map::{ObjectId, Reach, SpaceRow};
use crate::report::trace::{Hold, Life, State, Subject, Trace};

/// About what an entry of a list takes in JSON.
const ENTRY_BYTES: usize = 18;

/// Orders scenes and the events of lives. A collection copies one tick before it frees.
pub type Time = u64;

pub fn time_after(collections: u64) -> Time {
    2 * collections
}

pub fn time_of_copying(collection: u64) -> Time {
    time_after(collection).saturating_sub(1)
}

#[derive(Serialize)]
pub struct Panel<'a> {
    texts: Pool<String>,
    /// For each state: the name, size and holder of each subject as places in `texts`, and its life.
    subjects: Pool<Vec<(usize, usize, usize, usize)>>,
    lives: Pool<Vec<(Time, usize)>>,
    #[serde(skip)]
    known: FxHashMap<ObjectId, &'a Life>,
    #[serde(skip)]
    told: FxHashMap<ObjectId, usize>,
    #[serde(skip)]
    words: Language,
    #[serde(skip)]
    pub bytes: usize,
}

impl<'a> Panel<'a> {
    pub fn new(trace: &'a Trace, words: Language) -> Panel<'a> {
        Panel {
            texts: Pool::default(),
            subjects: Pool::default(),
            lives: Pool::default(),
            known: trace.lives.iter().map(|life| (life.id, life)).collect(),
            told: FxHashMap::default(),
            words,
            bytes: 0,
        }
    }

    /// Gives the text's place.
    pub fn text(&mut self, text: &str) -> usize {
        let (place, is_new) = self.texts.add(printable(text).into_owned());
        self.bytes += if is_new { text.len() } else { 0 };
        place
    }

    /// Gives the place of the state's list.
    pub fn subjects(&mut self, state: &State) -> usize {
        let list: Vec<_> = state.subjects.iter().filter_map(|it| self.subject(state, it)).collect();
        let bytes = ENTRY_BYTES * list.len();
        let (place, is_new) = self.subjects.add(list);
        self.bytes += if is_new { bytes } else { 0 };
        place
    }

    fn subject(
        &mut self,
        state: &State,
        subject: &Subject,
    ) -> Option<(usize, usize, usize, usize)> {
        let words = self.words;
        let holder = match &subject.hold {
            Hold::Root(path) => words.kept_alive(path),
            Hold::DeadOld(holder) => words.held_by_dead_old(&holder.name),
            Hold::Only(Reach::Garbage) => words.unreachable(),
            Hold::Only(reach) => words.reach(*reach).unwrap_or_default(),
        };
        let (size, holder, life) = match &state.map.heap[subject.space].rows[subject.row] {
            SpaceRow::Object(object) => {
                (units::size(object.size), holder, self.life(object.label.id))
            }
            SpaceRow::Crowd(crowd) => {
                let made_at =
                    subject.made_at.iter().map(|it| words.one_of_them(&words.allocated_at(it)));
                let life = made_at.map(|it| (0, self.text(&it))).collect();
                let is_for_all = matches!(subject.hold, Hold::Only(_)) && crowd.class.is_some();
                let holder = if is_for_all { holder } else { words.one_of_them(&holder) };
                (words.objects(crowd.count, crowd.size), holder, self.lives.add(life).0)
            }
            _ => return None,
        };
        Some((self.text(&name(state, subject)), self.text(&size), self.text(&holder), life))
    }

    fn life(&mut self, id: ObjectId) -> usize {
        if let Some(&place) = self.told.get(&id) {
            return place;
        }
        let story = self.known.get(&id).map(|life| story(life, self.words)).unwrap_or_default();
        let story: Vec<_> = story.iter().map(|(time, text)| (*time, self.text(text))).collect();
        self.bytes += ENTRY_BYTES * story.len();
        *self.told.entry(id).or_insert(self.lives.add(story).0)
    }
}

/// What the figure calls its box.
pub fn name(state: &State, subject: &Subject) -> String {
    let space = &state.map.heap[subject.space];
    match &space.rows[subject.row] {
        SpaceRow::Object(object) => object.label.name.clone(),
        SpaceRow::Crowd(crowd) => figure::crowd_name(space.name, crowd),
        _ => String::new(),
    }
}

fn story(life: &Life, words: Language) -> Vec<(Time, String)> {
    let event = |event: &LifeEvent| match event.step {
        LifeStep::Seen { space } if !life.from_birth => {
            (time_of_copying(event.collection), words.first_seen_in(space))
        }
        LifeStep::Seen { .. } | LifeStep::Collected => {
            (time_after(event.collection), words.life_event(event))
        }
        _ => (time_of_copying(event.collection), words.life_event(event)),
    };
    let birth = life.events.first().filter(|_| life.from_birth).map_or(0, |first| first.collection);
    let birth = life.made_at.iter().map(|place| (time_after(birth), words.allocated_at(place)));
    birth.chain(life.events.iter().map(event)).collect()
}
