//! The areas beside the heap: the method area, the string pool, direct memory and the code cache.

use indexmap::IndexMap;

use crate::machine::classes::{ClassId, State};
use crate::machine::observe::View;
use crate::machine::observe::analysis::{Amount, Survey};
use crate::machine::observe::names::{quote, short_type};
use crate::memory::{self, Compiler, LoaderId, Ref, Type};
use crate::program::{self, Constant, descriptor};
use crate::report::ClassStep;
use crate::report::map::{
    Class, CodeCache, CompiledMethod, DirectBlock, DirectMemory, MethodArea, MethodAreaStore,
    PoolEntry, Reach, StringPool, Usage,
};
use crate::settings::Detail;

const MOST_CLASSES: usize = 24;
/// Copies of one class in different loaders are listed up to this many.
const MOST_COPIES: usize = 3;
const MOST_POOL_ENTRIES: usize = 48;
/// Of pooled strings, direct blocks and compiled methods.
const MOST_ENTRIES: usize = 12;

impl View<'_> {
    /// The program's loaded classes by name, in the order of their loading.
    pub fn program_classes(&self) -> IndexMap<&str, Vec<ClassId>> {
        let mut by_name = IndexMap::<_, Vec<_>>::new();
        for (id, class) in self.classes.loaded() {
            if !class.is_library() && !class.is_array() && !class.is_hidden() {
                by_name.entry(&*class.name).or_default().push(id);
            }
        }
        by_name
    }

    fn statics(&self, class: ClassId) -> (Ref, impl Iterator<Item = &memory::Field>) {
        let mirror = self.class(class).mirror;
        let shape = (!mirror.is_null()).then(|| self.memory.shape(self.memory.shape_of(mirror)));
        let fields = shape.into_iter().flat_map(|shape| shape.own_fields());
        // The compiler's own statics, such as `$VALUES`, are not the author's concern.
        (mirror, fields.filter(|field| !field.name.starts_with('$')))
    }

    /// The objects in the statics that the map shows, of those wanted by class and name.
    pub fn static_references(&self, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<Ref> {
        let mut references = Vec::new();
        let by_name = self.program_classes();
        for &copy in by_name.values().take(MOST_CLASSES).flat_map(|it| it.iter().take(MOST_COPIES))
        {
            let (mirror, statics) = self.statics(copy);
            let statics =
                statics.take(super::contents::MOST_FIELDS).filter(|it| it.ty == Type::Reference);
            let class = self.class_name(copy);
            let statics = statics.filter(|field| is_wanted(&class, &field.name));
            references.extend(statics.map(|field| self.memory.get_ref(mirror, field.slot)));
        }
        references
    }

    pub fn method_area_view(&self) -> MethodArea {
        let (release, flags) = (self.settings.release, &self.settings.flags);
        let by_name = self.program_classes();
        let mut classes = Vec::new();
        for copies in by_name.values().take(MOST_CLASSES) {
            classes.extend(copies.iter().take(MOST_COPIES).map(|&class| self.class_view(class)));
            let last = classes.last_mut().expect("a name is listed with its first class");
            last.more_copies = copies.len().saturating_sub(MOST_COPIES) as u32;
        }
        let is_limited = flags.max_perm_size.or(flags.max_metaspace_size).is_some();
        // Metaspace's limit is on what it commits.
        let metadata = self.memory.summary().metadata;
        let used = if release.has_permgen() { metadata.used } else { metadata.committed };
        MethodArea {
            store: if release.has_permgen() {
                MethodAreaStore::Permgen
            } else {
                MethodAreaStore::Metaspace
            },
            usage: self
                .memory
                .metadata_limit()
                .filter(|_| is_limited)
                .map(|limit| Usage { used, limit }),
            statics_on_heap: !release.permgen_holds_objects(),
            classes,
            classes_left_out: by_name.len().saturating_sub(MOST_CLASSES) as u32,
        }
    }

    fn class_view(&self, id: ClassId) -> Class {
        let (class, show) = (self.class(id), &self.settings.show);
        let (mirror, statics) = self.statics(id);
        let (statics, statics_left_out) = self.field_views(mirror, statics);
        Class {
            name: self.class_name(id),
            state: match class.state {
                State::Absent => ClassStep::Unloaded,
                State::Loaded => ClassStep::Loaded,
                State::Initialising { .. } => ClassStep::Initializing,
                State::Initialised => ClassStep::Initialized,
                State::Failed => ClassStep::Failed,
            },
            loader: (class.loader != LoaderId::BUILT_IN).then(|| self.label(class.loader_object)),
            more_copies: 0,
            statics,
            statics_left_out,
            constant_pool: if show.detail(Detail::ConstantPools) {
                self.pool_view(id)
            } else {
                Vec::new()
            },
            layout: match self.memory.shape(class.shape).fields[..] {
                [_, ..] if show.detail(Detail::Layouts) => self.layout_of(class.shape),
                _ => Vec::new(),
            },
        }
    }

    fn pool_view(&self, id: ClassId) -> Vec<PoolEntry> {
        let class = self.class(id);
        let entries = || class.definition.iter().flat_map(|it| &it.pool);
        // Loading resolves a class and its superclass, and resolving a member resolves its class.
        let mut known: Vec<&str> =
            self.superclasses(id).take(2).map(|it| &*self.class(it).name).collect();
        for (_, entry) in entries().filter(|(index, _)| class.resolved.contains_key(index)) {
            match entry {
                program::PoolEntry::Field(field) => known.push(&field.class),
                program::PoolEntry::Method(method) => known.push(&method.class),
                _ => {}
            }
        }
        let views = entries().filter_map(|(index, entry)| {
            let target = class.resolved.get(index);
            let is_known = matches!(entry, program::PoolEntry::Constant(Constant::Class(name)) if known.contains(&&**name));
            let object = target.filter(|object| !object.is_null()).map(|&it| self.label(it));
            Some(PoolEntry { text: entry_text(entry)?, resolved: target.is_some() || is_known, object })
        });
        views.take(MOST_POOL_ENTRIES).collect()
    }

    pub fn string_pool_view(&self, survey: &Survey) -> StringPool {
        let memory = &self.memory;
        let is_programs = |&string: &Ref| match memory.is_jvms(string) {
            true => survey.is_for_program(string) && self.is_programs_literal(string),
            false => true,
        };
        let ordered = |string| ((memory.is_jvms(string), memory.serial(string)), string);
        let mut strings =
            Vec::from_iter(memory.interned_strings().filter(is_programs).map(ordered));
        let left_out = strings.len().saturating_sub(MOST_ENTRIES);
        if left_out > 0 {
            strings.select_nth_unstable(MOST_ENTRIES);
            strings.truncate(MOST_ENTRIES);
        }
        strings.sort_unstable();
        StringPool {
            in_permgen: self.settings.release.permgen_holds_objects(),
            entries: strings.into_iter().map(|(_, string)| self.label(string)).collect(),
            entries_left_out: left_out as u64,
        }
    }

    fn is_programs_literal(&self, string: Ref) -> bool {
        self.classes
            .loaded()
            .any(|(_, class)| !class.is_library() && class.constants.contains(&string))
    }

    pub fn direct_view(&self, survey: &Survey) -> DirectMemory {
        let (used, limit) = self.memory.direct_usage();
        let mut blocks = self.memory.direct_blocks();
        let view = |block: &memory::DirectBlock| {
            let owner = Some(block.owner).filter(|it| !it.is_null() && !block.temporary);
            DirectBlock {
                size: block.size,
                owner: owner.map(|owner| self.label(owner)),
                garbage: owner.is_some_and(|owner| survey.reach(owner) >= Reach::Phantom),
                temporary: block.temporary,
                from_unsafe: block.owner.is_null(),
            }
        };
        let unowned = self.memory.direct_blocks().filter(|block| block.owner.is_null());
        let Amount { count: unsafe_blocks, size: unsafe_size } =
            Amount::of(unowned.map(|it| it.size));
        DirectMemory {
            unsafe_blocks,
            unsafe_size,
            usage: Usage { used, limit },
            blocks: blocks.by_ref().take(MOST_ENTRIES).map(view).collect(),
            blocks_left_out: blocks.count() as u64,
        }
    }

    pub fn code_cache_view(&self) -> CodeCache {
        let view = |compiled: &memory::CompiledMethod| CompiledMethod {
            method: compiled.method.to_string(),
            compiler: if compiled.compiler == Compiler::C1 { "C1" } else { "C2" }.to_owned(),
            size: compiled.size,
        };
        CodeCache {
            methods: self
                .memory
                .compiled_methods()
                .iter()
                .take(2 * MOST_ENTRIES)
                .map(view)
                .collect(),
        }
    }
}

/// Numbers need no resolving, and directives are no part of the program.
fn entry_text(entry: &program::PoolEntry) -> Option<String> {
    let class =
        |name: &str| (!name.starts_with("jmem/")).then(|| short_type(&descriptor::of_class(name)));
    Some(match entry {
        program::PoolEntry::Constant(Constant::String(units)) => format!("String {}", quote(units)),
        program::PoolEntry::Constant(Constant::Class(name)) => format!("Class {}", class(name)?),
        program::PoolEntry::Constant(_) => return None,
        program::PoolEntry::Field(field) => {
            format!("Field {}.{}", class(&field.class)?, field.name)
        }
        program::PoolEntry::Method(method) => {
            let parameters: Vec<_> =
                descriptor::parameters(&method.descriptor).map(short_type).collect();
            format!("Method {}.{}({})", class(&method.class)?, method.name, parameters.join(", "))
        }
        program::PoolEntry::Dynamic(dynamic) => format!("InvokeDynamic {}", dynamic.name),
    })
}
