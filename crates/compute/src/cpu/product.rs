//! The dense product, after Goto and van de Geijn (2008): a block of the right factor is packed into
//! panels, and a tile of the result is summed in registers.
//!
//! Each cell is summed in the same order wherever it falls in a tile or a thread's share.

use std::cell::RefCell;

use faer::{MatMut, reborrow::ReborrowMut};
use fearless_simd::{Level, dispatch, f32x4, prelude::*};

use super::{
    Aligned, Memory, Strided,
    threads::{join, parts},
};
use crate::tensor::backend::Product;

/// The packed block, which should fill about half of a small second-level cache.
const DEPTH: usize = 256;
const WIDTH: usize = 256;

/// A multiple of every level's tile, in each direction.
const TILE_ROWS: usize = 12;
const TILE_COLUMNS: usize = 64;

thread_local! {
    static PACKED: RefCell<Aligned> = RefCell::new(Aligned::new(DEPTH * WIDTH));
}

#[derive(Clone, Copy)]
struct Factors<'a> {
    left: Strided<'a>,
    right: Strided<'a>,
    inner: usize,
    accumulate: bool,
}

pub(super) fn run(product: &Product, memory: &Memory, out: &mut [f32], threads: usize) {
    let Product { left, right, inner, out: shape } = *product;
    if inner == 0 {
        if !shape.accumulate {
            out.fill(0.0);
        }
        return;
    }
    let parts = parts(out.len().saturating_mul(inner) / 16, threads);
    let (left, right) = (memory.strided(left), memory.strided(right));
    let out = MatMut::from_row_major_slice_mut(out, shape.rows, shape.columns);
    share(Factors { left, right, inner, accumulate: shape.accumulate }, out, parts);
}

fn share(factors: Factors, out: MatMut<f32>, parts: usize) {
    let half = parts / 2;
    let cut = |len: usize, tile: usize| (len * half / parts + tile / 2) / tile * tile;
    let (row, column) = (cut(out.nrows(), TILE_ROWS), cut(out.ncols(), TILE_COLUMNS));
    // Cutting across the longer side leaves the smaller factor to be read twice.
    let (second, outs) = if column > 0 && out.ncols() >= out.nrows() {
        (
            Factors { right: factors.right.corner(0, column), ..factors },
            out.split_at_col_mut(column),
        )
    } else if row > 0 {
        (Factors { left: factors.left.corner(row, 0), ..factors }, out.split_at_row_mut(row))
    } else {
        return PACKED.with_borrow_mut(|packed| {
            dispatch!(Level::new(), simd => fit_tile(simd, factors, out, packed));
        });
    };
    join(|| share(factors, outs.0, half), || share(second, outs.1, parts - half));
}

/// A tile's sums, a row of the panel and a cell of the left factor must all fit in registers.
#[inline(always)]
fn fit_tile<S: Simd>(simd: S, factors: Factors, out: MatMut<f32>, packed: &mut [f32]) {
    if const { S::f32s::LEN == 16 } {
        blocks::<S, 6, 4>(simd, factors, out, packed);
    } else if const { S::f32s::LEN == 8 } {
        blocks::<S, 6, 2>(simd, factors, out, packed);
    } else {
        blocks::<S, 4, 2>(simd, factors, out, packed);
    }
}

