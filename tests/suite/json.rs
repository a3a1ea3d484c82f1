//! What a reader of the published JSON relies on stays there.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::jmem_on;

/// The keys whose values say which other keys an object has.
const TAGS: [&str; 5] = ["event", "kind", "row", "type", "step"];

/// The way to each value that isn't null, and its type.
fn keys(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => return items.iter().for_each(|item| keys(item, path, found)),
        Value::Object(entries) => {
            let tags: Vec<_> = TAGS.iter().filter_map(|&tag| entries.get(tag)?.as_str()).collect();
            let keys = |(key, value)| keys(value, &format!("{path}{tags:?}.{key}"), found);
            return entries.iter().for_each(keys);
        }
    };
    found.insert(format!("{path}: {kind}"));
}

#[test]
fn every_key_of_format_1_is_still_written() {
    let ran = jmem_on("Main.jmem", include_str!("json/sample.jmem"), &["run", "--format", "json"]);
    let [then, now] = [include_str!("json/format-1.json"), &ran.stdout].map(|text| {
        let (document, mut found) = (serde_json::from_str::<Value>(text).unwrap(), BTreeSet::new());
        assert_eq!(document["format"], 1);
        keys(&document, "", &mut found);
        found
    });
    assert!(then.len() > 200);
    assert_eq!(then.difference(&now).collect::<Vec<_>>(), [""; 0]);
}
