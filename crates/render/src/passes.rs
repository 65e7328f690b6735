//! A game's own shaders over the scene.

use metagine_content::{
    Assets,
    look::{Group, Value},
};
use metagine_core::{Name, Rect, Vec2};
use metagine_draw::{DrawList, PassCall, Picture, ShaderCall, Uniform};

use crate::{
    RenderError,
    gl::{Blend, Device, Filter, Glsl, Program, Target},
    scene::drawn_size,
    uniforms::Inputs,
};

/// Those that could be built.
#[derive(Default)]
pub(crate) struct Passes(Vec<(Name, Program)>);

/// Whether any shader runs after `group`.
pub(crate) fn any_after(list: &DrawList, group: Group) -> bool {
    list.look().passes.iter().any(|pass| pass.after == group) || own_after(list, group).next().is_some()
}

/// The frame's passes after `group`, but for those that the look runs.
pub(crate) fn own_after(list: &DrawList, group: Group) -> impl Iterator<Item = &PassCall> {
    let is_own = |call: ShaderCall| list.look().passes.iter().all(|pass| pass.shader != call.shader);
    list.passes().iter().filter(move |pass| pass.after == group && is_own(pass.call))
}

impl Passes {
    pub(crate) fn new(device: &Device, assets: &Assets) -> Self {
        let programs = assets.shaders.iter().filter_map(|(name, shader)| {
            let program = Program::new(device, [Device::FILL, Glsl { path: &shader.path, text: &shader.text }], "");
            Some((name.into(), program.map_err(|failure| device.report(failure)).ok()?))
        });
        Self(programs.collect())
    }

    /// Keeps the program of `earlier` for each shader that no longer builds.
    pub(crate) fn fall_back_on(&mut self, earlier: Self, assets: &Assets) {
        for (name, program) in earlier.0 {
            if assets.shaders.index(name).is_some() && self.0.iter().all(|it| it.0 != name) {
                self.0.push((name, program));
            }
        }
    }

    /// Runs the shaders that follow `group` over the first of `targets`: the look's, and then the frame's own.
    pub(crate) fn run(
        &self,
        device: &Device,
        (list, inputs): (&DrawList, Inputs),
        group: Group,
        [scene, spare]: [&mut Option<Target>; 2],
    ) -> Result<(), RenderError> {
        let mut run = |shader: Name, area: Rect, uniforms: &mut dyn Iterator<Item = (Name, Uniform)>| {
            let Some((_, program)) = self.0.iter().find(|it| it.0 == shader) else { return Ok(()) };
            let target = Target::sized(spare, device, drawn_size(list))?;
            let source = &Target::sized(scene, device, drawn_size(list))?.texture;
            if area != list.screen() {
                device.aim(target);
                device.copy(source, Vec2::ONE, Filter::Nearest, Blend::Replace);
            }
            inputs.begin(program.bind(), list);
            program.texture("scene", source, Filter::Nearest).set("viewport", &Value::from(area).0);
            for (name, uniform) in uniforms {
                inputs.set(program, name, uniform);
            }
            device.aim_within(target, area, list.size());
            device.fill(Blend::Replace);
            std::mem::swap(scene, spare);
            Ok::<_, RenderError>(())
        };
        for pass in list.look().passes.iter().filter(|pass| pass.after == group) {
            let values =
                pass.uniforms.iter().map(|(name, value)| (*name, Uniform::Values(std::slice::from_ref(value))));
            let textures =
                pass.textures.iter().map(|(name, sprite)| (*name, Uniform::Texture(Picture::Sprite(*sprite))));
            let calls = list.passes().iter().map(|own| own.call).filter(|call| call.shader == pass.shader);
            let changes = calls.flat_map(|call| list.uniforms(call));
            run(pass.shader, list.screen(), &mut values.chain(textures).chain(changes))?;
        }
        for pass in own_after(list, group) {
            run(pass.call.shader, pass.area, &mut list.uniforms(pass.call))?;
        }
        Ok(())
    }
}
