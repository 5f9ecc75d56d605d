use dungeon_miners_odds::Odds;

fn odds(escaped: u32, runs: u32) -> Odds {
    Odds::new(escaped, runs).unwrap()
}

#[test]
fn the_interval_is_where_the_count_lies_1_96_standard_errors_away() {
    for odds in [odds(81, 263), odds(1, 29), odds(22_200, 1_000_000)] {
        let (low, high) = odds.interval();
        for (end, score) in [(low, 1.96), (high, -1.96)] {
            let error = (end * (1.0 - end) / f64::from(odds.runs())).sqrt();
            assert!(((odds.chance() - end) / error - score).abs() < 1e-4, "{odds}");
        }
    }
}

#[test]
fn all_or_nothing_is_still_uncertain() {
    assert_eq!(odds(0, 20).to_string(), "0.0% (0.0–16.1%)");
    assert_eq!(odds(20, 20).to_string(), "100.0% (83.9–100.0%)");
    assert_eq!(odds(0, 50_000).to_string(), "0.000% (0.000–0.008%)");
}

#[test]
fn more_runs_show_more_decimals() {
    assert_eq!(odds(222, 10_000).to_string(), "2.2% (1.9–2.5%)");
    assert_eq!(odds(22_200, 1_000_000).to_string(), "2.22% (2.19–2.25%)");
}

#[test]
fn one_in_needs_an_escape() {
    assert_eq!(odds(25, 100).one_in(), Some(4.0));
    assert_eq!(odds(0, 100).one_in(), None);
}

#[test]
fn impossible_counts_are_refused() {
    assert_eq!(Odds::new(0, 0), None);
    assert_eq!(Odds::new(3, 2), None);
}
