use commensal_data::export::{self, Format};
use commensal_data::import::Names;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fuzz::damage::campaign;
use crate::{counts, file, links, load, read};

const NAME: &str = "[ '=+@\"-]{0,2}[a-cAé][a ,;\t\n\"'_]{0,4}";

proptest! {
    #![proptest_config(campaign(2000))]

    #[test]
    fn export_then_import_changes_no_link(
        pairs in vec((NAME, NAME), 1..8),
        format in select(&[Format::Csv, Format::Tsv][..]),
        names in select(&[Names::Resolve, Names::Literal][..]),
    ) {
        let rows = pairs.iter().map(|(microbe, disease)| [microbe.into(), disease.into()]);
        let typed = export::table(format, ["microbe", "disease"], rows);
        let first = load(&[file("a", typed)], names).unwrap().dataset;
        if names == Names::Literal {
            prop_assert_eq!(links(&first), pairs.iter().map(|(m, d)| format!("{m} > {d}")).collect());
        }
        let second = load(&[file("a", export::links(&first, format))], names).unwrap().dataset;
        prop_assert_eq!((counts(&first), links(&first)), (counts(&second), links(&second)));
    }
}

#[test]
fn a_name_is_never_exported_as_a_formula() {
    let exported = export::links(&read("microbe,disease\n=1+1,@x"), Format::Csv);
    assert_eq!(exported, b"microbe,disease,taxid,doid\n'=1+1,'@x,,\n");
}
