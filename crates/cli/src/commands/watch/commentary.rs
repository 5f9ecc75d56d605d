//! What `watch` says of each event, and of each thing that its keeper does.

use std::collections::HashSet;

use alloy_primitives::{Address, Bytes};
use console::style;
use dungeon_miners_client::{DutyOutcome, Error, Event, Payout, Snapshot, Step, Token};
use dungeon_miners_engine::Status;

use crate::output::{self, Output};
use crate::reports::keeper::Kind;
use crate::reports::seasons::Seasons;
use crate::reports::transacted;
use crate::reports::watch::{Line, Sealed};
use crate::text::format::{self, eth, short};
use crate::text::{headline, prizes, seasons, story};

pub struct Commentary {
    me: Option<Address>,
    out: Output,
    last_complaints: Vec<(Kind, String)>,
    /// The calls that have been left to `cast` since the last event.
    last_unsigned: HashSet<Bytes>,
}

impl Commentary {
    pub fn new(me: Option<Address>, out: Output) -> Self {
        Self { me, out, last_complaints: Vec::new(), last_unsigned: HashSet::new() }
    }

    pub fn begin(&self, at: &Snapshot) {
        let (miners, pot) = (format::count(at.supply, "Miner"), at.pot());
        let whom = self.me.map_or(String::new(), |me| format!(" as {}", short(me)));
        let line = format!("Watching{whom}: {miners} so far, and {} in the pot.", eth(pot));
        self.out.say(style(line).bold());
        self.out.report(&Line::Watching {
            block: at.block,
            supply: at.supply,
            pot: pot.into(),
            seasons: Seasons::of(at),
        });
    }

    pub fn tell(&mut self, event: Event) {
        self.last_unsigned.clear();
        match event {
            Event::Entered { token, pot } => self.tell_entry(&token, pot),
            Event::Stepped(step)
                if step.status() != Status::Exploring || self.is_mine(&step.token) =>
            {
                self.tell_step(&step);
            }
            Event::SeasonClosed { season, last_id } => {
                self.out.say(style(seasons::closed(season, last_id)).bold());
                self.out.report(&Line::SeasonClosed { season, last_id });
            }
            Event::Finale { season } => {
                self.out.say(style(seasons::finale(season)).bold());
                self.out.report(&Line::Finale { season });
            }
            Event::Won(win) => {
                self.out
                    .say(style(format_args!("#{} {}", win.id, seasons::won(win))).yellow().bold());
                self.out.report(&Line::Won(win.into()));
            }
            Event::ShutDown => {
                self.out.say(style(seasons::SHUT_DOWN).bold());
                self.out.report(&Line::ShutDown);
            }
            Event::Sponsored { sponsor, amount } => {
                let line =
                    format!("A gift of {} from {} joins the pot.", eth(amount), self.who(sponsor));
                self.out.say(style(line).yellow());
                self.out.report(&Line::Gift { sponsor, amount: amount.into() });
            }
            Event::OutOfDate(lack) => {
                output::warn(format_args!("{}. Still trying", output::describe_out_of_date(&lack)));
                self.out.report(&Line::OutOfDate((&lack).into()));
            }
            Event::UpToDate => {
                self.out.say(style("That is all so far.").dim());
                self.out.report(&Line::UpToDate);
            }
            Event::Claimed(payout) => self.tell_claim(payout),
            Event::ClaimUnlogged(error) => {
                output::warn(format_args!(
                    "there was a claim or a gift, but its log is not to be had: {error}"
                ));
            }
            Event::Reorganised { from } => {
                self.out.say(format_args!("The chain has replaced its mints from #{from} on."));
                self.out.report(&Line::Reorganised { from_id: from });
            }
            Event::Restarted(at) => {
                self.out.say("The chain has started again.");
                self.begin(&at);
            }
            _ => {}
        }
    }

