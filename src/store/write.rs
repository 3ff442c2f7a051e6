//! Writes a file as the shell's `>` would, and atomically where that changes nothing else.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Has `write` fill the file at `path`. If it fails or the program is killed, the old content stays.
///
/// Links are followed, and the file keeps its owner, its mode and its other names. A file that
/// could not be replaced without a change to those is overwritten, once its new content is whole.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = follow_links(path)?;
    if let Some(descriptor) = open_descriptor(&path) {
        return write_buffered(descriptor?, write);
    }
    // Opening it is how the system says whether we may write.
    let mut old = match File::options().write(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return replace(AtomicWriteFile::open(&path)?, write);
        }
        old => old?,
    };
    let metadata = old.metadata()?;
    if !metadata.is_file() {
        return write_buffered(old, write);
    }
    if metadata.permissions().readonly() {
        let cause = "the file is read-only";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    if let Ok(new) = AtomicWriteFile::open(&path)
        && can_stand_in(&new.metadata()?, &metadata)
    {
        drop(old);
        return replace(new, write);
    }
    let mut content = tempfile::tempfile()?;
    write_buffered(&content, write)?;
    content.rewind()?;
    let length = io::copy(&mut content, &mut old)?;
    old.set_len(length)?;
    old.sync_all()
}

fn replace(
    mut new: AtomicWriteFile,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    write_buffered(&mut new, write)?;
    new.commit()
}

fn write_buffered(
    file: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()
}

/// Where a chain of links ends, whether or not a file is there. It stops at a descriptor's name.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if descriptor_number(&path).is_none() => path = path.with_file_name(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn descriptor_number(path: &Path) -> Option<u32> {
    let folder = path.parent()?;
    let is_listed = folder == Path::new("/dev/fd") || folder == Path::new("/proc/self/fd");
    path.file_name()
        .filter(|_| is_listed)?
        .to_str()?
        .parse()
        .ok()
}

/// A name such as `/dev/stdout` means a stream that is open already, so we write on from its end.
fn open_descriptor(path: &Path) -> Option<io::Result<Box<dyn Write>>> {
    Some(match descriptor_number(path)? {
        1 => Ok(Box::new(io::stdout())),
        2 => Ok(Box::new(io::stderr())),
        _ => File::options()
            .append(true)
            .open(path)
            .map(|file| Box::new(file) as Box<dyn Write>),
    })
}

/// Whether renaming `new` over `old` would change nothing but the content.
#[cfg(unix)]
fn can_stand_in(new: &fs::Metadata, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;

    // A file that is mounted in its place is on another device, and cannot be renamed over.
    let identity = |file: &fs::Metadata| (file.uid(), file.gid(), file.mode(), file.dev());
    // The system clears setuid and setgid when such a file is written, which is left to it.
    old.nlink() == 1 && old.mode() & 0o6000 == 0 && identity(new) == identity(old)
}

#[cfg(not(unix))]
fn can_stand_in(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(path: &Path, text: &str) -> io::Result<()> {
        write_file(path, |file| file.write_all(text.as_bytes()))
    }

    fn fail(path: &Path) {
        let failed = write_file(path, |file| {
            file.write_all(&b"x".repeat(100_000))?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        put(&path, "old").unwrap();
        fail(&path);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        put(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(
            put(&path, "new").unwrap_err().kind(),
            io::ErrorKind::PermissionDenied
        );
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }

    #[test]
    fn every_name_of_a_file_gets_the_new_content_or_keeps_the_old() {
        let folder = tempfile::tempdir().unwrap();
        let (one, other) = (folder.path().join("one"), folder.path().join("other"));
        put(&one, "a longer old text").unwrap();
        fs::hard_link(&one, &other).unwrap();
        fail(&one);
        assert_eq!(fs::read(&one).unwrap(), b"a longer old text");
        put(&one, "new").unwrap();
        assert_eq!(fs::read(&one).unwrap(), b"new");
        assert_eq!(fs::read(&other).unwrap() == b"new", cfg!(unix));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_even_if_it_dangles() {
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        std::os::unix::fs::symlink("target", &link).unwrap();
        for text in ["first", "second"] {
            put(&link, text).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&target).unwrap(), text);
        }
        fs::remove_file(&target).unwrap();
        std::os::unix::fs::symlink("link", &target).unwrap();
        assert!(
            put(&link, "loop")
                .unwrap_err()
                .to_string()
                .contains("links")
        );
    }

    #[cfg(unix)]
    #[test]
    fn the_mode_stays_and_a_setuid_file_is_never_replaced() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        put(&path, "old").unwrap();
        for (mode, is_replaced) in [(0o640, true), (0o4755, false)] {
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            let old = File::open(&path).unwrap();
            put(&path, "new").unwrap();
            let new = fs::metadata(&path).unwrap();
            assert_eq!(new.mode() & 0o777, mode & 0o777);
            assert_eq!(new.ino() != old.metadata().unwrap().ino(), is_replaced);
        }
    }

    #[cfg(unix)]
    #[test]
    fn an_open_descriptor_is_written_on_from_its_end() {
        use std::os::fd::AsRawFd;

        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"before ").unwrap();
        put(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), "after").unwrap();
        assert_eq!(fs::read(log.path()).unwrap(), b"before after");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_write_under_way_has_no_name_that_a_kill_could_leave_behind() {
        let folder = tempfile::tempdir().unwrap();
        write_file(&folder.path().join("large"), |file| {
            file.write_all(&b"x".repeat(100_000))?;
            assert_eq!(fs::read_dir(folder.path())?.count(), 0);
            Ok(())
        })
        .unwrap();
    }
}
