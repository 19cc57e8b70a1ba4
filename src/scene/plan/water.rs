//! Rivers, streams and marsh, and the roads, bridges and fords that cross them.

use super::{
    contours::{Manner, Part, contours, inset, network, step},
    land::PATCH,
    table::{Cell, Table},
};
use crate::{
    board::Terrain,
    scene::{art::scenery, canvas::*},
};
use std::{cell::LazyCell, f64::consts::FRAC_PI_2};

const BANKS: Manner = Manner { rounding: 0.75, wander: 0.055, flows: true };
const SHALLOWS: Ink = Ink::hex(0x9cc4cb);
const RIPPLE: Ink = Ink::hex(0x79a9b5);
pub const WET_GROUND: Ink = Ink::hex(0xd2dfc6);
const ROAD: Ink = Ink::hex(0xfaf1d8);
const AXES: [Cell; 2] = [(1, 0), (0, 1)];

pub fn lay(canvas: &mut Canvas, table: &Table) {
    wet_ground(canvas, table);
    let line = table.hairline();
    let streams = network(table, 0.11, |cell| match table.terrain(cell) {
        _ if is_stream(table, cell) => Part::Carries,
        Terrain::River | Terrain::Marsh => Part::Attracts,
        _ => Part::None,
    });
    canvas.stroke(&streams, table.square * 0.15 + line * 2.4, Ink::DEEP_WATER);
    let rivers = contours(table, BANKS, |cell| is_river(table, cell));
    let banks = inset(&rivers, table.square * 0.03);
    canvas.fill(&banks, SHALLOWS);
    canvas.fill(&inset(&rivers, table.square * 0.17), Ink::WATER);
    canvas.stroke(&banks, line * 1.7, Ink::DEEP_WATER);
    for (depth, width) in [(0.1, 1.0), (0.17, 0.9), (0.28, 0.8)] {
        canvas.stroke(&inset(&rivers, table.square * depth), line * width, RIPPLE);
    }
    canvas.stroke(&streams, table.square * 0.15, SHALLOWS);
    ripples(canvas, table);
    roads(canvas, table);
}

/// Open water would look bare without them.
fn ripples(canvas: &mut Canvas, table: &Table) {
    let ripple = LazyCell::new(|| scenery::ripple(RIPPLE).stamp(Affine::scale(table.scale())));
    for cell in table.cells(0).filter(|&cell| table.terrain(cell) == Terrain::River) {
        if AXES.iter().all(|&axis| flanks(table, cell, axis) == [Terrain::River; 2]) {
            let stray = Vec2::new(scatter(cell.0, cell.1) - 0.5, scatter(cell.1, cell.0 + 1) - 0.5);
            canvas.stamp(&ripple, table.middle(cell) + stray * table.square * 0.5);
        }
    }
}

/// A stream slows the whole of its square, so the whole is tinted, like a marsh.
fn wet_ground(canvas: &mut Canvas, table: &Table) {
    let wet = contours(table, PATCH, |cell| {
        matches!(table.terrain(cell), Terrain::Marsh | Terrain::Stream)
    });
    canvas.fill(&inset(&wet, table.square * 0.02), WET_GROUND);
    let reeds = scenery::reeds().stamp(Affine::scale(table.scale()));
    for cell in table.cells(0).filter(|&cell| table.terrain(cell) == Terrain::Marsh) {
        let clumps = [(-0.2, -0.3), (0.24, -0.24), (-0.26, 0.02), (0.1, 0.04), (0.25, 0.32)];
        for (clump, count) in clumps.into_iter().zip(0..) {
            let stray = Vec2::new(scatter(cell.0 * 8 + count, cell.1) - 0.5, 0.0) * 0.14;
            canvas.stamp(&reeds, table.middle(cell) + (Vec2::from(clump) + stray) * table.square);
        }
    }
}

fn roads(canvas: &mut Canvas, table: &Table) {
    let roads = network(table, 0.03, |cell| match table.terrain(cell) {
        Terrain::Road => Part::Carries,
        Terrain::House | Terrain::Ruin => Part::Attracts,
        terrain if is_crossing(terrain) => Part::Joins,
        _ => Part::None,
    });
    let width = table.square * 0.22;
    canvas.stroke(&roads, width + table.hairline() * 2.4, Ink::SEPIA);
    canvas.stroke(&roads, width, ROAD);
    for cell in table.cells(0) {
        let crossing = match table.terrain(cell) {
            Terrain::Bridge => scenery::bridge(false),
            Terrain::BrokenBridge => scenery::bridge(true),
            Terrain::Ford => scenery::ford(),
            _ => continue,
        };
        canvas.labels.avoid(
            Rect::from_center_size(table.middle(cell), Size::new(0.9, 0.9) * table.square),
            30,
        );
        let turn = Affine::rotate(if crosses_northward(table, cell) { FRAC_PI_2 } else { 0.0 });
        canvas.draw(
            &crossing,
            turn.then_scale(table.scale()).then_translate(table.middle(cell).to_vec2()),
        );
    }
}

fn is_crossing(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Bridge | Terrain::BrokenBridge | Terrain::Ford)
}

/// The ground on either side of a cell, along an axis.
fn flanks(table: &Table, cell: Cell, (east, north): Cell) -> [Terrain; 2] {
    [(east, north), (-east, -north)].map(|way| table.terrain(step(cell, way)))
}

/// A crossing is over a river unless there is as much stream beside it.
fn is_river(table: &Table, cell: Cell) -> bool {
    let terrain = table.terrain(cell);
    terrain == Terrain::River || is_crossing(terrain) && !is_stream(table, cell)
}

fn is_stream(table: &Table, cell: Cell) -> bool {
    let beside = || AXES.map(|axis| flanks(table, cell, axis));
    match table.terrain(cell) {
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
fn crosses_northward(table: &Table, cell: Cell) -> bool {
    let fitness = |terrain| match terrain {
        Terrain::Road => 3,
        Terrain::River | Terrain::Stream => 0,
        terrain if is_crossing(terrain) => 1,
        _ => 2,
    };
    let [east, north] = AXES.map(|axis| flanks(table, cell, axis).map(fitness).iter().sum::<u8>());
    north >= east
}
