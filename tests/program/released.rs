//! The two promises: what a release saved still opens whole, and what it printed is still printed.
//!
//! Each folder of `tests/released` holds files that the release of that name wrote, and a
//! transcript of its answers. Nothing in there is ever changed.

use super::*;

/// Whether `now` has all that `then` had. Objects may have gained fields.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_release_is_answered_as_it_answered() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let mut count = 0;
    for release in releases.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let transcript = std::fs::read_to_string(release.join("transcript.txt")).unwrap();
        for (line, then) in transcript.split("$ life ").filter_map(|run| run.split_once('\n')) {
            let mut life = Folder::new().command(LIFE);
            let now = finish(life.current_dir(&release).args(line.split(' ')), b"");
            assert_eq!(now.status, Some(0), "{line}: {}", now.stderr);
            if line.contains("--json") {
                let [now, then] = [&now.stdout, then].map(|it| serde_json::from_str(it).unwrap());
                assert!(keeps(&now, &then), "{line}\nnow:  {now}\nthen: {then}");
            } else {
                assert_eq!(now.stdout, then, "{line}");
            }
            count += 1;
        }
    }
    assert!(count > 70, "only {count} commands were found");
}
