//! Verdicts as JUnit XML, which CI services show.

use quick_xml::escape::escape;

use super::Verdict;
use crate::machine::CLOCK_HZ;

/// A suite for each script and a case for each of its machines. Times are emulated ones.
pub fn junit(verdicts: &[Verdict]) -> String {
    // XML has no way to write most control characters.
    let text =
        |text: &str| escape(text.replace(|c: char| c.is_control() && c != '\n', "?")).into_owned();
    let counts = |verdicts: &[Verdict]| {
        let failures = verdicts
            .iter()
            .filter(|verdict| verdict.failure.is_some())
            .count();
        format!(r#"tests="{}" failures="{failures}""#, verdicts.len())
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
        counts(verdicts)
    );
    for suite in verdicts.chunk_by(|a, b| a.script == b.script) {
        let script = text(&suite[0].script);
        xml += &format!("  <testsuite name=\"{script}\" {}>\n", counts(suite));
        for verdict in suite {
            let (name, time) = (
                text(&verdict.machine),
                verdict.tstates as f64 / CLOCK_HZ as f64,
            );
            xml +=
                &format!(r#"    <testcase classname="{script}" name="{name}" time="{time:.3}">"#);
            if let Some((message, scene)) = &verdict.failure {
                xml += &format!(
                    r#"<failure message="{}">{}</failure>"#,
                    text(message),
                    text(scene)
                );
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
