//! Sizes, counts and times as people read them.

/// Bytes in the largest binary unit that fits, to one decimal: `24 B`, `352.9 KiB`, `8 MiB`.
/// A size that only rounds to a whole number keeps its `.0`, so `8 MiB` is always exact.
pub fn size(bytes: u64) -> String {
    let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
    match units.into_iter().find(|&(unit, _)| bytes >= unit) {
        None => format!("{bytes} B"),
        Some((unit, name)) if bytes.is_multiple_of(unit) => format!("{} {name}", bytes / unit),
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
    }
}

/// Digits in groups of three.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A part that is neither nothing nor all is never rounded to either.
pub fn percent(part: u64, whole: u64) -> String {
    match (part as f64 / whole.max(1) as f64 * 100.0).round() as u64 {
        0 if part > 0 => "<1%".to_owned(),
        100 if part < whole => ">99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

/// A change, such as `+3` or `-24 B`.
pub fn signed(change: i64, unit: fn(u64) -> String) -> String {
    format!("{}{}", if change < 0 { '-' } else { '+' }, unit(change.unsigned_abs()))
}

pub fn address(address: u64) -> String {
    format!("@{address:#x}")
}

pub fn duration(nanos: u64) -> String {
    format!("{:.3} ms", nanos as f64 / 1e6)
}
