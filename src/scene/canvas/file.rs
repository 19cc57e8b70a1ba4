//! Encodes an indexed PNG. Compression is a quarter of a map's time, so it is split over two cores.

use crate::scene::both;
use flate2::{Compression, write::DeflateEncoder};
use std::io::{self, Write};

/// A picture of more pixels than this is rare, and worth the time to pack tightly.
const LARGE: usize = 2_000_000;
/// Filters predict a pixel from its neighbours' values, which means nothing for indices.
const NO_FILTER: &[u8] = &[0];
/// Deflate with a 32 KB window (RFC 1950).
const ZLIB_HEADER: &[u8] = &[0x78, 0x01];

pub fn encode(pixels: &[u8], (width, height): (u16, u16), palette: &[u8]) -> io::Result<Vec<u8>> {
    let effort = Compression::new(if pixels.len() > LARGE { 7 } else { 2 });

    let deflate = |half| deflate_rows(half, width, effort);

    let (top, bottom) = pixels.split_at(usize::from(width) * usize::from(height / 2));
    // A flush ends on a whole byte and leaves the stream open, so the second half can follow it.
    let (top, bottom) = both(|| deflate(top)?.flush_finish(), || deflate(bottom)?.finish());

    let mut checksum = simd_adler32::Adler32::new();
    rows(pixels, width).for_each(|bytes| checksum.write(bytes));
    let data = [ZLIB_HEADER, &top?, &bottom?, &checksum.finish().to_be_bytes()].concat();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, &data)?;
    writer.finish()?;
    Ok(file)
}

/// Compresses rows of pixels, and leaves the stream open.
fn deflate_rows(
    pixels: &[u8],
    width: u16,
    effort: Compression,
) -> io::Result<DeflateEncoder<Vec<u8>>> {
    let mut deflater = DeflateEncoder::new(Vec::new(), effort);
    let mut stream = io::BufWriter::with_capacity(1 << 15, &mut deflater);
    rows(pixels, width).try_for_each(|bytes| stream.write_all(bytes))?;
    stream.into_inner()?;
    Ok(deflater)
}

fn rows(pixels: &[u8], width: u16) -> impl Iterator<Item = &[u8]> {
    pixels.chunks(width.into()).flat_map(|row| [NO_FILTER, row])
}
