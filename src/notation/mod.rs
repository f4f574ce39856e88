//! The notation layer.
