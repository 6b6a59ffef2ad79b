//! Vector instructions, chosen when the program runs.
//!
//! A kernel is written once against [`Lanes`], and [`Isa::run`] compiles it for each instruction
//! set. Everything between `run` and the intrinsics must be `#[inline(always)]`.

#![allow(unsafe_code)]

/// One register of `f32`. A value of the implementing type proves that the processor has it.
pub(crate) trait Lanes: Copy {
    /// The floats in a register.
    const WIDTH: usize;
    /// The values in each 32-bit cell that [`Lanes::pack`] writes.
    const PACKED: usize = 1;
    type Register: Copy;

    fn splat(self, value: f32) -> Self::Register;
    /// # Safety
    /// `from` must point at `WIDTH` floats.
    #[inline(always)]
    unsafe fn load(self, from: *const f32) -> Self::Register {
        // SAFETY: a register is `WIDTH` floats, and any bits are valid.
        unsafe { from.cast::<Self::Register>().read_unaligned() }
    }
    /// # Safety
    /// `to` must point at `WIDTH` writable floats.
    #[inline(always)]
    unsafe fn store(self, to: *mut f32, value: Self::Register) {
        // SAFETY: as above.
        unsafe { to.cast::<Self::Register>().write_unaligned(value) }
    }
    /// `a * b + sum`.
    fn mul_add(self, a: Self::Register, b: Self::Register, sum: Self::Register) -> Self::Register;
    fn total(self, value: Self::Register) -> f32;
    /// One bit for each lane in which `a >= b`.
    fn at_least(self, a: Self::Register, b: Self::Register) -> u32;

    /// Writes `values * scale` as cells for [`Lanes::mul_add_packed`].
    #[inline(always)]
    fn pack(self, values: &[f32], scale: f32, cells: &mut [f32]) {
        for (cell, value) in cells.iter_mut().zip(values) {
            *cell = value * scale;
        }
    }
    /// Adds the product of each lane's cells to `sum`.
    #[inline(always)]
    fn mul_add_packed(
        self,
        a: Self::Register,
        b: Self::Register,
        sum: Self::Register,
    ) -> Self::Register {
        self.mul_add(a, b, sum)
    }

    #[inline(always)]
    fn dot(self, a: &[f32], b: &[f32]) -> f32 {
        let mut sum = self.splat(0.0);
        let (a, b) = (a.chunks_exact(Self::WIDTH), b.chunks_exact(Self::WIDTH));
        let rest: f32 = a.remainder().iter().zip(b.remainder()).map(|(a, b)| a * b).sum();
        for (a, b) in a.zip(b) {
            // SAFETY: each chunk is `WIDTH` long.
            sum = unsafe { self.mul_add(self.load(a.as_ptr()), self.load(b.as_ptr()), sum) };
        }
        self.total(sum) + rest
    }
}

/// Work that can run on any [`Lanes`].
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Isa(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx512Bf16,
}

impl Isa {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            (Level::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx2, is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512, is_x86_feature_detected!("avx512f")),
            #[cfg(target_arch = "x86_64")]
            (Level::Avx512Bf16, is_x86_feature_detected!("avx512bf16")),
        ]
        .into_iter()
        .filter_map(|(level, present)| present.then_some(Self(level)))
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: an `Isa` is only made for a level whose features were detected.
        match self.0 {
            Level::Portable => kernel.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::on_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::on_avx512(kernel) },
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Bf16 => unsafe { x86::on_avx512_bf16(kernel) },
        }
    }
}

/// Four floats, which the compiler maps to SSE2 or NEON.
#[derive(Clone, Copy)]
struct Portable;

impl Lanes for Portable {
    const WIDTH: usize = 4;
    type Register = [f32; 4];

    #[inline(always)]
    fn splat(self, value: f32) -> [f32; 4] {
        [value; 4]
    }
    #[inline(always)]
    fn mul_add(self, a: [f32; 4], b: [f32; 4], sum: [f32; 4]) -> [f32; 4] {
        std::array::from_fn(|lane| a[lane] * b[lane] + sum[lane])
    }
    #[inline(always)]
    fn total(self, [a, b, c, d]: [f32; 4]) -> f32 {
        (a + c) + (b + d)
    }
    #[inline(always)]
    fn at_least(self, a: [f32; 4], b: [f32; 4]) -> u32 {
        (0..4).map(|lane| u32::from(a[lane] >= b[lane]) << lane).sum()
    }
}

