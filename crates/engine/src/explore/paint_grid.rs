//! Painting the heat map. A unit is one cell.

use std::array::from_fn;
use std::ops::Range;

use super::grid::{KNOWN, colour};
use super::{
    About, Area, Camera, Choice, Colour, Entry, Grid, Label, Picture, Point, Surface, View,
};

/// In pixels. Cells smaller than this are averaged in blocks.
const FINEST: f32 = 1.5;
/// The rows of blocks in a slice.
const BAND: usize = 48;
/// Between the rows' names and the cells, for the phylum's colour.
const STRIP: f32 = 12.0;

impl Grid {
    /// Across, then down.
    fn axes(&self) -> [&[Entry]; 2] {
        [&self.columns, &self.rows]
    }

    fn visible(&self, camera: &Camera) -> [Range<usize>; 2] {
        let [from, to] = [camera.frame.corner, camera.frame.end()].map(|at| camera.to_picture(at));
        from_fn(|i| from[i] as usize..(to[i].ceil() as usize).min(self.axes()[i].len()))
    }

    /// A block counts as known if half of it is.
    fn block(&self, rows: Range<usize>, columns: Range<usize>) -> u8 {
        let (count, mut known, mut sum) = (rows.len() * columns.len(), 0, 0);
        for row in rows {
            for &shade in &self.shades[row * self.columns.len()..][columns.clone()] {
                known += usize::from(shade == KNOWN);
                sum += usize::from(shade);
            }
        }
        if 2 * known >= count { KNOWN } else { (sum / count) as u8 }
    }

    /// The column and the row that are marked.
    fn marked(&self, view: &View) -> [Option<usize>; 2] {
        from_fn(|i| {
            let wanted = view.hovered[1 - i].map_or(view.selected, |node| [Some(node), None]);
            self.axes()[i].iter().position(|entry| wanted.contains(&Some(entry.node)))
        })
    }
}

impl Picture for Grid {
    fn about(&self) -> &About {
        &self.about
    }

    fn camera(&self, size: Point) -> Camera {
        let margins = [(0.3 * size[0]).min(200.0), (0.24 * size[1]).min(160.0), 8.0, 8.0];
        Camera::new(size, margins, self.axes().map(|axis| axis.len() as f32), true)
    }

    fn paint(&self, surface: &mut dyn Surface, View { camera, .. }: &View, slice: usize) -> bool {
        let [columns, rows] = self.visible(camera);
        let [wide, high] = camera.scale().map(|scale| (FINEST / scale).ceil() as usize);
        let top = rows.start + slice * BAND * high;
        let bottom = (top + BAND * high).min(rows.end);
        let palette: Vec<_> = (0..=KNOWN).map(colour).collect();
        let mut cells = Vec::new();
        for row in (top..bottom).step_by(high) {
            for column in columns.clone().step_by(wide) {
                let (rows, columns) =
                    (row..(row + high).min(bottom), column..(column + wide).min(columns.end));
                cells.push(palette[usize::from(self.block(rows, columns))]);
            }
        }
        if !cells.is_empty() {
            // Whole pixels leave no seam between slices.
            let at = |x: usize, y: usize| camera.to_screen([x as f32, y as f32]).map(f32::round);
            let area = Area::between(at(columns.start, top), at(columns.end, bottom));
            surface.cells(area, columns.len().div_ceil(wide), &cells);
        }
        bottom < rows.end
    }

    fn annotate(&self, surface: &mut dyn Surface, view: &View) {
        let (camera, frame) = (&view.camera, view.camera.frame);
        let (visible, marked, scale) = (self.visible(camera), self.marked(view), camera.scale());
        let edge = |axis: usize, place: usize| camera.to_screen([place as f32; 2])[axis];
        let mut rule = |axis: usize, place, colour, opacity| {
            let mut area = frame;
            (area.corner[axis], area.size[axis]) = (edge(axis, place).round() - 0.5, 1.0);
            surface.rectangle(area, colour, opacity);
        };
        for axis in 0..2 {
            if scale[axis] >= 12.0 {
                visible[axis].clone().for_each(|place| rule(axis, place, Colour::GROUND, 0.5));
            }
            for place in marked[axis].into_iter().flat_map(|place| [place, place + 1]) {
                rule(axis, place, Colour::INK, 0.7);
            }
        }
        for axis in 0..2 {
            let mut beyond = [0.0; 2];
            beyond[axis] = frame.end()[axis];
            surface.rectangle(Area::between(beyond, camera.size), Colour::GROUND, 1.0);
            let mut before = camera.size;
            before[axis] = frame.corner[axis];
            surface.rectangle(Area::between([0.0; 2], before), Colour::GROUND, 1.0);
        }

        if self.rows.iter().take(1).all(|entry| !entry.node.is_disease()) {
            let [left, top] = frame.corner;
            let row = |y: usize| camera.to_picture([0.0, top + y as f32 + 0.5])[1] as usize;
            let rows = (0..frame.size[1] as usize).filter_map(|y| self.rows.get(row(y)));
            let strip = Area { corner: [left - STRIP + 2.0, top], size: [7.0, frame.size[1]] };
            surface.cells(strip, 1, &rows.map(|entry| entry.colour).collect::<Vec<_>>());
        }
        for axis in 0..2 {
            let middle = |place| edge(axis, place) + scale[axis] / 2.0;
            let stride = (Label::HEIGHT / scale[axis]).ceil() as usize;
            let clear = |&place: &usize| marked[axis].is_none_or(|m| m.abs_diff(place) >= stride);
            let places = visible[axis].clone().filter(|place| place % stride == 0).filter(clear);
            for place in places.chain(marked[axis]) {
                let (at, start) = (middle(place), frame.corner[1 - axis] - STRIP - 2.0);
                if (frame.corner[axis]..=frame.end()[axis]).contains(&at) {
                    let entry = &self.axes()[axis][place];
                    let mut label = Label::of(entry, start, marked[axis] == Some(place));
                    label.width = label.width.min(start);
                    match axis {
                        0 => surface.upright_text([at, frame.corner[1] - 6.0], &label),
                        _ => surface.text([start, at], &label, true),
                    }
                }
            }
        }
    }

    fn highlights(&self) -> bool {
        false
    }

    fn pick(&self, camera: &Camera, pixel: Point) -> Option<(Choice, String)> {
        let [x, y] =
            camera.frame.holds(pixel).then(|| camera.to_picture(pixel))?.map(|at| at as usize);
        let (row, column) = (self.rows.get(y)?, self.columns.get(x)?);
        let value = match self.shades[y * self.columns.len() + x] {
            KNOWN => "A known link".into(),
            shade => {
                let [from, to] = [0, 1].map(|next| self.bounds[usize::from(shade) + next]);
                format!("Between {from:.3} and {to:.3}")
            }
        };
        Some((
            [Some(row.node), Some(column.node)],
            format!("{}\n{}\n{value}", row.name, column.name),
        ))
    }

    fn locate(&self, selected: Choice) -> Option<Point> {
        let places = self.marked(&View { selected, ..View::default() });
        (places != [None; 2]).then(|| places.map(|place| place.unwrap_or(0) as f32 + 0.5))
    }
}
