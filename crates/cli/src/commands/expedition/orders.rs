//! The transactions of an expedition.

use alloy_sol_types::SolCall;
use anyhow::{Context, Result, anyhow, bail};
use console::style;
use dungeon_miners_abi::IExpansion::IExpansionErrors::ActionOpen;
use dungeon_miners_abi::IExpeditions::IExpeditionsErrors::ERC1155InsufficientBalance;
use dungeon_miners_abi::IExpeditions::upgradeCall;
use dungeon_miners_client::expansions::{Action, Expedition, Expeditions};
use dungeon_miners_client::{Block, EarlierTransaction, Error, Fate, Player, Refusal, job};
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Task};

use crate::output::Output;
use crate::reports::expedition::Order;
use crate::reports::transacted;
use crate::text::{expansions as text, format, jobs};

/// What the flags ask for, in the order in which it is done.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub collect: bool,
    pub draw: bool,
    pub upgrade: Option<Asset>,
    pub start: Option<Task>,
}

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
    /// Plans all of it first, so that nothing is begun whose end would be refused.
    pub async fn run(mut self, wishes: Wishes) -> Result<()> {
        let Wishes { collect, draw, upgrade, start } = wishes;
        let state = self.state().await?;
        let mut orders = Vec::from_iter(collect.then_some(job::Order::Collect));
        if draw {
            let is_open = !collect && state.action == Some(Action::Draw);
            orders.extend((!is_open).then_some(job::Order::Draw));
            orders.push(job::Order::Collect);
        }
        if let Some(asset) = upgrade {
            let rarity = self.next_upgrade(&state, asset)?.0.id();
            orders.push(job::Order::Upgrade { asset: asset.id(), rarity });
        }
        orders.extend(start.map(|task| job::Order::Start { task: task.id() }));
        let job = match self.contract.plan(&self.player, self.id, &orders).await {
            Ok(job) => job,
            Err(error) => return Err(self.explain(error, upgrade).await?),
        };
        job.rests.iter().for_each(|rest| self.out.say(jobs::rest(rest, 0)));
        self.player = self.player.undertake(&job).await?;

        if collect {
            self.collect().await?;
        }
        if draw {
            self.draw().await?;
        }
        if let Some(asset) = upgrade {
            self.upgrade(asset).await?;
        }
        if let Some(task) = start {
            self.start(task).await?;
        }
        Ok(())
    }

    /// Says more than the contract's own error can: what is open, or all that an `upgrade` lacks.
    async fn explain(&self, error: Error, upgrade: Option<Asset>) -> Result<anyhow::Error> {
        let (id, state) = (self.id, self.state().await?);
        Ok(match (error.refusal(), state.action, upgrade) {
            (Some(Refusal::Expansion(ActionOpen(_))), Some(action), _) => {
                let (name, now) = (text::action(action), self.player.game().node().time().await?);
                match action {
                    Action::Task { ends_at, .. } if ends_at > now => anyhow!(
                        "Miner #{id} is away on {name} for another {}. Wait, then add --collect",
                        format::wait(ends_at - now)
                    ),
                    _ => anyhow!("Miner #{id} must first collect its {name}. Add --collect"),
                }
            }
            (Some(Refusal::Expeditions(ERC1155InsufficientBalance(lack))), _, upgrade) => {
                if let Some(asset) = upgrade.filter(|_| lack.tokenId != Item::Ticket.id()) {
                    let (rarity, cost) = self.next_upgrade(&state, asset)?;
                    let purse = self.contract.purse(lack.sender, Block::Latest).await?;
                    text::afford(&purse, format_args!("Miner #{id}'s {rarity} {asset}"), cost)?;
                }
                anyhow::Error::new(error).context(format!("cannot pay for Miner #{id}"))
            }
            _ => error.into(),
        })
    }

    async fn collect(&self) -> Result<()> {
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

    async fn draw(&self) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let state = self.state().await?;
        if state.action == Some(Action::Draw) {
            out.say(format_args!("Miner #{id} has a draw open. Collecting it, for no new ticket."));
            return self.close().await;
        }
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

    fn next_upgrade(&self, state: &Expedition, asset: Asset) -> Result<(Rarity, Goods)> {
        let (id, current) = (self.id, state.outfit.rarity(asset));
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
        state.next_upgrade(asset).with_context(|| {
            format!("Miner #{id} already has the {current} {asset}, and there is none better")
        })
    }

    async fn upgrade(&self, asset: Asset) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let (rarity, cost) = self.next_upgrade(&self.state().await?, asset)?;
        out.say(format_args!("Upgrading the {asset} of Miner #{id} to {rarity}, for {cost}."));
        let sent = match contract.upgrade(player, id, asset, rarity).await {
            Ok(sent) => sent,
            Err(error) => return Err(self.explain(error, Some(asset)).await?),
        };
        out.say(format_args!("It now has the {rarity} {asset}: {}.", text::effect(asset, rarity)));
        out.say(format::transaction(&sent));
        let (asset, rarity, paid) = (asset.name(), rarity.name(), cost.into());
        out.report(&transacted(&sent, Order::Upgrade { id, asset, rarity, paid }));
        Ok(())
    }

    async fn start(&self, task: Task) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let state = self.state().await?;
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

    async fn close(&self) -> Result<()> {
        let Self { ref contract, ref player, id, out, .. } = *self;
        let (reward, sent) = contract.collect(player, id).await?;
        out.say(format_args!("It brings {}.", style(text::reward(reward)).bold()));
        out.say(format::transaction(&sent));
        out.report(&transacted(&sent, Order::Collect { id, outcome: reward.into() }));
        Ok(())
    }
}
