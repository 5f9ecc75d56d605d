//! Dates as people type them. Each stands for all of its seconds, in UTC unless it has an offset.

use std::ops::RangeInclusive;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use chrono::format::{Parsed, StrftimeItems, parse};
use chrono::{DateTime, Datelike, Days, Months, NaiveDate, NaiveTime};

/// A slash, a comma or a dot may stand for any of these dashes and spaces. A month may be short.
const DAYS: [&str; 3] = ["%Y-%m-%d", "%d-%B-%Y", "%B-%d-%Y"];
const MONTHS: [&str; 2] = ["%Y-%m", "%B-%Y"];

/// Each with the seconds that it stands for. An offset may follow any.
const TIMES: [(&str, i64); 4] =
    [("%H:%M:%S%.f", 1), ("%H:%M", 60), ("%I:%M:%S %p", 1), ("%I:%M %p", 60)];

/// Beyond these, a number is no year: it is a block, or a day in a date that can be read in two ways.
const YEARS: RangeInclusive<i32> = 1970..=2999;

const EXPECTED: &str = "expected a date such as 2027-01-31, 2027-01, \"31 Jan 2027\" or \
                        \"2027-01-31 09:30+01:00\". In figures, the year comes first";

/// The first and the last Unix time of a year, a month, a day, a minute or a second.
pub fn seconds_of(text: &str) -> Result<RangeInclusive<u64>> {
    let text = text.trim().to_lowercase();
    let seconds = read(&text);
    let is_number = super::values::whole(&text).is_ok();
    ensure!(seconds.is_some() || !is_number, "for a block, use --from-block or --to-block");
    let (first, next) = seconds.context(EXPECTED)?;
    Ok(first.max(0) as u64..=(next - 1).max(0) as u64)
}

/// Its first second, and the one after its last.
fn read(text: &str) -> Option<(i64, i64)> {
    let Some(colon) = text.find(':') else {
        let (first, next) = days(text.trim_end_matches("utc"))?;
        return Some((midnight(first), midnight(next)));
    };
    let date = text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (day, next) = days(date.strip_suffix('t').unwrap_or(date))?;
    let (since_midnight, length) = time_of_day(&text[date.len()..])?;
    let first = midnight(day) + since_midnight;
    (day.succ_opt()? == next).then_some((first, first + length))
}

/// Its first day, and the one after its last.
fn days(text: &str) -> Option<(NaiveDate, NaiveDate)> {
    let words = text.split(['-', '/', '.', ',', ' ']).filter(|word| !word.is_empty());
    let text = Vec::from_iter(words.map(plain_word)).join("-");
    let date = |suffix: &str, form: &str| {
        let date = NaiveDate::parse_from_str(&format!("{text}{suffix}"), form).ok();
        date.filter(|date| YEARS.contains(&date.year()))
    };
    let day = match text.as_str() {
        "today" | "now" => today(),
        "yesterday" => today()?.pred_opt(),
        _ => DAYS.iter().find_map(|form| date("", form)),
    };
    let month = || MONTHS.iter().find_map(|form| date("|1", &format!("{form}|%d")));
    (day.map(|day| (day, day + Days::new(1))))
        .or_else(|| month().map(|day| (day, day + Months::new(1))))
        .or_else(|| date("|1-1", "%Y|%m-%d").map(|day| (day, day + Months::new(12))))
}

/// "31st" is 31, and "sept" is "sep".
fn plain_word(word: &str) -> &str {
    let mut numbers = ["st", "nd", "rd", "th"].iter().filter_map(|end| word.strip_suffix(end));
    let number = numbers.find(|number| number.parse::<u8>().is_ok());
    number.unwrap_or(if word == "sept" { "sep" } else { word })
}

/// The seconds from midnight in UTC, and how many it stands for.
fn time_of_day(text: &str) -> Option<(i64, i64)> {
    let text = text.replace("utc", "").replace("gmt", "");
    let mut forms = TIMES.iter().flat_map(|time| ["", " %#z"].map(|offset| (time, offset)));
    forms.find_map(|(&(time, length), offset)| {
        let mut parsed = Parsed::new();
        parse(&mut parsed, text.trim(), StrftimeItems::new(&format!("{time}{offset}"))).ok()?;
        let seconds = (parsed.to_naive_time().ok()? - NaiveTime::MIN).num_seconds();
        Some((seconds - i64::from(parsed.offset().unwrap_or(0)), length))
    })
}

fn today() -> Option<NaiveDate> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).ok()?;
    Some(DateTime::from_timestamp(now.as_secs().try_into().ok()?, 0)?.date_naive())
}

fn midnight(day: NaiveDate) -> i64 {
    day.and_time(NaiveTime::MIN).and_utc().timestamp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::format::date;

    #[test]
    fn a_date_stands_for_all_of_itself_in_utc() {
        let day = ["2027-01-31", " 2027/1/31 ", "2027.01.31", "31 Jan 2027", "January 31st, 2027"];
        let minute = [
            "2027-01-31 09:30",
            "2027-01-31T9:30Z",
            "31-Jan-2027 10:30 +01:00",
            "2027-01-31 4:30 AM -0500",
            "2027-01-30 23:30 UTC-10",
        ];
        let second = ["2027-01-31T09:30:07Z", "2027-01-31 09:30:07.250 UTC"];
        for (texts, first, last) in [
            (&day[..], "2027-01-31T00:00:00Z", "2027-01-31T23:59:59Z"),
            (&minute, "2027-01-31T09:30:00Z", "2027-01-31T09:30:59Z"),
            (&second, "2027-01-31T09:30:07Z", "2027-01-31T09:30:07Z"),
            (&["2028-02", "Feb 2028"], "2028-02-01T00:00:00Z", "2028-02-29T23:59:59Z"),
            (&["August 2027"], "2027-08-01T00:00:00Z", "2027-08-31T23:59:59Z"),
            (&["1 Sept. 2027"], "2027-09-01T00:00:00Z", "2027-09-01T23:59:59Z"),
            (&["2027"], "2027-01-01T00:00:00Z", "2027-12-31T23:59:59Z"),
        ] {
            for text in texts {
                let seconds = seconds_of(text).expect(text);
                assert_eq!([*seconds.start(), *seconds.end()].map(date), [first, last], "{text}");
            }
        }
        let [yesterday, today] = ["Yesterday", "today"].map(|text| seconds_of(text).unwrap());
        assert_eq!(yesterday.end() - yesterday.start(), 86_399);
        assert!(yesterday.end() < today.start());
    }

    #[test]
    fn what_could_mean_two_things_or_nothing_is_refused() {
        let refusal = |text| seconds_of(text).expect_err(text).to_string();
        let figures = ["01/02/2027", "1/2/27", "27-01-31", "2027-02-30", "2027-13", "31 Jan 27"];
        let times =
            ["2027-01 09:30", "2027-01-31 25:00", "2027-01-31 09:30 EST", "09:30", "é:", ""];
        for text in [figures, times].concat() {
            assert!(refusal(text).starts_with("expected a date"), "{text}");
        }
        for text in ["120", "20270131", "250,000,000"] {
            assert!(refusal(text).contains("--from-block"), "{text}");
        }
    }
}
