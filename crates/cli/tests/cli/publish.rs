use std::process::Command;

use crate::Folder;

const ODD: &str = "microbe,disease\n<b>x</b>,gout\n=1+1,gout\n\"a\"\"b\",gout\nSjögren_x0041_,gout\nDorea,<i>flu\nDorea,gout\n";

fn odd() -> Folder {
    Folder::new().with("odd.csv", ODD)
}

#[test]
fn a_report_has_every_part_and_keeps_names_as_text() {
    let command = "predict odd.csv --names literal --disease <i>flu --method ease --report -";
    let html = odd().run(command);
    for expected in [
        "<h1>Candidate microbes for &lt;i&gt;flu</h1>",
        "&lt;b&gt;x&lt;/b&gt;",
        "a&quot;b",
        "Figure 1.",
        "Average precision",
        "6 links between 5 microbes and 2 diseases",
        "Steck (2019)",
        "commensal predict odd.csv --names literal --disease &#x27;&lt;i&gt;flu&#x27;",
    ] {
        assert!(html.contains(expected), "{expected} is not in {html}");
    }
    assert!(!html.contains("<b>") && !html.contains("Geistlinger") && html.ends_with("</html>\n"));
}

#[test]
fn a_report_needs_a_disease_and_a_figure_cannot_be_png() {
    Folder::new().assert_refused("predict links.csv --report r.html", 1, "about one disease");
    Folder::new().assert_refused("match links.csv --figure f.PNG", 1, "name an .svg file");
    Folder::new().assert_refused("match links.csv --figure f.pdf", 1, "writes no PDF");
}

#[test]
fn a_workbook_reads_back_as_the_same_links() {
    let folder = odd();
    folder.run("inspect odd.csv --names literal --links out.xlsx");
    let links = |file| folder.run(&format!("inspect {file} --names literal --links -"));
    assert_eq!(links("out.xlsx"), links("odd.csv"));
}

#[test]
fn only_a_csv_beyond_ascii_starts_with_a_byte_order_mark() {
    let folder = odd();
    for (from, to, start) in [
        ("odd.csv", "a.csv", "\u{feff}microbe,"),
        ("odd.csv", "b.tsv", "microbe\t"),
        ("links.csv", "c.csv", "microbe,"),
    ] {
        folder.run(&format!("inspect {from} --links {to}"));
        assert!(folder.read(to).starts_with(start), "{to}");
    }
}

#[test]
#[ignore = "needs Python with openpyxl"]
fn oracle_openpyxl_finds_text_and_numbers_but_no_formula() {
    let folder = odd();
    folder.run("predict odd.csv --names literal --method degree --matrix out.xlsx");
    let script = "import openpyxl\n\
        for name, *scores in list(openpyxl.load_workbook('out.xlsx').active)[1:4]: \
        print(name.value, name.data_type, *(score.data_type for score in scores))";
    let run = Command::new("python").args(["-c", script]).current_dir(&folder.0).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&run.stdout),
        "<b>x</b> s n n\n=1+1 s n n\na\"b s n n\n",
        "{run:?}"
    );
}
