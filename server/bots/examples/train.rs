//! Prints the weights of `expert`'s value function. `docs/bots.md` has the command.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    print!("{}", brink_bots::train(brink_bots::Level::Hard, 100)?);
    Ok(())
}
