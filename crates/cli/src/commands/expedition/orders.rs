//! The transactions of an expedition.

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::U256;
use anyhow::{Context, Result, bail};
use console::style;
use dungeon_miners_abi::IExpeditions::{
    Collected, TaskStarted, drawCall, startTaskCall, upgradeCall,
};
use dungeon_miners_abi::Outcome;
use dungeon_miners_expansions::expedition::{Asset, Task};
use serde_json::json;

use super::overview;
use super::state::{Action, Reward, State, upgrade};
use crate::commands::seal;
use crate::expansions::{Expansion, Purse, amounts};
use crate::output::{self, Output};
use crate::sender::Sender;
use crate::words;

/// An owner acting for one Miner.
pub struct Orders<'a> {
    pub contract: Expansion<'a>,
    pub sender: Sender<'a>,
    pub id: u64,
    pub out: Output,
}

impl Orders<'_> {
    pub fn collect(&self) -> Result<()> {
        let state = self.state()?;
        if let Some(action) = state.action {
            self.out.say(format_args!("Collecting the {} of Miner #{}.", action.name(), self.id));
        }
        self.close(state.start_block)
    }

    pub fn draw(&self) -> Result<()> {
        let Self { contract, sender, id, out } = self;
        let state = self.state()?;
        if state.action == Some(Action::Draw) {
            out.say(format_args!("Miner #{id} has a draw open. Collecting it, for no new ticket."));
            return self.close(state.start_block);
        }
        self.expect_idle(&state)?;
        out.say(format_args!("Spending a lottery ticket on a draw for Miner #{id}."));
        let sent = contract.act(sender, &drawCall { tokenId: U256::from(*id) }, *out)?;
        out.say(&sent);
        out.report(&sent.with(json!({ "event": "draw", "id": id })));
        self.close(sent.block).with_context(|| {
            format!(
                "the draw is paid for: finish it with `dungeon-miners expedition {id} --collect`"
            )
        })
    }

    pub fn upgrade(&self, asset: Asset) -> Result<()> {
        let Self { contract, sender, id, out } = self;
        let state = self.state()?;
        let current = state.outfit.rarity(asset);
        let (rarity, cost) = upgrade(state.outfit, asset).with_context(|| {
            format!("Miner #{id} already has the {current} {asset}, and there is none better")
        })?;
        self.expect_idle(&state)?;
        let purse = Purse::read(contract, sender.address(), Block::Latest)?;
        purse.afford(format_args!("the upgrade to the {rarity} {asset}"), cost)?;

        out.say(format_args!("Upgrading the {asset} of Miner #{id} to {rarity}, for {cost}."));
        let call = upgradeCall { tokenId: U256::from(*id), asset: asset.id(), rarity: rarity.id() };
        let sent = contract.act(sender, &call, *out)?;
        let effect = overview::effect(asset, rarity);
        out.say(format_args!("It now has the {rarity} {asset}: {effect}.\n{sent}"));
        out.report(&sent.with(json!({
            "event": "upgrade",
            "id": id,
            "asset": asset.name(),
            "rarity": rarity.name(),
            "paid": amounts(cost),
        })));
        Ok(())
    }

    pub fn start(&self, task: Task, seals: bool) -> Result<()> {
        let Self { contract, sender, id, out } = self;
        let state = self.state()?;
        self.expect_idle(&state)?;
        let time = words::wait(task.forecast(state.outfit).seconds.into());
        out.say(format_args!("Sending Miner #{id} on {task}, for {time}. It costs only gas."));
        let call = startTaskCall { tokenId: U256::from(*id), task: task.id() };
        let sent = contract.act(sender, &call, *out)?;
        let ends_at = sent.event::<TaskStarted>(contract.address)?.endsAt;
        out.say(&sent);

        // From here on the task has begun, so nothing may look like a failure.
        let sealed = seals.then(|| self.seal(sent.block)).transpose().inspect_err(|error| {
            output::warn(format_args!("the task has begun, but is not sealed: {error:#}"));
        });
        let is_sealed = matches!(sealed, Ok(Some(())));
        let reward = overview::reward(contract, *id).ok().flatten();
        if let Some(reward) = reward {
            out.say(format_args!("It will bring back {}.", style(reward).bold()));
        }
        out.say(format_args!(
            "Collect it in {time} with `dungeon-miners expedition {id} --collect`."
        ));
        if !is_sealed {
            out.paragraph(seal::AT_RISK);
        }
        out.report(&sent.with(json!({
            "event": "start",
            "id": id,
            "task": task.name(),
            "ends_at": ends_at,
            "sealed": is_sealed,
            "outcome": reward.map(Reward::report),
        })));
        Ok(())
    }

    fn state(&self) -> Result<State> {
        State::read(&self.contract, self.id, Block::Latest)
    }

    fn expect_idle(&self, state: &State) -> Result<()> {
        let (id, Some(action)) = (self.id, state.action) else { return Ok(()) };
        let (name, now) = (action.name(), self.contract.game.rpc.time()?);
        match action {
            Action::Task { ends_at, .. } if ends_at > now => bail!(
                "Miner #{id} is away on {name} for another {}. Wait, then add --collect",
                words::wait(ends_at - now)
            ),
            _ => bail!("Miner #{id} must first collect its {name}. Add --collect"),
        }
    }

    fn close(&self, start_block: u64) -> Result<()> {
        let Self { contract, sender, id, out } = self;
        let sent = contract.collect(sender, *id, start_block, *out)?;
        let Collected { kind, id: item, amount, ticket, .. } = sent.event(contract.address)?;
        let reward = Reward::decode(contract, &Outcome { kind, id: item, amount, ticket })?;
        out.say(format_args!("It brings {}.\n{sent}", style(reward).bold()));
        out.report(&sent.with(json!({ "event": "collect", "id": id, "outcome": reward.report() })));
        Ok(())
    }

    /// Gives others a moment to store the hash of `block`, and then does it if they have not.
    fn seal(&self, block: u64) -> Result<()> {
        let has_next = seal::await_block_after(self.contract.game, block)?;
        // An endpoint that lags may not have seen the task yet, and would report nothing unsealed.
        if has_next && self.contract.unsealed_block()? != Some(block) {
            self.out.say("Somebody else has sealed it, so its outcome keeps for good.");
        } else {
            self.out.say("Sealing it, so that its outcome keeps for good.");
            self.out.say(self.contract.seal(&self.sender)?);
        }
        Ok(())
    }
}
