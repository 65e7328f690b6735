//! Which raw button or axis of a gamepad is which control, as SDL's mappings say it.

use gilrs_core::{EvCode, native_ev_codes as code};
use metagine_core::{Pad, Side};

/// The mappings of the gamepads that are known on this platform. A browser maps them itself.
const DATABASE: &str = std::cfg_select! {
    target_os = "linux" => include_str!("../../mappings/linux.txt"),
    target_os = "windows" => include_str!("../../mappings/windows.txt"),
    target_os = "macos" => include_str!("../../mappings/macos.txt"),
    _ => "",
};

/// A raw input. A button's value is from 0 to 1, and that of the others from -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Raw {
    Button(u16),
    Axis(u16),
    HatX,
    HatY,
}

/// The part of an axis that counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Range {
    Whole,
    Inverted,
    Positive,
    Negative,
}

impl Range {
    /// How far along this range `value` is, from 0 to 1.
    pub(super) fn share_of(self, value: f32) -> f32 {
        match self {
            Self::Whole => (1.0 + value) / 2.0,
            Self::Inverted => (1.0 - value) / 2.0,
            Self::Positive => value.max(0.0),
            Self::Negative => (-value).max(0.0),
        }
    }

    /// The value that is `share` of the way along this range.
    pub(super) fn value_at(self, share: f32) -> f32 {
        match self {
            Self::Whole => 2.0 * share - 1.0,
            Self::Inverted => 1.0 - 2.0 * share,
            Self::Positive => share,
            Self::Negative => -share,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Button(Pad),
    Trigger(Side),
    /// A stick, its axis from 0 for x, and the part of that which is driven.
    Stick(Side, usize, Range),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub(super) raw: Raw,
    pub(super) range: Range,
    pub(super) target: Target,
}

#[derive(Debug)]
pub(super) struct Mapping {
    pub(super) links: Vec<Link>,
    /// Whether it is only a guess. Then what it leaves out comes as numbered buttons and axes.
    pub(super) is_guess: bool,
}

impl Mapping {
    /// The mapping for a gamepad's id. `SDL_GAMECONTROLLERCONFIG` comes first, as in other games.
    pub(super) fn find(id: [u8; 16], user_mappings: &str) -> Option<Self> {
        let id = format!("{:032x}", u128::from_be_bytes(id));
        let from_user = user_mappings
            .lines()
            .rfind(|line| line.split(',').next().is_some_and(|it| it.trim().eq_ignore_ascii_case(&id)));
        let from_database = || DATABASE.lines().find(|line| line.contains(&id))?.split(' ').next();
        from_user.or_else(from_database).map(Self::parse)
    }

    /// Reads entries such as `a:b0,dpleft:-a0,+lefty:h0.4,righty:a3~`, and passes over any others.
    pub(super) fn parse(text: &str) -> Self {
        Self { links: text.split(',').filter_map(parse_link).collect(), is_guess: false }
    }

    /// A mapping from what the system calls each input. `raw_of` gives the raw input with a code, if there is one.
    pub(super) fn guess(buttons: usize, raw_of: impl Fn(EvCode) -> Option<Raw>) -> Self {
        let mut named = vec![
            (code::BTN_SOUTH, "a"),
            (code::BTN_EAST, "b"),
            (code::BTN_WEST, "x"),
            (code::BTN_NORTH, "y"),
            (code::BTN_LT, "leftshoulder"),
            (code::BTN_RT, "rightshoulder"),
            (code::BTN_LT2, "lefttrigger"),
            (code::BTN_RT2, "righttrigger"),
            (code::BTN_SELECT, "back"),
            (code::BTN_START, "start"),
            (code::BTN_LTHUMB, "leftstick"),
            (code::BTN_RTHUMB, "rightstick"),
            (code::BTN_DPAD_LEFT, "dpleft"),
            (code::BTN_DPAD_RIGHT, "dpright"),
            (code::BTN_DPAD_UP, "dpup"),
            (code::BTN_DPAD_DOWN, "dpdown"),
            (code::AXIS_LSTICKX, "leftx"),
            (code::AXIS_LSTICKY, "lefty"),
            (code::AXIS_RSTICKX, "rightx"),
            (code::AXIS_RSTICKY, "righty"),
            (code::AXIS_LT2, "lefttrigger"),
            (code::AXIS_RT2, "righttrigger"),
        ];
        let has_face_buttons = raw_of(code::BTN_SOUTH).is_some();
        if cfg!(target_os = "linux") && has_face_buttons && raw_of(code::AXIS_RSTICKX).is_some() {
            named.extend([(code::AXIS_LEFTZ, "lefttrigger"), (code::AXIS_RIGHTZ, "righttrigger")]);
        }
        let mut inputs: Vec<_> = named.into_iter().filter_map(|(code, name)| Some((raw_of(code)?, name))).collect();
        if !has_face_buttons {
            // An arcade encoder's buttons have no places. Its first four get some, so that it can work the menus.
            inputs.extend((0..).map(Raw::Button).zip(["a", "b", "x", "y"]).take(buttons));
        }
        let mut mapping = Self::parse("dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8");
        for (raw, name) in inputs {
            let range = if matches!(raw, Raw::Button(_)) { Range::Positive } else { Range::Whole };
            mapping.links.extend(parse_target(name).map(|target| Link { raw, range, target }));
        }
        Self { is_guess: true, ..mapping }
    }
}

fn parse_link(entry: &str) -> Option<Link> {
    let (target, source) = entry.trim().split_once(':')?;
    let target = parse_target(target)?;
    let (raw, range) = parse_source(source)?;
    // A whole axis rests in its middle, where a button has to be up.
    let range = match (target, range) {
        (Target::Button(_), Range::Whole) => Range::Positive,
        (Target::Button(_), Range::Inverted) => Range::Negative,
        _ => range,
    };
    Some(Link { raw, range, target })
}

fn parse_source(text: &str) -> Option<(Raw, Range)> {
    let (range, text) = split_sign(text);
    match text.split_at_checked(1)? {
        ("b", number) => Some((Raw::Button(number.parse().ok()?), Range::Positive)),
        ("a", number) => {
            let is_inverted = range == Range::Whole && number.ends_with('~');
            let axis = Raw::Axis(number.trim_end_matches('~').parse().ok()?);
            Some((axis, if is_inverted { Range::Inverted } else { range }))
        }
        ("h", "0.1") => Some((Raw::HatY, Range::Negative)),
        ("h", "0.2") => Some((Raw::HatX, Range::Positive)),
        ("h", "0.4") => Some((Raw::HatY, Range::Positive)),
        ("h", "0.8") => Some((Raw::HatX, Range::Negative)),
        _ => None,
    }
}

fn parse_target(text: &str) -> Option<Target> {
    let (range, name) = split_sign(text);
    Some(match name {
        "leftx" => Target::Stick(Side::Left, 0, range),
        "lefty" => Target::Stick(Side::Left, 1, range),
        "rightx" => Target::Stick(Side::Right, 0, range),
        "righty" => Target::Stick(Side::Right, 1, range),
        "lefttrigger" => Target::Trigger(Side::Left),
        "righttrigger" => Target::Trigger(Side::Right),
        "a" => Target::Button(Pad::South),
        "b" => Target::Button(Pad::East),
        "x" => Target::Button(Pad::West),
        "y" => Target::Button(Pad::North),
        "back" => Target::Button(Pad::Select),
        "start" => Target::Button(Pad::Start),
        "leftshoulder" => Target::Button(Pad::LeftBumper),
        "rightshoulder" => Target::Button(Pad::RightBumper),
        "leftstick" => Target::Button(Pad::LeftThumb),
        "rightstick" => Target::Button(Pad::RightThumb),
        "dpleft" => Target::Button(Pad::Left),
        "dpright" => Target::Button(Pad::Right),
        "dpup" => Target::Button(Pad::Up),
        "dpdown" => Target::Button(Pad::Down),
        _ => return None,
    })
}

fn split_sign(text: &str) -> (Range, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Range::Positive, rest),
        Some(("-", rest)) => (Range::Negative, rest),
        _ => (Range::Whole, text),
    }
}
