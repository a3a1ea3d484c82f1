//! A large graph that changes a little between markings, so that each builds on the last.
//!
//! With verification on, the memory holds every marking against a search from scratch.

use jmem::memory::{LoaderId, Memory, Ref, ShapeId, ShapeSpec, Site, Type};
use jmem::report::collection::Cause;

use super::collectors::Locals;
use super::settings;
use crate::support::passes;

/// The first local holds a table of chains. The others move about in the graph.
struct Graph {
    memory: Box<Memory>,
    locals: Locals,
    random: fastrand::Rng,
    node: ShapeId,
    table: ShapeId,
}

impl Graph {
    fn new(jdk: u32, flags: &str, seed: u64) -> Graph {
        let mut memory = Memory::new(&settings(jdk, flags)).unwrap();
        memory.enable_verification();
        let fields = ["left", "right"].map(|name| (name.into(), Type::Reference)).into();
        let node =
            memory.define_shape(ShapeSpec { name: "Node".into(), fields, ..Default::default() });
        let table = memory.array_shape("Object[]".into(), 0, LoaderId::BUILT_IN, Type::Reference);
        let (locals, random) = (Locals(vec![Ref::NULL; 4]), fastrand::Rng::with_seed(seed));
        let mut graph = Graph { memory, locals, random, node, table };
        graph.locals.0[0] = graph.allocate(table, 150);
        for index in (0..150).cycle().take(600) {
            let (node, root) = (graph.allocate(node, 0), graph.locals.0[0]);
            graph.write(node, 0, graph.read(root, index));
            graph.write(root, index, node);
        }
        graph
    }

    fn allocate(&mut self, shape: ShapeId, length: u32) -> Ref {
        self.memory.new_array(shape, length, Site::UNKNOWN, &self.locals).unwrap()
    }

    fn any_place(&mut self, object: Ref) -> usize {
        let is_table = self.memory.shape_of(object) == self.table;
        self.random.usize(..if is_table { self.memory.length(object) as usize } else { 2 })
    }

    fn read(&self, object: Ref, place: usize) -> Ref {
        match self.memory.shape(self.memory.shape_of(object)).fields.get(place) {
            Some(field) => self.memory.get_ref(object, field.slot),
            None => self.memory.load_ref(object, place as i32).unwrap(),
        }
    }

    fn write(&mut self, object: Ref, place: usize, value: Ref) {
        match self.memory.shape(self.memory.shape_of(object)).fields.get(place) {
            Some(field) => self.memory.put_ref(object, field.slot, value),
            None => assert!(self.memory.store_ref(object, place as i32, value)),
        }
    }

    /// Where a short walk from some local ends.
    fn any_object(&mut self) -> Ref {
        let start = self.locals.0[self.random.usize(..4)];
        let mut object = if start.is_null() { self.locals.0[0] } else { start };
        for _ in 0..self.random.u32(..5) {
            let place = self.any_place(object);
            object = Some(self.read(object, place)).filter(|it| !it.is_null()).unwrap_or(object);
        }
        object
    }

    /// A young object that a marking has seen dies, and the next one takes its `Ref` and its field.
    fn refill(&mut self) {
        let (root, place) = (self.locals.0[0], self.random.usize(..150));
        let node = self.allocate(self.node, 0);
        self.write(root, place, node);
        self.memory.system_gc(&self.locals);
        self.write(root, place, Ref::NULL);
        self.memory.collect_minor(&self.locals);
        let node = self.allocate(self.node, 0);
        self.write(root, place, node);
    }

    fn change(&mut self) {
        let local = self.random.usize(1..4);
        match self.random.u32(..11) {
            0 => self.locals.0[local] = Ref::NULL,
            1 => self.locals.0[local] = self.any_object(),
            2 => self.locals.0[local] = self.allocate(self.node, 0),
            3 => self.locals.0[local] = self.allocate(self.table, 3),
            4 => {
                let root = self.locals.0[0];
                let (from, to) = (self.random.usize(..148), self.random.usize(..148));
                self.memory.copy_elements(root, from, root, to, 2);
            }
            10 => self.refill(),
            kind => {
                let holder = self.any_object();
                let value = if kind == 5 { Ref::NULL } else { self.any_object() };
                let place = self.any_place(holder);
                self.write(holder, place, value);
            }
        }
    }
}

#[test]
fn a_marking_that_builds_on_the_last_finds_exactly_what_is_reachable() {
    let jvms = [
        (25, "-XX:+UseSerialGC"),
        (17, "-XX:+UseParallelGC"),
        (25, "-XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=0 -XX:MaxTenuringThreshold=1"),
        (21, "-XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent"),
        (8, "-XX:+UseConcMarkSweepGC"),
    ];
    for (seed, (jdk, flags)) in (0..).zip(jvms.into_iter().cycle().take(10)) {
        let mut graph = Graph::new(jdk, flags, seed);
        for _ in 0..150 {
            (0..graph.random.u32(..8)).for_each(|_| graph.change());
            match graph.random.u32(..4) {
                0 => graph.memory.collect_minor(&graph.locals),
                _ => graph.memory.collect_full(Cause::Directive, &graph.locals),
            }
        }
        assert!(graph.memory.full_collections() > 50);
    }
}

#[test]
fn an_object_lives_on_in_the_field_and_the_cell_of_a_dead_one() {
    passes(
        "---
jdk: 21
flags: -XX:+UseG1GC -XX:+ExplicitGCInvokesConcurrent
---
class Node { int value; long a, b, c, d, e, f, g, h, i, j, k; }
static Node slot;
slot = new Node();
System.gc();
slot = null;
gc minor;
slot = new Node();
slot.value = 42;
gc full;
Node other = new Node();
expect slot != other && slot.value == 42;",
    );
}
