//! Reads a module, holds it to Nitro's limits, and notes where its meter must go.

use std::ops::Range;

use dungeon_miners_chain::ProgramError;
use wasmparser::{
    ExternalKind, FuncType, FuncValidator, FunctionBody, Import, Operator, Parser, Payload,
    TypeRef, ValType, ValidPayload, Validator, ValidatorResources, WasmFeatures,
};

use super::{hostio::Hostio, opcodes, pages::Pages};

const FEATURES: WasmFeatures =
    WasmFeatures::WASM1.union(WasmFeatures::SIGN_EXTENSION).union(WasmFeatures::BULK_MEMORY);

/// What the meter does just before an instruction.
#[derive(Clone, Copy)]
pub(super) enum Hook {
    /// Pays for the piece of code that starts here.
    Piece { ink: u64 },
    /// Pays for the bytes of a copy or a fill.
    Bulk,
    /// Pays for new pages.
    Grow,
    /// Gives the function's stack back.
    Return,
}

impl Hook {
    /// About how many instructions Nitro adds for it, which count towards limits and fees.
    fn instructions(self) -> u64 {
        match self {
            Self::Piece { .. } => 12,
            Self::Bulk => 17,
            Self::Grow | Self::Return => 4,
        }
    }
}

pub(super) struct Function {
    pub params: u32,
    pub results: u32,
    pub locals: Vec<(u32, ValType)>,
    /// Where its instructions are in the module.
    pub code: Range<usize>,
    /// Each hook with its instruction's offset, in order.
    pub hooks: Vec<(usize, Hook)>,
    pub frame_words: u32,
    pub metered_instructions: u64,
}

#[derive(Default)]
pub(super) struct Survey<'a> {
    pub wasm: &'a [u8],
    /// Each section's id and contents, custom ones apart.
    pub sections: Vec<(u8, Range<usize>)>,
    pub imports: Vec<Hostio>,
    pub functions: Vec<Function>,
    pub globals: u32,
    pub pages: u64,
    /// Whether its memory has a maximum that is its initial size.
    is_memory_fixed: bool,
    pub data_bytes: u64,
    pub element_bytes: u64,
    pub entrypoint: u32,
    types: Vec<FuncType>,
    /// The type of every function, imports first.
    signatures: Vec<u32>,
}

impl<'a> Survey<'a> {
    pub fn of(wasm: &'a [u8]) -> Result<Self, ProgramError> {
        let mut survey = Self { wasm, ..Self::default() };
        let mut validator = Validator::new_with_features(FEATURES);
        let mut parser = Parser::new(0);
        parser.set_features(FEATURES);
        let mut exports = Vec::new();
        for payload in parser.parse_all(wasm) {
            let payload = payload?;
            if let ValidPayload::Func(function, body) = validator.payload(&payload)? {
                survey.function(function.into_validator(Default::default()), &body)?;
            }
            survey.sections.extend(payload.as_section().filter(|&(id, _)| id != 0));
            match payload {
                Payload::ExportSection(section) => {
                    exports = section.into_iter().collect::<Result<_, _>>()?;
                }
                other => survey.section(other)?,
            }
        }
        survey.exports(&exports)?;
        Ok(survey)
    }

    /// The index of the import that pays for memory.
    pub fn pay_for_memory(&self) -> Option<u32> {
        self.imports.iter().position(|&hostio| hostio == Hostio::PayForMemoryGrow).map(|i| i as u32)
    }

