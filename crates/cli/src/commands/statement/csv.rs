//! The movements for a spreadsheet.
//!
//! A spreadsheet keeps 15 digits of a number, even one in quotes, and a mint's price in wei has 17. So
//! `amount` is a formula that gives its digits as text. For sums, and for scripts, the next two columns
//! split it into plain numbers that are short enough: `amount = whole_gwei × 10^9 + odd_wei`.

use alloy_primitives::I256;
use dungeon_miners_client::statement::Movement;
use dungeon_miners_engine::prize::GWEI;

use crate::output::Output;
use crate::text::format;

/// No cell holds a comma, or anybody's own text.
pub fn print(out: Output, movements: &[Movement]) {
    out.say("time,block,transaction,kind,token,account,to,amount,whole_gwei,odd_wei");
    let gwei = I256::unchecked_from(GWEI);
    for &Movement { time, block, transaction, kind, token, account, to, amount, .. } in movements {
        out.say(format_args!(
            r#"{},{block},{transaction},{},{},{account:#x},{},"=""{amount}""",{},{}"#,
            format::date(time),
            kind.name(),
            token.map_or_else(String::new, |id| id.to_string()),
            to.map_or_else(String::new, |to| format!("{to:#x}")),
            amount / gwei,
            amount % gwei,
        ));
    }
}
