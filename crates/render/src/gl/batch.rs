use std::{cell::Cell, mem::offset_of, ops::Range};

use glow::HasContext;
use metagine_draw::Quad;

use super::{Blend, Device, Gl};
use crate::RenderError;

/// Each input of `quad.vert.glsl` in turn: its place in a [`Quad`], its parts, their type, and whether 255 means 1.
const INPUTS: [(usize, i32, u32, bool); 6] = [
    (offset_of!(Quad, corner), 2, glow::FLOAT, false),
    (offset_of!(Quad, across), 4, glow::FLOAT, false),
    (offset_of!(Quad, source), 4, glow::UNSIGNED_SHORT, false),
    (offset_of!(Quad, tint), 4, glow::UNSIGNED_BYTE, true),
    (offset_of!(Quad, page), 4, glow::UNSIGNED_BYTE, false),
    (offset_of!(Quad, down), 2, glow::SHORT, false),
];

/// GL counts a buffer's bytes in an `i32`.
const MOST_QUADS: usize = 1 << 25;

/// A frame's one vertex buffer, with a [`Quad`] for each instance. Three take turns, so that the driver is done with
/// each before it is written again, and has nothing to wait for or to allocate.
pub(crate) struct Batch([Buffer; 3]);

impl Batch {
    pub(crate) fn new(device: &Device) -> Result<Self, RenderError> {
        Ok(Self([Buffer::new(device)?, Buffer::new(device)?, Buffer::new(device)?]))
    }

    pub(crate) fn upload(&mut self, quads: &[Quad]) -> Result<(), RenderError> {
        self.0.rotate_left(1);
        self.0[0].upload(quads)
    }

    /// Draws some of the uploaded quads with the bound program, in one call.
    pub(crate) fn draw(&self, device: &Device, quads: Range<usize>, blend: Blend) {
        device.blend(blend);
        self.0[0].draw(quads);
    }
}

struct Buffer {
    gl: Gl,
    array: glow::VertexArray,
    buffer: glow::Buffer,
    count: usize,
    capacity: usize,
    /// The quad at which the inputs start.
    first: Cell<Option<usize>>,
}

impl Buffer {
    fn new(device: &Device) -> Result<Self, RenderError> {
        let gl = device.gl.clone();
        // SAFETY: no memory is passed.
        unsafe {
            let array = gl.create_vertex_array().map_err(RenderError::Driver)?;
            let buffer = gl.create_buffer().map_err(RenderError::Driver)?;
            gl.bind_vertex_array(Some(array));
            for input in 0..INPUTS.len() as u32 {
                gl.enable_vertex_attrib_array(input);
                gl.vertex_attrib_divisor(input, 1);
            }
            Ok(Self { gl, array, buffer, count: 0, capacity: 0, first: Cell::new(None) })
        }
    }

    fn upload(&mut self, quads: &[Quad]) -> Result<(), RenderError> {
        if quads.len() > MOST_QUADS {
            return Err(RenderError::Driver(format!("a frame may hold {MOST_QUADS} quads, not {}", quads.len())));
        }
        self.count = quads.len();
        // SAFETY: the buffer is at least as long as the slice.
        unsafe {
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            if self.count >= self.capacity {
                self.capacity = (self.count + 1).next_power_of_two().clamp(1024, MOST_QUADS);
                let bytes = self.capacity * size_of::<Quad>();
                self.gl.buffer_data_size(glow::ARRAY_BUFFER, bytes as i32, glow::DYNAMIC_DRAW);
            }
            self.gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, 0, bytemuck::cast_slice(quads));
        }
        Ok(())
    }

    fn draw(&self, quads: Range<usize>) {
        assert!(quads.end <= self.count);
        // SAFETY: every instance that is read lies within what was uploaded.
        unsafe {
            self.gl.bind_vertex_array(Some(self.array));
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            // OpenGL ES cannot start at an instance other than the first, so the inputs move instead.
            let moved = self.first.replace(Some(quads.start)) != Some(quads.start);
            for (input, (offset, parts, kind, scaled)) in (0..).zip(INPUTS).filter(|_| moved) {
                let start = (quads.start * size_of::<Quad>() + offset) as i32;
                self.gl.vertex_attrib_pointer_f32(input, parts, kind, scaled, size_of::<Quad>() as i32, start);
            }
            self.gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, quads.len() as i32);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: nothing else owns either object.
        unsafe {
            self.gl.delete_vertex_array(self.array);
            self.gl.delete_buffer(self.buffer);
        }
    }
}
