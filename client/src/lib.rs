//! The Brinkmanship desktop client.
