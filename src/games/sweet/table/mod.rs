//! The table as both players see it: the ground, the figures, and how things are measured on it.

mod card;
mod chronicle;
mod crowd;
mod distances;
mod field;
mod land;
pub mod measure;
mod numbers;
pub mod ranks;
mod route;
mod side;
mod terms;
mod unit;

pub use card::ChanceCard;
pub use chronicle::{Blow, Chronicle, SideStats};
pub use crowd::{Crowd, Load};
pub use distances::Distances;
pub use field::{Cause, Ending, Field, Phase};
pub use land::{Land, Obstacle};
pub use numbers::{Arm, Numbers};
pub use route::{Mover, Reach, Waypoint};
pub use side::Side;
pub use terms::{Army, Objective, Place, Terms, Zone};
pub use unit::{Errand, Figure, Man, Piece, Unit, is_foot, is_gunner, is_line};
