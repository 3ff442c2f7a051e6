//! Kitty's graphics protocol. There is only ever one image, and each frame replaces it, so the
//! terminal's memory does not grow.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::layout::Rect;

use super::Image;

/// Any number will do that another program on the same screen is unlikely to use.
const IMAGE_ID: u32 = 7_301_970;
/// The most Base64 that the protocol allows in one command.
const CHUNK: usize = 4096;

/// Whether the terminal has our image. Whoever gives the terminal back needs to know.
static IS_SENT: AtomicBool = AtomicBool::new(false);

/// The terminal scales the image to `area`. It is in front of the text, which shows where the image
/// is transparent: some versions of kitty spoil the backgrounds round an image that is behind.
pub(super) fn write(bytes: &mut Vec<u8>, image: &Image, area: Rect) -> io::Result<()> {
    let mut png: Vec<u8> = Vec::new();
    image.write_png(&mut png, png::Compression::Fastest)?;
    let text = STANDARD.encode(png);
    let Rect {
        x,
        y,
        width,
        height,
    } = area;
    queue!(bytes, MoveTo(x, y))?;
    let mut keys = format!("a=T,f=100,i={IMAGE_ID},p=1,c={width},r={height},C=1,q=2,");
    let mut chunks = text.as_bytes().chunks(CHUNK).peekable();
    while let Some(chunk) = chunks.next() {
        let has_more = u8::from(chunks.peek().is_some());
        write!(bytes, "\x1b_G{keys}m={has_more};")?;
        bytes.extend_from_slice(chunk);
        bytes.extend_from_slice(b"\x1b\\");
        keys.clear();
    }
    IS_SENT.store(true, Ordering::Relaxed);
    Ok(())
}

/// Takes the image off the screen and out of the terminal's memory.
pub(in crate::terminal) fn delete_if_sent(terminal: &mut impl Write) {
    if IS_SENT.swap(false, Ordering::Relaxed) {
        // An error means that the terminal is gone, and the image with it.
        let _ = write!(terminal, "\x1b_Ga=d,d=I,i={IMAGE_ID},q=2\x1b\\");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::RngExt;

    use super::*;

    #[test]
    fn the_chunks_make_up_a_png_of_the_image() {
        let rng = &mut crate::rng::seeded(1);
        let pixels: Vec<u8> = (0..200 * 90).map(|_| rng.random_range(0..4)).collect();
        let mut image = Image {
            width: 200,
            height: 90,
            pixels: Arc::new(pixels),
            palette: vec![[9; 3]; 4],
        };
        image.erase(10, 10, 20, 20);
        let mut bytes = Vec::new();
        write(&mut bytes, &image, Rect::new(2, 1, 20, 5)).unwrap();

        let text = String::from_utf8(bytes).unwrap();
        let commands: Vec<_> = text
            .split("\x1b_G")
            .skip(1)
            .map(|command| command.trim_end_matches("\x1b\\").split_once(';').unwrap())
            .collect();
        assert!(commands[0].0.contains("c=20,r=5") && commands[0].0.ends_with("m=1"));
        assert_eq!(commands.last().unwrap().0, "m=0");
        let png = STANDARD.decode(commands.iter().map(|command| command.1).collect::<String>());
        let mut reader = png::Decoder::new(io::Cursor::new(png.unwrap()))
            .read_info()
            .unwrap();
        let mut decoded = vec![0; 200 * 90];
        reader.next_frame(&mut decoded).unwrap();
        assert_eq!(decoded, *image.pixels);
        assert_eq!(reader.info().trns.as_ref().unwrap()[255], 0);
    }
}
