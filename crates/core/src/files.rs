//! The files of a game's assets, stacked from several folders.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{AssetError, AssetFile, Source, file::tidy};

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
