//! From "giant rats" to the name of one of them.

/// Endings of plurals and their singulars. The first that fits is taken.
const ENDINGS: [(&str, &str); 43] = [
    ("men", "man"),
    ("children", "child"),
    ("people", "person"),
    ("mice", "mouse"),
    ("geese", "goose"),
    ("oxen", "ox"),
    ("fungi", "fungus"),
    ("cubi", "cubus"),
    ("culi", "culus"),
    ("octopi", "octopus"),
    ("magi", "mage"),
    ("cyclopes", "cyclops"),
    ("larvae", "larva"),
    ("medusae", "medusa"),
    ("hydrae", "hydra"),
    ("lves", "lf"),
    ("arves", "arf"),
    ("thieves", "thief"),
    ("wives", "wife"),
    ("knives", "knife"),
    ("zombies", "zombie"),
    ("ixies", "ixie"),
    ("brownies", "brownie"),
    ("genies", "genie"),
    ("faeries", "faerie"),
    ("valkyries", "valkyrie"),
    ("kelpies", "kelpie"),
    ("selkies", "selkie"),
    ("magpies", "magpie"),
    ("ies", "y"),
    ("sses", "ss"),
    ("shes", "sh"),
    ("ches", "ch"),
    ("axes", "axe"),
    ("xes", "x"),
    ("ouses", "ouse"),
    ("uses", "us"),
    ("mantises", "mantis"),
    ("oceroses", "oceros"),
    ("heroes", "hero"),
    ("itoes", "ito"),
    ("aloes", "alo"),
    ("s", ""),
];
/// Endings that only look plural.
const SINGULAR: [&str; 12] =
    ["ss", "us", "is", "'s", "chaos", "cyclops", "oceros", "manes", "specimen", "abdomen", "catoblepas", "aurochs"];
const SMALL_WORDS: [&str; 7] = ["of", "the", "at", "in", "von", "de", "o"];

/// `None` if `word` is no plural.
pub(super) fn singular(word: &str) -> Option<String> {
    if let Some((head, rest)) = word.split_once('-')
        && let Some(head) = singular(head).filter(|_| rest.contains('-'))
    {
        return Some(format!("{head}-{rest}"));
    }
    let lower = word.to_ascii_lowercase();
    // The plural of "man-at-arms" is in its first word.
    let is_phrase = ["-at-", "-of-", "-in-"].iter().any(|joint| lower.contains(joint));
    if lower.len() < 3 || is_phrase || SINGULAR.iter().any(|ending| lower.ends_with(ending)) {
        return None;
    }
    let (plural, singular) = ENDINGS.iter().find(|(plural, _)| lower.ends_with(plural))?;
    let shared = plural.bytes().zip(singular.bytes()).take_while(|(a, b)| a == b).count();
    let kept = &word[..word.len() - plural.len() + shared];
    Some(if is_shouted(word) {
        kept.to_owned() + &singular[shared..].to_uppercase()
    } else {
        kept.to_owned() + &singular[shared..]
    })
}

/// How many of the words come before any "of the tower".
pub(super) fn head(words: &[String]) -> usize {
    words.iter().take_while(|word| !["of", "the", "at"].contains(&word.to_lowercase().as_str())).count()
}

/// "Giant Rat", "Man-at-arms", "Priest of Set".
pub(super) fn capitalised(words: &[String]) -> String {
    let is_numeral = |word: &str| word.chars().all(|c| "IVX".contains(c));
    let all_shouted = words.iter().all(|word| is_shouted(word));
    let capitalise = |(index, word): (usize, &String)| {
        let word = if all_shouted && !is_numeral(word) { word.to_lowercase() } else { word.clone() };
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if index == 0 || !SMALL_WORDS.contains(&word.as_str()) => {
                first.to_uppercase().chain(letters).collect()
            }
            _ => word,
        }
    };
    words.iter().enumerate().map(capitalise).collect::<Vec<_>>().join(" ")
}

fn is_shouted(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}
