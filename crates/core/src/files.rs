//! Asset files, embedded or on disk, and the error that names one.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

/// A file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct AssetError {
    /// The file.
    pub path: String,
    /// The line of a text file, from 1.
    pub line: Option<usize>,
    /// What is wrong with it.
    pub cause: String,
}

impl AssetError {
    /// An error about the whole of the file at `path`.
    pub fn new(path: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { path: path.to_string(), line: None, cause: cause.to_string() }
    }
}

/// Where a file's bytes are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// In the program.
    Embedded(&'static [u8]),
    /// On disk, read when asked for.
    Disk(PathBuf),
}

/// One asset file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetFile {
    /// Its path inside the assets folder, with `/` between the parts and accents composed, as they are typed.
    pub path: String,
    /// Where its bytes are.
    pub source: Source,
    /// Which of the stacked folders it came from. A higher one overrides a lower one.
    layer: usize,
    held: Option<Arc<[u8]>>,
}

impl AssetFile {
    /// A file whose bytes are in the program.
    pub fn embedded(path: &str, bytes: &'static [u8]) -> Self {
        Self::new(path, Source::Embedded(bytes))
    }

    /// A single file on disk, named by the last part of its path.
    pub fn on_disk(path: &Path) -> Self {
        Self::new(&path.file_name().unwrap_or_default().to_string_lossy(), Source::Disk(path.into()))
    }

    fn new(path: &str, source: Source) -> Self {
        Self { path: tidy(path), source, layer: 0, held: None }
    }

    /// The same file under another path among the assets. Messages still give its real one.
    pub fn known_as(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }

    /// The same file with `bytes` as its contents, whatever becomes of its source.
    pub fn holding(&self, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { held: Some(bytes.into()), ..self.clone() }
    }

    /// The contents that it was given by [`holding`](Self::holding).
    pub fn held(&self) -> Option<&Arc<[u8]>> {
        self.held.as_ref()
    }

    /// The path without `ending` (such as `".sprite.ron"`), if it has that ending in any case.
    pub fn stem(&self, ending: &str) -> Option<&str> {
        let (stem, rest) = self.path.split_at_checked(self.path.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl fmt::Display) -> AssetError {
        match &self.source {
            Source::Embedded(_) => AssetError::new(&self.path, cause),
            Source::Disk(path) => AssetError::new(path.display(), cause),
        }
    }

    /// Whether `error` is about this file.
    pub fn is_named_by(&self, error: &AssetError) -> bool {
        self.error("").path == error.path
    }

    /// Its contents.
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, AssetError> {
        match (&self.held, &self.source) {
            (Some(bytes), _) => Ok(Cow::Borrowed(bytes)),
            (None, Source::Embedded(bytes)) => Ok(Cow::Borrowed(bytes)),
            (None, Source::Disk(path)) => std::fs::read(path).map(Cow::Owned).map_err(|cause| self.error(cause)),
        }
    }

    /// Its contents as text, without a byte-order mark.
    ///
    /// # Errors
    /// When it cannot be read, or is not UTF-8.
    pub fn text(&self) -> Result<String, AssetError> {
        self.checked_text(str::from_utf8(&self.bytes()?).ok())
    }

    /// Like [`text`](Self::text), but with U+FFFD for each byte that is not UTF-8.
    ///
    /// # Errors
    /// When it cannot be read, or is binary or UTF-16.
    pub fn text_lossy(&self) -> Result<String, AssetError> {
        self.checked_text(Some(&String::from_utf8_lossy(&self.bytes()?)))
    }

    fn checked_text(&self, text: Option<&str>) -> Result<String, AssetError> {
        let text = text.filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| self.error("this is not UTF-8 text; save it again as UTF-8"))?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    /// Its contents as RON. An optional field needs no `Some`.
    ///
    /// # Errors
    /// When it cannot be read, or does not hold a `T`. The error has the line.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, AssetError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options
            .from_str(&self.text()?)
            .map_err(|error| AssetError { line: Some(error.span.end.line), ..self.error(error.code) })
    }
}

/// A stack of asset folders, in which a later one overrides the earlier ones file by file.
#[derive(Clone, Debug, Default)]
pub struct Files {
    by_path: BTreeMap<String, AssetFile>,
    layers: usize,
    /// Where [`find`](Self::find) looks for what a lone file refers to.
    around: Option<PathBuf>,
}

impl Files {
    /// Stacks `files` on top. Hidden files and folders are left out.
    pub fn add(&mut self, files: impl IntoIterator<Item = AssetFile>) {
        self.layers += 1;
        for file in files.into_iter().filter(|file| !file.path.split('/').any(|part| part.starts_with('.'))) {
            self.by_path.insert(file.path.clone(), AssetFile { layer: self.layers, ..file });
        }
    }

    /// Stacks one file on top, which may refer to files anywhere on disk.
    pub fn add_lone(&mut self, file: AssetFile) {
        if let Source::Disk(path) = &file.source {
            self.around = path.parent().map(Path::to_path_buf);
        }
        self.layers += 1;
        self.by_path.insert(file.path.clone(), AssetFile { layer: self.layers, ..file });
    }

