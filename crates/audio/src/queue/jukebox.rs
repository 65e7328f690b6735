use crate::{
    Bank,
    command::{Command, VoiceId},
    link::Link,
    music::{Ending, MusicState},
    play::Level,
    playlist::Playlist,
    pump::Job,
};

/// The ticks of a cross-fade whose length is not given.
const CROSS_FADE: u32 = 30;

/// The music that the mixer has been told of.
#[derive(Default)]
pub(super) struct Jukebox {
    playing: Option<Playing>,
    /// Whether music has been stopped, and what replaces it has yet to start.
    crossing: bool,
}

struct Playing {
    /// `None` once it has played to its end.
    voice: Option<VoiceId>,
    playlist: Playlist,
    level: Level,
}

impl Jukebox {
    pub(super) fn follow(&mut self, wanted: &MusicState, bank: &Bank, link: &mut Link) {
        let tracks = || wanted.tracks.iter().filter_map(|&name| bank.find(name));
        let playlist =
            || Playlist { tracks: tracks().cloned().collect(), ending: wanted.ending, region: wanted.region.clone() };
        let (count, level) = (tracks().count(), Level::plain(wanted.volume));

        if let Some(playing) = &mut self.playing {
            let old = &playing.playlist;
            let same_start =
                old.tracks.iter().map(|it| it.stamp).eq(tracks().take(old.tracks.len()).map(|it| it.stamp));
            if same_start && old.region == wanted.region {
                if (old.tracks.len(), old.ending) != (count, wanted.ending) {
                    playing.extend(playlist(), link);
                }
                if playing.level != level && playing.voice.is_some_and(|voice| link.send(Command::Adjust(voice, level)))
                {
                    playing.level = level;
                }
                return;
            }
            if playing.voice.is_some_and(|voice| !link.send(Command::Stop(voice, wanted.fade.unwrap_or(CROSS_FADE)))) {
                return;
            }
            self.crossing = playing.voice.is_some();
            self.playing = None;
        }
        if count > 0 {
            let fade = wanted.fade.or(self.crossing.then_some(CROSS_FADE));
            let voice = link.start_music(playlist(), 0, level, fade);
            self.playing = voice.map(|voice| Playing { voice: Some(voice), playlist: playlist(), level });
        }
        self.crossing &= count > 0 && self.playing.is_none();
    }

    pub(super) fn ended(&mut self, voice: VoiceId) {
        if let Some(playing) = self.playing.as_mut().filter(|playing| playing.voice == Some(voice)) {
            playing.voice = None;
        }
    }
}

impl Playing {
    /// Takes on a playlist that begins with the tracks of the present one.
    fn extend(&mut self, playlist: Playlist, link: &mut Link) {
        let done = self.playlist.tracks.len();
        let taken = match self.voice {
            // The pump may already have decoded the end of music that stops, so what is added waits for the voice.
            Some(_) if self.playlist.ending == Ending::Stop => false,
            Some(voice) => link.send_job(Job::Extend(voice, playlist.clone())),
            None => {
                self.voice = link.start_music(playlist.clone(), done % playlist.tracks.len(), self.level, None);
                self.voice.is_some()
            }
        };
        if taken {
            self.playlist = playlist;
        }
    }
}
