//! The words and numbers over the game.

use metagine::prelude::*;

use super::{
    Mission, Phase, TITLE_TICKS,
    actor::Actor,
    boss::ARRIVAL_TICKS,
    cards::fade,
    data::{Book, BossPlan},
};
use crate::show::{self, BRIGHT, CYAN, YELLOW, say};

fn bar(frame: &mut Frame, rect: Rect, share: f32, color: Color) {
    frame.rect(rect, Color::hex(0x202640));
    frame.rect(Rect { max: rect.min + rect.size() * vec2(share, 1.0), ..rect }, color);
}

impl Mission {
    pub(super) fn draw_hud(&self, frame: &mut Frame, book: &Book) {
        self.draw_gauges(frame, book);
        for (_, it) in self.space.iter() {
            if let Actor::Prize(points) = it.data {
                frame
                    .text(points, frame.smooth(it.pos))
                    .center()
                    .middle()
                    .tint(YELLOW)
                    .outline(Color::BLACK)
                    .layer(layer::LABELS);
            }
        }
        let (act, [_, accent, _]) = (self.act(book), self.colors(frame.assets, book));
        match &self.phase {
            Phase::Title => {
                let alpha = fade(self.since, TITLE_TICKS);
                match self.lap {
                    0 => say(frame, format_args!("ACT {}", self.act + 1), 70.0, 1.0, BRIGHT.alpha(alpha)),
                    lap => say(
                        frame,
                        format_args!("LOOP {}  ACT {}", lap + 1, self.act + 1),
                        70.0,
                        1.0,
                        BRIGHT.alpha(alpha),
                    ),
                }
                say(frame, &act.name, 84.0, 3.0, accent.alpha(alpha));
                say(frame, &act.line, 120.0, 1.0, BRIGHT.alpha(alpha));
            }
            Phase::Boss(boss) if self.since < ARRIVAL_TICKS => {
                let (plan, alpha) =
                    (frame.assets.data_or_report::<BossPlan>(boss.plan), fade(self.since, ARRIVAL_TICKS));
                plan.iter().for_each(|plan| say(frame, &plan.name, 160.0, 2.0, accent.alpha(alpha)));
            }
            Phase::Boss(boss) => bar(
                frame,
                Rect::new(140.0, 18.0, 200.0, 3.0),
                boss.health as f32 / boss.full_health as f32,
                Color::hex(0xff5470),
            ),
            Phase::Bonus(_) => {
                let alpha = fade(self.since, 160);
                say(frame, "BONUS STAGE", 90.0, 2.0, YELLOW.alpha(alpha));
                say(frame, "Nothing fires back. Clear the wreckage!", 114.0, 1.0, BRIGHT.alpha(alpha));
                bar(
                    frame,
                    Rect::new(140.0, 18.0, 200.0, 3.0),
                    1.0 - self.since as f32 / book.rules.bonus.ticks as f32,
                    CYAN,
                );
            }
            Phase::Tally => self.draw_tally(frame, book, accent),
            Phase::Ending => self.draw_ending(frame),
            Phase::Wave(_) | Phase::Over => {}
        }
        self.draw_lesson(frame);
    }

    fn draw_gauges(&self, frame: &mut Frame, book: &Book) {
        let (score, multiplier) = (&self.score, self.score.multiplier(&book.rules));
        frame.sprite(self.face(), vec2(13.0, 11.0)).age(self.age);
        frame.text(format_args!("{:07}", score.points), vec2(28.0, 4.0)).tint(YELLOW).shadow(Color::BLACK);
        if multiplier > 1 {
            frame.text(format_args!("×{multiplier}"), vec2(84.0, 4.0)).tint(CYAN).shadow(Color::BLACK);
            bar(frame, Rect::new(28.0, 15.0, 70.0, 2.0), 1.0 - score.chain_time.progress(), CYAN);
        }
        show::gauge(frame, 228.0, "BEST", format_args!("{:07}", score.best.max(score.points)), BRIGHT);
        show::gauge(frame, 364.0, "WAVE", format_args!("{}-{}", self.act + 1, self.stage + 1), CYAN);
        show::lives(frame, self.lives());
        if let Some((kind, count)) = score.streak {
            let species = book.aliens.of(kind);
            for at in 0..book.rules.banana.streak {
                let color = if at < count { species.color } else { Color::hex(0x303858) };
                frame.circle(vec2(114.0 + 7.0 * at as f32, 8.0), 2.5, color);
            }
            species.banana.iter().for_each(|it| {
                _ = frame.sprite(it.names().1, vec2(120.0 + 7.0 * book.rules.banana.streak as f32, 9.0));
            });
        }
        for (x, (weapon, left)) in
            [6.0, 420.0].into_iter().zip(&self.pilots).filter_map(|(x, pilot)| Some((x, pilot.weapon?)))
        {
            frame.text(weapon.names().0, vec2(x, 256.0)).tint(YELLOW).shadow(Color::BLACK);
            bar(frame, Rect::new(x, 266.0, 54.0, 2.0), 1.0 - left.progress(), YELLOW);
        }
    }

    /// How Able feels about things.
    fn face(&self) -> &'static str {
        let (able, pos) = (&self.pilots[0], self.space[self.pilots[0].id].pos);
        let looms =
            |it: &Entity<Actor>| matches!(it.data, Actor::Bullet | Actor::Alien(_)) && it.pos.distance(pos) < 48.0;
        match self.phase {
            _ if !able.is_flying() => "face:hurt",
            Phase::Boss(_) if self.since < ARRIVAL_TICKS => "face:scared",
            _ if self.space.iter().any(|(_, it)| looms(it)) => "face:scared",
            Phase::Tally | Phase::Ending => "face:happy",
            _ if able.weapon.is_some() => "face:happy",
            _ => "face:idle",
        }
    }

    /// Over each capsule, the keys that its player has yet to try.
    fn draw_lesson(&self, frame: &mut Frame) {
        let keys = if self.pilots.len() == 1 {
            [("← →", "SPACE"); 2]
        } else {
            [("A D", "SPACE"), ("← →", "FULL STOP")]
        };
        for (pilot, (moving, firing)) in self.pilots.iter().zip(keys).filter(|_| self.wave <= 1) {
            let (key, does) = match (pilot.has_moved, pilot.has_fired) {
                (false, _) => (moving, "MOVE"),
                (_, false) => (firing, "FIRE"),
                _ => continue,
            };
            let pos = self.space[pilot.id].pos + vec2(0.0, -36.0 + 1.5 * math::sin(self.age as f32 * 0.1));
            frame.text(format_args!("{key}\n{does}"), pos).center().tint(YELLOW).outline(Color::BLACK);
        }
    }
}
