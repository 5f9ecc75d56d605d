//! The Solidity mock, held to the game that it stands in for.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, SolValue, sol};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_abi::Win;
use dungeon_miners_devnet::{Chain, Status, Tx};
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::{ALICE, BLESSED, BOB, Game, OPERATOR};

use super::{root, solc};

sol!(function mockMinter(address account););

const ESCROW: Address = Address::repeat_byte(0xe5);
const DELEGATED: Address = Address::repeat_byte(0xde);

/// A game of Alice's, with four winners whose second prizes went to other tokens that won nothing.
fn game_with_winners() -> (Game, Vec<Win>) {
    let mut game = Game::new(Entropy::Beacon);
    loop {
        for _ in 0..50 {
            game.mint(ALICE, BLESSED);
        }
        game.seal_all();
        let all = game.view(&abi::getWinsCall { skip: U256::ZERO, count: U256::from(1_000) });
        let is_plain = |win: &&Win| {
            win.secondClaimable == win.second
                && all.iter().all(|it| it.tokenId != win.secondTokenId)
        };
        let wins = Vec::from_iter(all.iter().filter(is_plain).take(4).cloned());
        if wins.len() == 4 && all.iter().all(|win| win.secondTokenId != game.supply()) {
            return (game, wins);
        }
    }
}

#[test]
fn answers_logs_and_fails_as_the_game_does() {
    let (mut game, wins) = game_with_winners();
    game.chain.set_code(ESCROW, [0]);
    game.chain.set_code(DELEGATED, [&[0xef, 1, 0], ESCROW.as_slice()].concat());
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

    let minter = mockMinterCall { account: ALICE }.abi_encode();
    assert!(game.chain.send(Tx::call(OPERATOR, mock, minter)).is_success());

    let [escaped, in_escrow, delegated, latest] = [0, 1, 2, 3].map(|n| U256::from(wins[n].tokenId));
    let [newest, missing] = [game.supply(), game.supply() + 1].map(U256::from);
    let transfer =
        |from, to, id| abi::safeTransferFrom_0Call { from, to, tokenId: id }.abi_encode();
    let steps = [
        (BOB, abi::getMinerCall { tokenId: escaped }.abi_encode()),
        (BOB, abi::getMinerCall { tokenId: missing }.abi_encode()),
        (BOB, abi::claimableCall { tokenId: escaped }.abi_encode()),
        (BOB, abi::claimCall { tokenId: escaped }.abi_encode()),
        (ALICE, abi::claimCall { tokenId: newest }.abi_encode()),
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
        (ALICE, abi::transferFromCall { from: ALICE, to: ESCROW, tokenId: in_escrow }.abi_encode()),
        (
            ALICE,
            abi::transferFromCall { from: ALICE, to: DELEGATED, tokenId: delegated }.abi_encode(),
        ),
    ];
    let real = game.contracts.game;
    let send = |chain: &mut Chain, from, to, calldata: &[u8]| {
        let receipt = chain.send(Tx::call(from, to, calldata.to_vec()));
        let logs = Vec::from_iter(receipt.logs.into_iter().map(|log| log.data));
        (receipt.status, receipt.output, logs)
    };
    for (step, (from, calldata)) in steps.iter().enumerate() {
        let [mocked, true_one] = [mock, real].map(|to| send(&mut game.chain, *from, to, calldata));
        assert_eq!(mocked, true_one, "step {step}");
    }

    // Alice is now a contract that has minted. The mock draws no second prize, so the tokens that
    // drew them collect first, and its logs differ.
    game.chain.set_code(ALICE, [0]);
    let claim_for = |id| abi::claimForCall { tokenId: id }.abi_encode();
    let claim = |id| abi::claimCall { tokenId: id }.abi_encode();
    let seconds = wins.iter().map(|win| (BOB, claim_for(U256::from(win.secondTokenId)), true));
    for (step, (from, calldata, pays)) in seconds
        .chain([
            (BOB, claim_for(latest), true),
            (ALICE, claim(escaped), true),
            (ALICE, claim(escaped), false),
            (BOB, claim_for(delegated), true),
            (BOB, claim_for(in_escrow), false),
            (ESCROW, claim(in_escrow), true),
        ])
        .enumerate()
    {
        let [mocked, true_one] = [mock, real].map(|to| {
            let balances =
                |chain: &Chain| [ALICE, BOB, ESCROW, DELEGATED].map(|it| chain.balance(it));
            let before = balances(&game.chain);
            let (status, output, _) = send(&mut game.chain, from, to, &calldata);
            let after = balances(&game.chain);
            (status, output, [0, 1, 2, 3].map(|n| after[n] - before[n]))
        });
        assert_eq!(mocked, true_one, "claim {step}");
        assert_eq!((mocked.0 == Status::Success, mocked.2 != [U256::ZERO; 4]), (pays, pays));
    }
}
