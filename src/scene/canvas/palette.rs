//! A picture's 256 colours, chosen as it is drawn.
//!
//! Painting straight in palette indices needs a quarter of the memory of true colour, and no pass
//! to quantise it afterwards.

use super::ink::blend;

const MOST_COLOURS: usize = 256;
/// The rest are kept for inks that have not been used yet.
const MOST_WITH_BLENDS: usize = 232;

pub struct Palette {
    colours: [[u8; 3]; MOST_COLOURS],
    count: usize,
    /// By [`cell`], the colour that stands for its neighbourhood.
    known: Vec<Option<u8>>,
}

impl Palette {
    pub fn new(first: [u8; 3]) -> Self {
        Palette { colours: [first; MOST_COLOURS], count: 1, known: vec![None; 1 << 15] }
    }

    pub fn bytes(&self) -> &[u8] {
        self.colours[..self.count].as_flattened()
    }

    pub fn colour(&self, index: u8) -> [u8; 3] {
        self.colours[usize::from(index)]
    }

    /// An ink's own entry, for as long as there is room.
    pub fn exact(&mut self, rgb: [u8; 3]) -> u8 {
        let remembered = self.known[cell(rgb)];
        remembered
            .filter(|&index| self.colours[usize::from(index)] == rgb)
            .unwrap_or_else(|| self.choose(rgb, 0, MOST_COLOURS))
    }

    #[inline(always)]
    pub fn blend(&mut self, under: u8, over: [u8; 3], opacity: u8) -> u8 {
        let rgb = blend(self.colours[usize::from(under)], over, opacity);
        match self.known[cell(rgb)] {
            Some(index) => index,
            None => self.choose(rgb, self.tolerance(), MOST_WITH_BLENDS),
        }
    }

    /// How far off a blend may be. It grows as the palette fills, so that late colours find room.
    fn tolerance(&self) -> i32 {
        let per_channel = 8 + (self.count * self.count / 4000) as i32;
        distance([0; 3], [1; 3]) * per_channel * per_channel
    }

    #[cold]
    fn choose(&mut self, rgb: [u8; 3], tolerance: i32, room: usize) -> u8 {
        // With the index in the low byte, a plain minimum finds the nearest.
        let ranked = self.colours[..self.count].iter().zip(0..);
        let best =
            ranked.fold(i32::MAX, |best, (&c, index)| best.min(distance(c, rgb) << 8 | index));
        let mut index = best as u8;
        if best >> 8 > tolerance && self.count < room {
            index = self.count as u8;
            self.colours[self.count] = rgb;
            self.count += 1;
        }
        self.known[cell(rgb)] = Some(index);
        index
    }
}

/// The top five bits of each channel.
#[inline(always)]
fn cell([red, green, blue]: [u8; 3]) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}

/// Squared, and weighted against a change of hue, which shows more than a change of shade.
#[inline(always)]
fn distance(a: [u8; 3], b: [u8; 3]) -> i32 {
    let apart = |channel: usize| i32::from(a[channel]) - i32::from(b[channel]);
    let (red, green, blue) = (apart(0), apart(1), apart(2));
    let hue = 2 * (red - green) * (red - green) + (blue - green) * (blue - green);
    2 * red * red + 4 * green * green + blue * blue + 2 * hue
}