/// The lane types are made only inside the functions that enable their features, which makes
/// each intrinsic below safe to call.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Kernel, Lanes};

    #[target_feature(enable = "avx2,fma")]
    pub fn on_avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2)
    }

    #[target_feature(enable = "avx512f")]
    pub fn on_avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx512::<false>)
    }

    #[target_feature(enable = "avx512f,avx512bf16")]
    pub fn on_avx512_bf16<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx512::<true>)
    }

    #[derive(Clone, Copy)]
    struct Avx2;

    impl Lanes for Avx2 {
        const WIDTH: usize = 8;
        type Register = __m256;

        #[inline(always)]
        fn splat(self, value: f32) -> __m256 {
            unsafe { _mm256_set1_ps(value) }
        }
        #[inline(always)]
        fn mul_add(self, a: __m256, b: __m256, sum: __m256) -> __m256 {
            unsafe { _mm256_fmadd_ps(a, b, sum) }
        }
        #[inline(always)]
        fn total(self, value: __m256) -> f32 {
            unsafe {
                let four =
                    _mm_add_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps::<1>(value));
                let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
                _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
            }
        }
        #[inline(always)]
        fn at_least(self, a: __m256, b: __m256) -> u32 {
            unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GE_OQ>(a, b)) as u32 }
        }
    }

    /// With `BF16`, a packed cell holds two bfloat16, and products run twice as fast.
    #[derive(Clone, Copy)]
    struct Avx512<const BF16: bool>;

    impl<const BF16: bool> Lanes for Avx512<BF16> {
        const WIDTH: usize = 16;
        const PACKED: usize = if BF16 { 2 } else { 1 };
        type Register = __m512;

        #[inline(always)]
        fn splat(self, value: f32) -> __m512 {
            unsafe { _mm512_set1_ps(value) }
        }
        #[inline(always)]
        fn mul_add(self, a: __m512, b: __m512, sum: __m512) -> __m512 {
            unsafe { _mm512_fmadd_ps(a, b, sum) }
        }
        #[inline(always)]
        fn total(self, value: __m512) -> f32 {
            unsafe { _mm512_reduce_add_ps(value) }
        }
        #[inline(always)]
        fn at_least(self, a: __m512, b: __m512) -> u32 {
            unsafe { _mm512_cmp_ps_mask::<_CMP_GE_OQ>(a, b).into() }
        }
        #[inline(always)]
        fn pack(self, values: &[f32], scale: f32, cells: &mut [f32]) {
            let first = |count: usize| ((1_u64 << count) - 1) as u32;
            for (values, cells) in values.chunks(16 * Self::PACKED).zip(cells.chunks_mut(16)) {
                let (present, from) = (first(values.len()), values.as_ptr());
                // SAFETY: the masks keep each access inside its slice.
                unsafe {
                    let scale = _mm512_set1_ps(scale);
                    let mut packed =
                        _mm512_mul_ps(_mm512_maskz_loadu_ps(present as u16, from), scale);
                    if BF16 {
                        let high =
                            _mm512_maskz_loadu_ps((present >> 16) as u16, from.wrapping_add(16));
                        let pairs = _mm512_cvtne2ps_pbh(_mm512_mul_ps(high, scale), packed);
                        packed = transmute::<__m512bh, __m512>(pairs);
                    }
                    _mm512_mask_storeu_ps(cells.as_mut_ptr(), first(cells.len()) as u16, packed);
                }
            }
        }
        #[inline(always)]
        fn mul_add_packed(self, a: __m512, b: __m512, sum: __m512) -> __m512 {
            if !BF16 {
                return self.mul_add(a, b, sum);
            }
            unsafe {
                _mm512_dpbf16_ps(
                    sum,
                    transmute::<__m512, __m512bh>(a),
                    transmute::<__m512, __m512bh>(b),
                )
            }
        }
    }
}

/// Floats that start on a cache line, so that no register straddles two.
pub(crate) struct Aligned {
    values: Vec<f32>,
    start: usize,
}

impl Aligned {
    /// The floats in a cache line, and in the widest register.
    pub const LINE: usize = 16;

    /// Zeros, or `None` if memory is short.
    pub fn try_zeros(length: usize) -> Option<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(length.checked_add(Self::LINE)?).ok()?;
        Some(Self::within(values, length))
    }

    pub fn zeros(length: usize) -> Self {
        Self::within(Vec::with_capacity(length + Self::LINE), length)
    }

    fn within(mut values: Vec<f32>, length: usize) -> Self {
        let start = values.as_ptr().addr().wrapping_neg() / 4 % Self::LINE;
        values.resize(start + length, 0.0);
        Self { values, start }
    }
}

impl std::ops::Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[self.start..]
    }
}

impl std::ops::DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }
}
