use dungeon_miners_abi::{CLAIM_GAS_MARGIN, gas_limit};
use dungeon_miners_engine::Status;
use dungeon_miners_engine::ledger::OVERDUE_SECONDS;

use super::*;
use Call::{Close, GiveRound, Mint, PayEarlier, Seal};
use GameKind::{Instant, Ordered, Seasons};

const MINT: Goal = Goal::Mint { price: U256::from_limbs([80, 0, 0, 0]), count: 1 };

fn claim(token: Claimant) -> Goal {
    Goal::Claim { token: Claimant { is_own: true, ..token } }
}

fn winner(id: u64, last_round: Option<u64>) -> Claimant {
    Claimant { id, has_money: true, last_round, ..Claimant::default() }
}

#[test]
fn a_mint_behind_200_rounds_seals_first_only_what_would_stop_it() {
    assert_eq!(steps(&facts(Seasons, backlog(200, 3_600)), &MINT), [(Mint, 64)]);
    assert_eq!(steps(&facts(Ordered, backlog(200, 1)), &MINT), [(Mint, 8)]);
    assert_eq!(
        steps(&facts(Ordered, backlog(200, 3_600)), &MINT),
        [vec![(Seal, 1); 192], vec![(Mint, 8)]].concat()
    );
    assert_eq!(
        steps(&facts(Seasons, backlog(200, OVERDUE_SECONDS)), &MINT),
        [(Seal, 64), (Seal, 64), (Seal, 64), (Mint, 8)]
    );
}

#[test]
fn a_mint_carries_what_is_served_and_is_refused_only_if_it_needs_more() {
    for (kind, age, expected) in
        [(Seasons, 3_600, Ok(2)), (Ordered, 1, Ok(2)), (Ordered, 3_600, Err(()))]
    {
        let mut facts = facts(kind, backlog(5, age));
        let round = facts.queue[2].round;
        facts.unserved.push(round);
        let carried = plan(&facts, &MINT).map(|job| job.steps[0].rounds.len());
        assert_eq!(carried, expected.map_err(|()| Refusal::NoRelay { round }));
    }
    assert!(plan(&facts(Seasons, []), &MINT).unwrap().needs_relay);
    assert!(!plan(&facts(Instant, []), &MINT).unwrap().needs_relay);
}

#[test]
fn a_job_needs_its_prices_and_each_steps_fee_and_room_for_the_last_limit() {
    let goal = Goal::Mint { price: U256::from(80), count: 1_000_000 };
    let job = plan(&facts(Instant, []), &goal).unwrap();
    assert_eq!((job.steps.len(), job.transactions()), (2, 1_000_000));
    let Step { gas, gas_margin, .. } = job.steps[0];
    let needed = 1_000_000 * (80 + 2 * gas) + 2 * (gas_limit(gas, gas_margin) - gas);
    let [value, fee, needed] = [80_000_000, 1_000_000 * gas, needed].map(U256::from);
    assert_eq!(job.cost(U256::ONE, U256::from(2)), Cost { value, fee, needed });
}

#[test]
fn a_token_that_holds_nothing_is_refused_whatever_is_unsealed() {
    for kind in [Seasons, Ordered, Instant] {
        let refusal = |status: Status, has_won| {
            let token = Claimant { id: 60, status: status.id(), has_won, ..Claimant::default() };
            plan(&facts(kind, backlog(200, 1)), &claim(token)).unwrap_err()
        };
        for status in [Status::Dead, Status::Exploring, Status::Arriving] {
            assert_eq!(refusal(status, false), Refusal::NoPrize { id: 60, status: status.id() });
        }
        assert_eq!(refusal(Status::Escaped, false), Refusal::AlreadyPaid { id: 60 });
        assert_eq!(refusal(Status::Dead, true), Refusal::AlreadyPaid { id: 60 });
    }
}

#[test]
fn an_unserved_round_is_blamed_only_for_a_token_that_it_could_pay() {
    let mut facts = facts(Seasons, [7, 8]);
    (facts.queue[1].id, facts.season_ends, facts.unserved) = (0, vec![101], vec![8]);
    let refusal = |id, status: Status| {
        plan(&facts, &claim(Claimant { id, status: status.id(), ..Claimant::default() }))
    };
    assert_eq!(refusal(99, Status::Exploring), Err(Refusal::NoRelay { round: 8 }));
    assert_eq!(refusal(56, Status::Dead), Err(Refusal::NoRelay { round: 8 }));
    assert_eq!(refusal(55, Status::Dead), Err(Refusal::NoPrize { id: 55, status: 1 }));
}

