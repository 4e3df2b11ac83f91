//! Prints `docs/protocol.schema.json`.

fn main() {
    println!("{:#}", brink_protocol::schema::messages());
}
