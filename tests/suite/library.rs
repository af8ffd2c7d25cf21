//! The library, as the author of a bot would use it.

use hpledger::{
    Action, At, Campaign, Condition, Effect, ErrorKind, Goal, Marker, Receipt, Refusal, Selection, Sheet, Who,
};

use crate::support::{Table, assert_has, assert_lacks};

fn campaign(script: &str) -> (Table, Campaign) {
    let table = Table::with(script);
    let campaign = Campaign::open(table.ledger()).unwrap();
    (table, campaign)
}

fn who(name: &str) -> Who {
    Who::named(name)
}

/// Each effect that moved hit points, as "Aldric damaged 20 -3".
fn moves(effects: &[Effect]) -> Vec<String> {
    let tell = |effect: &Effect| {
        let (before, after) = (effect.before?.hp, effect.after?.hp);
        (before != after).then(|| format!("{} {} {before} {after}", effect.name, effect.change))
    };
    effects.iter().filter_map(tell).collect()
}

#[test]
fn an_action_answers_with_its_effects() {
    let (table, mut campaign) = campaign("init\nadd Aldric --hp 20\nadd Mira --hp 9\nadd Ogre --hp 30 --monster");
    let blow = Action::damage(who("Aldric"), 23).and(who("Mira")).half(who("Mira")).by(Who::Id(3)).source("club");
    let Receipt { entry, seal, effects, creatures, text, .. } = campaign.perform(blow).unwrap();
    assert_eq!(moves(&effects), ["Aldric damaged 20 -3", "Mira damaged 9 -2"]);
    assert_eq!((entry, creatures[0].condition), (5, Condition::Dying));
    assert_has(&text, "take 23 from Ogre (club)");
    assert_eq!(table.json("status")["seal"], seal.to_string());
    assert_eq!(moves(&campaign.perform(Action::heal(&creatures[1], 4)).unwrap().effects), ["Mira healed -2 2"]);
}

