//! Which objects are reachable now, how strongly, and for whom.
//!
//! A collector would find the same, but a map may not run one.

use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::machine::roots::Holder;
use crate::memory::{LoaderId, Ref, Strength};
use crate::report::map::Reach;

/// What visiting one object costs the host, in instructions.
const VISIT_WORK: u64 = 15;

/// No two objects' numbers are closer than this.
const REF_SPACING: usize = 4;

/// One value for each object. Only the pages that are written cost the host anything.
pub struct PerObject<T>(Vec<T>);

impl<T: Copy + Default> PerObject<T> {
    pub fn new(machine: &Machine) -> PerObject<T> {
        PerObject(vec![T::default(); machine.memory.ref_bound() / REF_SPACING + 1])
    }

    pub fn get(&self, object: Ref) -> T {
        self.0[object.0 as usize / REF_SPACING]
    }

    pub fn set(&mut self, object: Ref, value: T) {
        self.0[object.0 as usize / REF_SPACING] = value;
    }
}

/// The first thing that was found to hold an object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Program = 1,
    Jvm,
    Soft,
    Weak,
    Finalizable,
    Phantom,
}

pub struct Survey {
    marks: PerObject<u8>,
}

impl Survey {
    pub fn reach(&self, object: Ref) -> Reach {
        use Reach::{Finalizable, Garbage, Phantom, Soft, Strong, Weak};
        [Garbage, Strong, Strong, Soft, Weak, Finalizable, Phantom]
            [usize::from(self.marks.get(object))]
    }

    pub fn is_for_program(&self, object: Ref) -> bool {
        self.marks.get(object) == Mark::Program as u8
    }

    /// Whether only the JVM's and the library's own workings hold it.
    pub fn is_for_jvm(&self, object: Ref) -> bool {
        self.marks.get(object) == Mark::Jvm as u8
    }
}

/// The strong references of the heap, with those that class loading implies.
pub struct Graph<'a> {
    machine: &'a Machine,
    pub roots: Vec<(Holder, Ref)>,
    /// What the classes of each loader of the program's hold.
    by_loader: FxHashMap<Ref, Vec<Ref>>,
}

impl<'a> Graph<'a> {
    pub fn new(machine: &'a Machine) -> Graph<'a> {
        let (mut roots, mut by_loader) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        machine.roots().of_threads(&mut |holder, root| roots.push((holder, root)));
        machine.roots().of_classes(&mut |holder, loader, root| match loader {
            _ if root.is_null() => {}
            LoaderId::BUILT_IN => roots.push((holder, root)),
            _ => by_loader.entry(machine.memory.loader_object(loader)).or_default().push(root),
        });
        machine.charge_observer(VISIT_WORK * roots.len() as u64);
        roots.retain(|(_, root)| !root.is_null());
        Graph { machine, roots, by_loader }
    }

    #[inline]
    pub fn each_successor(&self, object: Ref, mut visit: impl FnMut(Ref)) {
        let memory = &self.machine.memory;
        memory.each_reference(object, &mut visit);
        if self.by_loader.is_empty() {
            return;
        }
        let loader = memory.loader_object(memory.shape(memory.shape_of(object)).loader);
        let classes = self.by_loader.get(&object).into_iter().flatten().copied();
        classes.chain((!loader.is_null()).then_some(loader)).for_each(visit);
    }

    pub fn is_programs(&self, holder: Holder) -> bool {
        match holder {
            Holder::Local(..) | Holder::Operand(_) | Holder::Thread(_) => true,
            Holder::Mirror(class) | Holder::Constant(class) => {
                !self.machine.class(class).is_library()
            }
            Holder::Jvm => false,
        }
    }
}

/// What a tracer has to know of a shape.
#[derive(Clone, Copy)]
struct Traits {
    is_programs: bool,
    is_opaque: bool,
    is_leaf: bool,
    strength: Option<Strength>,
}

#[derive(Default)]
struct TraitsByShape(Vec<Option<Traits>>);

impl TraitsByShape {
    #[inline]
    fn of(&mut self, machine: &Machine, object: Ref) -> Traits {
        let id = machine.memory.shape_of(object);
        let index = id.0 as usize;
        if index >= self.0.len() {
            self.0.resize(index + 1, None);
        }
        *self.0[index].get_or_insert_with(|| Traits {
            is_programs: !machine.class(machine.class_of(object)).is_library(),
            is_opaque: machine.is_opaque(object),
            is_leaf: machine.memory.shape(id).is_leaf,
            strength: machine.memory.shape(id).referent.map(|referent| referent.strength),
        })
    }
}

struct Tracer<'a> {
    graph: Graph<'a>,
    marks: PerObject<u8>,
    traits: TraitsByShape,
    /// What the program holds only through the library's workings, such as a stack trace.
    behind_the_scenes: Vec<Ref>,
    referents: Vec<(Strength, Ref)>,
}

