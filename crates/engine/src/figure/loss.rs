//! A network's training curve.

use super::{Figure, Lines, Pen, Scale, Series};

/// `points` are steps and their losses.
pub fn loss(network: &str, points: &[(u32, f32)]) -> Figure {
    let finite = points.iter().filter(|(_, loss)| loss.is_finite());
    let points: Vec<(f64, f64)> = finite.map(|&(step, loss)| (step.into(), loss.into())).collect();
    let (steps, losses): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
    let caption =
        losses.last().map(|last| format!("Lower is a closer fit. The latest is {last:.4}."));
    let lines = Lines {
        x: Scale::from_zero("Step", &steps),
        y: Scale::from_zero("Training loss", &losses),
        series: vec![Series { label: network.into(), pen: Pen::numbered(0), points }],
        dots: false,
    };
    lines.draw(network.into(), caption.unwrap_or_default())
}
