//! The words that head columns and name sides.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Name,
    /// The maximum, unless another column is.
    Hp,
    MaxHp,
    CurrentHp,
    Level,
    HitDice,
    Con,
    ConMod,
    Class,
    Vitality,
    Side,
    Ally,
    Count,
    AtZero,
    Regenerates,
    Encounter,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Character,
    Foe,
    Ally,
}

/// Each meaning in words, and its headers in lower case, as letters and digits alone.
pub(super) const SPELLINGS: [(Meaning, &str, &str); 16] = [
    (
        Meaning::Name,
        "name",
        "name character charactername charname pc pcname npc monster monstername creature creaturename alias \
         names characters monsters creatures player players playername",
    ),
    (Meaning::Hp, "hit points", "hp hps hitpoints hitpoint hitpts health htk"),
    (
        Meaning::MaxHp,
        "maximum hit points",
        "max maximum maxhp hpmax maximumhp hpmaximum maxhitpoints hitpointsmax maximumhitpoints hitpointmaximum \
         maxhits maxhealth totalhp hptotal fullhp basehp",
    ),
    (
        Meaning::CurrentHp,
        "current hit points",
        "current currenthp hpcurrent curhp hpcur currhp hpcurr hpnow hpleft remaininghp hpremaining \
         currenthitpoints hitpointscurrent currenthealth",
    ),
    (Meaning::Level, "level", "level levels lvl lv lev characterlevel classlevel"),
    (Meaning::HitDice, "Hit Dice", "hd hitdice hitdie"),
    (Meaning::Con, "Constitution", "con constitution conscore constitutionscore"),
    (Meaning::ConMod, "Constitution modifier", "conmod conmodifier constitutionmodifier"),
    (Meaning::Class, "class", "class classes characterclass"),
    (Meaning::Vitality, "vitality", "vitality vit"),
    (Meaning::Side, "character or monster", "kind type side"),
    (Meaning::Ally, "ally or not", "ally allied"),
    (Meaning::Count, "count", "count qty quantity howmany number no num nr #"),
    (Meaning::AtZero, "what happens at 0", "atzero at0 at0hp atzerohp"),
    (Meaning::Regenerates, "regeneration", "regenerates regeneration regen"),
    (Meaning::Encounter, "encounter", "encounter encountername room roomno roomnumber roomname area areano"),
];

/// Headers that often mean something else. Each counts only if no other column, or none before it here, has its meaning.
pub(super) const LAST_RESORTS: &str = "names characters monsters creatures player players playername htk health \
                            encountername roomno roomnumber room roomname areano area number no num nr #";
/// Headers that only a list of monsters has.
pub(super) const OF_BESTIARY: &str = "cr challenge challengerating noappearing numberappearing noapp noenc xpvalue";
/// Headers that only a list of characters has.
pub(super) const OF_PARTY: &str = "player players playername class con vitality";

/// Headers of what is only shown. Being no [`Meaning`], they can neither make a row a header nor be refused.
pub(super) const ARMOUR: &str = "ac armorclass armourclass aac";
pub(super) const EXPERIENCE: &str = "xp exp xpvalue experience experiencepoints";

/// Whether `title` heads the rolls of a die: `d6`, `2d4`, `d%`, `Roll (1d20)`.
pub(super) fn is_die(title: &str) -> bool {
    let key = key(title).replace("roll", "");
    let is_figure = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (key.is_empty() && title.len() > 3)
        || key == "die"
        || key.split_once('d').is_some_and(|(count, sides)| {
            is_figure(count) && is_figure(sides) && (!sides.is_empty() || title.contains('%'))
        })
}

pub(super) fn is_among(keys: &str, title: &str) -> bool {
    let key = key(title);
    keys.split(' ').any(|known| known == key)
}

pub(super) fn key(title: &str) -> String {
    if title == "#" {
        return title.into();
    }
    title.chars().filter(|c| c.is_alphanumeric()).take(40).flat_map(char::to_lowercase).collect()
}

/// "HP (max)" is a spelling of its own. Failing that, "Hit Points (HP)" is known without its aside.
pub(super) fn meaning(title: &str) -> Option<Meaning> {
    let known = |title: &str| {
        let key = key(title);
        SPELLINGS
            .iter()
            .find(|(_, _, spellings)| spellings.split(' ').any(|spelling| spelling == key))
            .map(|(meaning, ..)| *meaning)
    };
    known(title).or_else(|| {
        let (stem, aside) = title.split_once('(')?;
        known(stem)
            .filter(|meaning| *meaning != Meaning::Hp || known(aside) == Some(Meaning::Hp) || aside.contains('/'))
    })
}

pub(super) fn side(title: &str, cell: &str) -> Option<Side> {
    match (title, key(cell).as_str(), yes_or_no(cell)) {
        (_, "monster" | "animal" | "enemy" | "foe", _) => Some(Side::Foe),
        (_, "character" | "pc" | "player" | "party" | "henchman", _) => Some(Side::Character),
        (_, "ally" | "allied" | "allies" | "friend" | "friendly", _) | ("ally" | "allied", _, Some(true)) => {
            Some(Side::Ally)
        }
        ("monster", _, Some(true)) | ("pc", _, Some(false)) => Some(Side::Foe),
        ("monster", _, Some(false)) | ("pc", _, Some(true)) => Some(Side::Character),
        _ => None,
    }
}

pub(super) fn yes_or_no(cell: &str) -> Option<bool> {
    match key(cell).as_str() {
        "yes" | "y" | "true" | "x" | "1" => Some(true),
        "no" | "n" | "false" | "0" | "none" => Some(false),
        _ => None,
    }
}
