//! A command line, put together so that it reads back as it was meant.

use std::fmt;

use crate::quoting::Quoting;

#[derive(Debug)]
pub struct Words {
    verb: Vec<String>,
    positionals: Vec<String>,
    flags: Vec<String>,
}

impl Words {
    pub fn new(verb: &str) -> Self {
        Self { verb: verb.split_whitespace().map(String::from).collect(), positionals: Vec::new(), flags: Vec::new() }
    }

    pub fn word(self, word: impl ToString) -> Self {
        self.words([word])
    }

    pub fn words(mut self, words: impl IntoIterator<Item: ToString>) -> Self {
        self.positionals.extend(words.into_iter().map(|word| word.to_string()));
        self
    }

    /// Once for each value, and so not at all for none.
    pub fn flag(mut self, flag: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        for value in values.into_iter().map(|value| value.to_string()) {
            if value.starts_with('-') {
                self.flags.push(format!("{flag}={value}"));
            } else {
                self.flags.extend([flag.to_owned(), value]);
            }
        }
        self
    }

    pub fn switch(mut self, flag: &str, is_on: bool) -> Self {
        self.flags.extend(is_on.then(|| flag.to_owned()));
        self
    }

    /// This command with another inside it, which takes every flag that follows.
    pub fn then(self, inner: Self) -> Self {
        Self { verb: self.in_order().into_iter().map(String::from).chain(inner.verb).collect(), ..inner }
    }

    fn in_order(&self) -> Vec<&str> {
        let [verb, positionals, flags] =
            [&self.verb, &self.positionals, &self.flags].map(|words| words.iter().map(String::as_str));
        if positionals.clone().any(|word| word.starts_with('-')) {
            verb.chain(flags).chain(["--"]).chain(positionals).collect()
        } else {
            verb.chain(positionals).chain(flags).collect()
        }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.in_order().into_iter().map(|word| Quoting::SHELL.word_for_prompt_too(word));
        f.write_str(&words.collect::<Vec<_>>().join(" "))
    }
}
