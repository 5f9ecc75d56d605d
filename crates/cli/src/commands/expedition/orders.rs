//! The transactions of an expedition.

use alloy_sol_types::SolCall;
use anyhow::{Context, Result, bail};
use console::style;
use dungeon_miners_abi::IExpeditions::upgradeCall;
use dungeon_miners_client::expansions::{Action, Expedition, Expeditions};
use dungeon_miners_client::{Block, EarlierTransaction, Fate, Player};

use dungeon_miners_expansions::expedition::{Asset, Task};

use crate::output::Output;
use crate::reports::expedition::Order;
use crate::reports::transacted;
use crate::text::{expansions as text, format};

/// An owner acting for one Miner.
pub struct Orders {
    pub contract: Expeditions,
    pub player: Player,
    pub id: u64,
    /// What a run that was cut short had sent.
    pub earlier: Vec<EarlierTransaction>,
    pub out: Output,
}

impl Orders {
    pub async fn collect(&self) -> Result<()> {
        let state = self.state().await?;
        if let Some(action) = state.action {
            self.out.say(format_args!(
                "Collecting the {} of Miner #{}.",
                text::action(action),
                self.id
            ));
        }
        self.close().await
    }

    pub async fn draw(&self) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let state = self.state().await?;
        if state.action == Some(Action::Draw) {
            out.say(format_args!("Miner #{id} has a draw open. Collecting it, for no new ticket."));
            return self.close().await;
        }
        contract.expansion().expect_rounds().await?;
        self.expect_idle(&state).await?;
        out.say(format_args!("Spending a lottery ticket on a draw for Miner #{id}."));
        let sent = contract.draw(player, id).await?;
        out.say(format::transaction(&sent));
        out.report(&transacted(&sent, Order::Draw { id }));
        self.close().await.with_context(|| {
            format!(
                "the draw is paid for: finish it with `dungeon-miners expedition {id} --collect`"
            )
        })
    }

    pub async fn upgrade(&self, asset: Asset) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let state = self.state().await?;
        let current = state.outfit.rarity(asset);
        let bought =
            upgradeCall { tokenId: id.try_into()?, asset: asset.id(), rarity: current.id() }
                .abi_encode();
        if self
            .earlier
            .iter()
            .any(|it| it.input == bought && matches!(it.fate, Some(Fate::Succeeded(_))))
        {
            bail!(
                "an earlier run has just bought the {current} {asset}. Run this again for the next"
            );
        }
        let (rarity, cost) = state.next_upgrade(asset).with_context(|| {
            format!("Miner #{id} already has the {current} {asset}, and there is none better")
        })?;
        self.expect_idle(&state).await?;
        let purse = contract.purse(player.address(), Block::Latest).await?;
        text::afford(&purse, format_args!("the upgrade to the {rarity} {asset}"), cost)?;

        out.say(format_args!("Upgrading the {asset} of Miner #{id} to {rarity}, for {cost}."));
        let sent = contract.upgrade(player, id, asset, rarity).await?;
        out.say(format_args!("It now has the {rarity} {asset}: {}.", text::effect(asset, rarity)));
        out.say(format::transaction(&sent));
        let (asset, rarity, paid) = (asset.name(), rarity.name(), cost.into());
        out.report(&transacted(&sent, Order::Upgrade { id, asset, rarity, paid }));
        Ok(())
    }

    pub async fn start(&self, task: Task) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let state = self.state().await?;
        contract.expansion().expect_rounds().await?;
        self.expect_idle(&state).await?;
        let time = format::wait(task.forecast(state.outfit).seconds.into());
        out.say(format_args!("Sending Miner #{id} on {task}, for {time}. It costs only gas."));
        let (ends_at, sent) = contract.start(player, id, task).await?;
        out.say(format::transaction(&sent));

        out.say(format_args!(
            "Collect it in {time} with `dungeon-miners expedition {id} --collect`."
        ));
        // Its round comes only once it has ended, and no outcome from a round can be lost.
        let begun = Order::Start { id, task: task.name(), ends_at, sealed: true, outcome: None };
        out.report(&transacted(&sent, begun));
        Ok(())
    }

    async fn state(&self) -> Result<Expedition> {
        Ok(self.contract.of(self.id, Block::Latest).await?)
    }

    async fn expect_idle(&self, state: &Expedition) -> Result<()> {
        let (id, Some(action)) = (self.id, state.action) else { return Ok(()) };
        let (name, now) = (text::action(action), self.player.game().node().time().await?);
        match action {
            Action::Task { ends_at, .. } if ends_at > now => bail!(
                "Miner #{id} is away on {name} for another {}. Wait, then add --collect",
                format::wait(ends_at - now)
            ),
            _ => bail!("Miner #{id} must first collect its {name}. Add --collect"),
        }
    }

    async fn close(&self) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let (reward, sent) = contract.collect(player, id).await?;
        out.say(format_args!("It brings {}.", style(text::reward(reward)).bold()));
        out.say(format::transaction(&sent));
        out.report(&transacted(&sent, Order::Collect { id, outcome: reward.into() }));
        Ok(())
    }
}
