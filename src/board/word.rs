//! Positions as the search stores them: in the narrowest machine word that holds the board.

use std::ops::{BitAnd, BitOr, BitXor};

use super::Holes;

/// A set of holes in one integer: hole `i` is bit `i`.
pub(crate) trait Word:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + 'static
{
    const EMPTY: Self;

    /// The same set, whose holes must fit.
    fn from_holes(holes: Holes) -> Self;

    fn holes(self) -> Holes;

    fn pegs(self) -> u32;

    /// The first eight holes, and the rest moved down to take their place.
    fn split_byte(self) -> (u8, Self);

    /// Eight holes to a byte, from the first.
    fn bytes(self) -> impl AsRef<[u8]> + Copy;

    /// The bits, stirred so that each affects all the others.
    fn mixed(self) -> u64;
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            lowest
        },
    )
}

/// 2^64 over the golden ratio.
const STIRRER: u128 = 0x9E37_79B9_7F4A_7C15;

#[inline(always)]
fn stir(bits: u64) -> u64 {
    let product = u128::from(bits) * STIRRER;
    product as u64 ^ (product >> 64) as u64
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const EMPTY: $word = 0;

            #[inline(always)]
            fn from_holes(holes: Holes) -> $word {
                <$word>::try_from(holes.0).expect("the word is as wide as the board")
            }

            #[inline(always)]
            fn holes(self) -> Holes {
                Holes(self.into())
            }

            #[inline(always)]
            fn pegs(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn split_byte(self) -> (u8, $word) {
                (self as u8, self >> u8::BITS)
            }

            #[inline(always)]
            fn bytes(self) -> impl AsRef<[u8]> + Copy {
                self.to_le_bytes()
            }

            #[inline(always)]
            fn mixed(self) -> u64 {
                let high = (self.holes().0 >> u64::BITS) as u64;
                stir(self as u64 ^ stir(high))
            }
        }
    };
}

word!(u64);
word!(u128);
