//! Work that is too large, or long.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::BINARY;

fn commensal(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split(' '));
    command
}

#[test]
fn work_beyond_the_memory_is_refused() {
    for command in ["predict", "evaluate"] {
        let output =
            commensal(&format!("{command} --method sgjmda --memory 0.01")).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(
            said.contains("error: SGJMDA on") && said.contains("limit here is 10 MB"),
            "{said}"
        );
    }
}

#[test]
fn a_long_job_says_how_long_without_a_terminal() {
    let mut command = commensal("predict --method sabmda --set exact=true --set steps=100000");
    let mut running = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(running.stderr.take().unwrap()).lines().map_while(Result::ok);
    let forecast = lines.find(|line| line.ends_with(" left."));
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(forecast.unwrap().contains("0% done, about "));
}
