//! Calling somebody about trouble.

use std::time::Duration;

use anyhow::{Context, Result};
use dungeon_miners_client::Endpoint;
use serde_json::json;

use super::log;
use crate::reports::keeper::Kind;
use crate::{hooks, output};

/// The seconds before each try of a webhook. The trouble may well be the network.
const PAUSES: [u64; 6] = [0, 2, 10, 60, 600, 3_600];
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Alerts {
    command: Option<String>,
    webhook: Option<Endpoint>,
}

impl Alerts {
    pub fn new(command: Option<String>, webhook: Option<&str>) -> Result<Self> {
        let webhook = webhook.filter(|url| !url.trim().is_empty()).map(str::parse).transpose();
        Ok(Self { command, webhook: webhook.context("bad --webhook or DUNGEON_MINERS_WEBHOOK")? })
    }

    /// It does not wait, so that no alert holds up a duty.
    pub fn send(&self, kind: Kind, message: &str) {
        if let Some(command) = self.command.clone() {
            let variables =
                [("TROUBLE", <&str>::from(kind).to_owned()), ("MESSAGE", message.to_owned())];
            tokio::spawn(async move {
                if let Err(error) = hooks::run(&command, &variables).await {
                    log::note(format!("--on-trouble failed: {}", output::explain(&error)));
                }
            });
        }
        if let Some(webhook) = self.webhook.clone() {
            // Slack shows `text`, and Discord `content`.
            let text = format!("Dungeon Miners keeper: {message}");
            let body = json!({ "kind": kind, "message": message, "text": text, "content": text });
            tokio::spawn(async move {
                for pause in PAUSES {
                    tokio::time::sleep(Duration::from_secs(pause)).await;
                    let Err(cause) = webhook.post(&body, TIMEOUT).await else { break };
                    log::note(format!("the webhook at {webhook} failed: {cause}"));
                }
            });
        }
    }
}
