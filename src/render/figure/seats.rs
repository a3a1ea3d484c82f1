//! Gives each card of the heap a row and a column in its space.
//!
//! What a variable names goes on the left, near the stacks, and what it refers to beside it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cards::{Card, Scene, SpacePanel};
use crate::report::map::SpaceName;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seat {
    pub row: usize,
    pub column: usize,
}

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// For each space of a scene, the seat of each of its cards.
pub type Seating = Vec<Vec<Seat>>;

/// The seats of the last map.
#[derive(Default)]
pub struct Seats {
    last: FxHashMap<(SpaceName, String), Seat>,
}

impl Seats {
    pub fn assign(&mut self, scene: &Scene) -> Seating {
        let frames = scene.threads.iter().flat_map(|panel| &panel.cards);
        let named: Vec<&str> =
            frames.flat_map(Card::pointers).map(|it| it.target.as_str()).collect();
        let seating: Seating =
            scene.spaces.iter().map(|space| self.assign_in(space, &named)).collect();
        let keyed = scene.spaces.iter().zip(&seating).flat_map(|(space, seats)| {
            space
                .cards
                .iter()
                .zip(seats)
                .map(|(card, &seat)| ((space.space, card.key.clone()), seat))
        });
        self.last = keyed.collect();
        seating
    }

    fn assign_in(&self, space: &SpacePanel, named: &[&str]) -> Vec<Seat> {
        if space.keeps_order {
            return (0..space.cards.len()).map(|row| Seat { row, column: LEFT }).collect();
        }
        let remembered = |card: &Card| self.last.get(&(space.space, card.key.clone())).copied();
        let seats: Vec<Option<Seat>> = space.cards.iter().map(remembered).collect();
        let taken = seats.iter().flatten().copied().collect();
        let mut room = Room { cards: &space.cards, named, seats, taken };

        for index in named.iter().filter_map(|name| position(&space.cards, name)) {
            room.seat(index, 0, &[LEFT]);
        }
        let referred: FxHashSet<&str> =
            space.cards.iter().flat_map(Card::pointers).map(|it| &*it.target).collect();
        let (followers, leaders): (Vec<usize>, Vec<usize>) = (0..space.cards.len())
            .partition(|&index| referred.contains(space.cards[index].key.as_str()));
        let (objects, summaries): (Vec<usize>, Vec<usize>) =
            leaders.iter().partition(|&&it| space.cards[it].is_object);
        for index in objects.into_iter().chain(followers).chain(summaries) {
            let leads = space.cards[index].pointers().next().is_some();
            room.seat(index, 0, if leads { &[LEFT] } else { &[LEFT, RIGHT] });
        }
        room.seats.into_iter().flatten().collect()
    }
}

struct Room<'a> {
    cards: &'a [Card],
    named: &'a [&'a str],
    seats: Vec<Option<Seat>>,
    taken: FxHashSet<Seat>,
}

impl Room<'_> {
    /// Gives a card the first free seat from a row on, and then seats what it refers to.
    fn seat(&mut self, index: usize, from_row: usize, columns: &[usize]) {
        let seat = *self.seats[index].get_or_insert_with(|| {
            let mut seats = (from_row..)
                .flat_map(|row| columns.iter().map(move |&column| Seat { row, column }));
            seats.find(|&seat| self.taken.insert(seat)).expect("rows never run out")
        });
        let targets = self.cards[index].pointers().filter(|it| !self.named.contains(&&*it.target));
        for next in targets.filter_map(|pointer| position(self.cards, &pointer.target)) {
            if self.seats[next].is_none() {
                let leads = self.cards[next].pointers().next().is_some();
                let columns: &[usize] =
                    if seat.column == RIGHT && leads { &[LEFT] } else { &[RIGHT] };
                self.seat(next, seat.row, columns);
            }
        }
    }
}

fn position(cards: &[Card], name: &str) -> Option<usize> {
    cards.iter().position(|card| card.key == name)
}
