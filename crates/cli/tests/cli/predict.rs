use crate::{Folder, LINKS};

const DEGREE: &str = "predict links.csv --method degree";

fn scores(matrix: &str) -> Vec<f64> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(matrix.as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    rows.iter().flat_map(|row| row.iter().skip(1)).map(|cell| cell.parse().unwrap()).collect()
}

/// Without the last three columns, which are words.
fn figures(table: &str, separator: &str) -> String {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).delimiter(separator.as_bytes()[0]);
    let rows = reader.from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| Vec::from_iter(row.iter().take(row.len() - 3)).join(separator) + "\n").collect()
}

#[track_caller]
fn ranking(folder: &Folder, flags: &str) -> String {
    figures(&folder.run(format!("{DEGREE} {flags}").trim()), "\t")
}

#[test]
fn each_disease_ranks_the_microbes_that_it_lacks() {
    assert_eq!(
        ranking(&Folder::new(), ""),
        "disease\trank\tmicrobe\tscore\ngout\t1\tRothia\t2\nacne\t1\tDorea\t2\nacne\t2\tRothia\t1\n"
    );
}

#[test]
fn disease_and_top_narrow_the_ranking() {
    assert_eq!(
        ranking(&Folder::new(), "--disease ACNE --top 1"),
        "disease\trank\tmicrobe\tscore\nacne\t1\tDorea\t2\n"
    );
}

#[test]
fn out_and_matrix_write_files_in_the_format_of_their_names() {
    let folder = Folder::new().with("r.csv", "old");
    assert_eq!(folder.run(&format!("{DEGREE} --disease gout --out r.csv --matrix m.tsv")), "");
    assert_eq!(
        figures(&folder.read("r.csv"), ","),
        "disease,rank,microbe,score\ngout,1,Rothia,2\n"
    );
    assert_eq!(
        folder.read("m.tsv"),
        "microbe\tasthma\tgout\tacne\nRothia\t3\t2\t1\nDorea\t6\t4\t2\nBlautia\t9\t6\t3\n"
    );
}

#[test]
fn candidates_that_another_source_lists_are_marked() {
    let folder = Folder::new().with("other.csv", "dorea,Acne\n");
    assert_eq!(
        ranking(&folder, "--disease acne --check-against other.csv"),
        "disease\trank\tmicrobe\tscore\treported_elsewhere\n\
         acne\t1\tDorea\t2\tyes\nacne\t2\tRothia\t1\tno\n"
    );
}

#[test]
fn a_new_disease_is_ranked_without_links_of_its_own() {
    let top = |name| ranking(&Folder::new(), &format!("--top 1 --new-disease {name}"));
    assert_eq!(top("obesity"), "disease\trank\tmicrobe\tscore\nobesity\t1\tBlautia\t3\n");
    assert_eq!(top("acne"), "disease\trank\tmicrobe\tscore\thidden_link\nacne\t1\tDorea\t2\tno\n");
}

#[test]
fn a_supplied_kernel_does_not_give_a_new_diseases_links_away() {
    // The diseases' cosines, where gout has Dorea and Blautia, and where it has only Rothia.
    let cosines = |asthma, acne| {
        format!(
            ",asthma,gout,acne\nasthma,1,{asthma},0.577\ngout,{asthma},1,{acne}\nacne,0.577,{acne},1"
        )
    };
    let other = "microbe,disease\nRothia,asthma\nDorea,asthma\nRothia,gout\n\
        Blautia,asthma\nBlautia,acne\n";
    let [first, second] = [(LINKS, cosines(0.816, 0.707)), (other, cosines(0.577, 0.0))].map(
        |(links, similarity)| {
            let folder = Folder::new().with("links.csv", links).with("s.csv", &similarity);
            let flags = "--disease-similarity s.csv --new-disease gout --method walk --matrix -";
            let run = folder.command(&format!("predict links.csv {flags}")).assert().success();
            assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("recomputed"));
            scores(&String::from_utf8_lossy(&run.get_output().stdout))
        },
    );
    assert_eq!(first, second);
}

#[test]
fn a_microbe_all_pairs_or_one_rank_can_be_asked_for() {
    let folder = Folder::new().with("more.csv", "microbe,disease\nEscherichia coli,gout");
    let rows = |flags| ranking(&folder, flags).replace("disease\trank\tmicrobe\tscore\n", "");
    assert_eq!(rows("--microbe rothia"), "gout\t1\tRothia\t2\nacne\t2\tRothia\t1\n");
    assert_eq!(rows("--overall --top 2"), "gout\t1\tRothia\t2\nacne\t1\tDorea\t2\n");
    assert_eq!(
        rows("more.csv --disease acne --candidate-rank species --order specific"),
        "acne\t1\tEscherichia coli\t1\n"
    );
    folder.assert_refused(&format!("{DEGREE} --candidate-rank strain"), 1, "no microbe of rank");
    folder.assert_refused(&format!("{DEGREE} --overall --microbe Dorea"), 2, "--microbe");
    folder.assert_refused(&format!("{DEGREE} --new-disease obesety"), 1, "mean \"obesity\"");
}

#[test]
fn a_candidate_comes_with_its_hit_rate_context_kin_and_directions() {
    let text = "microbe,disease,direction,body site\nBlautia obeum,asthma,lowered,Feces";
    let folder = Folder::new().with("more.csv", text);
    let flags = "more.csv --disease acne --candidate-rank species --hit-rates";
    let table = folder.run(&format!("{DEGREE} {flags}"));
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split('\t').skip(4).collect()).collect();
    assert_eq!(rows[0], ["hit_rate", "by_chance", "context", "known_kin", "in_other_diseases"]);
    assert!((0.0..=1.0).contains(&rows[1][0].parse::<f64>().unwrap()));
    assert!(rows[1][2].starts_with("Its genus Blautia is known in this disease"));
    assert_eq!(rows[1][3..], ["Its genus Blautia is already known", "Feces: 1 lowered"]);
}

#[test]
fn a_file_whose_rows_are_all_left_out_is_refused_with_the_flag_that_keeps_them() {
    let folder = Folder::new().with("mice.csv", "microbe,disease,host\nRothia,gout,mouse");
    folder.assert_refused(&format!("{DEGREE} mice.csv"), 1, "Add --keep-all");
    assert!(!ranking(&folder, "mice.csv --keep-all").contains("gout"));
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
