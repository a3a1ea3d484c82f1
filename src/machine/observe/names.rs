//! What objects, classes, methods and values are called in a report.

use rustc_hash::FxHashMap;

use super::View;
use crate::machine::classes::{ClassId, MethodId};
use crate::machine::value::Value as Bits;
use crate::memory::{Field, Ref, Type};
use crate::program::decimal;
use crate::report::map::{Label, ObjectId, Value};

/// A string's text is cut short after this many UTF-16 units.
pub const PREVIEW_LENGTH: usize = 40;

/// A message or an answer is cut short after this many.
const LONGEST_TEXT: usize = 2000;

const BOXES: [&str; 8] =
    ["Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"];

/// The JVM's own objects are numbered as they are first mentioned, so that their names don't
/// depend on how many others the library has made.
#[derive(Default)]
pub struct JvmNames {
    names: FxHashMap<ObjectId, String>,
    counts: FxHashMap<String, u32>,
    /// Under `references: handles`.
    handles: indexmap::IndexSet<ObjectId>,
}

impl View<'_> {
    /// Such as `A#1`, or `Integer#jvm1` for one of the JVM's own objects.
    pub fn name_of(&self, object: Ref) -> String {
        let class = &self.memory.shape(self.memory.shape_of(object)).name;
        if self.memory.is_scratch(object) {
            return format!("a new {class}");
        } else if !self.memory.is_jvms(object) {
            return self.memory.name(object);
        }
        let JvmNames { names, counts, .. } = &mut *self.notes.jvm_names.borrow_mut();
        let name = names.entry(self.memory.id(object)).or_insert_with(|| {
            let count = counts.entry(class.to_string()).or_default();
            *count += 1;
            format!("{class}#jvm{count}")
        });
        name.clone()
    }

    pub fn handle_of(&self, object: Ref) -> u32 {
        self.notes.jvm_names.borrow_mut().handles.insert_full(self.memory.id(object)).0 as u32 + 1
    }

    pub fn label(&self, object: Ref) -> Label {
        Label {
            id: self.memory.id(object),
            name: self.name_of(object),
            preview: self.preview(object),
        }
    }

    fn preview(&self, object: Ref) -> Option<String> {
        if let Some(class) = self.classes.of_mirror(object) {
            return Some(self.class_name(class));
        }
        let shape = self.memory.shape(self.memory.shape_of(object));
        if shape.element() == Some(Type::Char) {
            let length = self.memory.written_length(object).min(PREVIEW_LENGTH + 1);
            let mut units: Vec<u16> = self.memory.read(object, 0..length);
            units.truncate(units.iter().rposition(|&unit| unit != 0).map_or(0, |last| last + 1));
            return (!units.is_empty()).then(|| quote(&units));
        }
        let text_in = |name: &str| {
            let field = shape.fields.iter().find(|field| &*field.name == name)?;
            Some(self.memory.get_ref(object, field.slot)).filter(|it| !it.is_null())
        };
        self.superclasses(self.class_of(object)).find_map(|class| {
            match self.class(class).name.strip_prefix("java/lang/")? {
                // A string has no array until its constructor has run.
                "String" => text_in("value").map(|_| self.quoted(object)),
                "Enum" => text_in("name").map(|name| self.text(name)),
                "Thread" => {
                    text_in("name").filter(|&it| self.is_string(it)).map(|name| self.quoted(name))
                }
                name if BOXES.contains(&name) => {
                    match self.field_value(object, shape.field("value")?) {
                        Value::Primitive { text } => Some(text),
                        _ => None,
                    }
                }
                _ => None,
            }
        })
    }

    pub fn is_string(&self, object: Ref) -> bool {
        &*self.class(self.class_of(object)).name == "java/lang/String"
    }

    pub fn is_box(&self, object: Ref) -> bool {
        let name = self.class(self.class_of(object)).name.strip_prefix("java/lang/");
        name.is_some_and(|name| BOXES.contains(&name))
    }

    pub fn reference(&self, object: Ref) -> Value {
        if object.is_null() { Value::Null } else { Value::Reference(self.label(object)) }
    }

    fn quoted(&self, string: Ref) -> String {
        quote(&self.string_prefix(string, PREVIEW_LENGTH + 1))
    }

    pub fn short_text(&self, string: Ref) -> String {
        let text = String::from_utf16_lossy(&self.string_prefix(string, LONGEST_TEXT));
        if self.string_length(string) > LONGEST_TEXT { text + "…" } else { text }
    }

    /// Without its package.
    pub fn class_name(&self, class: ClassId) -> String {
        let class = self.class(class);
        match class.is_array() {
            true => short_type(&class.name),
            false => class.name.rsplit('/').next().unwrap_or_default().to_owned(),
        }
    }

    pub fn method_name(&self, method: MethodId) -> String {
        let method = self.method(method);
        format!("{}.{}", self.class_name(method.class), method.definition.name)
    }

    pub fn field_value(&self, object: Ref, field: &Field) -> Value {
        let bits = match field.ty {
            Type::Long | Type::Double => self.memory.get64(object, field.slot),
            _ => self.memory.get32(object, field.slot).into(),
        };
        self.value(field.ty, Bits(bits))
    }

    pub fn value(&self, ty: Type, bits: Bits) -> Value {
        let text = match ty {
            Type::Reference if bits.reference().is_null() => return Value::Null,
            Type::Reference => return Value::Reference(self.label(bits.reference())),
            Type::Boolean => (bits.int() as u8 != 0).to_string(),
            Type::Byte => (bits.int() as i8).to_string(),
            Type::Short => (bits.int() as i16).to_string(),
            Type::Char => format!("'{}'", escape(&[bits.int() as u16], '\'')),
            Type::Int => bits.int().to_string(),
            Type::Long => bits.long().to_string(),
            Type::Float => decimal::float_text(bits.float(), self.settings().release),
            Type::Double => decimal::double_text(bits.double(), self.settings().release),
        };
        Value::Primitive { text }
    }
}

/// A descriptor as Java source would spell it, without the package.
pub fn short_type(descriptor: &str) -> String {
    let name = crate::program::descriptor::java_name(descriptor);
    name.rsplit('.').next().unwrap_or_default().to_owned()
}

/// As a string literal, cut short if it is long.
pub fn quote(units: &[u16]) -> String {
    match units.split_at_checked(PREVIEW_LENGTH).filter(|(_, rest)| !rest.is_empty()) {
        Some((start, _)) => format!("\"{}\"…", escape(start, '"')),
        None => format!("\"{}\"", escape(units, '"')),
    }
}

fn escape(units: &[u16], quote: char) -> String {
    let escaped = char::decode_utf16(units.iter().copied()).map(|decoded| match decoded {
        Ok('\n') => "\\n".to_owned(),
        Ok('\t') => "\\t".to_owned(),
        Ok('\r') => "\\r".to_owned(),
        Ok(it) if it == quote || it == '\\' => format!("\\{it}"),
        Ok(it) if it.is_control() => format!("\\u{:04x}", u32::from(it)),
        Ok(it) => it.to_string(),
        Err(lone) => format!("\\u{:04x}", lone.unpaired_surrogate()),
    });
    escaped.collect()
}