#[test]
fn each_action_records_what_its_command_does() {
    let asleep = Marker::named("dazed").lasting("2 turns").helpless().secret();
    let fire = Marker::named("fire").damage("1d4").burns().every("2 rounds").lasting("1 turn").fatal();
    let (al, mira) = (|| who("Aldric"), || who("Mira"));
    let pairs = [
        (Action::start_session().titled("One"), "session start One"),
        (
            Action::add(Sheet::character("Aldric", 30).current(29).level(3).constitution(16).class("fighter")),
            "add Aldric --hp 30 --current 29 --level 3 --con 16 --class fighter",
        ),
        (
            Action::add(Sheet::character("Mira", "4d8").vitality(4)).remark("late"),
            "add Mira --hp 4d8 --vitality 4 --note late",
        ),
        (Action::add(Sheet::from_hit_dice("Orc", "2+1").count(3).unseen()), "add Orc --hd 2+1 --count 3 --unseen"),
        (Action::add(Sheet::monster("Dog", 9).ally()), "add Dog --hp 9 --monster --ally"),
        (
            Action::add(Sheet::monster("Troll", 40).large().regenerates(3)),
            "add Troll --hp 40 --monster --large --regenerates 3",
        ),
        (Action::start_battle().titled("Ford"), "battle start Ford"),
        (
            Action::damage(Who::Typed("orc*".into()), "1-3").except(who("Orc 2")).burns(),
            "d 'orc*' 1-3 --except orc2 --burns",
        ),
        (Action::damage(al(), 8).subdual().simultaneous().remark("ow"), "d al 8 --subdual --simultaneous --note ow"),
        (Action::cast("clw", al()).by(mira()).rolled(2), "cast clw al --by mira --roll 2"),
        (Action::cast("lay-on-hands", al()).caster_level(1), "cast lay-on-hands al --caster-level 1"),
        (Action::temp(al(), 5).lasting("6 rounds"), "temp al 5 --for 6 rounds"),
        (Action::mark(who("Dog"), asleep), "mark dog dazed --for 2 turns --helpless --secret"),
        (
            Action::mark(who("Troll"), fire),
            "mark troll fire --damage 1d4 --burns --every 2 rounds --for 1 turn --fatal",
        ),
        (Action::mark(al(), Marker::named("ring").heal(1)), "mark al ring --heal 1"),
        (Action::unmark(who("Dog"), "dazed").by(al()), "unmark dog dazed --by al"),
        (Action::damage(who("Dog"), 10), "d dog 10"),
        (Action::aid(who("Dog")).by(mira()), "aid dog --by mira"),
        (Action::rounds(2), "round 2"),
        (Action::drain(al()), "drain al"),
        (Action::restore(al()), "restore al"),
        (Action::kill(mira()).source("venom"), "kill mira --source venom"),
        (Action::end_battle(), "battle end"),
        (Action::dismiss(Who::Typed("@foes".into())), "dismiss @foes"),
        (Action::recall(who("Orc 2")), "recall orc2"),
        (Action::raise(mira()), "raise mira"),
        (Action::pass("1 turn"), "pass 1 turn"),
        (Action::rest("night").except(al()), "rest night --except al"),
        (Action::rest_until(Goal::Whole), "rest --until whole"),
        (Action::level_up(al(), "1d10"), "level al 1d10"),
        (Action::note("hello"), "note hello"),
        (Action::secret_note("hush"), "note hush --secret"),
        (Action::undo(), "undo"),
        (Action::redo(), "redo"),
        (Action::void(32, "no"), "void 32 --reason no"),
        (Action::amend(10, "less", Action::damage(al(), 7)), "amend 10 --reason less damage al 7"),
        (Action::end_session(), "session end"),
    ];
    let [(typed, mut by_action), (written, mut by_text)] = [(); 2].map(|()| campaign("init --seed 5"));
    let last = |table: &Table| {
        // What a session's end covers depends on the entries' random ids.
        let query = "SELECT kind || json_remove(payload, '$.covers') FROM events ORDER BY seq DESC";
        table.sql().query_row(query, [], |row| row.get::<_, String>(0)).unwrap()
    };
    for (action, line) in pairs {
        by_text.record(line).unwrap_or_else(|error| panic!("{line}: {error}"));
        by_action.perform(action).unwrap_or_else(|error| panic!("{line}, typed: {error}"));
        assert_eq!(last(&typed), last(&written), "{line}");
    }
}

#[test]
fn a_players_text_is_never_a_command() {
    let (table, mut campaign) = campaign("init\nadd Aldric --hp 20");
    for name in ["Aldric 1\nkill Aldric", "*", "@party", "ald", "Aldric,Aldric"] {
        let error = campaign.perform(Action::damage(who(name), 1)).unwrap_err();
        assert!(matches!(error.refusal(), Some(Refusal::Unknown { .. })), "{name}: {error}");
    }
    assert!(campaign.perform(Action::damage(who("Aldric"), "1\nkill Aldric")).is_err());
    assert!(campaign.perform(Action::add(Sheet::character("Bob\nkill Aldric", 3))).is_err());
    assert!(campaign.set_author("Bob\n#9 Aldric dies").is_err());

    campaign.set_author("Bob").unwrap();
    campaign.perform(Action::add(Sheet::character("--hp 'x' #", 3))).unwrap();
    campaign.perform(Action::note("it's --secret\nkill Aldric")).unwrap();
    let log = campaign.log(At::NOW, Selection::default()).unwrap();
    assert_eq!((log.len(), log[3].author.as_str(), table.standing("Aldric").as_str()), (4, "Bob", "20 ok"));
    assert_eq!(log[2].effects[0].name, "--hp 'x' #");
}

