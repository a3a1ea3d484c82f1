//! What there is to tell of one instruction.

use indexmap::IndexMap;

use super::Call;
use crate::diagnostic::Span;
use crate::machine::frames::Frame;
use crate::machine::observe::View;
use crate::machine::value::Value as Bits;
use crate::memory::{Ref, Type};
use crate::program::{Constant, Instruction, Op, descriptor};
use crate::report::collection::Role;
use crate::report::{Fact, Origin, Share, Target};

/// The machine, just before an instruction.
pub struct At<'a> {
    pub view: View<'a>,
    pub frame: Frame,
    /// From the top down.
    pub operands: Vec<Bits>,
    pub before: Option<&'a Op>,
    /// From that instruction on.
    pub rest: &'a [Instruction],
}

impl At<'_> {
    pub fn operand(&self, depth: usize) -> Bits {
        self.operands.get(depth).copied().unwrap_or(Bits(0))
    }

    pub fn object(&self, depth: usize) -> Option<Ref> {
        Some(self.operand(depth).reference()).filter(|object| !object.is_null())
    }

    /// Nothing for one of the compiler's own slots.
    pub fn stored(&self, slot: u16, bits: Bits) -> Option<(Span, Fact)> {
        let code = self.view.method(self.frame.method).definition.code.as_ref()?;
        let next = self.frame.index + 1;
        let is_live = |live: &std::ops::Range<u32>| live.start <= next && next <= live.end;
        let local = code.locals.iter().find(|it| it.slot == slot && is_live(&it.live))?;
        let target = Target::Variable(local.name.to_string());
        self.assigned(target, Type::from_descriptor(&local.descriptor), bits)
    }

    pub fn assigned(&self, target: Target, ty: Type, bits: Bits) -> Option<(Span, Fact)> {
        let object = Some(bits.reference()).filter(|it| ty == Type::Reference && !it.is_null());
        let origin = object.and_then(|object| match self.before? {
            Op::Push(Constant::String(_)) if self.view.is_string(object) => {
                Some(Origin::StringPool)
            }
            Op::Invoke(_, method) if &*method.name == "intern" => Some(Origin::StringPool),
            Op::Invoke(_, method)
                if &*method.name == "valueOf" && self.view.is_cached_box(object) =>
            {
                Some(Origin::BoxCache)
            }
            _ => None,
        });
        Some((
            self.rest[0].span,
            Fact::Assigned { target, value: self.view.value(ty, bits), origin },
        ))
    }

    pub(super) fn returned(&self, call: &Call) -> Fact {
        let definition = &self.view.method(call.method).definition;
        let ty = Type::from_descriptor(descriptor::result(&definition.descriptor));
        Fact::Returned {
            method: definition.name.to_string(),
            arguments: call.arguments.clone(),
            value: self.view.value(ty, self.operand(0)),
        }
    }

    /// What a query that is about to be called will add up.
    pub fn counted(&self, query: &str) -> Option<Fact> {
        match query {
            "depth" => Some(self.frames()),
            "retained" => self.object(0).map(|object| self.retained(object)),
            _ => self.contents(self.view.area_name(self.object(0)?)?),
        }
    }

    fn retained(&self, object: Ref) -> Fact {
        let (graph, memory) = (self.view.graph(), &self.view.memory);
        let roots = graph.roots.iter().map(|&(_, root)| root).collect();
        let tree = graph.dominators([roots, vec![object]], |_| 1);
        let (mut held, mut found) = (Vec::new(), None);
        tree.each_below(0, |node, _| {
            found = found.or((tree.object(node) == object).then_some(node))
        });
        found
            .into_iter()
            .for_each(|top| tree.each_below(top, |node, _| held.push(tree.object(node))));
        held.retain(|&it| it == object || !memory.is_jvms(it));
        Fact::Retains { object: self.view.name_of(object), parts: self.by_class(held) }
    }

    /// Nothing for the method area, whose use is an estimate.
    fn contents(&self, area: &'static str) -> Option<Fact> {
        let view = self.view;
        let role = match area {
            "eden" => Role::Eden,
            "survivor" => Role::Survivor,
            "old" => Role::Old,
            "humongous" => Role::Humongous,
            "direct" => {
                let counted = view.memory.direct_blocks().filter(|block| block.counted);
                let parts = tally(counted.map(|block| ("ByteBuffer", block.size)));
                return Some(Fact::Contains { area, parts });
            }
            _ => return None,
        };
        let spaces = view.spaces().filter(|space| space.role() == role);
        let objects = spaces.flat_map(|space| view.objects_in(space));
        let parts = self.by_class(objects.filter(|&it| !view.memory.is_jvms(it)));
        Some(Fact::Contains { area, parts })
    }

    fn by_class(&self, objects: impl IntoIterator<Item = Ref>) -> Vec<Share> {
        let memory = &self.view.memory;
        tally(
            objects
                .into_iter()
                .map(|it| (&*memory.shape(memory.shape_of(it)).name, memory.size(it))),
        )
    }

    fn frames(&self) -> Fact {
        let stack = self.view.stack_of(self.frame.thread);
        let runs = stack.chunk_by(|one, next| one.method == next.method).rev();
        Fact::Frames(runs.map(|run| (self.view.method_name(run[0].method), run.len())).collect())
    }
}

impl View<'_> {
    fn is_cached_box(&self, object: Ref) -> bool {
        self.memory.is_jvms(object) && self.is_box(object)
    }
}

/// Adds up sizes by class, largest first.
fn tally<'a>(sizes: impl Iterator<Item = (&'a str, u64)>) -> Vec<Share> {
    let mut shares: IndexMap<&str, Share> = IndexMap::new();
    for (class, size) in sizes {
        let share =
            shares.entry(class).or_insert_with(|| Share { class: class.into(), count: 0, size: 0 });
        (share.count, share.size) = (share.count + 1, share.size + size);
    }
    shares.sort_by_key(|_, share| std::cmp::Reverse(share.size));
    shares.into_values().collect()
}
