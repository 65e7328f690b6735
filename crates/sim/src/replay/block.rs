//! Some seconds of input as bytes.
//!
//! Each number of each player's input is a lane, and a lane is written from its first tick to its last. What is
//! written is how far the number is from a prediction. That is nearly always zero for a button, and small for a stick,
//! which a thumb moves smoothly.

use metagine_core::{PlayerInput, Tilt};

/// The lanes of bits, which are predicted to stay as they are.
const BIT_LANES: usize = 5;
/// With the lanes of quantities, which are predicted to go on changing as they did.
const LANES: usize = 17;

type Lanes = [u64; LANES];

/// `ticks` has an entry for each of the `seats` in each tick.
pub(super) fn encode(ticks: &[PlayerInput], seats: usize) -> Vec<u8> {
    let mut tokens: Vec<u64> = Vec::new();
    for seat in 0..seats {
        let mut lanes: [LaneWriter; LANES] = Default::default();
        let mut predictor = Predictor::default();
        let mut count = 0;
        for input in ticks.iter().skip(seat).step_by(seats) {
            if !predictor.is_resting_at(input) {
                for (lane, error) in lanes.iter_mut().zip(predictor.errors_for(input)) {
                    lane.write(count, error);
                }
            }
            count += 1;
        }
        for lane in lanes {
            tokens.extend(lane.finish(count));
        }
    }
    postcard::to_stdvec(&tokens).expect("memory can be written")
}

/// The file's checksum has been verified. Bytes that make no sense all the same give players who do nothing.
pub(super) fn decode(bytes: &[u8], seats: usize, count: usize) -> Vec<PlayerInput> {
    let mut tokens = postcard::from_bytes::<Vec<u64>>(bytes).unwrap_or_default().into_iter();
    let mut ticks = vec![PlayerInput::default(); count * seats];
    for seat in 0..seats {
        let mut errors = vec![[0; LANES]; count];
        for lane in 0..LANES {
            read_lane(&mut tokens, &mut errors, lane);
        }
        let mut predictor = Predictor::default();
        for (input, errors) in ticks.iter_mut().skip(seat).step_by(seats).zip(&errors) {
            *input = predictor.input_for(errors);
        }
    }
    ticks
}

fn read_lane(tokens: &mut impl Iterator<Item = u64>, errors: &mut [Lanes], lane: usize) {
    let mut tick = 0;
    while tick < errors.len()
        && let Some(token) = tokens.next()
    {
        if token & 1 == 1 {
            tick += (token >> 1).min(errors.len() as u64) as usize;
        } else {
            errors[tick][lane] = token >> 1;
            tick += 1;
        }
    }
}

/// An even token is twice an error. An odd one is twice the length of a run of zeros, and one.
#[derive(Default)]
struct LaneWriter {
    tokens: Vec<u64>,
    /// How many ticks the tokens cover.
    written: u64,
}

impl LaneWriter {
    fn write(&mut self, tick: u64, error: u64) {
        if error != 0 {
            self.fill_until(tick);
            self.tokens.push(error << 1);
            self.written += 1;
        }
    }

    fn finish(mut self, ticks: u64) -> Vec<u64> {
        self.fill_until(ticks);
        self.tokens
    }

    fn fill_until(&mut self, tick: u64) {
        if tick > self.written {
            self.tokens.push((tick - self.written) << 1 | 1);
            self.written = tick;
        }
    }
}

#[derive(Default)]
struct Predictor {
    last: PlayerInput,
    /// How much each quantity changed in the last tick.
    speeds: [i16; LANES - BIT_LANES],
}

impl Predictor {
    /// Whether all of the errors for `input` are zero. It is the usual case, and quick to find.
    fn is_resting_at(&self, input: &PlayerInput) -> bool {
        *input == self.last && self.speeds == [0; LANES - BIT_LANES]
    }

    fn errors_for(&mut self, input: &PlayerInput) -> Lanes {
        let mut errors = [0; LANES];
        let mut predicted = self.last;
        predicted.hold(input.held);
        errors[0] = input.held ^ self.last.held;
        errors[1] = input.presses ^ predicted.presses;
        errors[2] = (input.present != self.last.present).into();
        errors[3] = (input.pointing != self.last.pointing).into();
        errors[4] = u64::from(input.typed) ^ u64::from(self.last.typed);
        let (now, before) = (quantities(input), quantities(&self.last));
        for (lane, speed) in self.speeds.iter_mut().enumerate() {
            let new_speed = now[lane].wrapping_sub(before[lane]);
            errors[BIT_LANES + lane] = zigzag(new_speed.wrapping_sub(*speed));
            *speed = new_speed;
        }
        self.last = *input;
        errors
    }

    fn input_for(&mut self, errors: &Lanes) -> PlayerInput {
        if errors.iter().all(|error| *error == 0) && self.is_resting_at(&self.last) {
            return self.last;
        }
        let mut input = self.last;
        input.hold(input.held ^ errors[0]);
        input.press(errors[1]);
        input.present ^= errors[2] != 0;
        input.pointing ^= errors[3] != 0;
        input.typed = char::from_u32(u32::from(input.typed) ^ errors[4] as u32).unwrap_or_default();
        let mut now = quantities(&input);
        for (lane, speed) in self.speeds.iter_mut().enumerate() {
            *speed = speed.wrapping_add(unzigzag(errors[BIT_LANES + lane]));
            now[lane] = now[lane].wrapping_add(*speed);
        }
        set_quantities(&mut input, now);
        self.last = input;
        input
    }
}

fn quantities(input: &PlayerInput) -> [i16; LANES - BIT_LANES] {
    let [Tilt([left_x, left_y]), Tilt([right_x, right_y])] = input.sticks;
    [
        left_x.into(),
        left_y.into(),
        right_x.into(),
        right_y.into(),
        input.triggers[0].into(),
        input.triggers[1].into(),
        input.pointer[0],
        input.pointer[1],
        input.motion[0],
        input.motion[1],
        input.wheel,
        input.typed_count.into(),
    ]
}

fn set_quantities(input: &mut PlayerInput, lanes: [i16; LANES - BIT_LANES]) {
    input.sticks = [Tilt([lanes[0] as i8, lanes[1] as i8]), Tilt([lanes[2] as i8, lanes[3] as i8])];
    input.triggers = [lanes[4] as u8, lanes[5] as u8];
    input.pointer = [lanes[6], lanes[7]];
    input.motion = [lanes[8], lanes[9]];
    input.wheel = lanes[10];
    input.typed_count = lanes[11] as u8;
}

/// Numbers 0, -1, 1, -2, 2 and so on as 0, 1, 2, 3, 4.
fn zigzag(number: i16) -> u64 {
    ((number << 1) ^ (number >> 15)).cast_unsigned().into()
}

fn unzigzag(code: u64) -> i16 {
    (code >> 1) as i16 ^ -((code & 1) as i16)
}
