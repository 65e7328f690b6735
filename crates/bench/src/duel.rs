//! Our renderer against macroquad's.
//!
//! Mesa picks its driver, and macroquad opens its window, once in a process. So each case runs in a process of its
//! own, with macroquad on the main thread and the engine on another. They take turns.

use std::{
    env,
    process::{Command, Stdio, exit},
    sync::mpsc::{Receiver, SyncSender, sync_channel},
};

use macroquad::prelude as mq;
use metagine::{
    content::{Look, RgbaImage},
    core::{AssetFile, Files},
    draw::{DrawList, Effects},
    prelude::*,
    render::Renderer,
    window::{Api, Headless},
};

use crate::{report::Report, scenes::SCREEN, stopwatch::Stopwatch};

const CASE: &str = "METAGINE_BENCH_CASE";
const BATCHES: usize = 30;

/// One side of a case: `prepare` is not timed, and `draw` is.
pub(crate) trait Ours: Send + 'static {
    fn files(&self) -> Vec<AssetFile>;
    fn prepare(&mut self, _assets: &Assets) {}
    fn draw(&mut self, frame: &mut Frame);
    /// The timed work of the effects that are drawn.
    fn effects(&mut self, _effects: &mut Effects, _assets: &Assets) {}
}

pub(crate) trait Theirs {
    fn prepare(&mut self) {}
    fn draw(&mut self);
}

#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub(crate) name: &'a str,
    /// Whether pixels are filled and waited for, or the driver does nothing.
    pub(crate) whole: bool,
    /// The frames in a batch.
    pub(crate) frames: usize,
    /// The share of the pixels in which the two first frames may differ.
    pub(crate) tolerance: f32,
    /// The side of the squares that are compared as one pixel, for pictures that are alike only on the whole.
    pub(crate) blur: u32,
}

/// Runs a case. Both sides are made in the case's own process, and the peer's once its window is open.
pub(crate) fn run<O: Ours, T: Theirs + 'static>(
    report: &mut Report,
    case: Case,
    ours: impl FnOnce() -> O,
    theirs: impl FnOnce() -> T + 'static,
) {
    match env::var(CASE) {
        Ok(name) if name == case.name => fight(case, ours(), theirs),
        Err(_) if report.wants(case.name) => {
            let own_process = |driver: &[(&str, &str)]| {
                let mut command = Command::new(env::current_exe().unwrap());
                command.args([report.suite, "--seed", &report.seed.to_string()]).env(CASE, case.name);
                // Otherwise glibc hands llvmpipe's memory back after each frame, on whichever side happens to cross
                // its threshold, and that side takes a tenth longer.
                command.envs([("MALLOC_TRIM_THRESHOLD_", "1000000000"), ("MALLOC_MMAP_THRESHOLD_", "30000000")]);
                let output = command.envs(driver.iter().copied()).stderr(Stdio::inherit()).output().unwrap();
                assert!(output.status.success(), "{} failed", case.name);
                String::from_utf8(output.stdout).unwrap()
            };
            // The pictures can only be compared on a driver that draws.
            let mut printed = own_process(&[]);
            if !case.whole {
                printed = own_process(&[("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")]);
            }
            let (ours, theirs) = printed.lines().last().and_then(|line| line.split_once(' ')).unwrap();
            report.add(case.name, ours.parse().unwrap(), &[("macroquad", theirs.parse().unwrap())]);
        }
        _ => {}
    }
}