impl<'a> Tracer<'a> {
    fn new(machine: &'a Machine) -> Tracer<'a> {
        Tracer {
            graph: Graph::new(machine),
            marks: PerObject::new(machine),
            traits: TraitsByShape::default(),
            behind_the_scenes: Vec::new(),
            referents: Vec::new(),
        }
    }

    /// Marks all that `starts` leads to and that has no mark yet, and shows each to `found`.
    fn trace(&mut self, starts: Vec<Ref>, mark: Mark, mut found: impl FnMut(Ref)) {
        let Tracer { graph, marks, traits, behind_the_scenes, referents } = self;
        let machine = graph.machine;
        let (mut pending, mut programs, mut visits) = (Vec::new(), Vec::new(), 0);
        let mut visit = |object: Ref, pending: &mut Vec<(Ref, bool)>| {
            visits += 1;
            if marks.get(object) != 0 {
                return;
            }
            let traits = traits.of(machine, object);
            if mark == Mark::Jvm && traits.is_programs {
                return programs.push(object);
            }
            marks.set(object, mark as u8);
            found(object);
            if let Some(strength) = traits.strength {
                referents.extend(machine.memory.referent_of(object).map(|it| (strength, it)));
            }
            if !(traits.is_leaf && graph.by_loader.is_empty()) {
                pending.push((object, traits.is_opaque));
            }
        };
        starts.into_iter().for_each(|object| visit(object, &mut pending));
        while let Some((object, is_opaque)) = pending.pop() {
            if mark == Mark::Program && is_opaque {
                machine.shown_references(object).into_iter().for_each(|it| visit(it, &mut pending));
                graph.each_successor(object, |next| behind_the_scenes.push(next));
            } else {
                graph.each_successor(object, |next| visit(next, &mut pending));
            }
        }
        machine.charge_observer(VISIT_WORK * visits);
        if !programs.is_empty() {
            // A closure here would have a new type in each instance of `trace`, without end.
            self.trace(programs, Mark::Program, drop::<Ref>);
        }
    }

    fn trace_roots(&mut self) {
        let (programs, jvms): (Vec<_>, Vec<_>) =
            self.graph.roots.iter().partition(|it| self.graph.is_programs(it.0));
        self.behind_the_scenes.extend(jvms.iter().map(|&(_, root)| root));
        self.trace(programs.iter().map(|&(_, root)| root).collect(), Mark::Program, |_| {});
        while !self.behind_the_scenes.is_empty() {
            let pending = std::mem::take(&mut self.behind_the_scenes);
            self.trace(pending, Mark::Jvm, |_| {});
        }
    }

    /// Follows the references of this strength or more, and those that they lead to.
    fn trace_referents(&mut self, weakest: Strength, mark: Mark) {
        loop {
            let due = self.referents.extract_if(.., |&mut (strength, _)| strength <= weakest);
            let pending: Vec<Ref> = due.map(|(_, referent)| referent).collect();
            if pending.is_empty() {
                return;
            }
            self.trace(pending, mark, |_| {});
        }
    }
}

impl Machine {
    pub(super) fn survey(&self) -> Survey {
        let mut tracer = Tracer::new(self);
        tracer.trace_roots();
        tracer.referents.extend(self.memory.unfinalized().map(|object| (Strength::Final, object)));
        tracer.trace_referents(Strength::Soft, Mark::Soft);
        tracer.trace_referents(Strength::Weak, Mark::Weak);
        tracer.trace_referents(Strength::Final, Mark::Finalizable);
        tracer.trace_referents(Strength::Phantom, Mark::Phantom);
        Survey { marks: tracer.marks }
    }

    /// The bytes that would become unreachable with this object.
    pub(super) fn retained_size(&self, object: Ref) -> u64 {
        let mut tracer = Tracer::new(self);
        tracer.marks.set(object, Mark::Program as u8);
        tracer.trace_roots();
        tracer.marks.set(object, 0);
        let mut total = 0;
        // Any mark will do but `Program` and `Jvm`, which stop where the other one's objects begin.
        tracer.trace(vec![object], Mark::Weak, |held| {
            let counts = held == object || !self.memory.is_jvms(held);
            total += if counts { self.memory.size(held) } else { 0 };
        });
        total
    }
}
