//! Figures as people read them.

use std::time::{Duration, UNIX_EPOCH};

use alloy_primitives::ruint::UintTryFrom;
use alloy_primitives::utils::format_ether;
use alloy_primitives::{Address, U256};
use dungeon_miners_client::{Game, Sent};

use super::chain;

/// An amount of wei, exactly: "0.085 ETH".
pub fn eth<T>(wei: T) -> String
where
    U256: UintTryFrom<T>,
{
    let amount = format_ether(U256::from(wei));
    format!("{} {}", amount.trim_end_matches('0').trim_end_matches('.'), chain::currency())
}

/// "0x3f1E…2d0E", for tables.
pub fn short(address: Address) -> String {
    let whole = address.to_string();
    format!("{}…{}", &whole[..6], &whole[38..])
}

/// A transaction's hash and gas, dimmed.
pub fn transaction(sent: &Sent) -> String {
    let line = format!(
        "Transaction {} used {} gas",
        chain::transaction(sent.transaction),
        thousands(sent.gas_used)
    );
    console::style(line).dim().to_string()
}

/// "0x… on chain 42161 (arbitrum)".
pub fn place(game: &Game) -> String {
    format!("{} on {}", game.address(), chain::name(game.chain_id()))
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

/// A length of time, exactly: "3 days", "90 minutes".
pub fn period(seconds: u64) -> String {
    let mut units = [(86_400, "day"), (3_600, "hour"), (60, "minute")].into_iter();
    let (size, unit) =
        units.find(|&(size, _)| seconds.is_multiple_of(size)).unwrap_or((1, "second"));
    count(seconds / size, unit)
}

/// A Unix time: "2027-04-02T09:30:00Z".
pub fn date(time: u64) -> String {
    const END_OF_9999: u64 = 253_402_300_799;
    humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(time.min(END_OF_9999))).to_string()
}

/// A time to wait, rounded up: "45 s", "12 min", "3 h 48 min".
pub fn wait(seconds: u64) -> String {
    let minutes = seconds.div_ceil(60);
    match (minutes / 60, minutes % 60) {
        _ if seconds < 60 => format!("{seconds} s"),
        (0, minutes) => format!("{minutes} min"),
        (hours, 0) => format!("{hours} h"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    }
}

/// A chance from 0 to 1, rounded down so that it never promises too much: "41.2%", "0.52%".
pub fn percent(chance: f64) -> String {
    // The nudge keeps an exact figure such as 0.29 from falling short of itself.
    let floor = |scale: f64| (chance * 100.0 * scale + 1e-9).floor() / scale;
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..0.0001 => "under 0.01%".to_owned(),
        ..0.02 => format!("{}%", floor(100.0)),
        _ => format!("{:.1}%", floor(10.0)),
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
