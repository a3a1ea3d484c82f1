//! `System.arraycopy` and `java.lang.reflect.Array`.

use super::{ILLEGAL_ARGUMENT, release, throw};
use crate::machine::prelude::*;

const BAD_TYPE: &str = "java/lang/ArrayStoreException";
const BAD_INDEX: &str = "java/lang/ArrayIndexOutOfBoundsException";

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "newInstance" => |m, a| {
            m.non_null(a.reference(0))?;
            let class = array_class(m, m.class_of_mirror(a.reference(0)))?;
            Ok(m.new_array_of(class, a.int(1))?.into())
        },
        "getLength" => |m, a| {
            m.non_null(a.reference(0))?;
            if !m.class(m.class_of(a.reference(0))).is_array() {
                return Err(m.throw(ILLEGAL_ARGUMENT, "Argument is not an array"));
            }
            Ok((m.memory.length(a.reference(0)) as i32).into())
        },
        _ => return None,
    })
}

pub fn array_class(m: &mut Machine, component: ClassId) -> Result<ClassId, Stop> {
    const MOST_DIMENSIONS: usize = 255;
    let name = &m.class(component).name;
    if &**name == "void" || name.bytes().filter(|&byte| byte == b'[').count() >= MOST_DIMENSIONS {
        return Err(m.throw_bare(ILLEGAL_ARGUMENT));
    }
    Ok(m.array_class(component))
}

fn failure(m: &mut Machine, class: &str, detail: String) -> Stop {
    throw(m, class, release(m).detailed_vm_messages().then(|| format!("arraycopy: {detail}")))
}

#[inline]
fn component(m: &mut Machine, array: Ref, role: &str) -> Result<ClassId, Stop> {
    let class = m.class(m.class_of(array));
    class.component.ok_or_else(|| not_an_array(m, array, role))
}

#[cold]
fn not_an_array(m: &mut Machine, object: Ref, role: &str) -> Stop {
    let name = m.class(m.class_of(object)).binary_name();
    failure(m, BAD_TYPE, format!("{role} type {name} is not an array"))
}

/// What the JVM's messages call an array with such elements.
fn kind(m: &Machine, component: ClassId) -> String {
    let class = m.class(component);
    if class.is_primitive() { class.binary_name() } else { "object array".into() }
}

pub fn copy(m: &mut Machine, a: &Args) -> Outcome {
    let (source, target) = (a.reference(0), a.reference(2));
    m.non_null(source)?;
    m.non_null(target)?;
    let (from, to) = (component(m, source, "source")?, component(m, target, "destination")?);
    if from != to && (m.class(from).is_primitive() || m.class(to).is_primitive()) {
        let (from, to) = (kind(m, from), kind(m, to));
        return Err(failure(
            m,
            BAD_TYPE,
            format!("type mismatch: can not copy {from}[] into {to}[]"),
        ));
    }
    if let Some(detail) = bounds_fault(m, a, from) {
        return Err(failure(m, BAD_INDEX, detail));
    }
    let (start, count) = (a.int(1), a.int(4));
    let fitting = if from == to || m.is_subtype(from, to) {
        count
    } else {
        m.charge(count as u64);
        let misfit = (0..count).find(|index| {
            let element = m.memory.load_ref(source, start + index).unwrap_or(Ref::NULL);
            !element.is_null() && !m.is_instance(element, to)
        });
        misfit.unwrap_or(count)
    };
    m.memory.copy_elements(source, start as usize, target, a.int(3) as usize, fitting as usize);
    if fitting < count { Err(misfit(m, from, to)) } else { Ok(().into()) }
}

fn bounds_fault(m: &Machine, a: &Args, component: ClassId) -> Option<String> {
    let count = i64::from(a.int(4));
    let side = |role, array| {
        (role, i64::from(a.int(array + 1)), i64::from(m.memory.length(a.reference(array))))
    };
    let sides = [side("source", 0), side("destination", 2)];
    let outside = |role, index, length| {
        format!("{role} index {index} out of bounds for {}[{length}]", kind(m, component))
    };
    if let Some(&(role, start, length)) = sides.iter().find(|(_, start, _)| *start < 0) {
        return Some(outside(role, start, length));
    }
    if count < 0 {
        return Some(format!("length {count} is negative"));
    }
    let &(role, start, length) = sides.iter().find(|(_, start, length)| start + count > *length)?;
    Some(format!("last {}", outside(role, start + count, length)))
}

fn misfit(m: &mut Machine, from: ClassId, to: ClassId) -> Stop {
    let could_have_fitted = m.is_subtype(to, from);
    let (from, to) = (m.class(from).binary_name(), m.class(to).binary_name());
    let detail = if could_have_fitted {
        format!(
            "element type mismatch: can not cast one of the elements of {from}[] \
             to the type of the destination array, {to}"
        )
    } else {
        format!("type mismatch: can not copy {from}[] into {to}[]")
    };
    failure(m, BAD_TYPE, detail)
}
