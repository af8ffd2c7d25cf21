//! Lines without a verb, as typed at the prompt and in the browser: `g3 7`, `al +5`.

use super::{
    game::{is_keyword, is_type},
    meant::{self, Meant, as_line},
    spaced,
};
use crate::{
    english::quoted,
    error::{Error, ErrorKind, Result},
    rules::{
        Among, DamageType, Dice, Handles, Refusal, Run, State, Who, is_bare_number, is_new_verb, is_verb,
        limits::plain_signs,
    },
};

/// A line, read as though it had no verb.
#[derive(Clone, Copy)]
pub struct Shorthand<'a> {
    state: &'a State,
    words: &'a [String],
    /// How many of the words are names and the amount. Flags, `by` and `from` come after them.
    loose: usize,
}

impl<'a> Shorthand<'a> {
    pub fn of(words: &'a [String], state: &'a State) -> Self {
        let is_flag =
            |word: &str| word.starts_with('-') && word != "-" && (word.starts_with("--") || signed(word).is_none());
        let end = words.iter().position(|word| is_flag(word) || is_keyword(word)).unwrap_or(words.len());
        let starts_with_verb = words.first().is_some_and(|first| is_verb(first) && !is_new_verb(first));
        Self { state, words, loose: if starts_with_verb { 0 } else { end } }
    }

    /// The words of the command that it stands for. `None` if it is more likely a mistyped verb, which the grammar
    /// has a better answer to.
    pub fn expand(self) -> Result<Option<Vec<String>>> {
        match (spaced::or_joined(self.loose(), |words| self.blow(words)), self.before_types()) {
            (Ok(Some(command)), _) => Ok(Some(command)),
            (_, Some(untyped)) => untyped.expand(),
            (failure, None) => self.near_miss(failure.as_ref().err()).map_or(failure, Err),
        }
    }

    /// What to type instead, where a line needs its verb.
    pub fn advice(self) -> Option<String> {
        match self.expand() {
            Ok(command) => Some(format!("a blow needs its verb here: `{}`", as_line(&command?))),
            Err(error) => error.hint().filter(|_| error.facts::<Meant>().is_some()).map(String::from),
        }
    }

    /// The command that it stands for, if it is just names and then an amount in one word.
    pub fn plainly(self) -> Option<Vec<String>> {
        self.blow(self.loose()).ok()?
    }

    fn loose(self) -> &'a [String] {
        &self.words[..self.loose]
    }

    fn with_the_rest(self, words: &[String]) -> Vec<String> {
        [words, &self.words[self.loose..]].concat()
    }

    /// The same line, with the types of damage that follow its amount left for the verb to read.
    fn before_types(self) -> Option<Self> {
        let is_typed_amount = |at: &usize| is_type(&self.words[*at]) && signed(&self.words[at - 1]).is_some();
        (2..self.loose).find(is_typed_amount).map(|loose| Self { loose, ..self })
    }

    fn blow(self, words: &[String]) -> Result<Option<Vec<String>>> {
        let [names @ .., amount] = words else { return Ok(None) };
        let Some((verb, amount)) = signed(amount) else { return Ok(None) };
        Ok(self.targets(names)?.map(|targets| self.with_the_rest(&[vec![verb.into()], targets, vec![amount]].concat())))
    }

    /// Each name as a verb cannot mistake it.
    fn targets(self, words: &[String]) -> Result<Option<Vec<String>>> {
        let (handles, mut targets) = (Handles::of(self.state), Vec::new());
        for name in words.chunk_by(|_, next| is_bare_number(next)).map(|name| name.join(" ")) {
            for name in name.split(',').map(str::trim).filter(|name| !name.is_empty()) {
                targets.push(match handles.bare(name) {
                    Ok(who) => who.name.key().into(),
                    Err(_) if name.contains('*') || name.starts_with('@') => name.into(),
                    Err(_) if let Some(run) = Run::read(name).filter(|_| !self.state.roster.has(&Who::typed(name))) => {
                        run.bare(self.state).map(|_| name.into())?
                    }
                    Err(Refusal::Unknown { .. })
                        if targets.is_empty() && !name.ends_with(|c: char| c.is_ascii_digit()) =>
                    {
                        return Ok(None);
                    }
                    Err(refusal) => return Err(refusal.into()),
                });
            }
        }
        Ok(Some(targets).filter(|targets| !targets.is_empty()))
    }

    fn are_names(self, words: &[String]) -> bool {
        matches!(self.targets(words), Ok(Some(_)))
    }

    /// A refusal with the line that was probably meant, by one that met with `error` or is no blow at all.
    fn near_miss(self, error: Option<&Error>) -> Option<Error> {
        let (kind, cause, words) = match error {
            Some(error) => {
                (error.kind(), error.to_string(), meant::as_a_sum(self.loose(), |names| self.are_names(names))?)
            }
            None if let Some(blow) = self.by_a_later_part() => {
                (ErrorKind::Usage, format!("{} starts no name, and is no command", quoted(&blow[1])), blow)
            }
            None => {
                let (last, names) = self.loose().split_last()?;
                if last.chars().all(char::is_alphabetic) && matches!(self.blow(names), Ok(Some(_))) {
                    return last.parse::<DamageType>().err();
                }
                let cause = format!("{} is no amount, and the line has no command", quoted(last));
                (ErrorKind::Usage, cause, self.with_a_verb(names, last)?)
            }
        };
        Some(Meant::one_of(kind, cause, vec![as_line(&self.with_the_rest(&words))]))
    }

    /// `damage spider 7` for `spider 7`, which could not do without its verb for a Giant Spider.
    fn by_a_later_part(self) -> Option<Vec<String>> {
        let [name, amount] = self.loose() else { return None };
        let (verb, amount) = signed(amount)?;
        self.state.find_one(&Who::typed(name), Among::Living).ok().map(|_| vec![verb.into(), name.clone(), amount])
    }

    /// `mark pi poisoned` for `pi poisoned`, and `aid pi` for `pi aid`.
    fn with_a_verb(self, names: &[String], last: &str) -> Option<Vec<String>> {
        // A shorter word, or the start of `from` or of a name, is still being typed.
        let is_a_word = last.len() > 2
            && !last.contains(|c: char| c.is_ascii_digit() || "*@,".contains(c))
            && !"from".starts_with(last)
            && matches!(Handles::of(self.state).bare(last), Err(Refusal::Unknown { .. }));
        (is_a_word && self.are_names(names)).then(|| match is_verb(last) {
            true => [&[last.into()], names].concat(),
            false => [&["mark".into()], self.loose()].concat(),
        })
    }
}

/// The verb that the sign of an amount stands for, and the amount without it.
pub(super) fn signed(word: &str) -> Option<(&'static str, String)> {
    let word = plain_signs(word);
    let (verb, amount) =
        word.strip_prefix('+').map_or(("damage", word.strip_prefix('-').unwrap_or(&word)), |amount| ("heal", amount));
    let looks_like_one = amount.starts_with(|c: char| c.is_ascii_digit()) || Dice::typed(amount).is_ok();
    looks_like_one.then(|| (verb, amount.to_owned()))
}
