//! Arbitrary text against every parser: no panic, no hang, and what is accepted is within the limits.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    Campaign, ErrorKind,
    commands::typing,
    export::{Export, Format, import},
    import::{Presumed, Roster, Source},
    ledger::{Ledger, Operator, Point},
    rules::{Dice, HitDice, Length, Name, Ruling, State, limits},
    store::Seal,
};

/// Text made of `pieces` and of anything at all, which gets much further into a parser than noise does.
fn made_of(pieces: &'static str) -> impl Strategy<Value = String> {
    let known = prop::sample::select(pieces.split('¦').collect::<Vec<_>>()).prop_map(String::from);
    let piece =
        prop_oneof![8 => known, 3 => "[0-9]{1,2}", 1 => "[0-9]{3,22}", 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..9).prop_map(|pieces| pieces.concat())
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn dice_total_within_their_range(text in made_of("d¦d¦D¦+¦-¦*¦/¦(¦)¦kh¦kl¦%¦x¦ ¦−"), luck: u32) {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert!(dice.range().contains(&dice.total(|sides| luck % sides + 1)));
            prop_assert!(dice.sides().len() <= limits::DICE as usize);
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
        }
    }

    #[test]
    fn hit_dice_give_a_level_that_the_dice_bear_out(text in made_of("d¦+¦-¦*¦/¦(¦)¦hp¦ hd¦½¦.¦ ")) {
        if let Ok(HitDice { level, hit_points }) = text.parse() {
            prop_assert!(level.get() <= hit_points.sides().len().max(1) as i32);
        }
    }

    #[test]
    fn lengths_points_seals_names_and_rulings_read_back_as_written(
        text in made_of("d¦days¦mo¦m¦y¦night¦ ¦session:¦day:¦:start¦:¦-¦#¦2026-¦9f3c0a17be44d201¦death-at=¦coma-turns="),
    ) {
        fn round_trip<T: std::str::FromStr + ToString + PartialEq>(text: &str) -> bool {
            text.parse::<T>().ok().is_none_or(|value| value.to_string().parse().ok() == Some(value))
        }
        prop_assert!(round_trip::<Length>(&text) && round_trip::<Point>(&text) && round_trip::<Seal>(&text));
        prop_assert!(round_trip::<Name>(&text) && round_trip::<Ruling>(&text));
    }

    #[test]
    fn a_roster_is_read_or_refused(
        header in made_of("Name¦HP¦HD¦Level¦,¦,¦;¦\t¦(max)¦\n"),
        rows in made_of("Orc¦,¦,¦;¦\n¦\r¦\"¦/¦(¦)¦d¦Jan¦-¦.0¦é"),
    ) {
        for (text, extension) in [(format!("{header}\n{rows}"), "csv"), (format!("Name,HP,HD,Level\nOrc,{rows}"), "csv"), (rows.clone(), "json"), (rows, "xlsx")] {
            let source = Source { name: format!("a.{extension}"), bytes: text.as_bytes().into() };
            if let Err(error) = Roster::read(&source, None, Presumed::Nothing) {
                prop_assert_eq!(error.kind(), ErrorKind::Refused);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_script_is_recorded_or_refused_and_the_ledger_stays_sound(
        verb in prop::sample::select(&["damage", "add", "rest", "cast", "amend 3 --reason r", "why", "log", "whatif", "temp", "status --at", ""][..]),
        rest in made_of(" ¦ ¦ ¦ ald¦ ald ¦*¦'¦\"¦\\¦#¦\n¦ --hp ¦ --by ¦ --count ¦ --void ¦ --amend ¦ -- ¦d¦y¦clw¦damage¦day:¦-"),
    ) {
        let folder = tempfile::tempdir()?;
        let mut campaign = Campaign::create(folder.path().join("a.hpl"), "init\nadd Aldric --hp 9\ndamage Aldric 3")?;
        let line = format!("{verb} {rest}");
        if ["damage", "rest", "cast", "why", "log"].contains(&verb) && !line.contains(['#', '\'', '\r', '\x0c']) {
            prop_assert_eq!(typing::words(&line, &State::default()).ok(), shlex::split(&line));
        }
        let ledger = Ledger::open(&folder.path().join("a.hpl"), Operator::from_env()?)?;
        prop_assert!(typing::complete(&ledger, &line, line.len())?.start <= line.len());
        prop_assert!(typing::preview(&ledger, &line).err().is_none_or(|error| error.kind() != ErrorKind::Damaged));
        let refused = campaign.record(&line).is_err();
        let entries = campaign.verify(None)?.entries;
        prop_assert!(!refused || entries == 3);
    }

    #[test]
    fn a_mangled_archive_is_refused_or_means_the_same(at: prop::sample::Index, cut in 0..40usize, patch in made_of("\"¦\\¦{¦}¦,¦:¦\n¦null¦ ")) {
        let folder = tempfile::tempdir()?;
        let (campaign, mut archive) = (Campaign::create(folder.path().join("a.hpl"), "init\nadd Aldric --hp 9\nundo")?, Vec::new());
        campaign.export(Export::new(Format::Jsonl), &mut archive)?;
        let at = at.index(archive.len());
        archive.splice(at..archive.len().min(at + cut), patch.bytes());
        match import(&archive[..], 0, &folder.path().join("b.hpl"), Operator::from_env()?) {
            Ok(seal) => prop_assert_eq!(seal, campaign.verify(None)?.seal),
            Err(_) => prop_assert_eq!(folder.path().read_dir()?.count(), 1),
        }
    }
}
