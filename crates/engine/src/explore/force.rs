//! The force layout.

use std::collections::HashMap;

use super::Edge;
use super::layout::{Vector, bounds};
use crate::run::Context;

const STEPS: usize = 200;

/// A place for each radius.
pub(super) fn place(radii: &[f32], edges: &[&Edge], context: &Context) -> Vec<Vector> {
    spread(balance(radii.len(), edges, context), radii)
}

/// Links pull in proportion to their length, and nodes repel by the product of their degrees, as
/// in ForceAtlas2. Steps shrink on a fixed schedule, so the result is the same each time.
fn balance(count: usize, edges: &[&Edge], context: &Context) -> Vec<Vector> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    const GRAVITY: f32 = 0.15;
    let weight = |edge: &Edge| if edge.aside { 0.35 } else { 1.0 };
    let mut masses = vec![1.0; count];
    edges.iter().for_each(|edge| edge.ends.iter().for_each(|&end| masses[end] += weight(edge)));
    let reach = masses.iter().sum::<f32>().sqrt();
    let start = |node| {
        let (sine, cosine) = (node as f32 * GOLDEN_ANGLE).sin_cos();
        Vector::new(cosine, sine) * reach * ((node as f32 + 0.5) / count as f32).sqrt()
    };
    let mut places: Vec<_> = (0..count).map(start).collect();
    let (mut cells, mut speeds) = (Vec::new(), vec![Vector::zeros(); count]);
    for step in 0..STEPS {
        if step % 20 == 0 {
            context.stage("Laying out the graph", step, STEPS);
        }
        cells.clear();
        divide(&mut places.iter().copied().zip(masses.clone()).collect::<Vec<_>>(), &mut cells);
        let mut pushes: Vec<_> =
            places.iter().map(|&at| repulsion(&cells, at) - GRAVITY * at).collect();
        for edge in edges {
            let [a, b] = edge.ends;
            let pull = (places[b] - places[a]) * weight(edge);
            pushes[a] += pull / masses[a];
            pushes[b] -= pull / masses[b];
        }
        let longest = 0.2 * reach * (1.0 - step as f32 / STEPS as f32).powi(2);
        for ((place, speed), push) in places.iter_mut().zip(&mut speeds).zip(pushes) {
            *speed = (0.6 * *speed + 0.5 * push).cap_magnitude(longest);
            *place += *speed;
        }
    }
    places
}

/// Some nodes, taken as one from afar (Barnes and Hut). Its halves follow it, up to `next`.
struct Cell {
    centre: Vector,
    mass: f32,
    squared_size: f32,
    next: usize,
}

fn divide(bodies: &mut [(Vector, f32)], cells: &mut Vec<Cell>) {
    let (least, most) = bounds(bodies.iter().map(|body| body.0));
    let mass = bodies.iter().map(|body| body.1).sum();
    let centre = match bodies {
        [only] => only.0,
        _ => bodies.iter().map(|body| body.0 * body.1).sum::<Vector>() / mass,
    };
    let (own, size) = (cells.len(), most - least);
    cells.push(Cell { centre, mass, squared_size: size.norm_squared(), next: 0 });
    if bodies.len() > 1 {
        let (axis, half) = (size.imax(), bodies.len() / 2);
        bodies.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        divide(&mut bodies[..half], cells);
        divide(&mut bodies[half..], cells);
    }
    cells[own].next = cells.len();
}

#[inline(never)]
fn repulsion(cells: &[Cell], at: Vector) -> Vector {
    let (mut push, mut index) = (Vector::zeros(), 0);
    while let Some(cell) = cells.get(index) {
        let away = at - cell.centre;
        let squared = away.x * away.x + away.y * away.y;
        if cell.squared_size > squared {
            index += 1;
        } else {
            push += away * (cell.mass / (squared + 0.01));
            index = cell.next;
        }
    }
    push
}

/// Scales the layout to its number of nodes and to a wide screen, then parts nodes that touch.
fn spread(mut places: Vec<Vector>, radii: &[f32]) -> Vec<Vector> {
    let count = places.len() as f32;
    let centre = places.iter().sum::<Vector>() / count;
    let squares = places.iter().map(|place| (place - centre).map(|side| side * side));
    let deviation = (squares.sum::<Vector>() / count).map(|variance| variance.sqrt().max(1e-3));
    let scale = Vector::new(1.25, 0.9).component_div(&deviation) * (60.0 + 14.0 * count.sqrt());
    places.iter_mut().for_each(|place| *place = (*place - centre).component_mul(&scale));

    let gap = (1000.0 / count).clamp(2.0, 24.0);
    let side = 2.0 * radii.iter().copied().fold(0.0, f32::max) + gap;
    let square = |place: Vector| [place.x, place.y].map(|at| (at / side).floor() as i32);
    for _ in 0..30 {
        let mut squares = HashMap::<_, Vec<usize>>::new();
        for a in 0..places.len() {
            let [x, y] = square(places[a]);
            let near = (0..9).filter_map(|n| squares.get(&[x + n % 3 - 1, y + n / 3 - 1]));
            for &b in near.flatten() {
                let away = places[a] - places[b];
                let lack = radii[a] + radii[b] + gap - away.norm();
                if lack > 0.0 {
                    let step = away.try_normalize(1e-6).unwrap_or(Vector::y()) * lack / 2.0;
                    places[a] += step;
                    places[b] -= step;
                }
            }
            squares.entry([x, y]).or_default().push(a);
        }
    }
    places
}
