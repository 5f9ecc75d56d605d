//! Figures as people read them.

/// `1234567` as "1,234,567".
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 Miner", "2 Miners".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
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
