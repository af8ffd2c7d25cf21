//! The shelf: the list of campaigns, and a page for looking after each. `assets/shelf.js` sends their forms.

use maud::{Markup, PreEscaped, html};
use qrcode::{QrCode, render::svg};

use super::{begin, plain, refusal};
use crate::{
    english::count,
    error::{Error, Result},
    web::shelf::{Campaign, MOST_BYTES, Opened, Shelf, TOO_LARGE, backups},
};

pub fn list(shelf: &Shelf) -> Result<Markup> {
    let pulse = shelf.pulse();
    let (gone, present): (Vec<_>, Vec<_>) = shelf.campaigns()?.into_iter().partition(Campaign::is_gone);
    let heading = html! {
        h1 { "Your campaigns" }
        p.quiet { "They are kept in " code { (shelf.folder.display()) } ", and saved as they are played." }
    };
    let main = html! {
        section.card #campaigns {
            @if present.is_empty() { p { "There is none yet. Begin one, or look round a demo first." } }
            ul.rows { @for campaign in &present { (row(campaign)) } }
            @if !gone.is_empty() {
                details { summary { "Of " (count(gone.len(), "campaign")) ", only backups are left" } ul.rows { @for campaign in &gone { (row(campaign)) } } }
            }
            p.buttons { a.button.primary href="begin" { "Begin a campaign" } (begin::demos()) }
            output role="alert" data-own {}
        }
        (upload("take-in", "Take in a campaign", "A ledger, a backup or an archive. It is verified, and joins the list as a copy.", &html! {}, "Take it in"))
        (upload("proof", "Check a players' archive", "The file that the players' view offers, against the seals that a player has kept.", &html! {
            div.pair {
                label.field { span { "Seals" } input name="seals" placeholder="12:9f3c0a17be44d201" autocapitalize="none" required; }
                label.field { span { "A character to follow, if you like" } input name="who"; }
            }
        }, "Check it"))
        (errand("stop", None, &html! { p { button { "Stop hpledger" } } }))
    };
    Ok(plain("Your campaigns", "shelf", &pulse, &heading, &main))
}

fn row(campaign: &Campaign) -> Markup {
    html! {
        li id={ "campaign-" (campaign.id()) } {
            span { b { (campaign.title()) } small { (particulars(campaign)) } }
            p.buttons {
                @if let Ok(opened) = &campaign.opened {
                    a.button.primary href=(opened.host.screen()) aria-label={ "Open " (campaign.file) } { "Open" }
                }
                a.button href=(campaign.page()) aria-label={ "Look after " (campaign.file) } {
                    @if campaign.opened.is_ok() { "Phones and copies" } @else { "The way back" }
                }
            }
        }
    }
}

fn particulars(campaign: &Campaign) -> Markup {
    html! {
        @match &campaign.opened {
            Ok(Opened { status, preset, sessions, .. }) => {
                (preset.name) " · " @if let Some(session) = sessions.last() { "session " (session) " · " }
                (status.dating.day(status.now.day())) " · " (count(status.entry, "entry")) " · " (campaign.file)
            }
            Err(_) if campaign.is_gone() => { "The file " (campaign.file) " is gone." }
            Err(error) => span.warning { (trouble(error)) },
        }
    }
}

fn trouble(error: &Error) -> String {
    format!("It cannot be opened. {}", refusal::words(error))
}

pub fn campaign(shelf: &Shelf, id: &str) -> Result<Markup> {
    let (pulse, campaign) = (shelf.pulse(), shelf.campaign(id)?);
    let heading = html! { p { a href="." { "← Your campaigns" } } h1 { (campaign.title()) } p.quiet { (particulars(&campaign)) } };
    let main = html! {
        @match &campaign.opened {
            Ok(opened) => {
                p #table { a.button.primary href=(opened.host.screen()) { "Open the table" } }
                (phones(shelf, &campaign)) (copies(shelf, &campaign)) (upkeep(&campaign, opened))
            }
            Err(_) => {
                p.card #way-back {
                    "Nothing in it has been touched. Restore one of its backups, or " a href=".#take-in" { "take in" }
                    " a backup or an archive that you keep elsewhere. If a newer hpledger wrote it, that one still opens it."
                }
                (copies(shelf, &campaign))
            }
        }
    };
    Ok(plain(campaign.title(), "shelf", &pulse, &heading, &main))
}

