//! The search: iterative-deepening A*, breadth first, from both ends. `docs/search.md` explains it.

mod aim;
mod bounds;
mod certificate;
mod certify;
mod course;
mod deepening;
mod feasibility;
mod frontier;
mod generator;
mod guide;
mod handicap;
mod improver;
mod ladder;
mod pool;
mod ranking;
mod readiness;
mod set;
mod space;
mod store;
mod stretch;
mod sweep;
mod tally;
mod trace;
mod tutor;

pub(crate) use certificate::{Action, Against, Certificate, Stage};
pub(crate) use deepening::{Search, search};
pub(crate) use store::Knowledge;
