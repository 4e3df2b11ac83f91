//! A whole game as an animated GIF, made a picture at a time so that a window stays alive.

use brink_protocol::{Frame, TableInfo};

use super::{ExportError, failed, pixels};

/// A longer game loses phases evenly.
const MOST_PICTURES: usize = 120;
const PIXELS: f32 = 750_000.0;
/// In hundredths of a second: each picture, and the last.
const DELAYS: [u16; 2] = [110, 500];

pub(crate) struct Film {
    pub table: TableInfo,
    frames: Vec<Frame>,
    done: usize,
    encoder: Option<gif::Encoder<Vec<u8>>>,
}

impl Film {
    /// Takes the first step of each phase.
    pub fn new(table: &TableInfo, frames: &[Frame]) -> Self {
        let phases: Vec<&Frame> =
            frames.chunk_by(|a, b| a.heading() == b.heading()).map(|it| &it[0]).collect();
        let every = phases.len().div_ceil(MOST_PICTURES).max(1);
        let mut frames: Vec<Frame> = phases.into_iter().rev().step_by(every).cloned().collect();
        frames.reverse();
        Self { table: table.clone(), frames, done: 0, encoder: None }
    }

    pub fn progress(&self) -> f32 {
        self.done as f32 / self.frames.len().max(1) as f32
    }

    /// Draws one more picture. After the last, gives the file.
    pub fn advance(&mut self) -> Result<Option<Vec<u8>>, ExportError> {
        let Some(frame) = self.frames.get(self.done) else {
            let encoder = self
                .encoder
                .take()
                .ok_or_else(|| ExportError::Render("there is nothing to draw".into()))?;
            return encoder.into_inner().map(Some).map_err(|it| failed(&it));
        };
        let mut pixels = pixels(&self.table, frame, PIXELS)?;
        let (width, height) = (pixels.width() as u16, pixels.height() as u16);
        self.done += 1;
        let mut picture = gif::Frame::from_rgba_speed(width, height, pixels.data_mut(), 30);
        picture.delay = DELAYS[usize::from(self.done == self.frames.len())];
        let start = || {
            gif::Encoder::new(Vec::new(), width, height, &[])
                .and_then(|mut it| it.set_repeat(gif::Repeat::Infinite).map(|()| it))
        };
        let encoder = self.encoder.take().map_or_else(start, Ok).map_err(|it| failed(&it))?;
        self.encoder.insert(encoder).write_frame(&picture).map(|()| None).map_err(|it| failed(&it))
    }
}
