//! `commensal methods`

use anyhow::Result;
use commensal_engine::methods::METHODS;

use crate::output;

pub fn run() -> Result<()> {
    let mut text = String::new();
    for (place, method) in METHODS.iter().enumerate() {
        let default = if place == 0 { " (the default)" } else { "" };
        text += &format!("{}{default}\n  {}\n", method.name, method.summary);
        for parameter in method.parameters {
            let setting = format!("{}={}", parameter.key, parameter.default);
            let (help, allowed) = (parameter.help, parameter.allowed());
            text += &format!("    {setting:<20} {help}\n    {:<20} Takes {allowed}.\n", "");
        }
        for study in method.studies {
            text += &format!("    {:<20} {}\n", format!("--study {}", study.name), study.title);
        }
        text.push('\n');
    }
    output::print(
        text + "Choose one with --method NAME, and change a setting with --set KEY=VALUE.\n",
    )
}
