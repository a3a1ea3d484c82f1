//! The native methods of `jmem/Query`: what a directive can ask the simulator.

use super::View;
use super::claims::Findings;
use super::jvms::Whereabouts;
use crate::machine::classes::State;
use crate::machine::prelude::*;
use crate::memory::{LoaderId, Type, WatchId};
use crate::program::descriptor;
use crate::report::collection::Role;
use crate::report::map::{SpaceName, Value as Shown};
use crate::report::{Answer, Reason};

/// By the index of the library's constant.
const AREAS: [&str; 8] =
    ["eden", "survivor", "old", "permgen", "collected", "metaspace", "direct", "humongous"];
const COLLECTED: i32 = 4;

const AREA: &str = "jmem/Area";
static IS_FULL: KnownField = KnownField::new("jmem/Gc", "full");

pub fn bind(class: &str, name: &str, signature: &str) -> Option<Native> {
    Some(match (class, name) {
        (AREA, "toString") => {
            |m, a| m.literal(m.view().area_name(a.this()).unwrap_or_default()).map(Into::into)
        }
        ("jmem/Query", _) => return query(name, signature),
        _ => return None,
    })
}

fn query(name: &str, signature: &str) -> Option<Native> {
    Some(match name {
        "areaIndex" => area,
        "age" => |m, a| {
            let object = m.subject(a.reference(0), "age")?;
            Ok(i32::from(m.place_of(object, |place| place.age)?).into())
        },
        "size" => size,
        "retained" => |m, a| {
            let object = m.subject(a.reference(0), "retained")?;
            let is_leaf = m.memory.shape(m.memory.shape_of(object)).is_leaf;
            if !is_leaf && m.view().is_jvms_own(object) {
                return Err(m.refuse_to_guess(object, "what it keeps alive"));
            }
            Ok((m.view().graph().retained_size(object) as i64).into())
        },
        "interned" => {
            |m, a| Ok((!a.reference(0).is_null() && m.memory.is_interned(a.reference(0))).into())
        }
        "used" => |m, a| Ok((m.usage(a.reference(0))?.0 as i64).into()),
        "capacity" => |m, a| Ok((m.usage(a.reference(0))?.1 as i64).into()),
        "collections" => |m, a| {
            let kind = m.non_null(a.reference(0))?;
            let is_full = m.get(kind, &IS_FULL).boolean();
            let count =
                if is_full { m.memory.full_collections() } else { m.memory.minor_collections() };
            Ok((count as i32).into())
        },
        "depth" => |m, _| Ok((m.view().stack_of(m.threads.current_id()).len() as i32).into()),
        "loaded" => |m, a| m.has_come(a.reference(0), |_| true),
        "initialized" => |m, a| m.has_come(a.reference(0), |state| state == State::Initialised),
        "release" => |m, _| Ok((m.settings.release.number() as i32).into()),
        "tracked" => tracked,
        "track" => |m, a| {
            m.findings().to_track = a.reference(0);
            Ok(().into())
        },
        "verdict" => |m, a| {
            m.findings().verdict = a.boolean(0);
            Ok(().into())
        },
        "side" => match descriptor::result(signature) {
            "Z" => |m, a| m.side(Type::Boolean, a),
            "C" => |m, a| m.side(Type::Char, a),
            "I" => |m, a| m.side(Type::Int, a),
            "J" => |m, a| m.side(Type::Long, a),
            "F" => |m, a| m.side(Type::Float, a),
            "D" => |m, a| m.side(Type::Double, a),
            _ => |m, a| m.side(Type::Reference, a),
        },
        "answer" => match signature {
            "(Z)V" => |m, a| m.answer(Answer::Boolean(a.boolean(0))),
            "(C)V" => |m, a| m.answer(Answer::Text(String::from_utf16_lossy(&[a.char(0)]))),
            "(I)V" => |m, a| m.answer_number(Type::Int, a),
            "(J)V" => |m, a| m.answer_number(Type::Long, a),
            "(F)V" => |m, a| m.answer_number(Type::Float, a),
            _ => |m, a| m.answer_number(Type::Double, a),
        },
        "keepAsChoice" => |m, _| {
            let findings = m.findings();
            findings.choices.extend(findings.answer.take());
            findings.reasons.clear();
            Ok(().into())
        },
        "answerArea" => |m, a| {
            m.answer(Answer::Area(
                m.view().area_name(a.reference(0)).unwrap_or_default().to_owned(),
            ))
        },
        "answerText" => |m, a| {
            let string = m.non_null(a.reference(0))?;
            let text = m.view().short_text(string);
            m.answer(if a.boolean(1) { Answer::Number(text) } else { Answer::Text(text) })
        },
        _ => return None,
    })
}

