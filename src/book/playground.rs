//! Links that open a lesson in the playground: `ADDRESS#name=FILE&code=TEXT&jdk=N`.

use mdbook_preprocessor::config::Config;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_yaml::{Mapping, Value};

use crate::lesson::{CONFIG_FILE, Lesson};
use crate::settings::{At, Complaint, front};

/// What would end a link in HTML or Markdown.
const IN_ADDRESS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'(').add(b')').add(b'\\').add(b'{');

pub fn address(config: &Config) -> Result<Option<String>, Complaint> {
    let complaint = || {
        Complaint::new("`playground` in book.toml isn't the address of a web page")
            .hint("start it with `https://`, or give a path from the top of the built book")
    };
    let given: Option<String> =
        config.get("preprocessor.jmem.playground").map_err(|_| complaint())?;
    let Some(given) = given else { return Ok(None) };
    let address = given.split('#').next().unwrap_or_default().trim();
    let scheme = address.split('/').next().and_then(|start| start.split_once(':'));
    match scheme {
        None if !address.is_empty() => {}
        Some(("http" | "https", _)) => {}
        _ => return Err(complaint()),
    }
    Ok(Some(utf8_percent_encode(address, IN_ADDRESS).to_string()))
}

/// `to_top` leads from the chapter to where a relative address starts. Nothing for a lesson in
/// several packages, which can't be one file.
pub fn link(address: &str, to_top: &str, lesson: &Lesson) -> Option<String> {
    let (name, code) = one_file(lesson)?;
    let to_top = if address.contains("://") || address.starts_with('/') { "" } else { to_top };
    let [name, code] = [&name, &code].map(|it| utf8_percent_encode(it, NON_ALPHANUMERIC));
    let jdk = lesson.releases()[0].number();
    Some(format!("{to_top}{address}#name={name}&code={code}&jdk={jdk}"))
}

/// The playground has no folder, so the lesson takes its defaults and its sources with it.
fn one_file(lesson: &Lesson) -> Option<(String, String)> {
    let source = &lesson.sources[lesson.file];
    let name = source.name().rsplit('/').next().unwrap_or_default();
    if lesson.sources.iter().count() == 1 {
        return Some((name.into(), source.text().into()));
    }
    let mut keys = Mapping::new();
    let defaults = lesson.sources.iter().filter(|(_, it)| it.name().ends_with(CONFIG_FILE));
    let own = front::split(source.text(), lesson.file).ok().map(|(yaml, _)| &source.text()[yaml]);
    for yaml in
        own.into_iter().chain(defaults.map(|(_, it)| it.text().trim_end().trim_end_matches("---")))
    {
        let layer: Option<Mapping> = serde_yaml::from_str(yaml).ok()?;
        layer.into_iter().flatten().for_each(|(key, value)| _ = keys.entry(key).or_insert(value));
    }
    // Of two layers, only one may have a say in these.
    if lesson.front.heap.is_none() {
        keys.shift_remove("heap");
    } else {
        keys.shift_remove("startup");
    }
    for local in ["source", "encoding", "paper"] {
        keys.shift_remove(local);
    }

    let mut files = lesson.code();
    files.sort_by_key(|(code, _)| code.file != lesson.main);
    if files.len() > 1 && files.iter().any(|(_, unit)| unit.is_none_or(|it| it.package.is_some())) {
        return None;
    }
    let header = |keys: &Mapping| match keys.is_empty() {
        true => Some(String::new()),
        false => serde_yaml::to_string(keys).ok().map(|yaml| format!("---\n{yaml}---\n")),
    };
    if let Some(places) = &lesson.front.at {
        let from = lesson.sources.line(files.first()?.0);
        let moved = |to: u32| places.iter().map(|it| moved(&it.value, from, to)).collect();
        keys.insert("at".into(), Value::Sequence(moved(from)));
        let to = header(&keys)?.lines().count() as u32 + 1;
        keys.insert("at".into(), Value::Sequence(moved(to)));
    }
    let code: Vec<_> = files.iter().map(|&(code, _)| lesson.sources.text(code)).collect();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    Some((format!("{stem}.jmem"), header(&keys)? + &code.join("\n")))
}

/// One of the `at` key's places, once the code starts on line `to` and no longer on `from`.
fn moved(place: &At, from: u32, to: u32) -> Value {
    let written = place.to_string();
    let (line, rest) = written.split_at(written.find('#').unwrap_or(written.len()));
    match line.parse::<u32>().map(|line| (line + to).saturating_sub(from)) {
        Ok(line) if rest.is_empty() => line.into(),
        Ok(line) => format!("{line}{rest}").into(),
        Err(_) => written.into(),
    }
}
