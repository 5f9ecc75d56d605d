//! The model's ERC-1155. Items are pairs of an id and an amount.

use super::rules::{Model, Ruling};
use crate::expansions::actions::short;
use crate::expansions::fixture::*;

impl Model {
    pub fn balance(&self, account: Address, id: u64) -> u64 {
        self.balances.get(&(account, id)).copied().unwrap_or(0)
    }

    pub fn approve(&mut self, account: Address, operator: Address, approved: bool) -> Ruling {
        if operator.is_zero() {
            return Err(ERC1155InvalidOperator { operator }.into());
        }
        self.operators.remove(&(account, operator));
        self.operators.extend(approved.then_some((account, operator)));
        self.log(ApprovalForAll { account, operator, approved });
        Ok(())
    }

    pub fn transfer(
        &mut self,
        operator: Address,
        from: Address,
        to: Address,
        items: &[(u64, u64)],
        is_single: bool,
    ) -> Ruling {
        self.authorise(operator, from)?;
        if !to.is_zero() {
            self.shift(operator, from, to, items, is_single)?;
        }
        if to.is_zero() || to == self.hookless {
            return Err(ERC1155InvalidReceiver { receiver: to }.into());
        }
        Ok(())
    }

    pub fn burn(
        &mut self,
        operator: Address,
        from: Address,
        items: &[(u64, u64)],
        is_single: bool,
    ) -> Ruling {
        self.authorise(operator, from)?;
        self.shift(operator, from, Address::ZERO, items, is_single)
    }

    fn authorise(&self, operator: Address, owner: Address) -> Ruling {
        if operator == owner || self.operators.contains(&(owner, operator)) {
            return Ok(());
        }
        Err(ERC1155MissingApprovalForAll { operator, owner }.into())
    }

    pub fn shift(
        &mut self,
        operator: Address,
        from: Address,
        to: Address,
        items: &[(u64, u64)],
        is_single: bool,
    ) -> Ruling {
        for &(id, amount) in items {
            if !from.is_zero() {
                let held = self.balance(from, id);
                let left = held.checked_sub(amount).ok_or(short(from, id, held, amount))?;
                self.balances.insert((from, id), left);
            }
            if !to.is_zero() {
                *self.balances.entry((to, id)).or_default() += amount;
            }
        }
        let (ids, values): (Vec<_>, Vec<_>) =
            items.iter().map(|&(id, amount)| (uint(id), uint(amount))).unzip();
        if is_single {
            self.log(TransferSingle { operator, from, to, id: ids[0], value: values[0] });
        } else {
            self.log(TransferBatch { operator, from, to, ids, values });
        }
        Ok(())
    }
}