#[test]
fn a_refusal_can_be_matched_and_records_nothing() {
    let (_table, mut campaign) = campaign("init\nadd Aldric --hp 20\nadd Alma --hp 9\ndamage Aldric 23");
    let error = campaign.perform(Action::heal(Who::Typed("al".into()), 1)).unwrap_err();
    assert!(
        matches!(error.refusal(), Some(Refusal::Ambiguous { candidates, .. }) if candidates == &["Aldric", "Alma"])
    );

    let error = campaign.perform(Action::pass("1 hour")).unwrap_err();
    assert!(matches!(error.refusal(), Some(Refusal::WouldDie { deaths }) if deaths[0].rounds == 8));
    assert_eq!((error.kind(), error.hint()), (ErrorKind::Unconfirmed, None));

    let misfit = campaign.perform(Action::heal(who("Alma"), 1).half(who("Alma"))).unwrap_err();
    assert_eq!(misfit.to_string(), "`half` does not apply to this action");
    for bad in [
        Action::damage(who("Alma"), -3),
        Action::add(Sheet::monster("Orc", 4).count(1_001)),
        Action::add(Sheet::monster("Orc", 4).count(0)),
        Action::mark(who("Alma"), Marker::named("doom").fatal()),
        Action::amend(4, "no", Action::undo()),
    ] {
        assert!(campaign.perform(bad.clone()).is_err(), "{bad:?}");
    }
    assert_eq!(campaign.perform(Action::pass("1 hour").confirmed()).unwrap().entry, 5);
}

#[test]
fn a_correction_answers_with_the_differences() {
    let (_table, mut campaign) = campaign("init\nadd Aldric --hp 20\ndamage Aldric 23\naid Aldric");
    let void = Action::void(3, "it missed");
    let error = campaign.perform(void.clone()).unwrap_err();
    assert_eq!((error.kind(), error.hint()), (ErrorKind::Unconfirmed, None));
    let receipt = campaign.perform(void.confirmed()).unwrap();
    let hp: Vec<_> = receipt.differences.iter().map(|who| (who.before.unwrap().hp, who.after.unwrap().hp)).collect();
    assert_eq!(hp, [(-3, 20)]);
    assert_has(&receipt.warnings.join("\n"), "not dying");
    assert_eq!(campaign.log(At::NOW, Selection::default()).unwrap()[2].struck_by, Some(5));
}

#[test]
fn an_explanation_is_a_trail_of_figures() {
    let (_table, campaign) =
        campaign("init --set aid-timing=after-loss\nadd Aldric --hp 20\nd ald 23\nround 7\naid ald\nround");
    let explanation = campaign.explain(who("Aldric"), At::NOW).unwrap();
    let trail: Vec<_> = explanation.trail.iter().flat_map(|entry| moves(&entry.effects)).collect();
    assert_eq!(trail, ["Aldric damaged 20 -3", "Aldric bled -3 -9", "Aldric bled -9 -10"]);
    assert_eq!(explanation.creature.condition, Condition::Dead);
    let instant = explanation.otherwise.iter().find(|other| other.value == "instant").unwrap();
    assert_eq!((instant.key, instant.outcome.hp), ("aid-timing", -9));
}

#[test]
fn the_log_can_be_narrowed_and_made_fit_for_the_players() {
    let (_table, campaign) = campaign(
        "init\nadd Aldric --hp 20\nadd Ogre --hp 977 --monster\nsession start\nd ogre 4\nnote hush --secret\nd ald 1",
    );
    let log = |selection| campaign.log(At::NOW, selection).unwrap();
    let numbers = |selection| log(selection).iter().map(|entry| entry.number).collect::<Vec<_>>();
    assert_eq!(numbers(Selection::default().concerning(who("Ogre"))), [3, 5]);
    assert_eq!(numbers(Selection::default().session(1).last(2)), [6, 7]);
    let (all, open) = (log(Selection::default()), log(Selection::default().for_players()));
    for secret in ["977", "hush"] {
        assert_has(&format!("{all:?}"), secret);
        assert_lacks(
            &format!("{:?}", open.iter().map(|entry| (&entry.text, &entry.effects)).collect::<Vec<_>>()),
            secret,
        );
    }
}

#[test]
fn a_campaign_can_be_handed_to_another_thread() {
    let (table, mut campaign) = campaign("init\nadd Aldric --hp 20");
    std::thread::spawn(move || campaign.perform(Action::damage(who("Aldric"), 3)).unwrap()).join().unwrap();
    assert_eq!(table.standing("Aldric"), "17 ok");
}
