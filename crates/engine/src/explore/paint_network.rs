//! Painting the graph.

use super::network::FEW;
use super::{
    About, Area, Camera, Choice, Colour, Edge, Kind, Label, Layout, Network, Picture, Point,
    Stroke, Surface, View,
};

/// The links and nodes in a slice.
const SLICE: usize = 400;
const MOST_LABELS: usize = 90;

impl Network {
    /// Its centre and radius on the surface.
    fn spot(&self, node: usize, camera: &Camera) -> (Point, f32) {
        let (scale, radius) = (camera.scale()[0], self.radii[node]);
        let radius = match self.layout {
            Layout::Columns if !self.nodes[node].node.is_disease() => (0.7 * radius).min(8.0),
            _ => radius,
        };
        (camera.to_screen(self.places[node]), (radius * scale.powf(0.6).min(2.0)).max(1.2))
    }

    fn find(&self, choice: Choice) -> [Option<usize>; 2] {
        choice.map(|node| node.and_then(|node| self.nodes.iter().position(|e| e.node == node)))
    }

    /// The node whose links stand out, and which nodes they reach.
    fn lit(&self, view: &View) -> Option<(usize, Vec<bool>)> {
        let node = match self.find(view.hovered) {
            [Some(node), None] => node,
            _ => self.find(view.selected)[0]?,
        };
        let mut reached = vec![false; self.nodes.len()];
        reached[node] = true;
        for edge in self.edges.iter().filter(|edge| edge.ends.contains(&node)) {
            edge.ends.iter().for_each(|&end| reached[end] = true);
        }
        Some((node, reached))
    }

    fn stroke(&self, edge: &Edge, lit: Option<usize>) -> Stroke {
        let (dashed, few) = (matches!(edge.kind, Kind::Predicted { .. }), self.nodes.len() <= FEW);
        let crowded = (10.0 / (self.edges.len() as f32).sqrt()).clamp(0.07, 0.7);
        let (opacity, width) = match lit.map(|node| edge.ends.contains(&node)) {
            Some(true) => (0.85, if few { 1.8 } else { 1.0 }),
            Some(false) => (0.25 * crowded, 1.0),
            None if dashed => (0.8, if few { 1.3 } else { 1.8 }),
            None if edge.aside => (0.3 * crowded, 1.0),
            None => (crowded, if few { 1.5 } else { 1.0 }),
        };
        Stroke { colour: edge.kind.colour(), opacity, width, dashed }
    }

    fn mark(
        &self,
        surface: &mut dyn Surface,
        node: usize,
        spot: (Point, f32),
        paint: (Colour, f32),
    ) {
        match self.nodes[node].node.is_disease() {
            true => surface.rectangle(Area::around(spot.0, 0.9 * spot.1), paint.0, paint.1),
            false => surface.disc(spot.0, spot.1, paint.0, paint.1),
        }
    }

    /// Each label takes the first free place beside its node, or is left out.
    fn label(&self, surface: &mut dyn Surface, view: &View, chosen: &[usize]) {
        let (camera, lit) = (&view.camera, self.lit(view));
        let screen = Area { corner: [0.0; 2], size: camera.size };
        let shown = |&node: &usize| screen.holds(camera.to_screen(self.places[node]));
        let mut nodes: Vec<_> = (0..self.nodes.len()).filter(shown).collect();
        let (few, in_columns) = (nodes.len() <= FEW, self.layout == Layout::Columns);
        let body = |&node: &usize| {
            let (centre, radius) = self.spot(node, camera);
            Area::around(centre, 0.8 * radius)
        };
        let mut taken: Vec<_> = nodes.iter().take(if few { FEW } else { 0 }).map(body).collect();
        nodes.retain(|node| !chosen.contains(node));
        if let Some((_, reached)) = &lit {
            nodes.retain(|&node| few || reached[node]);
            nodes.sort_by_key(|&node| !reached[node]);
        }
        let room = if in_columns { camera.frame.corner[0] - 16.0 } else { 210.0 };
        let most = if few || in_columns { MOST_LABELS } else { MOST_LABELS / 3 };
        let limit = taken.len() + most;
        for node in chosen.iter().copied().filter(shown).chain(nodes).take(2 * FEW) {
            let (([x, y], radius), entry) = (self.spot(node, camera), &self.nodes[node]);
            let label = Label::of(entry, room, entry.node.is_disease() || chosen.contains(&node));
            let (size, gap) = ([label.width, Label::HEIGHT - 2.0], radius + 4.0);
            let (level, centred) = (y - size[1] / 2.0, x - size[0] / 2.0);
            let mut corners = [[x + gap, level], [x - gap - size[0], level]].to_vec();
            if x < camera.to_screen(self.extent.map(|side| side / 2.0))[0] {
                corners.reverse();
            }
            match in_columns {
                true => corners.truncate(1),
                false => corners.extend([[centred, y + gap], [centred, y - gap - size[1]]]),
            }
            let free = corners.into_iter().map(|corner| Area { corner, size }).find(|area| {
                let fits = in_columns || screen.holds(area.corner) && screen.holds(area.end());
                fits && !taken.iter().any(|other| other.meets(area))
            });
            let Some(area) = free else { continue };
            let ends_there = area.end()[0] < x;
            let start = if ends_there { area.end()[0] } else { area.corner[0] };
            surface.rectangle(area, Colour::GROUND, 0.72);
            surface.text([start, area.corner[1] + size[1] / 2.0], &label, ends_there);
            taken.push(area);
            if taken.len() == limit {
                break;
            }
        }
    }
}

