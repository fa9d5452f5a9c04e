//! Lu et al., 2023. Only the figures in its running text are known to us.

use super::{
    Case, Cut, DSAE_RF, DSAE_RF_PAPER, Design, Experiment, Figures, NO_LITERATURE, OUR_TEST,
    OWN_FOLDS, OWN_NEGATIVES, Paper, Second, line,
};
use crate::evaluation::Metric::{SampledAuc, SampledAupr};

const TEN_FOLDS: Figures = &[(SampledAuc, 0.9700), (SampledAupr, 0.9690)];

const fn case(disease: &'static str, hidden: bool, confirmed: usize) -> Case {
    Case { disease: Some(disease), hidden, top: 10, confirmed: Some(confirmed) }
}

pub const PAPER: Paper = Paper {
    name: "daegcndf",
    title: "DAEGCNDF",
    citation: "Lu et al., BMC Bioinformatics, 2023",
    has_folds: false,
    second: Second::Hmdad,
    experiments: &[
        Experiment {
            name: "cross-validation",
            title: "Ten-fold cross-validation",
            claim: "This is the paper's headline result.",
            departures: &[OWN_FOLDS],
            design: Design::Lines(Cut::TenFolds, &[line("daegcndf", TEN_FOLDS)]),
        },
        Experiment {
            name: "second-dataset",
            title: "HMDAD",
            claim: "The paper finds that the method also does well on this smaller dataset.",
            departures: &[
                OWN_FOLDS,
                "The paper's semantic similarity for HMDAD is not known. Diseases that the file \
                names are compared in the Disease Ontology; the others resemble only themselves.",
            ],
            design: Design::Lines(Cut::Second, &[line("daegcndf", &[])]),
        },
        Experiment {
            name: "case-studies",
            title: "Case studies",
            claim: "The paper ranks ten microbes for colorectal cancer and ten for autoimmune \
                hepatitis, once from all links and once with the disease's links removed.",
            departures: &[NO_LITERATURE],
            design: Design::Cases(&[
                case("colorectal cancer", false, 8),
                case("colorectal cancer", true, 10),
                case("autoimmune hepatitis", false, 8),
                case("autoimmune hepatitis", true, 5),
            ]),
        },
        Experiment {
            name: "classifiers",
            title: "Classifiers",
            claim: "The paper finds the deep forest best on every metric, and the random forest \
                best of the classical models.",
            departures: &[
                OWN_FOLDS,
                "The paper gives no settings for the other nine, so they have scikit-learn's defaults.",
            ],
            design: Design::Study("classifiers", TEN_FOLDS, &[]),
        },
        Experiment {
            name: "ablations",
            title: "Ablations",
            claim: "The paper finds both kinds of feature together (lhrf) best, and the graph \
                network's (lrf) better than the auto-encoder's (hrf).",
            departures: &[OWN_FOLDS],
            design: Design::Study("ablations", TEN_FOLDS, &[]),
        },
        Experiment {
            name: "samplers",
            title: "Samplers of negatives",
            claim: "The paper finds k-means best, and every clustering better than a random draw.",
            departures: &[
                OWN_FOLDS,
                "As published, each sampler is tested on its own negatives, so one that picks \
                easier negatives scores higher. Leak-free, all are tested on the same pairs.",
            ],
            design: Design::Study(
                "samplers",
                TEN_FOLDS,
                &[
                    ("sampler=random", "The paper has it about 0.04 below k-means."),
                    ("sampler=gaussian-mixture", "The paper has it almost level with k-means."),
                ],
            ),
        },
        Experiment {
            name: "comparison",
            title: "Other methods",
            claim: "The paper puts DAEGCNDF ahead of six others, and of the best of them by about \
                0.022 in AUC and 0.026 in AUPR.",
            departures: &[
                OWN_FOLDS,
                "Only the paper's Table 7 names the six, and we have not seen it, so its list cannot \
                be reproduced. These are DSAE_RF, which the paper builds on, and five that need no training.",
                OUR_TEST,
                OWN_NEGATIVES,
            ],
            design: Design::Lines(
                Cut::TenFolds,
                &[
                    line("daegcndf", TEN_FOLDS),
                    DSAE_RF,
                    DSAE_RF_PAPER,
                    line("mnnmda", &[]),
                    line("lrlshmda", &[]),
                    line("ntshmda", &[]),
                    line("katzhmda", &[]),
                    line("birwhmda", &[]),
                ],
            ),
        },
    ],
};