#[inline(always)]
fn blocks<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    Factors { left, right, inner, accumulate }: Factors,
    mut out: MatMut<f32>,
    packed: &mut [f32],
) {
    let panel_width = VECTORS * S::f32s::LEN;
    let block_depth = inner.div_ceil(inner.div_ceil(DEPTH));
    let mut strip = [[0.0; ROWS]; DEPTH];
    for column in (0..out.ncols()).step_by(WIDTH) {
        let width = WIDTH.min(out.ncols() - column);
        for step in (0..inner).step_by(block_depth) {
            let depth = block_depth.min(inner - step);
            let packed = &mut packed[..depth * width.next_multiple_of(panel_width)];
            pack_right(simd, right.corner(step, column), depth, width, panel_width, packed);
            for row in (0..out.nrows()).step_by(ROWS) {
                let height = ROWS.min(out.nrows() - row);
                let left = left.corner(row, step);
                let strip = &mut strip[..depth];
                if left.column_stride != 1 {
                    pack_left(left, height, strip);
                }
                let mut lines = [(); ROWS].map(|()| &mut [][..]);
                let part = out.rb_mut().submatrix_mut(row, column, height, width);
                for (line, cells) in lines.iter_mut().zip(part.row_iter_mut()) {
                    *line = cells
                        .try_as_row_major_mut()
                        .expect("the output is row-major")
                        .as_slice_mut();
                }
                let rows = std::array::from_fn(|place| left.at(place.min(height - 1), 0));
                let left =
                    if left.column_stride == 1 { Left::Rows(rows) } else { Left::Strip(strip) };
                tiles::<S, ROWS, VECTORS>(simd, left, packed, depth, lines, accumulate || step > 0);
            }
        }
    }
}

/// The left factor's part in a row of tiles.
#[derive(Clone, Copy)]
enum Left<'a, const ROWS: usize> {
    Rows([&'a [f32]; ROWS]),
    Strip(&'a [[f32; ROWS]]),
}

/// One row of tiles. Lines past the result's last row are empty.
///
/// Kept out of line, since browsers switch to optimised code only between calls.
#[inline(never)]
fn tiles<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    left: Left<ROWS>,
    packed: &[f32],
    depth: usize,
    mut lines: [&mut [f32]; ROWS],
    accumulate: bool,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let width = VECTORS * S::f32s::LEN;
            for (place, panel) in packed.chunks_exact(depth * width).enumerate() {
                let sums: [[S::f32s; VECTORS]; ROWS] = match left {
                    Left::Rows(rows) => tile_of_rows(simd, rows, panel),
                    Left::Strip(strip) => tile_of_strip(simd, strip, panel),
                };
                for (line, sums) in lines.iter_mut().zip(&sums) {
                    if let Some(line) = line.get_mut(place * width..) {
                        store(simd, sums, line, accumulate);
                    }
                }
            }
        },
    );
}

/// Lays out panels one after another, each row by row. Cells past `width` are never stored, so stay as they are.
#[inline(always)]
fn pack_right<S: Simd>(
    simd: S,
    right: Strided,
    depth: usize,
    width: usize,
    panel_width: usize,
    packed: &mut [f32],
) {
    let place = |step: usize, column: usize| {
        (column / panel_width * depth + step) * panel_width + column % panel_width
    };
    let (done_depth, done_width) = if right.column_stride == 1 {
        for step in 0..depth {
            for (panel, cells) in right.at(step, 0)[..width].chunks_exact(panel_width).enumerate() {
                packed[place(step, panel * panel_width)..][..panel_width].copy_from_slice(cells);
            }
        }
        (depth, width - width % panel_width)
    } else {
        for column in (0..width - width % 4).step_by(4) {
            let line = |offset| right.at(0, column + offset)[..depth].as_chunks::<4>().0;
            let lines = line(0).iter().zip(line(1)).zip(line(2)).zip(line(3));
            let panel =
                packed[place(0, column - column % panel_width)..].chunks_exact_mut(4 * panel_width);
            let offset = column % panel_width / 4 * 4;
            for ((((a, b), c), d), rows) in lines.zip(panel) {
                let (ac_low, ac_high) =
                    f32x4::from_slice(simd, a).interleave(f32x4::from_slice(simd, c));
                let (bd_low, bd_high) =
                    f32x4::from_slice(simd, b).interleave(f32x4::from_slice(simd, d));
                let (low, high) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
                for (step, cells) in [low.0, low.1, high.0, high.1].into_iter().enumerate() {
                    cells.store_slice(&mut rows[step * panel_width + offset..][..4]);
                }
            }
        }
        (depth - depth % 4, width - width % 4)
    };
    for step in 0..depth {
        for column in if step < done_depth { done_width } else { 0 }..width {
            packed[place(step, column)] = right.at(step, column)[0];
        }
    }
}

