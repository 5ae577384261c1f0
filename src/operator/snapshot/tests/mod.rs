mod native;
mod z81;

use crate::operator::{Config, Operator};

fn opened(config: Config, name: &str, bytes: &[u8]) -> Result<Operator, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    Operator::open(config, path).map_err(|error| error.to_string())
}
