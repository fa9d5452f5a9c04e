//! The engine, through its public interface.

mod conformance;
mod ranking;
mod run;
mod sabmda;
mod similarity;
mod support;
