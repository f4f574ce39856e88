//! Text from the command line, from files and from standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::notation::harmless;

/// A board, or a list of goals, in a file.
const MOST_BYTES: usize = 4 << 20;

/// `board.txt` is also a board of eight tiles and a blank, which nobody means.
const EXTENSIONS: [&str; 11] =
    ["txt", "csv", "tsv", "json", "jsonl", "md", "in", "dat", "board", "puzzle", "map"];

pub type Reader = Box<dyn BufRead + Send>;

/// `-` is standard input. Text that Windows saved as UTF-16 comes out as UTF-8.
pub fn open(path: &Path) -> io::Result<Reader> {
    let source: Box<dyn Read + Send> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(Box::new(BufReader::new(
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
    )))
}

/// Adds all that is left to `bytes`.
pub fn read_rest(reader: Reader, mut bytes: Vec<u8>, most_bytes: usize) -> io::Result<String> {
    reader.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most_bytes {
        return Err(io::Error::other(format!("it is over {} MiB", most_bytes >> 20)));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 or UTF-16 text"))
}

pub fn unreadable(path: &Path, error: &io::Error) -> String {
    let name = if path == "-" { "standard input".to_owned() } else { harmless(&path.to_string_lossy()) };
    format!("cannot read {name}: {error}")
}

/// The text of the file that the argument names, or else the argument itself.
pub fn board(argument: &str) -> Result<String, String> {
    let path = Path::new(argument);
    let has_extension = path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own == *known));
    if argument == "-" || has_extension || path.metadata().is_ok_and(|entry| !entry.is_dir()) {
        open(path)
            .and_then(|file| read_rest(file, Vec::new(), MOST_BYTES))
            .map_err(|error| unreadable(path, &error))
    } else {
        Ok(argument.to_owned())
    }
}
