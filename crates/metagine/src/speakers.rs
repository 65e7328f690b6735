//! Where a session's sound goes: to the device, to `--wav`, to both or nowhere.

use std::{path::PathBuf, sync::Arc};

use metagine_audio::{Bank, Sounds, Speaker, WavWriter};

use crate::error::AppError;

pub(crate) struct Speakers {
    pub(crate) bank: Arc<Bank>,
    pub(crate) device: Option<Speaker>,
    /// The file, until there is something to write to it: a launch that fails leaves an old one as it was.
    waiting: Option<PathBuf>,
    wav: Option<WavWriter>,
}

impl Speakers {
    pub(crate) fn new(bank: Arc<Bank>, wav: Option<PathBuf>) -> Self {
        Self { bank, device: None, waiting: wav, wav: None }
    }

    pub(crate) fn set_bank(&mut self, bank: Arc<Bank>) {
        self.device.iter_mut().for_each(|speaker| speaker.set_bank(bank.clone()));
        self.wav.iter_mut().for_each(|wav| wav.set_bank(bank.clone()));
        self.bank = bank;
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.device.iter_mut().for_each(|speaker| speaker.set_paused(paused));
    }

    /// Plays one tick. A file that fails is not written to again.
    pub(crate) fn play(&mut self, sounds: &Sounds) -> Result<(), AppError> {
        sounds.check(&self.bank);
        self.device.iter_mut().for_each(|speaker| speaker.submit(sounds));
        self.start()?;
        let written = self.wav.as_mut().map_or(Ok(()), |wav| wav.submit(sounds));
        Ok(written.inspect_err(|_| self.wav = None)?)
    }

    pub(crate) fn finish(&mut self) -> Result<(), AppError> {
        self.start()?;
        Ok(self.wav.take().map_or(Ok(()), WavWriter::finish)?)
    }

    fn start(&mut self) -> Result<(), AppError> {
        if let Some(path) = self.waiting.take() {
            self.wav = Some(WavWriter::create(&path, self.bank.clone())?);
        }
        Ok(())
    }
}
