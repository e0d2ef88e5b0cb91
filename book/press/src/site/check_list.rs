//! Every check of the run on one page, by chapter.

use html_escape::encode_text;

use super::landmarks::{Landmark, part_name};
use crate::checks::Record;
use crate::outputs::Outputs;

/// The list as Markdown, given the address of each statement.
pub(super) fn markdown(
    outputs: &Outputs,
    landmarks: &[Landmark<'_>],
    address: impl Fn(&Landmark<'_>) -> String,
) -> String {
    let home = |record: &Record| landmarks.iter().position(|it| it.id == record.id);
    let mut records: Vec<_> = outputs.records.iter().map(|it| (home(it), it)).collect();
    records.sort_by_key(|(home, _)| home.unwrap_or(usize::MAX));
    let part = |home: Option<usize>| home.map_or("Others".into(), |i| part_name(landmarks[i].page));

    let passing = outputs.records.iter().filter(|it| it.holds && it.control_caught).count();
    let mut markdown = format!(
        "Of the {} checks that ran when this copy of the book was built, **{passing} hold and \
         caught their control**.",
        records.len()
    );
    for chapter in records.chunk_by(|a, b| part(a.0) == part(b.0)) {
        markdown += &format!("\n\n## {}\n\n<ul class=\"checks\">", part(chapter[0].0));
        for (home, record) in chapter {
            let link = home
                .map(|i| &landmarks[i])
                .map(|it| format!("<a href=\"{}\">{}</a> ", address(it), it.citation));
            let verdict = outputs.reports.get(&record.id).and_then(|report| report.verdict());
            markdown += &item(record, &link.unwrap_or_default(), verdict.unwrap_or_default());
        }
        markdown += "</ul>";
    }
    markdown
}

/// `verdict` is the first line of the report.
fn item(record: &Record, link: &str, verdict: &str) -> String {
    let badge = verdict.split_inclusive("</strong>").next().unwrap_or_default().replace('.', "");
    let tightness = match record.tightness {
        _ if record.is_identity => "an identity".into(),
        Some(ratio) => format!(
            "<span class=\"bar\" style=\"--tightness: {:.0}%\"></span>\
             <span title=\"Observed ÷ bound\">{}</span>",
            100.0 * ratio.clamp(0.0, 1.0),
            if ratio == 0.0 || ratio.abs() >= 0.001 {
                format!("{ratio:.3}")
            } else {
                format!("{ratio:.0e}")
            }
        ),
        None => "no ratio".into(),
    };
    format!(
        "<li><p class=\"claim\">{link}{}</p><p class=\"result\">{badge} {tightness}</p>\
         <p class=\"how\">{}</p><p class=\"how\"><b>Control, {}:</b> {}</p></li>\n",
        encode_text(&record.title),
        encode_text(&record.method),
        if record.control_caught { "caught" } else { "not caught" },
        encode_text(&record.control),
    )
}
