//! Deploying the programs that this crate carries.
//!
//! Every address comes from CREATE2, and so is known beforehand. A step is done if its address has
//! code, whoever sent it and whenever. Each is a plain call, which a Safe can make too.

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_chain::ArbWasm::activateProgramCall;
use dungeon_miners_chain::deployer::{deploy_call, salted_address, through_factory};
use dungeon_miners_chain::{ARB_WASM, CREATE2_FACTORY, STYLUS_DEPLOYER, code};
use dungeon_miners_programs::{GAME, Program};

use super::{DeployError, Plan, Result};
use crate::node::request_with;
use crate::{Node, Notice, Sender, Sent};

/// Games with the same settings differ by a salt, from 1 to this.
pub(crate) const MAX_SALT: u64 = 256;

/// One transaction of a launch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Such as `game`, or `game fragment 1`.
    pub name: String,
    /// The contract that it calls.
    pub to: Address,
    /// The calldata.
    pub input: Bytes,
    /// Where its code will be.
    pub address: Address,
    pub(super) program: &'static Program,
    pub(super) code: Bytes,
    /// Where a program's fragments will be, and their code.
    pub(super) fragments: Vec<(Address, Bytes)>,
}

impl Step {
    /// Whether it only puts code on the chain, as a fragment's does.
    pub(super) fn is_upload(&self) -> bool {
        self.to == CREATE2_FACTORY
    }
}

/// Every transaction that carries out a plan.
#[derive(Clone, Debug)]
pub struct Launch {
    plan: Plan,
    steps: Vec<Step>,
    salt: u64,
}

/// A program's fragments, and the code that lists them or holds it whole.
type Packed = (Vec<Step>, Vec<u8>);

impl Launch {
    /// Carries on with the game at `earlier` if the plan leads there, and otherwise takes the first
    /// salt that leads to a new one.
    pub async fn new(plan: &Plan, node: &Node, earlier: Option<(u64, Address)>) -> Result<Self> {
        if node.code(CREATE2_FACTORY).await?.is_empty() {
            return Err(DeployError::NoFactory);
        }
        let packed = pack_all(plan, &[]);
        if let Some((salt, game)) = earlier
            && let launch = Self::of(plan, &packed, salt)
            && launch.game() == game
        {
            return Ok(launch);
        }
        for salt in 1..=MAX_SALT {
            let launch = Self::of(plan, &packed, salt);
            if plan.address(&GAME).is_some() || node.code(launch.game()).await?.is_empty() {
                return Ok(launch);
            }
        }
        Err(DeployError::NoSaltLeft)
    }

    /// Steps like cargo-stylus's, whose programs have a section that makes each new to the chain.
    pub(super) fn like_cargo_stylus(plan: &Plan) -> Self {
        let section =
            [&[0, 45, 12], &b"project_hash"[..], &fastrand::u128(..).to_be_bytes(), &[0; 16]];
        Self::of(plan, &pack_all(plan, &section.concat()), 1)
    }

    fn of(plan: &Plan, packed: &[Packed], salt: u64) -> Self {
        let (mut plan, mut steps) = (plan.clone(), Vec::new());
        for (program, (fragments, code)) in plan.missing().into_iter().zip(packed) {
            // Only the game has a state that two launches must not share.
            let own_salt = if program.name == GAME.name { salt } else { 1 };
            let call = deploy_call(code, plan.arguments(program).as_deref(), own_salt);
            let address = salted_address(&call);
            plan.reuse(program, address);
            steps.extend(fragments.iter().cloned());
            steps.push(Step {
                name: program.name.to_owned(),
                to: STYLUS_DEPLOYER,
                input: call.abi_encode().into(),
                address,
                program,
                code: code.clone().into(),
                fragments: fragments.iter().map(|step| (step.address, step.code.clone())).collect(),
            });
        }
        Self { plan, steps, salt }
    }

    /// The plan, with the address of every program.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where the game is, or will be.
    pub fn game(&self) -> Address {
        self.plan.address(&GAME).expect("every plan has a game")
    }

    /// What sets this game apart from others with its settings.
    pub fn salt(&self) -> u64 {
        self.salt
    }

    /// All its steps, done or not.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The steps that are still to take. A program that is there but has stopped needs an activation.
    pub async fn remaining(&self, node: &Node) -> Result<Vec<Step>> {
        let mut remaining = Vec::new();
        for step in &self.steps {
            if is_done(node, step).await? {
                continue;
            }
            let mut step = step.clone();
            if !node.code(step.address).await?.is_empty() {
                let call = activateProgramCall { program: step.address };
                (step.to, step.input) = (ARB_WASM, call.abi_encode().into());
                step.name += " activation";
            }
            remaining.push(step);
        }
        Ok(remaining)
    }

    /// Takes a step, and reads a program back. `None` if somebody else was first.
    pub async fn take(&self, step: &Step, sender: &Sender) -> Result<Option<Sent>> {
        let (node, program) = (sender.node(), step.program.name);
        // The fee moves with demand, and what is not needed comes back.
        let fee = step.activation(node).await?.map_or(U256::ZERO, |(fee, _)| fee);
        let request = request_with(step.to, step.input.to_vec()).value(fee + fee / U256::from(5));
        let sent = match sender.submit(None, request, 0).await {
            Ok(sent) => Some(sent),
            Err(_) if is_done(node, step).await.unwrap_or(false) => None,
            Err(error) => return Err(error.into()),
        };
        if !step.is_upload() {
            self.plan.read_back(node, step.program, step.address).await?;
            if let Some(&Sent { transaction, .. }) = sent.as_ref() {
                node.notify(Notice::Deployed { program, address: step.address, transaction });
            }
        }
        Ok(sent)
    }
}

async fn is_done(node: &Node, step: &Step) -> Result<bool> {
    let is_there = !node.code(step.address).await?.is_empty();
    Ok(is_there && (step.is_upload() || node.life_of(step.address).await?.seconds_left().is_some()))
}

/// Compression is the slow part, so each program has a thread.
fn pack_all(plan: &Plan, appendix: &[u8]) -> Vec<Packed> {
    std::thread::scope(|threads| {
        let start = |program: &'static Program| {
            threads.spawn(move || pack(program, &[program.wasm, appendix].concat()))
        };
        let packing: Vec<_> = plan.missing().into_iter().map(start).collect();
        packing.into_iter().map(|thread| thread.join().expect("packing does not panic")).collect()
    })
}

fn pack(program: &'static Program, wasm: &[u8]) -> Packed {
    let stream = code::compress(wasm).expect("the tests deploy every program");
    let fragments = code::fragments(&stream).expect("the tests deploy every program");
    let step = |(code, number): (Vec<u8>, u8)| {
        let (input, address) = through_factory(&code);
        let name = format!("{} fragment {number}", program.name);
        let (input, code, fragments) = (input.into(), code.into(), Vec::new());
        Step { name, to: CREATE2_FACTORY, input, address, program, code, fragments }
    };
    let steps: Vec<_> = fragments.into_iter().zip(1..).map(step).collect();
    let addresses: Vec<_> = steps.iter().map(|step| step.address).collect();
    let code =
        if steps.is_empty() { code::whole(&stream) } else { code::root(wasm.len(), &addresses) };
    (steps, code)
}
