//! Classes and their members.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Annotated, Constant, ElementValue, Instruction, Name, PoolEntry, Target};

bitflags::bitflags! {
    /// The access flags of a class file. Some bits mean one thing on a field and another on a method.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
    pub struct Access: u32 {
        const PUBLIC = 0x0001;
        const PRIVATE = 0x0002;
        const PROTECTED = 0x0004;
        const STATIC = 0x0008;
        const FINAL = 0x0010;
        const SYNCHRONIZED = 0x0020;
        const VOLATILE = 0x0040;
        const BRIDGE = 0x0040;
        const TRANSIENT = 0x0080;
        const VARARGS = 0x0080;
        const NATIVE = 0x0100;
        const INTERFACE = 0x0200;
        const ABSTRACT = 0x0400;
        const STRICT = 0x0800;
        const SYNTHETIC = 0x1000;
        const ANNOTATION = 0x2000;
        const ENUM = 0x4000;
        /// A directive's probe: it appears in no listing, pool, size or stack trace.
        const HIDDEN = 0x1_0000;
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Class {
    pub name: Name,
    pub is_library: bool,
    /// As `getModifiers` gives them, so a nested class may be private or static.
    pub access: Access,
    /// `None` only for `java/lang/Object`; an interface has `java/lang/Object` here.
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    /// The subclasses that a sealed class of the program permits.
    pub permitted: Vec<Name>,
    /// Empty for an anonymous class.
    pub simple_name: Name,
    pub nesting: Nesting,
    /// For a local or anonymous class in a method or constructor, its place in the outer class.
    pub enclosing_method: Option<usize>,
    /// The file that stack traces name, such as `Main.java`.
    pub source_file: Name,
    /// The generic signature, in the syntax of the `Signature` attribute.
    pub signature: Option<Name>,
    /// Whether it declares an instance method with a body. An interface that does is
    /// initialised along with the classes that implement it.
    pub has_default_methods: bool,
    /// In javac's order, synthetic ones included.
    pub fields: Vec<Field>,
    /// In javac's order, then the hidden ones. Empty for a library class.
    pub methods: Vec<Rc<Method>>,
    /// The entries that ops and handlers use, by rising index. Empty for a library class.
    #[serde(skip)]
    pub pool: Vec<(u16, PoolEntry)>,
    /// The number of slots in the whole pool, with the names and descriptors not listed above.
    pub pool_length: u16,
    pub annotations: Vec<(Annotated, ElementValue)>,
    /// Set for a library class whose name or fields are not the JDK's.
    pub opaque: Option<Rc<Opaque>>,
}

/// What the JDK has in place of a class of the library.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Opaque {
    /// `None` for a helper that stands for no class of the JDK.
    pub real_name: Option<Name>,
    /// The names and descriptors of the real instance fields, by class from `Object` down.
    pub fields: Vec<Vec<(Name, Name)>>,
    /// The bytes that the JVM adds to those.
    pub padding: u32,
    /// What the objects that a new instance owns take in the JDK, beyond what they take here.
    pub owned: u32,
}

/// A class as reflection shows it on a real JDK. No method has code.
#[derive(Debug)]
pub struct JdkClass {
    pub class: Rc<Class>,
    /// If not, `class` has none, and no member classes are known either.
    pub lists_methods: bool,
    pub member_classes: Vec<Name>,
}

impl Class {
    /// A top-level class without members.
    pub fn empty(name: Name, access: Access) -> Class {
        Class {
            simple_name: name.rsplit(['/', '$']).next().unwrap_or_default().into(),
            name,
            is_library: false,
            access,
            superclass: Some("java/lang/Object".into()),
            interfaces: Vec::new(),
            permitted: Vec::new(),
            nesting: Nesting::TopLevel,
            enclosing_method: None,
            source_file: "".into(),
            signature: None,
            has_default_methods: false,
            fields: Vec::new(),
            methods: Vec::new(),
            pool: Vec::new(),
            pool_length: 0,
            annotations: Vec::new(),
            opaque: None,
        }
    }

    pub fn is_interface(&self) -> bool {
        self.access.contains(Access::INTERFACE)
    }

    /// The name that `Class.getName` gives, such as `java.util.Map$Entry`.
    pub fn binary_name(&self) -> String {
        self.name.replace('/', ".")
    }

    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Rc<Method>> {
        self.methods.iter().find(|it| &*it.name == name && &*it.descriptor == descriptor)
    }
}

/// Where a class is declared. `outer` is the class directly around it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nesting {
    TopLevel,
    Member { outer: Name },
    Local { outer: Name },
    Anonymous { outer: Name },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    pub signature: Option<Name>,
    /// The `ConstantValue` of a static field: the machine stores it, as `<clinit>` does not.
    pub constant: Option<Constant>,
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Method {
    pub name: Name,
    pub descriptor: Name,
    pub access: Access,
    pub signature: Option<Name>,
    /// The classes of its `throws` clause.
    pub throws: Vec<Name>,
    /// `None` if abstract, or native without a body.
    pub code: Option<Code>,
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.access.contains(Access::STATIC)
    }

    pub fn is_hidden(&self) -> bool {
        self.access.contains(Access::HIDDEN)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Code {
    /// In slots: a long or a double takes two.
    pub max_stack: u16,
    pub max_locals: u16,
    /// The size of the bytecode in bytes.
    pub length: u32,
    /// As in the class files of older javacs, a few may be unreachable.
    pub instructions: Vec<Instruction>,
    /// In the order in which they are tried.
    pub handlers: Vec<Handler>,
    /// The variables that the source names, `this` included. The compiler's own have no entry.
    pub locals: Vec<Local>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Handler {
    pub covers: Range<Target>,
    pub target: Target,
    /// `None` catches everything.
    pub catches: Option<Name>,
    /// Whether the compiler wrote it to clean up, and then throw what it caught.
    pub rethrows: bool,
}

/// One stretch of code in which a variable is in scope and has a value. It may have several.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Local {
    pub name: Name,
    pub descriptor: Name,
    pub slot: u16,
    pub live: Range<Target>,
}
