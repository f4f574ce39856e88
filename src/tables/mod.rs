//! The tables layer.
