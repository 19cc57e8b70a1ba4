//! The built binary, on Maildirs.

mod backups;
#[allow(dead_code, reason = "the referee's tests use the rest")]
#[path = "../camera/mod.rs"]
mod camera;
mod commands;
#[allow(dead_code, reason = "the campaign's own tests use the rest")]
#[path = "../campaign/crossroads.rs"]
mod crossroads;
mod folder;
mod formats;
#[path = "../archive/http.rs"]
mod http;
mod kept_artwork;
#[path = "../archive/local_page.rs"]
mod local_page;
mod manual;
mod map_editor;
mod own_map;
mod photographs;
mod scan;
mod survival;
mod umpire;
