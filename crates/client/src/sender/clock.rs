//! Calls that wait for a time, behind an endpoint whose clock stands still.
//!
//! It tries each call at the time of the newest block. On a quiet chain, a close or a collection whose
//! time has come is then refused until somebody makes a block. A job plans one, and any other call gets
//! one once it has been refused.

use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::TooEarly;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors::{TaskNotOver, ToolsCooling};

use crate::node::request_with;
use crate::{Error, Notice, Refusal, Result, Sender, Sent};

impl Sender {
    /// Whether a trial was refused only for want of a block, which this sender could make.
    pub(super) fn lacks_only_a_block(&self, error: &Error) -> bool {
        let Error::Refused { refusal, now: Some(now) } = error else { return false };
        let allowed_at = match &**refusal {
            Refusal::Game(TooEarly(early)) => early.allowedAt,
            Refusal::Expeditions(TaskNotOver(task)) => task.endsAt,
            Refusal::Expeditions(ToolsCooling(tools)) => tools.coolsUntil,
            _ => return false,
        };
        allowed_at <= *now && self.node.clock_stands_still() && self.signer.is_some()
    }

    /// Sends nothing to itself, which is the cheapest transaction that there is.
    pub(crate) async fn make_block(&self) -> Result<Sent> {
        self.node.notify(Notice::MakingBlock);
        let sent = self.submit_as_tried(None, request_with(self.address(), Vec::new()), 0).await?;
        self.node.notify(Notice::Sent(&sent));
        self.node.restart_clock();
        Ok(sent)
    }
}
