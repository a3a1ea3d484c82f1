//! Where a variable's object lives at a line, found by running the program up to there.

use gen_lsp_types as lsp;

use super::QUICK_BUDGET;
use super::document::{Document, is_name_part};
use crate::lesson::Lesson;
use crate::machine;
use crate::render::text::{binding, label};
use crate::render::units::size;
use crate::render::words::Language;
use crate::report::map::{FrameRow, Object, SpaceName, SpaceRow, Value};
use crate::report::{Ending, Map, Moment};
use crate::settings::{At, Settings, Site, Target};

/// A hover that took longer than this many ops would come after the pointer has moved on.
const PATIENT_BUDGET: u64 = 25 * QUICK_BUDGET;
/// How far below an assignment the next line to run is looked for.
const LINES_AHEAD: u32 = 20;

/// A use of a variable.
struct Mention<'a> {
    name: &'a str,
    line: u32,
    /// Whether the line gives it a value, so that the state afterwards is the one of interest.
    assigns: bool,
}

pub fn at(document: &Document, offset: usize) -> Option<lsp::Hover> {
    let word = document.word(offset, is_name_part);
    let after = document.text[word.end..].trim_start();
    let name = &document.text[word.clone()];
    if name.is_empty() || after.starts_with('(') || document.is_config() {
        return None;
    }
    let assigns = after.starts_with('=') && !after.starts_with("==");
    let lesson = with_a_last_line(document).filter(|lesson| lesson.main == lesson.file)?;
    let mention = Mention { name, line: document.position(offset).line + 1, assigns };
    let told = lesson.targets().into_iter().map_while(|target| tell(&lesson, target, &mention));
    let value = Some(told.collect::<Vec<_>>().join("\n")).filter(|told| !told.is_empty())?;
    // Plain text, since a string's contents are the user's.
    let contents = lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value };
    Some(lsp::Hover {
        contents: lsp::Contents::MarkupContent(contents),
        range: Some(document.range(word)),
    })
}

/// A spec's last statement gets one after it, before which its effect can be seen.
fn with_a_last_line(document: &Document) -> Option<Lesson> {
    let lesson = document.lesson().ok()?;
    let has_statements = lesson.units().ok()?.iter().any(|unit| !unit.statements.is_empty());
    let longer = || {
        Document::new(document.uri.clone(), 0, &format!("{}\nsnapshot;", document.text)).lesson()
    };
    // After an endless loop, that line would be an error.
    let compiles = |it: &Lesson| {
        it.settings(it.releases()[0]).is_ok_and(|settings| it.compile(&settings).is_ok())
    };
    Some(has_statements.then(longer).and_then(Result::ok).filter(compiles).unwrap_or(lesson))
}

fn tell(lesson: &Lesson, target: Target, mention: &Mention) -> Option<String> {
    let last = mention.line + if mention.assigns { LINES_AHEAD } else { 0 };
    let at =
        (mention.line..=last).map(|line| At { site: Site::Line(line), times: 1..=1 }).collect();
    let (show, picture) = Default::default();
    let settings = Settings { at, show, picture, ..lesson.settings(target).ok()? };
    let when = if mention.assigns { "after" } else { "before" };
    for budget in [QUICK_BUDGET, PATIENT_BUDGET] {
        let report =
            lesson.run(&settings, &machine::Options { budget, ..Default::default() }).ok()?;
        let is_here = |map: &&Map| map.moment == Moment::BeforeLine { line: mention.line };
        let maps = report.maps().skip_while(|map| !is_here(map));
        let mut maps = maps.filter(|map| is_here(map) != mention.assigns);
        if let Some(facts) = maps.find_map(|map| describe(map, mention)) {
            return Some(format!(
                "{facts} ({}, {when} line {})",
                report.setup.name(),
                mention.line
            ));
        }
        if !matches!(report.ending, Ending::Stopped { .. }) || report.maps().any(|it| is_here(&it))
        {
            break;
        }
    }
    None
}

fn describe(map: &Map, mention: &Mention) -> Option<String> {
    let name = mention.name;
    let Some(value) = variable(map, mention) else {
        if map.collected.iter().any(|tracked| tracked == name) {
            return Some(format!("{name} has been collected"));
        }
        let (space, object) =
            objects(map).find(|(_, it)| it.tracked.iter().any(|it| it == name))?;
        return Some(format!("{name} -> {}{}", label(&object.label), whereabouts(space, object)));
    };
    let is_it =
        |object: &Object| matches!(value, Value::Reference(it) if it.name == object.label.name);
    let object = objects(map).find(|(_, object)| is_it(object));
    Some(
        binding(name, value)
            + &object.map(|(space, it)| whereabouts(space, it)).unwrap_or_default(),
    )
}

fn whereabouts(space: SpaceName, object: &Object) -> String {
    let space = match space {
        SpaceName::From | SpaceName::To => "a survivor space".into(),
        _ => Language::English.space(space),
    };
    format!(": in {space}, {}, age {}", size(object.size), object.age)
}

/// A local of the frame that is at the mention's line, a field of its `this`, or a static.
fn variable<'m>(map: &'m Map, mention: &Mention) -> Option<&'m Value> {
    let frames = map.threads.iter().flat_map(|thread| &thread.frames).filter_map(|row| match row {
        FrameRow::Frame(frame) if frame.line >= Some(mention.line) => Some(frame),
        _ => None,
    });
    let slots = frames.min_by_key(|frame| frame.line).map_or(&[][..], |frame| &frame.slots);
    let local = |name: &str| {
        let slot = slots.iter().rfind(|slot| slot.name.as_deref() == Some(name));
        slot.map(|slot| &slot.value)
    };
    let this = objects(map).find(|(_, object)| {
        matches!(local("this"), Some(Value::Reference(this)) if this.name == object.label.name)
    });
    let own_fields = this.into_iter().flat_map(|(_, object)| &object.fields);
    let statics = map.method_area.iter().flat_map(|area| &area.classes).flat_map(|it| &it.statics);
    let field = || own_fields.chain(statics).find(|field| field.name == mention.name);
    local(mention.name).or_else(|| field().map(|field| &field.value))
}

fn objects(map: &Map) -> impl Iterator<Item = (SpaceName, &Object)> {
    map.heap.iter().flat_map(|space| {
        space.rows.iter().filter_map(|row| match row {
            SpaceRow::Object(object) => Some((space.name, object)),
            _ => None,
        })
    })
}
