//! A game's own shaders, for passes and for sprites.

use metagine_core::{AssetError, AssetFile, Files, Name, Registry, UnknownName};

const PASS_ENDING: &str = ".glsl";
/// What a sprite's shader has before that.
const FOR_SPRITES: &str = ".sprite";
/// How many elements of an array can be named. GLES 3.0 promises room for 224.
const MOST_ELEMENTS: usize = 1024;

/// A fragment shader from a `.glsl` file.
#[derive(Debug)]
pub struct Shader {
    /// The file, as messages name it.
    pub path: String,
    /// Its text, without any `#version` line: the renderer gives the driver's own.
    pub text: String,
    pub(super) uniforms: Registry<()>,
}

impl Shader {
    /// Those for passes, and those for sprites.
    pub(crate) fn load_all(files: &Files) -> Result<[Registry<Self>; 2], AssetError> {
        let mut passes = Registry::new("shader for a pass");
        let mut for_sprites = Registry::new("sprite shader (NAME.sprite.glsl)");
        for (name, file) in files.named(&[PASS_ENDING])? {
            match name.strip_suffix(FOR_SPRITES) {
                Some(name) => for_sprites.insert(name, Self::load(file)?),
                None => passes.insert(name, Self::load(file)?),
            };
        }
        Ok([passes, for_sprites])
    }

    fn load(file: &AssetFile) -> Result<Self, AssetError> {
        let whole = file.text_lossy()?;
        // Some drivers refuse anything but ASCII, even in a comment.
        let lines = whole.lines().map(|line| if line.trim_start().starts_with("#version") { "" } else { line });
        let text: String = lines.flat_map(|line| line.chars().chain(['\n']).filter(char::is_ascii)).collect();
        let code = without_comments(&text);
        // A driver would link it, and give it the same value at every pixel.
        let inputs = || code.split(';').filter(|statement| words(statement).take(2).eq(["in", "vec2"]));
        if inputs().next().is_some() && !inputs().flat_map(words).any(|word| word == "uv") {
            return Err(file.error("a pass's input has to be `in vec2 uv;`, and a sprite's shader has none"));
        }
        Ok(Self { path: file.error("").path, uniforms: uniforms(&code), text })
    }

    /// Checks that it declares a uniform. The driver cannot tell, since it forgets those that are not used.
    ///
    /// # Errors
    /// When it does not. The error suggests the nearest name.
    pub fn check(&self, uniform: Name) -> Result<(), UnknownName> {
        self.uniforms.get(uniform).copied()
    }

    /// Like [`check`](Self::check), for callers that cannot fail: an unknown name is logged once.
    pub fn check_or_report(&self, uniform: Name) {
        self.uniforms.index_or_report(uniform);
    }

    pub(crate) fn first_miss(&self) -> Option<UnknownName> {
        self.uniforms.first_miss()
    }
}

/// It is one line.
fn without_comments(text: &str) -> String {
    let code: String = text.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), " "]).collect();
    code.replace('\t', " ")
}

/// The names of the uniforms that `code` declares, with `lights[0]` and so on for each element of an array.
fn uniforms(code: &str) -> Registry<()> {
    let mut uniforms = Registry::new("uniform");
    for statement in code.split(';').filter(|statement| words(statement).any(|word| word == "uniform")) {
        let declaration = statement.rsplit_once("uniform ").map_or(statement, |(_, rest)| rest);
        for variable in declaration.split(',') {
            let variable = variable.split('=').next().unwrap_or(variable);
            // The length may follow the type or the name.
            let (before, rest) = variable.split_once('[').unwrap_or((variable, "0]"));
            let (length, after) = rest.split_once(']').unwrap_or((rest, ""));
            let Some(name) = words(before).chain(words(after)).last() else { continue };
            uniforms.insert(name, ());
            // Only the driver knows the value of a constant.
            for element in 0..length.trim().parse().unwrap_or(MOST_ELEMENTS).min(MOST_ELEMENTS) {
                uniforms.insert(&format!("{name}[{element}]"), ());
            }
        }
    }
    uniforms
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
