//! Small, sound files of every format and shape.

use super::damage::Files;
use crate::formats::writers::Mat;

const MATRIX: &str = ",asthma,gout,acne\nBlautia,1,0,0\nDorea,1,1,0\nRothia,0,,1\nBacillus,0,1,1\n";
const MICROBES: &str = "Blautia\nDorea\nRothia\nBacillus";
const DISEASES: &str = "1,asthma\n2,gout\n3,acne";
const LEFSE: &str = "Bacteria.Firmicutes.Dorea\t4.1\till\t3.5\t0.01\nBacteria.Firmicutes\t5\t\t\t-\n\
    Bacteria.Firmicutes.Blautia\t4.2\twell\t2.5\t0.02\n";
const MAASLIN: &str = "feature\tmetadata\tvalue\tcoef\tpval\tqval\n\
    Escherichia.coli\tdiagnosis\tCD\t0.5\t0.001\t0.01\nDorea\tdiagnosis\tUC\t-0.2\t0.001\t0.04\n\
    Blautia\tage\tage\t-0.1\t0.01\t0.5\n";

fn each(texts: &[&str]) -> Vec<Files> {
    texts.iter().map(|text| Files::of([text])).collect()
}

pub fn texts() -> Vec<Files> {
    let mut samples = each(&[
        "# note\n#microbe,disease\r\n\"a \"\"b\"\"\",\"gout\nd\"\rDorea,acne\n",
        "sep=;\n;gout;acne\nDorea;0,5;1\né;1;0",
        "\"gout\" \"acne\"\n\"Dorea\" 1 0\n\"é a\" 0 1",
        "Escherichia coli  gout\nDorea    Crohn's disease",
        "microbe|disease\nDorea|gout\n\"k__Bacteria|p__Bacillota\"|acne",
    ]);
    let wide = "\u{feff}Dorea\tgout\né\tacne".encode_utf16().flat_map(u16::to_le_bytes);
    samples.extend([wide.collect(), b"Dorea;Beh\xe7et disease".to_vec()].map(|b| Files(vec![b])));
    samples
}

pub fn json() -> Vec<Files> {
    each(&[
        r#"[{"organism": {"name": "Dorea"}, "disease": "gout", "pmid": [1, 2], "year": null},
            {"disease": "acne", "organism": {"name": "é"}, "link": true, "taxid": 816.0}]"#,
        r#"{"a": {"links": [["", "gout"], ["Dorea", 1]]}, "b": [{"microbe": "x", "disease": "y"}]}"#,
        "{\"microbe\": \"Dorea\", \"disease\": \"gout\"}\n{\"microbe\": \"\\u00e9\", \"disease\": 1}",
    ])
}

/// The sheets of a workbook.
pub fn sheets() -> Vec<Files> {
    let text =
        |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let [dorea, other] = [text("A2", "Dorea"), text("A3", "é")];
    let matrix = format!(
        r##"<sheetData><row r="1"><c r="B1" t="s"><v>0</v></c><c r="C1" t="e"><v>#N/A</v></c></row>
        <row r="2">{dorea}<c r="B2"><v>1</v></c><c r="C2" t="b"><v>0</v></c></row>
        <row r="3">{other}<c r="B3" s="0"/><c><f>1/2</f><v>0.5</v></c></row></sheetData>
        <mergeCells><mergeCell ref="B2:B3"/></mergeCells>"##
    );
    let list = format!(
        r#"<sheetData><row r="2">{dorea}<c t="s"><v>0</v></c><c t="d"><v>2024-01-31</v></c></row>
        </sheetData>"#
    );
    vec![Files::of([&matrix]), Files::of([&list, &matrix])]
}

/// The variables of a MAT file.
pub fn variables(mat: Mat) -> Vec<Files> {
    let all = mat.one_of_each();
    all.iter().map(|one| Files::of([one])).chain([Files::of(&all)]).collect()
}