fn fight<T: Theirs + 'static>(case: Case, ours: impl Ours, theirs: impl FnOnce() -> T + 'static) {
    let Case { whole, frames, tolerance, blur, .. } = case;
    let draws = env::var_os("GALLIUM_NOOP").is_none();
    let ((go, turns), (done, pictures)) = (sync_channel(0), sync_channel(0));
    let engine = std::thread::spawn(move || our_side(ours, whole, frames, &turns, &done));
    let mut conf = macroquad::conf::Conf {
        draw_call_vertex_capacity: 60_000,
        draw_call_index_capacity: 90_000,
        ..Default::default()
    };
    conf.default_filter_mode = mq::FilterMode::Nearest;
    conf.miniquad_conf.platform.swap_interval = Some(0);
    (conf.miniquad_conf.window_width, conf.miniquad_conf.window_height) = (480, 270);
    macroquad::Window::from_config(conf, async move {
        let (mut theirs, mut watch, target) = (theirs(), Stopwatch::default(), mq::render_target(480, 270));
        let mut camera = mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 270.0, 480.0, -270.0));
        camera.render_target = Some(target.clone());
        let mut frame = |read: bool, watch: &mut Stopwatch| {
            theirs.prepare();
            watch.time(|| {
                mq::set_camera(&camera);
                mq::clear_background(mq::BLACK);
                theirs.draw();
                // Changing the camera hands the batch to the driver.
                mq::set_default_camera();
                read.then(|| target.texture.get_texture_data())
            })
        };
        let (our_picture, their_picture): (Option<RgbaImage>, _) = (pictures.recv().unwrap(), frame(true, &mut watch));
        if draws {
            compare(&our_picture.unwrap(), &their_picture.unwrap().bytes, tolerance, blur);
            if !whole {
                exit(0);
            }
        }
        for _ in 0..BATCHES {
            go.send(()).unwrap();
            pictures.recv().unwrap();
            (0..frames).for_each(|_| drop(frame(whole, &mut watch)));
            mq::next_frame().await;
            watch.end_batch(frames);
        }
        println!("{} {}", engine.join().unwrap(), watch.median());
        exit(0);
    });
}

fn our_side(
    mut ours: impl Ours,
    whole: bool,
    frames: usize,
    turns: &Receiver<()>,
    done: &SyncSender<Option<RgbaImage>>,
) -> f64 {
    let mut files = metagine_assets::built_in();
    Files::add(&mut files, ours.files());
    let (assets, context) = (Assets::load(files).unwrap(), Headless::new(Api::ALL).unwrap());
    let (mut renderer, mut list) = (Renderer::new(context.gl()).unwrap(), DrawList::new(SCREEN.size().as_uvec2()));
    renderer.set_assets(&assets).unwrap();
    let (look, mut effects) = (Look::default(), Effects::new(1));
    let mut frame = |read: bool, watch: &mut Stopwatch| {
        ours.prepare(&assets);
        watch.time(|| {
            ours.effects(&mut effects, &assets);
            list.record_with(&assets, &look, &effects, |frame| ours.draw(frame));
            if read { renderer.capture_scene(&list).map(Some) } else { renderer.draw_scene(&list).map(|()| None) }
                .unwrap()
        })
    };
    let mut watch = Stopwatch::default();
    done.send(frame(true, &mut watch)).unwrap();
    for () in turns.iter().take(BATCHES) {
        (0..frames).for_each(|_| drop(frame(whole, &mut watch)));
        watch.end_batch(frames);
        done.send(None).unwrap();
    }
    watch.median()
}

fn compare(ours: &RgbaImage, theirs: &[u8], tolerance: f32, blur: u32) {
    let theirs = RgbaImage::from_vec(480, 270, theirs.into()).unwrap();
    let [ours, theirs] = [ours, &theirs].map(|picture| image::imageops::thumbnail(picture, 480 / blur, 270 / blur));
    let pairs = ours.pixels().zip(theirs.as_chunks::<4>().0);
    let differ = pairs.filter(|(ours, theirs)| (0..3).any(|at| ours[at].abs_diff(theirs[at]) > 8)).count();
    let share = differ as f32 / ours.pixels().len() as f32;
    assert!([&ours, &theirs].iter().all(|it| it.pixels().any(|pixel| pixel[0] > 40)), "a picture is blank");
    assert!(share <= tolerance, "the two pictures differ in {:.1}% of their pixels", share * 100.0);
}

/// A picture as a PNG file for the engine.
pub(crate) fn png(path: &str, picture: &RgbaImage) -> AssetFile {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    AssetFile::embedded(path.to_owned().leak(), bytes.into_inner().leak())
}

pub(crate) fn text(path: &str, text: String) -> AssetFile {
    AssetFile::embedded(path, text.leak().as_bytes())
}

/// A picture as a texture for macroquad.
pub(crate) fn texture(picture: &RgbaImage) -> mq::Texture2D {
    mq::Texture2D::from_rgba8(picture.width() as u16, picture.height() as u16, picture)
}
