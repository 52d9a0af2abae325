//! Powers, roots and logarithms, by way of a value's prime factors.

use super::{
    exact::{MAX_BITS, MAX_RADICAND, Made, Miss, ROOT_OF_WHOLE, Value, gcd},
    limits::SizeLimits,
    radical::{PRIMES, Radical, SIXTEENTHS},
};

/// The powers of each small prime. Those too large for a value are `u64::MAX`.
static PRIME_POWERS: [[u64; MAX_BITS as usize]; PRIMES.len()] = {
    let mut table = [[0; MAX_BITS as usize]; PRIMES.len()];
    let mut cell = 0;
    while cell < PRIMES.len() * MAX_BITS as usize {
        let (index, exponent) = (cell % PRIMES.len(), cell / PRIMES.len());
        table[index][exponent] = PRIMES[index].saturating_pow(exponent as u32);
        cell += 1;
    }
    table
};

/// An exponent: a small fraction in lowest terms, never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solve::search) struct Ratio {
    top: i32,
    bottom: i32,
}

impl Ratio {
    /// `None` unless some base, under enough square roots, gives a value that fits.
    pub fn of(value: Value) -> Option<Self> {
        let (top, bottom) = value.as_fraction()?;
        let is_usable = |n: u64| (1..1 << 16).contains(&n) && n >> n.trailing_zeros() < 64;
        (is_usable(top.unsigned_abs()) && is_usable(bottom))
            .then_some(Self { top: top as i32, bottom: bottom as i32 })
    }

    pub fn negated(self) -> Self {
        Self { top: -self.top, ..self }
    }

    pub fn reciprocal(self) -> Self {
        Self { top: self.bottom * self.top.signum(), bottom: self.top.abs() }
    }

    pub fn halved(self, times: u8) -> Self {
        let cancelled = self.top.trailing_zeros().min(times.into());
        Self { top: self.top >> cancelled, bottom: self.bottom << (u32::from(times) - cancelled) }
    }

    /// Whether this power of a negative number is negative; `None` unless it is a whole power.
    pub fn keeps_sign(self) -> Option<bool> {
        (self.bottom == 1).then_some(self.top % 2 != 0)
    }
}

/// A positive fraction that is no perfect power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::solve::search) struct Base {
    /// The exponent of each small prime.
    smooth: [i16; PRIMES.len()],
    /// What is left of the numerator and of the denominator is these, squared `squarings` times.
    rough: [u64; 2],
    squarings: u32,
}

/// The size of a value other than 0, 1 and -1, as a power of a [`Base`].
#[derive(Clone, Copy, Debug)]
pub(in crate::solve::search) struct Power {
    pub base: Base,
    sixteenths: i32,
    /// The powers of the base, in sixteenths, that might be within the limits.
    range: ExponentRange,
}

#[derive(Clone, Copy, Debug)]
struct ExponentRange {
    /// The ends of the range of whole exponents.
    lowest: i32,
    highest: i32,
    /// The largest size of any other exponent.
    irrational: u32,
    /// An exponent must be a multiple of two to this power, or roots would nest too deeply.
    min_twos: u32,
}

impl ExponentRange {
    fn of(base: &Base, limits: &SizeLimits) -> Self {
        let [top, bottom] = base.bits();
        let most = |bits: u32| (bits as f32 * SIXTEENTHS as f32 / (top + bottom)) as i32 + 1;
        let end = |denominator_bits: f32| {
            most(if denominator_bits == 0.0 { limits.whole_bits } else { limits.fraction_bits })
        };
        let rough_depth = base.squarings + u32::from(limits.has_large_roots);
        let depth =
            limits.root_depth.min(if base.rough == [1, 1] { u32::MAX } else { rough_depth });
        Self {
            lowest: -end(top),
            highest: end(bottom),
            irrational: most(limits.root_bits) as u32,
            min_twos: SIXTEENTHS.ilog2() - depth,
        }
    }

    #[inline]
    fn holds(&self, sixteenths: i32) -> bool {
        if sixteenths % SIXTEENTHS == 0 {
            (self.lowest..=self.highest).contains(&sixteenths)
        } else {
            sixteenths.trailing_zeros() >= self.min_twos
                && sixteenths.unsigned_abs() <= self.irrational
        }
    }
}

