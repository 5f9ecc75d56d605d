//! The keeper's log: a JSON object a line, with its time.

use std::time::SystemTime;

use dungeon_miners_client::{Notice, Sent};

use crate::output::{self, Output};
use crate::reports::keeper::{Entry, Event};

pub fn info(event: Event, sent: Option<&Sent>) {
    write("info", event, sent);
}

pub fn warn(event: Event) {
    write("warning", event, None);
}

pub fn note(message: String) {
    warn(Event::Note { message });
}

/// Logs those of the client's notices that an operator needs.
pub fn tell(notice: Notice<'_>) {
    match notice {
        Notice::Sending { transaction, nonce } => info(Event::Sending { transaction, nonce }, None),
        Notice::PaidEarlier(claim) => {
            info(Event::Paid { claim: claim.payout.into() }, Some(&claim.sent));
        }
        Notice::FileFlaw(flaw) => note(format!("in the deployment file: {flaw}")),
        Notice::NotRecorded { folder, cause } => note(output::describe_unrecorded(folder, cause)),
        _ => {}
    }
}

fn write(level: &'static str, event: Event, sent: Option<&Sent>) {
    let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
    Output::new(true).report(&Entry { time, level, event, receipt: sent.map(Into::into) });
}
