//! The table as both players see it: the ground, the figures, and how things are measured on it.

mod chronicle;
mod crowd;
mod field;
mod land;
pub mod measure;
mod numbers;
pub mod ranks;
mod route;
mod side;
mod terms;
mod unit;

pub use chronicle::{Blow, Chronicle, Tally};
pub use crowd::{Crowd, Load};
pub use field::{Cause, Ending, Field, Phase};
pub use land::{Land, Obstacle};
pub use numbers::{Arm, Numbers};
pub use route::{Distances, Mover, Reach, Step};
pub use side::Side;
pub use terms::{Army, Objective, Place, Terms, Zone};
pub use unit::{Errand, Figure, Man, Piece, Unit, is_foot, is_gunner, is_line};
