//! `commensal predict --graph`

use std::process::Command;

use crate::Folder;

const READ: &str = "
import networkx
graph = networkx.read_graphml('g.graphml')
name = dict(graph.nodes(data='label'))
for a, b, edge in graph.edges(data=True):
    print(*sorted([name[a], name[b]]), edge['status'], edge.get('direction'), edge.get('rank'))
";

#[test]
#[ignore = "needs Python with networkx"]
fn networkx_is_an_oracle_for_graphml() {
    let links = "microbe,disease,direction\n<b>x</b>,asthma,increased\n\
        Dorea,asthma,decreased\nDorea,gout,\n";
    let folder = Folder::new().with("links.csv", links);
    folder
        .command("predict links.csv --names literal --method degree --graph g.graphml")
        .assert()
        .success();
    let read = Command::new("python3").args(["-c", READ]).current_dir(&folder.0).output().unwrap();
    assert!(read.status.success(), "{}", String::from_utf8_lossy(&read.stderr));
    let mut edges: Vec<_> = std::str::from_utf8(&read.stdout).unwrap().lines().collect();
    edges.sort_unstable();
    let expected = [
        "<b>x</b> asthma known raised None",
        "<b>x</b> gout predicted None 1",
        "Dorea asthma known lowered None",
        "Dorea gout known None None",
    ];
    assert_eq!(edges, expected);
}