/// Gathers a transposed left factor's cells, which otherwise lie a whole row apart at each step.
#[inline(always)]
fn pack_left<const ROWS: usize>(left: Strided, height: usize, strip: &mut [[f32; ROWS]]) {
    for (step, cells) in strip.iter_mut().enumerate() {
        if height == ROWS {
            cells.copy_from_slice(&left.at(0, step)[..ROWS]);
        } else {
            cells[..height].copy_from_slice(&left.at(0, step)[..height]);
        }
    }
}

#[inline(always)]
fn tile_of_rows<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    mut rows: [&[f32]; ROWS],
    panel: &[f32],
) -> [[S::f32s; VECTORS]; ROWS] {
    let width = VECTORS * S::f32s::LEN;
    let depth = panel.len() / width;
    // Equal lengths let the compiler drop the checks below.
    for row in &mut rows {
        *row = &row[..depth];
    }
    let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS]; ROWS];
    for (step, right) in (0..depth).zip(panel.chunks_exact(width)) {
        let right = load(simd, right);
        for (sums, row) in sums.iter_mut().zip(&rows) {
            add_products(simd, sums, row[step], &right);
        }
    }
    sums
}

#[inline(always)]
fn tile_of_strip<S: Simd, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    strip: &[[f32; ROWS]],
    panel: &[f32],
) -> [[S::f32s; VECTORS]; ROWS] {
    let mut sums = [[S::f32s::splat(simd, 0.0); VECTORS]; ROWS];
    for (left, right) in strip.iter().zip(panel.chunks_exact(VECTORS * S::f32s::LEN)) {
        let right = load(simd, right);
        for (sums, &left) in sums.iter_mut().zip(left) {
            add_products(simd, sums, left, &right);
        }
    }
    sums
}

#[inline(always)]
fn load<S: Simd, const VECTORS: usize>(simd: S, cells: &[f32]) -> [S::f32s; VECTORS] {
    let mut vectors = [S::f32s::splat(simd, 0.0); VECTORS];
    for (place, vector) in vectors.iter_mut().enumerate() {
        *vector = S::f32s::from_slice(simd, &cells[place * S::f32s::LEN..][..S::f32s::LEN]);
    }
    vectors
}

#[inline(always)]
fn add_products<S: Simd, const VECTORS: usize>(
    simd: S,
    sums: &mut [S::f32s; VECTORS],
    left: f32,
    right: &[S::f32s; VECTORS],
) {
    let left = S::f32s::splat(simd, left);
    for (sum, right) in sums.iter_mut().zip(right) {
        *sum = right.mul_add(left, *sum);
    }
}

/// Writes as much of a tile's row as `line` has room for.
#[inline(always)]
fn store<S: Simd, const VECTORS: usize>(
    simd: S,
    sums: &[S::f32s; VECTORS],
    line: &mut [f32],
    accumulate: bool,
) {
    let lanes = S::f32s::LEN;
    if let Some(line) = line.get_mut(..VECTORS * lanes) {
        for (place, &sum) in sums.iter().enumerate() {
            let cells = &mut line[place * lanes..][..lanes];
            let sum = if accumulate { sum + S::f32s::from_slice(simd, cells) } else { sum };
            sum.store_slice(cells);
        }
    } else {
        for (cells, &sum) in line.chunks_mut(lanes).zip(sums) {
            for (cell, &sum) in cells.iter_mut().zip(sum.as_slice()) {
                *cell = if accumulate { *cell + sum } else { sum };
            }
        }
    }
}
