//! The history page.