impl Power {
    /// `limits` are those of the powers that will be asked of it.
    pub fn of(value: Value, limits: &SizeLimits) -> Option<Self> {
        if value.top == 0 || value.unit != 0 {
            let square = Self::of(value.radicand().and(value.squared().ok())?, limits)?;
            let sixteenths = square.sixteenths;
            return (sixteenths % 2 == 0).then_some(Self { sixteenths: sixteenths / 2, ..square });
        }
        let (smooth, mut rough) = split_smooth(value);
        let sizes = smooth.iter().map(|one| u64::from(one.unsigned_abs()));
        let is_simple =
            value.radical == Radical::NONE && sizes.clone().any(|size| size == SIXTEENTHS as u64);
        let mut degree = if is_simple { SIXTEENTHS as u64 } else { sizes.fold(0, gcd) };
        let mut squarings = 0;
        if rough != [1, 1] {
            let sixteenths = reduce(&mut rough, degree) * SIXTEENTHS as u64;
            degree = if is_simple { degree } else { gcd(degree, sixteenths) };
            let surplus = (sixteenths / degree) as u32;
            squarings = surplus.trailing_zeros();
            rough = rough.map(|part| part.pow(surplus >> squarings));
        }
        let degree = i32::try_from(degree).ok().filter(|&degree| degree != 0)?;
        let mut base = Base {
            smooth: smooth
                .map(|one| if is_simple { one / SIXTEENTHS } else { one / degree } as i16),
            rough,
            squarings,
        };
        // Any one rule would do, so long as a number and its reciprocal get the same base.
        let leading = base.smooth.into_iter().find(|&exponent| exponent != 0);
        let flips = leading.map_or(rough[0] < rough[1], |exponent| exponent < 0);
        if flips {
            base = Base {
                smooth: base.smooth.map(|one| -one),
                rough: [rough[1], rough[0]],
                squarings,
            };
        }
        let sixteenths = if flips { -degree } else { degree };
        Some(Self { base, sixteenths, range: ExponentRange::of(&base, limits) })
    }

    /// The size of this to the power of `exponent`, after each number of square roots up to
    /// `max_roots` that leaves a value which might fit; with that number.
    #[inline]
    pub fn raised(&self, exponent: Ratio, max_roots: u8) -> impl Iterator<Item = (u8, Value)> {
        let scaled = self.sixteenths * exponent.top;
        let sixteenths = scaled / exponent.bottom;
        let halvings = sixteenths.trailing_zeros().min(max_roots.into()) as u8;
        let count = if scaled % exponent.bottom == 0 { halvings + 1 } else { 0 };
        (0..count).filter_map(move |roots| Some((roots, self.base_to(sixteenths >> roots)?)))
    }

    /// Each positive base that gives this when raised to `exponent` after some square roots, up to
    /// `max_roots`; with their number.
    #[inline]
    pub fn bases_for(&self, exponent: Ratio, max_roots: u8) -> impl Iterator<Item = (u8, Value)> {
        let (scaled, twos) = (self.sixteenths * exponent.bottom, exponent.top.trailing_zeros());
        let odd = exponent.top >> twos;
        let count = if scaled % odd == 0 { max_roots + 1 } else { 0 };
        let fewest = twos.saturating_sub(scaled.trailing_zeros()) as u8;
        (fewest..count).filter_map(move |roots| {
            let sixteenths = i32::try_from(i64::from(scaled / odd) << roots >> twos).ok()?;
            Some((roots, self.base_to(sixteenths)?))
        })
    }

    #[inline]
    fn base_to(&self, sixteenths: i32) -> Option<Value> {
        self.range.holds(sixteenths).then(|| self.base.raised(sixteenths))?
    }

    /// The exponent to which `base` must be raised to give this.
    pub fn log(&self, base: &Self) -> Made {
        if self.base != base.base {
            return Err(Miss::OutOfBounds);
        }
        let top = self.sixteenths * base.sixteenths.signum();
        Value::fraction(top.into(), base.sixteenths.unsigned_abs().into())
    }
}

impl Base {
    /// The base-two logarithms of its numerator and denominator, or a little less.
    fn bits(&self) -> [f32; 2] {
        const LOGARITHMS: [f32; PRIMES.len()] = [1.0, 1.58, 2.32, 2.8, 3.45, 3.7, 4.08, 4.24];
        let mut bits = self.rough.map(|part| (part.ilog2() << self.squarings) as f32);
        for (&exponent, logarithm) in self.smooth.iter().zip(LOGARITHMS) {
            bits[0] += f32::from(exponent.max(0)) * logarithm;
            bits[1] -= f32::from(exponent.min(0)) * logarithm;
        }
        bits
    }

