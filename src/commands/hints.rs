//! What to type after a refusal.

use crate::{
    english::{grouped, list, quoted},
    error::Error,
    quoting::Quoting,
    rules::{Claimant, Flaw, Name, Obstacle, Refusal, Run},
};

const SEE_ROSTER: &str = "`status --all` lists the roster";

/// `error` as the command language words it, with the flags that would get past it.
pub fn advised(error: Error) -> Error {
    let Some(refusal) = error.refusal().cloned() else { return error };
    let error = match &refusal {
        Refusal::SaverIsNoTarget { typed } => {
            error.reworded(&refusal, format!("--half names {}, who is not a target", quoted(typed)))
        }
        Refusal::ResisterIsNoTarget { typed } => {
            error.reworded(&refusal, format!("--resisted names {}, who is not a target", quoted(typed)))
        }
        Refusal::NobodyToForce => error.reworded(&refusal, "--force lets a creature act, and none is named"),
        _ => error,
    };
    match hint(&refusal).filter(|_| error.hint().is_none()) {
        Some(hint) => error.try_this(hint),
        None => error,
    }
}

fn hint(refusal: &Refusal) -> Option<String> {
    use Refusal::*;
    Some(match refusal {
        Ambiguous { typed, candidates } if Run::are_sorts_of(typed, candidates) => {
            "type more of the name before the numbers".into()
        }
        Ambiguous { typed, candidates } => one_or_all(typed, candidates)?,
        Unknown { nearest: Some(near), .. } => format!("did you mean {near}?"),
        Unknown { roster_is_empty: true, .. } => "the roster is empty: `add NAME --hp N` puts someone on it".into(),
        Unknown { .. } | NoMatch { .. } => SEE_ROSTER.into(),
        BareNumber { follows: Some(word), .. } if word.ends_with(|c: char| c.is_ascii_digit()) => {
            "the names come first, and then one amount; a second blow needs a line of its own".into()
        }
        BareNumber { typed, follows: Some(word) } => {
            format!("write each name as one word: {}{typed}", Name::key_of(word))
        }
        BareNumber { .. } => "write a numbered name as one word, as in goblin1".into(),
        NeverDismissed { .. } => "`log --kind dismiss` shows who has".into(),
        NameTaken { claimant: Claimant::Newcomer, .. } => {
            "choose another name, number them with --count, or `dismiss` the first".into()
        }
        NameTaken { claimant: Claimant::Renamed, .. } => "choose another name".into(),
        NameTaken { claimant: Claimant::Recalled, .. } => "first rename that one with `edit --name`".into(),
        NameTooLong => "shorten it".into(),
        InvisibleName => "type it again, in letters".into(),
        UnknownGroup { groups, .. } => format!(
            "there are {}; `group NAME WHO...` makes another",
            list(groups.iter().map(|key| format!("@{key}")), "and")
        ),
        BuiltInGroup { .. } => "@party and @foes are always there; choose another name".into(),
        ExceptionIsNoTarget { .. } | NobodyLeft => "check the targets and --except".into(),
        UnknownSpell { typed, nearest } => {
            let name = Quoting::Posix.word(typed);
            let near = nearest.as_ref().map(|near| format!("did you mean {near}? If not, ")).unwrap_or_default();
            format!(
                "{near}`define {name} heal|damage|temp|mark ...` says what it does, and `rules` lists the table's spells"
            )
        }
        AmbiguousSpell { .. } => "type more of its name".into(),
        OneTargetOnly { .. } => "cast it once for each".into(),
        NothingToHalve { .. } => "leave out --half and --resisted, and name only those whom it affects".into(),
        FormulaPastLimit { .. } => "give a lower --caster-level".into(),
        FlawedMarker { flaw } => match flaw {
            Flaw::DamagesAndHeals => "give --damage or --heal, or place two markers",
            Flaw::FatalWithoutLength => "add --for LENGTH",
            Flaw::BurnsWithoutDamage => "add --damage AMOUNT, or leave out --burns",
            Flaw::TypeWithoutDamage => "add --damage AMOUNT; --resists, --immune and --vulnerable lend a defence",
            Flaw::TurnWithoutMoment => "add --on start or --on end, or leave out --of",
            Flaw::RhythmWithoutAct => "add --damage or --heal; --for says how long it lasts",
        }
        .into(),
        MarkerIsCreature { .. } => "the marker comes last, after the targets: mark Aldric asleep".into(),
        UnknownMarker { borne, .. } if borne.is_empty() => "they bear none; `status` shows who does".into(),
        UnknownMarker { borne, .. } => format!("they bear {}", list(borne, "and")),
        NoConvalescence { .. } => "leave out --rest or --convalescent".into(),
        CountOutOfRange { .. } => "give a number or dice from 1 to 1,000".into(),
        CountDisagrees { .. } => "leave out --count: the list gives it".into(),
        CharacterHasNoSide { .. } => "--ally and --foe are for monsters; `mark` can note a charm".into(),
        Impossible { obstacle, .. } => way_round(*obstacle)?.into(),
        JustFell { .. } => "on tied initiative add --simultaneous; --force --reason TEXT overrides the rule".into(),
        SaverIsNoTarget { .. } => "list everyone who was hit before the amount, those who saved too".into(),
        ResisterIsNoTarget { .. } => "list everyone who was hit before the amount, those who resist it too".into(),
        TooManyParts => "add up the parts that are of one type".into(),
        GivenTwice { .. } => "give it one number; a later `initiative` changes it".into(),
        NoTurnToTake { has_order, turn_is_a_length } => {
            let go_on =
                if *has_order { "`round` ends the round" } else { "`initiative WHO N` gives the order of a fight" };
            format!("{go_on}{}", if *turn_is_a_length { "; for ten minutes, write `pass 1 turn`" } else { "" })
        }
        ConvalescentWhileDown { .. } => "give hit points above 0, or leave out --convalescent".into(),
        NobodyToForce => "add --by WHO; `set` overrides hit points".into(),
        NegativeAmount { .. } => {
            "use damage to lower hit points, heal to raise them, and undo to take an entry back".into()
        }
        SpellRollsNoDice { .. } => "leave out --roll; --caster-level sets its strength".into(),
        CasterLevelNeeded { .. } => "add --by WHO or --caster-level N".into(),
        ImpossibleRoll { lowest, highest, .. } | ImpossibleComa { lowest, highest, .. } => {
            format!("give the total, from {lowest} to {highest}")
        }
        NoComa { .. } => "leave out --coma".into(),
        AboveMaximum { .. } => "`edit --max` changes the maximum; `temp` grants points above it".into(),
        GrowthPastLimit { limit, .. } => {
            format!("give a whole number from 1 to {}", grouped(limit.unsigned_abs().into()))
        }
        RosterFull => "`dismiss` those who are out of play".into(),
        NoHitPoints { .. } => "add --hp or --hd".into(),
        MaximumBelowOne { .. } => "give the maximum with --hp, and hit points now with --current".into(),
        ArrivesAboveMaximum { .. } => "lower --current; `temp` grants points above the maximum".into(),
        MonsterWithVitality { .. } => "leave out --vitality".into(),
        VitalityAboveMaximum { .. } => "vitality is the hit points rolled at first level".into(),
        VitalityNeeded { .. } => "give the first-level hit points with --vitality N".into(),
        MaximumBelowVitality { .. } => "if the vitality is wrong, `amend` the entry that added the character".into(),
        NothingToChange => "add --name, --max, --level or another of the flags that --help lists".into(),
        SpanTooLong => "record it in parts".into(),
        GoalOutOfReach { .. } => return None,
        GoalAlreadyMet { .. } => "give a length to rest anyway".into(),
        WouldNotRecover { .. } => "`aid` or a cure comes first".into(),
        WouldDie { deaths } if deaths.iter().any(|doom| doom.marker.is_some()) => {
            "`unmark` or a cure comes first, or add --yes to let it happen".into()
        }
        WouldDie { .. } => "`aid` or a cure comes first, or add --yes to let it happen".into(),
        SavesOwed { .. } => "`deathsave`, `aid` or a cure comes first, or add --yes to leave them dying".into(),
        NotInTheseRules { .. } => "`rules` shows what this campaign plays".into(),
        TurnIsNoLength => "give rounds or minutes; `turn` starts the next creature's turn, and --on counts one".into(),
        RollNeeded { .. } => "add --roll with all that it heals, the caster's modifier included".into(),
        NobodyCanRest => "`deathsave`, `aid` or a cure comes first".into(),
        NoBattle => "`battle start` marks the start of one".into(),
        NoSession => "`session start` starts one".into(),
        SessionGoesOn { .. } => "`session end` ends it".into(),
        SessionNumberUsed { latest } => format!("give a number above {latest}, or leave out --number"),
        UnknownSetting { nearest: Some(near), .. } => format!("did you mean {near}?"),
        UnknownSetting { .. } => "`rules` lists the settings".into(),
        ForeignSetting { .. } => "`rules` lists a campaign's settings".into(),
        NotAnEntry { .. } => "`log` shows the entries".into(),
    })
}

