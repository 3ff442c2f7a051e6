//! Life, as its users run it.
