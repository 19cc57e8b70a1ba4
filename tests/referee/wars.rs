pub const TINY_WAR: &str = "";
