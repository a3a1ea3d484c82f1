//! Seeded programs that drive the memory directly, held against a plain graph of what they built.
//!
//! The heap's own invariants are checked after every collection as well.

use std::collections::{HashMap, HashSet};

use jmem::memory::{
    AllocError, Entry, LoaderId, Memory, Ref, Roots, ShapeId, ShapeSpec, Site, Slot, Strength,
    Type, WatchId,
};
use jmem::report::collection::Cause;
use jmem::settings::{Settings, Startup, ToyHeap, ToyRegions};

use super::settings;

pub struct Locals(pub Vec<Ref>);

impl Roots for Locals {
    fn stacks(&self, visit: &mut dyn FnMut(Ref)) {
        self.0.iter().copied().for_each(visit);
    }

    fn classes(&self, _: &mut dyn FnMut(LoaderId, Ref)) {}
}

/// What the program believes of an object. Watches serve as names that outlast it.
#[derive(Default)]
struct Belief {
    strong: HashMap<usize, WatchId>,
    weak: Option<WatchId>,
}

struct World {
    memory: Box<Memory>,
    locals: Locals,
    beliefs: HashMap<WatchId, Belief>,
    random: fastrand::Rng,
    node: ShapeId,
    weak: ShapeId,
    table: ShapeId,
    bytes: ShapeId,
    /// The length of the longest array.
    scale: u32,
}

impl World {
    fn new(settings: &Settings, scale: u32, seed: u64) -> World {
        let mut memory = Memory::new(settings).unwrap();
        memory.enable_verification();
        let mut class = |name: &str, fields: &[&str], strength| {
            let fields = fields.iter().map(|&name| (name.into(), Type::Reference)).collect();
            memory.define_shape(ShapeSpec {
                name: name.into(),
                fields,
                strength,
                ..ShapeSpec::default()
            })
        };
        World {
            node: class("Node", &["left", "right"], None),
            weak: class("Weak", &["next", "referent"], Some(Strength::Weak)),
            table: memory.array_shape("Object[]".into(), 0, LoaderId::BUILT_IN, Type::Reference),
            bytes: memory.array_shape("byte[]".into(), 0, LoaderId::BUILT_IN, Type::Byte),
            memory,
            locals: Locals(vec![Ref::NULL; 12]),
            beliefs: HashMap::new(),
            random: fastrand::Rng::with_seed(seed),
            scale,
        }
    }

    fn any_local(&mut self) -> &mut Ref {
        let index = self.random.usize(..self.locals.0.len());
        &mut self.locals.0[index]
    }

    fn step(&mut self) {
        match self.random.u32(..100) {
            0..50 => self.allocate(),
            50..88 => self.link(),
            88..96 => *self.any_local() = Ref::NULL,
            96..99 => self.memory.collect_minor(&self.locals),
            _ => self.memory.collect_full(Cause::Directive, &self.locals),
        }
        if !self.memory.take_collections().is_empty() {
            self.memory.take_pending_references();
            self.check();
        }
    }

    fn allocate(&mut self) {
        let shape = self.random.choice([self.node, self.weak, self.table, self.bytes]).unwrap();
        let longest = if shape == self.table { self.scale.min(1600) / 4 } else { self.scale };
        let length = self.random.u32(1..=longest);
        let object = match self.memory.new_array(shape, length, Site::UNKNOWN, &self.locals) {
            Ok(object) => object,
            Err(AllocError::OutOfMemory(_)) => return self.locals.0.fill(Ref::NULL),
            Err(error) => panic!("{error:?}"),
        };
        let id = self.memory.watch(object);
        let mut belief = Belief::default();
        let target = *self.any_local();
        if let Some(referent) = self.memory.shape(shape).referent {
            self.memory.put_ref(object, referent.slot, target);
            belief.weak = self.memory.watch_of(target);
        } else if shape == self.bytes {
            assert_eq!(self.memory.load::<u8>(object, 0), Some(0));
            self.memory.store(object, 0, id.0 as u8);
        }
        self.beliefs.insert(id, belief);
        *self.any_local() = object;
    }

    fn link(&mut self) {
        let (holder, target) = (*self.any_local(), *self.any_local());
        let (Some(from), Some(to)) = (self.memory.watch_of(holder), self.memory.watch_of(target))
        else {
            return;
        };
        let index = match self.memory.shape_of(holder) {
            shape if shape == self.bytes => return,
            shape if shape == self.table => {
                let index = self.random.u32(..self.memory.length(holder));
                assert!(self.memory.store_ref(holder, index as i32, target));
                index as usize
            }
            shape => {
                let index = if shape == self.node { self.random.usize(..2) } else { 0 };
                self.memory.put_ref(holder, self.slot(holder, index), target);
                index
            }
        };
        self.beliefs.get_mut(&from).unwrap().strong.insert(index, to);
    }

    fn slot(&self, object: Ref, index: usize) -> Slot {
        self.memory.shape(self.memory.shape_of(object)).fields[index].slot
    }

