//! The names of the export formats.

use clap::{ValueEnum, builder::PossibleValue};

use crate::export::Format;

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Jsonl, Self::Csv, Self::ExcelCsv, Self::Markdown, Self::Html, Self::Recap]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Jsonl => PossibleValue::new("jsonl").help("The lossless archive or, with --players, one for `proof`"),
            Self::Csv => PossibleValue::new("csv").help("One row per effect"),
            Self::ExcelCsv => {
                PossibleValue::new("excel-csv").alias("excel").help("The same, for opening in Excel by double-click")
            }
            Self::Markdown => PossibleValue::new("markdown").alias("md").help("A chronicle for a wiki"),
            Self::Recap => {
                PossibleValue::new("recap").help("The last session, or --session N, short enough for a group chat")
            }
            Self::Html => PossibleValue::new("html").help("A chronicle with charts and tallies, in one file"),
        })
    }
}
