use std::cell::Cell;

use glow::{HasContext, PixelUnpackData};
use metagine_core::UVec2;

use super::{Device, Gl};
use crate::RenderError;

/// How a texture is read between its pixels. Past an edge, that edge goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Filter {
    Nearest,
    Linear,
    /// As `Nearest`, and the picture repeats past its edges.
    Tiled,
}

/// What the four channels of a texel are given as.
#[derive(Clone, Copy)]
pub(crate) enum Texel {
    Bytes,
    /// They may lie outside 0 to 1, and are kept at half precision.
    Floats,
}

/// RGBA pixels, with the top row first.
pub(crate) struct Texture {
    gl: Gl,
    pub(super) id: glow::Texture,
    kind: u32,
    filter: Cell<Option<Filter>>,
    pub(crate) size: UVec2,
}

impl Texture {
    /// A flat picture, whose contents are undefined without `pixels`.
    pub(crate) fn flat(device: &Device, size: UVec2, pixels: Option<&[u8]>) -> Result<Self, RenderError> {
        let texture = Self::create(device, glow::TEXTURE_2D, size)?;
        assert!(pixels.is_none_or(|pixels| pixels.len() == size.element_product() as usize * 4));
        let (format, [width, height]) = (glow::RGBA8 as i32, size.as_ivec2().to_array());
        let pixels = PixelUnpackData::Slice(pixels);
        // SAFETY: the slice is as long as the size says.
        unsafe {
            device.gl.tex_image_2d(texture.kind, 0, format, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        device.check().map(|()| texture)
    }

    /// Pages of one size, read with a `sampler2DArray`.
    pub(crate) fn pages<'a>(
        device: &Device,
        size: UVec2,
        texel: Texel,
        pages: impl ExactSizeIterator<Item = &'a [u8]>,
    ) -> Result<Self, RenderError> {
        let texture = Self::create(device, glow::TEXTURE_2D_ARRAY, size)?;
        let (gl, kind, [width, height]) = (&device.gl, texture.kind, size.as_ivec2().to_array());
        let (format, part, bytes) = match texel {
            Texel::Bytes => (glow::RGBA8 as i32, glow::UNSIGNED_BYTE, 4),
            Texel::Floats => (glow::RGBA16F as i32, glow::FLOAT, 16),
        };
        let (count, nothing) = (pages.len() as i32, PixelUnpackData::Slice(None));
        // SAFETY: no memory is passed.
        unsafe { gl.tex_image_3d(kind, 0, format, width, height, count, 0, glow::RGBA, part, nothing) };
        for (page, pixels) in (0..).zip(pages) {
            assert_eq!(pixels.len(), size.element_product() as usize * bytes);
            let pixels = PixelUnpackData::Slice(Some(pixels));
            // SAFETY: the slice is as long as the size says.
            unsafe {
                gl.tex_sub_image_3d(kind, 0, 0, 0, page, width, height, 1, glow::RGBA, part, pixels);
            };
        }
        device.check().map(|()| texture)
    }

    pub(super) fn bind(&self, unit: u32, filter: Filter) {
        // SAFETY: the texture is alive, and no memory is passed.
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + unit);
            self.gl.bind_texture(self.kind, Some(self.id));
            if self.filter.replace(Some(filter)) != Some(filter) {
                let between = if filter == Filter::Linear { glow::LINEAR } else { glow::NEAREST };
                let beyond = if filter == Filter::Tiled { glow::REPEAT } else { glow::CLAMP_TO_EDGE };
                self.gl.tex_parameter_i32(self.kind, glow::TEXTURE_MIN_FILTER, between as i32);
                self.gl.tex_parameter_i32(self.kind, glow::TEXTURE_MAG_FILTER, between as i32);
                self.gl.tex_parameter_i32(self.kind, glow::TEXTURE_WRAP_S, beyond as i32);
                self.gl.tex_parameter_i32(self.kind, glow::TEXTURE_WRAP_T, beyond as i32);
            }
        }
    }

    /// A bound texture with no storage yet.
    fn create(device: &Device, kind: u32, size: UVec2) -> Result<Self, RenderError> {
        device.driver.allow(size)?;
        // SAFETY: no memory is passed.
        let id = unsafe { device.gl.create_texture() }.map_err(RenderError::Driver)?;
        let texture = Self { gl: device.gl.clone(), id, kind, filter: Cell::new(None), size };
        texture.bind(0, Filter::Nearest);
        Ok(texture)
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the texture.
        unsafe { self.gl.delete_texture(self.id) };
    }
}
