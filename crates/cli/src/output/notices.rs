//! The client's progress, in words and as a bar.

use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use console::style;
use dungeon_miners_client::{Claim, Notice};
use dungeon_miners_pow::Progress;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Output, progress, warn};
use crate::text::format::{self, eth};
use crate::text::jobs;

/// The bar of the search or the wait that is under way. There is one terminal, so there is one bar.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

impl Output {
    /// Tells each of the client's notices.
    pub fn listener(self) -> impl Fn(Notice<'_>) + Send + Sync + 'static {
        move |notice| self.tell(notice)
    }

    /// Tells one of them.
    pub fn tell(self, notice: Notice<'_>) {
        match notice {
            Notice::Searching { .. } if self.is_json() => {}
            Notice::Searching { progress, difficulty } => draw_bar(progress, difficulty),
            Notice::AwaitingRound { round, seconds_left } => self.count_down(round, seconds_left),
            Notice::SearchingLogs { blocks_left } => draw_search(blocks_left),
            Notice::FileFlaw(flaw) => warn(format_args!("in the deployment file: {flaw}")),
            Notice::NonceFound(Progress { hashes, elapsed }) => self.say(format_args!(
                "Found a nonce after {}, in {}.",
                format::hashes(hashes),
                format::duration(elapsed.as_secs_f64()),
            )),
            Notice::Overtaken => self.say("Someone else minted first. Starting over."),
            Notice::AnswerLost { transaction } => {
                warn(format_args!("no answer to transaction {transaction}; looking for it"));
            }
            Notice::Job { job, cost } => progress(jobs::announce(job, cost)),
            Notice::Step { step, number, of } => progress(jobs::step(step, number, of)),
            Notice::SignedAgain { earlier } => warn(format_args!(
                "transaction {earlier} was dropped, or gas has become dearer; signing it again with \
                 the same nonce, so that only one can run"
            )),
            Notice::MakingBlock => self.say(
                "The endpoint's clock has stood still since the last block. Making a new one, with a \
                 transfer of nothing to this account.",
            ),
            Notice::Unfair(fairness) => fairness.warning().into_iter().for_each(warn),
            Notice::Sending { transaction, nonce } => {
                progress(
                    style(format_args!("Sending transaction {transaction}, with nonce {nonce}"))
                        .for_stderr()
                        .dim(),
                );
            }
            Notice::NotRecorded { folder, cause } => warn(describe_unrecorded(folder, cause)),
            Notice::EarlierMint(earlier) => self.tell_earlier(earlier),
            Notice::Reorganised { transaction } => {
                warn(format_args!(
                    "the chain has replaced the block of transaction {transaction}; following it anew"
                ));
            }
            Notice::RoundSealed(seal) => {
                self.say(format_args!(
                    "Sealed round {}. {}",
                    seal.round,
                    format::transaction(&seal.sent)
                ));
            }
            Notice::PaidEarlier(Claim { payout, sent, .. }) => self.say(format_args!(
                "Miner #{} escaped earlier, so {} went to its owner first. {}",
                payout.id,
                eth(payout.first),
                format::transaction(sent),
            )),
            Notice::SealingMint => {
                self.say("Its hash comes with the next block, and none has come. Sealing it.");
            }
            Notice::Sent(sent) => self.say(format::transaction(sent)),
            Notice::KeepingAlive { program, fee } => self.say(format_args!(
                "Keeping alive the {program} program, for a fee of about {}.",
                eth(fee)
            )),
            Notice::Activating { program, fee } => self.say(format_args!(
                "Activating the {program} program, for a fee of about {}.",
                eth(fee)
            )),
            Notice::TooSoonToRenew { program } => self.say(format_args!(
                "The {program} program was renewed too recently to be kept alive."
            )),
            Notice::Building { program } => {
                progress(format_args!("Building and checking the {program} program"));
            }
            Notice::Deploying { program } => {
                progress(format_args!("Deploying the {program} program"))
            }
            Notice::Deployed { program, address, transaction } => {
                progress(format_args!("{program}: {address} (transaction {transaction})"));
            }
            _ => {}
        }
    }

    fn count_down(self, round: u64, seconds_left: u64) {
        if self.is_json() {
            return;
        }
        let is_new = bar().is_none();
        if is_new {
            self.say(format_args!(
                "Its fate comes with drand's round {round}, which nobody knows yet."
            ));
        }
        let mut bar = bar();
        let bar = bar.get_or_insert_with(|| new_bar(seconds_left));
        bar.set_position(bar.length().unwrap_or_default().saturating_sub(seconds_left));
        bar.set_message(format!("{} to go", format::wait(seconds_left)));
    }
}

pub fn describe_unrecorded(folder: &Path, cause: &io::Error) -> String {
    format!(
        "cannot record it in {}: {cause}. It carries no ETH, so it is sent all the same. \
         --data-dir names another folder",
        folder.display()
    )
}

pub fn describe_slow_clock(seconds: u64) -> String {
    format!(
        "the newest block is at least {seconds} seconds older than this computer's clock. If the \
         sequencer's is that slow, minters can foresee their rounds"
    )
}

pub(super) fn clear_bar() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}

/// Mining has no finish line, so the bar shows the share of searches that would have ended by now.
fn draw_bar(progress: Progress, difficulty: u64) {
    let (rate, difficulty, mut bar) = (progress.hashes_per_second(), difficulty as f64, bar());
    let bar = bar.get_or_insert_with(|| new_bar(1_000));
    if rate > 0.0 {
        bar.set_position((1e3 * (1.0 - (-(progress.hashes as f64) / difficulty).exp())) as u64);
        bar.set_message(format!(
            "{}, {} so far, {} expected",
            format::hash_rate(rate),
            format::duration(progress.elapsed.as_secs_f64()),
            format::duration(difficulty / rate),
        ));
    }
}

fn draw_search(blocks_left: u64) {
    let mut bar = bar();
    let bar = bar.get_or_insert_with(|| new_bar(blocks_left));
    bar.set_position(bar.length().unwrap_or_default().saturating_sub(blocks_left));
    bar.set_message(format!(
        "searching the logs of up to {}",
        format::count(blocks_left, "more block")
    ));
}

fn new_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner:.yellow} {bar:20.yellow/dim} {wide_msg}");
    ProgressBar::new(length).with_style(style.expect("a valid template").progress_chars("━╸─"))
}

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}
