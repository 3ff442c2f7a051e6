//! Gangsters, as its users run it.
