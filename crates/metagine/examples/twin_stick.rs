//! A twin-stick shooter for up to eight, who drop in by pressing fire. Steer with the left stick or the keys, aim with
//! the right stick or the mouse, and dash with `alt`. Quitting keeps the game.

use metagine::prelude::*;

const COLORS: [u32; 8] = [0xffffff, 0xffd23e, 0x6ee7ff, 0xff7ad9, 0xa4f542, 0xff8426, 0xb69cff, 0xff5a5a];
const DASH_TICKS: u32 = 45;

choices! {
    enum Difficulty {
        Calm = "calm",
        Busy = "busy",
        Swarming = "swarming",
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pilot {
    pos: Vec2,
    aim: Vec2,
    /// The ticks until the next dash.
    cooldown: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Arena {
    pilots: [Option<Pilot>; 8],
    /// The position and the velocity of each.
    shots: Vec<(Vec2, Vec2)>,
    drones: Vec<Vec2>,
    /// The chance of a new drone in each tick.
    drone_rate: f32,
    lives: u32,
    score: u64,
}

impl Arena {
    fn fly(&mut self, player: usize, tick: &mut Tick) {
        let input = tick.players[player];
        if !input.is_present() {
            self.pilots[player] = None;
            return;
        }
        let start = tick.screen.center() + math::direction(player as f32 * 0.8) * 30.0;
        let pilot = self.pilots[player].get_or_insert(Pilot { pos: start, aim: Vec2::X, cooldown: 0 });
        pilot.pos += input.stick() * 2.0;
        pilot.cooldown = pilot.cooldown.saturating_sub(1);
        // A press that comes a little early still counts.
        if pilot.cooldown == 0 && input.use_press("alt", 8) {
            pilot.pos += input.stick() * 40.0;
            pilot.cooldown = DASH_TICKS;
        }
        pilot.pos = tick.screen.nearest(pilot.pos);
        // Someone with only keys aims the way that they steer.
        pilot.aim = input.aim(pilot.pos).or(input.stick().try_normalize()).unwrap_or(pilot.aim);
        let is_firing = input.held("fire") || input.right_stick() != Vec2::ZERO;
        if is_firing && tick.count.is_multiple_of(6) {
            self.shots.push((pilot.pos, pilot.aim * 5.0));
            tick.sound.play("sound/shot").volume(0.3);
        }
    }

    /// Moves a drone towards the nearest pilot, and says whether it lives on.
    fn chase(&mut self, drone: &mut Vec2, tick: &mut Tick) -> bool {
        if let Some(shot) = self.shots.iter().position(|(pos, _)| pos.distance(*drone) < 9.0) {
            self.shots.swap_remove(shot);
            self.score += 10;
            tick.effects.particles("sparks", *drone);
            return false;
        }
        let Some((player, pos)) = nearest(self.positions(), *drone) else { return true };
        *drone += (pos - *drone).normalize_or_zero() * 0.7;
        let has_hit = pos.distance(*drone) < 10.0;
        if has_hit {
            self.lives = self.lives.saturating_sub(1);
            tick.effects.shake(4.0, 15);
            tick.effects.rumble(player, 1.0, 20);
        }
        !has_hit
    }

    fn positions(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.pilots.iter().enumerate().filter_map(|(player, pilot)| Some((player, pilot.as_ref()?.pos)))
    }
}

fn nearest(places: impl Iterator<Item = (usize, Vec2)>, to: Vec2) -> Option<(usize, Vec2)> {
    places.min_by(|(_, a), (_, b)| a.distance(to).total_cmp(&b.distance(to)))
}

impl Game for Arena {
    const DIFFICULTIES: &[&str] = Difficulty::NAMES;
    const PLAYERS: usize = 8;
    const DROP_IN: bool = true;
    const SUSPEND: bool = true;

    fn new(setup: &mut Setup) -> Result<Self> {
        let drone_rate = match setup.difficulty()? {
            Difficulty::Calm => 0.01,
            Difficulty::Busy => 0.025,
            Difficulty::Swarming => 0.06,
        };
        Ok(Self { pilots: [None; 8], shots: Vec::new(), drones: Vec::new(), drone_rate, lives: 5, score: 0 })
    }

    fn update(&mut self, tick: &mut Tick) {
        for player in 0..tick.players.len() {
            self.fly(player, tick);
        }
        for (pos, velocity) in &mut self.shots {
            *pos += *velocity;
        }
        self.shots.retain(|(pos, _)| tick.screen.contains(*pos));
        if tick.rng.chance(self.drone_rate) {
            self.drones.push(tick.screen.center() + math::direction(tick.rng.float(0.0..6.3)) * 280.0);
        }
        let mut drones = std::mem::take(&mut self.drones);
        drones.retain_mut(|drone| self.chase(drone, tick));
        self.drones = drones;
    }

    fn draw(&self, frame: &mut Frame) {
        frame.background(Color::hex(0x0a0c20));
        for drone in &self.drones {
            frame.sprite("crate", *drone);
        }
        for (pos, _) in &self.shots {
            frame.sprite("mote", *pos);
        }
        for (pilot, color) in self.pilots.iter().zip(COLORS.map(Color::hex)) {
            if let Some(pilot) = pilot {
                frame.sprite("ship", pilot.pos).rotate(pilot.aim.perp().to_angle()).tint(color);
            }
        }
        frame.text(format_args!("SCORE {}   LIVES {}", self.score, self.lives), vec2(6.0, 4.0)).layer(layer::HUD);
        frame.cursor("crosshair");
    }

    fn status(&self) -> Status {
        Status { over: self.lives == 0, score: self.score }
    }

    fn bot(&self, bot: &mut Bot) {
        let Some(pilot) = self.pilots[bot.player] else { return };
        bot.stick(math::direction(bot.count as f32 / 40.0 + bot.player as f32) * 0.6);
        if let Some((_, drone)) = nearest(self.drones.iter().copied().enumerate(), pilot.pos) {
            bot.right_stick((drone - pilot.pos).normalize_or_zero());
        }
    }
}

fn main() -> ExitCode {
    let theme = Theme { attract: true, ..Theme::default() };
    app!("$CARGO_MANIFEST_DIR/examples/assets").title("TWIN STICK").cabinet(theme).run::<Arena>()
}
