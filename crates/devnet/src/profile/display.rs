//! A profile as a table.

use std::fmt::{self, Display, Formatter};

use super::report::{Charge, FrameProfile, Part, Profile};
use crate::gas::INK_PER_GAS;

const DEFAULT_LINES: usize = 12;
const PARTS: [(Part, &str); 7] = [
    (Part::Entry, "entry"),
    (Part::Memory, "memory"),
    (Part::Storage, "storage"),
    (Part::Hostios, "hostios"),
    (Part::Functions, "functions"),
    (Part::Evm, "EVM and precompiles"),
    (Part::Unspent, "unspent"),
];

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let total = self.receipt.gas_used * INK_PER_GAS;
        let mut table = Table { lines: f.precision().unwrap_or(DEFAULT_LINES), f, total };
        table.row(total, 0, format_args!("gas in all: {}", self.receipt.status))?;
        table.row(self.intrinsic * INK_PER_GAS, 1, "intrinsic")?;
        for (part, label) in PARTS {
            table.row(self.ink(part), 1, label)?;
        }
        table.row(self.refund * INK_PER_GAS, 1, "less refunds")?;
        self.frames.iter().try_for_each(|frame| table.frame(frame))
    }
}

struct Table<'t, 'f> {
    f: &'t mut Formatter<'f>,
    total: u64,
    lines: usize,
}

impl Table<'_, '_> {
    fn frame(&mut self, frame: &FrameProfile) -> fmt::Result {
        let FrameProfile { address, depth, gas, .. } = *frame;
        if gas == 0 {
            return Ok(());
        }
        writeln!(self.f)?;
        self.row(gas * INK_PER_GAS, 0, format_args!("{address}, at depth {depth}"))?;
        for (part, label) in PARTS.into_iter().filter(|&(part, _)| part != Part::Evm) {
            let charges: Vec<_> = frame.charges.iter().filter(|line| line.part == part).collect();
            let sum = |charges: &[&Charge]| charges.iter().map(|line| line.ink).sum();
            self.row(sum(&charges), 1, label)?;
            let (shown, rest) = charges.split_at(self.lines.min(charges.len()));
            for Charge { name, count, ink, .. } in shown {
                match count {
                    1 => self.row(*ink, 2, name)?,
                    _ => self.row(*ink, 2, format_args!("{name} ×{count}"))?,
                }
            }
            self.row(sum(rest), 2, format_args!("{} more", rest.len()))?;
        }
        Ok(())
    }

    /// Gas, its share of the whole, and what it was for. A row of nothing is left out.
    fn row(&mut self, ink: u64, indent: usize, label: impl Display) -> fmt::Result {
        if ink == 0 && indent > 0 {
            return Ok(());
        }
        let gas = ink as f64 / INK_PER_GAS as f64;
        let share = 100.0 * ink as f64 / self.total.max(1) as f64;
        writeln!(self.f, "{gas:>11.1} {share:>5.1}%  {:indent$}{label}", "", indent = 2 * indent)
    }
}
