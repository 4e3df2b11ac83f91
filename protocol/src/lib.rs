//! All that crosses the wire in Brinkmanship.
