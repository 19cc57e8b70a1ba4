//! The artwork that maps share.

pub mod arrows;
pub mod badges;
pub mod guns;
pub mod legend;
pub mod margins;
pub mod scenery;
pub mod signs;
pub mod soldiers;
