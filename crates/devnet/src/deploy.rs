//! Deploying a program with the same transactions as `cargo stylus deploy`.

use alloy_primitives::{Address, Bytes};
use alloy_sol_types::{SolCall, SolError};
use dungeon_miners_chain::{
    ARB_WASM, ArbWasm, ProgramError, STYLUS_DEPLOYER,
    StylusDeployer::{ContractInitializationError, deployCall},
    code,
    deployer::{deploy_call, init_code},
};

use crate::{
    chain::Chain,
    memo::Memo,
    tx::{Receipt, Tx},
    wasm::Program,
};

/// Why a program was not deployed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeployError {
    /// The chain would not activate this WASM. Nothing was sent.
    #[error(transparent)]
    Program(#[from] ProgramError),
    /// A transaction failed. If the constructor reverted, the output is what it reverted with.
    #[error("the deployment failed: {} (output {})", .0.status, .0.output)]
    Failed(Box<Receipt>),
}

/// A program's size, and what it costs to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The length of its WASM.
    pub wasm_bytes: usize,
    /// Its length in brotli. `cargo stylus` has another encoder, which may differ by a few bytes.
    pub compressed_bytes: usize,
    /// How many fragments it needs: 0 if it fits one account.
    pub fragments: usize,
    /// The part of the entry gas that the cache saves, less the fixed 8,832.
    pub init_cost: u64,
    /// The part of the entry gas that is always paid, less the fixed 352.
    pub cached_cost: u64,
    /// The gas to enter it.
    pub entry_gas: u64,
    /// The gas to enter it again in the same block.
    pub cached_entry_gas: u64,
    /// The 64 KiB pages that it starts with.
    pub pages: u64,
    /// An estimate of the instructions in its longest function once metered. Stylus allows 65,536.
    pub longest_function: u64,
}

impl Figures {
    /// Measures a program.
    ///
    /// # Errors
    ///
    /// If the chain would not activate it.
    pub fn of(wasm: &[u8]) -> Result<Self, ProgramError> {
        let stream = code::compress(wasm)?;
        let costs = Program::load(&stream)?.costs;
        Ok(Self {
            wasm_bytes: wasm.len(),
            compressed_bytes: stream.len(),
            fragments: code::fragments(&stream)?.len(),
            init_cost: costs.init,
            cached_cost: costs.cached,
            entry_gas: costs.entry_gas(false),
            cached_entry_gas: costs.entry_gas(true),
            pages: costs.pages,
            longest_function: costs.longest_function,
        })
    }
}

impl Chain {
    /// Deploys, activates and constructs a program in one transaction through
    /// [`STYLUS_DEPLOYER`], after one for each fragment. `from` pays the data fee and no gas.
    ///
    /// `constructor_args` are ABI-encoded, without a selector. With `None` no constructor is called.
    ///
    /// # Errors
    ///
    /// If the chain would not activate the WASM, or a transaction fails.
    pub fn deploy(
        &mut self,
        from: Address,
        wasm: &[u8],
        constructor_args: Option<&[u8]>,
    ) -> Result<Address, DeployError> {
        let stream = compress(wasm)?;
        Program::load(&stream)?;
        let mut fragments = Vec::new();
        for fragment in code::fragments(&stream)? {
            fragments.extend(self.send_step(Tx::create(from, init_code(&fragment)))?.created);
        }
        let code = match fragments[..] {
            [] => code::whole(&stream),
            _ => code::root(wasm.len(), &fragments),
        };
        let call = deploy_call(&code, constructor_args, 0);
        let receipt = self.send_step(self.with_data_fee(from, STYLUS_DEPLOYER, &call))?;
        deployCall::abi_decode_returns(&receipt.output)
            .map_err(|_| DeployError::Failed(Box::new(receipt)))
    }

    /// Activates a program, or reactivates one that has stopped. `from` pays the data fee.
    pub fn activate(&mut self, from: Address, program: Address) -> Receipt {
        self.send(self.with_data_fee(from, ARB_WASM, &ArbWasm::activateProgramCall { program }))
    }

    /// Offers all that `from` has, since what the fee doesn't take comes back.
    fn with_data_fee(&self, from: Address, to: Address, call: &impl SolCall) -> Tx {
        Tx::call(from, to, call.abi_encode()).value(self.balance(from))
    }

    fn send_step(&mut self, tx: Tx) -> Result<Receipt, DeployError> {
        let mut receipt = self.send(tx);
        if receipt.is_success() {
            return Ok(receipt);
        }
        if let Ok(wrapped) = ContractInitializationError::abi_decode(&receipt.output) {
            receipt.output = wrapped.data;
        }
        Err(DeployError::Failed(Box::new(receipt)))
    }
}

fn compress(wasm: &[u8]) -> Result<Bytes, ProgramError> {
    static STREAMS: Memo<Result<Bytes, ProgramError>> = Memo::new();
    STREAMS.get(wasm, || code::compress_quickly(wasm).map(Bytes::from))
}
