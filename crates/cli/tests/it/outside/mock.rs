//! The Solidity mock, held to the game that it stands in for.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_devnet::{Status, Tx};
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::{ALICE, BLESSED, BOB, Game, OPERATOR};

use super::{root, solc};

#[test]
fn answers_logs_and_fails_as_the_game_does() {
    let (mut game, mut escapees) = (Game::new(Entropy::Beacon), Vec::new());
    while escapees.len() < 2 {
        for _ in 0..50 {
            game.mint(ALICE, BLESSED);
        }
        game.seal_all();
        escapees =
            Vec::from_iter((1..=game.supply()).filter(|&id| game.miner(id).status.id() == 2));
    }
    let source = "docs/examples/MockDungeonMiners.sol";
    let code: Bytes = solc(&root(), source, "MockDungeonMiners", "bin").parse().unwrap();
    let mock = game.chain.send(Tx::create(OPERATOR, code)).created.unwrap();
    let mock_mint = alloy_primitives::keccak256(
        "mockMint(address,(uint8,uint8,uint8,uint8,uint8,uint16,uint16,uint16,uint16,uint16,uint16,\
         uint16,uint8[5],uint8,uint8,uint8,uint8,uint8[6]))",
    );
    for id in (1..=game.supply()).map(U256::from) {
        let (miner, prize) = (
            game.view(&abi::getMinerCall { tokenId: id }),
            game.view(&abi::claimableCall { tokenId: id }),
        );
        let calldata = [&mock_mint[..4], &(ALICE, miner).abi_encode_params()].concat();
        assert!(game.chain.send(Tx::call(OPERATOR, mock, calldata).value(prize)).is_success());
    }

    let [escaped, later, newest, missing] =
        [escapees[0], escapees[1], game.supply(), game.supply() + 1].map(U256::from);
    let transfer =
        |from, to, id| abi::safeTransferFrom_0Call { from, to, tokenId: id }.abi_encode();
    let steps = [
        (BOB, abi::getMinerCall { tokenId: escaped }.abi_encode()),
        (BOB, abi::getMinerCall { tokenId: missing }.abi_encode()),
        (BOB, abi::claimableCall { tokenId: escaped }.abi_encode()),
        (BOB, abi::claimCall { tokenId: escaped }.abi_encode()),
        (ALICE, abi::claimCall { tokenId: newest }.abi_encode()),
        (ALICE, abi::claimCall { tokenId: later }.abi_encode()),
        (BOB, transfer(ALICE, BOB, newest)),
        (BOB, abi::approveCall { to: BOB, tokenId: newest }.abi_encode()),
        (ALICE, abi::approveCall { to: BOB, tokenId: newest }.abi_encode()),
        (BOB, transfer(BOB, ALICE, newest)),
        (BOB, transfer(ALICE, Address::ZERO, newest)),
        (BOB, transfer(ALICE, game.contracts.renderer, newest)),
        (BOB, transfer(ALICE, BOB, newest)),
        (BOB, abi::getApprovedCall { tokenId: newest }.abi_encode()),
        (BOB, abi::balanceOfCall { owner: ALICE }.abi_encode()),
        (BOB, abi::setApprovalForAllCall { operator: ALICE, approved: true }.abi_encode()),
        (ALICE, transfer(BOB, ALICE, newest)),
        (ALICE, abi::withdrawCall { to: BOB }.abi_encode()),
        (ALICE, abi::sealCall.abi_encode()),
    ];
    let real = game.contracts.game;
    let mut send = |from, to, calldata: &[u8]| {
        let (before, receipt) =
            (game.chain.balance(ALICE), game.chain.send(Tx::call(from, to, calldata.to_vec())));
        let logs = Vec::from_iter(receipt.logs.into_iter().map(|log| log.data));
        (receipt.status, receipt.output, game.chain.balance(ALICE) - before, logs)
    };
    for (step, (from, calldata)) in steps.iter().enumerate() {
        assert_eq!(send(*from, mock, calldata), send(*from, real, calldata), "step {step}");
    }
    // The mock draws no second prize, but here both parts are Alice's.
    for (from, claim, outcome) in [
        (BOB, abi::claimForCall { tokenId: escaped }.abi_encode(), Status::Success),
        (ALICE, abi::claimCall { tokenId: later }.abi_encode(), Status::Success),
        (ALICE, abi::claimCall { tokenId: escaped }.abi_encode(), Status::Revert),
    ] {
        let [mocked, true_one] = [mock, real].map(|to| send(from, to, &claim));
        assert_eq!((&mocked.0, mocked.1, mocked.2), (&outcome, true_one.1, true_one.2));
    }
}
