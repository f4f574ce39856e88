//! Macros for the files that each wrap a register in a `Vector`, which only their `try_run` hands out.

/// For intrinsics that touch no memory.
macro_rules! detected {
    ($call:expr) => {
        // SAFETY: a `Vector` is used only under `try_run`, which has detected the features.
        unsafe { $call }
    };
}

/// Implements these operators, the two shifts, and `Not`, for lanes of this type.
macro_rules! operators {
    ($word:ty; $($operator:ident $method:ident $intrinsic:ident),*; $($shift:ident $by:ident $shifter:ident),*) => {
        $(impl $operator for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(detected!($intrinsic(self.0, other.0)))
            }
        })*

        $(impl $shift for Vector {
            type Output = Self;

            /// Unless it knows that the counts are below the width, the compiler adds several instructions for those that are not.
            #[inline(always)]
            fn $by(self, counts: Self) -> Self {
                Self(detected!($shifter(self.0, counts.bitand(u64::from(<$word>::BITS).wrapping_sub(1).into()).0)))
            }
        })*

        impl Not for Vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ u64::MAX.into()
            }
        }
    };
}
