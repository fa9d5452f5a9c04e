//! The graph and the heat map.

use std::sync::Arc;

use commensal_data::{Dataset, DiseaseId};
use commensal_engine::Scores;
use commensal_engine::explore::{
    Area, BuildGrid, BuildNetwork, Colour, GraphMl, Grid, Kind, Label, Layout, Network, Node,
    Ordering, Picture, Point, Scope, Similarity, Stroke, Surface, Values, View,
};
use commensal_engine::figure::Snapshot;
use commensal_engine::run::{Context, Job};
use commensal_engine::similarity::Kernel;
use futures::executor::block_on;

use crate::support::{dataset, listed, made_up};

fn run<J: Job>(job: J) -> J::Output {
    block_on(job.run(&Context::quiet())).unwrap()
}

/// A later microbe scores higher.
fn network(dataset: &Dataset, scope: Scope, layout: Layout) -> Network {
    let scores = Scores::from_fn(dataset.microbes.len(), dataset.diseases.len(), |m, _| m as f32);
    let predicted = scope.predictions(&scores, dataset, &dataset.links(), 3);
    run(BuildNetwork { dataset: Arc::new(dataset.clone()), scope, predicted, layout })
}

fn cosines(dataset: Dataset, ordering: Ordering) -> Grid {
    let values = Values::Microbes(Similarity::Kernel(Kernel::Cosine));
    run(BuildGrid { dataset: Arc::new(dataset), values, ordering, title: "Cosine".into() })
}

fn whole(picture: &dyn Picture) -> View {
    View { camera: picture.camera([900.0, 600.0]), ..View::default() }
}

#[test]
fn a_neighbourhood_has_25_known_partners_and_the_best_candidates_until_it_is_expanded() {
    let data = dataset(70, 2, |pair| (pair.microbe.index() < 60) == (pair.disease.index() == 0));
    let disease = DiseaseId::new(0);
    for (expansions, known) in [(0, 25), (1, 50), (2, 60)] {
        let expanded = vec![Node::Disease(disease); expansions];
        let graph = network(&data, Scope::Around { disease, expanded, guest: None }, Layout::Force);
        assert_eq!(graph.nodes.len(), 1 + known + 3);
        let predicted = graph.edges[known..].iter().map(|edge| edge.kind);
        let expected = [1, 2, 3].map(|rank| Kind::Predicted { rank, score: (70 - rank) as f32 });
        assert_eq!(predicted.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_force_layout_keeps_separate_communities_apart() {
    let data = dataset(40, 6, |pair| pair.microbe.index() % 2 == pair.disease.index() % 2);
    let graph = network(&data, Scope::Everything, Layout::Force);
    let community = |node: usize| match graph.nodes[node].node {
        Node::Microbe(microbe) => microbe.index() % 2,
        Node::Disease(disease) => disease.index() % 2,
    };
    for (node, [x, y]) in graph.places.iter().enumerate() {
        let gap = |other: usize| (graph.places[other][0] - x).hypot(graph.places[other][1] - y);
        let nearest = (0..46).filter(|&o| o != node).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        assert_eq!(nearest.map(community), Some(community(node)));
    }
}

#[derive(Default)]
struct Labels(Vec<Area>);

impl Surface for Labels {
    fn line(&mut self, _: Point, _: Point, _: Stroke) {}
    fn disc(&mut self, _: Point, _: f32, _: Colour, _: f32) {}
    fn rectangle(&mut self, _: Area, _: Colour, _: f32) {}
    fn cells(&mut self, _: Area, _: usize, _: &[Colour]) {}

    fn text(&mut self, [x, y]: Point, label: &Label, ends_there: bool) {
        let left = if ends_there { x - label.width } else { x };
        self.0.push(Area { corner: [left, y - 6.0], size: [label.width, 12.0] });
    }

    fn upright_text(&mut self, [x, y]: Point, label: &Label) {
        self.0.push(Area::between([x - 6.0, y], [x + 6.0, y - label.width]));
    }
}

#[test]
fn labels_do_not_overlap_at_any_zoom() {
    let data = made_up(400, 30, 0.05);
    let [force, columns] =
        [Layout::Force, Layout::Columns].map(|l| network(&data, Scope::Everything, l));
    for picture in [&force as &dyn Picture, &columns, &cosines(data, Ordering::Degree)] {
        for zoom in [1.0, 3.0, 6.0] {
            let (mut view, mut labels) = (whole(picture), Labels::default());
            view.camera.zoom(zoom, view.camera.to_screen([0.0, view.camera.extent[1] / 2.0]));
            picture.annotate(&mut labels, &view);
            assert!(!labels.0.is_empty());
            for (place, label) in labels.0.iter().enumerate() {
                assert!(!labels.0[..place].iter().any(|other| other.meets(label)));
            }
        }
    }
}

#[test]
fn clustering_gathers_interleaved_groups_and_a_cell_tells_its_value() {
    let data = dataset(30, 6, |pair| pair.microbe.index() % 3 == pair.disease.index() % 3);
    let grid = cosines(data, Ordering::Clustering);
    let group = |node| if let Node::Microbe(microbe) = node { microbe.index() % 3 } else { 3 };
    assert_eq!(grid.rows.chunk_by(|a, b| group(a.node) == group(b.node)).count(), 3);
    let camera = whole(&grid).camera;
    let words = |cell| grid.pick(&camera, camera.to_screen(cell)).unwrap().1;
    assert!(words([1.5, 0.5]).ends_with("and 1.000"));
    assert!(words([29.5, 0.5]).ends_with("and 0.000"));
}

#[test]
fn names_stay_text_in_svg_and_graphml() {
    let picture = Arc::new(network(&listed("<b>x</b>,a&b\n"), Scope::Everything, Layout::Force));
    let svg = run(Snapshot { view: whole(&*picture), picture: picture.clone() }).svg;
    for xml in [svg, run(GraphMl(picture))] {
        let document = roxmltree::Document::parse(&xml).unwrap();
        for name in ["<b>x</b>", "a&b"] {
            assert!(document.descendants().any(|node| node.text() == Some(name)), "{xml}");
        }
    }
}
