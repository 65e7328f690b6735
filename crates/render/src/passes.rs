//! A game's own shaders.

use metagine_content::{
    Assets,
    look::{Group, Value},
};
use metagine_core::Name;
use metagine_draw::DrawList;

use crate::{
    RenderError,
    gl::{Blend, Device, Filter, Glsl, Program, Target},
};

#[derive(Default)]
pub(crate) struct Passes {
    /// Those that could be built.
    programs: Vec<(Name, Program)>,
    spare: Option<Target>,
}

/// The shaders that run after `group`: the look's, and then the frame's own. Each has the look's uniforms for it.
pub(crate) fn after(
    list: &DrawList,
    group: Group,
) -> impl Iterator<Item = (Name, impl Iterator<Item = (Name, Value)>)> {
    let of_look = &list.look().passes;
    let asked =
        list.passes().filter(move |(call, _)| call.after == group && of_look.iter().all(|it| it.shader != call.shader));
    let standing = of_look.iter().filter(move |pass| pass.after == group);
    let all = standing
        .map(|pass| (pass.shader, Some(&pass.uniforms), None))
        .chain(asked.map(|(call, set)| (call.shader, None, Some(set))));
    all.map(move |(shader, standing, own)| {
        let changes = list.passes().filter(move |(call, _)| own.is_none() && call.shader == shader).map(|(_, set)| set);
        let standing = standing.into_iter().flatten().map(|(name, value)| (*name, *value));
        (shader, standing.chain(changes.chain(own).flatten().copied()))
    })
}

impl Passes {
    pub(crate) fn new(device: &Device, assets: &Assets) -> Self {
        let programs = assets.shaders.iter().filter_map(|(name, shader)| {
            let program = Program::new(device, [Device::FILL, Glsl { path: &shader.path, text: &shader.text }], "");
            Some((name.into(), program.map_err(|failure| device.report(failure)).ok()?))
        });
        Self { programs: programs.collect(), spare: None }
    }

    /// Keeps the program of `earlier` for each shader that no longer builds.
    pub(crate) fn fall_back_on(&mut self, earlier: Self, assets: &Assets) {
        for (name, program) in earlier.programs {
            if assets.shaders.index(name).is_some() && self.programs.iter().all(|it| it.0 != name) {
                self.programs.push((name, program));
            }
        }
    }

    /// Runs the shaders that follow `group` over `scene`, at `time` seconds.
    pub(crate) fn run(
        &mut self,
        device: &Device,
        (list, group): (&DrawList, Group),
        scene: &mut Option<Target>,
        time: f32,
    ) -> Result<(), RenderError> {
        for (shader, uniforms) in after(list, group) {
            let Some((_, program)) = self.programs.iter().find(|it| it.0 == shader) else { continue };
            let target = Target::sized(&mut self.spare, device, list.size())?;
            let source = &Target::sized(scene, device, list.size())?.texture;
            program.bind().reset().texture("scene", source, Filter::Nearest);
            program.set("scene_size", list.size().as_vec2().as_ref()).set("time", &[time]);
            uniforms.for_each(|(name, Value(value))| _ = program.set(name, &value));
            device.aim(target);
            device.fill(Blend::Replace);
            std::mem::swap(scene, &mut self.spare);
        }
        Ok(())
    }
}
