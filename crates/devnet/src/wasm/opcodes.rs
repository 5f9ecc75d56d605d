//! The ink of each WASM instruction.

use wasmparser::Operator;

/// Paid at the start of each straight piece of code, on top of its instructions.
pub(super) const PIECE_INK: u64 = 2450;

/// Paid for each byte by `memory.copy` and `memory.fill`.
pub(super) const BULK_BYTE_INK: u64 = 100;

/// More than any call has, yet small enough that a whole function's sum fits an `i64`.
const UNAFFORDABLE: u64 = 1 << 44;

/// An instruction's ink, or `None` if Stylus forbids it. `params` gives a type's parameter count.
#[rustfmt::skip]
pub(super) fn ink(op: &Operator<'_>, params: impl Fn(u32) -> u32) -> Option<u64> {
    use Operator::*;
    Some(match op {
        Unreachable | Return | Nop | I32Const { .. } | I64Const { .. }
        | Block { .. } | Loop { .. } | Else | End => 1,
        Drop => 9,
        Br { .. } | BrIf { .. } | If { .. } => 765,
        BrTable { targets } => 2400 + 325 * u64::from(targets.len()),
        Select => 1250,
        Call { .. } => 3800,
        CallIndirect { type_index, .. } => 13_610 + 650 * u64::from(params(*type_index)),

        LocalGet { .. } | LocalTee { .. } => 75,
        LocalSet { .. } => 210,
        GlobalGet { .. } => 225,
        GlobalSet { .. } => 575,

        I32Load { .. } | I32Load8S { .. } | I32Load8U { .. }
        | I32Load16S { .. } | I32Load16U { .. } => 670,
        I64Load { .. } | I64Load8S { .. } | I64Load8U { .. } | I64Load16S { .. }
        | I64Load16U { .. } | I64Load32S { .. } | I64Load32U { .. } => 680,
        I32Store { .. } | I32Store8 { .. } | I32Store16 { .. } => 825,
        I64Store { .. } | I64Store8 { .. } | I64Store16 { .. } | I64Store32 { .. } => 950,
        MemorySize { .. } => 3000,
        MemoryGrow { .. } => 8050,
        MemoryCopy { .. } | MemoryFill { .. } => 950,

        I32Eqz | I32Eq | I32Ne | I32LtS | I32LtU | I32GtS | I32GtU
        | I32LeS | I32LeU | I32GeS | I32GeU => 170,
        I64Eqz | I64Eq | I64Ne | I64LtS | I64LtU | I64GtS | I64GtU
        | I64LeS | I64LeU | I64GeS | I64GeU => 225,
        I32Add | I32Sub | I32And | I32Or | I32Xor
        | I32Shl | I32ShrS | I32ShrU | I32Rotl | I32Rotr => 70,
        I64Add | I64Sub | I64And | I64Or | I64Xor
        | I64Shl | I64ShrS | I64ShrU | I64Rotl | I64Rotr => 100,
        I32Mul | I64Mul => 160,
        I32DivS | I32DivU | I32RemS | I32RemU => 1120,
        I64DivS | I64DivU | I64RemS | I64RemU => 1270,
        I32Clz | I32Ctz | I64Clz | I64Ctz => 210,
        I32Popcnt => 2650,
        I64Popcnt => 6000,
        I32WrapI64 | I64ExtendI32S | I64ExtendI32U | I32Extend8S | I32Extend16S
        | I64Extend8S | I64Extend16S | I64Extend32S => 100,

        // Floats that are only moved about pass activation, but can never be paid for.
        F32Const { .. } | F64Const { .. } | F32Load { .. } | F64Load { .. }
        | F32Store { .. } | F64Store { .. } | I32ReinterpretF32 | I64ReinterpretF64
        | F32ReinterpretI32 | F64ReinterpretI64 => UNAFFORDABLE,
        _ => return None,
    })
}

/// Whether the next instruction starts a new piece.
#[rustfmt::skip]
pub(super) fn ends_piece(op: &Operator<'_>) -> bool {
    use Operator::*;
    matches!(
        op,
        End | Else | Return | Loop { .. } | If { .. } | Br { .. } | BrIf { .. } | BrTable { .. }
        | Call { .. } | CallIndirect { .. }
    )
}
