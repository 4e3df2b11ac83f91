//! Diplomacy adjudication.
