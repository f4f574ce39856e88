//! Seeded scrambles.
