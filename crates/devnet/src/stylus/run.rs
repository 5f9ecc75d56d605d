//! One call of a program, from its entry fee to its result.

use std::sync::Arc;

use alloy_primitives::{B256, Bytes};
use revm::{
    handler::FrameResult,
    interpreter::{CallInputs, Gas, InstructionResult, InterpreterAction, InterpreterResult},
};
use wasmi::{Global, Instance, Memory, ResumableCall, ResumableCallHostTrap, Store, Val};

use super::host::{Frame, Host, Served, Stop};
use crate::{
    arbos,
    context::{Ctx, halt},
    gas::INK_PER_GAS,
    profile::{Bill, Charge, Part, function_names},
    wasm::{
        ENTRYPOINT, INK_LEFT, MEMORY, Program, Request, STACK_LEFT, counter_names, output_floor_gas,
    },
};

pub(crate) struct Run {
    code_hash: B256,
    gas_limit: u64,
    args_length: usize,
    pages_before: u64,
    frame: Frame,
    bill: Bill,
    machine: Option<Machine>,
    /// The result of the frame that it waits for.
    received: Option<FrameResult>,
}

/// A program's instance, paused at a hostio.
struct Machine {
    program: Arc<Program>,
    store: Store<Option<Request>>,
    instance: Instance,
    memory: Memory,
    ink: Global,
    paused: Option<ResumableCallHostTrap>,
}

impl Run {
    pub fn new(ctx: &Ctx<'_>, call: &CallInputs, reentrant: bool, profiled: bool) -> Self {
        Self {
            code_hash: call.known_bytecode.0,
            gas_limit: call.gas_limit,
            args_length: call.input.len(),
            pages_before: ctx.chain.pages.open,
            frame: Frame::new(call, call.input.bytes(ctx), reentrant),
            bill: Bill::new(profiled),
            machine: None,
            received: None,
        }
    }

    /// Runs until the program calls another contract or ends.
    pub fn proceed(&mut self, ctx: &mut Ctx<'_>) -> InterpreterAction {
        let stop = match self.machine.take() {
            Some(machine) => self.drive(ctx, machine),
            None => match arbos::active_program(ctx, self.code_hash) {
                Err(inactive) => return self.fail(halt(ctx, inactive.to_string())),
                Ok(active) => match self.enter(ctx, active.program) {
                    Ok(machine) => self.drive(ctx, machine),
                    Err(stop) => stop,
                },
            },
        };
        if let Stop::Call(input) = stop {
            return InterpreterAction::NewFrame(input);
        }
        ctx.chain.pages.open = self.pages_before;
        let output = std::mem::take(&mut self.frame.output);
        match stop {
            Stop::Exit(0) => self.end(InstructionResult::Return, output),
            Stop::Exit(_) => self.end(InstructionResult::Revert, output),
            Stop::Trap => self.end(InstructionResult::Revert, Bytes::new()),
            Stop::OutOfStack => self.fail(InstructionResult::StackOverflow),
            Stop::OutOfInk | Stop::Call(_) => self.fail(InstructionResult::OutOfGas),
        }
    }

    pub fn receive(&mut self, end: FrameResult) {
        self.received = Some(end);
    }

    /// What a profiled run has paid for.
    pub fn into_charges(mut self) -> Vec<Charge> {
        if let Some(machine) = &self.machine {
            let names = function_names(&machine.program.wasm);
            for own in 0..machine.program.functions {
                let [ink, calls] = counter_names(own).map(|name| machine.global(&name) as u64);
                let index = (machine.program.imports.len() + own) as u32;
                self.bill.add_function(index, names.get(&index), calls, ink);
            }
        }
        self.bill.into_charges()
    }

