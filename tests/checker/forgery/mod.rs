//! Forged logs, each rejected for its own reason, and honest ones that an editor has been at.

mod claims;
mod file;
mod layers;
mod limits;
mod mirror;
mod samples;
mod stages;
mod vacancies;
