//! `commensal completions`

use crate::Folder;

#[test]
fn each_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Folder::new().run(&format!("completions {shell}"));
        assert!(script.contains("reproduce") && script.contains("new-disease"), "{shell}");
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_a_command_a_flag_and_a_method() {
    let script = Folder::new().run("completions bash");
    let folder = Folder::new().with("script", &script);
    let complete = r#"source ./script; COMP_WORDS=(commensal "$@"); COMP_CWORD=$#
        _commensal commensal "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}""#;
    for (typed, expected) in [
        ("pre", "predict"),
        ("predict --new", "--new-disease"),
        ("predict --method sab", "sabmda"),
        ("evaluate --method kat", "katzhmda"),
        ("evaluate --split mi", "microbes"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.current_dir(&folder.0).args(["-c", complete, "bash"]).args(typed.split(' '));
        assert_eq!(String::from_utf8_lossy(&bash.output().unwrap().stdout).trim(), expected);
    }
}
