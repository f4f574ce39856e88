//! What the suites share: the binaries, the sets of cases, prepared tables and slidy's times.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::case::Case;
use crate::report::time;
use crate::server::{self, Server};
use crate::{Options, seeded, slidy};

/// The flags for comparing CPU time: nothing is shared out, and nothing remembered.
pub const ONE_WORKER: &[&str] = &["--workers", "1", "--cache-size", "0"];

#[derive(Clone, Copy)]
pub struct Tables {
    /// The arguments of `prepare`.
    arguments: &'static [&'static str],
    /// Whether `prepare` and the server get the `--memory` option.
    heeds_memory: bool,
}

impl Tables {
    pub const NONE: Self = Self::of(&[]);
    pub const FOUR: Self = Self::of(&["4x4"]);
    pub const FOUR_MULTI: Self = Self::of(&["4x4", "--metric", "multi"]);
    pub const FIVE: Self = Self::of(&["5x5"]);
    pub const FIVE_IN_MEMORY: Self = Self { heeds_memory: true, ..Self::FIVE };

    pub const fn of(arguments: &'static [&'static str]) -> Self {
        Self { arguments, heeds_memory: false }
    }
}

pub struct Binary {
    pub name: String,
    path: PathBuf,
    /// Where its prepared tables are, within the folder of them all.
    folder: &'static str,
}

#[derive(Clone)]
pub struct Set {
    /// Says so when the boards are seeded.
    pub title: String,
    pub cases: Vec<Case>,
}

pub struct Lab<'a> {
    pub options: &'a Options,
    pub files: BTreeMap<String, Vec<Case>>,
    /// Ours, then any that `--against` names.
    pub binaries: Vec<Binary>,
    /// On the file system of the prepared tables, so that servers can have links to them.
    scratch: TempDir,
    yardsticks: HashMap<&'static str, (Set, Duration)>,
}

impl<'a> Lab<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        let mut files = BTreeMap::new();
        for given in &options.cases {
            for path in case_files(given)? {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                files.insert(
                    name,
                    Case::read_all(&path).with_context(|| format!("reading {}", path.display()))?,
                );
            }
        }
        files.retain(|_, cases| !cases.is_empty());
        let parent = options.tables.clone().unwrap_or_else(std::env::temp_dir);
        fs::create_dir_all(&parent)?;
        let path = options.server.clone().map_or_else(server::build, Ok)?;
        let mut binaries = vec![Binary { name: "ours".to_owned(), path, folder: "" }];
        binaries.extend(options.against.clone().map(|path| Binary {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            path,
            folder: "against",
        }));
        Ok(Self { options, files, binaries, scratch: TempDir::new_in(parent)?, yardsticks: HashMap::new() })
    }

    pub fn has_rival(&self) -> bool {
        self.binaries.len() > 1
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    fn table_dir(&self) -> &Path {
        self.options.tables.as_deref().unwrap_or(self.scratch())
    }

    /// How many boards to use, out of `all`.
    pub fn boards(&self, all: usize) -> usize {
        self.options.boards.map_or(all, |most| all.min(most.into()))
    }

    pub fn whole_set(&self, name: &str) -> Set {
        match self.files.get(name) {
            Some(cases) => Set { title: format!("`{name}`"), cases: cases.clone() },
            None => Set {
                title: format!("a seeded stand-in for `{name}`"),
                cases: seeded::set(name).expect("suites ask for known sets"),
            },
        }
    }

    pub fn set(&self, name: &str) -> Set {
        let mut set = self.whole_set(name);
        set.cases.truncate(self.boards(set.cases.len()));
        set
    }

    /// A set with every length known, and slidy's CPU time for it.
    pub fn with_slidy(&mut self, name: &'static str) -> Result<(Set, Duration)> {
        if !self.yardsticks.contains_key(name) {
            let mut set = self.set(name);
            eprintln!("running slidy on {}", set.title);
            let cpu = slidy::solve(&mut set.cases, self.table_dir())?;
            self.yardsticks.insert(name, (set, cpu));
        }
        Ok(self.yardsticks[name].clone())
    }

    /// Starts our server.
    pub fn start(&self, tables: Tables, flags: &[&str]) -> Result<Server> {
        self.start_binary(&self.binaries[0], tables, flags)
    }

    /// Each server gets a folder of its own, so that none profits from tables that another earned.
    pub fn start_binary(&self, binary: &Binary, tables: Tables, flags: &[&str]) -> Result<Server> {
        let folder = TempDir::new_in(self.scratch())?;
        if let Some(prepared) = self.prepare(binary, tables)? {
            link_all(&prepared, folder.path())?;
        }
        Server::start(&binary.path, folder, &[flags, &self.memory_flags(tables)].concat())
    }

    fn memory_flags(&self, tables: Tables) -> Vec<&str> {
        let size = self.options.memory.as_deref().filter(|_| tables.heeds_memory);
        size.into_iter().flat_map(|size| ["--memory", size]).collect()
    }

    /// The folder of the prepared tables, if there are to be any.
    pub fn prepare(&self, binary: &Binary, tables: Tables) -> Result<Option<PathBuf>> {
        if tables.arguments.is_empty() {
            return Ok(None);
        }
        let (parent, arguments) =
            (self.table_dir().join(binary.folder), [tables.arguments, &self.memory_flags(tables)].concat());
        let folder = parent.join(arguments.join("-").replace("---", "-"));
        if !folder.exists() {
            let (unfinished, began) = (self.scratch().join("unfinished"), Instant::now());
            fs::create_dir(&unfinished)?;
            let mut command = server::command(&binary.path);
            command.arg("prepare").args(&arguments).arg("--table-dir").arg(&unfinished);
            ensure!(command.status()?.success(), "{command:?} failed");
            fs::create_dir_all(parent)?;
            fs::rename(unfinished, &folder)?;
            eprintln!("{}: `prepare {}` took {}", binary.name, arguments.join(" "), time(began.elapsed()));
        }
        Ok(Some(folder))
    }
}

fn case_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths
        .into_iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
        .collect())
}

fn link_all(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let link = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            fs::create_dir(&link)?;
            link_all(&entry.path(), &link)?;
        } else {
            fs::hard_link(entry.path(), link)?;
        }
    }
    Ok(())
}
