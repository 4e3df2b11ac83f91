//! One table as a state machine.
