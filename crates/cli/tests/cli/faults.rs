//! A full disk, a closed pipe and Ctrl-C. Each leaves the old files whole, and no other behind.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{BINARY, Folder};

/// Each prints its result.
const PRINTING: [&str; 6] = [
    "predict links.csv --method degree",
    "evaluate links.csv --method degree --folds 2",
    "match taxa.txt links.csv",
    "inspect links.csv",
    "methods",
    "completions bash",
];

/// Each lacks the name of a file that is over 512 bytes.
const WRITING: [&str; 8] = [
    "predict made.csv --method degree --out",
    "predict made.csv --method degree --matrix",
    "predict made.csv --method degree --graph",
    "predict made.csv --method degree --disease d0 --report",
    "predict made.csv --method degree --save",
    "evaluate made.csv --method degree --save",
    "match taxa.txt links.csv --figure",
    "inspect made.csv --links",
];

/// It notes its device, and then trains for hours.
const ENDLESS: &str = "--method daegcndf --set gcn-epochs=100000 --set embedding=512 --device cpu";

fn folder() -> Folder {
    Folder::made_up().with("taxa.txt", "Dorea\n").with("old", "old")
}

impl Folder {
    /// The command, after a shell's `preparation`. A test runner may have SIGINT ignored.
    fn after(&self, preparation: &str, arguments: &str) -> Command {
        let script = format!("{preparation}\nexec env --default-signal=INT \"$@\"");
        let mut command = Command::new("sh");
        command.current_dir(&self.0).args(["-c", &script, "sh", BINARY]).args(arguments.split(' '));
        command
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        fn walk(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
            match fs::read_dir(path) {
                Ok(entries) => entries.flat_map(|entry| walk(&entry.unwrap().path())).collect(),
                Err(_) => vec![(path.into(), fs::read(path).unwrap())],
            }
        }
        walk(self.0.path()).into_iter().collect()
    }

    /// `blocks` have 512 bytes.
    #[track_caller]
    fn assert_no_room(&self, blocks: usize, arguments: &str, message: &str) -> Output {
        let before = self.contents();
        let output = self.after(&format!("ulimit -f {blocks}"), arguments).output().unwrap();
        assert_fails(&output, message);
        assert!(self.contents() == before, "{arguments} changed a file");
        output
    }
}

#[track_caller]
fn assert_fails(output: &Output, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(message), "{}: {said}", output.status);
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

/// Presses Ctrl-C once standard error has said `cue`.
fn interrupt(mut command: Command, cue: &str) {
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap());
    let is_reached = said.by_ref().lines().any(|line| line.unwrap().contains(cue));
    kill(Pid::from_raw(child.id().try_into().unwrap()), Signal::SIGINT).unwrap();
    let (rest, status) = (std::io::read_to_string(said).unwrap(), child.wait().unwrap());
    assert!(is_reached && rest.contains("Interrupted"), "{rest}");
    assert_eq!(status.signal(), Some(Signal::SIGINT as i32));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder();
    for arguments in PRINTING.into_iter().chain(["--help", "inspect --links /dev/stdout"]) {
        let mut command = folder.after("", arguments);
        let status = command.stdout(closed_pipe()).stderr(closed_pipe()).status().unwrap();
        assert!(status.success(), "{arguments}: {status}");
    }
    let status = folder.after("", "inspect absent.csv").stderr(closed_pipe()).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_full_standard_output_is_an_error() {
    let folder = folder();
    for arguments in PRINTING {
        let full = File::create("/dev/full").unwrap();
        let output = folder.after("", arguments).stdout(full).output().unwrap();
        assert_fails(&output, "standard output: cannot write to it: No space left");
    }
}

#[test]
fn a_file_that_does_not_fit_leaves_the_old_one() {
    let folder = folder();
    for arguments in WRITING {
        folder.assert_no_room(
            1,
            &format!("{arguments} old"),
            "old: cannot write it: File too large",
        );
    }
    folder.evaluate("made.csv --export-folds folds");
    folder.assert_no_room(1, "evaluate made.csv --export-folds folds", "cannot write it");
}

#[test]
fn a_folder_of_results_is_replaced_whole_or_not_at_all() {
    let folder = folder();
    folder.evaluate("made.csv --method degree --folds 2 --out run");
    // The first files would fit.
    let blocks = folder.read("run/results.json").len().div_ceil(512) + 1;
    let again = "evaluate made.csv --method degree --folds 2 --seed 1 --out run";
    let output = folder.assert_no_room(blocks, again, "roc.svg: cannot write it");
    assert!(String::from_utf8_lossy(&output.stdout).contains("average_precision"));
}

#[test]
fn one_failed_output_costs_no_other() {
    let folder = folder();
    let arguments = "predict links.csv --method degree --save /dev/full --matrix /dev/full --out r";
    assert_fails(&folder.after("", arguments).output().unwrap(), "/dev/full: cannot write it");
    assert_eq!(folder.read("r"), folder.run("predict links.csv --method degree"));
}

#[test]
fn a_disk_that_is_already_full_is_reported_before_the_data_is_read() {
    let folder = folder();
    for arguments in WRITING {
        let arguments = arguments.replace(".csv", ".absent") + " new";
        folder.assert_no_room(0, &arguments, "new: cannot write it");
    }
    for command in
        ["evaluate absent --out", "evaluate absent --export-folds", "reproduce sabmda --out"]
    {
        folder.assert_no_room(0, &format!("{command} new/run"), "cannot write in this folder");
    }
}

#[test]
fn standard_output_by_its_path_is_added_to_and_not_replaced() {
    let folder = folder();
    let mut command = folder.after("exec >>old", "inspect links.csv --json --links /dev/stdout");
    assert!(command.status().unwrap().success());
    assert!(folder.read("old").starts_with("oldmicrobe\t"));
}

#[test]
fn ctrl_c_leaves_every_file_as_it_was() {
    let folder = folder();
    folder.evaluate("made.csv --method degree --out run --save p.commensal");
    let before = folder.contents();
    for command in ["predict p.commensal --out old", "evaluate p.commensal --out run"] {
        interrupt(folder.after("", &format!("{command} --save p.commensal {ENDLESS}")), "Device");
        assert!(folder.contents() == before, "{command}");
    }
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_reproduction_resumes_after_ctrl_c_and_a_full_disk() {
    let (folder, data) = (folder(), std::env::var("COMMENSAL_DATA").unwrap());
    let command = |preparation| {
        let arguments = "reproduce sabmda --only cross-validation,five-fold --first-folds 1 \
            --set steps=20 --set stages=svt --out out";
        let mut command = folder.after(preparation, arguments);
        command.args(["MD_A", "DS"].map(|name| format!("{data}/mdaid/{name}.csv")));
        command
    };
    // The report fits, but not a first stage.
    assert_fails(&command("ulimit -f 1000").output().unwrap(), "File too large");
    interrupt(command(""), "cross-validation is done");
    let is_temporary =
        |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with('.');
    assert!(!folder.contents().keys().any(is_temporary));

    let resumed = command("").output().unwrap();
    let said = String::from_utf8_lossy(&resumed.stderr);
    assert!(resumed.status.success() && !said.contains("cross-validation is done"), "{said}");
    assert!(!folder.read("out/report.html").contains("has not finished"));
}