    fn enter(&mut self, ctx: &mut Ctx<'_>, program: Arc<Program>) -> Served<Machine> {
        let costs = program.costs;
        let is_cached =
            arbos::is_cached(ctx, self.code_hash) || ctx.chain.recent.visit(self.code_hash);
        let entry = if is_cached { "cached" } else { "uncached" };
        for (part, name, gas) in [
            (Part::Entry, entry, costs.entry_gas(is_cached)),
            (Part::Memory, "initial pages", ctx.chain.pages.price(costs.pages)),
        ] {
            self.frame.buy_gas(gas)?;
            self.bill.add(part, name, gas * INK_PER_GAS);
        }
        ctx.chain.pages.add(costs.pages);

        let (store, instance) = program.instantiate(self.bill.is_kept()).map_err(|_| Stop::Trap)?;
        let memory = instance.get_memory(&store, MEMORY).expect("the meter exports it");
        let ink = instance.get_global(&store, INK_LEFT).expect("the meter exports it");
        Ok(Machine { program, store, instance, memory, ink, paused: None })
    }

    fn drive(&mut self, ctx: &mut Ctx<'_>, mut machine: Machine) -> Stop {
        let stop = loop {
            if let Err(stop) = self.advance(ctx, &mut machine) {
                break stop;
            }
        };
        self.machine = Some(machine);
        stop
    }

    /// Serves the hostio that the program waits for, if any, and runs it to its next.
    fn advance(&mut self, ctx: &mut Ctx<'_>, machine: &mut Machine) -> Served<()> {
        let mut input = Some(Val::I32(self.args_length as i32));
        if let Some(request) = *machine.store.data() {
            let memory = machine.memory.data_mut(&mut machine.store);
            input = request.hostio.result(self.serve(ctx, memory, request)?);
        }
        machine.run(&mut self.frame.ink, input.as_slice())
    }

    fn serve(&mut self, ctx: &mut Ctx<'_>, memory: &mut [u8], request: Request) -> Served {
        let before = self.frame.ink;
        let mut host = Host { ctx, frame: &mut self.frame, memory };
        if let Some(end) = self.received.take() {
            return host.finish_call(request, end);
        }
        let served = host.serve(request);
        self.bill.add(request.hostio.part(), request.hostio.name(), before - self.frame.ink);
        served
    }

    fn end(&mut self, result: InstructionResult, output: Bytes) -> InterpreterAction {
        let Some(most_left) = self.gas_limit.checked_sub(output_floor_gas(output.len())) else {
            return self.fail(InstructionResult::OutOfGas);
        };
        let mut gas = Gas::new(self.gas_limit);
        gas.set_remaining(self.frame.gas_left().min(most_left));
        gas.record_refund(self.frame.refund);
        self.bill.add(Part::Unspent, "rounding", self.frame.ink - gas.remaining() * INK_PER_GAS);
        InterpreterAction::Return(InterpreterResult::new(result, output, gas))
    }

    fn fail(&self, result: InstructionResult) -> InterpreterAction {
        let gas = Gas::new_spent_with_reservoir(self.gas_limit, 0);
        InterpreterAction::Return(InterpreterResult::new(result, Bytes::new(), gas))
    }
}

impl Machine {
    /// Starts or resumes the program. `Ok` means that it has paused at a hostio.
    fn run(&mut self, ink: &mut u64, input: &[Val]) -> Served<()> {
        self.ink.set(&mut self.store, Val::I64(*ink as i64)).expect("the meter's global is an i64");
        let mut status = [Val::I32(0)];
        let result = match self.paused.take() {
            Some(paused) => paused.resume(&mut self.store, input, &mut status),
            None => {
                let entry = self.instance.get_func(&self.store, ENTRYPOINT);
                entry.expect("the meter exports it").call_resumable(
                    &mut self.store,
                    input,
                    &mut status,
                )
            }
        };
        let left = self.ink.get(&self.store).i64().and_then(|left| u64::try_from(left).ok());
        *ink = left.unwrap_or(0);
        match result {
            Ok(ResumableCall::HostTrap(paused)) => {
                self.paused = Some(paused);
                Ok(())
            }
            Ok(_) => Err(Stop::Exit(status[0].i32().map_or(1, i32::cast_unsigned))),
            Err(_) if left.is_none() => Err(Stop::OutOfInk),
            Err(_) if self.global(STACK_LEFT) <= 0 => Err(Stop::OutOfStack),
            Err(_) => Err(Stop::Trap),
        }
    }

    fn global(&self, name: &str) -> i64 {
        let global = self.instance.get_global(&self.store, name);
        global.and_then(|global| global.get(&self.store).i64()).expect("the meter exports it")
    }
}
