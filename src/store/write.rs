//! Writes a file as the shell's `>` would, and atomically where that changes nothing else.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::replacement::Replacement;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Has `write` fill the file at `path`. If it fails or the program is killed, the old content stays.
///
/// Links are followed, and the file keeps its owner, its permissions, its extended attributes and
/// its other names. A file that could not be replaced without a change to those is overwritten,
/// once its new content is whole. A path that cannot be written fails before `write` is called.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = follow_links(path)?;
    if let Some(descriptor) = open_descriptor(&path) {
        return write_buffered(descriptor?, write);
    }
    // Opening it is how the system says whether we may write.
    let old = match File::options().write(true).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return create(&path, write),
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
    let Ok(mut new) = Replacement::of(&path, &old) else {
        let content = tempfile::tempfile()?;
        write_buffered(&content, write)?;
        return overwrite(&old, &content);
    };
    write_buffered(&new.file, write)?;
    new.file.sync_data()?;
    // Windows renames nothing over a file that is open.
    drop(old);
    match new.rename() {
        Ok(()) => Ok(()),
        // Such as over a file that is mounted in its place.
        Err(_) => overwrite(&File::options().write(true).open(&path)?, &new.file),
    }
}

fn create(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // `Path` takes `new/` and `new/.` for `new`.
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    if name.is_empty() || !path.as_os_str().as_encoded_bytes().ends_with(name) {
        let cause = "that is the name of a folder, not of a file";
        return Err(io::Error::new(io::ErrorKind::IsADirectory, cause));
    }
    let mut new = Replacement::new(path)?;
    write_buffered(&new.file, write)?;
    new.file.sync_data()?;
    new.rename()
}

/// Copies `content` over `old`. What makes the file longer goes first, so that a disk without the
/// room for it is found out while the old content is still whole.
fn overwrite(mut old: &File, mut content: impl Read + Seek) -> io::Result<()> {
    let old_length = old.seek(SeekFrom::End(0))?;
    let new_length = content.seek(SeekFrom::End(0))?;
    content.seek(SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(&mut content, &mut old).and_then(|_| old.sync_data()) {
        old.set_len(old_length)?;
        return Err(error);
    }
    old.rewind()?;
    content.rewind()?;
    io::copy(&mut content.take(old_length), &mut old)?;
    old.set_len(new_length)?;
    old.sync_all()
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
    let number = path.file_name()?.to_str()?.parse().ok()?;
    is_listed.then_some(number)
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

    /// Content whose copying fails as a full disk does, at the byte after `room`.
    struct TooLong {
        content: io::Cursor<Vec<u8>>,
        room: u64,
    }

    impl Read for TooLong {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            match self.room.saturating_sub(self.content.position()) {
                0 => Err(io::ErrorKind::StorageFull.into()),
                left => (&mut self.content).take(left).read(bytes),
            }
        }
    }

    impl Seek for TooLong {
        fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
            self.content.seek(place)
        }
    }

    #[test]
    fn a_disk_that_fills_up_leaves_an_overwritten_file_as_it_was() {
        let mut old = tempfile::NamedTempFile::new().unwrap();
        old.write_all(b"old").unwrap();
        let content = io::Cursor::new(b"a longer new text".to_vec());
        let too_long = TooLong {
            content: content.clone(),
            room: 9,
        };
        assert!(overwrite(old.as_file(), too_long).is_err());
        assert_eq!(fs::read(old.path()).unwrap(), b"old");
        overwrite(old.as_file(), content).unwrap();
        assert_eq!(fs::read(old.path()).unwrap(), b"a longer new text");
    }

    #[test]
    fn a_bad_path_fails_before_the_work_and_makes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["new/", "new/.", "new/file", &"x".repeat(300)] {
            let written = write_file(&folder.path().join(name), |_| panic!("{name}"));
            assert!(written.is_err());
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[cfg(unix)]
    #[test]
    fn the_longest_name_is_made_and_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x".repeat(255));
        for text in ["old", "new"] {
            put(&path, text).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn the_acl_and_the_attributes_stay_and_the_folder_adds_none() {
        const ACL: &str = "system.posix_acl_access";
        // As the kernel stores `user::rw- user:1000:rw- group::--- mask::rw- other::---`.
        const SHARED: &[u8] = b"\x02\0\0\0\
            \x01\0\x06\0\xff\xff\xff\xff\x02\0\x06\0\xe8\x03\0\0\x04\0\0\0\xff\xff\xff\xff\
            \x10\0\x06\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff";

        let folder = tempfile::tempdir().unwrap();
        let [shared, plain] = ["shared", "plain"].map(|name| folder.path().join(name));
        put(&shared, "old").unwrap();
        put(&plain, "old").unwrap();
        // A file system that refuses one of these has none of its kind to lose.
        let has_acls = xattr::set(&shared, ACL, SHARED).is_ok();
        let has_notes = xattr::set(&shared, "user.note", b"mine").is_ok();
        let _ = xattr::set(folder.path(), "system.posix_acl_default", SHARED);
        put(&shared, "new").unwrap();
        put(&plain, "new").unwrap();

        let read = |path: &Path, name: &str| xattr::get(path, name).ok().flatten();
        assert_eq!(read(&shared, ACL), has_acls.then(|| SHARED.to_vec()));
        assert_eq!(
            read(&shared, "user.note"),
            has_notes.then(|| b"mine".to_vec())
        );
        assert_eq!(read(&plain, ACL), None);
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
        let one = folder.path().join("one");
        let other = folder.path().join("other");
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
        let target = folder.path().join("target");
        let link = folder.path().join("link");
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
