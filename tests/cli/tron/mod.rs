//! Tron, as its users run it.
