//! Version 3 keystores, as geth, cast and ethers write them.
//!
//! alloy's reader takes any cipher for the usual one, which gives another account's key, and panics
//! or runs out of memory on some settings. So the file is read here, and checked before it is used.

use std::path::Path;

use aes::cipher::{KeyIvInit, StreamCipher};
use alloy_primitives::{Address, B128, B256, Bytes, keccak256};
use anyhow::{Context, Result, anyhow, bail, ensure};
use dungeon_miners_chain::deployment::input;
use dungeon_miners_client::PrivateKeySigner;
use serde::Deserialize;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::files::read_text;

/// Four times geth's strongest setting. It takes 1 GiB of memory.
const MAX_SCRYPT_WORK: u128 = 1 << 23;
const MAX_PBKDF2_ROUNDS: u64 = 10_000_000;

#[derive(Deserialize)]
pub struct Keystore {
    address: Option<Address>,
    #[serde(alias = "Crypto")]
    crypto: Crypto,
}

#[derive(Deserialize)]
struct Crypto {
    cipher: String,
    cipherparams: CipherParams,
    ciphertext: Bytes,
    kdf: String,
    kdfparams: Value,
    mac: B256,
}

#[derive(Deserialize)]
struct CipherParams {
    iv: B128,
}

enum Derivation {
    Scrypt(scrypt::Params),
    Pbkdf2(u32),
}

impl Keystore {
    pub fn read(path: &Path) -> Result<Self> {
        ensure!(path.exists(), "there is no such file. `cast wallet import` makes one");
        ensure!(!path.is_dir(), "it is a folder: name one of the files in it");
        let text = read_text(path)?;
        let text = input::trim(&text);
        ensure!(!text.is_empty(), "it is empty");
        // The parser's errors can quote the file, which might be a bare key.
        let keystore: Self = serde_json::from_str(text).map_err(|error| {
            anyhow!("it is not an encrypted JSON keystore (see line {})", error.line())
        })?;
        let cipher = &keystore.crypto.cipher;
        ensure!(
            cipher.eq_ignore_ascii_case("aes-128-ctr"),
            "its cipher is {cipher:.40?}, and only aes-128-ctr is read"
        );
        keystore.derivation().map(|_| keystore)
    }

    pub fn unlock(&self, password: &str) -> Result<PrivateKeySigner> {
        let Crypto { cipherparams, ciphertext, mac, .. } = &self.crypto;
        let opens =
            |secret: &[u8; 32]| keccak256([&secret[16..], &ciphertext[..]].concat()) == *mac;
        let mut secret = self.derive(password)?;
        // ethers normalises a password first, and the others do not.
        if !opens(&secret) && !password.is_ascii() {
            secret = self.derive(&password.nfkc().collect::<String>())?;
        }
        ensure!(opens(&secret), "wrong password");
        let mut key = ciphertext.to_vec();
        ctr::Ctr128BE::<aes::Aes128>::new(secret[..16].into(), &cipherparams.iv.0.into())
            .apply_keystream(&mut key);
        let signer =
            PrivateKeySigner::from_slice(&key).ok().context("what it holds is not a key")?;
        match self.address.filter(|&named| named != signer.address()) {
            Some(named) => bail!("it names {named}, but holds the key of {}", signer.address()),
            None => Ok(signer),
        }
    }

    fn derive(&self, password: &str) -> Result<[u8; 32]> {
        let ((derivation, salt), mut secret) = (self.derivation()?, [0; 32]);
        match derivation {
            Derivation::Scrypt(cost) => {
                scrypt::scrypt(password.as_bytes(), &salt, &cost, &mut secret)
                    .expect("32 bytes is a valid length");
            }
            Derivation::Pbkdf2(rounds) => {
                pbkdf2::pbkdf2_hmac::<sha2::Sha256>(password.as_bytes(), &salt, rounds, &mut secret)
            }
        }
        Ok(secret)
    }

    fn derivation(&self) -> Result<(Derivation, Bytes)> {
        let Crypto { kdf, kdfparams: settings, .. } = &self.crypto;
        let number = |name: &str| {
            settings[name].as_u64().with_context(|| format!("its `{name}` is not a whole number"))
        };
        let salt = Bytes::deserialize(&settings["salt"]).ok().context("its `salt` is not hex")?;
        // Only the first 32 bytes are used, and a longer key begins with the same.
        let length = number("dklen")?;
        ensure!(length >= 32, "its `dklen` is {length}, and a keystore needs at least 32");
        let derivation = match kdf.to_lowercase().as_str() {
            "scrypt" => {
                let (n, r, p) = (number("n")?, number("r")?, number("p")?);
                let work = u128::from(n).saturating_mul(r.into()).saturating_mul(p.into());
                let named = format!("its scrypt settings, n = {n}, r = {r} and p = {p},");
                ensure!(
                    work <= MAX_SCRYPT_WORK,
                    "{named} are too costly: their product may be up to 2^23"
                );
                let cost = n
                    .is_power_of_two()
                    .then(|| scrypt::Params::new(n.ilog2() as u8, r as u32, p as u32).ok());
                Derivation::Scrypt(
                    cost.flatten().with_context(|| format!("{named} are not valid"))?,
                )
            }
            "pbkdf2" => {
                let rounds = number("c")?;
                ensure!(settings["prf"] == "hmac-sha256", "its `prf` is not hmac-sha256");
                ensure!(
                    (1..=MAX_PBKDF2_ROUNDS).contains(&rounds),
                    "its pbkdf2 has {rounds} rounds, and the limit is 10,000,000"
                );
                Derivation::Pbkdf2(rounds as u32)
            }
            _ => bail!("its `kdf` is {kdf:.40?}, and only scrypt and pbkdf2 are read"),
        };
        Ok((derivation, salt))
    }
}
