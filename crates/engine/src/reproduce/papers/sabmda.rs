//! Chen and Chen, 2025. Only the figures in its running text are known to us.

use super::{
    Case, Cut, DSAE_RF, DSAE_RF_PAPER, Design, Experiment, Figures, Line, NO_LITERATURE, OUR_TEST,
    OWN_FOLDS, OWN_NEGATIVES, Paper, Second, line,
};
use crate::evaluation::Metric::{Accuracy, F1, Precision, Recall, SampledAuc, SampledAupr};

const TEN_FOLDS: Figures = &[(SampledAuc, 0.9934), (SampledAupr, 0.9930)];
const FIVE_FOLDS: Figures = &[(SampledAuc, 0.9919), (SampledAupr, 0.9920)];
const DISEASES: Figures = &[
    (SampledAuc, 0.8570),
    (SampledAupr, 0.8726),
    (Accuracy, 0.8034),
    (Precision, 0.7968),
    (Recall, 0.8195),
    (F1, 0.8065),
];

const TEN_TENTHS: &str = "The paper splits the diseases 8:1:1 once, in a way that is not known. We \
    hold out each tenth in turn and learn from the other nine, since nothing is tuned.";

const fn by_margin(published: Figures) -> Line {
    let remark =
        "The published figures follow from the paper's margins, read as percentage points.";
    Line { remark, ..line("sgjmda", published) }
}

const fn case(disease: Option<&'static str>, hidden: bool) -> Case {
    Case { disease, hidden, top: 20, confirmed: None }
}

pub const PAPER: Paper = Paper {
    name: "sabmda",
    title: "SABMDA",
    citation: "Chen and Chen, Briefings in Bioinformatics, 2025",
    has_folds: true,
    second: Second::Hmdd,
    experiments: &[
        Experiment {
            name: "cross-validation",
            title: "Ten-fold cross-validation",
            claim: "This is the paper's headline result.",
            departures: &[],
            design: Design::Lines(Cut::TenFolds, &[line("sabmda", TEN_FOLDS)]),
        },
        Experiment {
            name: "five-fold",
            title: "Five-fold cross-validation",
            claim: "The paper finds it a little below ten folds.",
            departures: &[OWN_FOLDS],
            design: Design::Lines(Cut::FiveFolds, &[line("sabmda", FIVE_FOLDS)]),
        },
        Experiment {
            name: "held-out-diseases",
            title: "Held-out diseases",
            claim: "The paper calls this its independent test.",
            departures: &[TEN_TENTHS],
            design: Design::Lines(Cut::Diseases, &[line("sabmda", DISEASES)]),
        },
        Experiment {
            name: "case-studies",
            title: "Case studies",
            claim: "The paper ranks microbes for obesity and for asthma with their links removed. \
                From all links, it ranks those for Crohn's disease, and the best pairs overall.",
            departures: &[
                NO_LITERATURE,
                "For obesity and asthma we take the top 20, as the paper does for the other two.",
            ],
            design: Design::Cases(&[
                case(Some("obesity"), true),
                case(Some("asthma"), true),
                case(Some("crohn's disease"), false),
                case(None, false),
            ]),
        },
        Experiment {
            name: "ablations",
            title: "Ablations",
            claim: "The paper finds SVT followed by BNNR better than either alone, and than the \
                two swapped.",
            departures: &[],
            design: Design::Study(
                "ablations",
                TEN_FOLDS,
                &[
                    ("stages=svt", "The paper's SABMDA-BNNR."),
                    ("stages=bnnr", "The paper's SABMDA-SVT."),
                    ("stages=bnnr-svt", "The paper's SABMDA-SO."),
                ],
            ),
        },
        Experiment {
            name: "steps",
            title: "Sweep of SVT's number of steps",
            claim: "The paper finds 500 steps best.",
            departures: &[],
            design: Design::Study("steps", TEN_FOLDS, &[]),
        },
        Experiment {
            name: "alpha-beta",
            title: "Sweep of BNNR's two weights",
            claim: "The paper finds alpha=1 with beta=50 best.",
            departures: &[],
            design: Design::Study("alpha-beta", TEN_FOLDS, &[]),
        },
        Experiment {
            name: "tau-delta",
            title: "Sweep of SVT's threshold and step length",
            claim: "The paper finds tau=10 with delta=0.1 best.",
            departures: &[],
            design: Design::Study("tau-delta", TEN_FOLDS, &[]),
        },
        Experiment {
            name: "second-dataset",
            title: "HMDD v3.2",
            claim: "The paper finds that the method also does well on these miRNA-disease links.",
            departures: &[
                OWN_FOLDS,
                "The paper does not say which similarities it used. We take the diseases' semantic \
                similarity from d_ss.csv, and compute the rest from the links, as for microbes.",
            ],
            design: Design::Lines(Cut::Second, &[line("sabmda", &[])]),
        },
        Experiment {
            name: "comparison",
            title: "Other methods, on ten folds",
            claim: "The paper puts SABMDA first and SGJMDA second, and finds its lead over each of \
                the seven significant.",
            departures: &[OUR_TEST, OWN_NEGATIVES],
            design: Design::Lines(
                Cut::TenFolds,
                &[
                    line("sabmda", TEN_FOLDS),
                    by_margin(&[(SampledAuc, 0.9495), (SampledAupr, 0.9428)]),
                    DSAE_RF,
                    DSAE_RF_PAPER,
                    line("amhmda", &[]),
                    line("mhclmda", &[]),
                    line("mnnmda", &[]),
                    line("lrlshmda", &[]),
                    line("ntshmda", &[]),
                ],
            ),
        },
        Experiment {
            name: "comparison-five-fold",
            title: "Other methods, on five folds",
            claim: "The paper again puts SABMDA first and SGJMDA second.",
            departures: &[OWN_FOLDS, OUR_TEST, OWN_NEGATIVES],
            design: Design::Lines(
                Cut::FiveFolds,
                &against(FIVE_FOLDS, by_margin(&[(SampledAuc, 0.9467), (SampledAupr, 0.9377)])),
            ),
        },
        Experiment {
            name: "comparison-diseases",
            title: "Other methods, on held-out diseases",
            claim: "The paper puts SABMDA first on every metric but recall.",
            departures: &[TEN_TENTHS, OUR_TEST, OWN_NEGATIVES],
            design: Design::Lines(Cut::Diseases, &against(DISEASES, line("sgjmda", &[]))),
        },
    ],
};

const fn against(own: Figures, sgjmda: Line) -> [Line; 8] {
    [
        line("sabmda", own),
        sgjmda,
        line("dsae-rf", &[]),
        line("amhmda", &[]),
        line("mhclmda", &[]),
        line("mnnmda", &[]),
        line("lrlshmda", &[]),
        line("ntshmda", &[]),
    ]
}
