//! Where a tick's input comes from.

use metagine_sim::{Game, ReplayError, Timeline};

use crate::seats::{Dismissal, Seats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The people at this machine.
    Local,
    /// The game's bot.
    Bot,
    /// What the timeline has recorded.
    Tape,
}

impl Source {
    /// Runs one tick, and says whether there was input for one.
    pub(crate) fn step<G: Game>(self, timeline: &mut Timeline<G>, seats: &mut Seats) -> Result<bool, ReplayError> {
        match self {
            Self::Local => {
                timeline.step(seats.take_inputs(timeline.run().inputs()));
                for player in timeline.run().dismissed() {
                    seats.dismiss(player, Dismissal::ByGame);
                }
            }
            Self::Bot => {
                let inputs = timeline.bot();
                timeline.step(inputs);
            }
            Self::Tape => return timeline.play_on(),
        }
        Ok(true)
    }

    /// Whether a player may take ticks back and play them anew, by rewinding or by loading a state.
    pub(crate) fn can_go_back(self) -> bool {
        self == Self::Local
    }
}
