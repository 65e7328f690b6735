//! The textures of a frame's canvases. Each is drawn again only when what is on it has changed.

use metagine_core::Color;
use metagine_draw::{DrawList, Painting, Picture, Progress, Quad};

use crate::{
    RenderError,
    gl::{Device, Texture},
    scene::{Scene, Tools},
};

/// For how many pictures a texture is kept after its last use.
const KEPT_PICTURES: u32 = 600;

#[derive(Default)]
pub(crate) struct Canvases(Vec<Canvas>);

struct Canvas {
    picture: Picture,
    scene: Scene,
    /// The background and the quads that it shows, unless it shows more than those can say.
    painted: Option<Color>,
    quads: Vec<Quad>,
    decals: Progress,
    /// For how many pictures it has not been used.
    idle: u32,
}

impl Canvases {
    /// Brings all that `list` uses up to date. One that the driver cannot draw is reported, and left out.
    pub(crate) fn update(&mut self, device: &Device, tools: &Tools, list: &DrawList, time: f32) {
        self.0.retain_mut(|canvas| {
            canvas.idle += 1;
            canvas.idle <= KEPT_PICTURES
        });
        let mut waiting: arrayvec::ArrayVec<_, { metagine_draw::Canvas::MOST }> = list.paintings().collect();
        while !waiting.is_empty() {
            // One that shows others comes after them. In a circle, the first goes without.
            let is_ready = |painting: &&Painting| {
                painting.list.pictures().all(|shown| waiting.iter().all(|other| other.picture != shown))
            };
            let next = waiting.iter().position(is_ready).unwrap_or(0);
            if let Err(failure) = self.draw(device, tools, waiting.remove(next), time) {
                device.report(failure);
            }
        }
    }

    /// The texture of `picture`, once that has been drawn for this frame.
    pub(crate) fn texture(&self, picture: Picture) -> Option<&Texture> {
        let canvas = self.0.iter().find(|canvas| canvas.picture == picture && canvas.idle == 0)?;
        canvas.scene.picture().map(|target| &target.texture)
    }

    fn draw(&mut self, device: &Device, tools: &Tools, painting: &Painting, time: f32) -> Result<(), RenderError> {
        let Painting { picture, list, decals, .. } = painting;
        device.driver.allow(list.size())?;
        let mut canvas = match self.0.iter().position(|canvas| canvas.picture == *picture) {
            Some(number) => self.0.swap_remove(number),
            None => Canvas::new(device, *picture)?,
        };
        let is_unchanged = list.is_only_quads()
            && canvas.painted == Some(list.background())
            && bytemuck::cast_slice::<_, u8>(&canvas.quads) == bytemuck::cast_slice::<_, u8>(list.quads());
        let inputs = tools.inputs(self, time);
        let new_decals = match decals.since(canvas.decals).filter(|_| is_unchanged) {
            Some(new_decals) => new_decals,
            None => {
                canvas.scene.draw(device, tools, list, inputs)?;
                canvas.painted = list.is_only_quads().then(|| list.background());
                list.quads().clone_into(&mut canvas.quads);
                decals.quads()
            }
        };
        canvas.scene.add(device, tools, list, inputs, new_decals)?;
        canvas.decals = decals.end();
        canvas.idle = 0;
        self.0.push(canvas);
        Ok(())
    }
}

impl Canvas {
    fn new(device: &Device, picture: Picture) -> Result<Self, RenderError> {
        let scene = Scene::new(device)?;
        Ok(Self { picture, scene, painted: None, quads: Vec::new(), decals: Progress::default(), idle: 0 })
    }
}
