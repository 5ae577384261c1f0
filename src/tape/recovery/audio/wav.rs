//! WAV headers. waveadapter reads those that symphonia refuses: RF64, odd chunks and unfinished ones.

use waveadapter::SampleFormat;

use super::super::error::Error;

/// The samples must start within this much of the file.
pub const MAX_HEADER_MEGABYTES: u64 = 4;
/// The length that means "up to the end of the file".
const UNSTATED: [u8; 4] = [0xFF; 4];
const PCM: u16 = 0x01;
const MS_ADPCM: u16 = 0x02;
const IMA_ADPCM: u16 = 0x11;

/// The `head` of a file of `size` bytes under a plain header, and how many frames the file has.
///
/// The new header states no length. A recorder that crashes leaves the one that it last wrote, with
/// more samples after it. Tags after the samples are therefore heard, as a moment of noise.
pub fn with_plain_header(head: &[u8], size: Option<u64>) -> Result<(Vec<u8>, Option<u64>), Error> {
    let refusal = |error: waveadapter::WavError| Error::WavHeader(error.to_string());
    let header = waveadapter::header::read_wav_header(std::io::Cursor::new(head));
    let header = header.map_err(refusal)?;
    let mut format = header.fmt;
    // An extensible format starts its GUID with the plain code. Where the speakers stand is no matter.
    if let Some([low, high, ..]) = format.sub_format() {
        format.format_code = u16::from_le_bytes([low, high]);
    }
    if !matches!(format.format_code, MS_ADPCM | IMA_ADPCM) {
        format.extension = Some(Vec::new());
    }
    // symphonia takes this field for the room of a sample. `arecord -f S24_LE` puts 24 bits in 32.
    if format.format_code == PCM {
        format.bits_per_sample = match format.sample_format() {
            Some(SampleFormat::I24_4) => 32,
            _ => format.bits_per_sample.saturating_add(7) / 8 * 8,
        };
    }
    let mut body = format.to_bytes().map_err(refusal)?;
    let length = (body.len() as u32).to_le_bytes();
    body.resize(body.len().next_multiple_of(2), 0);
    let samples = head.get(header.data_offset as usize..).unwrap_or_default();
    let parts: [&[u8]; 8] = [
        b"RIFF",
        &UNSTATED,
        b"WAVEfmt ",
        &length,
        &body,
        b"data",
        &UNSTATED,
        samples,
    ];
    let bits = u64::from(format.channels) * u64::from(format.bits_per_sample);
    let bytes = size.map(|size| size.saturating_sub(header.data_offset));
    let frames = bytes.and_then(|bytes| bytes.saturating_mul(8).checked_div(bits));
    Ok((parts.concat(), frames))
}