fn area(machine: &mut Machine, arguments: &Args) -> Outcome {
    if let Some(watch) = machine.dead_subject(arguments.reference(0)) {
        let life = &machine.memory.lives()[watch.0 as usize];
        let reason =
            Reason::Life { object: life.name.clone(), events: life.events.clone(), path: None };
        machine.findings().reasons.push(reason);
        return Ok(COLLECTED.into());
    }
    let object = machine.subject(arguments.reference(0), "area")?;
    let name = match machine.place_of(object, |place| place.space.role())? {
        Role::Eden => "eden",
        Role::Survivor => "survivor",
        Role::Old => "old",
        Role::Humongous => "humongous",
        Role::Permanent => "permgen",
    };
    Ok((AREAS.iter().position(|&it| it == name).unwrap_or_default() as i32).into())
}

fn size(machine: &mut Machine, arguments: &Args) -> Outcome {
    if let Some(watch) = machine.dead_subject(arguments.reference(0)) {
        return Ok((machine.memory.lives()[watch.0 as usize].size as i64).into());
    }
    let object = machine.subject(arguments.reference(0), "size")?;
    let is_jdks =
        |&id: &ClassId| machine.class(id).is_library() && machine.class(id).definition.is_some();
    if let Some(class) = machine.classes.of_mirror(object).filter(is_jdks) {
        let unknown =
            || machine.refuse_to_guess(object, "its size, which includes the JDK's statics");
        let size = machine.view().real_mirror_size(class).ok_or_else(unknown)?;
        let object = format!("{}.class", machine.view().class_name(class));
        machine.findings().reasons.push(Reason::MeasuredSize { object, size });
        return Ok((size as i64).into());
    }
    let memory = &machine.memory;
    let (shape, layout) = (memory.shape(memory.shape_of(object)), memory.layout());
    let size = memory.size(object) - u64::from(shape.owned);
    let (header, data) = match shape.element() {
        Some(element) => {
            (shape.size, u64::from(memory.length(object)) * u64::from(layout.size_of(element)))
        }
        None => (
            layout.header,
            shape.placed.iter().map(|field| u64::from(layout.size_of(field.ty))).sum(),
        ),
    };
    let (object, header) = (machine.view().name_of(object), u64::from(header));
    let reason = match shape.has_all_fields() {
        true => Reason::Size { object, header, data, padding: size - header - data },
        false => Reason::MeasuredSize { object, size },
    };
    machine.findings().reasons.push(reason);
    Ok((size as i64).into())
}

fn tracked(machine: &mut Machine, arguments: &Args) -> Outcome {
    let index = arguments.int(0) as usize;
    let Some(&Some(watch)) = machine.notes.tracked.get(index) else {
        let message = format!("`{}` names no object yet", machine.program.tracked[index]);
        return Err(machine.refuse_with_hint(message, "its `track` has to run before this line"));
    };
    let object = machine.memory.watched(watch);
    machine.findings().dead = object.is_none().then_some(watch);
    Ok(object.unwrap_or(Ref::NULL).into())
}

impl View<'_> {
    /// The name of one of the area constants.
    pub fn area_name(&self, object: Ref) -> Option<&'static str> {
        let shape = self.memory.shape(self.memory.shape_of(object));
        let index =
            shape.field("index").filter(|_| &*self.class(self.class_of(object)).name == AREA)?;
        AREAS.get(self.memory.get32(object, index.slot) as usize).copied()
    }

    /// How one of the program's objects came to be where it is, and why it is still there.
    fn life_of(&self, object: Ref) -> Vec<Reason> {
        let watch = self.memory.watch_of(object);
        let events = watch.map(|it| self.memory.lives()[it.0 as usize].events.clone());
        let (events, name, path) =
            (events.unwrap_or_default(), self.name_of(object), self.root_path(object));
        let is_unheld = path.is_none() && !self.memory.is_scratch(object);
        let unheld = is_unheld
            .then(|| Reason::Unheld { object: name.clone(), reach: self.survey().reach(object) });
        let doubts = self.doubts_about(&events);
        [Reason::Life { object: name, events, path }]
            .into_iter()
            .chain(unheld)
            .chain(doubts)
            .collect()
    }
}

impl Machine {
    fn findings(&mut self) -> &mut Findings {
        &mut self.observer.get_mut().claims.probe
    }

    /// A tracked name whose object is dead reads as null.
    fn dead_subject(&mut self, object: Ref) -> Option<WatchId> {
        self.findings().dead.take().filter(|_| object.is_null())
    }

    fn subject(&mut self, object: Ref, query: &str) -> Result<Ref, Stop> {
        if !object.is_null() {
            return Ok(object);
        }
        let message = match self.dead_subject(object) {
            Some(_) => format!("{query}() of an object that has been collected"),
            None => format!(
                "{query}() of null; to follow an object that no variable holds, `track` it first"
            ),
        };
        Err(self.throw("java/lang/NullPointerException", message))
    }

