use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use glow::HasContext;
use metagine_core::{Color, Name, Rect, UVec2, Vec2};

use super::{Driver, Filter, Gl, Glsl, Program, Target, Texture, glsl};
use crate::RenderError;

/// What happens to the pixels that are there already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blend {
    Replace,
    /// By premultiplied alpha, so a colour with alpha 0 is added.
    Over,
    /// The colour is added where the alpha that is there allows, and the alpha is replaced.
    Light,
    /// The colour is multiplied, and the alpha is kept.
    Multiply,
}

/// One build of a shader: its file, which of its options are on, and the program unless it failed.
type Variant = (Name, u32, Option<Rc<Program>>);

/// The context, and the programs built on it so far.
pub(crate) struct Device {
    pub(super) gl: Gl,
    pub(crate) driver: Driver,
    /// A core profile draws nothing without one, even when no vertices are read.
    no_vertices: glow::VertexArray,
    variants: RefCell<Vec<Variant>>,
    pub(crate) failures: RefCell<Vec<RenderError>>,
    pub(crate) draw_calls: Cell<u32>,
}

impl Device {
    /// The vertex shader of every pass that fills its target.
    pub(crate) const FILL: Glsl<'static> = glsl!("fill.vert.glsl");

    pub(crate) fn new(gl: Gl) -> Result<Self, RenderError> {
        let driver = Driver::check(&gl)?;
        // SAFETY: no memory is passed.
        let no_vertices = unsafe { gl.create_vertex_array() }.map_err(RenderError::Driver)?;
        Ok(Self {
            gl,
            driver,
            no_vertices,
            variants: RefCell::default(),
            failures: RefCell::default(),
            draw_calls: Cell::new(0),
        })
    }

    /// The bound program of two shaders, with a `#define` for each option that is on, so that the others cost
    /// nothing. It is built when first asked for. One that cannot be built is reported once.
    pub(crate) fn program(&self, shaders: [Glsl; 2], options: &[(&str, bool)]) -> Option<Rc<Program>> {
        let key = (Name::new(shaders[1].path), options.iter().fold(0, |bits, &(_, on)| bits << 1 | u32::from(on)));
        let mut variants = self.variants.borrow_mut();
        let index = variants.iter().position(|variant| (variant.0, variant.1) == key).unwrap_or_else(|| {
            let defines: String = options.iter().filter(|it| it.1).map(|it| format!("#define {}\n", it.0)).collect();
            let program = Program::new(self, shaders, &defines).map_err(|failure| self.report(failure));
            variants.push((key.0, key.1, program.ok().map(Rc::new)));
            variants.len() - 1
        });
        variants[index].2.clone().inspect(|program| _ = program.bind())
    }

    /// Drops the programs of a file whose text has changed.
    pub(crate) fn forget(&self, path: &str) {
        self.variants.borrow_mut().retain(|variant| variant.0 != Name::new(path));
    }

    /// The [`program`](Self::program) of a pass that [fills](Self::fill) its target.
    pub(crate) fn pass(&self, fragment: Glsl<'static>, options: &[(&str, bool)]) -> Option<Rc<Program>> {
        self.program([Self::FILL, fragment], options)
    }

    /// Says, unless it has before, that the game goes on without something.
    pub(crate) fn report(&self, failure: RenderError) {
        let mut failures = self.failures.borrow_mut();
        if !failures.contains(&failure) {
            log::warn!("{failure}; drawing goes on without that");
            failures.push(failure);
        }
    }

    /// Sends drawing to all of `target`.
    pub(crate) fn aim(&self, target: &Target) {
        self.aim_at(Some(target), UVec2::ZERO, target.texture.size);
    }

    /// Sends drawing to `target`, which shows a scene of `size`, and keeps it within an `area` of that.
    pub(crate) fn aim_within(&self, target: &Target, area: Rect, size: UVec2) {
        self.aim(target);
        if area.min == Vec2::ZERO && area.max == size.as_vec2() {
            return;
        }
        let scale = target.texture.size.as_vec2() / size.as_vec2();
        let [min, max] = [area.min, area.max.max(area.min)].map(|corner| (corner * scale).round().as_ivec2());
        // SAFETY: no memory is passed.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(min.x, min.y, max.x - min.x, max.y - min.y);
        }
    }

    /// Sends drawing to a part of `target`, or of the window.
    pub(crate) fn aim_at(&self, target: Option<&Target>, corner: UVec2, size: UVec2) {
        // SAFETY: the framebuffer is alive, and no memory is passed.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, target.map(|target| target.id));
            self.gl.disable(glow::SCISSOR_TEST);
            self.gl.viewport(corner.x as i32, corner.y as i32, size.x as i32, size.y as i32);
        }
    }

    /// Clears the whole of what was last aimed at, or the area that drawing is kept within.
    pub(crate) fn clear(&self, color: Color) {
        let [red, green, blue, alpha] = color.premultiplied().map(|part| f32::from(part) / 255.0);
        // SAFETY: no memory is passed.
        unsafe {
            self.gl.clear_color(red, green, blue, alpha);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    /// Runs the bound pass on every pixel that was last aimed at.
    pub(crate) fn fill(&self, blend: Blend) {
        self.blend(blend);
        // SAFETY: the shader makes its corners from their numbers, so no buffer is read.
        unsafe {
            self.gl.bind_vertex_array(Some(self.no_vertices));
            self.gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    /// Stretches `share` of `source` over what was last aimed at.
    pub(crate) fn copy(&self, source: &Texture, share: Vec2, filter: Filter, blend: Blend) {
        if let Some(program) = self.pass(glsl!("../copy.glsl"), &[]) {
            program.texture("source", source, filter).set("share", share.as_ref());
            self.fill(blend);
        }
    }

    /// Waits until all has been drawn.
    pub(crate) fn finish(&self) {
        // SAFETY: no memory is passed.
        unsafe { self.gl.finish() };
    }

    /// Gets ready for a draw call.
    pub(super) fn blend(&self, blend: Blend) {
        self.draw_calls.update(|calls| calls.wrapping_add(1));
        // What the new colour and the old are multiplied by, and the same for the alpha.
        let [new, old, new_alpha, old_alpha] = match blend {
            // SAFETY: no memory is passed.
            Blend::Replace => return unsafe { self.gl.disable(glow::BLEND) },
            Blend::Over => [glow::ONE, glow::ONE_MINUS_SRC_ALPHA, glow::ONE, glow::ONE_MINUS_SRC_ALPHA],
            Blend::Light => [glow::DST_ALPHA, glow::ONE, glow::ONE, glow::ZERO],
            Blend::Multiply => [glow::DST_COLOR, glow::ZERO, glow::ZERO, glow::ONE],
        };
        // SAFETY: no memory is passed.
        unsafe {
            self.gl.enable(glow::BLEND);
            self.gl.blend_func_separate(new, old, new_alpha, old_alpha);
        }
    }

    /// Asks the driver whether all went well. That may wait for it, so frames do not ask.
    pub(super) fn check(&self) -> Result<(), RenderError> {
        // SAFETY: no memory is passed.
        match unsafe { self.gl.get_error() } {
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(RenderError::Driver("it is out of memory".into())),
            code => Err(RenderError::Driver(format!("GL error {code:#06x}"))),
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the vertex array.
        unsafe { self.gl.delete_vertex_array(self.no_vertices) };
    }
}
