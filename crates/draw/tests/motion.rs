//! Pictures between two ticks.

use metagine_content::{Assets, Look, RgbaImage, Tilemap};
use metagine_core::{AssetFile, Color, Rect, Rng, Vec2, uvec2, vec2};
use metagine_draw::{Camera, Cues, DrawList, Effects, Frame, Moment};

const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);
const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
    <imagelayer id="1" name="sky"><image source="dot.png" width="1" height="1"/></imagelayer></map>"#;
const SPARK: &str = "[(count: 1, life: 90, speed: 4, direction: 0, sizes: [2])]";

struct Display {
    assets: Assets,
    effects: Effects,
    list: DrawList,
}

fn png(path: &str, width: u32) -> AssetFile {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, 1, [255; 4].into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    AssetFile::embedded(path, bytes.into_inner().leak())
}

impl Display {
    fn new() -> Self {
        let mut files = metagine_assets::built_in();
        files.add([png("dot.png", 1), png("hills.png", 1000), AssetFile::embedded("level.tmx", MAP.as_bytes())]);
        files.add([AssetFile::embedded("spark.particles.ron", SPARK.as_bytes())]);
        Self { assets: Assets::load(files).unwrap(), effects: Effects::new(0), list: DrawList::new(uvec2(480, 270)) }
    }

    /// The left edge of each quad, `lag` before that tick.
    fn lefts(&mut self, tick: usize, lag: Option<f32>, draw: impl FnOnce(&mut Frame)) -> Vec<f32> {
        self.list.moment = Some(Moment { tick: tick as u64, lag });
        self.list.record_with(&self.assets, &Look::default(), &self.effects, draw);
        self.list.quads().iter().map(|quad| quad.corner.x).collect()
    }

    /// The left edge of the first quad half a tick before each of `states`, and at it.
    fn film<S>(&mut self, states: impl IntoIterator<Item = S>, draw: impl Fn(&mut Frame, &S)) -> Vec<f32> {
        let mut shown = Vec::new();
        for (tick, state) in states.into_iter().enumerate() {
            for lag in [0.5, 0.0] {
                shown.push(self.lefts(tick, Some(lag), |frame| draw(frame, &state))[0]);
            }
        }
        shown
    }
}

fn by_hand(frame: &mut Frame, x: &f32) {
    frame.sprite("dot", frame.smooth(vec2(*x, 0.0)));
}

#[test]
fn a_sprite_that_is_placed_by_hand_passes_between_its_ticks_and_stops_where_it_stops() {
    let shown = Display::new().film([10.0, 14.0, 18.0, 18.0, 16.0], by_hand);
    assert_eq!(shown, [10.0, 10.0, 12.0, 14.0, 16.0, 18.0, 18.0, 18.0, 17.0, 16.0]);
}

#[test]
fn a_teleport_or_a_wrap_is_never_seen_on_its_way() {
    let teleport = Display::new().film([10.0, 10.0, 300.0, 300.0], by_hand);
    assert_eq!(teleport, [10.0, 10.0, 10.0, 10.0, 300.0, 300.0, 300.0, 300.0]);
    let wrap = Display::new().film([472.0, 476.0, 0.0, 4.0], by_hand);
    assert_eq!(wrap[2..], [474.0, 476.0, -2.0, 0.0, 2.0, 4.0]);
}

#[test]
fn something_fast_is_smooth_from_its_second_step() {
    let shown = Display::new().film([0.0, 40.0, 80.0, 120.0], by_hand);
    assert_eq!(shown[4..], [60.0, 80.0, 100.0, 120.0]);
}

#[test]
fn those_in_a_list_keep_to_their_own_ways_as_others_come_and_go() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let mut display = Display::new();
        // The place, the speed and the age of each. They have a lane each, as far apart as sprites are.
        let mut things: Vec<(Vec2, f32, u32)> = Vec::new();
        for tick in 0..60 {
            things.retain(|_| !rng.chance(0.05));
            for (pos, speed, age) in &mut things {
                pos.x += *speed;
                *age += 1;
            }
            things.push((vec2(rng.int(0..400) as f32, tick as f32 * 16.0), rng.int(-3..=3) as f32 * 2.0, 0));
            let shown = display.lefts(tick, Some(0.5), |frame| {
                for (pos, ..) in &things {
                    frame.sprite("dot", frame.smooth(*pos));
                }
            });
            for (&(pos, speed, age), shown) in things.iter().zip(shown) {
                if age == 0 {
                    assert!((shown - pos.x).abs() <= 3.0, "seed {seed}, tick {tick}");
                } else {
                    assert_eq!(shown, pos.x - speed / 2.0, "seed {seed}, tick {tick}");
                }
            }
        }
    }
}