    /// Stacks the files in and below `folder` on top.
    ///
    /// # Errors
    /// When it is not a folder, or cannot be listed.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), AssetError> {
        if !folder.is_dir() {
            return Err(AssetError::new(folder.display(), "there is no such folder"));
        }
        let hidden = |path: &Path| path != folder && AssetFile::on_disk(path).path.starts_with('.');
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|it| !hidden(it.path()))
        {
            let path = match &entry {
                Ok(entry) if entry.file_type().is_file() => entry.path(),
                Ok(_) => continue,
                // A link to nowhere, such as an editor's lock, is an error only if something reads it.
                Err(cause) => {
                    cause.path().filter(|it| !it.exists()).ok_or_else(|| AssetError::new(folder.display(), cause))?
                }
            };
            let inside = path.strip_prefix(folder).unwrap_or(path);
            files.push(AssetFile::new(&inside.to_string_lossy(), Source::Disk(path.into())));
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        if let Some([first, second]) = files.array_windows().find(|[a, b]| a.path == b.path) {
            return Err(first.error(format!("{} is spelt alike; rename one of them", second.error("").path)));
        }
        self.add(files);
        Ok(())
    }

    /// The file at `path` inside the assets folder.
    pub fn get(&self, path: &str) -> Option<&AssetFile> {
        self.by_path.get(path)
    }

    /// The file that another refers to by `path`, which starts at the assets folder and may hold `..`. As on the
    /// systems where much art is made, the case of its letters need not match.
    pub fn find(&self, path: &str) -> Option<AssetFile> {
        let tidied = tidy(path);
        let beside = || {
            let whole = self.around.as_ref()?.join(path.replace('\\', "/"));
            whole.is_file().then(|| AssetFile::new(path, Source::Disk(whole)))
        };
        let any_case = || self.iter().find(|file| file.path.eq_ignore_ascii_case(&tidied)).cloned();
        self.get(&tidied).cloned().or_else(beside).or_else(any_case)
    }

    /// Puts `file`, taken from a stack of the same folders, at `path`. `None` takes out what is there.
    pub fn replace(&mut self, path: &str, file: Option<AssetFile>) {
        match file {
            Some(file) => self.by_path.insert(path.into(), file),
            None => self.by_path.remove(path),
        };
    }

    /// Every file, by path.
    pub fn iter(&self) -> impl Iterator<Item = &AssetFile> {
        self.by_path.values()
    }

    /// The files that have one of `endings`, by their names. The first ending that fits is taken off.
    ///
    /// # Errors
    /// When two files in one folder of the stack claim one name.
    pub fn named(&self, endings: &[&str]) -> Result<BTreeMap<&str, &AssetFile>, AssetError> {
        let mut files: Vec<_> =
            self.iter().filter_map(|file| Some((endings.iter().find_map(|ending| file.stem(ending))?, file))).collect();
        files.sort_by_key(|(_, file)| file.layer);
        let mut named = BTreeMap::new();
        for (name, file) in files {
            if let Some(other) = named.insert(name, file).filter(|other| other.layer == file.layer) {
                return Err(file.error(format!("{} also claims the name {name:?}; rename one of them", other.path)));
            }
        }
        Ok(named)
    }
}

/// `path` with `/` between its parts, each `..` resolved that can be, and composed accents: macOS stores them apart.
fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if path.is_ascii() { path } else { path.nfc().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn embedded(paths: &[&str]) -> Files {
        let mut files = Files::default();
        files.add(paths.iter().map(|path| AssetFile::embedded(path, b"embedded")));
        files
    }

    #[test]
    fn a_folder_overrides_name_by_name() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("é b")).unwrap();
        std::fs::write(folder.path().join("é b/ship.PNG"), "disk").unwrap();
        std::fs::write(folder.path().join("._rock.png"), "stray").unwrap();
        let mut files = embedded(&["é b/ship.sprite.ron", "rock.png"]);
        files.add_folder(folder.path()).unwrap();
        let named = files.named(&[".png", ".sprite.ron"]).unwrap();
        let texts: Vec<_> = named.iter().map(|(name, file)| (*name, file.text().unwrap())).collect();
        assert_eq!(texts, [("rock", "embedded".into()), ("é b/ship", "disk".into())]);
    }

    #[test]
    fn references_find_their_file_through_dots_case_and_decomposed_accents() {
        let files = embedded(&["art/cafe\u{301}.PNG"]);
        for path in ["art/café.PNG", "maps/../art/./cafe\u{301}.png", "Art\\café.png"] {
            assert_eq!(files.find(path).unwrap().path, "art/café.PNG");
        }
        assert_eq!(files.find("../art/café.PNG"), None);
    }

    #[test]
    fn two_claims_to_a_name_are_both_named() {
        let error = embedded(&["ship.png", "ship.sprite.ron"]).named(&[".png", ".sprite.ron"]).unwrap_err().to_string();
        assert!(error.contains("ship.png") && error.contains("ship.sprite.ron"), "{error}");
    }

    #[test]
    fn ron_reads_through_a_byte_order_mark_and_errors_give_the_line() {
        assert_eq!(AssetFile::embedded("a.ron", b"\xef\xbb\xbf[1,\r\n2]").ron::<Vec<u8>>().unwrap(), [1, 2]);
        let error = AssetFile::embedded("a.ron", b"[1,\nx]").ron::<Vec<u8>>().unwrap_err();
        assert!(error.to_string().starts_with("a.ron:2: "), "{error}");
    }
}
