use metagine_core::{IVec2, ivec2};

/// The whole-pixel offsets that a straight motion passes through, one step across or down at a time. A diagonal step
/// would let a shot slip between two pixels that meet at a corner.
#[derive(Clone, Copy)]
pub(super) struct Staircase {
    /// How many steps there are on each axis, and which way they go.
    total: IVec2,
    signs: IVec2,
    taken: IVec2,
    /// Not above zero when the line reaches the next column no later than the next row.
    error: i32,
    /// Whether the last step went across.
    across: bool,
}

impl Staircase {
    /// The staircase of `motion` after `steps` steps, which is at least one.
    #[inline(always)]
    pub(super) fn new(motion: IVec2, steps: i32) -> Self {
        let (total, signs) = (motion.abs(), motion.signum());
        let mut stairs = Self { total, signs, taken: IVec2::ZERO, error: total.y - total.x, across: false };
        if steps > 1 {
            // The error stays in (-2 * across, 2 * down], and only one split of the steps puts it there.
            let (across, down, steps) = (i64::from(total.x), i64::from(total.y), i64::from(steps - 1));
            let x = (down + (2 * steps + 1) * across) / (2 * (across + down));
            stairs.taken = ivec2(x as i32, (steps - x) as i32);
            stairs.error = ((2 * x + 1) * down - (2 * (steps - x) + 1) * across) as i32;
        }
        stairs.step();
        stairs
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.across = self.error <= 0;
        self.taken += ivec2(self.across.into(), (!self.across).into());
        self.error += 2 * std::hint::select_unpredictable(self.across, self.total.y, -self.total.x);
    }

    #[inline(always)]
    pub(super) fn shift(&self) -> IVec2 {
        self.taken * self.signs
    }

    /// The share of the motion at which the line came to this offset.
    #[inline(always)]
    pub(super) fn time(&self) -> f32 {
        let [taken, total] =
            [self.taken, self.total].map(|it| std::hint::select_unpredictable(self.across, it.x, it.y));
        (2 * taken - 1).max(0) as f32 / (2 * total).max(1) as f32
    }
}
