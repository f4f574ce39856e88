//! The colours that every picture shares.

pub const INK: &str = "#1a1d2b";
pub const MUTED: &str = "#5a6076";
pub const PAPER: &str = "#f4f5f9";
pub const ACCENT: &str = "#4f5bd5";
pub const TRAY: &str = "#d5d9e6";
