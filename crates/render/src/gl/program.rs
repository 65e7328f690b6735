use std::cell::Cell;

use glow::HasContext;
use metagine_core::{AssetError, Name};

use super::{Device, Filter, Gl, Texture};
use crate::RenderError;

/// The text of a shader, and the file to blame for it.
#[derive(Clone, Copy)]
pub(crate) struct Glsl<'a> {
    pub(crate) path: &'a str,
    pub(crate) text: &'a str,
}

/// Embeds the shader file beside the caller.
macro_rules! glsl {
    ($path:literal) => {
        $crate::gl::Glsl { path: $path, text: include_str!($path) }
    };
}
pub(crate) use glsl;

struct Uniform {
    name: Name,
    location: glow::UniformLocation,
    kind: u32,
    /// The texture unit of a sampler.
    unit: u32,
    /// The number or vector that it was last given. A program keeps it, so it need not be sent again.
    value: Cell<Option<[f32; 4]>>,
}

/// A linked pair of shaders. Setting a uniform that it lacks does nothing, so one caller serves every variant.
pub(crate) struct Program {
    gl: Gl,
    id: glow::Program,
    uniforms: Vec<Uniform>,
}

impl Program {
    /// Compiles both shaders with `prelude` put before them. It does not count in line numbers.
    pub(crate) fn new(device: &Device, [vertex, fragment]: [Glsl; 2], prelude: &str) -> Result<Self, RenderError> {
        let gl = &device.gl;
        // GLSL 3.30 has no precision for samplers, and some drivers refuse one.
        let kinds = ["float", "int", "sampler2D", "sampler2DArray", "sampler3D"];
        let (version, kinds) = if device.driver.embedded { ("300 es", &kinds[..]) } else { ("330 core", &[][..]) };
        let precision: String = kinds.iter().map(|kind| format!("precision highp {kind};\n")).collect();
        // SAFETY: glow copies the strings, and each shader is deleted only once it is attached or has failed.
        unsafe {
            let id = gl.create_program().map_err(RenderError::Driver)?;
            let mut program = Self { gl: gl.clone(), id, uniforms: Vec::new() };
            for (kind, glsl) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind).map_err(RenderError::Driver)?;
                gl.shader_source(shader, &format!("#version {version}\n{precision}{prelude}\n#line 1\n{}", glsl.text));
                gl.compile_shader(shader);
                let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(id, shader);
                gl.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(blame(glsl.path, &log).into());
                }
            }
            gl.link_program(id);
            if !gl.get_program_link_status(id) {
                return Err(blame(fragment.path, &gl.get_program_info_log(id)).into());
            }
            program.bind();
            let mut units = 0;
            for active in (0..gl.get_active_uniforms(id)).filter_map(|index| gl.get_active_uniform(id, index)) {
                let Some(location) = gl.get_uniform_location(id, &active.name) else { continue };
                let unit = units;
                if matches!(active.utype, glow::SAMPLER_2D | glow::SAMPLER_2D_ARRAY | glow::SAMPLER_3D) {
                    gl.uniform_1_i32(Some(&location), unit as i32);
                    units += 1;
                }
                let (name, value) = (Name::new(&active.name), Cell::new(None));
                program.uniforms.push(Uniform { name, location, kind: active.utype, unit, value });
            }
            Ok(program)
        }
    }

    /// Makes it the program that draws, and whose uniforms are set.
    pub(crate) fn bind(&self) -> &Self {
        // SAFETY: the program is alive.
        unsafe { self.gl.use_program(Some(self.id)) };
        self
    }

    /// Sets a number or a vector, converted to the uniform's own type. Missing parts are 0.
    pub(crate) fn set(&self, name: impl Into<Name>, value: &[f32]) -> &Self {
        let Some(uniform) = self.uniform(name.into()) else { return self };
        let [x, y, z, w] = std::array::from_fn(|part| value.get(part).copied().unwrap_or(0.0));
        if uniform.value.replace(Some([x, y, z, w])) == Some([x, y, z, w]) {
            return self;
        }
        let location = Some(&uniform.location);
        // SAFETY: the location is this program's, and no memory is passed.
        unsafe {
            match uniform.kind {
                glow::FLOAT => self.gl.uniform_1_f32(location, x),
                glow::FLOAT_VEC2 => self.gl.uniform_2_f32(location, x, y),
                glow::FLOAT_VEC3 => self.gl.uniform_3_f32(location, x, y, z),
                glow::FLOAT_VEC4 => self.gl.uniform_4_f32(location, x, y, z, w),
                glow::INT | glow::BOOL => self.gl.uniform_1_i32(location, x as i32),
                _ => {}
            }
        }
        self
    }

    /// Sets an array of `vec4`.
    pub(crate) fn set_all(&self, name: &str, values: &[[f32; 4]]) -> &Self {
        if let Some(uniform) = self.uniform(name.into()) {
            uniform.value.set(None);
            // SAFETY: the location is this program's, and glow passes the slice's length.
            unsafe { self.gl.uniform_4_f32_slice(Some(&uniform.location), values.as_flattened()) };
        }
        self
    }

    /// Sets every number to 0.
    pub(crate) fn reset(&self) -> &Self {
        self.uniforms.iter().fold(self, |program, uniform| program.set(uniform.name, &[]))
    }

    /// Gives a sampler its texture.
    pub(crate) fn texture(&self, name: &str, texture: &Texture, filter: Filter) -> &Self {
        if let Some(uniform) = self.uniform(name.into()) {
            texture.bind(uniform.unit, filter);
        }
        self
    }

    fn uniform(&self, name: Name) -> Option<&Uniform> {
        self.uniforms.iter().find(|uniform| uniform.name == name)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: nothing else owns the program.
        unsafe { self.gl.delete_program(self.id) };
    }
}

/// The first error of a driver's log. Drivers write its place as `0:12(5):`, `0(12) :` or `ERROR: 0:12:`.
fn blame(path: &str, log: &str) -> AssetError {
    let first = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log).trim();
    let placed = first.trim_start_matches("ERROR: ").strip_prefix('0').and_then(|rest| rest.strip_prefix([':', '(']));
    let line = placed.and_then(|rest| rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok());
    let cause =
        placed.map_or(first, |rest| rest.trim_start_matches(|it: char| it.is_ascii_digit() || "(): ".contains(it)));
    AssetError { line, ..AssetError::new(path, cause.trim_start_matches("error: ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_found_in_each_style_of_log() {
        for (log, expected) in [
            ("0:3(1): warning: unused\n0:12(5): error: `x' undeclared\n", "a.glsl:12: `x' undeclared"),
            ("0(12) : error C1008: undefined variable", "a.glsl:12: error C1008: undefined variable"),
            ("ERROR: 0:12: 'x' : undeclared identifier", "a.glsl:12: 'x' : undeclared identifier"),
            ("error: no main", "a.glsl: no main"),
        ] {
            assert_eq!(blame("a.glsl", log).to_string(), expected);
        }
    }
}
