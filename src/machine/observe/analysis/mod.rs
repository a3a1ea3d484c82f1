//! What can be worked out from the heap graph.
//!
//! | Module | Job |
//! | --- | --- |
//! | `survey` | What is reachable, how strongly, and for whom |
//! | `paths` | A shortest way from a root to an object |

mod paths;
mod survey;

pub use survey::Survey;
