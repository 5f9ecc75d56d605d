//! Figures as people read them.

use alloy_primitives::ruint::UintTryFrom;
use alloy_primitives::utils::format_ether;
use alloy_primitives::{Address, U256};

/// An amount of wei, exactly: "0.085 ETH".
pub fn eth<T>(wei: T) -> String
where
    U256: UintTryFrom<T>,
{
    let amount = format_ether(U256::from(wei));
    format!("{} ETH", amount.trim_end_matches('0').trim_end_matches('.'))
}

/// "0x3f1E…2d0E", for tables.
pub fn short(address: Address) -> String {
    let whole = address.to_string();
    format!("{}…{}", &whole[..6], &whole[38..])
}

/// A time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        ..100.0 => format!("{seconds:.1} s"),
        ..6_000.0 => format!("{:.1} minutes", seconds / 60.0),
        ..172_800.0 => format!("{:.1} hours", seconds / 3_600.0),
        _ => count((seconds / 86_400.0) as u64, "day"),
    }
}

/// "12.3 MH/s".
pub fn hash_rate(per_second: f64) -> String {
    match per_second {
        ..1e6 => format!("{:.0} kH/s", per_second / 1e3),
        _ => format!("{:.1} MH/s", per_second / 1e6),
    }
}

/// `1234567` as "1,234,567".
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 Miner", "2 Miners".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// "1 hash", "1,024 hashes".
pub fn hashes(number: u64) -> String {
    format!("{} hash{}", thousands(number), if number == 1 { "" } else { "es" })
}

/// Breaks `text` between words, into lines of at most `width` columns where it can.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if console::measure_text_width(&format!("{line} {word}")) <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
