//! Buttons and forms. Each only spells out a command: `data-words` is how it starts.

use maud::{Markup, html};

use crate::{rules::Spell, views::Status};

const KEYS: [(&str, &str); 15] = [
    ("1 to 9", "select a creature"),
    ("d, h", "damage or heal the selected: an amount, then Enter"),
    ("a", "aid the selected"),
    ("c", "cast a spell"),
    ("n", "next round"),
    ("r", "rest, or let time pass"),
    ("+", "add creatures"),
    ("b", "start or end a battle"),
    ("s", "start or end a session"),
    ("u", "undo"),
    ("w", "why the selected is as it is"),
    ("/", "type any command"),
    ("[ and ]", "step along the timeline"),
    ("Esc", "leave a field, clear the selection, or return to now"),
    ("?", "this list"),
];

pub(super) fn actions(status: &Status) -> Markup {
    html! {
        fieldset #actions {
            form #blow autocomplete="off" {
                input #amount name="amount" placeholder="7 or 2d6+1" aria-label="Amount or dice" required;
                button.primary value="damage" { "Damage" kbd { "d" } }
                button value="heal" { "Heal" kbd { "h" } }
                label.by { "by " select #by { option value="" { "nobody" } } }
            }
            div.buttons {
                button data-words="round" data-key="n" { "Next round" kbd { "n" } }
                button data-act="aid" data-key="a" { "Aid" kbd { "a" } }
                button data-open="cast" data-key="c" { "Spell" kbd { "c" } }
                button data-open="rest" data-key="r" { "Rest" kbd { "r" } }
                button data-open="add" data-key="+" { "Add" kbd { "+" } }
                (markers(status))
                button data-words="undo" data-key="u" { "Undo" kbd { "u" } }
            }
            div #answer role="status" {}
        }
    }
}

pub(super) fn markers(status: &Status) -> Markup {
    html! {
        span #markers {
            @if status.battle.is_some() {
                button #battle-marker data-open="battle-end" data-key="b" { "End battle" kbd { "b" } }
            } @else {
                button #battle-marker data-open="battle-start" data-key="b" { "Start battle" kbd { "b" } }
            }
            @if status.session.is_some() {
                button #session-marker data-open="session-end" data-key="s" { "End session" kbd { "s" } }
            } @else {
                button #session-marker data-open="session-start" data-key="s" { "Start session" kbd { "s" } }
            }
        }
    }
}

pub(super) fn command_box() -> Markup {
    html! {
        form #typed autocomplete="off" {
            input #line name="line" placeholder="Any command, such as: forecast" aria-label="Command" autocapitalize="none" spellcheck="false" required;
            button { "Run" kbd { "/" } }
        }
        div #typed-answer role="status" {}
    }
}

pub(super) fn travel() -> Markup {
    html! {
        div.travel {
            h2 { "Timeline" }
            select #session aria-label="Go to the end of a session" { option value="" { "Go to…" } }
            label { input #as-recorded type="checkbox"; " as recorded" }
        }
    }
}

pub(super) fn dialogs() -> Markup {
    let title = field("Title", "word", "optional");
    html! {
        (dialog("cast", "Cast on the selected", "cast", "Cast", &html! {
            label { "Spell" select name="word" { @for spell in Spell::ALL { option { (spell) } } } }
            (field("Total rolled", "--roll", "blank rolls it"))
            (field("Caster level", "--caster-level", "the caster's"))
        }))
        (dialog("rest", "Rest", "", "Go", &html! {
            label { "How long" input name="word" value="night" required; }
            label { "Spent" select name="verb" { option value="rest" { "resting" } option value="pass" { "without rest" } } }
            p.buttons {
                button type="button" data-words="rest short" { "Short rest" }
                button type="button" data-words="rest --until fit" { "Until fit" }
                button type="button" data-words="rest --until whole" { "Until whole" }
            }
        }))
        (dialog("add", "Add creatures", "add", "Add", &html! {
            label { "Name" input name="word" required; }
            (field("Hit points", "--hp", "20 or 3d8")) (field("or a monster's Hit Dice", "--hd", "4+1"))
            (field("How many", "--count", "1")) (field("Level", "--level", "1"))
            (field("Constitution", "--con", "")) (field("Class", "--class", "")) (field("Vitality", "--vitality", "Cyllian rules"))
            p { (switch("a monster", "--monster", false)) " " (switch("large", "--large", false)) }
        }))
        (dialog("battle-start", "Start a battle", "battle start", "Start", &title))
        (dialog("battle-end", "End the battle", "battle end", "End", &switch("dismiss its monsters", "--dismiss", true)))
        (dialog("session-start", "Start a session", "session start", "Start", &title))
        (dialog("session-end", "End the session", "session end", "End", &html! { p { "This stores the results as announced, and gives a seal for the group to keep." } }))
        (frame("export", &html! {
            h2 { "Export" }
            @for (audience, query) in [("For you", ""), ("For the players, without monsters' hit points or secret notes", "players=true")] {
                h3 { (audience) }
                p.buttons {
                    @for (label, name) in [("Web page", "chronicle.html"), ("Markdown", "chronicle.md"), ("Spreadsheet", "effects.csv")] {
                        a.button href={ "export/" (name) "?" (query) } data-query=(query) download { (label) }
                    }
                    @if query.is_empty() { a.button href="export/campaign.jsonl" download { "Archive" } }
                }
            }
        }))
        (frame("keys", &html! { h2 { "Keys" } dl { @for (key, meaning) in KEYS { dt { kbd { (key) } } dd { (meaning) } } } }))
        (frame("sheet", &html! { div #sheet-body {} }))
    }
}

fn dialog(id: &str, title: &str, words: &str, submit: &str, fields: &Markup) -> Markup {
    let form = html! {
        form.fields data-words=(words) autocomplete="off" { h2 { (title) } (fields) p.buttons { button.primary { (submit) } } }
        div.answer role="status" {}
    };
    frame(id, &form)
}

fn frame(id: &str, content: &Markup) -> Markup {
    html! { dialog id=(id) { (content) button.close data-act="close" aria-label="Close" { "×" } } }
}

fn field(label: &str, name: &str, example: &str) -> Markup {
    html! { label { (label) input name=(name) placeholder=(example); } }
}

fn switch(label: &str, flag: &str, on: bool) -> Markup {
    html! { label.switch { input type="checkbox" name="flag" value=(flag) checked[on]; " " (label) } }
}
