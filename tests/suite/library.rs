//! The library, as the author of a bot would use it.

use hpledger::{
    Action, At, AtZero, Block, Campaign, Changes, Condition, DamageType::*, Effect, ErrorKind, Goal, Marker, Moment,
    Point, Receipt, Refusal, Selection, Sheet, Spell, Who,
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
    assert_alike(pairs);
}

#[test]
fn so_does_each_action_of_a_fight() {
    let (al, wight) = (|| who("Aldric"), || who("Wight"));
    let sheet = Sheet::monster("Wight", 60).ac("5").xp(655).statistics("SD silver").at_zero(AtZero::Dies);
    let seared = Marker::named("seared").damage(2).of_type(Radiant).on(Moment::End).after("2 rounds");
    let ward = Marker::named("ward").resists(&[Fire]).immune(&[Cold]).vulnerable(&[Acid]).blocks(&[Block::Magic]);
    let changes =
        Changes::default().ac("2").xp(700).statistics("a chief").resists(&[]).immune(&[Fire]).vulnerable(&[Cold]);
    let others = Changes::default().name("Barrow Wight").level(5).max_hp(70).constitution(9).class("lord");
    assert_alike([
        (Action::add(Sheet::character("Aldric", 30)), "add Aldric --hp 30"),
        (
            Action::add(Sheet::character("Hob", 9).current(2).convalescent("4 days")),
            "add Hob --hp 2/9 --convalescent 4 days",
        ),
        (
            Action::add(sheet.resists(&[Slashing, Cold]).immune(&[Poison]).vulnerable(&[Radiant])),
            "add Wight --hp 60 --monster --ac 5 --xp 655 --statistics 'SD silver' --at-zero dies \
                --resists cold,slashing --immune poison --vulnerable radiant",
        ),
        (Action::initiative([(al(), -1), (Who::Typed("@foes".into()), 4)]), "initiative al -1 @foes 4"),
        (Action::initiative([(who("Hob"), "1d6-7")]).remark("slow"), "initiative hob 1d6-7 --note slow"),
        (Action::turn(), "turn"),
        (Action::roll("1d20").by(wight()).purpose("to hit").secret(), "roll 1d20 --by wight --for 'to hit' --secret"),
        (Action::save(al(), 9, 13).against("poison").secret(), "save al 9 --needs 13 --against poison --secret"),
        (
            Action::damage(wight(), 7).of_type(Slashing).plus("1d4", Fire).plus(1, None).resisted(wight()),
            "damage wight 7 slashing + 1d4 fire + 1 --resisted wight",
        ),
        (
            Action::mark(wight(), seared).on_turn_of(al()),
            "mark wight seared --damage 2 --type radiant --on end --after 2 rounds --of al",
        ),
        (Action::mark(al(), ward), "mark al ward --resists fire --immune cold --vulnerable acid --blocks magic"),
        (
            Action::edit(wight(), changes).remark("risen"),
            "edit wight --ac 2 --xp 700 --statistics 'a chief' --resists none --immune fire --vulnerable cold --note risen",
        ),
        (
            Action::edit(wight(), others.ally(true).at_zero(AtZero::Drops)),
            "edit wight --name 'Barrow Wight' --level 5 --max 70 --con 9 --class lord --ally --at-zero drops",
        ),
        (Action::clear_initiative(), "initiative --none"),
    ]);
}

#[test]
fn so_do_preparation_disputes_and_the_rarer_corrections() {
    let al = || who("Aldric");
    let foes = |line| Sheet::from_stat_line(line).unwrap();
    assert_alike([
        (Action::add(Sheet::character("Aldric", 30).level(5)), "add Aldric --hp 30 --level 5"),
        (Action::damage(al(), "2d4"), "damage al 2d4"),
        (Action::heal(al(), 1), "heal al 1"),
        (Action::prepare("12. Den", foes("ogre (hp 20)")), "encounter add '12. Den' 'ogre (hp 20)'"),
        (
            Action::prepare("12. Den", foes("4 orcs (AC 6; HD 1)")).replacing(),
            "encounter add '12. Den' '4 orcs (AC 6; HD 1)' --replace",
        ),
        (Action::meet("12").count(2).unseen(), "meet 12 --count 2 --unseen"),
        (Action::dismiss(Who::Typed("o1-2".into())), "dismiss o1 o2"),
        (Action::resume("den"), "meet den --resume"),
        (Action::insert(9, "more", Action::meet("12").count(1)), "insert 9 --reason more meet 12 --count 1"),
        (Action::drop_encounter("den"), "encounter drop den"),
        (Action::define("bolt", Spell::damage("Ld6", Lightning)), "define bolt damage Ld6 --type lightning"),
        (Action::define("sap", Spell::subdual(4)), "define sap damage 4 --subdual"),
        (Action::define("balm", Spell::heal("1d6+L")), "define balm heal 1d6+L"),
        (Action::define("vim", Spell::temp("1d8", Some("L rounds"))), "define vim temp 1d8 --for 'L rounds'"),
        (Action::define("nap", Spell::mark(Marker::named("asleep"))), "define nap mark asleep"),
        (Action::undefine("nap"), "define nap --none"),
        (Action::cast("bolt", al()).caster_level(1).resisted(al()), "cast bolt al --caster-level 1 --resisted al"),
        (Action::set_rule("aid-timing", "instant"), "rules set aid-timing=instant"),
        (
            Action::backdate_rule("half-damage", "up", Point::Entry(2), "agreed"),
            "rules set half-damage=up --since 2 --reason agreed",
        ),
        (
            Action::backdate_rule("aid-timing", "before-loss", Point::Entry(1), "always").throughout(),
            "rules set aid-timing=before-loss --throughout --reason always",
        ),
        (
            Action::amend(3, "cocked", Action::damage(al(), "2d4")).rerolled(),
            "amend 3 --reason cocked --reroll d al 2d4",
        ),
        (Action::move_before(4, 3, "first"), "move 4 --before 3 --reason first"),
        (Action::move_after(18, 2, "sooner"), "move 18 --after 2 --reason sooner"),
        (Action::kill(al()), "kill al"),
        (Action::dispute_fall(al(), "I saved").players_claim(), "dispute open al 'I saved' --from-player"),
        (Action::dispute(3, "too high"), "dispute open 3 'too high'"),
        (Action::rule_on(26, "upheld"), "dispute rule 26 upheld"),
        (Action::rewind(At::Corrected(Point::Entry(24)), "again"), "rewind 24 --reason again"),
        (Action::rewind(At::AsRecorded(Point::Entry(4)), "anew"), "rewind 4 --as-recorded --reason anew"),
    ]);
}

