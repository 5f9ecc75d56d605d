//! Transactions that this run did not send: an earlier run's, and one that is left to `cast`.

use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{IDungeonMinersCalls, Withdrawn};
use dungeon_miners_abi::IExpansion::IExpansionCalls;
use dungeon_miners_abi::IExpeditions::IExpeditionsCalls;
use dungeon_miners_abi::ITraining::ITrainingCalls;
use dungeon_miners_client::earlier::IBlockHashes::IBlockHashesCalls;
use dungeon_miners_client::{EarlierTransaction, Fate, Payout, Unsigned};

use super::{Output, progress};
use crate::reports::Cast;
use crate::text::format::eth;
use crate::text::{cast, prizes};

impl Output {
    /// It goes to standard error, so that `--json` prints only the lines that were asked for.
    pub fn tell_earlier(self, earlier: &EarlierTransaction) {
        progress(describe_earlier(earlier));
    }

    /// Prints a `cast send` line for people.
    pub fn tell_line(self, line: &str) {
        self.say(format_args!("\n{line}"));
        cast::precondition(line).into_iter().for_each(progress);
    }

    pub fn tell_unsigned(self, unsigned: &Unsigned) {
        let cast = cast::line(unsigned);
        self.paragraph(
            "Nothing was sent. Run this line, and then this command again if it has more steps:",
        );
        self.tell_line(&cast);
        let Unsigned { from, to, value, gas_limit, ref input, .. } = *unsigned;
        self.report(&Cast { cast, from, to, value: value.into(), data: input.clone(), gas_limit });
    }
}

pub fn describe_earlier(
    EarlierTransaction { transaction, to, input, fate, .. }: &EarlierTransaction,
) -> String {
    let outcome = match fate {
        Some(Fate::Succeeded(sent)) => {
            let payouts = Payout::all_in(sent.logs(*to));
            let paid = payouts.iter().flat_map(prizes::paid);
            let withdrawn = sent.logs(*to).filter_map(|log| Withdrawn::decode_log_data(log).ok());
            let withdrawn = withdrawn.map(|log| format!("Sent {} to {}.", eth(log.amount), log.to));
            let details: String = paid.chain(withdrawn).map(|line| format!(" {line}")).collect();
            format!("went through in block {}.{details}", sent.block)
        }
        Some(Fate::Reverted(_)) => "reverted, and cost only its gas.".to_owned(),
        Some(Fate::Cancelled(by)) => format!("was cancelled by {by}, and paid nothing."),
        Some(_) => "was replaced by another, and paid nothing.".to_owned(),
        None => "is not on the chain. The next transaction takes its nonce, so only one can run."
            .to_owned(),
    };
    format!("An earlier `{}`, transaction {transaction}, {outcome}", function(input))
}

fn function(input: &[u8]) -> &'static str {
    let interfaces = [
        IDungeonMinersCalls::signature_by_selector,
        IExpansionCalls::signature_by_selector,
        IExpeditionsCalls::signature_by_selector,
        ITrainingCalls::signature_by_selector,
        IBlockHashesCalls::signature_by_selector,
    ];
    let signature = interfaces.iter().find_map(|find| find(*input.first_chunk()?));
    signature.and_then(|signature| signature.split('(').next()).unwrap_or("call")
}
