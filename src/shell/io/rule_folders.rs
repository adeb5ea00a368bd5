//! Where rule files are looked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::text::{nearest, printable};
use crate::format::{self, NoRule, RuleFinder, RuleText};
use crate::model::rule::{Rule, RuleError, is_name, named_rules};
use crate::model::topology::RuleOnBoard;

pub struct RuleFolders {
    /// The user's own. A file in one of these comes before a name that is built in.
    own: Vec<PathBuf>,
    gollys: Vec<PathBuf>,
    /// A rule that needs no finding, wherever it came from.
    pub in_use: Option<Rule>,
}

/// Where Golly keeps its `Rules` and its `Patterns`, if it is installed.
pub fn golly_folders() -> impl Iterator<Item = PathBuf> {
    let users = match cfg!(any(windows, target_os = "macos")) {
        true => dirs::data_dir().map(|data| data.join("Golly")),
        false => dirs::home_dir().map(|home| home.join(".golly")),
    };
    let installed: &[&str] = match std::env::consts::OS {
        "windows" => &[r"C:\Program Files\Golly"],
        "macos" => &["/Applications/Golly"],
        _ => &["/usr/local/share/golly", "/usr/share/golly"],
    };
    users.into_iter().chain(installed.iter().map(PathBuf::from))
}

impl RuleFolders {
    /// `given` are those of `--rules`.
    pub fn new(pattern: Option<&Path>, given: &[PathBuf]) -> Self {
        let beside = pattern.and_then(Path::parent).filter(|it| !it.as_os_str().is_empty());
        let data = dirs::data_local_dir().map(|data| data.join("life").join("rules"));
        let own = [beside.unwrap_or(Path::new(".")).into()]
            .into_iter()
            .chain(given.iter().cloned())
            .chain(data);
        Self {
            own: own.collect(),
            gollys: golly_folders().map(|golly| golly.join("Rules")).collect(),
            in_use: None,
        }
    }

    pub fn into_finder(self) -> RuleFinder {
        Arc::new(move |text| self.find(text))
    }

    /// With the board, if it has a suffix.
    pub fn find_on_board(&self, text: &str) -> anyhow::Result<RuleOnBoard> {
        RuleOnBoard::read(text, |rule| Ok(self.find(rule.trim())?))
    }

    fn find(&self, text: &str) -> Result<Rule, NoRule> {
        let built_in = text.parse::<Rule>();
        if !is_name(text) || built_in.as_ref().is_ok_and(format::is_always_built_in) {
            return Ok(built_in?);
        }
        if let Some(rule) = self.in_use.filter(|rule| rule.to_string() == text) {
            return Ok(rule);
        }

        let folders = || self.own.iter().chain(self.gollys.iter().filter(|_| built_in.is_err()));
        let files_named = |name: &str| {
            // Whoever made the pattern may have had a system to which capitals are nothing.
            let in_any_case = |folder: &PathBuf| {
                let mut entries = folder.read_dir().ok().filter(|_| built_in.is_err())?.flatten();
                entries
                    .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
                    .map(|entry| entry.path())
            };
            let paths =
                folders().map(|folder| folder.join(name)).chain(folders().filter_map(in_any_case));
            paths.filter(|path| path.is_file()).map(|path| read(name, &path)).collect()
        };
        let missing = |cause: RuleError| {
            let places = folders().map(|folder| printable(&folder.to_string_lossy())).collect();
            let like = nearest(text, named_rules().map(|(name, ..)| name));
            if cause.is_unknown() {
                NoRule::Missing { name: text.into(), places, like }
            } else {
                cause.into()
            }
        };
        format::rule_in_files(text, files_named, || built_in.clone().map_err(missing))
    }
}

fn read(name: &str, path: &Path) -> Result<RuleText, NoRule> {
    let file = printable(&path.to_string_lossy());
    let text = || -> anyhow::Result<String> {
        format::check_rule_file_size(path.metadata()?.len())?;
        Ok(format::decode(&std::fs::read(path)?)?.into_owned())
    };
    let text = text()
        .map_err(|cause| NoRule::Unreadable { file: file.clone(), cause: cause.to_string() })?;
    Ok(RuleText { name: name.into(), file, text })
}
