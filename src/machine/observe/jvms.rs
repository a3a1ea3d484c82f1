//! Where the JVM's own objects are, and how large.
//!
//! Such an object takes no room, since a lump already counts it. So it is where the grains are that
//! it may be a part of, and where those disagree, jmem doesn't know.

use super::View;
use crate::machine::classes::ClassId;
use crate::memory::{Ref, Type};
use crate::report::map::SpaceName;
use crate::report::regions::RegionKind;

/// No JVM gets as far as `main` without loading these.
const FIRST_CLASSES: [&str; 8] =
    ["Object", "Class", "String", "System", "Thread", "Throwable", "Integer", "Long"];

/// What can be said of how one of the JVM's objects came to be.
#[derive(Clone, Copy)]
struct Provenance {
    /// Whether the class-data archive has it, if that is known.
    is_archived: Option<bool>,
    /// Whether it is there before `main` even without the archive.
    is_at_launch: bool,
}

/// A place that an object may be in.
#[derive(Clone, Copy, PartialEq)]
pub struct Whereabouts {
    pub space: SpaceName,
    pub age: u8,
    pub is_archived: bool,
}

impl View<'_> {
    /// Unlike `Memory::is_jvms`, this also knows those that a probe has been the first to ask for.
    pub fn is_jvms_own(&self, object: Ref) -> bool {
        self.memory.is_jvms(object)
            || self.memory.is_scratch(object)
                && (self.is_pooled_at_launch(object) || self.survey().is_for_jvm(object))
    }

    /// Each place that one of the JVM's objects may be in, the likeliest first.
    pub fn whereabouts(&self, object: Ref) -> Vec<Whereabouts> {
        let memory = &self.memory;
        let fresh = |space| Whereabouts { space, age: 0, is_archived: false };
        if self.is_born_in_permgen(object) {
            return vec![fresh(SpaceName::Permgen)];
        }
        let with = |grain, is_archived| Whereabouts {
            space: memory.space_of(grain),
            age: memory.age(grain),
            is_archived,
        };
        let Provenance { is_archived, is_at_launch } = self.provenance(object);
        let archive = memory.archive_grains().filter(|_| is_archived != Some(false));
        let mut places: Vec<_> = archive.map(|grain| with(grain, true)).collect();
        if is_archived != Some(false) && self.has_archive_regions() {
            places.push(Whereabouts { is_archived: true, ..fresh(SpaceName::Old) });
        }
        if places.is_empty() || is_archived.is_none() {
            places.extend(memory.launch_grains().map(|grain| with(grain, false)));
            let may_be_new = !is_at_launch && !memory.predates_collections(object);
            places.extend((may_be_new && !places.is_empty()).then(|| fresh(SpaceName::Eden)));
        }
        places.dedup();
        places
    }

    /// A map has to show it somewhere, even where the JVM's objects are left out.
    pub fn likeliest_place(&self, object: Ref) -> Whereabouts {
        let nowhere =
            Whereabouts { space: self.memory.space_of(object), age: 0, is_archived: false };
        self.whereabouts(object).first().copied().unwrap_or(nowhere)
    }

    /// The size of a library class's `Class` object, with the statics that the JDK gives it.
    pub fn real_mirror_size(&self, class: ClassId) -> Option<u64> {
        let real = self.jdk_class(class).filter(|it| !hides_statics(&it.class.name))?;
        let statics = real.class.fields.iter().filter(|field| field.is_static());
        let statics: Vec<_> =
            statics.map(|field| Type::from_descriptor(&field.descriptor)).collect();
        let layout = self.memory.layout();
        let ends = layout
            .place_statics(&statics)
            .into_iter()
            .zip(&statics)
            .map(|(offset, &ty)| offset + layout.size_of(ty));
        Some(ends.fold(layout.mirror_base, u32::max).next_multiple_of(8).into())
    }

    pub fn is_born_in_permgen(&self, object: Ref) -> bool {
        self.settings.release.permgen_holds_objects()
            && (self.classes.of_mirror(object).is_some() || self.memory.is_interned(object))
    }

    /// Where G1 gives the archive regions of its own, it has no grains, since it never moves.
    fn has_archive_regions(&self) -> bool {
        let grid = self.memory.region_grid();
        grid.is_some_and(|grid| grid.regions.iter().any(|it| it.kind == RegionKind::Archive))
    }

    fn provenance(&self, object: Ref) -> Provenance {
        let class = self.classes.of_mirror(object).map(|class| self.class(class));
        let is_first_class = class.is_some_and(|class| {
            let name = class.name.strip_prefix("java/lang/");
            class.is_primitive() || name.is_some_and(|name| FIRST_CLASSES.contains(&name))
        });
        let (is_archived, is_at_launch) = match &*self.class(self.class_of(object)).name {
            _ if is_first_class => (Some(true), true),
            "java/lang/String" if self.is_pooled_at_launch(object) => {
                ((self.string_length(object) == 0).then_some(true), true)
            }
            "java/lang/Integer" => {
                let is_small = i8::try_from(self.named_field(object, "value").int()).is_ok();
                (Some(is_small), false)
            }
            "java/lang/Long" | "java/lang/Short" | "java/lang/Byte" | "java/lang/Character" => {
                (Some(true), false)
            }
            "java/io/PrintStream" | "java/lang/Thread" | "[Ljava/lang/String;" => {
                (Some(false), true)
            }
            _ => (None, false),
        };
        Provenance { is_archived, is_at_launch }
    }

    fn is_pooled_at_launch(&self, object: Ref) -> bool {
        self.memory.is_interned(object) && self.memory.pooled_at_startup(&self.string_units(object))
    }
}

/// The JDK's fields were listed by reflection, from which these classes keep some.
fn hides_statics(class: &str) -> bool {
    ["java/lang/System", "java/lang/Class", "java/lang/ClassLoader"].contains(&class)
        || ["java/lang/reflect/", "java/lang/invoke/", "sun/"]
            .iter()
            .any(|it| class.starts_with(it))
}
