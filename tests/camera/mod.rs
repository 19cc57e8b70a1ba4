//! Makes photographs, and the replies that mail programs send them in.

use base64::prelude::{BASE64_STANDARD, Engine};
use fieldpost::picture::{Limits, Picture};
use fieldpost::post;
use itertools::Itertools;

/// A green table under a lamp, with stands of figures where the seed puts them. The top left
/// corner of the pixels is red.
pub fn table(seed: u32, (width, height): (u32, u32)) -> Picture {
    let mut pixels = Vec::with_capacity((width * height * 3) as usize);
    for y in 0..height {
        for x in 0..width {
            let (column, row) = (x * 16 / width, y * 12 / height);
            let stand = (column * 31 + row * 57 + seed * 101).wrapping_mul(2_654_435_761) >> 29;
            let grain = ((x * 7 + y * 13).wrapping_mul(2_654_435_761) >> 28) as u8;
            pixels.extend_from_slice(&match stand {
                _ if column < 2 && row < 2 => [220, 20, 20],
                0 => [30, 50, 160 + grain],
                1 => [225 + grain, 225, 225],
                _ => [60 + grain, (110 + 50 * y / height) as u8 + grain, 50],
            });
        }
    }
    Picture::from_rgb((width, height), pixels).unwrap()
}

pub fn photograph(seed: u32) -> Vec<u8> {
    table(seed, (480, 360)).jpeg(usize::MAX)
}

/// With the EXIF data of a phone that was held upright: turn it clockwise, and where it was taken.
pub fn sideways(jpeg: &[u8]) -> Vec<u8> {
    let exif = [
        &b"Exif\0\0MM\0*\0\0\0\x08\0\x02"[..],
        b"\x01\x12\0\x03\0\0\0\x01\0\x06\0\0",
        b"\x88\x25\0\x04\0\0\0\x01\0\0\0\x26\0\0\0\0",
        b"\0\x01\0\x1c\0\x07\0\0\0\x0c\0\0\0\x38\0\0\0\0",
        b"Acacia Road\0",
    ]
    .concat();
    let length = (exif.len() as u16 + 2).to_be_bytes();
    [&jpeg[..2], b"\xff\xe1", &length, &exif, &jpeg[2..]].concat()
}

/// A whole grey PNG, which is a small file however many pixels it has.
pub fn png((width, height): (u32, u32)) -> Vec<u8> {
    use std::io::Write;

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);

    let mut writer = encoder.write_header().unwrap();
    let (mut rows, row) = (writer.stream_writer().unwrap(), vec![128; 3 * width as usize]);
    (0..height).for_each(|_| rows.write_all(&row).unwrap());
    rows.finish().unwrap();
    writer.finish().unwrap();
    file
}

pub fn heic() -> Vec<u8> {
    [&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], &[7; 5000]].concat()
}

/// As a mail program that scales pictures would send one on.
pub fn saved_afresh(file: &[u8], longest_side: u32) -> Vec<u8> {
    Picture::read(file, Limits { most_pixels: u64::MAX, longest_side }).unwrap().jpeg(usize::MAX)
}

/// The files of the pictures in a mail of ours.
pub fn pictures_in(mail: &[u8]) -> Vec<Vec<u8>> {
    let mail = mail_parser::MessageParser::default().parse(mail).unwrap();
    let files = mail.attachments().map(|part| part.contents().to_vec());
    files.filter(|file| fieldpost::picture::measure(file).is_ok()).collect()
}

/// A MIME part. HTML can show it as `cid:` and its name.
pub fn file(name: &str, bytes: &[u8]) -> String {
    let kind = name.rsplit('.').next().unwrap().to_lowercase().replace("jpg", "jpeg");
    let encoded = BASE64_STANDARD.encode(bytes);
    let lines =
        encoded.as_bytes().chunks(76).map(|line| str::from_utf8(line).unwrap()).join("\r\n");
    format!(
        "Content-Type: image/{kind}; name=\"{name}\"\r\nContent-Disposition: inline; filename=\"{name}\"\r\n\
         Content-ID: <{name}>\r\nContent-Transfer-Encoding: base64\r\n\r\n{lines}"
    )
}

pub fn text(subtype: &str, text: &str) -> String {
    format!("Content-Type: text/{subtype}; charset=utf-8\r\n\r\n{text}")
}

/// A plain reply from [`post::reply`], with these parts in place of its body.
pub fn with_parts(reply: &[u8], parts: &[String]) -> Vec<u8> {
    let head = str::from_utf8(reply).unwrap().split("\r\n\r\n").next().unwrap();
    let head = head.split("\r\n").filter(|line| !line.starts_with("Content-")).join("\r\n");
    let body = parts.iter().map(|part| format!("--cut\r\n{part}\r\n")).join("");
    format!("{head}\r\nContent-Type: multipart/mixed; boundary=cut\r\n\r\n{body}--cut--\r\n").into()
}

/// The same with its own text and quote, and these files attached.
pub fn with_files(reply: &[u8], files: &[(&str, &[u8])]) -> Vec<u8> {
    let body = text("plain", &post::open(reply).unwrap().text);
    let files = files.iter().map(|(name, bytes)| file(name, bytes));
    with_parts(reply, &[body].into_iter().chain(files).collect_vec())
}