    fn raised(&self, sixteenths: i32) -> Option<Value> {
        let (mut parts, mut radical) = ([1u64; 2], Radical::NONE);
        let mut unit = 0;
        let mut multiply = |power: u64, exponent: i32| {
            let part = &mut parts[usize::from(exponent < 0)];
            *part = part.checked_mul(power)?;
            Some(())
        };
        if self.rough != [1, 1] {
            let sixteenths = sixteenths << self.squarings;
            let exponent = sixteenths.div_euclid(SIXTEENTHS);
            match sixteenths.rem_euclid(SIXTEENTHS) {
                0 => {}
                // √(a/b) is √(ab)/b.
                half if half == SIXTEENTHS / 2 => {
                    unit = root_unit(self.rough[0].checked_mul(self.rough[1])?)?;
                    multiply(self.rough[1], -1)?;
                }
                _ => return None,
            }
            multiply(self.rough[0].checked_pow(exponent.unsigned_abs())?, exponent)?;
            multiply(self.rough[1].checked_pow(exponent.unsigned_abs())?, -exponent)?;
        }
        for (index, &own) in self.smooth.iter().enumerate() {
            let exponent = i32::from(own) * sixteenths;
            let whole = exponent.div_euclid(SIXTEENTHS);
            multiply(*PRIME_POWERS[index].get(whole.unsigned_abs() as usize)?, whole)?;
            radical = radical.with(index, exponent.rem_euclid(SIXTEENTHS));
        }
        let common = if unit == 0 { 1 } else { gcd(parts[0], parts[1]) };
        let [top, bottom] = if common == 1 { parts } else { parts.map(|part| part / common) };
        Value { radical, unit, ..Value::ONE }.with_fraction(top.into(), bottom.into()).ok()
    }
}

/// The unit for the square root of `n`, which has no small primes and is no square.
fn root_unit(n: u64) -> Option<u16> {
    u16::try_from(n).ok().filter(|&n| n <= MAX_RADICAND).map(|n| n | ROOT_OF_WHOLE)
}

/// The square root of a positive value, if a value can hold it.
pub(super) fn sqrt(value: Value, limits: &SizeLimits) -> Option<Value> {
    if value.unit != 0 {
        return None;
    }
    let (smooth, [top, bottom]) = split_smooth(value);
    let (top, bottom, unit) = match exact_sqrt(top).and_then(|top| Some((top, exact_sqrt(bottom)?)))
    {
        Some((top, bottom)) => (top, bottom, 0),
        None if limits.has_large_roots => (1, bottom, root_unit(top.checked_mul(bottom)?)?),
        None => return None,
    };
    if smooth.iter().any(|sixteenths| sixteenths % 2 != 0) {
        return None;
    }
    let halves = smooth.map(|sixteenths| (sixteenths / 2) as i16);
    let smooth_root = Base { smooth: halves, rough: [1, 1], squarings: 0 }.raised(1)?;
    smooth_root.scaled(top as i64, bottom).ok().map(|root| Value { unit, ..root })
}

pub(super) fn exact_sqrt(n: u64) -> Option<u64> {
    let root = ((n as f64).sqrt() + 0.5) as u64;
    (root * root == n).then_some(root)
}

/// The exponent of each small prime, in sixteenths, and the rest of the numerator and denominator.
fn split_smooth(value: Value) -> ([i32; PRIMES.len()], [u64; 2]) {
    let mut rough = [value.top.unsigned_abs(), value.bottom];
    let (above, below) = (strip(&mut rough[0]), strip(&mut rough[1]));
    let exponent =
        |index: usize| (above[index] - below[index]) * SIXTEENTHS + value.radical.exponent(index);
    (std::array::from_fn(exponent), rough)
}

/// Divides the small primes out of `n`, and counts them.
fn strip(n: &mut u64) -> [i32; PRIMES.len()] {
    fn count<const PRIME: u64>(n: &mut u64) -> i32 {
        let mut times = 0;
        while n.is_multiple_of(PRIME) {
            *n /= PRIME;
            times += 1;
        }
        times
    }
    let twos = n.trailing_zeros();
    *n >>= twos;
    // Division by a constant compiles to a multiplication.
    [
        twos as i32,
        count::<{ PRIMES[1] }>(n),
        count::<{ PRIMES[2] }>(n),
        count::<{ PRIMES[3] }>(n),
        count::<{ PRIMES[4] }>(n),
        count::<{ PRIMES[5] }>(n),
        count::<{ PRIMES[6] }>(n),
        count::<{ PRIMES[7] }>(n),
    ]
}

/// Takes every exact square root of both `parts`, and every odd root that the small primes, whose
/// exponents are multiples of `smooth_degree`, would also bear.
/// Gives the power that restores them.
fn reduce(parts: &mut [u64; 2], smooth_degree: u64) -> u64 {
    /// The first prime that is not in `PRIMES`.
    const LEAST_ROUGH: u64 = 23;
    let mut power = 1;
    for degree in [2u32, 3, 5, 7, 11, 13] {
        let exact_root = |n: u64| {
            let root = match degree {
                _ if n < LEAST_ROUGH.pow(degree) => 1,
                2 => return exact_sqrt(n),
                _ => (n as f64).powf(f64::from(degree).recip()).round() as u64,
            };
            (root.checked_pow(degree) == Some(n)).then_some(root)
        };
        while (degree == 2 || smooth_degree.is_multiple_of(degree.into()))
            && let Some(top) = exact_root(parts[0])
            && let Some(bottom) = exact_root(parts[1])
        {
            *parts = [top, bottom];
            power *= u64::from(degree);
        }
    }
    power
}
