//! Calling back from a hook does exactly what the same call does after the hook has returned.

use dungeon_miners_expansions::expedition::Task;
use dungeon_miners_expansions::hero::Dungeon;

use super::actions::*;
use super::erc1155::{deliveries, laden};
use super::fixture::*;
use crate::counterparties::CalledBack;

const MINERS: [u64; 4] = [SPARE, DEAD, ESCAPED, BOBS];

/// Most of these need what some delivery brings, or the Miner that it frees.
fn call_backs(wallet: Address) -> Vec<(Expansion, Vec<u8>)> {
    let expeditions = [
        collect(SPARE).abi_encode(),
        collect(DEAD).abi_encode(),
        collect(ESCAPED).abi_encode(),
        transfer(wallet, CAROL, 104, 1).abi_encode(),
        transfer(wallet, wallet, 0, 750).abi_encode(),
        batch(wallet, CAROL, &[(0, 750), (TICKET, 1)]).abi_encode(),
        burn(wallet, &[(3, 75)]).abi_encode(),
        buy_pickaxe(ESCAPED).abi_encode(),
        buy_pickaxe(BOBS).abi_encode(),
        draw(ESCAPED).abi_encode(),
        start(DEAD, Task::BasicExtraction).abi_encode(),
    ];
    let training =
        [train(SPARE, Dungeon::StarfallSpire, 0).abi_encode(), collect(BOBS).abi_encode()];
    let expeditions = expeditions.map(|call| (Expeditions, call));
    [&expeditions[..], &training.map(|call| (Training, call))].concat()
}

fn state(fixture: &Fixture, wallet: Address) -> impl PartialEq + std::fmt::Debug + use<> {
    let balance = |account, id| {
        fixture.game.chain.storage(fixture.at(Expeditions), balance_slot(account, id))
    };
    let items =
        [wallet, ALICE, CAROL].map(|account| [0, 1, 2, 3, 4, 104].map(|id| balance(account, id)));
    (items, MINERS.map(|id| fixture.expedition(id)), [SPARE, BOBS].map(|id| fixture.hero(id)))
}

#[test]
fn no_call_from_any_hook_mints_or_spends_anything_twice() {
    let mut fixture = laden();
    fixture.act(Training, BOB, &train(BOBS, Dungeon::MossyWarren, 0));
    let wallet = fixture.item_wallet(Reaction::Accept);
    fixture.equip(wallet);
    fixture.grant(wallet, [400, 200, 35, 0, 0]);
    let sale = game::safeTransferFrom_0Call { from: wallet, to: wallet, tokenId: uint(BOBS) };
    fixture.game.give(BOBS, wallet);
    let hooks = deliveries(&mut fixture, wallet).map(|(tx, _)| tx);

    for (expansion, data) in call_backs(wallet) {
        let mut successes = 0;
        for hook in hooks.iter().chain([&fixture.game.tx(wallet, &sale)]) {
            let [mut inside, mut after] = [Reaction::CallBack, Reaction::Accept].map(|reaction| {
                let mut fixture = fixture.clone();
                fixture.prepare(wallet, reaction, expansion, &data);
                fixture
            });
            let heard = events::<CalledBack>(&inside.game.chain.send(hook.clone()));
            assert!(after.game.chain.send(hook.clone()).is_success());
            let plain =
                after.game.chain.append(Tx::call(wallet, fixture.at(expansion), data.clone()));
            successes += u32::from(plain.is_success());
            assert_eq!(heard, [CalledBack { success: plain.is_success(), answer: plain.output }]);
            assert_eq!(state(&inside, wallet), state(&after, wallet), "{hook:?}");
        }
        assert!(successes > 0, "{data:02x?} never went through");
    }
}

#[test]
fn a_collection_is_closed_before_its_hook_and_undone_if_the_hook_refuses() {
    for action in [Action::Task, Action::Draw] {
        let (mut fixture, again) = (action.begun(), collect(DEAD).abi_encode());
        let wallet = fixture.item_wallet(Reaction::Accept);
        fixture.game.give(DEAD, wallet);
        fixture.prepare(wallet, Reaction::CallBackAndRefuse, Expeditions, &again);
        let refused = fixture.send(Expeditions, wallet, &collect(DEAD));
        assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });

        fixture.prepare(wallet, Reaction::CallBack, Expeditions, &again);
        let heard = events::<CalledBack>(&fixture.clone().act(Expeditions, wallet, &collect(DEAD)));
        let answer = NoOpenAction { tokenId: uint(DEAD) }.abi_encode().into();
        assert_eq!(heard, [CalledBack { success: false, answer }]);
        assert_eq!(action.collect(&mut fixture), Luck::Won);
    }
}
