//! All that a file is besides its content: its owner, its permissions and its attributes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

const SETUID_AND_SETGID: u32 = 0o6000;

/// Makes `new` differ from `old` only in its content, or fails.
pub(super) fn copy(old: &File, new: &File) -> io::Result<()> {
    let wanted = old.metadata()?;
    // The system clears setuid and setgid when such a file is written, which is left to it.
    if wanted.nlink() > 1 || wanted.mode() & SETUID_AND_SETGID != 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    // Only what differs is set, since some file systems refuse to set anything.
    let found = new.metadata()?;
    if found.uid() != wanted.uid() || found.gid() != wanted.gid() {
        fchown(new, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    copy_attributes(old, new)?;
    #[cfg(target_os = "macos")]
    copy_acl(old, new)?;
    if new.metadata()?.mode() != wanted.mode() {
        new.set_permissions(wanted.permissions())?;
    }
    Ok(())
}

/// On Linux the ACL is one of these. A new file may have one from its folder, which must go.
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let wanted = attributes(old)?;
    let found = attributes(new)?;
    for name in found.keys().filter(|&name| !wanted.contains_key(name)) {
        new.remove_xattr(name)?;
    }
    for (name, value) in &wanted {
        if found.get(name) != Some(value) {
            new.set_xattr(name, value)?;
        }
    }
    Ok(())
}

fn attributes(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let names = match file.list_xattr() {
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => return Ok(BTreeMap::new()),
        names => names?,
    };
    let read = |name: OsString| {
        let value = file.get_xattr(&name)?.unwrap_or_default();
        Ok((name, value))
    };
    names.map(read).collect()
}

#[cfg(target_os = "macos")]
#[expect(
    unsafe_code,
    reason = "macOS hides the ACL from the extended attributes"
)]
fn copy_acl(old: &File, new: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    let no_state = std::ptr::null_mut();
    // SAFETY: Both descriptors are open, and the state may be null.
    match unsafe {
        libc::fcopyfile(
            old.as_raw_fd(),
            new.as_raw_fd(),
            no_state,
            libc::COPYFILE_ACL,
        )
    } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