#[test]
fn a_claim_carries_only_the_rounds_that_decide_its_money() {
    let (facts, call) = (facts(Seasons, 1..=200), Call::Claim { id: 60 });
    assert_eq!(steps(&facts, &claim(winner(60, Some(5)))), [(call.clone(), 5)]);
    assert_eq!(steps(&facts, &claim(winner(60, Some(65)))), [(Seal, 64), (call.clone(), 1)]);
    let job = plan(&facts, &claim(winner(60, None))).unwrap();
    assert_eq!(
        (&job.steps[..], job.steps[0].gas_margin),
        (&[Step::new(call)][..], CLAIM_GAS_MARGIN)
    );

    let escrowed = Goal::Claim { token: winner(60, Some(65)) };
    assert_eq!(plan(&facts, &escrowed), Err(Refusal::OwnerMustClaim { id: 60 }));
    assert_eq!(plan(&super::facts(Instant, []), &escrowed), Err(Refusal::NotOwner { id: 60 }));
}

#[test]
fn an_ordered_claim_seals_its_escape_and_pays_those_before_it() {
    let goal = claim(Claimant { unpaid_before: vec![9], ..winner(56, None) });
    assert_eq!(
        steps(&facts(Ordered, 1..=5), &goal),
        [(Seal, 1), (Seal, 1), (PayEarlier { id: 9 }, 0), (Call::Claim { id: 56 }, 0)]
    );
}

#[test]
fn a_round_of_over_256_tokens_takes_several_seals_and_a_longer_queue_is_owned_up_to() {
    let seal = Goal::Seal { last_round: None, gives_round: true };
    let mut facts = facts(Seasons, [vec![5; 600], vec![6, NOW + 1, 0]].concat());
    assert_eq!(steps(&facts, &seal), [(Seal, 1), (Seal, 1), (Seal, 2), (GiveRound, 0)]);
    assert!(!plan(&facts, &seal).unwrap().has_more);
    facts.queue.truncate(400);
    facts.is_queue_longer = true;
    assert!(plan(&facts, &seal).unwrap().has_more);
}

#[test]
fn a_close_needs_no_relay_and_resumes_with_its_finale() {
    let (close, whole) = (Goal::Close { plays_finale: false }, Goal::Close { plays_finale: true });
    let mut facts = facts(Seasons, backlog(2, OVERDUE_SECONDS));
    assert_eq!(plan(&facts, &whole), Err(Refusal::EmptySeason));
    facts.closes_at = Some(NOW + 1);
    assert_eq!(plan(&facts, &whole), Err(Refusal::TooEarly { allowed_at: NOW + 1 }));
    facts.closes_at = Some(NOW);
    assert_eq!(steps(&facts, &whole), [(Seal, 2), (Close, 0), (Seal, 1)]);
    facts.unserved.push(facts.queue[0].round);
    assert_eq!(steps(&facts, &close), [(Close, 0)]);

    facts.queue.push(Queued { round: 0, id: 0 });
    (facts.closes_at, facts.season_ends, facts.unserved) = (None, vec![102], vec![]);
    assert_eq!(steps(&facts, &whole), [(Seal, 2), (GiveRound, 0), (Seal, 1)]);
    (facts.queue, facts.sealed) = (vec![], 102);
    assert_eq!(steps(&facts, &Goal::Finale { season: 1 }), []);
    assert_eq!(plan(&facts, &Goal::Finale { season: 2 }), Err(Refusal::EmptySeason));
}

#[test]
fn a_game_that_is_shut_down_takes_only_claims() {
    let facts = Facts { is_shut_down: true, ..facts(Seasons, 1..=5) };
    assert_eq!(plan(&facts, &MINT), Err(Refusal::ShutDown));
    assert_eq!(steps(&facts, &claim(winner(103, None))), [(Call::Claim { id: 103 }, 0)]);
}

#[test]
fn only_a_mint_or_a_seal_gives_up_on_a_round_that_a_relay_may_be_late_with() {
    let schedule = Schedule { genesis: 1, period: std::num::NonZeroU32::MIN };
    let due = |goal: Goal| NOW - goal.last_due_round(schedule, NOW);
    assert_eq!(due(Goal::Mint { price: U256::ONE, count: 1 }), 0);
    assert_eq!(due(Goal::Seal { last_round: None, gives_round: true }), 0);
    assert_eq!(due(Goal::Finale { season: 1 }), crate::relays::RELAY_LAG_SECONDS);
}

#[test]
fn each_step_pays_what_a_transfer_of_the_average_size_pays_for_its_data() {
    let with_rounds = |count| plan(&facts(Seasons, backlog(count, 1)), &MINT).unwrap();
    let (plain, mut loaded) = (with_rounds(0), with_rounds(64));
    let sample = loaded.sample_calldata();
    assert!(sample.len() > plain.sample_calldata().len() + 64 * 96 && !sample.contains(&0));
    let (gas, own) = (loaded.steps[0].gas, 21_000 + 16 * sample.len() as u64);
    for (estimate, added) in [(0, 0), (own, 0), (own + 700, 700)] {
        loaded.add_l1_gas(estimate);
        assert_eq!(loaded.steps[0].gas, gas + added);
    }
}