    /// What fails is told once, however often the keeper tries it again.
    pub fn tell_outcomes(&mut self, outcomes: Vec<DutyOutcome>) {
        let (out, mut complaints) = (self.out, Vec::new());
        let mut complain = |about: String, error: Error| match error {
            Error::Unsigned(unsigned) if self.last_unsigned.insert(unsigned.input.clone()) => {
                out.tell_unsigned(&unsigned)
            }
            Error::Unsigned(_) => {}
            error => {
                let kind = Kind::from(&error);
                complaints
                    .push((kind, format!("cannot {about}: {}", output::explain(&error.into()))));
            }
        };
        for outcome in outcomes {
            match outcome {
                DutyOutcome::Claimed(claim) => {
                    let (id, sent) = (claim.payout.id, &claim.sent);
                    out.say(format_args!(
                        "Claimed the prize of #{id}. {}",
                        format::transaction(sent)
                    ));
                    out.report(&transacted(sent, Line::ClaimSent { id }));
                }
                DutyOutcome::SealedFinale { season, sent } => {
                    let receipt = format::transaction(&sent);
                    out.say(format_args!("Sealed the finale of season {season}. {receipt}"));
                    out.report(&transacted(&sent, Line::FinaleSent { season }));
                }
                DutyOutcome::LeftToOwner { id, owner } => {
                    out.say(format_args!(
                        "The money of #{id} stays with it, until {owner} or a later owner claims."
                    ));
                    out.report(&Line::LeftToOwner { id, owner });
                }
                DutyOutcome::SavedRound { round } => {
                    out.say(
                        style(format_args!("Saved round {round}, which an open action needs."))
                            .dim(),
                    );
                    out.report(&Line::RoundSaved { round });
                }
                DutyOutcome::Recovered(earlier) => out.tell_earlier(&earlier),
                DutyOutcome::SaveFailed(error) => complain("save a round".to_owned(), error),
                DutyOutcome::SealedToken { id, sent } => {
                    out.say(format_args!("Sealed #{id}. {}", format::transaction(&sent)));
                    out.report(&transacted(&sent, Line::SealSent(Sealed::Token { id })));
                }
                DutyOutcome::StoredBlockHash { expansion, block, sent } => {
                    let receipt = format::transaction(&sent);
                    out.say(format_args!(
                        "Stored the hash of block {block} in {expansion}. {receipt}"
                    ));
                    let sealed = Sealed::Action { expansion, sealed_block: block };
                    out.report(&transacted(&sent, Line::SealSent(sealed)));
                }
                DutyOutcome::SlowClock { seconds } => {
                    tell_trouble(&(Kind::SlowClock, output::describe_slow_clock(seconds)), out);
                }
                // Somebody else was quicker.
                DutyOutcome::ClaimFailed(Error::AlreadyPaid { .. }) => {}
                DutyOutcome::ClaimFailed(error) => complain("claim".to_owned(), error),
                DutyOutcome::SealFailed { program, error } => {
                    complain(format!("seal the {program}"), error)
                }
                _ => {}
            }
        }
        let news = complaints.iter().filter(|new| !self.last_complaints.contains(new));
        news.for_each(|complaint| tell_trouble(complaint, out));
        self.last_complaints = complaints;
    }

    fn tell_entry(&self, token: &Token, pot: Option<u128>) {
        let Token { id, owner, choices, .. } = *token;
        self.out.say(format_args!(
            "{} enters: {}, owned by {}.{}",
            self.name(token),
            story::a(&story::build(choices)),
            self.who(owner),
            style(pot.map_or(String::new(), |pot| format!(" Pot: {}", eth(pot)))).dim(),
        ));
        let (class, item) = (choices.class.name(), choices.item.name());
        self.out.report(&Line::Mint { id, owner, class, item });
    }

    fn tell_step(&self, step: &Step) {
        let (after, (_, headline)) = (&step.chamber.after, headline::of(step));
        let place = match step.status() {
            Status::Exploring => format!("Chamber {}, {} HP", after.chamber, after.hp),
            _ => String::new(),
        };
        let line = format!("    {} {headline} {}", self.name(&step.token), style(place).dim());
        self.out.say(line.trim_end());
        self.out.report(&Line::from(step));
    }

    fn tell_claim(&self, payout: Payout) {
        let whose = |account, is_owed| match is_owed {
            true => format!(", owed to {}", self.who(account)),
            false => format!(" for {}", self.who(account)),
        };
        let Payout { id, second_id, second, .. } = payout;
        let mut line = format!(
            "#{id} claims {}{}.",
            eth(payout.total()),
            whose(payout.winner, payout.is_first_owed)
        );
        if !second.is_zero() {
            let whose = whose(payout.second_winner, payout.is_second_owed);
            line += &format!(" #{second_id} draws {}{whose}.", eth(second));
        }
        self.out.say(style(line).yellow().bold());
        payout.deferred().for_each(|(account, wei)| self.out.say(prizes::owed(account, wei)));
        self.out.report(&Line::Claim(payout.into()));
    }

    fn is_mine(&self, token: &Token) -> bool {
        self.me == Some(token.owner)
    }

    fn who(&self, address: Address) -> String {
        if self.me == Some(address) { "you".to_owned() } else { short(address) }
    }

    fn name(&self, token: &Token) -> String {
        if self.is_mine(token) {
            style(format!("Your #{}", token.id)).cyan().bold().to_string()
        } else {
            format!("#{}", token.id)
        }
    }
}

pub fn tell_trouble((kind, message): &(Kind, String), out: Output) {
    output::warn(message);
    out.report(&Line::Trouble { kind: *kind, message: output::hide_secrets(message) });
}
