//! The graph as GraphML, for Gephi, Cytoscape and networkx.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Kind, Network};
use crate::Result;
use crate::figure::escaped;
use crate::run::{Context, Job};

const KEYS: [(&str, &str, &str); 11] = [
    ("node", "label", "string"),
    ("node", "type", "string"),
    ("node", "phylum", "string"),
    ("node", "known_links", "int"),
    ("node", "x", "float"),
    ("node", "y", "float"),
    ("edge", "status", "string"),
    ("edge", "direction", "string"),
    ("edge", "studies", "int"),
    ("edge", "rank", "int"),
    ("edge", "score", "float"),
];

#[derive(Serialize, Deserialize)]
pub struct GraphMl(pub Arc<Network>);

impl Job for GraphMl {
    type Output = String;

    async fn run(&self, _: &Context) -> Result<String> {
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml += "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
        for (owner, name, kind) in KEYS {
            xml += &format!(
                "<key id=\"{name}\" for=\"{owner}\" attr.name=\"{name}\" attr.type=\"{kind}\"/>\n"
            );
        }
        xml += "<graph edgedefault=\"undirected\">\n";
        for (id, (entry, [x, y])) in self.0.nodes.iter().zip(&self.0.places).enumerate() {
            let data = [
                data("label", Some(&entry.name)),
                data("type", Some(if entry.node.is_disease() { "disease" } else { "microbe" })),
                data("phylum", entry.phylum.as_ref()),
                data("known_links", Some(entry.degree)),
                data("x", Some(x)),
                data("y", Some(y)),
            ];
            xml += &format!("<node id=\"n{id}\">{}</node>\n", data.concat());
        }
        for edge in &self.0.edges {
            let (status, direction, predicted) = match edge.kind {
                Kind::Known(direction) => ("known", direction, None),
                Kind::Predicted { rank, score } => ("predicted", None, Some((rank, score))),
            };
            let (rank, score) = predicted.unzip();
            let data = [
                data("status", Some(status)),
                data("direction", direction),
                data("studies", Some(edge.studies)),
                data("rank", rank),
                data("score", score),
            ];
            let ([from, to], data) = (edge.ends, data.concat());
            xml += &format!("<edge source=\"n{from}\" target=\"n{to}\">{data}</edge>\n");
        }
        Ok(xml + "</graph>\n</graphml>\n")
    }
}

fn data(key: &str, value: Option<impl ToString>) -> String {
    let value = value.map(|value| escaped(&value.to_string()));
    value.map(|value| format!("<data key=\"{key}\">{value}</data>")).unwrap_or_default()
}
