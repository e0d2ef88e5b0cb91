//! Room for many numbers.
//!
//! The first touch of each 4 kB page of fresh memory stops the program, which costs more than most
//! loops spend on that page. Linux hands out pages of 2 MB instead, but only when asked.

use std::fmt;
use std::ops::{Deref, DerefMut};

/// The numbers in a cache line. A vector that straddles two lines is slower to read.
const LINE: usize = 8;

/// A slice of doubles that starts at a cache line, and lies in huge pages if it is large.
pub(crate) struct Buffer {
    memory: Memory,
    length: usize,
}

enum Memory {
    Heap {
        numbers: Vec<f64>,
        start: usize,
    },
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut),
}

impl Buffer {
    pub fn of(values: &[f64]) -> Self {
        let mut copy = Self::zeros(values.len());
        copy.copy_from_slice(values);
        copy
    }

    pub fn zeros(length: usize) -> Self {
        #[cfg(target_os = "linux")]
        if let Some(pages) = huge_pages(length * size_of::<f64>()) {
            return Self { memory: Memory::Mapped(pages), length };
        }
        let numbers = vec![0.0; length + LINE];
        let start = numbers.as_ptr().align_offset(LINE * size_of::<f64>()) % LINE;
        Self { memory: Memory::Heap { numbers, start }, length }
    }
}

#[cfg(target_os = "linux")]
fn huge_pages(bytes: usize) -> Option<memmap2::MmapMut> {
    const PAGE: usize = 1 << 21;
    if bytes < 2 * PAGE {
        return None;
    }
    let pages = memmap2::MmapMut::map_anon(bytes.next_multiple_of(PAGE)).ok()?;
    // A kernel without huge pages refuses the advice, and the small ones serve.
    pages.advise(memmap2::Advice::HugePage).ok();
    Some(pages)
}

impl Deref for Buffer {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        match &self.memory {
            Memory::Heap { numbers, start } => &numbers[*start..][..self.length],
            #[cfg(target_os = "linux")]
            Memory::Mapped(pages) => &pulp::bytemuck::cast_slice(pages)[..self.length],
        }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f64] {
        match &mut self.memory {
            Memory::Heap { numbers, start } => &mut numbers[*start..][..self.length],
            #[cfg(target_os = "linux")]
            Memory::Mapped(pages) => &mut pulp::bytemuck::cast_slice_mut(pages)[..self.length],
        }
    }
}

impl Clone for Buffer {
    fn clone(&self) -> Self {
        Self::of(self)
    }
}

impl PartialEq for Buffer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_starts_as_zeros_and_its_copy_is_its_own() {
        for length in [1, 1000, 1_000_001] {
            let mut buffer = Buffer::zeros(length);
            assert!(*buffer == vec![0.0; length]);
            buffer[length - 1] = 1.0;
            let mut copy = buffer.clone();
            assert!(copy == buffer && copy.as_ptr().addr().is_multiple_of(64));
            copy[0] = 2.0;
            assert!(copy != buffer);
        }
        assert_eq!(format!("{:?}", Buffer::of(&[1.0, 2.5])), "[1.0, 2.5]");
    }
}
