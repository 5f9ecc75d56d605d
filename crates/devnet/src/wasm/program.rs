//! A compiled program.

use std::sync::{Arc, OnceLock};

use alloy_primitives::{B256, keccak256};
use dungeon_miners_chain::{ProgramError, code};
use wasmi::{CompilationMode, Config, Engine, Extern, Instance, Module, Store};

use super::{
    hostio::{Hostio, Request},
    instrument::instrument,
    prices::{Costs, STACK_WORDS},
    survey::Survey,
};
use crate::memo::Memo;

pub(crate) struct Program {
    /// The hash of its WASM.
    pub id: B256,
    pub wasm: Vec<u8>,
    pub costs: Costs,
    pub imports: Vec<Hostio>,
    pub functions: usize,
    module: Module,
    profiled: OnceLock<Result<Module, ProgramError>>,
}

impl Program {
    /// Compiles a brotli stream, once in a process however many chains activate it.
    pub fn load(stream: &[u8]) -> Result<Arc<Self>, ProgramError> {
        static PROGRAMS: Memo<Result<Arc<Program>, ProgramError>> = Memo::new();
        PROGRAMS.get(stream, || Self::new(code::decompress(stream)?).map(Arc::new))
    }

    pub fn new(wasm: Vec<u8>) -> Result<Self, ProgramError> {
        let survey = Survey::of(&wasm)?;
        let costs = Costs::of(&survey);
        ProgramError::limit("gas of init cost", costs.init, u16::MAX.into())?;
        ProgramError::limit("gas of cached cost", costs.cached, u16::MAX.into())?;
        let module = compile(&survey, false)?;
        let (functions, imports) = (survey.functions.len(), survey.imports);
        let (id, profiled) = (keccak256(&wasm), OnceLock::new());
        let program = Self { id, wasm, costs, imports, functions, module, profiled };
        // Finds segments that lie outside their memory or table.
        program.instantiate(false)?;
        Ok(program)
    }

    pub fn instantiate(
        &self,
        profiled: bool,
    ) -> Result<(Store<Option<Request>>, Instance), ProgramError> {
        let module = if profiled {
            let module = self.profiled.get_or_init(|| compile(&Survey::of(&self.wasm)?, true));
            module.as_ref().map_err(Clone::clone)?
        } else {
            &self.module
        };
        let mut store = Store::new(module.engine(), None);
        let imports: Vec<Extern> =
            self.imports.iter().map(|hostio| hostio.define(&mut store).into()).collect();
        let instance = Instance::new(&mut store, module, &imports).map_err(invalid)?;
        Ok((store, instance))
    }
}

/// Each module has an engine of its own, since an engine never frees code.
fn compile(survey: &Survey<'_>, profiled: bool) -> Result<Module, ProgramError> {
    let mut config = Config::default();
    config.compilation_mode(CompilationMode::Eager);
    // Out of reach: every frame takes more than one of Stylus's words.
    config.set_max_recursion_depth(STACK_WORDS as usize).set_max_stack_height(64 << 20);
    Module::new(&Engine::new(&config), instrument(survey, profiled)?).map_err(invalid)
}

fn invalid(error: wasmi::Error) -> ProgramError {
    ProgramError::Invalid(error.to_string())
}