#[test]
fn a_camera_pans_between_ticks_and_cuts_at_once() {
    let shown = Display::new().film([0.0, 4.0, 8.0, 8.0, 200.0, 200.0], |frame, x| {
        frame.camera(&Camera { center: SCREEN.center() + vec2(*x, 0.0), ..Camera::new(SCREEN) });
        frame.sprite("dot", vec2(300.0, 0.0));
    });
    assert_eq!(shown, [300.0, 300.0, 298.0, 296.0, 294.0, 292.0, 292.0, 292.0, 100.0, 100.0, 100.0, 100.0]);
}

#[test]
fn a_map_scrolls_between_ticks() {
    let shown =
        Display::new().film([10.0, 14.0, 18.0], |frame, x| _ = frame.map(&Tilemap::new("level")).at(vec2(*x, 0.0)));
    assert_eq!(shown, [10.0, 10.0, 12.0, 14.0, 16.0, 18.0]);
}

#[test]
fn a_backdrop_scrolls_between_ticks_and_through_the_place_where_it_starts_again() {
    let shown = Display::new()
        .film([992.0_f32, 996.0, 0.0, 4.0], |frame, x| _ = frame.backdrop("hills", vec2(-x, 0.0)).across());
    let offsets: Vec<_> = shown.iter().map(|left| (-left).rem_euclid(1000.0)).collect();
    assert_eq!(offsets[1..], [992.0, 994.0, 996.0, 998.0, 0.0, 2.0, 4.0]);
}

#[test]
fn particles_fly_between_ticks_and_rest_while_the_game_does() {
    let mut display = Display::new();
    let mut cues = Cues::default();
    cues.particles("spark", vec2(11.0, 9.0));
    let mut shown = Vec::new();
    for tick in 0..4 {
        match tick {
            3 => display.effects.stand_still(),
            _ => display.effects.tick(&std::mem::take(&mut cues), &display.assets),
        }
        shown.extend([0.5, 0.0].map(|lag| display.lefts(tick, Some(lag), |_| {})[0]));
    }
    assert_eq!(shown, [10.0, 10.0, 12.0, 14.0, 16.0, 18.0, 18.0, 18.0]);
}

#[test]
fn a_slow_display_shows_the_way_over_the_ticks_that_it_skips() {
    let mut display = Display::new();
    let shown = [0, 2, 5].map(|tick| display.lefts(tick, Some(0.25), |frame| by_hand(frame, &(tick as f32 * 4.0)))[0]);
    assert_eq!(shown, [0.0, 7.0, 19.0]);
}

#[test]
fn steady_pictures_between_ticks_allocate_nothing() {
    let mut display = Display::new();
    let look = Look::default();
    let mut picture = |number: u64| {
        display.list.moment = Some(Moment { tick: number / 2, lag: Some(0.5) });
        display.list.record_with(&display.assets, &look, &display.effects, |frame| {
            frame.camera(&Camera::new(SCREEN));
            frame.backdrop("hills", Vec2::ZERO).across();
            for x in 0..50 {
                by_hand(frame, &(x as f32 * 20.0 + number as f32));
            }
        });
    };
    for number in 0..8 {
        picture(number);
    }
    let used = allocation_counter::measure(|| {
        for number in 8..20 {
            picture(number);
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn the_tip_of_a_trail_keeps_up_whether_it_grows_or_loses_its_tail() {
    let mut display = Display::new();
    let mut trail = vec![vec2(0.0, 9.0)];
    for tick in 1..9 {
        trail.push(vec2(tick as f32 * 4.0, 9.0));
        if trail.len() > 4 {
            trail.remove(0);
        }
        display.lefts(tick, Some(0.5), |frame| _ = frame.polyline(&trail, Color::WHITE).smooth());
        let last = display.list.quads().last().unwrap();
        let tip = (last.corner.x + last.across.x).floor() - 1.0;
        assert_eq!(tip, if tick == 1 { 4.0 } else { tick as f32 * 4.0 - 2.0 });
    }
}

#[test]
fn things_with_ids_can_come_in_any_order() {
    let mut display = Display::new();
    for tick in 0..6 {
        let xs = [0.0, 5.0].map(|start| start + tick as f32 * 2.0);
        let shown = display.lefts(tick, Some(0.5), |frame| {
            for id in (0..2).filter(|&id| id == 1 || tick >= 3) {
                frame.sprite("dot", frame.smooth_by_id(id, vec2(xs[id], 0.0)));
            }
        });
        let wanted = match tick {
            0 => vec![xs[1]],
            1 | 2 => vec![xs[1] - 1.0],
            3 => vec![xs[0], xs[1] - 1.0],
            _ => vec![xs[0] - 1.0, xs[1] - 1.0],
        };
        assert_eq!(shown, wanted);
    }
}
