//! What lies outside the store and has been set up, and who may reach which part of it.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use skippy_protocol::app::{Circle, Folder, Workplace};
use skippy_services::Archive;
use skippy_store::doors::Connection;
use skippy_store::{Person, PersonId, Record};

use crate::{Tool, look_ups, mcp};

#[derive(Clone, Default)]
pub struct World(Arc<RwLock<State>>);

#[derive(Default)]
struct State {
    workplace: Workplace,
    barred: Vec<PathBuf>,
    is_staffed: bool,
    /// By the connection's id, with whose it is.
    connected: BTreeMap<String, (Option<PersonId>, Outside)>,
}

#[derive(Clone)]
pub enum Outside {
    Web(Arc<dyn Archive>),
    Slack(Arc<dyn Archive>),
    Mail(Arc<dyn Archive>),
    Mcp(mcp::Server),
}

impl World {
    /// The look-ups whose names are fixed, though they are offered only once they are set up.
    pub const LOOK_UPS: [&str; 7] = [
        "search_folders",
        "list_folder",
        "read_path",
        "search_web",
        "read_page",
        "search_slack",
        "search_mail",
    ];

    pub fn set_workplace(&self, workplace: Workplace) {
        self.write().workplace = workplace;
    }

    pub fn workplace(&self) -> Workplace {
        self.read().workplace.clone()
    }

    /// No tool and no worker is let into this folder.
    pub fn bar(&self, folder: PathBuf) {
        self.write().barred.push(folder);
    }

    pub fn barred(&self) -> Vec<PathBuf> {
        self.read().barred.clone()
    }

    /// Tasks are being taken from now on.
    pub fn staff(&self) {
        self.write().is_staffed = true;
    }

    pub(crate) fn is_staffed(&self) -> bool {
        self.read().is_staffed
    }

    /// None takes it away.
    pub fn connect(&self, connection: &Connection, outside: Option<Outside>) {
        let connected = &mut self.write().connected;
        connected.remove(&connection.id);
        connected
            .extend(outside.map(|outside| (connection.id.clone(), (connection.person, outside))));
    }

    pub fn mcp(&self, connection: &str) -> Option<mcp::Server> {
        match self.read().connected.get(connection) {
            Some((_, Outside::Mcp(server))) => Some(server.clone()),
            _ => None,
        }
    }

    /// The tools that reach what is open to this person's record.
    pub fn tools(&self, person: &Person, record: &Record) -> Vec<Tool> {
        let (mut web, mut slack, mut mail, mut servers) = (None, None, Vec::new(), Vec::new());
        for outside in self.open_to(person, record) {
            match outside {
                Outside::Web(search) => web = Some(search),
                Outside::Slack(workspace) => slack = Some(workspace),
                Outside::Mail(mailbox) => mail.push(mailbox),
                Outside::Mcp(server) => servers.push(server),
            }
        }
        let Workplace { folders, project, .. } = self.workplace();
        let (mut open, mut closed) = (Vec::new(), Vec::new());
        for folder in project.iter().chain(&folders) {
            let (path, list) = (
                expanded(&folder.path),
                if is_open(folder, person, record) { &mut open } else { &mut closed },
            );
            list.extend((!list.contains(&path)).then_some(path));
        }
        let folders = look_ups::Chosen { open, closed, barred: self.barred() };
        [
            look_ups::folders(folders),
            look_ups::web(web),
            look_ups::post(slack, mail),
            mcp::tools(&servers),
        ]
        .concat()
    }

    /// The project, if it is open to them.
    pub fn project(&self, person: &Person, record: &Record) -> Option<String> {
        self.workplace()
            .project
            .filter(|folder| is_open(folder, person, record))
            .map(|folder| folder.path)
    }

    pub(crate) fn open_to(&self, person: &Person, record: &Record) -> Vec<Outside> {
        let is_theirs = |(holder, outside): &&(Option<PersonId>, Outside)| match (holder, outside) {
            _ if record.is_test() => false,
            (Some(holder), _) => *holder == person.id,
            (None, Outside::Web(_)) => true,
            (None, Outside::Slack(_)) => !person.shared,
            // Skippy's own holds everybody's mail to him.
            (None, Outside::Mail(_)) => false,
            (None, Outside::Mcp(_)) => !person.walled,
        };
        self.read()
            .connected
            .values()
            .filter(is_theirs)
            .map(|(_, outside)| outside.clone())
            .collect()
    }

    fn read(&self) -> RwLockReadGuard<'_, State> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, State> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_open(folder: &Folder, person: &Person, record: &Record) -> bool {
    let circle = match person {
        Person { walled: true, .. } => Circle::Groups,
        Person { owner: false, .. } => Circle::Household,
        _ => Circle::Owner,
    };
    folder.open_to >= circle && !record.is_test()
}

/// A path from Settings, where `~/` is the account's home.
pub fn expanded(path: &str) -> PathBuf {
    path.strip_prefix("~/")
        .zip(env::home_dir())
        .map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}
