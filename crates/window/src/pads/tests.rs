use metagine_core::{Control, Pad, Side, Vec2, vec2};

use super::{mapping::Target, *};

/// What is down after each of some raw inputs.
fn held_after(mapping: Mapping, inputs: &[(Raw, f32)]) -> Vec<Vec<Pad>> {
    let mut gamepad = Gamepad::new(0, mapping);
    let mut held = Vec::new();
    let mut after = Vec::new();
    for &(raw, value) in inputs {
        for event in gamepad.set(raw, value) {
            match event {
                Event::Button { control: Control::Pad(button), down: true, .. } => held.push(button),
                Event::Button { control: Control::Pad(button), .. } => held.retain(|other| *other != button),
                _ => {}
            }
        }
        after.push(held.clone());
    }
    after
}

#[test]
fn a_cross_on_half_axes_has_all_four_directions() {
    let byte = |axis, position| {
        (Raw::Axis(axis), raw_value(Raw::Axis(axis), position, &AxisInfo { min: 0, max: 255, deadzone: None }))
    };
    let inputs = [byte(0, 0), byte(0, 127), byte(0, 255), byte(0, 128), byte(1, 0), byte(1, 255), byte(1, 127)];
    let held = held_after(Mapping::parse("dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1"), &inputs);
    assert_eq!(held, [&[Pad::Left][..], &[], &[Pad::Right], &[], &[Pad::Up], &[Pad::Down], &[]]);
}

#[test]
fn sticks_and_triggers_come_from_inverted_axes_half_axes_buttons_and_hats() {
    let mapping = "-leftx:h0.8,+leftx:h0.2,+lefty:b3,righty:a3~,lefttrigger:+a2,righttrigger:-a2";
    let mut gamepad = Gamepad::new(4, Mapping::parse(mapping));
    let mut first = |raw, value| gamepad.set(raw, value)[0];
    let stick = |side, tilt| Event::Stick { pad: 4, side, tilt };
    assert_eq!(first(Raw::HatX, -1.0), stick(Side::Left, Vec2::NEG_X));
    assert_eq!(first(Raw::Button(3), 1.0), stick(Side::Left, vec2(-1.0, 1.0)));
    assert_eq!(first(Raw::Axis(3), 0.5), stick(Side::Right, vec2(0.0, -0.5)));
    assert_eq!(first(Raw::Axis(2), -0.25), Event::Trigger { pad: 4, side: Side::Right, pull: 0.25 });
    assert_eq!(first(Raw::Axis(2), 1.0), Event::Trigger { pad: 4, side: Side::Left, pull: 1.0 });
}

#[test]
fn a_stick_does_not_chatter_at_its_threshold_or_let_go_of_the_cross() {
    let mapping = || Mapping::parse("leftx:a0,dpright:b1");
    let held = held_after(mapping(), &[0.49, 0.51, 0.49, 0.51, 0.3].map(|x| (Raw::Axis(0), x)));
    assert_eq!(held.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1, 1, 1, 0]);
    let held = held_after(mapping(), &[(Raw::Button(1), 1.0), (Raw::Axis(0), 1.0), (Raw::Axis(0), 0.0)]);
    assert_eq!(held, [[Pad::Right]; 3]);
}

#[test]
fn every_control_of_every_known_gamepad_can_be_reached_and_let_go() {
    let files = [
        include_str!("../../mappings/linux.txt"),
        include_str!("../../mappings/windows.txt"),
        include_str!("../../mappings/macos.txt"),
    ];
    let lines = files.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let mut half_axes = 0;
    for text in lines.filter_map(|line| line.split(' ').next()) {
        let links = Mapping::parse(text).links;
        assert_eq!(links.len(), text.split(',').count(), "{text}");
        half_axes += usize::from(text.contains(":-a"));
        for link in links {
            let wanted = match link.target {
                Target::Button(button) => button,
                Target::Trigger(side) => [Pad::LeftTrigger, Pad::RightTrigger][side as usize],
                Target::Stick(side, axis, range) => {
                    let directions = [
                        [Pad::Left, Pad::Right, Pad::Up, Pad::Down],
                        [Pad::AimLeft, Pad::AimRight, Pad::AimUp, Pad::AimDown],
                    ];
                    directions[side as usize][2 * axis + usize::from(range.value_at(1.0) > 0.0)]
                }
            };
            let held =
                held_after(Mapping::parse(text), &[1.0, 0.0].map(|share| (link.raw, link.range.value_at(share))));
            assert!(held[0].contains(&wanted) && !held[1].contains(&wanted), "{link:?} in {text}");
        }
    }
    assert!(half_axes > 50, "{half_axes}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_gamepad_is_found_by_its_id_and_a_users_mapping_comes_first() {
    let xbox_360 = 0x0300_0000_5e04_0000_8e02_0000_1401_0000_u128.to_be_bytes();
    let first_button = |user| held_after(Mapping::find(xbox_360, user).unwrap(), &[(Raw::Button(0), 1.0)]).concat();
    assert_eq!(first_button(""), [Pad::South]);
    assert_eq!(first_button("030000005E0400008E02000014010000,Mine,y:b0,platform:Linux,\r\n"), [Pad::North]);
    assert!(Mapping::find([0; 16], "").is_none());
}

#[test]
fn every_button_and_axis_of_an_encoder_with_no_mapping_is_a_control_of_its_own() {
    let axes = [code::AXIS_LSTICKX, code::AXIS_LSTICKY, code::AXIS_DPADX, code::AXIS_LEFTZ];
    let encoder = || Mapping::guess(12, |code| find_raw(&[], &axes, code));
    let buttons: Vec<_> = (0..12).map(|number| (Raw::Button(number), 1.0)).collect();
    let expected = [Pad::South, Pad::East, Pad::West, Pad::North].into_iter().chain((4..12).map(Pad::Button));
    assert!(expected.eq(held_after(encoder(), &buttons).pop().unwrap()));

    let pedal = find_raw(&[], &axes, code::AXIS_LEFTZ).unwrap();
    let held = held_after(encoder(), &[(pedal, -0.9), (pedal, 1.0), (Raw::Axis(0), -1.0), (Raw::HatY, 1.0)]);
    assert_eq!((&held[0][..], &held[3][..]), (&[][..], &[Pad::AxisHigh(2), Pad::Left, Pad::Down][..]));
}

#[test]
fn a_gamepad_that_comes_back_has_its_number_and_a_scan_finds_those_that_came_or_went_together() {
    let pad = |model: &str, address: &str| Identity { model: model.into(), address: address.into() };
    let mut numbers = Numbers::default();
    assert_eq!([pad("a", "1"), pad("b", "2")].map(|pad| numbers.plug(pad)), [0, 1]);
    numbers.unplug(0);
    // The system has told of only the first half of an encoder, and not that `b` went as well.
    assert_eq!(numbers.plug(pad("encoder", "1")), 2);
    let present = [pad("encoder", "1"), pad("encoder", "2")];
    assert_eq!(numbers.missing(&present), [1]);
    numbers.unplug(1);
    assert_eq!(present.map(|pad| numbers.plug(pad)), [2, 3]);
    assert_eq!([pad("b", "7"), pad("a", "8")].map(|pad| numbers.plug(pad)), [1, 0]);
}
