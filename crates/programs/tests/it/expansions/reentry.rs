//! Calling back from a hook does exactly what the same call does after the hook has returned.
//!
//! No program has the SDK's guard against re-entry: each writes all that it will before it calls out.

use dungeon_miners_expansions::expedition::Task;
use dungeon_miners_expansions::hero::Dungeon;
use dungeon_miners_programs::TRAINING;

use super::actions::*;
use super::erc1155::{deliveries, laden};
use super::fixture::*;
use crate::constructor::construction;
use crate::support::CalledBack;

const MINERS: [u64; 4] = [SPARE, DEAD, ESCAPED, BOBS];

/// Most of these need what some delivery brings, or the Miner that it frees.
fn call_backs(fixture: &Fixture, wallet: Address) -> Vec<(Expansion, Vec<u8>)> {
    let expeditions = [
        fixture.collection(Expeditions, SPARE).abi_encode(),
        fixture.collection(Expeditions, DEAD).abi_encode(),
        fixture.collection(Expeditions, ESCAPED).abi_encode(),
        transfer(wallet, CAROL, 104, 1).abi_encode(),
        transfer(wallet, wallet, 0, 750).abi_encode(),
        batch(wallet, CAROL, &[(0, 750), (TICKET, 1)]).abi_encode(),
        burn(wallet, &[(3, 75)]).abi_encode(),
        buy_pickaxe(ESCAPED).abi_encode(),
        buy_pickaxe(BOBS).abi_encode(),
        draw(ESCAPED).abi_encode(),
        start(DEAD, Task::BasicExtraction).abi_encode(),
    ];
    let training = [
        train(SPARE, Dungeon::StarfallSpire, 0).abi_encode(),
        fixture.collection(Training, BOBS).abi_encode(),
    ];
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

/// I13.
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

    for (expansion, data) in call_backs(&fixture, wallet) {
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
        let mut fixture = action.begun();
        let again = fixture.collection(Expeditions, DEAD).abi_encode();
        let wallet = fixture.item_wallet(Reaction::Accept);
        fixture.game.give(DEAD, wallet);
        fixture.prepare(wallet, Reaction::CallBackAndRefuse, Expeditions, &again);
        let refused = fixture.try_collect(Expeditions, wallet, DEAD);
        assert_reverts(&refused, ERC1155InvalidReceiver { receiver: wallet });

        fixture.prepare(wallet, Reaction::CallBack, Expeditions, &again);
        let heard = events::<CalledBack>(&fixture.clone().collect(Expeditions, DEAD));
        let answer = NoOpenAction { tokenId: uint(DEAD) }.abi_encode().into();
        assert_eq!(heard, [CalledBack { success: false, answer }]);
        action.assert_collected(&mut fixture);
    }
}

/// Its only call that is no view is the burn, and the real expeditions run no hook in that.
#[test]
fn a_training_is_all_written_before_its_burn_could_call_back() {
    let (mut fixture, warren) = (Fixture::new(), Dungeon::MossyWarren);
    let meddler = fixture.game.create("Meddler", &fixture.at(Expeditions).abi_encode(), U256::ZERO);
    let argument = meddler.abi_encode();
    fixture.addresses[Training as usize] =
        fixture.game.chain.deploy(OPERATOR, TRAINING.wasm, Some(&argument)).unwrap();
    fixture.grant(meddler, RICHES);
    [DEAD, SPARE].into_iter().for_each(|id| fixture.game.give(id, meddler));
    let (call, mut plain) = (train(DEAD, warren, 0), fixture.clone());
    plain.act(Training, meddler, &call);

    let (hero, moved) =
        (plain.hero(DEAD).abi_encode(), DungeonMoved { dungeon: 0, appraised: 0, current: 1 });
    for (call_back, outcome) in [
        (getHeroCall { tokenId: uint(DEAD) }.abi_encode(), Ok(&hero[..])),
        (
            train(DEAD, warren, 1).abi_encode(),
            Err(&ActionOpen { tokenId: uint(DEAD) }.abi_encode()[..]),
        ),
        (train(SPARE, warren, 0).abi_encode(), Err(&moved.abi_encode()[..])),
        (construction(&argument), Err(&[][..])),
    ] {
        let mut fixture = fixture.clone();
        fixture.game.arm(meddler, &call_back, outcome);
        fixture.act(Training, meddler, &call);
        assert_eq!(
            (fixture.hero(DEAD), fixture.holdings(meddler)),
            (plain.hero(DEAD), plain.holdings(meddler))
        );
    }
    // It does call back.
    fixture.game.arm(meddler, &gameCall.abi_encode(), Err(&[]));
    assert_eq!(fixture.send(Training, meddler, &call).status, Status::Revert);
}
