use super::*;

#[test]
fn the_first_wave_holds_its_fire_while_a_new_player_finds_the_keys() {
    let mut run = start("hard", 1, 1);
    assert!(wait_for(&mut run, |run| !bullets(run).is_empty()) >= 900);
}

#[test]
fn the_tally_pays_for_accuracy_and_for_losing_nothing() {
    for (harmed, points) in [(false, 75 * 20 + 1500), (true, 75 * 20)] {
        let mut run = range();
        let game = run.game_mut();
        (game.score.shots, game.score.hits, game.score.harmed) = (8, 6, harmed);
        game.space.retain(|it| it.pos.y > 0.0);
        wait_for(&mut run, |run| run.game().stage == 1);
        assert_eq!(run.game().score.points, points);
    }
}

#[test]
fn the_bot_finishes_on_easy_in_about_a_quarter_of_an_hour_and_the_next_loop_is_harder() {
    let (mut run, mut ending) = (start("easy", 1, 1), false);
    let first = run.game().pressure(&book());
    while run.game().lap == 0 {
        run.autoplay(60);
        ending |= matches!(run.game().phase, Phase::Ending);
        assert!(!run.game().status().over, "it lost in wave {}", run.game().wave);
    }
    assert!(ending && run.game().wave == 20 && (11..19).contains(&(run.ticks() / 3600)), "{} s", run.ticks() / 60);
    assert!(run.game().pressure(&book()) > first && run.game().act == 0);
}

#[test]
fn across_50_seeds_the_bot_gets_less_far_as_the_difficulty_rises() {
    let waves = ["easy", "normal", "hard"].map(|difficulty| {
        let reached = (0..50).map(|seed| {
            let mut run = start(difficulty, 1, seed);
            while run.game().lap == 0 && !run.game().status().over {
                run.autoplay(600);
            }
            run.game().wave
        });
        reached.sum::<u32>() as f32 / 50.0
    });
    assert!(waves[0] > waves[1] + 1.5 && waves[1] > waves[2] + 1.5, "{waves:?}");
}