fn phones(shelf: &Shelf, campaign: &Campaign) -> Markup {
    let address = shelf.phones_address(&campaign.file);
    let switch = html! {
        button role="switch" aria-checked=(address.is_some()) {
            span aria-hidden="true" { @if address.is_some() { "☑" } @else { "☐" } } "Let phones in"
        }
    };
    html! {
        section.card #phones {
            h2 { "The players' phones" }
            @if address.is_some() { (errand("keep-phones-out", None, &switch)) } @else { (errand("let-phones-in", Some(campaign), &switch)) }
            @if let Some(address) = &address {
                @if let Ok(code) = QrCode::new(address) {
                    div.code role="img" aria-label="The players' address as a QR code" { (PreEscaped(code.render::<svg::Color>().build())) }
                }
                p { code #players-address { (address) } }
            }
            p.quiet {
                "Phones on the same network can then reach this campaign's players' view, and nothing else. "
                "The switch is off again whenever hpledger starts."
            }
            details {
                summary { "If someone has a link who should not" }
                (errand("new-links", Some(campaign), &html! { p { button { "Make new links" } } }))
            }
        }
    }
}

fn copies(shelf: &Shelf, campaign: &Campaign) -> Markup {
    let mut own = backups::all(&shelf.folder);
    own.retain(|backup| backup.of == campaign.file);
    html! {
        section.card #backups {
            h2 { "Backups" }
            p.quiet { "One is made whenever a session ends. Restoring one keeps the present ledger in this list." }
            @if let Ok(opened) = &campaign.opened {
                (errand("back-up", Some(campaign), &html! {
                    p.buttons { button { "Back up now" } a.button href={ (opened.host.screen()) "backup" } { "Download a copy" } }
                }))
            }
            @if own.is_empty() { p { "There is none yet." } }
            (errand("restore", Some(campaign), &html! {
                ul.rows {
                    @for backup in &own {
                        li id={ "backup-" (backup.id()) } {
                            span { (backup.when()) " · " (backup.label()) }
                            details { summary { "Restore" } button.grave name="backup" value=(backup.id()) { "Put it in the campaign's place" } }
                        }
                    }
                }
            }))
        }
    }
}

fn upkeep(campaign: &Campaign, Opened { sessions, .. }: &Opened) -> Markup {
    let title = |label, value| html! { label.field { span { (label) } input name="title" value=(value) required; } };
    html! {
        section.card #verify {
            h2 { "Verify" }
            p.quiet { "This checks the file, every entry's hash and a replay of the whole story." }
            (errand("verify", Some(campaign), &html! { p { button { "Verify" } } }))
            details {
                summary { "If it finds a fault in a snapshot" }
                (errand("rebuild", Some(campaign), &html! { p { button { "Make the snapshots again" } } }))
            }
        }
        section.card #rename {
            h2 { "Rename" }
            (errand("rename", Some(campaign), &html! { (title("Its title", campaign.title())) p { button { "Rename" } } }))
        }
        @if !sessions.is_empty() {
            section.card #fork {
                h2 { "Fork" }
                p.quiet { "A fork is a separate campaign that shares this one's story up to the end of a session." }
                (errand("fork", Some(campaign), &html! {
                    div.pair {
                        label.field { span { "Up to" } select name="session" { @for session in sessions.iter().rev() { option value=(session) { "Session " (session) } } } }
                        (title("The fork's title", ""))
                    }
                    p { button { "Fork" } }
                }))
            }
        }
    }
}

/// A form whose `fields`, and the button that was pressed, are those of an `Errand`.
fn errand(name: &str, campaign: Option<&Campaign>, fields: &Markup) -> Markup {
    html! {
        form.fields id={ "errand-" (name) } autocomplete="off" {
            input type="hidden" name="errand" value=(name);
            @if let Some(campaign) = campaign { input type="hidden" name="id" value=(campaign.id()); }
            (fields)
            output role="status" data-own {}
        }
    }
}

fn upload(address: &str, heading: &str, purpose: &str, fields: &Markup, press: &str) -> Markup {
    html! {
        form.card.fields id=(address) data-own data-upload=(address) data-most-bytes=(MOST_BYTES) data-too-large=(TOO_LARGE) autocomplete="off" {
            h2 { (heading) }
            label.field { span { (purpose) } input type="file" required; }
            (fields)
            p { button { (press) } }
            output role="status" {}
        }
    }
}