#[test]
fn a_throw_answers_with_its_total() {
    let (_table, mut campaign) = campaign("init\nadd Aldric --hp 20");
    let mut thrown = |action| campaign.perform(action).map(|receipt| (receipt.total, receipt.saved)).unwrap();
    assert_eq!(thrown(Action::roll("3d1+1")), (Some(4), None));
    assert_eq!(thrown(Action::save(who("Aldric"), 13, 13)), (Some(13), Some(true)));
    assert_eq!(thrown(Action::save(who("Aldric"), 12, 13)), (Some(12), Some(false)));
    assert_eq!(thrown(Action::damage(who("Aldric"), 1)), (None, None));
}

#[test]
fn what_was_prepared_set_and_disputed_can_be_read_back() {
    let (table, mut campaign) = campaign("init\nadd Aldric --hp 20\ndamage Aldric 23");
    let wight = Sheet::monster("Wight", 20).ac("5").statistics("SD silver");
    let prepared = campaign.perform(Action::prepare("Crypt", [wight])).unwrap();
    assert_eq!((prepared.entry, &table.json("status")["seal"]), (4, &prepared.seal.to_string().into()));
    assert_eq!(campaign.encounters().unwrap(), ["Crypt"]);
    campaign.perform(Action::meet("crypt")).unwrap();
    let shown = campaign.show(who("Wight"), At::NOW).unwrap();
    assert_eq!((shown.creature.ac.as_deref(), shown.statistics.as_deref()), (Some("5"), Some("SD silver")));

    campaign.perform(Action::set_rule("death-at", "con")).unwrap();
    let death_at = |at| campaign.settings(at).unwrap()["death-at"].clone();
    assert_eq!([death_at(At::Corrected(Point::Entry(5))), death_at(At::NOW)], ["-10", "con"]);

    let number = campaign.perform(Action::dispute_fall(who("Aldric"), "it missed")).unwrap().entry;
    campaign.perform(Action::rule_on(number, "it hit")).unwrap();
    let dispute = campaign.disputes(At::NOW).unwrap().remove(0);
    assert_eq!((dispute.number, dispute.entry, dispute.claim.as_str()), (7, 3, "it missed"));
    assert_eq!(dispute.ruling.as_deref(), Some("it hit"));
}

/// Each action, in turn, is stored just as its line is.
fn assert_alike(pairs: impl IntoIterator<Item = (Action, &'static str)>) {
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
        Action::insert(3, "no", Action::dispute(3, "no")),
        Action::initiative(Vec::<(Who, i32)>::new()),
        Action::initiative([(who("Alma"), 1), (who("Alma"), 2)]),
        Action::turn(),
        Action::mark(who("Alma"), Marker::named("dazed")).on_turn_of(who("Aldric")),
        Action::heal(who("Alma"), 1).of_type(Fire),
        Action::edit(who("Alma"), Changes::default()),
        Action::set_rule("death-at=0 aid-timing", "instant"),
        Action::prepare("empty", []),
        Action::resume("den").count(2),
        Action::define("!", Spell::heal(1)),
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

#[test]
fn a_bot_plays_fifth_edition() {
    let (table, mut campaign) = campaign("init --rules 5e");
    let ann = || who("Ann");
    for (action, standing) in [
        (Action::start_session().numbered(41), None),
        (Action::add(Sheet::character("Ann", 20).level(2).hit_die(12)), Some("20 ok")),
        (Action::damage(ann(), 25).spares(), Some("1 ok")),
        (Action::damage(ann(), 4).withers(), Some("0 dying")),
        (Action::damage(ann(), 1).critical(), None),
        (Action::death_save(ann()).rolled(8).bonus(2), Some("0 dying")),
        (Action::death_save(ann()).rolled(20), Some("1 ok")),
        (Action::rest("short"), None),
        (Action::spend(ann(), 2).rolled(24), Some("16 ok")),
        (Action::rest("long"), Some("20 ok")),
    ] {
        campaign.perform(action).unwrap();
        standing.inspect(|standing| assert_eq!(table.standing("ann"), *standing));
    }
    assert_eq!(table.json("show ann --at 7")["death_saves"], serde_json::json!({ "successes": 1, "failures": 2 }));
    assert_eq!(campaign.status(At::NOW).unwrap().session, Some(41));
}
