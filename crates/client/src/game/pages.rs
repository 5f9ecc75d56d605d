//! Reading many tokens.

use std::ops::RangeInclusive;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::getTokensCall;
use dungeon_miners_decisions::endpoint::request_size::{RequestSize, TOKEN_PAGES};

use crate::{Block, Contract, Result, Token};

/// Pages in one batch. Ten are 3 MB, well inside a node's usual limit.
const BATCH_SIZE: usize = 10;

/// In batches of pages, each as large as the endpoint allows.
pub async fn stored_tokens(
    game: &Contract,
    ids: RangeInclusive<u64>,
    block: Block,
) -> Result<Vec<Token>> {
    let (node, (first, last)) = (&game.node, ids.into_inner());
    let (mut tokens, mut page_size, mut is_batching) =
        (Vec::new(), RequestSize::new(TOKEN_PAGES), true);
    while let next = first + tokens.len() as u64
        && next <= last
    {
        let count_from = |start: u64| page_size.size().min(last - start + 1);
        let pages = (next..=last).step_by(page_size.size() as usize).take(BATCH_SIZE);
        let counts: Vec<_> = pages.clone().map(count_from).collect();
        let page = |start| getTokensCall {
            firstId: U256::from(start),
            count: U256::from(count_from(start)),
        };
        let requests: Vec<_> = pages.map(|start| game.request(&page(start))).collect();
        let mut answers = vec![None; requests.len()];
        if is_batching && requests.len() > 1 {
            answers = node.try_batch(&requests, block).await;
            is_batching = answers.iter().any(Option::is_some);
        }
        for ((request, answer), count) in requests.into_iter().zip(answers).zip(counts) {
            let answer = match answer {
                Some(answer) => Ok(answer),
                None if count > TOKEN_PAGES[TOKEN_PAGES.len() - 1] => {
                    node.call_briefly(request, block).await
                }
                None => node.call(request, block).await,
            };
            if let Err(error) = &answer
                && node.may_be_too_much(error).await
                && page_size.shrink_below(count)
            {
                is_batching = true;
                break;
            }
            let page = node.decode::<getTokensCall>(&game.explained(answer).await?)?;
            if page.len() as u64 != count {
                return Err(node.garbled("the wrong number of tokens"));
            }
            for token in page {
                let choices = token.choices().ok_or_else(|| game.unrecognised())?;
                let id = first + tokens.len() as u64;
                tokens.push(Token { id, owner: token.owner, hash: token.known_hash(), choices });
            }
            page_size.succeed(count);
        }
    }
    Ok(tokens)
}
