//! Which objects are reachable now, how strongly, and for whom.
//!
//! A collector would find the same, but a map may not run one.

use super::ByShape;
use crate::machine::observe::View;
use crate::machine::observe::graph::{HeapGraph, VISIT_WORK};
use crate::memory::{PerObject, Ref, Strength};
use crate::report::map::Reach;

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

/// What a tracer has to know of a shape.
#[derive(Clone, Copy)]
struct Traits {
    is_programs: bool,
    has_workings: bool,
    is_leaf: bool,
    strength: Option<Strength>,
}

impl Traits {
    fn of(view: View<'_>, object: Ref) -> Traits {
        let shape = view.memory.shape(view.memory.shape_of(object));
        Traits {
            is_programs: !view.class(view.class_of(object)).is_library(),
            has_workings: view.has_workings(object),
            is_leaf: shape.is_leaf,
            strength: shape.referent.map(|referent| referent.strength),
        }
    }
}

struct Tracer<'a> {
    graph: HeapGraph<'a>,
    marks: PerObject<u8>,
    traits: ByShape<Traits>,
    /// What the program holds only through the library's workings, such as a stack trace.
    behind_the_scenes: Vec<Ref>,
    referents: Vec<(Strength, Ref)>,
}

impl<'a> Tracer<'a> {
    fn new(view: View<'a>) -> Tracer<'a> {
        Tracer {
            graph: view.graph(),
            marks: view.memory.per_object(),
            traits: ByShape::default(),
            behind_the_scenes: Vec::new(),
            referents: Vec::new(),
        }
    }

    /// Marks all that `starts` leads to and that has no mark yet. It goes breadth first, so that
    /// the host can fetch several objects from its memory at once.
    fn trace(&mut self, starts: Vec<Ref>, mark: Mark) {
        let Tracer { graph, marks, traits, behind_the_scenes, referents } = self;
        let view = graph.view;
        let (mut level, mut next, mut programs, mut visits) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        let reach = |object: Ref, marks: &mut PerObject<u8>, level: &mut Vec<Ref>| {
            if marks.get(object) == 0 {
                marks.set(object, mark as u8);
                level.push(object);
            }
        };
        starts.into_iter().for_each(|object| reach(object, marks, &mut level));
        while !level.is_empty() {
            visits += level.len() as u64;
            for (index, &object) in level.iter().enumerate() {
                view.memory.prefetch_among(&level[index..]);
                let traits = traits.of(view, object, || Traits::of(view, object));
                if mark == Mark::Jvm && traits.is_programs {
                    marks.set(object, 0);
                    programs.push(object);
                    continue;
                }
                if let Some(strength) = traits.strength {
                    referents.extend(view.memory.referent_of(object).map(|it| (strength, it)));
                }
                if mark == Mark::Program && traits.has_workings {
                    let implied = graph.implied_by_loading(object).map(|(_, it)| it);
                    let referent = view.memory.referent_of(object);
                    let shown = view.shown_references(object).into_iter();
                    let shown = shown.filter(|&it| Some(it) != referent).chain(implied);
                    shown.for_each(|it| reach(it, marks, &mut next));
                    graph.each_successor(object, |it| behind_the_scenes.push(it));
                } else if !traits.is_leaf || graph.has_loaders() {
                    graph.each_successor(object, |it| reach(it, marks, &mut next));
                }
            }
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        view.charge_observer(VISIT_WORK * visits);
        if !programs.is_empty() {
            self.trace(programs, Mark::Program);
        }
    }

    fn trace_roots(&mut self) {
        let (programs, jvms): (Vec<_>, Vec<_>) =
            self.graph.roots.iter().partition(|it| self.graph.is_programs(it.0));
        self.behind_the_scenes.extend(jvms.iter().map(|&(_, root)| root));
        self.trace(programs.iter().map(|&(_, root)| root).collect(), Mark::Program);
        while !self.behind_the_scenes.is_empty() {
            let pending = std::mem::take(&mut self.behind_the_scenes);
            self.trace(pending, Mark::Jvm);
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
            self.trace(pending, mark);
        }
    }
}

impl View<'_> {
    pub fn survey(&self) -> Survey {
        let mut tracer = Tracer::new(*self);
        tracer.trace_roots();
        tracer.referents.extend(self.memory.unfinalized().map(|object| (Strength::Final, object)));
        tracer.trace_referents(Strength::Soft, Mark::Soft);
        tracer.trace_referents(Strength::Weak, Mark::Weak);
        tracer.trace_referents(Strength::Final, Mark::Finalizable);
        tracer.trace_referents(Strength::Phantom, Mark::Phantom);
        Survey { marks: tracer.marks }
    }
}
