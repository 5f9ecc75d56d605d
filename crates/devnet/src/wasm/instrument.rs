//! Rewrites a module so that it counts its own ink and stack.
//!
//! Both are globals that count down, and the module traps when one runs out. A module made for
//! profiling also counts each function's ink and calls.

use dungeon_miners_chain::ProgramError;
use wasm_encoder::{
    BlockType, CodeSection, ConstExpr, ExportKind, ExportSection, GlobalSection, GlobalType,
    InstructionSink, Module, RawSection, SectionId, ValType,
};
use wasmparser::{BinaryReader, GlobalSectionReader};

use super::{
    opcodes::BULK_BYTE_INK,
    prices::STACK_WORDS,
    survey::{Function, Hook, Survey},
};

pub(crate) const ENTRYPOINT: &str = "entrypoint";
pub(crate) const MEMORY: &str = "memory";
/// Negative once the ink has run out.
pub(crate) const INK_LEFT: &str = "ink";
/// Zero or less once the stack has.
pub(crate) const STACK_LEFT: &str = "stack";

/// The exports that hold a function's ink and calls.
pub(crate) fn counter_names(function: usize) -> [String; 2] {
    [format!("ink {function}"), format!("calls {function}")]
}

pub(super) fn instrument(survey: &Survey<'_>, profiled: bool) -> Result<Vec<u8>, ProgramError> {
    let mut globals = own_globals(survey)?;
    let mut exports = ExportSection::new();
    exports.export(ENTRYPOINT, ExportKind::Func, survey.entrypoint);
    exports.export(MEMORY, ExportKind::Memory, 0);
    let mut add_global = |name: &str, value: i64| {
        let ty = GlobalType { val_type: ValType::I64, mutable: true, shared: false };
        exports.export(name, ExportKind::Global, globals.len());
        globals.global(ty, &ConstExpr::i64_const(value)).len() - 1
    };
    let (ink, stack) = (add_global(INK_LEFT, 0), add_global(STACK_LEFT, STACK_WORDS.into()));

    let mut code = CodeSection::new();
    for (index, function) in survey.functions.iter().enumerate() {
        let counters = profiled.then(|| counter_names(index).map(|name| add_global(&name, 0)));
        let operand = function.params + function.locals.iter().map(|(count, _)| count).sum::<u32>();
        let meter = Meter { ink, stack, counters, operand, left: operand + 1 };
        code.function(&meter.rewrite(survey, function));
    }

    let mut module = Module::new();
    for (id, range) in survey.sections.iter().cloned() {
        if id == SectionId::Export as u8 {
            module.section(&globals).section(&exports);
        } else if id == SectionId::Code as u8 {
            module.section(&code);
        } else if id != SectionId::Global as u8 {
            module.section(&RawSection { id, data: &survey.wasm[range] });
        }
    }
    Ok(module.finish())
}

fn own_globals(survey: &Survey<'_>) -> Result<GlobalSection, ProgramError> {
    let mut globals = GlobalSection::new();
    for (_, range) in survey.sections.iter().filter(|(id, _)| *id == SectionId::Global as u8) {
        let reader = BinaryReader::new(&survey.wasm[range.clone()], range.start);
        for global in GlobalSectionReader::new(reader)?.into_iter_with_offsets() {
            let (start, global) = global?;
            globals.raw(&survey.wasm[start..global.init_expr.get_binary_reader().range().end]);
        }
    }
    Ok(globals)
}

/// The indices of the globals and the two added locals that one function's hooks use.
struct Meter {
    ink: u32,
    stack: u32,
    counters: Option<[u32; 2]>,
    operand: u32,
    left: u32,
}

impl Meter {
    fn rewrite(&self, survey: &Survey<'_>, function: &Function) -> wasm_encoder::Function {
        let locals = function.locals.iter().map(|&(count, ty)| (count, value_type(ty)));
        let locals: Vec<_> = locals.chain([(1, ValType::I32), (1, ValType::I64)]).collect();
        let mut body = wasm_encoder::Function::new(locals);
        let frame = i64::from(function.frame_words);
        self.spend(&mut body.instructions(), self.stack, 1, &|code| code.i64_const(frame));
        if let Some([_, calls]) = self.counters {
            add(&mut body.instructions(), calls, &|code| code.i64_const(1));
        }

        let mut copied = function.code.start;
        for &(offset, hook) in &function.hooks {
            body.raw(survey.wasm[copied..offset].iter().copied());
            copied = offset;
            let code = &mut body.instructions();
            match hook {
                Hook::Piece { ink } => self.buy(code, &|code| code.i64_const(ink as i64)),
                Hook::Bulk => {
                    code.local_tee(self.operand);
                    self.buy(code, &|code| {
                        let bytes = code.local_get(self.operand).i64_extend_i32_u();
                        bytes.i64_const(BULK_BYTE_INK as i64).i64_mul()
                    });
                }
                Hook::Grow => {
                    let pay = survey.pay_for_memory().expect("the survey requires it");
                    code.local_tee(self.operand).local_get(self.operand).call(pay);
                }
                Hook::Return => add(code, self.stack, &|code| code.i64_const(frame)),
            }
        }
        body.raw(survey.wasm[copied..function.code.end].iter().copied());
        body
    }

    fn buy(&self, code: &mut InstructionSink<'_>, ink: Amount<'_>) {
        self.spend(code, self.ink, 0, ink);
        if let Some([spent, _]) = self.counters {
            add(code, spent, ink);
        }
    }

    /// Takes `amount` from a global, and traps if less than `least` is left.
    fn spend(&self, code: &mut InstructionSink<'_>, global: u32, least: i64, amount: Amount<'_>) {
        amount(code.global_get(global)).i64_sub().local_tee(self.left).global_set(global);
        code.local_get(self.left).i64_const(least).i64_lt_s();
        code.if_(BlockType::Empty).unreachable().end();
    }
}

/// Emits code that pushes an `i64`.
type Amount<'f> =
    &'f dyn for<'s, 'b> Fn(&'s mut InstructionSink<'b>) -> &'s mut InstructionSink<'b>;

fn add(code: &mut InstructionSink<'_>, global: u32, amount: Amount<'_>) {
    amount(code.global_get(global)).i64_add().global_set(global);
}

fn value_type(ty: wasmparser::ValType) -> ValType {
    match ty {
        wasmparser::ValType::I32 => ValType::I32,
        wasmparser::ValType::I64 => ValType::I64,
        wasmparser::ValType::F32 => ValType::F32,
        wasmparser::ValType::F64 => ValType::F64,
        other => unreachable!("validation admits no {other}"),
    }
}
