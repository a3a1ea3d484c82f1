//! Making run-time classes from their definitions, and giving them their `Class` objects.

use std::rc::Rc;

use super::{Class, ClassId, State};
use crate::machine::look::Undo;
use crate::machine::natives::Known;
use crate::machine::value::Value;
use crate::machine::{Machine, Stop};
use crate::memory::{
    ClassSize, Likeness, LoaderId, Ref, ShapeId, ShapeSpec, Strength, Type, costs,
};
use crate::program::{self, Constant, Element, Name, Nesting, Op, PoolEntry, descriptor};
use crate::report::ClassStep;

pub const ARRAY_INTERFACES: [&str; 2] = ["java/lang/Cloneable", "java/io/Serializable"];

/// Each primitive type's keyword and descriptor.
pub const PRIMITIVES: [(&str, &str); 9] = [
    ("boolean", "Z"),
    ("byte", "B"),
    ("char", "C"),
    ("short", "S"),
    ("int", "I"),
    ("long", "J"),
    ("float", "F"),
    ("double", "D"),
    ("void", "V"),
];

/// What making a class costs the host, in instructions. It stands for the host's memory too,
/// which is not given back when the class is unloaded.
const CLASS_WORK: u64 = 6000;

static OBJECT: Known = Known::new("java/lang/Object");
static CLASS: Known = Known::new("java/lang/Class");

/// A class's supertypes, once they are loaded.
pub struct Supertypes {
    pub superclass: Option<ClassId>,
    pub interfaces: Vec<ClassId>,
}

impl Machine {
    /// A class that the library is known to have, or an array of one.
    pub(in crate::machine) fn library_class(&mut self, name: &str) -> ClassId {
        self.boot_class(name).unwrap_or_else(|| panic!("the library has no class {name}"))
    }

    pub(in crate::machine) fn boot_class(&mut self, name: &str) -> Option<ClassId> {
        if let Some(element) = name.strip_prefix('[') {
            let primitive = PRIMITIVES.iter().find(|it| it.1 == element);
            let component = match primitive {
                Some(&(keyword, _)) => self.primitive_class(keyword),
                None => self.boot_class(descriptor::class_name(element))?,
            };
            return Some(self.array_class(component));
        }
        if let Some(id) = self.classes.boot(name) {
            return Some(id).filter(|&id| !self.class(id).is_primitive());
        }
        let definition = self.library.class(name)?;
        let superclass = match &definition.superclass {
            Some(name) => Some(self.boot_class(name)?),
            None => None,
        };
        let supertypes = Supertypes { superclass, interfaces: Vec::new() };
        let id = self.add_class(definition.clone(), LoaderId::BUILT_IN, supertypes);
        self.classes.boot.insert(definition.name.clone(), id);
        self.classes.set_state(id, State::Loaded);
        self.announce(id, ClassStep::Loaded);
        Some(id)
    }

    /// By its keyword, or `void`.
    pub(in crate::machine) fn primitive_class(&mut self, keyword: &str) -> ClassId {
        if let Some(id) = self.classes.boot(keyword) {
            return id;
        }
        let shape = self.memory.define_shape(ShapeSpec::default());
        let id = self.push_class(Class::bare(keyword.into(), shape));
        self.classes.boot.insert(keyword.into(), id);
        self.classes.set_state(id, State::Initialised);
        id
    }

    #[inline]
    pub(in crate::machine) fn primitive_array_class(&mut self, element: Element) -> ClassId {
        if let Some(id) = self.classes.primitive_arrays[element as usize] {
            return id;
        }
        let component = self.primitive_class(element.keyword().expect("the type is primitive"));
        let id = self.array_class(component);
        *self.classes.primitive_arrays[element as usize].insert(id)
    }

    pub(in crate::machine) fn array_class(&mut self, component: ClassId) -> ClassId {
        if let Some(id) = self.class(component).array {
            return id;
        }
        let superclass = Some(self.known(&OBJECT));
        let of = &self.classes[component];
        let primitive = PRIMITIVES.iter().find(|it| of.is_primitive() && it.0 == &*of.name);
        let element =
            primitive.map_or_else(|| descriptor::of_class(&of.name), |it| it.1.to_owned());
        let shown = match primitive {
            Some(&(keyword, _)) => format!("{keyword}[]"),
            None => format!("{}[]", self.memory.shape(of.shape).name),
        };
        let (number, ty) = (self.classes.classes.len() as u32, Type::from_descriptor(&element));
        let shape = self.memory.array_shape(shown.into(), number, of.loader, ty);
        let id = self.push_class(Class {
            superclass,
            component: Some(component),
            loader: of.loader,
            loader_object: of.loader_object,
            library: of.library,
            ..Class::bare(format!("[{element}").into(), shape)
        });
        self.classes.set_state(id, State::Initialised);
        *self.classes[component].array.insert(id)
    }

