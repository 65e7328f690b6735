//! Asset files, embedded or on disk, and the error that names one.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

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
    /// Its path inside the assets folder, with `/` between the parts.
    pub path: String,
    /// Where its bytes are.
    pub source: Source,
    /// Which of the stacked folders it came from. A higher one overrides a lower one.
    layer: usize,
}

impl AssetFile {
    /// A file whose bytes are in the program.
    pub fn embedded(path: &str, bytes: &'static [u8]) -> Self {
        Self { path: path.replace('\\', "/"), source: Source::Embedded(bytes), layer: 0 }
    }

    /// A single file on disk, named by the last part of its path.
    pub fn on_disk(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self { path: name.into(), source: Source::Disk(path.into()), layer: 0 }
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

    /// Its contents.
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn bytes(&self) -> Result<Cow<'static, [u8]>, AssetError> {
        match &self.source {
            Source::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            Source::Disk(path) => std::fs::read(path).map(Cow::Owned).map_err(|cause| self.error(cause)),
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
}

impl Files {
    /// Stacks `files` on top. Hidden files and folders are left out.
    pub fn add(&mut self, files: impl IntoIterator<Item = AssetFile>) {
        self.layers += 1;
        for file in files.into_iter().filter(|file| !file.path.split('/').any(|part| part.starts_with('.'))) {
            self.by_path.insert(file.path.clone(), AssetFile { layer: self.layers, ..file });
        }
    }

    /// Stacks the files in and below `folder` on top.
    ///
    /// # Errors
    /// When it is not a folder, or cannot be listed.
    pub fn add_folder(&mut self, folder: &Path) -> Result<(), AssetError> {
        if !folder.is_dir() {
            return Err(AssetError::new(folder.display(), "there is no such folder"));
        }
        // Skipped before links are followed, since an editor's lock file may be a hidden link to nowhere.
        let hidden = |path: &Path| path != folder && AssetFile::on_disk(path).path.starts_with('.');
        let mut files = Vec::new();
        for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|it| !hidden(it.path()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path());
                    let path = inside.to_string_lossy().replace('\\', "/");
                    files.push(AssetFile { path, ..AssetFile::on_disk(entry.path()) });
                }
                Err(cause) if !cause.path().is_some_and(hidden) => {
                    return Err(AssetError::new(folder.display(), cause));
                }
                _ => {}
            }
        }
        self.add(files);
        Ok(())
    }

    /// The file at `path` inside the assets folder.
    pub fn get(&self, path: &str) -> Option<&AssetFile> {
        self.by_path.get(path)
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
