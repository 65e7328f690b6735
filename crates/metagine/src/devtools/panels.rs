//! What the developer tools show.

use std::path::PathBuf;

use egui::{Slider, Ui};
use metagine_core::{Name, Source};
use metagine_sim::{Error, Game};

use super::Controls;
use crate::session::Session;

pub(super) fn show<G: Game>(context: &egui::Context, controls: &mut Controls, session: &mut Session<G>) {
    egui::Window::new("Tools (F1)").default_pos([8.0, 8.0]).vscroll(true).default_size([330.0, 420.0]).show(
        context,
        |ui| {
            time(ui, controls, session);
            ui.separator();
            let ([tick, list, render], calls, quads) =
                (controls.times, controls.draw_calls, session.stage.list.quads().len());
            let (voices, particles) =
                (session.speakers.device.as_ref().map_or(0, |it| it.voices()), session.stage.effects.particles());
            ui.monospace(format!("tick {tick:.3} ms, list {list:.3} ms, GL {render:.3} ms"));
            ui.monospace(format!("{calls} draw calls, {quads} quads\n{particles} particles, {voices} voices"));
            ui.collapsing("Look", |ui| look(ui, session));
            let notes = session.stage.list.notes.take().unwrap_or_default();
            egui::CollapsingHeader::new(format!("{} entities", notes.len())).id_salt("entities").show(ui, |ui| {
                let height = ui.text_style_height(&egui::TextStyle::Monospace);
                egui::ScrollArea::both().show_rows(ui, height, notes.len(), |ui, rows| {
                    notes[rows]
                        .iter()
                        .for_each(|note| _ = ui.add(egui::Label::new(egui::RichText::new(note).monospace()).extend()));
                });
            });
        },
    );
}

fn time<G: Game>(ui: &mut Ui, controls: &mut Controls, session: &mut Session<G>) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut controls.paused, "Pause");
        if ui.button("Step").clicked() {
            (controls.paused, controls.steps) = (true, 1);
        }
        for (slowness, speed) in [(0, "1"), (1, "1/2"), (3, "1/4"), (9, "1/10")] {
            ui.selectable_value(&mut controls.slowness, slowness, speed);
        }
        if session.retracing && ui.button("Take over").clicked() {
            session.retracing = false;
        }
    });
    let mut tick = session.timeline.run().ticks();
    ui.spacing_mut().slider_width = 220.0;
    if ui.add(Slider::new(&mut tick, session.timeline.span()).smart_aim(false)).changed() {
        session.seek(tick);
        (controls.paused, session.retracing, session.tape_ended) = (true, true, false);
    }
    ui.spacing_mut().slider_width = 120.0;
}

fn look<G: Game>(ui: &mut Ui, session: &mut Session<G>) {
    let saved = session.assets().looks.get(session.stage.look).cloned().unwrap_or_default();
    let mut look = session.stage.tuned.take().unwrap_or_else(|| saved.clone());
    for (name, value, range) in look.knobs() {
        ui.add(Slider::new(value, range).clamping(egui::SliderClamping::Edits).text(name));
    }
    ui.horizontal(|ui| {
        if ui.button("Save").clicked() {
            let said = save(session, &look.to_ron(session.assets())).map(|path| format!("Saved {}", path.display()));
            session.stage.tell(said.unwrap_or_else(|cause| format!("The look cannot be saved: {cause}")));
        }
        if ui.button("Revert").clicked() {
            look = saved.clone();
        }
    });
    session.stage.tuned = Some(look).filter(|look| *look != saved);
}

/// Writes the look over its file, under the comment that heads that. A built-in one goes among the game's assets.
fn save<G: Game>(session: &Session<G>, text: &str) -> Result<PathBuf, Error> {
    let is_ours = |file: &&metagine_core::AssetFile| file.stem(".look.ron").map(Name::new) == Some(session.stage.look);
    let file = session.assets().files().iter().filter(is_ours).last().ok_or("it has no file")?;
    let path = match &file.source {
        Source::Disk(path) => path.clone(),
        _ => session.folder.as_ref().ok_or("there is no assets folder; give --assets")?.join(&file.path),
    };
    let heading: String =
        file.text()?.lines().take_while(|line| line.starts_with("//")).flat_map(|line| [line, "\n"]).collect();
    crate::platform::replace(&path, (heading + text).as_bytes())?;
    Ok(path)
}
