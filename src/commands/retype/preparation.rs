//! The commands that record preparation.

use super::Words;
use crate::{
    import::statline,
    rules::{DamageType, Definition, Marking, Newcomer, Preparation, Work},
};

pub(super) fn words(preparation: &Preparation) -> Words {
    match preparation {
        Preparation::Prepared(prepared) => match &prepared.encounters[..] {
            [only] => {
                let lines: Vec<_> = only.creatures.iter().map(as_printed).collect();
                let add = Words::new("encounter add").word(&only.name).words(&lines);
                let read: Vec<_> =
                    lines.iter().flat_map(|line| statline::read(line)).flat_map(|line| line.newcomers).collect();
                traits(add, &only.creatures, &read).switch("--replace", true)
            }
            // The ledger keeps what a file held, and not its name.
            _ => Words::new("encounter import").word("FILE").switch("--replace", true),
        },
        Preparation::Dropped(dropped) => Words::new("encounter drop").word(&dropped.name),
        Preparation::CalendarSet(set) => Words::new("calendar set").word(&set.months).flag("--today", [&set.today]),
        Preparation::Retitled(retitled) => Words::new("title").word(&retitled.title),
        Preparation::Defined(Definition { name, work }) => {
            let define = Words::new("define").word(name);
            match work {
                None => define.switch("--none", true),
                Some(work) => define.then(does(work)),
            }
        }
    }
}

fn does(work: &Work) -> Words {
    match work {
        Work::Heal { amount } => Words::new("heal").word(amount),
        Work::Damage { amount, burns, subdual, kind } => Words::new("damage")
            .word(amount)
            .flag("--type", kind)
            .switch("--burns", *burns)
            .switch("--subdual", *subdual),
        Work::Temp { amount, length } => Words::new("temp").word(amount).flag("--for", length),
        Work::Mark(mark) => marking(Words::new("mark"), mark),
    }
}

pub(super) fn marking(words: Words, marking: &Marking) -> Words {
    defences(words, [&marking.resists, &marking.immune, &marking.vulnerable])
        .word(&marking.name)
        .flag("--for", &marking.length)
        .switch("--helpless", marking.helpless)
        .switch("--fatal", marking.fatal)
        .flag("--blocks", marking.blocks.iter().map(|block| block.word()))
        .switch("--secret", marking.secret)
        .flag("--damage", &marking.damage)
        .switch("--burns", marking.burns)
        .flag("--heal", &marking.heal)
        .flag("--every", &marking.every)
        .flag("--after", &marking.after)
        .flag("--type", marking.kind)
        .flag("--on", marking.on)
}

pub(super) fn defences(words: Words, lists: [&[DamageType]; 3]) -> Words {
    let flags = ["--resists", "--immune", "--vulnerable"].into_iter().zip(lists).filter(|(_, list)| !list.is_empty());
    flags.fold(words, |words, (flag, list)| words.flag(flag, [types(list)]))
}

pub(super) fn types(list: &[DamageType]) -> String {
    if list.is_empty() { "none".into() } else { Vec::from_iter(list.iter().map(|kind| kind.word())).join(",") }
}

/// Its statistics, if they are the stat line that it was read from.
fn as_printed(sort: &Newcomer) -> String {
    let is_its_own = |text: &String| {
        let figures =
            |who: &Newcomer| (who.name.clone(), who.hp.clone(), who.each.clone(), who.count.clone(), who.level);
        statline::read(text).is_ok_and(|line| line.newcomers.iter().map(figures).eq([figures(sort)]))
    };
    sort.statistics.as_ref().map(ToString::to_string).filter(is_its_own).unwrap_or_else(|| stat_line(sort))
}

/// "4 Orc (HD 1; hp 7, 5, 4, 3)".
fn stat_line(sort: &Newcomer) -> String {
    let count = sort.count.as_ref().map(|count| format!("{count} ")).unwrap_or_default();
    let now = sort.current.map(|hp| format!("{hp}/")).unwrap_or_default();
    let each: Vec<_> =
        sort.hp.iter().map(ToString::to_string).chain(sort.each.iter().map(ToString::to_string)).collect();
    let statistics = [
        sort.level.map(|level| format!("HD {level}")),
        Some(format!("hp {now}{}", each.join(", "))),
        sort.large.then(|| "SZ L".into()),
        sort.regenerates.map(|points| format!("regenerates {points}")),
    ];
    format!("{count}{} ({})", sort.name, statistics.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

/// `encounter add` gives every sort the same, so a flag is needed only for what their lines were not `read` with.
fn traits(words: Words, sorts: &[Newcomer], read: &[Newcomer]) -> Words {
    fn given<T: PartialEq + Default>(sorts: &[Newcomer], read: &[Newcomer], part: fn(&Newcomer) -> T) -> T {
        sorts.first().map(part).filter(|_| !sorts.iter().map(part).eq(read.iter().map(part))).unwrap_or_default()
    }
    let Some(sort) = sorts.first() else { return words };
    let lists = [
        |who: &Newcomer| who.resists.clone(),
        |who: &Newcomer| who.immune.clone(),
        |who: &Newcomer| who.vulnerable.clone(),
    ];
    let [resists, immune, vulnerable] = lists.map(|list| given(sorts, read, list));
    defences(words, [&resists, &immune, &vulnerable])
        .flag("--ac", given(sorts, read, |who| who.ac.clone()))
        .flag("--xp", given(sorts, read, |who| who.xp))
        .flag("--statistics", given(sorts, read, |who| who.statistics.clone()))
        .flag("--regenerates", given(sorts, read, |who| who.regenerates))
        .switch("--ally", sort.ally)
        .switch("--unseen", sort.unseen)
        .flag("--at-zero", sort.at_zero)
        .flag("--mark", sort.markers.iter().map(|marker| marking(Words::new(""), marker)))
}
