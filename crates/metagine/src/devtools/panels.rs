//! What the developer tools show.

use std::path::{Path, PathBuf};

use egui::{Slider, Ui};
use metagine_content::Assets;
use metagine_core::{AssetFile, Name, Source};
use metagine_host::Host;
use metagine_sim::{Error, Game};

use super::Controls;
use crate::launch::Launch;

pub(super) fn show<G: Game>(context: &egui::Context, controls: &mut Controls, launch: &mut Launch<G>) {
    let window = egui::Window::new("Tools (F1)").default_pos([8.0, 8.0]).vscroll(true).default_size([330.0, 420.0]);
    let voices = launch.sound.device.as_ref().map_or(0, |speaker| speaker.voices());
    let host = &mut launch.host;
    window.show(context, |ui| {
        time(ui, controls, host);
        ui.separator();
        let [tick, list, render] = controls.times;
        let quads = host.presenter().list.quads().len();
        let particles = host.presenter().particles();
        ui.monospace(format!("tick {tick:.3} ms, list {list:.3} ms, GL {render:.3} ms"));
        ui.monospace(format!(
            "{} draw calls, {quads} quads\n{particles} particles, {voices} voices",
            controls.draw_calls
        ));
        ui.collapsing("Look", |ui| look(ui, controls, host));
        entities(ui, &host.presenter().list.notes.take().unwrap_or_default());
    });
}

fn entities(ui: &mut Ui, notes: &[String]) {
    egui::CollapsingHeader::new(format!("{} entities", notes.len())).id_salt("entities").show(ui, |ui| {
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        egui::ScrollArea::both().show_rows(ui, height, notes.len(), |ui, rows| {
            for note in &notes[rows] {
                ui.add(egui::Label::new(egui::RichText::new(note).monospace()).extend());
            }
        });
    });
}

fn time<G: Game>(ui: &mut Ui, controls: &mut Controls, host: &mut Host<G>) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut controls.paused, "Pause");
        if ui.button("Step").clicked() {
            controls.paused = true;
            controls.steps = 1;
        }
        for (slowness, speed) in [(0, "1"), (1, "1/2"), (3, "1/4"), (9, "1/10")] {
            ui.selectable_value(&mut controls.slowness, slowness, speed);
        }
        if host.is_retracing() && ui.button("Take over").clicked() {
            host.take_over();
        }
    });
    if let Some(timeline) = host.timeline() {
        let mut tick = timeline.run().ticks();
        ui.spacing_mut().slider_width = 220.0;
        if ui.add(Slider::new(&mut tick, timeline.span()).smart_aim(false)).changed() {
            host.scrub(tick);
            controls.paused = true;
        }
    }
    ui.spacing_mut().slider_width = 120.0;
}

fn look<G: Game>(ui: &mut Ui, controls: &Controls, host: &mut Host<G>) {
    let assets = host.assets().clone();
    let presenter = host.presenter();
    let saved = assets.looks.get(presenter.look).cloned().unwrap_or_default();
    let mut look = presenter.tuned_look.take().unwrap_or_else(|| saved.clone());
    for (name, value, range) in look.knobs() {
        ui.add(Slider::new(value, range).clamping(egui::SliderClamping::Edits).text(name));
    }
    ui.horizontal(|ui| {
        if ui.button("Save").clicked() {
            match save(&assets, presenter.look, controls.assets_folder.as_deref(), &look.to_ron(&assets)) {
                Ok(path) => presenter.tell(format_args!("Saved {}", path.display())),
                Err(cause) => presenter.tell(format_args!("The look cannot be saved: {cause}")),
            }
        }
        if ui.button("Revert").clicked() {
            look = saved.clone();
        }
    });
    presenter.tuned_look = Some(look).filter(|look| *look != saved);
}

/// Writes a look over its file, under the comment that heads that. A built-in one goes to `folder`.
fn save(assets: &Assets, look: Name, folder: Option<&Path>, text: &str) -> Result<PathBuf, Error> {
    let is_ours = |file: &&AssetFile| file.stem(".look.ron").map(Name::new) == Some(look);
    let file = assets.files().iter().filter(is_ours).last().ok_or("it has no file")?;
    let path = match &file.source {
        Source::Disk(path) => path.clone(),
        Source::Embedded(_) => folder.ok_or("there is no assets folder; give --assets")?.join(&file.path),
    };
    let heading: String =
        file.text()?.lines().take_while(|line| line.starts_with("//")).flat_map(|line| [line, "\n"]).collect();
    crate::platform::replace(&path, (heading + text).as_bytes())?;
    Ok(path)
}
