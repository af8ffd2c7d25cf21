//! One text for the two ends of a roll.

/// "takes 2" and "takes 12" as "takes 2 to 12", and texts that differ in more than figures as "this, or that".
pub(super) fn spread(one: &str, other: &str) -> String {
    let (ours, theirs) = (pieces(one), pieces(other));
    let merge = |(ours, theirs): (&&str, &&str)| match (ours.parse::<i64>(), theirs.parse::<i64>()) {
        _ if ours == theirs => Some((*ours).to_owned()),
        (Ok(a), Ok(b)) => Some(format!("{} to {}", a.min(b), a.max(b))),
        // "1 round" and "7 rounds".
        _ => [(ours, theirs), (theirs, ours)]
            .into_iter()
            .find(|(one, many)| many.strip_suffix('s') == Some(**one))
            .map(|(_, many)| (*many).to_owned()),
    };
    let merged = ours.iter().zip(&theirs).map(merge).collect::<Option<String>>();
    merged.filter(|_| ours.len() == theirs.len()).unwrap_or_else(|| format!("{one}, or {other}"))
}

/// Words and figures, and each character between them.
fn pieces(text: &str) -> Vec<&str> {
    let is_between = |c: char| !c.is_alphanumeric() && c != '-';
    let with_ends =
        text.split_inclusive(is_between).map(|piece| piece.split_at(piece.trim_end_matches(is_between).len()));
    with_ends.flat_map(|(word, end)| [word, end]).collect()
}