    /// The interfaces that the class itself names.
    pub(in crate::machine) fn interfaces(&mut self, id: ClassId) -> Vec<ClassId> {
        let class = self.class(id);
        let names: Vec<Name> = match &class.definition {
            _ if class.is_array() => ARRAY_INTERFACES.map(Name::from).into(),
            Some(definition) if class.library => definition.interfaces.clone(),
            _ => return class.interfaces.clone(),
        };
        names.iter().filter_map(|name| self.boot_class(name)).collect()
    }

    /// Makes the host's record of a class, which is still absent from the simulated JVM.
    pub(in crate::machine) fn add_class(
        &mut self,
        definition: Rc<program::Class>,
        loader: LoaderId,
        Supertypes { superclass, interfaces }: Supertypes,
    ) -> ClassId {
        self.clock.spend(CLASS_WORK + 100 * definition.fields.len() as u64);
        let shape = self.instance_shape(&definition, loader, superclass);
        let mut own = self.memory.shape(shape).own_fields().iter().map(|field| field.slot);
        let places =
            definition.fields.iter().map(|it| if it.is_static() { None } else { own.next() });
        let inherits = superclass.is_some_and(|superclass| self.class(superclass).finalizable);
        let class = Class {
            superclass,
            interfaces,
            loader,
            loader_object: self.memory.loader_object(loader),
            library: definition.is_library,
            places: places.collect(),
            finalizable: definition.method("finalize", "()V").map_or(inherits, |it| !is_empty(it)),
            definition: Some(definition.clone()),
            ..Class::bare(definition.name.clone(), shape)
        };
        self.push_class(class)
    }

    fn push_class(&mut self, class: Class) -> ClassId {
        self.classes.classes.push(class);
        ClassId(self.classes.classes.len() as u32 - 1)
    }

    fn instance_shape(
        &mut self,
        definition: &program::Class,
        loader: LoaderId,
        superclass: Option<ClassId>,
    ) -> ShapeId {
        let spec = ShapeSpec {
            name: shown_name(definition),
            class: self.classes.classes.len() as u32,
            loader,
            superclass: superclass.map(|id| self.class(id).shape),
            fields: fields(definition, false),
            likeness: definition.opaque.as_deref().map_or(Likeness::Same, likeness),
            strength: match &*definition.name {
                "java/lang/ref/SoftReference" => Some(Strength::Soft),
                "java/lang/ref/WeakReference" => Some(Strength::Weak),
                "java/lang/ref/PhantomReference" => Some(Strength::Phantom),
                _ => None,
            },
        };
        self.memory.define_shape(spec)
    }

    /// Gives one of the program's classes its room in the method area, and its `Class` object.
    pub(super) fn install(&mut self, id: ClassId) -> Result<(), Stop> {
        let class = self.class(id);
        let (loader, size) =
            (class.loader, class.definition.as_deref().map(metadata).unwrap_or_default());
        self.classes[id].metadata_size =
            self.with_roots(|memory, roots| memory.define_class(loader, size, roots))?;
        self.memory.advance(costs::LOAD_CLASS);
        let shape = self.mirror_shape(id);
        let mirror = self.with_roots(|memory, roots| memory.new_mirror(shape, roots))?;
        self.change_state(id, State::Loaded);
        self.attach_mirror(id, mirror).inspect_err(|_| {
            self.classes.set_state(id, State::Absent);
            self.classes.set_mirror(id, Ref::NULL);
        })?;
        self.announce(id, ClassStep::Loaded);
        Ok(())
    }

    /// The class's `Class` object.
    #[inline]
    pub(in crate::machine) fn mirror(&mut self, id: ClassId) -> Result<Ref, Stop> {
        if self.class(id).mirror.is_null() {
            let shape = self.mirror_shape(id);
            let mirror = self.uncounted(|machine| machine.allocate(shape, 0))?;
            self.attach_mirror(id, mirror)?;
        }
        Ok(self.class(id).mirror)
    }

    pub(super) fn mirror_shape(&mut self, id: ClassId) -> ShapeId {
        if let Some(shape) = self.class(id).mirror_shape {
            return shape;
        }
        let class_class = self.known(&CLASS);
        let class = self.class(id);
        let shape = self.memory.mirror_shape(ShapeSpec {
            name: "Class".into(),
            class: class_class.0,
            loader: class.loader,
            superclass: Some(self.class(class_class).shape),
            fields: class.definition.as_deref().map(|it| fields(it, true)).unwrap_or_default(),
            ..ShapeSpec::default()
        });
        *self.classes[id].mirror_shape.insert(shape)
    }

