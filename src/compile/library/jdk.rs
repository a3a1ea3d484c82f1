//! What real JDKs have under the library's names, from tables that tests measure.
//!
//! Each starts a class with its name on a line, in sorted order. The lines under that start with a tab and the
//! releases that they hold for, such as `8-17`.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::program::{Access, Class, Constant, Field, JdkClass, Method, Name, Nesting, Opaque};
use crate::settings::Release;

static CLASSES: &str = include_str!("../../../library/jdk-classes.txt");
static OBJECTS: &str = include_str!("../../../library/jdk-objects.txt");
static SUPERTYPES: &str = include_str!("../../../library/jdk-supertypes.txt");

/// What follows a class's heading. Bisecting touches few pages, which keeps start-up short.
fn section(table: &'static str, class: &str) -> Option<&'static str> {
    let (mut low, mut high) = (0, table.len());
    while low < high {
        let middle = low.midpoint(high);
        let mut starts = table[..middle].rmatch_indices('\n').map(|(at, _)| at + 1);
        let start = starts.find(|&at| !table[at..].starts_with('\t')).unwrap_or(0);
        let (heading, rest) = table[start..].split_once('\n')?;
        match heading.cmp(class) {
            Ordering::Less => low = middle + 1,
            Ordering::Equal => return Some(rest),
            Ordering::Greater => high = start,
        }
    }
    None
}

/// The words of each of a class's lines for this release, without the releases.
fn rows(
    table: &'static str,
    class: &str,
    release: Release,
) -> impl Iterator<Item = Vec<&'static str>> {
    let lines =
        section(table, class).unwrap_or_default().lines().map_while(|it| it.strip_prefix('\t'));
    lines.filter_map(move |line| {
        let (releases, rest) = line.split_once(' ')?;
        let (first, last) = releases.split_once('-').unwrap_or((releases, releases));
        let holds = (first.parse().ok()?..=last.parse().ok()?).contains(&release.number());
        holds.then(|| rest.split(' ').collect())
    })
}

/// A dash stands for nothing.
fn given(word: &str) -> Option<Name> {
    (word != "-").then(|| word.into())
}

fn list(word: &str) -> Vec<Name> {
    word.split(',').filter_map(given).collect()
}

fn access(word: &str) -> Access {
    Access::from_bits_retain(u32::from_str_radix(word, 16).unwrap_or_default())
}

/// From `real-name padding owned name:type,… name:type,…`.
pub fn opaque(class: &str, release: Release) -> Option<Rc<Opaque>> {
    let row = rows(OBJECTS, class, release).next()?;
    let [real_name, padding, owned, levels @ ..] = &row[..] else { return None };
    let field = |word: &str| word.split_once(':').map(|(name, ty)| (name.into(), ty.into()));
    Some(Rc::new(Opaque {
        real_name: if *real_name == "=" { Some(class.into()) } else { given(real_name) },
        fields: levels.iter().map(|level| level.split(',').filter_map(field).collect()).collect(),
        padding: padding.parse().ok()?,
        owned: owned.parse().ok()?,
    }))
}

/// From `is supertype` or `not supertype`.
pub fn subtyping(class: &str, supertype: &str, release: Release) -> Option<bool> {
    rows(SUPERTYPES, class, release).find(|row| row[1] == supertype).map(|row| row[0] == "is")
}

pub fn class(name: &str, release: Release) -> Option<Rc<JdkClass>> {
    let (mut class, mut lists_methods, mut member_classes) = (None::<Class>, false, Vec::new());
    for row in rows(CLASSES, name, release) {
        match (&row[..], &mut class) {
            (&[kind @ ("class" | "listed"), flags, parent, interfaces, members, signature], _) => {
                (lists_methods, member_classes) = (kind == "listed", list(members));
                let outer = name.rsplit_once('$').map(|it| Nesting::Member { outer: it.0.into() });
                class = Some(Class {
                    is_library: true,
                    superclass: given(parent),
                    interfaces: list(interfaces),
                    nesting: outer.unwrap_or(Nesting::TopLevel),
                    signature: given(signature),
                    ..Class::empty(name.into(), access(flags))
                });
            }
            (["fields", fields @ ..], Some(class)) => {
                class.fields = fields.iter().filter_map(|it| field(it)).collect();
            }
            (&[flags, name, descriptor, throws, signature], Some(class)) => {
                class.methods.push(Rc::new(Method {
                    name: name.into(),
                    descriptor: descriptor.into(),
                    access: access(flags),
                    signature: given(signature),
                    throws: list(throws),
                    code: None,
                }));
            }
            _ => {}
        }
    }
    Some(Rc::new(JdkClass { class: Rc::new(class?), lists_methods, member_classes }))
}

/// From `flags,name,descriptor`, perhaps with the bits of a constant number after them.
fn field(word: &str) -> Option<Field> {
    let mut parts = word.split(',');
    let (flags, name, descriptor) = (parts.next()?, parts.next()?, parts.next()?);
    let constant = parts.next().and_then(|bits| bits.parse().ok()).map(Constant::Long);
    Some(Field {
        name: name.into(),
        descriptor: descriptor.into(),
        access: access(flags),
        signature: None,
        constant,
    })
}
