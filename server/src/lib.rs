//! The Brinkmanship server.
