//! Tests of the real binary. They share one test program, so that it is linked once.

mod gangsters;
mod life;
mod support;
mod tron;
