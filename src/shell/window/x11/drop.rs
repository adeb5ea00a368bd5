//! A file dropped on the window, by the XDND protocol.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, SelectionNotifyEvent,
    Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const VERSION: u32 = 5;
/// How much of a property is read, in words of four bytes.
const LONGEST: u32 = 1 << 14;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished,
        XdndSelection, XdndTypeList, XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

pub struct DropTarget {
    atoms: Atoms,
    window: Window,
    /// Messages to `window` would go to minifb's connection, so sources are told to write here.
    proxy: Window,
    source: Window,
    offers_files: bool,
}

impl DropTarget {
    pub fn new(connection: &RustConnection, window: Window, proxy: Window) -> Result<Self> {
        let atoms = Atoms::new(connection)?.reply()?;
        let replace = PropMode::REPLACE;
        for each in [proxy, window] {
            connection.change_property32(
                replace,
                each,
                atoms.XdndProxy,
                AtomEnum::WINDOW,
                &[proxy],
            )?;
            connection.change_property32(
                replace,
                each,
                atoms.XdndAware,
                AtomEnum::ATOM,
                &[VERSION],
            )?;
        }
        Ok(Self { atoms, window, proxy, source: NONE, offers_files: false })
    }

    pub fn answer(
        &mut self,
        connection: &RustConnection,
        message: &ClientMessageEvent,
    ) -> Result<()> {
        let (atoms, data) = (self.atoms, message.data.as_data32());
        if message.type_ == atoms.XdndEnter {
            self.source = data[0];
            self.offers_files = data[2..].contains(&atoms.uri_list);
            let has_more_types = data[1] & 1 != 0;
            if has_more_types {
                let list = connection
                    .get_property(
                        false,
                        self.source,
                        atoms.XdndTypeList,
                        AtomEnum::ATOM,
                        0,
                        LONGEST,
                    )?
                    .reply()?;
                self.offers_files |=
                    list.value32().into_iter().flatten().any(|kind| kind == atoms.uri_list);
            }
        } else if message.type_ == atoms.XdndPosition {
            let accepts = self.offers_files;
            self.tell(
                connection,
                atoms.XdndStatus,
                [self.window, accepts.into(), 0, 0, self.action(accepts)],
            )?;
        } else if message.type_ == atoms.XdndDrop {
            let (selection, time) = (atoms.XdndSelection, data[2]);
            connection.convert_selection(self.proxy, selection, atoms.uri_list, selection, time)?;
            connection.flush()?;
        }
        Ok(())
    }

    /// Reads the dropped file's path, once the program that it was dragged from has sent it.
    pub fn receive(
        &self,
        connection: &RustConnection,
        notice: &SelectionNotifyEvent,
    ) -> Result<Option<PathBuf>> {
        let list = connection.get_property(
            true,
            self.proxy,
            notice.property,
            AtomEnum::ANY,
            0,
            LONGEST,
        )?;
        let path = list.reply().ok().and_then(|list| {
            list.value.split(|byte| b"\r\n\0".contains(byte)).find_map(local_path)
        });
        let took = path.is_some();
        self.tell(
            connection,
            self.atoms.XdndFinished,
            [self.window, took.into(), self.action(took), 0, 0],
        )?;
        Ok(path)
    }

    fn action(&self, accepts: bool) -> Atom {
        if accepts { self.atoms.XdndActionCopy } else { NONE }
    }

    fn tell(&self, connection: &RustConnection, kind: Atom, data: [u32; 5]) -> Result<()> {
        let message = ClientMessageEvent::new(32, self.source, kind, data);
        connection.send_event(false, self.source, EventMask::NO_EVENT, message)?;
        Ok(connection.flush()?)
    }
}

fn local_path(uri: &[u8]) -> Option<PathBuf> {
    let mut path = uri.strip_prefix(b"file:")?;
    if let Some(rest) = path.strip_prefix(b"//") {
        let host;
        (host, path) = rest.split_at(rest.iter().position(|&byte| byte == b'/')?);
        if !matches!(host, b"" | b"localhost") && host != gethostname::gethostname().into_vec() {
            return None;
        }
    }
    Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
}
