//! Lines of text, each within the limit.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{
    error::{Error, Result},
    rules::limits::LINE_BYTES,
};

/// Visits each line with its number. An error says which line it arose in.
pub fn each_line(source: impl Read, mut visit: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let (mut reader, mut bytes, mut number) = (BufReader::with_capacity(1 << 16, decoded), Vec::new(), 0);
    loop {
        bytes.clear();
        let read = reader.by_ref().take(LINE_BYTES as u64 + 3).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Error::file(format!("cannot read line {}: {error}", number + 1)))? == 0 {
            return Ok(());
        }
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > LINE_BYTES {
            return Err(Error::refused(format!("line {} is past the limit of 1 MiB", number + 1)));
        }
        for line in line.split(|byte| *byte == b'\r') {
            number += 1;
            let text = str::from_utf8(line).map_err(|_| not_utf8());
            text.and_then(|text| visit(number, text)).map_err(|error| error.within(format!("line {number}")))?;
        }
    }
}

pub fn not_utf8() -> Error {
    Error::refused("the text is not UTF-8")
        .try_this("save the file again with the UTF-8 encoding (in Excel, as \"CSV UTF-8\")")
}
