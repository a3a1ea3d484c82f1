//! Files, classes and their members.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Block, Directive, Expr, ExprKind, Ident, Literal, Path, Stmt, Type, TypeParameter};
use crate::diagnostic::{FileId, Span};

/// The two languages that the grammar defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Plain Java.
    Java,
    /// Java with top-level statements, directives and bodies for native methods.
    Spec,
}

/// One file.
#[derive(Clone, Debug)]
pub struct Unit {
    pub file: FileId,
    pub dialect: Dialect,
    /// The code, without the front matter.
    pub span: Span,
    pub package: Option<Path>,
    pub imports: Vec<Import>,
    /// The top-level classes.
    pub classes: Vec<Rc<Class>>,
    /// Top-level methods and fields: those of `Main` in a spec, and of the implicit class in a
    /// compact file. In a spec, a variable is a field if it has a modifier other than `final`, or
    /// if the spec declares a top-level `main` method and has no other statements.
    pub members: Vec<Member>,
    /// The top-level statements of a spec: the body of `Main.main`.
    pub statements: Vec<Stmt>,
    /// Every directive at any depth, in reading order, with the span of its statement.
    pub directives: Vec<(Span, Rc<Directive>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Import {
    pub kind: ImportKind,
    /// Without a final `.*`.
    pub path: Path,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImportKind {
    /// `import a.B;`
    Type,
    /// `import a.*;`
    AllTypes,
    /// `import static a.B.c;`
    Static,
    /// `import static a.B.*;`
    AllStatic,
    /// `import module java.base;`
    Module,
}

/// Modifier keywords. Those that class files have use the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Flags(u32);

bitflags::bitflags! {
    impl Flags: u32 {
        const PUBLIC = 0x1;
        const PRIVATE = 0x2;
        const PROTECTED = 0x4;
        const STATIC = 0x8;
        const FINAL = 0x10;
        const SYNCHRONIZED = 0x20;
        const VOLATILE = 0x40;
        const TRANSIENT = 0x80;
        const NATIVE = 0x100;
        const ABSTRACT = 0x400;
        const STRICTFP = 0x800;
        const DEFAULT = 0x1_0000;
        const SEALED = 0x2_0000;
        const NON_SEALED = 0x4_0000;
    }
}

impl Flags {
    /// The modifier that `word` spells.
    pub fn from_keyword(word: &str) -> Option<Self> {
        Some(match word {
            "public" => Self::PUBLIC,
            "private" => Self::PRIVATE,
            "protected" => Self::PROTECTED,
            "static" => Self::STATIC,
            "final" => Self::FINAL,
            "synchronized" => Self::SYNCHRONIZED,
            "volatile" => Self::VOLATILE,
            "transient" => Self::TRANSIENT,
            "native" => Self::NATIVE,
            "abstract" => Self::ABSTRACT,
            "strictfp" => Self::STRICTFP,
            "default" => Self::DEFAULT,
            "sealed" => Self::SEALED,
            "non-sealed" => Self::NON_SEALED,
            _ => return None,
        })
    }

    /// The keywords, separated by spaces.
    pub fn keywords(self) -> String {
        let words = self.iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-"));
        words.collect::<Vec<_>>().join(" ")
    }
}

/// The modifiers as written. None is repeated, but any may be out of place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Modifiers {
    pub flags: Flags,
    pub annotations: Vec<Annotation>,
    /// Empty, at the start of the declaration, when there are none.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Annotation {
    pub name: Path,
    /// A lone argument has no name.
    pub arguments: Vec<(Option<Ident>, Element)>,
    pub span: Span,
}

/// What an annotation's element is given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Element {
    Expr(Expr),
    Annotation(Annotation),
    Array(Vec<Element>, Span),
}

impl Modifiers {
    /// The first annotation with this simple name.
    pub fn annotation(&self, name: &str) -> Option<&Annotation> {
        self.annotations.iter().find(|annotation| *annotation.name.last().name == *name)
    }
}

impl Annotation {
    /// The strings, and the last words of the names, that its first argument lists.
    pub fn words(&self) -> Vec<String> {
        let listed = match self.arguments.first() {
            Some((_, Element::Array(items, _))) => &items[..],
            Some((_, lone)) => std::slice::from_ref(lone),
            None => &[],
        };
        let word = |element: &Element| match element {
            Element::Expr(expr) => match &expr.kind {
                ExprKind::Literal(Literal::String(text)) => Some(String::from_utf16_lossy(text)),
                ExprKind::Name(name) | ExprKind::Field { name, .. } => Some(name.name.to_string()),
                _ => None,
            },
            _ => None,
        };
        listed.iter().filter_map(word).collect()
    }
}

/// A class, interface, enum, record or annotation type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    /// The word `class`, `interface`, `enum` or `record`.
    pub keyword: Span,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<Type>,
    /// What a class implements, or an interface extends.
    pub interfaces: Vec<Type>,
    pub permits: Vec<Type>,
    /// A record's components.
    pub components: Vec<Parameter>,
    /// An enum's constants.
    pub constants: Vec<EnumConstant>,
    pub body: ClassBody,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClassBody {
    pub members: Vec<Member>,
    /// From brace to brace.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EnumConstant {
    pub modifiers: Modifiers,
    pub name: Ident,
    pub arguments: Vec<Expr>,
    pub body: Option<ClassBody>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Member {
    Field(Rc<Variables>),
    Method(Rc<Method>),
    Initializer(Rc<Initializer>),
    Class(Rc<Class>),
}

/// A declaration of fields or locals: `static int a = 1, b[];`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variables {
    pub modifiers: Modifiers,
    /// Never empty.
    pub declarators: Vec<Declarator>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Declarator {
    pub ty: Type,
    pub name: Ident,
    pub value: Option<Expr>,
}

/// A method or constructor.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    pub kind: MethodKind,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    /// `Void` for a constructor.
    pub result: Type,
    /// A constructor has the name of its class.
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub throws: Vec<Type>,
    pub body: Option<Block>,
    /// That of an annotation's element.
    pub default: Option<Box<Element>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MethodKind {
    Method,
    Constructor,
    /// A record's `Point { … }`, which lists no parameters.
    CompactConstructor,
}

/// A parameter of a method or lambda, a record component, or the variable of a for-each loop or
/// of a pattern.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub modifiers: Modifiers,
    /// `T...` is an array of `T`.
    pub ty: Type,
    /// Only the last parameter can be.
    pub is_varargs: bool,
    pub name: Ident,
}

/// `{ … }` or `static { … }`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Initializer {
    pub is_static: bool,
    pub body: Block,
    pub span: Span,
}

impl Unit {
    /// Whether the top level is the body of an implicit class, as JDK 25 allows. A spec is one if it
    /// is written as one: around an instance `main`.
    pub fn is_compact(&self) -> bool {
        let is_instance_main = |member: &Member| matches!(member, Member::Method(it) if &*it.name.name == "main" && !member.is_static());
        match self.dialect {
            Dialect::Java => !self.members.is_empty(),
            Dialect::Spec => {
                self.statements.is_empty() && self.members.iter().any(is_instance_main)
            }
        }
    }
}

impl Member {
    pub fn span(&self) -> Span {
        match self {
            Member::Field(it) => it.span,
            Member::Method(it) => it.span,
            Member::Initializer(it) => it.span,
            Member::Class(it) => it.span,
        }
    }

    /// Whether it is written with the word `static`.
    pub fn is_static(&self) -> bool {
        let modifiers = match self {
            Member::Field(it) => &it.modifiers,
            Member::Method(it) => &it.modifiers,
            Member::Initializer(it) => return it.is_static,
            Member::Class(it) => &it.modifiers,
        };
        modifiers.flags.contains(Flags::STATIC)
    }
}
