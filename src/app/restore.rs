//! Rebuilds battle screens from a save, for local and hosted games.

use crate::game::Side;
use crate::save::Record;
use crate::ui::screens::battle::BattleScreen;

/// A screen for each of `sides`, whose players have already been shown `shown` entries. The rest are queued for playback.
pub fn battle_screens<const N: usize>(record: &Record, sides: [Side; N], shown: usize) -> [BattleScreen; N] {
    let mut game = record.opening();
    let mut screens = sides.map(|side| BattleScreen::new(game.view(side).clone()));
    let mut unseen = Vec::new();
    for index in 0..record.entries().len() {
        let giver = game.state().active;
        unseen.push((index, record.reapply(index, &mut game)));
        // The first entry only sets the battle up. A player who gave an order had seen all that came before it.
        let was_seen = index == 0 || index < shown || sides.contains(&giver);
        if !was_seen {
            continue;
        }
        for (index, mut events) in unseen.drain(..) {
            for (screen, side) in screens.iter_mut().zip(sides) {
                screen.receive(index, std::mem::take(&mut events[side]));
                screen.catch_up();
            }
        }
    }
    for (screen, side) in screens.iter_mut().zip(sides) {
        for stats in record.battle_stats() {
            screen.add_stats(stats.clone());
        }
        let is_new_battle = game.view(side).orders_given() == 0 && !game.state().is_over();
        screen.open(is_new_battle);
        for (index, events) in &mut unseen {
            screen.receive(*index, std::mem::take(&mut events[side]));
        }
    }
    screens
}