    /// Also stores the values of the class's constant fields, which no initialiser does.
    fn attach_mirror(&mut self, id: ClassId, mirror: Ref) -> Result<(), Stop> {
        self.classes.set_mirror(id, mirror);
        self.if_looking(Undo::Mirror(id));
        let Some(definition) = self.class(id).definition.clone() else { return Ok(()) };
        for (index, field) in definition.fields.iter().enumerate().filter(|it| it.1.is_static()) {
            let value: Value = match &field.constant {
                Some(Constant::Int(value)) => (*value).into(),
                Some(Constant::Long(value)) => (*value).into(),
                Some(Constant::Float(value)) => (*value).into(),
                Some(Constant::Double(value)) => (*value).into(),
                Some(Constant::String(text)) => self.literal_of(id, text)?.into(),
                Some(Constant::Class(_)) | None => continue,
            };
            self.write_field(id, index, mirror, value);
        }
        Ok(())
    }

    /// Makes a resolved constant live as long as the class does.
    pub(in crate::machine) fn hold_in_class(&mut self, id: ClassId, object: Ref) {
        self.classes[id].constants.push(object);
        self.if_looking(Undo::Constant(id));
    }

    pub(in crate::machine) fn change_state(&mut self, id: ClassId, state: State) {
        self.if_looking(Undo::State(id, self.class(id).state));
        self.classes.set_state(id, state);
    }

    pub(super) fn announce(&mut self, id: ClassId, step: ClassStep) {
        let class = self.class(id);
        if !class.is_hidden() && !is_internal(&class.name) {
            self.note_class(id, step);
        }
    }
}

impl Class {
    fn bare(name: Name, shape: ShapeId) -> Class {
        Class {
            name,
            definition: None,
            superclass: None,
            component: None,
            loader: LoaderId::BUILT_IN,
            loader_object: Ref::NULL,
            state: State::Absent,
            mirror: Ref::NULL,
            shape,
            places: Vec::new(),
            constants: Vec::new(),
            resolved: Default::default(),
            finalizable: false,
            metadata_size: 0,
            suffix: String::new(),
            library: true,
            linked: false,
            interfaces: Vec::new(),
            mirror_shape: None,
            array: None,
            methods: Default::default(),
            failure: Ref::NULL,
        }
    }
}

/// Whether it is in the library's package for jmem's own workings.
pub fn is_internal(class: &str) -> bool {
    class.starts_with("jmem/")
}

/// The `A` of `A#1`.
fn shown_name(class: &program::Class) -> Name {
    let real_name = class.opaque.as_ref().and_then(|it| it.real_name.as_ref());
    let unqualified = real_name.unwrap_or(&class.name).rsplit('/').next().unwrap_or_default();
    if let Some((host, _)) = unqualified.split_once("$$Lambda") {
        return format!("{host}$$Lambda").into();
    }
    match class.nesting {
        Nesting::Anonymous { .. } => unqualified.into(),
        _ if unqualified.ends_with(|it: char| it.is_ascii_digit()) && real_name.is_some() => {
            unqualified.into()
        }
        _ if class.is_library => unqualified.replace('$', ".").into(),
        _ => class.simple_name.clone(),
    }
}

fn fields(class: &program::Class, statics: bool) -> Vec<(Name, Type)> {
    let wanted = class.fields.iter().filter(|field| field.is_static() == statics);
    wanted.map(|field| (field.name.clone(), Type::from_descriptor(&field.descriptor))).collect()
}

fn likeness(opaque: &program::Opaque) -> Likeness {
    if opaque.real_name.is_none() {
        return Likeness::Invented;
    }
    let field = |(name, ty): &(Name, Name)| (name.clone(), Type::from_descriptor(ty));
    let fields = opaque.fields.iter().map(|own| own.iter().map(field).collect()).collect();
    Likeness::Measured { fields, padding: opaque.padding, owned: opaque.owned }
}

fn is_empty(method: &program::Method) -> bool {
    let instructions = method.code.iter().flat_map(|code| &code.instructions);
    instructions.filter(|it| it.size > 0).all(|it| it.op == Op::Return(None))
}

fn metadata(class: &program::Class) -> ClassSize {
    let methods = || class.methods.iter().filter(|method| !method.is_hidden());
    let references = class.pool.iter().filter(|it| matches!(it.1, PoolEntry::Method(_)));
    ClassSize {
        methods: methods().count() as u64,
        bytecode_bytes: methods().flat_map(|it| &it.code).map(|it| u64::from(it.length)).sum(),
        fields: class.fields.len() as u64,
        pool_entries: class.pool_length.into(),
        method_references: references.count() as u64,
    }
}
