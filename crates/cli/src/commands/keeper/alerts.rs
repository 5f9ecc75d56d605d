//! Calling somebody about trouble.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use dungeon_miners_client::Endpoint;
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::log;
use crate::reports::keeper::Kind;
use crate::{hooks, output};

/// The seconds before each try of a webhook. The trouble may well be the network.
const PAUSES: [u64; 6] = [0, 2, 10, 60, 600, 3_600];
const TIMEOUT: Duration = Duration::from_secs(10);

/// Discord refuses a longer `content`.
const MAX_CONTENT: usize = 2_000;

pub struct Alerts {
    command: Option<String>,
    webhook: Option<Endpoint>,
    deliveries: Mutex<Vec<(Kind, JoinHandle<()>)>>,
}

impl Alerts {
    pub fn new(command: Option<String>, webhook: Option<&str>) -> Result<Self> {
        let webhook = webhook.filter(|url| !url.trim().is_empty()).map(str::parse).transpose();
        let webhook = webhook.context("bad --webhook or DUNGEON_MINERS_WEBHOOK")?;
        Ok(Self { command, webhook, deliveries: Mutex::default() })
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
            let mut deliveries = self.unfinished();
            deliveries.push((kind, tokio::spawn(deliver(webhook, kind, body(kind, message)))));
        }
    }

    /// Logs each alert that is still on its way, for a keeper that is about to stop.
    pub fn abandon(&self) {
        for (kind, delivery) in self.unfinished().drain(..) {
            delivery.abort();
            note_loss(kind);
        }
    }

    fn unfinished(&self) -> MutexGuard<'_, Vec<(Kind, JoinHandle<()>)>> {
        let mut deliveries = self.deliveries.lock().unwrap_or_else(PoisonError::into_inner);
        deliveries.retain(|(_, delivery)| !delivery.is_finished());
        deliveries
    }
}

async fn deliver(webhook: Endpoint, kind: Kind, body: Value) {
    for pause in PAUSES {
        tokio::time::sleep(Duration::from_secs(pause)).await;
        let Err(cause) = webhook.post(&body, TIMEOUT).await else { return };
        log::note(format!("the webhook at {webhook} failed: {cause}"));
    }
    note_loss(kind);
}

fn note_loss(kind: Kind) {
    log::note(format!("the alert about {} never reached the webhook", <&str>::from(kind)));
}

/// Slack shows `text`, and Discord `content`. A message can quote an endpoint, so it may call nobody.
fn body(kind: Kind, message: &str) -> Value {
    let whole = format!("Dungeon Miners keeper: {message}");
    let text = whole.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // No way of counting finds more characters than there are bytes.
    let content = match whole.len() > MAX_CONTENT {
        true => format!("{}…", &whole[..whole.floor_char_boundary(MAX_CONTENT - '…'.len_utf8())]),
        false => whole,
    };
    json!({
        "kind": kind,
        "message": message,
        "text": text,
        "content": content,
        "allowed_mentions": { "parse": [] },
    })
}
