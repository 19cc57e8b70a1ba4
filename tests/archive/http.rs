//! Just enough HTTP to talk to a server of our own on 127.0.0.1.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

/// The status and body. `Host` is the server's own unless `headers` gives one.
pub fn request(port: u16, line: &str, headers: &[&str], body: &str) -> (u16, String) {
    let mut text = format!("{line} HTTP/1.1\r\nContent-Length: {}\r\n", body.len());
    if !headers.iter().any(|header| header.starts_with("Host:")) {
        text += &format!("Host: 127.0.0.1:{port}\r\n");
    }
    text.extend(headers.iter().map(|header| format!("{header}\r\n")));
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(format!("{text}\r\n{body}").as_bytes()).unwrap();

    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map(|line| line.unwrap().to_lowercase());
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length:")).unwrap();
    let mut body = String::new();
    reader.take(length.trim().parse().unwrap()).read_to_string(&mut body).unwrap();
    (head[0].split(' ').nth(1).unwrap().parse().unwrap(), body)
}
