//! The call loop.
//!
//! `revm` opens and closes every frame, so it moves ETH and rolls back for both kinds of contract.
//! A frame whose code is a Stylus program is run by a [`Run`] in place of the EVM's interpreter.

use std::{convert::Infallible, marker::PhantomData};

use alloy_primitives::{Address, Bytes};
use dungeon_miners_chain::code;
use revm::{
    context::result::{EVMError, HaltReason},
    handler::{EthFrame, EvmTr, FrameResult, Handler, ItemOrResult, instructions::EthInstructions},
    interpreter::{
        FrameInput, InstructionResult, InterpreterAction, interpreter::EthInterpreter,
        interpreter_action::FrameInit,
    },
};

use crate::{arbos::Precompiles, context::Ctx, profile::Recorder, stylus::Run};

pub(super) type Evm<'a> = revm::context::Evm<
    Ctx<'a>,
    (),
    EthInstructions<EthInterpreter, Ctx<'a>>,
    Precompiles,
    EthFrame,
>;

pub(super) type Error = EVMError<Infallible>;

/// What we keep beside each of `revm`'s open frames.
struct Open {
    /// The account that was entered. A delegate call enters none.
    entered: Option<Address>,
    run: Option<Box<Run>>,
}

pub(super) struct Frames<'a, 'r> {
    open: Vec<Open>,
    recorder: Option<&'r mut Recorder>,
    chain: PhantomData<&'a ()>,
}

impl<'a, 'r> Frames<'a, 'r> {
    pub fn new(recorder: Option<&'r mut Recorder>) -> Self {
        Self { open: Vec::new(), recorder, chain: PhantomData }
    }

    /// Opens a frame, or gives the result of one that needs no code run.
    fn enter(&mut self, evm: &mut Evm<'a>, init: FrameInit) -> Result<Option<FrameResult>, Error> {
        if let Some(recorder) = &mut self.recorder {
            recorder.enter(&init.frame_input);
        }
        let frame = match evm.frame_init(init)? {
            ItemOrResult::Item(frame) => frame,
            ItemOrResult::Result(result) => return Ok(Some(result)),
        };
        let mut open = Open { entered: Some(frame.interpreter.input.target_address), run: None };
        if let FrameInput::Call(call) = &frame.input {
            if call.scheme.is_delegate_call() || call.scheme.is_call_code() {
                open.entered = None;
            }
            if code::is_program(call.known_bytecode.1.original_byte_slice()) {
                let call = call.clone();
                let entries = self.open.iter().chain([&open]);
                let reentrant =
                    entries.filter(|o| o.entered == Some(call.target_address)).count() > 1;
                let profiled = self.recorder.is_some();
                open.run = Some(Box::new(Run::new(&evm.ctx, &call, reentrant, profiled)));
            }
        }
        self.open.push(open);
        Ok(None)
    }

    /// Runs the innermost frame until it calls or ends.
    fn step(&mut self, evm: &mut Evm<'a>) -> Result<ItemOrResult<FrameInit, FrameResult>, Error> {
        let frame = evm.frame_stack.get();
        let mut action = match self.innermost_run() {
            Some(run) => run.proceed(&mut evm.ctx),
            None => {
                let (table, gas) =
                    (evm.instruction.instruction_table(), evm.instruction.gas_table());
                frame.interpreter.run_plain(table, gas, &mut evm.ctx)
            }
        };
        if let (FrameInput::Create(_), InterpreterAction::Return(end)) = (&frame.input, &mut action)
            && end.is_ok()
            && code::has_forbidden_prefix(&end.output)
        {
            end.result = InstructionResult::CreateContractStartingWithEF;
            end.output = Bytes::new();
        }
        let next = frame.process_next_action::<_, Error>(&mut evm.ctx, action)?;
        if next.is_result() {
            evm.frame_stack.pop();
            let run = self.open.pop().and_then(|open| open.run);
            if let (Some(recorder), Some(run)) = (&mut self.recorder, run) {
                recorder.itemise(run.into_charges());
            }
        }
        Ok(next)
    }

    /// Hands a frame's result to its caller, or back if it has none.
    fn leave(&mut self, evm: &mut Evm<'a>, end: FrameResult) -> Result<Option<FrameResult>, Error> {
        if let Some(recorder) = &mut self.recorder {
            recorder.leave(&end);
        }
        if self.open.is_empty() {
            return Ok(Some(end));
        }
        let caller = evm.frame_stack.get();
        match self.innermost_run() {
            Some(run) => {
                caller.interpreter.memory.free_child_context();
                run.receive(end);
            }
            None => caller.return_result::<_, Error>(&mut evm.ctx, end)?,
        }
        Ok(None)
    }

    fn innermost_run(&mut self) -> Option<&mut Run> {
        self.open.last_mut()?.run.as_deref_mut()
    }
}

impl<'a> Handler for Frames<'a, '_> {
    type Evm = Evm<'a>;
    type Error = Error;
    type HaltReason = HaltReason;

    fn run_exec_loop(&mut self, evm: &mut Evm<'a>, first: FrameInit) -> Result<FrameResult, Error> {
        let mut next = ItemOrResult::Item(first);
        loop {
            let end = match next {
                ItemOrResult::Item(init) => self.enter(evm, init)?,
                ItemOrResult::Result(end) => Some(end),
            };
            if let Some(end) = end
                && let Some(last) = self.leave(evm, end)?
            {
                return Ok(last);
            }
            next = self.step(evm)?;
        }
    }

    /// Arbitrum takes no tips, and the base fee is burned here.
    fn reward_beneficiary(&self, _: &mut Evm<'a>, _: &mut FrameResult) -> Result<(), Error> {
        Ok(())
    }
}
