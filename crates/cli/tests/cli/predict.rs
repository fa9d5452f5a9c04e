use crate::Folder;

const DEGREE: &str = "predict links.csv --method degree";

fn scores(matrix: &str) -> Vec<f64> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(matrix.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    rows.iter().flat_map(|row| row.iter().skip(1)).map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn each_disease_ranks_the_microbes_that_it_lacks() {
    assert_eq!(
        Folder::new().run(DEGREE),
        "disease\trank\tmicrobe\tscore\ngout\t1\tRothia\t2\nacne\t1\tDorea\t2\nacne\t2\tRothia\t1\n"
    );
}

#[test]
fn disease_and_top_narrow_the_ranking() {
    assert_eq!(
        Folder::new().run(&format!("{DEGREE} --disease ACNE --top 1")),
        "disease\trank\tmicrobe\tscore\nacne\t1\tDorea\t2\n"
    );
}

#[test]
fn out_and_matrix_write_files_in_the_format_of_their_names() {
    let folder = Folder::new().with("r.csv", "old");
    assert_eq!(folder.run(&format!("{DEGREE} --disease gout --out r.csv --matrix m.tsv")), "");
    assert_eq!(folder.read("r.csv"), "disease,rank,microbe,score\ngout,1,Rothia,2\n");
    assert_eq!(
        folder.read("m.tsv"),
        "microbe\tasthma\tgout\tacne\nRothia\t3\t2\t1\nDorea\t6\t4\t2\nBlautia\t9\t6\t3\n"
    );
}

#[test]
fn candidates_that_another_source_lists_are_marked() {
    let folder = Folder::new().with("other.csv", "dorea,Acne\n");
    assert_eq!(
        folder.run(&format!("{DEGREE} --disease acne --check-against other.csv")),
        "disease\trank\tmicrobe\tscore\treported_elsewhere\n\
         acne\t1\tDorea\t2\tyes\nacne\t2\tRothia\t1\tno\n"
    );
}

#[test]
fn a_new_disease_is_ranked_without_links_of_its_own() {
    let top = |name| Folder::new().run(&format!("{DEGREE} --top 1 --new-disease {name}"));
    assert_eq!(top("obesity"), "disease\trank\tmicrobe\tscore\nobesity\t1\tBlautia\t3\n");
    assert_eq!(top("acne"), "disease\trank\tmicrobe\tscore\thidden_link\nacne\t1\tDorea\t2\tno\n");
}

#[test]
fn settings_and_similarities_change_sabmdas_scores_and_threads_do_not() {
    let folder = Folder::new();
    let with = |flags| folder.run(&format!("predict links.csv --method sabmda --matrix - {flags}"));
    let usual = with("--threads 1");
    assert_eq!(scores(&usual).iter().filter(|score| (0.0..=1.0).contains(*score)).count(), 9);
    assert_eq!(with("--threads 2"), usual);
    assert_ne!(with("--set tau=2"), usual);
    assert_ne!(with("--disease-similarity none"), usual);
}

#[test]
fn a_wrong_choice_is_refused_with_the_right_ones() {
    let folder = Folder::new();
    folder.assert_refused("predict links.csv --method best", 1, "degree");
    folder.assert_refused("predict links.csv --method sabmda --set tao=1", 1, "tau");
    folder.assert_refused("predict links.csv --method sabmda --set tau=-1", 1, "tau");
    folder.assert_refused("predict links.csv --disease astma", 1, "did you mean \"asthma\"");
    folder.assert_refused("predict links.csv --top 0", 2, "--top");
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_mdaid_gets_the_references_scores() {
    let data = std::env::var("COMMENSAL_DATA").expect("COMMENSAL_DATA names the data folder");
    let mdaid = std::path::Path::new(&data).join("mdaid");
    let folder = Folder::new();
    let mut command = folder.command("predict --method sabmda --names literal --matrix m.tsv");
    command.args([mdaid.join("MD_A.csv"), mdaid.join("DS.csv")]).assert().success();
    let found = scores(&folder.read("m.tsv"));
    let expected = scores(&std::fs::read_to_string(mdaid.join("sabmda-scores.tsv")).unwrap());
    assert_eq!([found.len(), expected.len()], [1177 * 134; 2]);
    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 5e-4));
}
