//! The games of Brinkmanship, each behind the Game trait.
