//! The licences of all that goes into a game.

use std::collections::{BTreeMap, BTreeSet};

use cargo_metadata::{DependencyKind, Metadata, Package};

const STARTS: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

/// Each package with its licence and its source, and then each different text once.
pub(super) fn gather(metadata: &Metadata, game: &Package) -> String {
    let (mut used, mut unvisited) = (BTreeSet::new(), vec![&game.id]);
    while let Some(id) = unvisited.pop() {
        let needs = metadata.resolve.iter().flat_map(|graph| &graph[id].deps);
        let linked = needs.filter(|it| it.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal));
        unvisited.extend(linked.map(|it| &it.pkg).filter(|&id| used.insert(id)));
    }
    let (mut list, mut texts) =
        (format!("{} is made with these packages.\n\n", game.name), BTreeMap::<_, Vec<_>>::new());
    for package in metadata.packages.iter().filter(|package| used.contains(&package.id)) {
        let Package { name, version, license, repository, authors, .. } = package;
        let about = [license.as_deref(), Some(&authors.join(", ")), repository.as_deref()]
            .map(|it| it.unwrap_or_default().to_owned());
        list += &format!(
            "{name} {version}: {}\n",
            about.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ")
        );
        licences(package).into_iter().for_each(|text| texts.entry(text).or_default().push(name.as_str()));
    }
    texts
        .into_iter()
        .fold(list, |all, (text, names)| format!("{all}\n{:=<80}\nFor {}:\n\n{}\n", "", names.join(", "), text.trim()))
}

/// The texts in its folder. One from a workspace, and not a registry, may have them two folders up.
fn licences(package: &Package) -> Vec<String> {
    let folders = package
        .manifest_path
        .ancestors()
        .skip(1)
        .take(if package.source.as_ref().is_some_and(|it| it.is_crates_io()) { 1 } else { 3 });
    let in_folder = folders.map(|folder| {
        let files = folder.read_dir_utf8().into_iter().flatten().flatten();
        let named = files.filter(|file| STARTS.iter().any(|start| file.file_name().to_uppercase().starts_with(start)));
        named.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect::<Vec<_>>()
    });
    in_folder.into_iter().find(|texts| !texts.is_empty()).unwrap_or_default()
}
