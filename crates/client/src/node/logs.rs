//! Searching the logs.

use std::ops::RangeInclusive;

use alloy_primitives::Address;
use alloy_provider::Provider;
use alloy_rpc_types_eth::{Filter, Log};
use alloy_sol_types::SolEvent;

use crate::{Error, Node, Result};

/// The most requests that one search makes, on an endpoint that limits their range.
const MAX_REQUESTS: u32 = 64;

/// Picks a contract's events of one kind.
pub(crate) fn events_of<E: SolEvent>(contract: Address) -> Filter {
    Filter::new().address(contract).event_signature(E::SIGNATURE_HASH)
}

impl Node {
    /// The events that `filter` picks, oldest first, each with its log. A refused range is halved.
    pub(crate) async fn events<E: SolEvent>(
        &self,
        filter: Filter,
        blocks: RangeInclusive<u64>,
    ) -> Result<Vec<(E, Log)>> {
        let (mut ranges, mut found, mut requests) = (vec![blocks.into_inner()], Vec::new(), 0);
        while let Some((from, to)) = ranges.pop() {
            requests += 1;
            let filter = filter.clone().from_block(from).to_block(to);
            match self.ask(self.patient.get_logs(&filter)).await {
                Ok(logs) => found.extend(logs),
                Err(Error::NodeRefused(_)) if from < to && requests < MAX_REQUESTS => {
                    let middle = from.midpoint(to);
                    ranges.extend([(middle + 1, to), (from, middle)]);
                }
                Err(error) => return Err(error),
            }
        }
        let decode = |log: Log| Some((E::decode_log_data(log.data()).ok()?, log));
        Ok(found.into_iter().filter_map(decode).collect())
    }
}
