use std::cell::Cell;

use arrayvec::ArrayVec;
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

/// One that is not an array, or one element of an array. The rest of an array follow its first.
struct Uniform {
    name: Name,
    /// For an array's first element, the name of the array.
    alias: Name,
    /// How many elements there are from it on.
    left: usize,
    location: Option<glow::UniformLocation>,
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
            program.list_uniforms();
            Ok(program)
        }
    }

    /// Asks the driver for them, and gives each sampler a texture unit.
    fn list_uniforms(&mut self) {
        let gl = &self.gl;
        let mut units = 0;
        // SAFETY: the program is linked and bound, and glow copies the strings.
        unsafe {
            for active in (0..gl.get_active_uniforms(self.id)).filter_map(|index| gl.get_active_uniform(self.id, index))
            {
                let array = active.name.strip_suffix("[0]");
                let count = active.size as usize;
                for element in 0..count {
                    let text = array.map_or(active.name.clone(), |array| format!("{array}[{element}]"));
                    let name = Name::new(&text);
                    let alias = array.filter(|_| element == 0).map_or(name, Name::new);
                    let location = gl.get_uniform_location(self.id, &text);
                    let unit = units;
                    if matches!(active.utype, glow::SAMPLER_2D | glow::SAMPLER_2D_ARRAY | glow::SAMPLER_3D) {
                        gl.uniform_1_i32(location.as_ref(), unit as i32);
                        units += 1;
                    }
                    let left = count - element;
                    let value = Cell::new(None);
                    self.uniforms.push(Uniform { name, alias, left, location, kind: active.utype, unit, value });
                }
            }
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
        self.set_all(name, [std::array::from_fn(|part| value.get(part).copied().unwrap_or(0.0))])
    }

    /// Sets the elements of an array from the named one on, or the columns of matrices.
    pub(crate) fn set_all(&self, name: impl Into<Name>, values: impl IntoIterator<Item = [f32; 4]>) -> &Self {
        let mut values = values.into_iter().peekable();
        for uniform in self.elements(name.into()) {
            if values.peek().is_none() {
                break;
            }
            self.send(uniform, &mut values);
        }
        self
    }

    /// Sets every number to 0, and lets every flat sampler read `texture`.
    pub(crate) fn reset(&self, texture: &Texture) -> &Self {
        for uniform in &self.uniforms {
            if uniform.kind == glow::SAMPLER_2D {
                texture.bind(uniform.unit, Filter::Tiled);
            } else {
                self.send(uniform, &mut std::iter::empty());
            }
        }
        self
    }

    /// Gives a sampler its texture.
    pub(crate) fn texture(&self, name: impl Into<Name>, texture: &Texture, filter: Filter) -> &Self {
        let samplers = [glow::SAMPLER_2D, glow::SAMPLER_2D_ARRAY];
        if let Some(uniform) = self.elements(name.into()).first().filter(|uniform| samplers.contains(&uniform.kind)) {
            texture.bind(uniform.unit, filter);
        }
        self
    }

    /// The uniform of that name, and those after it in its array.
    fn elements(&self, name: Name) -> &[Uniform] {
        let first = self.uniforms.iter().position(|uniform| uniform.name == name || uniform.alias == name);
        first.map_or(&[], |first| &self.uniforms[first..][..self.uniforms[first].left])
    }

    /// Sets `uniform` to the next of `values`, or a matrix to the next few. Those that are missing are 0.
    fn send(&self, uniform: &Uniform, values: &mut impl Iterator<Item = [f32; 4]>) {
        let gl = &self.gl;
        let location = uniform.location.as_ref();
        let mut next = || values.next().unwrap_or_default();
        let columns = [glow::FLOAT_MAT2, glow::FLOAT_MAT3, glow::FLOAT_MAT4].iter().position(|it| *it == uniform.kind);
        if let Some(side) = columns.map(|number| number + 2) {
            let parts: ArrayVec<f32, 16> = (0..side).flat_map(|_| next().into_iter().take(side)).collect();
            // SAFETY: the location is this program's, and the slice holds one matrix of its kind.
            return unsafe {
                match side {
                    2 => gl.uniform_matrix_2_f32_slice(location, false, &parts),
                    3 => gl.uniform_matrix_3_f32_slice(location, false, &parts),
                    _ => gl.uniform_matrix_4_f32_slice(location, false, &parts),
                }
            };
        }
        let value = next();
        if uniform.value.replace(Some(value)) == Some(value) {
            return;
        }
        let [x, y, z, w] = value;
        // SAFETY: the location is this program's, and no memory is passed.
        unsafe {
            match uniform.kind {
                glow::FLOAT => gl.uniform_1_f32(location, x),
                glow::FLOAT_VEC2 => gl.uniform_2_f32(location, x, y),
                glow::FLOAT_VEC3 => gl.uniform_3_f32(location, x, y, z),
                glow::FLOAT_VEC4 => gl.uniform_4_f32(location, x, y, z, w),
                glow::INT | glow::BOOL => gl.uniform_1_i32(location, x as i32),
                glow::INT_VEC2 => gl.uniform_2_i32(location, x as i32, y as i32),
                glow::INT_VEC3 => gl.uniform_3_i32(location, x as i32, y as i32, z as i32),
                glow::INT_VEC4 => gl.uniform_4_i32(location, x as i32, y as i32, z as i32, w as i32),
                glow::UNSIGNED_INT => gl.uniform_1_u32(location, x as u32),
                _ => {}
            }
        }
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
