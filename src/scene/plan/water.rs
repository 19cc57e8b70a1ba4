//! Rivers, streams and marsh, and the roads, bridges and fords that cross them.

use super::{
    contours::{LineRole, OutlineStyle, contours, inset, network, step},
    grid::{Cell, Grid},
    land::PATCH,
};
use crate::{
    board::Terrain,
    scene::{art::scenery, canvas::*},
};
use std::{cell::LazyCell, f64::consts::FRAC_PI_2};

const BANKS: OutlineStyle = OutlineStyle { rounding: 0.75, wander: 0.055, flows: true };
const SHALLOWS: Ink = Ink::hex(0x9cc4cb);
const RIPPLE: Ink = Ink::hex(0x79a9b5);
pub const WET_GROUND: Ink = Ink::hex(0xd2dfc6);
const ROAD: Ink = Ink::hex(0xfaf1d8);
const AXES: [Cell; 2] = [(1, 0), (0, 1)];

pub fn draw_ground(canvas: &mut Canvas, grid: &Grid) {
    wet_ground(canvas, grid);

    let line = grid.hairline();
    let streams = network(grid, 0.11, |cell| match grid.terrain(cell) {
        _ if is_stream(grid, cell) => LineRole::Carries,
        Terrain::River | Terrain::Marsh => LineRole::Attracts,
        _ => LineRole::None,
    });
    canvas.stroke(&streams, grid.square * 0.15 + line * 2.4, Ink::DEEP_WATER);

    let rivers = contours(grid, BANKS, |cell| is_river(grid, cell));
    let banks = inset(&rivers, grid.square * 0.03);
    canvas.fill(&banks, SHALLOWS);
    canvas.fill(&inset(&rivers, grid.square * 0.17), Ink::WATER);
    canvas.stroke(&banks, line * 1.7, Ink::DEEP_WATER);
    for (depth, width) in [(0.1, 1.0), (0.17, 0.9), (0.28, 0.8)] {
        canvas.stroke(&inset(&rivers, grid.square * depth), line * width, RIPPLE);
    }

    canvas.stroke(&streams, grid.square * 0.15, SHALLOWS);
    ripples(canvas, grid);
    roads(canvas, grid);
}

/// Draws ripples on wide water, which would otherwise look bare.
fn ripples(canvas: &mut Canvas, grid: &Grid) {
    let ripple = LazyCell::new(|| scenery::ripple(RIPPLE).rasterize(Affine::scale(grid.scale())));
    for cell in grid.cells(0).filter(|&cell| grid.terrain(cell) == Terrain::River) {
        if AXES.iter().all(|&axis| flanks(grid, cell, axis) == [Terrain::River; 2]) {
            let stray = Vec2::new(noise(cell.0, cell.1) - 0.5, noise(cell.1, cell.0 + 1) - 0.5);
            canvas.blit(&ripple, grid.middle(cell) + stray * grid.square * 0.5);
        }
    }
}

/// A stream slows the whole of its square, so the whole is tinted, like a marsh.
fn wet_ground(canvas: &mut Canvas, grid: &Grid) {
    let wet = contours(grid, PATCH, |cell| {
        matches!(grid.terrain(cell), Terrain::Marsh | Terrain::Stream)
    });
    canvas.fill(&inset(&wet, grid.square * 0.02), WET_GROUND);

    let reeds = scenery::reeds().rasterize(Affine::scale(grid.scale()));
    for cell in grid.cells(0).filter(|&cell| grid.terrain(cell) == Terrain::Marsh) {
        let clumps = [(-0.2, -0.3), (0.24, -0.24), (-0.26, 0.02), (0.1, 0.04), (0.25, 0.32)];
        for (clump, count) in clumps.into_iter().zip(0..) {
            let stray = Vec2::new(noise(cell.0 * 8 + count, cell.1) - 0.5, 0.0) * 0.14;
            canvas.blit(&reeds, grid.middle(cell) + (Vec2::from(clump) + stray) * grid.square);
        }
    }
}

fn roads(canvas: &mut Canvas, grid: &Grid) {
    let roads = network(grid, 0.03, |cell| match grid.terrain(cell) {
        Terrain::Road => LineRole::Carries,
        Terrain::House | Terrain::Ruin => LineRole::Attracts,
        terrain if is_crossing(terrain) => LineRole::Joins,
        _ => LineRole::None,
    });
    let width = grid.square * 0.22;
    canvas.stroke(&roads, width + grid.hairline() * 2.4, Ink::SEPIA);
    canvas.stroke(&roads, width, ROAD);

    for cell in grid.cells(0) {
        let crossing = match grid.terrain(cell) {
            Terrain::Bridge => scenery::bridge(false),
            Terrain::BrokenBridge => scenery::bridge(true),
            Terrain::Ford => scenery::ford(),
            _ => continue,
        };

        canvas.labels.avoid(
            Rect::from_center_size(grid.middle(cell), Size::new(0.9, 0.9) * grid.square),
            30,
        );

        let turn = Affine::rotate(if crosses_northward(grid, cell) { FRAC_PI_2 } else { 0.0 });
        canvas.draw(
            &crossing,
            turn.then_scale(grid.scale()).then_translate(grid.middle(cell).to_vec2()),
        );
    }
}

fn is_crossing(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Bridge | Terrain::BrokenBridge | Terrain::Ford)
}

/// The ground on either side of a cell, along an axis.
fn flanks(grid: &Grid, cell: Cell, (east, north): Cell) -> [Terrain; 2] {
    [(east, north), (-east, -north)].map(|direction| grid.terrain(step(cell, direction)))
}

/// A crossing is over a river unless there is as much stream beside it.
fn is_river(grid: &Grid, cell: Cell) -> bool {
    let terrain = grid.terrain(cell);
    terrain == Terrain::River || is_crossing(terrain) && !is_stream(grid, cell)
}

fn is_stream(grid: &Grid, cell: Cell) -> bool {
    let beside = || AXES.map(|axis| flanks(grid, cell, axis));
    match grid.terrain(cell) {
        Terrain::Stream => true,
        Terrain::Road => beside().contains(&[Terrain::Stream; 2]),
        terrain if is_crossing(terrain) => {
            let sides =
                |water| beside().as_flattened().iter().filter(|&&side| side == water).count();
            sides(Terrain::Stream) >= sides(Terrain::River).max(1)
        }
        _ => false,
    }
}

/// A crossing lies along the road, or failing that from bank to bank.
fn crosses_northward(grid: &Grid, cell: Cell) -> bool {
    let fitness = |terrain| match terrain {
        Terrain::Road => 3,
        Terrain::River | Terrain::Stream => 0,
        terrain if is_crossing(terrain) => 1,
        _ => 2,
    };

    let [east, north] = AXES.map(|axis| flanks(grid, cell, axis).map(fitness).iter().sum::<u8>());
    north >= east
}
