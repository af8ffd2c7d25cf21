//! What must hold of any campaign.

use std::collections::BTreeSet;

use hpledger::{At, Campaign, Condition, Point};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::{
    random::{Player, attempt},
    scratch,
};

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cutting_a_span_into_pieces_changes_nothing(
        seed: u64,
        verb in prop::sample::select(&["pass", "rest"][..]),
        pieces in prop::collection::vec(prop_oneof![1..12u32, 1..2_000u32, 1..60_000u32], 2..6),
    ) {
        let (folder, mut player) = (scratch(), Player::new(seed));
        let [whole, cut] = ["whole.hpl", "cut.hpl"].map(|name| folder.path().join(name));
        let mut campaign = Campaign::create(&whole, &player.opening())?;
        (0..15).for_each(|_| drop(attempt(&mut campaign, &player.action())));
        std::fs::copy(&whole, &cut)?;
        let mut in_pieces = Campaign::open(&cut)?;

        campaign.record(&format!("{verb} {} rounds --yes", pieces.iter().sum::<u32>()))?;
        for piece in pieces {
            in_pieces.record(&format!("{verb} {piece} rounds --yes"))?;
        }
        // More time brings out any difference in the timers too.
        for afterwards in ["", "rest 7 hours --yes", "rest 6 days --yes", "pass 1 month --yes"] {
            campaign.record(afterwards)?;
            in_pieces.record(afterwards)?;
            prop_assert_eq!(campaign.status(At::NOW)?.creatures, in_pieces.status(At::NOW)?.creatures);
        }
    }

    #[test]
    fn nobody_exceeds_their_maximum_and_the_dead_stay_dead(seed: u64) {
        let (folder, mut player) = (scratch(), Player::new(seed));
        let mut campaign = Campaign::create(folder.path().join("campaign.hpl"), &player.opening())?;
        let mut dead = BTreeSet::new();
        for _ in 0..40 {
            attempt(&mut campaign, &player.action());
            for who in campaign.status(At::NOW)?.creatures {
                prop_assert!(who.hp <= who.max_hp, "{who:?}");
                if who.condition == Condition::Dead {
                    dead.insert((who.id, who.hp));
                }
                let deaths = dead.iter().filter(|(id, _)| *id == who.id).count();
                prop_assert_eq!(deaths, usize::from(who.condition == Condition::Dead), "{:?}", who);
            }
        }
    }

    /// One long script keeps its state in memory from line to line, and never reads an entry back.
    #[test]
    fn replay_from_disk_equals_the_state_when_recorded(seed: u64) {
        let (folder, mut player) = (scratch(), Player::new(seed));
        let opening = player.opening();
        let mut rehearsal = Campaign::create(folder.path().join("rehearsal.hpl"), &opening)?;
        let mut script = opening;
        for _ in 0..30 {
            let line = player.action();
            if attempt(&mut rehearsal, &line).is_some() {
                script += &format!("\n--yes {line}");
            }
        }
        let replayed = rehearsal.status(At::NOW)?;
        for who in &replayed.creatures {
            script += &format!("\ncheck '{}' {} {}", who.name, who.hp, who.condition);
        }
        let campaign = Campaign::create(folder.path().join("campaign.hpl"), &script)?;
        prop_assert_eq!(campaign.status(At::Corrected(Point::Entry(replayed.entry)))?.creatures, replayed.creatures);
    }
}
