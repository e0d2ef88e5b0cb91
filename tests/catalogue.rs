//! Every check holds and catches its control, whatever the seed.

use std::collections::HashSet;

use mathia::prelude::*;

/// `CHECKS=lemma-1 SEEDS=100 cargo test --test catalogue` narrows the checks and widens the seeds.
#[test]
fn every_check_passes() -> Result<()> {
    let wanted = std::env::var("CHECKS").unwrap_or_default();
    let seeds = std::env::var("SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let mut checks = catalogue();
    checks.retain(|check| wanted.split(',').any(|part| check.id.contains(part)));
    assert!(!checks.is_empty(), "no id contains {wanted:?}");
    let mut failures = Vec::new();
    for check in checks {
        for seed in 0..seeds {
            let report = check.run(&mut seeded(seed));
            if seed == 0 {
                println!("{}\n{report:?}\n", check.id);
            }
            if !report.as_ref().is_ok_and(Report::passes) {
                failures.push(format!("{} on seed {seed}: {report:?}", check.id));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    Ok(())
}

#[test]
fn ids_are_unique() {
    let ids: HashSet<_> = catalogue().iter().map(|check| check.id).collect();
    assert_eq!(ids.len(), catalogue().len());
}

#[test]
fn an_unknown_id_is_named() {
    assert!(check("lemma-0.0").unwrap_err().to_string().contains("\"lemma-0.0\""));
}
