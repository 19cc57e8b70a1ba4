//! Encodes an indexed PNG.

use libdeflater::{CompressionLvl, Compressor};
use std::cell::RefCell;

/// Filters predict a pixel from its neighbours' values, which means nothing for indices.
const NO_FILTER: u8 = 0;
/// A picture of more pixels than this is rare, and worth twice the time to save a twentieth of its bytes.
const LARGE: usize = 2_000_000;

thread_local! {
    /// Deflate wants room for its worst case, ten times what a map needs. A new buffer would have to be cleared.
    static PACKED: RefCell<Vec<u8>> = RefCell::default();
}

pub fn encode(
    pixels: Vec<u8>,
    (width, height): (u16, u16),
    palette: &[u8],
) -> anyhow::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);

    let mut writer = encoder.write_header()?;
    PACKED.with_borrow_mut(|packed| {
        let data = deflate(&scanlines(pixels, width.into()), packed)?;
        anyhow::Ok(writer.write_chunk(png::chunk::IDAT, data)?)
    })?;
    writer.finish()?;
    Ok(file)
}

/// Puts the byte that names its filter before each row. A second buffer would cost more than the moving.
fn scanlines(mut pixels: Vec<u8>, width: usize) -> Vec<u8> {
    let height = pixels.len() / width;
    pixels.resize(pixels.len() + height, NO_FILTER);

    for row in (0..height).rev() {
        let start = row * (width + 1);
        pixels.copy_within(row * width..(row + 1) * width, start + 1);
        pixels[start] = NO_FILTER;
    }
    pixels
}

/// On a map, libdeflate is tighter than `png`'s own deflate is in the same time.
fn deflate<'a>(bytes: &[u8], packed: &'a mut Vec<u8>) -> anyhow::Result<&'a [u8]> {
    let level = CompressionLvl::new(if bytes.len() > LARGE { 7 } else { 3 });
    let mut compressor = Compressor::new(level.unwrap_or_default());

    let room = compressor.zlib_compress_bound(bytes.len());
    if packed.len() < room {
        *packed = vec![0; room];
    }
    let length = compressor.zlib_compress(bytes, packed)?;
    Ok(&packed[..length])
}
