//! Rebuilding on save.

use super::*;

#[test]
fn a_save_is_served_unless_it_has_faults() {
    let served = Served::new();
    let (first, page) = (served.status()["version"].clone(), || served.get("/chapter-1/").body);
    assert!(page().contains(first.as_str().unwrap()));

    write(&served.root, PAGE, "Second words.\n\nSee Lemma 9.9.");
    wait_until(|| served.status()["faults"].is_string());
    assert_has(&served.status()["faults"], &format!("{PAGE}:3: "));
    assert_eq!(served.get("/-/status").json()["faults"], json!(null));
    assert!(page().contains("First words."));

    write(&served.root, PAGE, "Third words.");
    wait_until(|| page().contains("Third words."));
    assert!(served.status()["faults"].is_null() && served.status()["version"] != first);
}