    fn reachable(&self) -> HashSet<WatchId> {
        let mut stack: Vec<_> =
            self.locals.0.iter().filter_map(|&local| self.memory.watch_of(local)).collect();
        let mut reached = HashSet::new();
        while let Some(id) = stack.pop() {
            if reached.insert(id) {
                stack.extend(self.beliefs[&id].strong.values());
            }
        }
        reached
    }

    /// All that is reachable is alive and unchanged, and a weak reference is cleared iff its
    /// referent has died.
    fn check(&self) {
        let memory = &self.memory;
        for id in self.reachable() {
            let (object, belief) =
                (memory.watched(id).expect("a reachable object died"), &self.beliefs[&id]);
            for (&index, &target) in &belief.strong {
                let held = match memory.shape_of(object) == self.table {
                    true => memory.load_ref(object, index as i32),
                    false => Some(memory.get_ref(object, self.slot(object, index))),
                };
                assert_eq!(held, memory.watched(target));
            }
            if let Some(referent) = memory.referent_of(object) {
                assert_eq!(memory.watch_of(referent), belief.weak);
            } else {
                assert!(belief.weak.is_none_or(|target| !self.reachable().contains(&target)));
            }
            if memory.shape_of(object) == self.bytes {
                assert_eq!(memory.load(object, 0), Some(id.0 as u8));
            }
        }
    }

    fn objects_on_heap(&self) -> HashSet<WatchId> {
        let objects = self.memory.spaces().into_iter().flat_map(|it| self.memory.entries(it.name));
        objects
            .filter_map(|entry| match entry {
                Entry::Object(object) => self.memory.watch_of(object),
                _ => None,
            })
            .collect()
    }
}

fn run(settings: &Settings, scale: u32, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut world = World::new(settings, scale, seed);
        (0..400).for_each(|_| world.step());
        assert!(world.memory.minor_collections() > 0);

        // A request that can't be met ends in the last resort, which leaves no garbage at all.
        for _ in 0..2 {
            assert!(
                world.memory.new_array(world.bytes, 1 << 30, Site::UNKNOWN, &world.locals).is_err()
            );
            world.memory.take_pending_references();
        }
        assert_eq!(world.objects_on_heap(), world.reachable(), "seed {seed}");
    }
}

#[test]
fn serial_heaps_keep_exactly_what_is_reachable() {
    let flag_sets = [
        "-Xms8m -Xmx8m -Xmn3m",
        "-Xms4m -Xmx12m -XX:MaxTenuringThreshold=1",
        "-Xms6m -Xmx6m -XX:PretenureSizeThreshold=300k -XX:SurvivorRatio=2",
    ];
    for (seed, jdk) in (0..).zip([6, 8, 11, 21, 25]) {
        for flags in flag_sets {
            run(&settings(jdk, flags), 900_000, seed..seed + 1);
        }
    }
}

#[test]
fn parallel_heaps_keep_exactly_what_is_reachable() {
    let flag_sets = [
        "-Xms8m -Xmx8m -Xmn3m -XX:-UseAdaptiveSizePolicy -XX:MaxTenuringThreshold=1",
        "-Xms6m -Xmx16m -XX:+UseTLAB",
        "-Xms8m -Xmx24m -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=20 -XX:MaxGCPauseMillis=1",
    ];
    for (seed, jdk) in (0..).zip([6, 8, 11, 17, 21, 25]) {
        for flags in flag_sets {
            run(&settings(jdk, &format!("-XX:+UseParallelGC {flags}")), 900_000, seed..seed + 1);
        }
    }
}

#[test]
fn heaps_with_tlabs_keep_exactly_what_is_reachable() {
    let collectors =
        [(8, "Serial"), (25, "Serial"), (8, "ConcMarkSweep"), (8, "Parallel"), (25, "Parallel")];
    for (seed, (jdk, collector)) in (0..).step_by(2).zip(collectors) {
        let flags = format!("-XX:+Use{collector}GC -XX:+UseTLAB");
        let sized = settings(jdk, &format!("{flags} -Xms8m -Xmx8m -Xmn3m"));
        run(&sized, 200_000, seed..seed + 1);
        let heap = Some(ToyHeap::Spaces { eden: 1024, survivor: 256, old: 2048 });
        run(
            &Settings { heap, startup: Startup::None, ..settings(jdk, &flags) },
            300,
            seed..seed + 2,
        );
    }
}

#[test]
fn toy_heaps_keep_exactly_what_is_reachable() {
    for jdk in [8, 25] {
        for (eden, survivor, old) in [(128, 32, 256), (256, 0, 512), (4096, 1024, 4096)] {
            let heap = Some(ToyHeap::Spaces { eden, survivor, old });
            run(
                &Settings { heap, startup: Startup::None, ..settings(jdk, "") },
                eden as u32 / 2,
                0..8,
            );
        }
    }
}

#[test]
fn swept_heaps_keep_exactly_what_is_reachable() {
    for flags in ["", "-XX:-UseCMSCompactAtFullCollection", "-XX:CMSInitiatingOccupancyFraction=10"]
    {
        let flags = format!("-XX:+UseConcMarkSweepGC -Xms6m -Xmx9m -Xmn2m {flags}");
        run(&Settings { startup: Startup::None, ..settings(8, &flags) }, 900_000, 0..8);
    }
}

