//! Tests that need the private types, from the layer that can see them all.

mod help;
mod parsers;
mod schemas;
