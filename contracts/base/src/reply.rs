//! The game's structs, returned through [`Words`]. The SDK's encoder would take a kilobyte or two for
//! each, which every call pays for.

use alloc::vec::Vec;

use dungeon_miners_abi::{Awaited, Books, Chamber, Miner, Season, Standing, Token, Win};
use stylus_sdk::ArbResult;
use stylus_sdk::abi::internal::EncodableReturnType;

use crate::Result;
use crate::encoding::{WORD, Words};

/// What a view returns: a struct or a list of them, or a revert.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply<T>(pub Result<T>);

impl<T: Words> EncodableReturnType for Reply<T> {
    fn encode(self) -> ArbResult {
        let mut out = Vec::new();
        self.0?.write(&mut out);
        Ok(out)
    }
}

/// A list that is a call's whole answer, so its offset comes first.
impl<T: Words> Words for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        // Each page of memory costs gas, and the allocator frees nothing, so it must not grow twice.
        out.reserve(2 * WORD + self.len() * T::SIZE);
        (WORD, self.len()).write(out);
        self.iter().for_each(|item| item.write(out));
    }
}

macro_rules! structs {
    ($($name:ident { $($field:ident),* })*) => {$(
        #[allow(non_snake_case, reason = "the fields have their Solidity names")]
        impl Words for $name {
            const SIZE: usize = <Self as alloy_sol_types::SolType>::ENCODED_SIZE.unwrap();

            #[inline(never)]
            fn write(&self, out: &mut Vec<u8>) {
                let Self { $($field),* } = self;
                $($field.write(out);)*
            }
        }
    )*};
}

// Each lists its fields in the order of its declaration.
structs! {
    Miner {
        status, classId, gender, item, chamber, baseHp, baseAp, hp, ap, atk, spd, gold, gear, curse,
        buff, debuff, revives, looks
    }
    Token { owner, hash, classId, gender, item }
    Chamber { encounter, miner }
    Books {
        supply, sealedSupply, closedSeasons, finales, lastMintAt, shutDownAt, isShutDown, cutOff,
        wins, arrivingExtras, held, gifts, sealedGifts
    }
    Awaited { round, tokenId, gift }
    Season { lastId, round, isPlayed, seed }
    Win { tokenId, secondTokenId, first, second, isClaimed, claimable, secondClaimable }
    Standing { season, waitsFor, round, won, claimable }
}

#[cfg(feature = "export-abi")]
mod export {
    use stylus_sdk::abi::export::internal::{InnerType, InnerTypes};

    use super::{Reply, Vec};

    impl<T> stylus_sdk::abi::internal::AbiResult for Reply<T> {
        type OkType = T;
    }

    impl<T: InnerTypes> InnerTypes for Reply<T> {
        fn inner_types() -> Vec<InnerType> {
            T::inner_types()
        }
    }
}