#[test]
fn regions_keep_exactly_what_is_reachable() {
    let flag_sets = [
        "-Xms8m -Xmx8m -Xmn3m -XX:InitiatingHeapOccupancyPercent=20",
        "-Xms4m -Xmx16m -XX:MaxTenuringThreshold=1 -XX:G1HeapWastePercent=0 -XX:+UseTLAB",
        "-Xms10m -Xmx10m -XX:MaxTenuringThreshold=0 -XX:InitiatingHeapOccupancyPercent=0",
    ];
    for (seed, jdk) in (0..).step_by(2).zip([8, 11, 17, 21, 25]) {
        for flags in flag_sets {
            run(&settings(jdk, &format!("-XX:+UseG1GC {flags}")), 900_000, seed..seed + 2);
        }
    }
}

#[test]
fn toy_regions_keep_exactly_what_is_reachable() {
    let heaps = [
        ToyHeap::Regions(ToyRegions::new(64, 3, None)),
        ToyHeap::Regions(ToyRegions::new(256, 16, None)),
        ToyHeap::Regions(ToyRegions::new(1024, 12, Some(8))),
        ToyHeap::Spaces { eden: 128, survivor: 32, old: 256 },
    ];
    for (jdk, flags) in [(8, ""), (17, "-XX:+UseTLAB"), (25, "-XX:MaxTenuringThreshold=1")] {
        for heap in heaps {
            let base = settings(jdk, &format!("-XX:+UseG1GC {flags}"));
            let toy = Settings { heap: Some(heap), startup: Startup::None, ..base };
            run(&toy, heap.regions().size as u32, 0..4);
        }
    }
}

#[test]
fn the_stress_mode_changes_nothing() {
    let summary = |flags, stressed| {
        let mut world = World::new(&settings(8, &format!("-Xms8m -Xmx8m {flags}")), 900_000, 1);
        if stressed {
            world.memory.enable_stress();
        }
        (0..200).for_each(|_| world.step());
        (world.memory.summary(), world.memory.now())
    };
    for flags in ["", "-XX:+UseParallelGC -XX:+UseTLAB"] {
        assert_eq!(summary(flags, true), summary(flags, false), "{flags}");
    }
}

#[test]
#[should_panic(expected = "Node#1 was unreachable at an allocation")]
fn the_stress_mode_exposes_a_forgotten_root() {
    let World { mut memory, node, locals, .. } = World::new(&settings(25, ""), 0, 0);
    memory.enable_stress();
    let forgotten = memory.new_object(node, Site::UNKNOWN, &locals).unwrap();
    let other = memory.new_object(node, Site::UNKNOWN, &locals).unwrap();
    memory.put_ref(forgotten, memory.shape(node).fields[0].slot, other);
}

#[test]
fn copies_between_arrays_match_those_between_slices() {
    let World { mut memory, bytes, mut random, .. } = World::new(&settings(25, ""), 0, 0);
    let mut arrays = Locals(Vec::new());
    let mut models = [100, 300, 20_000, 50_000].map(|length| vec![0_u8; length]);
    for model in &models {
        arrays.0.push(memory.new_array(bytes, model.len() as u32, Site::UNKNOWN, &arrays).unwrap());
    }
    for _ in 0..300 {
        let (source, target) = (random.usize(..4), random.usize(..4));
        let (index, value) =
            (random.usize(..models[source].len()) >> random.u32(..8), random.u8(1..));
        memory.store(arrays.0[source], index as i32, value);
        models[source][index] = value;

        let count = random.usize(..=models[source].len().min(models[target].len()));
        let [from, to] = [source, target].map(|array| random.usize(..=models[array].len() - count));
        memory.copy_elements(arrays.0[source], from, arrays.0[target], to, count);
        let copied = models[source][from..from + count].to_vec();
        models[target][to..to + count].copy_from_slice(&copied);
        assert!(memory.bytes(arrays.0[target], 0..models[target].len()) == models[target]);
    }
}

#[test]
fn looking_leaves_no_trace() {
    let mut world = World::new(&settings(25, "-Xms8m -Xmx8m"), 900_000, 3);
    (0..100).for_each(|_| world.step());
    let World { memory, locals, node, bytes, .. } = &mut world;
    let older = memory.new_object(*node, Site::UNKNOWN, locals).unwrap();
    let (slot, before) = (memory.shape(*node).fields[0].slot, (memory.summary(), memory.now()));

    memory.begin_looking();
    let huge = memory.new_array(*bytes, 1 << 30, Site::UNKNOWN, locals).unwrap();
    memory.put_ref(older, slot, huge);
    memory.intern(&[1], huge);
    memory.system_gc(locals);
    assert_eq!(memory.end_looking().len(), 1);

    assert_eq!((memory.summary(), memory.now()), before);
    assert_eq!((memory.get_ref(older, slot), memory.interned(&[1])), (Ref::NULL, None));
    let next = memory.new_object(*node, Site::UNKNOWN, locals).unwrap();
    assert_eq!(memory.serial(next), memory.serial(older) + 1);
}
