//! How a world is drawn.

use metagine_core::{Pose, Vec2};
use metagine_draw::{Draw, Frame, Recall, SpritePaint, Style};

use crate::{Collider, Entity, Id, World, sighting::Sighting, wrap::shown};

impl<T> World<T> {
    /// Draws every entity that is not hidden.
    pub fn draw(&self, frame: &mut Frame) {
        self.draw_each(
            frame,
            #[inline(always)]
            |frame, _, entity, pose| entity.draw(frame, pose),
        );
    }

    /// Like [`draw`](Self::draw), and lets `dress` give each sprite more options, such as a palette, an outline or a
    /// shader: `world.draw_with(frame, |id, _, sprite| if id == chosen { sprite.outline(Color::WHITE); })`. It is not
    /// called for an entity that is drawn as a mask of its own.
    pub fn draw_with(&self, frame: &mut Frame, mut dress: impl FnMut(Id, &Entity<T>, &mut Draw<SpritePaint>)) {
        self.draw_each(frame, |frame, id, entity, pose| match entity.sprite {
            Some(name) if !matches!(entity.collider, Collider::Mask(_)) => {
                let mut sprite = frame.sprite(name, pose);
                match entity.frame {
                    Some(number) => sprite.frame(number.into()),
                    None => sprite.age(entity.age),
                };
                dress(id, entity, sprite.style(entity.shown_style()));
            }
            _ => entity.draw(frame, pose),
        });
    }

    #[inline(always)]
    fn draw_each(&self, frame: &mut Frame, mut draw: impl FnMut(&mut Frame, Id, &Entity<T>, Pose)) {
        frame.notes(self.iter().map(|(id, it)| {
            let sprite = it.sprite.map(|name| name.to_string()).unwrap_or_default();
            format!("{:4} {sprite:16} at {:.1} moving {:.2} on {:b}", id.slot, it.pos, it.velocity, it.layers.is)
        }));
        if frame.is_between_ticks() {
            frame.remember(self, |frame, recall: Recall<Vec<Sighting>>| {
                if recall.is_new_tick {
                    self.sight_all(recall.before, recall.ticks, recall.now);
                }
                let cut = frame.camera_cut();
                self.draw_posed(frame, &mut draw, |id, entity| match recall.now.get(id.index()) {
                    Some(sighting) => sighting.pose(id, entity, recall.lag, cut),
                    None => entity.pose(),
                });
            });
        } else {
            self.draw_posed(frame, &mut draw, |_, entity| entity.pose());
        }
    }

    #[inline(always)]
    fn draw_posed(
        &self,
        frame: &mut Frame,
        draw: &mut impl FnMut(&mut Frame, Id, &Entity<T>, Pose),
        pose_of: impl Fn(Id, &Entity<T>) -> Pose,
    ) {
        let entities = self.iter().filter(|(_, entity)| !entity.hidden);
        let torus = self.torus();
        if !torus.axes().any() {
            for (id, entity) in entities {
                draw(frame, id, entity, pose_of(id, entity));
            }
            return;
        }
        let shown = shown(self.area, frame.view());
        for (id, entity) in entities {
            let pose = pose_of(id, entity);
            for shift in torus.shifts(entity.sight(frame.assets).moved(pose.pos).grown(1.0), shown) {
                draw(frame, id, entity, Pose { pos: pose.pos + shift, ..pose });
            }
        }
    }
}

impl<T> Entity<T> {
    #[inline(always)]
    fn shown_style(&self) -> Style {
        Style { flash: if self.flash > 0 { u8::MAX } else { self.style.flash }, ..self.style }
    }

    #[inline(always)]
    fn draw(&self, frame: &mut Frame, pose: Pose) {
        match self.cel(frame.assets) {
            Some(cel) if !matches!(self.collider, Collider::Mask(_)) => frame.cel(cel, pose, self.shown_style()),
            _ => self.draw_otherwise(frame, pose.pos, pose.rotation),
        }
    }

    /// Draws its own mask, or what stands in for a sprite that is unknown.
    #[inline(never)]
    fn draw_otherwise(&self, frame: &mut Frame, pos: Vec2, rotation: f32) {
        let pose = Pose { pos, scale: self.scale, rotation };
        if let Collider::Mask(mask) = &self.collider {
            let cel = self.cel(frame.assets);
            let mut draw = frame.mask(mask, pose);
            draw.style(self.shown_style());
            if let Some(cel) = cel {
                draw.picture(cel);
            }
        } else if let Some(name) = self.sprite {
            frame.sprite(name, pose).style(self.shown_style());
        }
    }
}
