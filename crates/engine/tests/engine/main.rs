//! The engine, through its public interface.

mod baselines;
mod classifiers;
mod closed_form;
mod comparison_networks;
mod conformance;
mod daegcndf;
mod degenerate;
mod devices;
mod evaluation;
mod explore;
mod external;
mod figures;
mod fuzz;
mod limits;
mod matching;
mod project;
mod questions;
mod ranking;
mod reproduce;
mod run;
mod sabmda;
mod similarity;
mod stack;
mod supplied;
mod support;
mod sweeps;
