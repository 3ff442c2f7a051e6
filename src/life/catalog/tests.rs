use super::*;

#[test]
fn every_file_is_in_the_library_and_found_by_both_its_names() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/life/patterns");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), ASSETS.len());
    for entry in library() {
        assert_eq!(
            LibraryPattern::named(&entry.key().to_uppercase()),
            Some(entry)
        );
        assert_eq!(LibraryPattern::named(entry.name()), Some(entry));
        assert!(entry.description().ends_with('.'), "{}", entry.key());
    }
}
