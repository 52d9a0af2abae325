//! The numbers that trade time against completeness, each with its reason.
//!
//! None of them can make a verdict false: whatever one leaves out is recorded as an omission, and
//! then no proof is claimed. docs/performance.md has the figures that they were tuned on.

use super::value::SizeLimits;

// The bounds of each effort.

/// The sizes of values, and the most pairs for the tables of one number of pieces.
pub const EFFORTS: [(SizeLimits, usize); 4] = [
    (RATIONAL_LIMITS, 300_000),
    (DEFAULT_LIMITS, 4_000_000),
    (THOROUGH_LIMITS, 12_000_000),
    (SizeLimits::WIDEST, 40_000_000),
];

/// Small fractions make nearly all answers of five pieces or more.
const RATIONAL_LIMITS: SizeLimits = SizeLimits {
    whole_bits: 26,
    fraction_bits: 20,
    root_bits: 0,
    root_depth: 0,
    multiple_bits: 0,
    factorial: 0,
    has_large_roots: false,
};

/// Enough for every sound answer in the published lists for four 4s.
const DEFAULT_LIMITS: SizeLimits = SizeLimits {
    whole_bits: 62,
    fraction_bits: 40,
    root_bits: 24,
    root_depth: 3,
    multiple_bits: 20,
    factorial: 1000,
    has_large_roots: false,
};

/// For each effort, the sizes where any number of pieces may be spent. Tchisla records need larger
/// roots and `(7!)!`; the last four need `√((4!)!)` and `√103`.
pub const REPEATED_LIMITS: [SizeLimits; EFFORTS.len()] = [
    RATIONAL_LIMITS,
    SizeLimits { root_bits: 40, factorial: 5040, ..DEFAULT_LIMITS },
    SizeLimits { has_large_roots: true, ..THOROUGH_LIMITS },
    SizeLimits::WIDEST,
];

/// About all that a value can hold, short of the fractions that would fill every table.
const THOROUGH_LIMITS: SizeLimits = SizeLimits {
    fraction_bits: 62,
    root_bits: 48,
    multiple_bits: 32,
    has_large_roots: false,
    ..SizeLimits::WIDEST
};

// Which bounds are tried, and in what order.

/// Up to this many pieces, a search is quick whatever its bounds.
pub const FEW_PIECES: usize = 4;

/// Negative values make tables four times the work, and seldom save more than a comma. Up to this
/// many operators, small puzzles can afford them.
pub const MAX_OPERATORS_WITH_NEGATIVES: usize = 10;

/// From this many pieces, even the bounds of effort 1 are slow to give a first answer, so a pass
/// with smaller tables goes first.
pub const MANY_PIECES: usize = 8;

/// The same for pieces that stay in order, which can be split in far fewer ways.
pub const MANY_PIECES_IN_ORDER: usize = 11;

/// The same for operators, from three pieces.
pub const MANY_OPERATORS: usize = 18;

/// The pairs of that first pass, times the square of the number of pieces.
pub const FIRST_PASS_WORK: usize = 1_000_000;

/// A long row of pieces in order is searched first for answers that are at most this much longer
/// than the row. Of the `sequential` targets, 87 in 100 fall to the first, and all but 40 to the second.
pub const LENGTH_MARGINS: [usize; 2] = [7, 9];

/// Those searches pair only short parts, and so do well with one part in this many of the pairs.
pub const SHORT_PAIRS_SHARE: usize = 2;

/// With this many different pieces, and [`MANY_PIECES`] in all, a bag can be split in thousands of
/// ways. A pass that keeps the pieces in order then gives a first answer much sooner.
pub const MANY_KINDS: usize = 6;

/// For more targets than this, all of at most [`BULK_BITS`], wide bounds take several times as
/// long as narrow ones for a few more answers in a thousand.
pub const BULK_TARGETS: usize = 1001;
pub const BULK_BITS: usize = 16;

// The engine.

/// The most square roots to fuse with a power. Ten bring 2^10 times the largest value within reach.
pub const MAX_FUSED_ROOTS: u8 = 10;

/// Looking a pair up by its residues costs about a thousandth of storing what it makes.
pub const LOOKUPS_PER_STORED_PAIR: usize = 1024;

/// A pair of whole numbers under a bit operator, in lookups by residue.
pub const WHOLE_OPERATION_COST: usize = 4;

/// A pair of values under an operator that a rule file defines, in lookups by residue.
pub const DEFINED_OPERATION_COST: usize = 64;

/// Factoring a value, in tries of one exponent.
pub const FACTORING_COST: usize = 12;

/// In `0*x` and `1^x` any x will do, so the cheapest few find the cheapest use.
pub const TRIVIAL_PARTNERS: usize = 8;

/// Each of those is a different answer, though, and a listing tries this many.
pub const LISTED_TRIVIAL_PARTNERS: usize = 10_000;

/// Tables of this many pairs take a few milliseconds, so they are built even when they could be
/// done without.
pub const NEGLIGIBLE_PAIRS: usize = 20_000;

/// The most pairs in the full tables that make a listing complete.
pub const LISTING_PAIRS: usize = 50_000;

/// The most pairs in tables that are built only for the sake of a proof: about a second's work.
pub const PROOF_PAIRS: usize = 4_000_000;

/// The fewest and the most orders of digits to try in one number. The first is every order of five.
pub const MIN_DIGIT_ORDERS: usize = 120;
pub const MAX_DIGIT_ORDERS: usize = 400_000;

/// Once tables hold more than one part in this many of the memory allowed, those of other levels
/// are dropped.
pub const CACHE_SHARE: usize = 8;

// Nearest values.

/// How many whole numbers on each side of a missed target are searched for as targets; and how
/// many more, under rules in which the nearest value counts.
pub const NEIGHBOUR_RADII: [usize; 2] = [3, 24];

/// With more such neighbours than this, their search would outlast that of the targets.
pub const MAX_NEIGHBOURS: usize = 48;

/// Finite puzzles of up to this many pieces, such as Countdown, get the very nearest values. Full
/// tables of seven pieces would take a minute.
pub const MAX_EXACT_NEAREST_PIECES: usize = 6;

/// Larger finite puzzles get them too if their tables take no more pairs than this.
pub const NEAREST_PAIRS: usize = 20_000;

// Threads.

/// The steps in one task: enough to hide the cost of handing it to a thread.
pub const STEPS_PER_TASK: usize = 1 << 12;

/// The entries that a thread gathers before it takes a lock: few enough to stay in its cache.
pub const BATCH: usize = 2048;

/// A set that threads fill has one shard for this many offers, up to [`MAX_SHARDS`], so that they
/// seldom want the same one.
pub const OFFERS_PER_SHARD: usize = 1 << 14;
pub const MAX_SHARDS: usize = 64;
