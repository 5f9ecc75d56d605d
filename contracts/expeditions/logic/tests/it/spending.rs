//! Upgrades, and the lottery.

use dungeon_miners_expansions::expedition::{Asset, Outfit, Prize, Rarity, Relic};

use crate::support::*;

pub fn wins_upgrade(roll: &[u8; 32]) -> bool {
    matches!(Prize::draw(Outfit::NEW, roll), Prize::Upgrade(_))
}

fn short(id: u64, balance: u64, needed: u64) -> ERC1155InsufficientBalance {
    let (balance, needed) = (uint(balance), uint(needed));
    ERC1155InsufficientBalance { sender: ALICE, balance, needed, tokenId: uint(id) }
}

#[test]
fn each_upgrade_burns_exactly_its_cost() {
    for asset in Asset::ALL {
        let (mut contract, mut left) = (holding([100_000; 5]), [100_000; 5]);
        for rarity in [Rarity::Rare, Rarity::Legendary] {
            let (cost, asset, rarity) = (asset.cost(rarity).unwrap().0, asset.id(), rarity.id());
            assert_eq!(contract.upgrade_cost(asset, rarity), Ok(cost));
            contract.upgrade(DEAD, asset, rarity).unwrap();
            left.iter_mut().zip(cost).for_each(|(left, cost)| *left -= u64::from(cost));
            assert_eq!(contract.holdings(ALICE), left);
            assert_eq!(
                contract.take_events()[1..],
                [event(Upgraded { tokenId: DEAD, asset, rarity })]
            );

            let mut expected = Expedition::default();
            expected.rarities[usize::from(asset)] = rarity;
            assert_eq!(contract.get_expedition(DEAD), Ok(expected));
        }
    }
}

#[test]
fn a_cost_in_one_resource_burns_singly_and_any_other_in_a_batch() {
    let mut contract = holding([2_000; 5]);
    contract.upgrade(DEAD, 2, 1).unwrap();
    assert_eq!(contract.take_events()[0], single(ALICE, NOBODY, 1, 600));
    contract.upgrade(DEAD, 0, 1).unwrap();
    assert_eq!(contract.take_events()[0], batch(ALICE, NOBODY, &[0, 1, 2], &[1_200, 900, 150]));
}

#[test]
fn an_upgrade_must_exist_be_the_next_and_be_paid_for() {
    let mut contract = holding([1_499, 0, 0, 0, 0]);
    assert_eq!(contract.upgrade(DEAD, 4, 1), reverted(InvalidAsset { asset: 4 }));
    for rarity in [0, 3] {
        assert_eq!(contract.upgrade(DEAD, 1, rarity), reverted(InvalidRarity { rarity }));
        assert_eq!(contract.upgrade_cost(1, rarity), reverted(InvalidRarity { rarity }));
    }
    let wrong =
        |current, wanted| reverted(WrongRarity { tokenId: DEAD, asset: 1, current, wanted });
    assert_eq!(contract.upgrade(DEAD, 1, 2), wrong(0, 2));
    assert_eq!((contract.upgrade(DEAD, 1, 1), contract.upgrade(DEAD, 1, 1)), (Ok(()), wrong(1, 1)));
    assert_eq!(contract.upgrade(ESCAPED, 1, 1), reverted(short(0, 749, 750)));
}

#[test]
fn each_draw_burns_a_ticket_and_takes_the_next_number() {
    let mut contract = holding([0, 0, 0, 0, 2]);
    for (id, number) in [(DEAD, 1), (ESCAPED, 2)] {
        contract.draw(id).unwrap();
        let started = event(DrawStarted { tokenId: id, number });
        assert_eq!(contract.take_events(), [single(ALICE, NOBODY, TICKET, 1), started]);
        let open = Expedition { action: 2, round: FIRST_ROUND, ..Expedition::default() };
        assert_eq!(contract.get_expedition(id), Ok(open));
        let awaiting = AwaitingRound { tokenId: id, round: FIRST_ROUND };
        assert_eq!(contract.collect_with(id, Bytes::new()), reverted(awaiting));
    }
    assert_eq!(constructed().draw(DEAD), reverted(short(TICKET, 0, 1)));
}

#[test]
fn a_relic_bears_the_number_of_its_draw() {
    let mut contract = holding([0, 0, 0, 0, 6]);
    for (relic, id) in Relic::ALL.into_iter().zip([100, 201, 302, 403, 504, 605]) {
        contract.draw(DEAD).unwrap();
        contract.steer(DEAD, |roll| Prize::draw(Outfit::NEW, roll) == Prize::Relic(relic));
        contract.settle(0);
        contract.collect_with(DEAD, SIGNATURE).unwrap();
        let won = collected(ALICE, Outcome { kind: 2, id, amount: 1, ticket: false });
        assert_eq!(contract.take_events(), [won, single(NOBODY, ALICE, id, 1)]);
    }
}

#[test]
fn free_upgrades_go_to_the_humblest_asset_until_none_is_left() {
    let mut contract = holding([0, 0, 0, 0, 9]);
    for (asset, rarity) in [1, 2].into_iter().flat_map(|rarity| (0..4).map(move |id| (id, rarity)))
    {
        contract.draw(DEAD).unwrap();
        contract.steer(DEAD, wins_upgrade);
        contract.settle(0);
        contract.collect_with(DEAD, SIGNATURE).unwrap();
        let won = Outcome { kind: 3, id: asset.into(), amount: rarity.into(), ticket: false };
        let upgraded = event(Upgraded { tokenId: DEAD, asset, rarity });
        assert_eq!(contract.take_events(), [collected(ALICE, won), upgraded]);
    }
    let topmost = WrongRarity { tokenId: DEAD, asset: 3, current: 2, wanted: 2 };
    assert_eq!(contract.upgrade(DEAD, 3, 2), reverted(topmost));
    contract.draw(DEAD).unwrap();
    contract.steer(DEAD, wins_upgrade);
    contract.settle(0);
    assert_eq!(contract.outcome_with(DEAD, SIGNATURE).unwrap().kind, 2);
}
