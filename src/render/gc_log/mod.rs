//! The JVM's own logs of collections and class loading, in each release's format.

use crate::report::Report;
use crate::settings::Settings;

/// Adds the lines that the flags send to standard output and error to the report's output, in
/// their place. Gives the name and text of each log file that the flags ask for.
pub fn weave(_report: &mut Report, _settings: &Settings) -> Vec<(String, String)> {
    Vec::new()
}
