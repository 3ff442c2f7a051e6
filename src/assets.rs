//! Catalogs that are compiled into the program.

/// A file under `assets/`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Asset {
    /// The file's stem, which is what users type and what is stored.
    pub(crate) name: &'static str,
    /// A description, for a format that has no place for one.
    pub(crate) about: &'static str,
    pub(crate) text: &'static str,
}

/// `embed!("tron/arenas", "txt", ["classic": "about it", "grid"])` is a `&[Asset]`, in that order.
macro_rules! embed {
    ($folder:literal, $extension:literal, [$($name:literal $(: $about:literal)?),* $(,)?]) => {
        &[$($crate::assets::Asset {
            name: $name,
            about: concat!($($about)?),
            text: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/assets/", $folder, "/", $name, ".", $extension
            )),
        }),*]
    };
}
pub(crate) use embed;