impl Picture for Network {
    fn about(&self) -> &About {
        &self.about
    }

    fn camera(&self, size: Point) -> Camera {
        let side = match self.layout {
            Layout::Force => 0.1 * size[0],
            Layout::Columns => (0.33 * size[0]).min(240.0),
        };
        Camera::new(size, [side, 24.0, side, 24.0], self.extent, false)
    }

    fn paint(&self, surface: &mut dyn Surface, view: &View, slice: usize) -> bool {
        let (camera, lit) = (&view.camera, self.lit(view));
        let screen = Area { corner: [0.0; 2], size: camera.size };
        let (count, end) = (self.edges.len() + self.nodes.len(), (slice + 1) * SLICE);
        for item in slice * SLICE..end.min(count) {
            if let Some(edge) = self.edges.get(item) {
                let [from, to] = edge.ends.map(|end| camera.to_screen(self.places[end]));
                let stroke = self.stroke(edge, lit.as_ref().map(|lit| lit.0));
                if screen.meets(&Area::between(from, to)) && stroke.opacity > 0.03 {
                    surface.line(from, to, stroke);
                }
                continue;
            }
            let node = count - 1 - item;
            let (centre, radius) = self.spot(node, camera);
            if screen.meets(&Area::around(centre, radius)) {
                if radius > 3.0 {
                    self.mark(surface, node, (centre, radius + 1.0), (Colour::GROUND, 1.0));
                }
                let opacity = if lit.as_ref().is_none_or(|lit| lit.1[node]) { 1.0 } else { 0.35 };
                self.mark(surface, node, (centre, radius), (self.nodes[node].colour, opacity));
            }
        }
        end < count
    }

    fn annotate(&self, surface: &mut dyn Surface, view: &View) {
        let mut chosen = Vec::new();
        for ends in [view.hovered, view.selected].map(|choice| self.find(choice)) {
            if let Some(edge) = self.edges.iter().find(|edge| edge.ends.map(Some) == ends) {
                let [from, to] = edge.ends.map(|end| view.camera.to_screen(self.places[end]));
                let lit = self.stroke(edge, Some(edge.ends[0]));
                surface.line(from, to, Stroke { width: 3.0, ..lit });
            }
            for node in ends.into_iter().flatten() {
                if !chosen.contains(&node) {
                    chosen.push(node);
                }
            }
        }
        for &node in &chosen {
            let (centre, radius) = self.spot(node, &view.camera);
            let rings = [(3.5, Colour::INK), (2.0, Colour::GROUND), (0.0, self.nodes[node].colour)];
            for (more, colour) in rings {
                self.mark(surface, node, (centre, radius + more), (colour, 1.0));
            }
        }
        self.label(surface, view, &chosen);
    }

    fn highlights(&self) -> bool {
        true
    }

    fn pick(&self, camera: &Camera, pixel: Point) -> Option<(Choice, String)> {
        let nearest = |gaps: &mut dyn Iterator<Item = f32>, reach: f32| {
            let near = gaps.enumerate().filter(|&(_, gap)| gap < reach);
            near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
        };
        let spots = (0..self.nodes.len()).map(|node| self.spot(node, camera));
        let mut gaps = spots.map(|(centre, radius)| distance(pixel, centre, centre) - radius);
        if let Some(entry) = nearest(&mut gaps, 6.0).map(|node| &self.nodes[node]) {
            let phylum = entry.phylum.as_ref().map(|name| format!("{name}\n")).unwrap_or_default();
            let words = format!("{}\n{phylum}Known links: {}", entry.name, entry.degree);
            return Some(([Some(entry.node), None], words));
        }
        // In a crowd some known link passes every pixel.
        let mut gaps = self.edges.iter().map(|edge| {
            let [from, to] = edge.ends.map(|end| camera.to_screen(self.places[end]));
            let stands_out = self.nodes.len() <= FEW || edge.studies == 0;
            if stands_out { distance(pixel, from, to) } else { f32::MAX }
        });
        let edge = &self.edges[nearest(&mut gaps, 3.0)?];
        let [microbe, disease] = edge.ends.map(|end| &self.nodes[end]);
        let words = format!("{}\n{}\n{}", microbe.name, disease.name, edge.kind.words());
        Some(([Some(microbe.node), Some(disease.node)], words))
    }

    fn locate(&self, choice: Choice) -> Option<Point> {
        self.find(choice).into_iter().flatten().next().map(|node| self.places[node])
    }
}

/// From a point to a segment.
fn distance(point: Point, from: Point, to: Point) -> f32 {
    let ([x, y], [dx, dy]) = ([0, 1].map(|i| point[i] - from[i]), [0, 1].map(|i| to[i] - from[i]));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
    ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
}