pub fn lists() -> Vec<Files> {
    each(&[
        "microbe,disease,taxid,doid,direction,pmid,year,body site,host,cases,controls,link\n\
         Dorea,gout,189330,DOID:13189,up,11111,2015,\"Stool, saliva\",human,ill,healthy,1\n\
         Bacteroides sp.,asthma,816,,down,10.1/x,2020,Feces,,healthy,ill,yes\n\
         Zork,acne,,,absent,,,,mouse,mild,severe,0\n",
        "Our links\ngut\tBlautia\tasthma\ngut\tDorea\tasthma\nskin\tDorea\tgout",
        "family,genus,species,disease\nLachnospiraceae,Dorea,longicatena,gout\nBacillaceae,NA,,acne",
        "PMID\tCondition\tEFO ID\tGroup 0 name\tMetaPhlAn taxon names\tNCBI Taxonomy IDs\n\
         1\tgout,acne\tEFO:1,EFO:2\tcontrols\tk__Bacteria|g__Dorea,g__Rothia\t2|189330;2|32207\n\
         2\tdiet\tNA\tvegans\tg__Blautia\t2|572511",
        "Microbe,Disease,Score,Tendency\nDorea,gout,0.3,Increase\nRothia,Null,-1,Decrease",
        "source,target,weight\nqa,xa,0.3\nqb,xa,1\nqb,xb,0",
        LEFSE,
        MAASLIN,
    ])
}

pub fn matrices() -> Vec<Files> {
    let by_number = "1,1,1\n2,1,1\n2,2,1\n4,3,0\n3,3,1";
    let bare = "1 0 0\n1 1 0\n0 0 1\n0 1 1";
    let mut samples = each(&[
        MATRIX,
        "asthma,gout\nBlautia,1,0\nDorea,1,1",
        ",microbe,note,asthma,gout\n0,Blautia,seen,1,0\n1,Dorea,new,0.7,1",
        "asthma,gout\n1,0\n1,1\n0,1",
        by_number,
        bare,
    ]);
    samples.extend([by_number, bare].map(|links| Files::of([links, MICROBES, DISEASES])));
    samples.push(Files::of([MATRIX, "disease,doid\nacne,DOID:6543\ngout,DOID:13189"]));
    samples
}

pub fn similarities() -> Vec<Files> {
    let similarities = [
        ",gout,Acne,asthma\nacne,0.5,1,0.25\nasthma,0.1,0.25,1\ngout,1,0.5,0.1",
        "Dorea,Rothia,Blautia\n1,0.3,0\n0.3,1,0.2\n0,0.2,1",
        "1 0.5 0.1\n0.5 1 0.25\n0.1 0.25 1",
        ",gout,acne,asthma\ngout,1\nacne,0.5,1\nasthma,NA,0.25,1",
    ];
    similarities.map(|similarity| Files::of([similarity, MATRIX])).into()
}

pub fn taxa() -> Vec<Files> {
    each(&[
        MICROBES,
        "Blautia, Dorea,\nRoseburia\n",
        "Bacteria;Firmicutes;Blautia\nBacteria;Firmicutes;Dorea",
        "My title\ntaxid,who,change\n816,Bacteroides,up\n189330,Dorea,down",
        "baseMean\tlog2FoldChange\tpadj\nDorea\t9\t-2\t<0.01\nBlautia\t9\t1\t0.6\nRothia\t0\t1\tNA",
        ",logFC,FDR,Family,Genus\nASV1,2,0.01,Lachnospiraceae,Dorea\nASV2,−1,0.01*,Bacillaceae,NA",
        "taxon,lfc_age,lfc_CD,q_age,q_CD\nDorea,0.1,-1,0.01,0.5\nBlautia,0.1,2,0.9,0.01",
        LEFSE,
        MAASLIN,
    ])
}

pub fn names() -> Vec<Files> {
    each(&[
        "k__Bacteria|p__Firmicutes|g__Dorea|s__Dorea_longicatena|t__SGB4581",
        "k__Bacteria; c__Actinobacteria; g__Dorea; s__longicatena",
        "D_0__Bacteria;D_4__Family XI;D_5__Dorea;D_6__uncultured bacterium",
        "d__Bacteria,g__Blautia_A,s__Blautia_A wexlerae",
        "Bacteria.Actinobacteria.Actinobacteria.__",
        "Candidatus [Ruminococcus] gnavus str. ATCC 29149 (strain)",
        "NCBITaxon:1496",
        "Diabetes mellitus, type II (T2DM)",
        "Behçet’s disease (BD)",
        "http://purl.obolibrary.org/obo/DOID_2841",
    ])
}