    fn section(&mut self, payload: Payload<'a>) -> Result<(), ProgramError> {
        let limit = |what, count: u32, most| ProgramError::limit(what, count.into(), most);
        match payload {
            Payload::TypeSection(types) => {
                self.types = types.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::ImportSection(imports) => {
                limit("imports", imports.count(), 513)?;
                for import in imports {
                    self.import(import?)?;
                }
            }
            Payload::FunctionSection(functions) => {
                limit("functions", functions.count(), 4096)?;
                for signature in functions {
                    self.signatures.push(signature?);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables {
                    ProgramError::limit("table entries", table?.ty.initial, 4096)?;
                }
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    let memory = memory?;
                    self.pages = memory.initial;
                    self.is_memory_fixed = memory.maximum == Some(memory.initial);
                }
                ProgramError::limit("pages of memory", self.pages, Pages::LIMIT)?;
                if !self.is_memory_fixed && self.pay_for_memory().is_none() {
                    let why = "its memory can grow, but it doesn't import pay_for_memory_grow";
                    return Err(invalid(why));
                }
            }
            Payload::GlobalSection(globals) => {
                self.globals = globals.count();
                limit("globals", self.globals, 32_768)?;
            }
            Payload::ElementSection(elements) => {
                limit("element segments", elements.count(), 128)?;
                for element in elements {
                    self.element_bytes += element?.range.len() as u64;
                }
                ProgramError::limit("bytes of element segments", self.element_bytes, 4096)?;
            }
            Payload::DataSection(segments) => {
                limit("data segments", segments.count(), 128)?;
                for segment in segments {
                    self.data_bytes += segment?.range.len() as u64;
                }
            }
            Payload::StartSection { .. } => return Err(invalid("it has a start function")),
            Payload::DataCountSection { .. } => return Err(invalid("it has a data count section")),
            _ => {}
        }
        Ok(())
    }

    fn import(&mut self, Import { module, name, ty }: Import<'_>) -> Result<(), ProgramError> {
        let (Some(hostio), TypeRef::Func(ty)) = (Hostio::find(module, name), ty) else {
            return Err(invalid(format!("it imports {module:?} {name:?}, which is no hostio")));
        };
        if !hostio.has_type(&self.types[ty as usize]) {
            return Err(invalid(format!("it imports {name} with the wrong type")));
        }
        self.imports.push(hostio);
        self.signatures.push(ty);
        Ok(())
    }

    fn exports(&mut self, exports: &[wasmparser::Export<'_>]) -> Result<(), ProgramError> {
        ProgramError::limit("exports", exports.len() as u64, 1024)?;
        for export in exports {
            ProgramError::limit("bytes in a name", export.name.len() as u64, 512)?;
            if export.name.starts_with("stylus") {
                return Err(invalid(format!("the export name {:?} is reserved", export.name)));
            }
        }
        let find = |name, kind| {
            let export = exports.iter().find(|export| export.name == name && export.kind == kind);
            export
                .map(|export| export.index)
                .ok_or_else(|| invalid(format!("it exports no {name}")))
        };
        find("memory", ExternalKind::Memory)?;
        self.entrypoint = find("user_entrypoint", ExternalKind::Func)?;
        let ty = self.signature(self.entrypoint);
        if ty.params() != [ValType::I32] || ty.results() != [ValType::I32] {
            return Err(invalid("user_entrypoint must take an i32 and return one"));
        }
        if (self.entrypoint as usize) < self.imports.len() {
            return Err(invalid("user_entrypoint is an import"));
        }
        Ok(())
    }

    fn function(
        &mut self,
        mut validator: FuncValidator<ValidatorResources>,
        body: &FunctionBody<'_>,
    ) -> Result<(), ProgramError> {
        validator.read_locals(&mut body.get_binary_reader())?;
        let ty = self.signature(validator.index());
        let (params, results) = (ty.params().len() as u32, ty.results().len() as u32);
        let local_count = validator.len_locals() - params;
        ProgramError::limit("locals in a function", local_count.into(), 348)?;

        let mut reader = body.get_operators_reader()?;
        let code = reader.original_position()..body.range().end;
        let mut hooks = Vec::new();
        let mut piece = None;
        // Nitro's stack check takes 12 instructions, and it adds a `return`.
        let (mut instructions, mut deepest) = (13, 0);
        while !reader.eof() {
            let (op, offset) = reader.read_with_offset()?;
            let start = *piece.get_or_insert_with(|| {
                // The meter's own operands count as stack.
                deepest = deepest.max(validator.operand_stack_height() + 2);
                hooks.push((offset, Hook::Piece { ink: opcodes::PIECE_INK }));
                hooks.len() - 1
            });
            validator.op(offset, &op)?;
            deepest = deepest.max(validator.operand_stack_height());
            instructions += 1;

            let price = opcodes::ink(&op, |ty| self.types[ty as usize].params().len() as u32);
            let price = price.ok_or_else(|| invalid(format!("Stylus forbids {op:?}")))?;
            if let (_, Hook::Piece { ink }) = &mut hooks[start] {
                *ink += price;
            }
            hooks.extend(self.hook(&op, reader.eof()).map(|hook| (offset, hook)));
            if opcodes::ends_piece(&op) {
                piece = None;
            }
        }
        validator.finish(code.end)?;

        let metered_instructions =
            instructions + hooks.iter().map(|(_, hook)| hook.instructions()).sum::<u64>();
        ProgramError::limit("instructions in a metered function", metered_instructions, 65_536)?;
        let frame_words = deepest + local_count + 4;
        ProgramError::limit("words in a stack frame", frame_words.into(), 10_240)?;
        let locals = body.get_locals_reader()?.into_iter().collect::<Result<_, _>>()?;
        let function =
            Function { params, results, locals, code, hooks, frame_words, metered_instructions };
        self.functions.push(function);
        Ok(())
    }

    fn hook(&self, op: &Operator<'_>, is_last: bool) -> Option<Hook> {
        match op {
            Operator::MemoryCopy { .. } | Operator::MemoryFill { .. } => Some(Hook::Bulk),
            Operator::MemoryGrow { .. } if !self.is_memory_fixed => Some(Hook::Grow),
            Operator::Return => Some(Hook::Return),
            _ => is_last.then_some(Hook::Return),
        }
    }

    fn signature(&self, function: u32) -> &FuncType {
        &self.types[self.signatures[function as usize] as usize]
    }
}

fn invalid(reason: impl Into<String>) -> ProgramError {
    ProgramError::Invalid(reason.into())
}