    /// One fact about where an object is. It is refused unless all that it may be agree.
    fn place_of<T: PartialEq>(
        &mut self,
        object: Ref,
        fact: fn(&Whereabouts) -> T,
    ) -> Result<T, Stop> {
        let (view, memory) = (self.view(), &self.memory);
        let is_jvms = view.is_jvms_own(object);
        let only = |space, age| vec![Whereabouts { space, age, is_archived: false }];
        let places = match memory.is_scratch(object) {
            _ if is_jvms => view.whereabouts(object),
            false => only(memory.space_of(object), memory.age(object)),
            true if view.is_born_in_permgen(object) => only(SpaceName::Permgen, 0),
            true if memory.would_start_in_eden(object) => only(SpaceName::Eden, 0),
            true => {
                return Err(self.refuse_with_hint(
                    "this object is made by the directive, which may not make room for it",
                    "make it in a statement, and ask about the variable",
                ));
            }
        };
        let Some(place) =
            places.first().filter(|it| places.iter().all(|other| fact(other) == fact(it)))
        else {
            return Err(self.refuse_to_guess(object, "where it has got to"));
        };
        if self.findings().is_question {
            let view = self.view();
            let reasons = match is_jvms {
                true => {
                    let is_archived = places.iter().all(|place| place.is_archived);
                    vec![Reason::Jvms { object: view.name_of(object), is_archived }]
                }
                false => view.life_of(object),
            };
            self.findings().reasons.extend(reasons);
        }
        Ok(fact(place))
    }

    fn refuse_to_guess(&self, object: Ref, what: &str) -> Stop {
        let class = self.view().class_name(self.class_of(object));
        self.refuse_with_hint(
            format!("this {class} is one of the JVM's own objects, and jmem doesn't model {what}"),
            "ask about an object that the program makes",
        )
    }

    /// The bytes in use and the capacity.
    fn usage(&mut self, area: Ref) -> Result<(u64, u64), Stop> {
        let area = self.non_null(area)?;
        let (summary, has_permgen) = (self.memory.summary(), self.settings.release.has_permgen());
        let of_role = |role| (summary.used_by(role), summary.capacity_of(role));
        let metadata = (
            summary.metadata.used,
            self.memory.metadata_limit().unwrap_or(summary.metadata.committed),
        );
        Ok(match self.view().area_name(area).unwrap_or_default() {
            "eden" => of_role(Role::Eden),
            "survivor" => of_role(Role::Survivor),
            "old" => of_role(Role::Old),
            "humongous" => of_role(Role::Humongous),
            "direct" => self.memory.direct_usage(),
            "permgen" if has_permgen => metadata,
            "metaspace" if !has_permgen => metadata,
            "permgen" | "metaspace" => (0, 0),
            _ => {
                return Err(
                    self.throw("java/lang/IllegalArgumentException", "`collected` is not a place")
                );
            }
        })
    }

    /// Whether the class that the asking code knows by this name is loaded, and in such a state.
    fn has_come(&mut self, binary_name: Ref, is_far_enough: fn(State) -> bool) -> Outcome {
        let binary_name = self.non_null(binary_name).map(|it| self.text(it))?;
        let name = binary_name.replace('.', "/");
        let asker = self.program_frame().map(|it| self.class(self.method(it.method).class).loader);
        let defined_by =
            |loader| self.classes.loaded().find(|(_, it)| *it.name == name && it.loader == loader);
        let class = asker.and_then(defined_by).or_else(|| defined_by(LoaderId::BUILT_IN));
        // The library's classes are initialised only for the sake of their statics.
        let has_come = class.is_some_and(|(_, class)| {
            is_far_enough(class.state) || class.is_library() && self.memory.has_made(class.shape)
        });
        if !has_come && self.program.class(&name).is_none() {
            return Err(self.refuse_with_hint(
                format!("jmem doesn't model whether the JDK has used `{binary_name}` for itself"),
                "ask about one of the program's classes",
            ));
        }
        Ok(has_come.into())
    }

    fn side(&mut self, ty: Type, arguments: &Args) -> Outcome {
        self.findings().dead = None;
        self.findings().sides.push((arguments.int(0) as usize, ty, arguments.value(1)));
        Ok(arguments.value(1))
    }

    fn answer(&mut self, answer: Answer) -> Outcome {
        self.findings().answer = Some(answer);
        Ok(().into())
    }

    fn answer_number(&mut self, ty: Type, arguments: &Args) -> Outcome {
        let Shown::Primitive { text } = self.view().value(ty, arguments.value(0)) else {
            unreachable!("a number is a primitive")
        };
        self.answer(Answer::Number(text))
    }
}