fn one_or_all(typed: &str, candidates: &[String]) -> Option<String> {
    let (part, keys) = (Name::key_of(typed), Vec::from_iter(candidates.iter().map(|name| Name::key_of(name))));
    let one = keys.first()?;
    // No wildcard takes in one who is meant by initials.
    if typed.contains(['*', '@', ',']) || keys.iter().any(|key| key.is_ascii() && !key.contains(&part)) {
        return Some(format!("name one ({one})"));
    }
    let lead = if keys.iter().all(|key| key.starts_with(&part)) { "" } else { "*" };
    Some(format!("name one ({one}), or all of them ('{lead}{typed}*')"))
}

fn way_round(obstacle: Obstacle) -> Option<&'static str> {
    Some(match obstacle {
        Obstacle::Dead => "`raise` brings the dead back; `undo` or `amend` corrects a mistaken death",
        Obstacle::NotDying(_) => "aid is only for the dying; use `heal`, `cast` or `rest`",
        Obstacle::AlreadyAided => "`round` ends the round and completes the aid",
        Obstacle::NotBelowZero => "death's door needs a living target below 0; a cure works at 0",
        Obstacle::NothingBleeds => "use `heal`, a cure, or time",
        Obstacle::NoScarDue => "`note` records any other mark",
        Obstacle::NotDismissed => SEE_ROSTER,
        Obstacle::NotDead => "use `heal` or `cast` on the living",
        Obstacle::FalseCheck { .. } => "`why` shows how the ledger got there",
        Obstacle::ActorBusy => "`round` ends the round; --force --reason TEXT overrides the rule",
        Obstacle::ActorHelpless => "`unmark` frees it; --force --reason TEXT overrides the rule",
        Obstacle::TooManyMarkers => "`unmark` one first",
        Obstacle::NoSaveOwed(_) => "only the dying make death saves; `save` records any other",
        Obstacle::CannotSpend(_) => "`aid`, a cure or time brings it round first",
        Obstacle::TooFewHitDice { .. } => "a long rest gives some back",
        Obstacle::NoShortRest => "`rest short` comes first",
        Obstacle::NotWithered => "`edit --max` changes the maximum for good",
        Obstacle::NoLevelOwed => "`level` gains a new one",
        Obstacle::CannotAdjust => "`edit --max` changes the maximum alone, and `set` the hit points",
        Obstacle::NoTemporaryPoints | Obstacle::NotMarked => "`status` shows what it has",
        Obstacle::ActorUnable(_) => "--force --reason TEXT overrides the rule",
        Obstacle::Absent
        | Obstacle::ActorAbsent
        | Obstacle::HidesSurvivor
        | Obstacle::NameDoubled
        | Obstacle::NoPlace => return None,
    })
}
