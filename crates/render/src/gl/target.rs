use glow::{HasContext, PixelPackData};
use metagine_content::RgbaImage;
use metagine_core::{Color, UVec2};

use super::{Device, Gl, Texture};
use crate::RenderError;

/// A texture that can be drawn into.
pub(crate) struct Target {
    gl: Gl,
    pub(super) id: glow::Framebuffer,
    pub(crate) texture: Texture,
}

impl Target {
    /// A transparent target.
    pub(crate) fn new(device: &Device, size: UVec2) -> Result<Self, RenderError> {
        let (gl, texture) = (&device.gl, Texture::flat(device, size, None)?);
        // SAFETY: no memory is passed.
        let id = unsafe { gl.create_framebuffer() }.map_err(RenderError::Driver)?;
        let target = Self { gl: gl.clone(), id, texture };
        device.aim(&target);
        // SAFETY: the texture lives as long as the framebuffer, which is bound.
        let status = unsafe {
            let texture = Some(target.texture.id);
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, texture, 0);
            gl.check_framebuffer_status(glow::FRAMEBUFFER)
        };
        if status != glow::FRAMEBUFFER_COMPLETE {
            return Err(RenderError::Driver(format!("it cannot draw into a texture of {}x{}", size.x, size.y)));
        }
        device.clear(Color::CLEAR);
        Ok(target)
    }

    /// The target in `slot`, made anew unless it is of this size already.
    pub(crate) fn sized<'a>(slot: &'a mut Option<Self>, device: &Device, size: UVec2) -> Result<&'a Self, RenderError> {
        let kept = slot.take().filter(|target| target.texture.size == size);
        Ok(slot.insert(kept.map_or_else(|| Self::new(device, size), Ok)?))
    }

    /// Its pixels as they are stored.
    pub(crate) fn read(&self, device: &Device) -> Result<RgbaImage, RenderError> {
        let size = self.texture.size;
        let mut picture = RgbaImage::new(size.x, size.y);
        device.aim(self);
        let pixels = PixelPackData::Slice(Some(&mut picture));
        // SAFETY: the picture has four bytes for each pixel that is read.
        unsafe { self.gl.read_pixels(0, 0, size.x as i32, size.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, pixels) };
        device.check().map(|()| picture)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the framebuffer.
        unsafe { self.gl.delete_framebuffer(self.id) };
    }
}
