//! The native methods of `Object`.

use crate::machine::prelude::*;

static CLONEABLE: Known = Known::new("java/lang/Cloneable");

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "getClass" => |m, a| m.mirror(m.class_of(a.this())).map(Value::from),
        "hashCode" => |m, a| Ok(m.identity_hash(a.this()).into()),
        "clone" => clone,
        "notify" => |m, a| notify(m, a.this(), 1),
        "notifyAll" => |m, a| notify(m, a.this(), usize::MAX),
        "wait" => wait,
        _ => return None,
    })
}

fn clone(m: &mut Machine, a: &Args) -> Outcome {
    let (original, class) = (a.this(), m.class_of(a.this()));
    let copy = if m.class(class).is_array() {
        m.new_array_of(class, m.memory.length(original) as i32)?
    } else {
        let cloneable = m.known(&CLONEABLE);
        if !m.is_subtype(class, cloneable) {
            return Err(
                m.throw("java/lang/CloneNotSupportedException", m.class(class).binary_name())
            );
        }
        m.new_object(class)?
    };
    m.memory.copy_contents(original, copy);
    m.constructed(copy)?;
    Ok(copy.into())
}

fn notify(m: &mut Machine, object: Ref, most: usize) -> Outcome {
    m.check_owner(object)?;
    m.notify(object, most);
    Ok(().into())
}

fn wait(m: &mut Machine, a: &Args) -> Outcome {
    if let Some(entries) = m.threads.current().resuming {
        m.lock(a.this(), entries)?;
        m.threads.current_mut().resuming = None;
        return m.check_interrupt(None).map(Value::from);
    }
    let timeout = m.timeout(a.long(1))?;
    m.check_owner(a.this())?;
    m.check_interrupt(None)?;
    m.unmount()?;
    Err(m.start_waiting(a.this(), Some(timeout).filter(|&it| it > 0)))
}
