//! Whose key signs, chosen with `cast`'s flags.

use std::convert::Infallible;
use std::env;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use alloy_signer_local::MnemonicBuilder;
use alloy_signer_local::coins_bip39::English;
use anyhow::{Context, Result, anyhow, bail, ensure};
use console::Term;
use dungeon_miners_chain::deployment::input;
use dungeon_miners_chain::dev::{CHAIN_ID, DEV_ACCOUNTS, DevAccount};
use dungeon_miners_client::PrivateKeySigner;
use unicode_normalization::UnicodeNormalization;

use super::values;
use crate::files::read_text;
use crate::keystore::Keystore;
use crate::text::cast::quoted;

const HOW_TO_SIGN: &str = "--account NAME, --keystore FILE or --private-key KEY";

/// Text that must never be shown. It is checked only when used, so clap never quotes it.
#[derive(Clone)]
struct Secret(String);

fn secret(text: &str) -> Result<Secret, Infallible> {
    Ok(Secret(text.to_owned()))
}

/// The flags that choose an account.
#[derive(clap::Args)]
#[command(next_help_heading = "Wallet (on a dev chain, dev account 0 unless you choose)")]
pub struct Wallet {
    /// Sign with a keystore in ~/.foundry/keystores [env: ETH_KEYSTORE_ACCOUNT]
    #[arg(long, value_name = "NAME", group = "key")]
    account: Option<String>,

    /// Sign with this keystore file [env: ETH_KEYSTORE]
    #[arg(long, value_name = "FILE", group = "key")]
    keystore: Option<PathBuf>,

    /// Sign with this key. Your shell's history keeps it, so prefer a keystore
    #[arg(long, value_name = "KEY", group = "key", value_parser = secret)]
    private_key: Option<Secret>,

    /// Sign with the key in this file
    #[arg(long, value_name = "FILE", group = "key")]
    private_key_path: Option<PathBuf>,

    /// Sign with a key of this mnemonic phrase, or of the one in this file
    #[arg(long, alias = "mnemonic-path", value_name = "PHRASE|FILE", group = "key", value_parser = secret)]
    mnemonic: Option<Secret>,

    /// The mnemonic's BIP-39 passphrase. Where wallets disagree on its accents, --from chooses
    #[arg(long, value_name = "PASSPHRASE", requires = "mnemonic", value_parser = secret, allow_hyphen_values = true)]
    mnemonic_passphrase: Option<Secret>,

    /// Which key of a mnemonic or a hardware wallet [default: the first, 0]
    #[arg(long, value_name = "INDEX")]
    mnemonic_index: Option<u32>,

    /// That key's whole path, such as m/44'/60'/0'/0/0
    #[arg(long, alias = "hd-path", value_name = "PATH", conflicts_with = "mnemonic_index")]
    mnemonic_derivation_path: Option<String>,

    /// Sign with one of a dev chain's funded accounts, 0 to 9
    #[arg(long, value_name = "N", group = "key")]
    #[arg(value_parser = clap::value_parser!(u8).range(..DEV_ACCOUNTS.len() as i64))]
    dev_account: Option<u8>,

    /// The keystore's password [default: ask for it]
    #[arg(long, value_parser = secret, allow_hyphen_values = true)]
    password: Option<Secret>,

    /// A file that holds the keystore's password
    #[arg(long, value_name = "FILE", env = "ETH_PASSWORD", hide_env_values = true)]
    password_file: Option<PathBuf>,

    /// Your address. Commands that only read need no key with it
    #[arg(short, long, value_name = "ADDRESS", env = "ETH_FROM", hide_env_values = true)]
    #[arg(value_parser = values::address)]
    from: Option<Address>,
}

/// Where the key is.
pub enum Source<'a> {
    Typed(&'a str),
    KeyFile(&'a Path),
    Mnemonic(&'a str),
    Keystore(PathBuf),
    DevAccount(DevAccount),
}

impl Wallet {
    /// The key's place: a flag first, then the environment, then a dev chain's own accounts.
    pub fn source(&self, chain_id: u64) -> Result<Option<Source<'_>>> {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        Ok(Some(if let Some(Secret(key)) = &self.private_key {
            Source::Typed(key)
        } else if let Some(path) = &self.private_key_path {
            Source::KeyFile(path)
        } else if let Some(Secret(phrase)) = &self.mnemonic {
            Source::Mnemonic(phrase)
        } else if let Some(path) = &self.keystore {
            Source::Keystore(path.clone())
        } else if let Some(name) = &self.account {
            Source::Keystore(foundry_keystore(name.as_ref())?)
        } else if let Some(index) = self.dev_account {
            ensure!(chain_id == CHAIN_ID, "dev accounts' keys are public: use {HOW_TO_SIGN} here");
            Source::DevAccount(DEV_ACCOUNTS[usize::from(index)])
        } else if let Some(path) = setting("ETH_KEYSTORE") {
            Source::Keystore(path.into())
        } else if let Some(name) = setting("ETH_KEYSTORE_ACCOUNT") {
            Source::Keystore(foundry_keystore(name.as_ref())?)
        } else {
            let is_chosen = |address| self.from.is_none_or(|from| from == address);
            let account = DEV_ACCOUNTS.into_iter().find(|account| is_chosen(account.address));
            return Ok(account.filter(|_| chain_id == CHAIN_ID).map(Source::DevAccount));
        }))
    }

    /// The player's address, if the flags give one. `--from` spares unlocking a keystore.
    pub fn address_if_given(&self, chain_id: u64) -> Result<Option<Address>> {
        let has_key_flag = self.private_key.is_some()
            || self.private_key_path.is_some()
            || self.mnemonic.is_some()
            || self.dev_account.is_some();
        if (self.from.is_some() && !has_key_flag) || self.source(chain_id)?.is_none() {
            return Ok(self.from);
        }
        Ok(Some(self.signer(chain_id)?.address()))
    }

    /// The player's address.
    pub fn address(&self, chain_id: u64) -> Result<Address> {
        self.address_if_given(chain_id)?
            .with_context(|| format!("whose? Give an address, or {HOW_TO_SIGN}"))
    }

    /// The player's key.
    pub fn signer(&self, chain_id: u64) -> Result<PrivateKeySigner> {
        let signer = match self.source(chain_id)? {
            None => bail!("this sends a transaction, so it needs a key: give {HOW_TO_SIGN}"),
            Some(Source::Typed(key)) => bare_key(key).context("bad --private-key")?,
            Some(Source::KeyFile(path)) => read_text(path)
                .map_err(Into::into)
                .and_then(|text| bare_key(&text))
                .with_context(|| format!("cannot use the key in {}", path.display()))?,
            Some(Source::Mnemonic(phrase)) => self.key_of_phrase(phrase)?,
            Some(Source::Keystore(path)) => Keystore::read(&path)
                .and_then(|keystore| keystore.unlock(&self.password()?))
                .with_context(|| format!("cannot unlock the keystore {}", path.display()))?,
            Some(Source::DevAccount(account)) => PrivateKeySigner::from_bytes(&account.key)?,
        };
        if let Some(from) = self.from.filter(|&from| from != signer.address()) {
            bail!("the key is {}'s, but --from or ETH_FROM says {from}", signer.address());
        }
        Ok(signer)
    }

    /// The flags that make cast choose the same key of a hardware wallet.
    pub fn derivation_flags(&self) -> String {
        match (&self.mnemonic_derivation_path, self.mnemonic_index) {
            (Some(path), _) => format!(" --mnemonic-derivation-path {}", quoted(path)),
            (None, Some(index)) => format!(" --mnemonic-index {index}"),
            (None, None) => String::new(),
        }
    }

    /// BIP-39 splits a passphrase's accents from their letters first, and `cast` does not.
    fn key_of_phrase(&self, given: &str) -> Result<PrivateKeySigner> {
        let derive = |passphrase: &str| self.derive(given, passphrase).context("bad --mnemonic");
        let typed = self.mnemonic_passphrase.as_ref().map_or("", |Secret(passphrase)| passphrase);
        let standard = String::from_iter(typed.nfkd());
        if standard == typed {
            return derive(typed);
        }
        let keys = [derive(&standard)?, derive(typed)?];
        let [by_standard, by_cast] = keys.each_ref().map(PrivateKeySigner::address);
        keys.into_iter().find(|key| self.from == Some(key.address())).with_context(|| {
            format!(
                "wallets disagree on the account of this --mnemonic-passphrase, as it has accents \
                 or the like. Choose with --from {by_standard} for that of BIP-39 and most wallets, \
                 or --from {by_cast} for that of cast"
            )
        })
    }

    /// No error quotes the text, and the library's would.
    fn derive(&self, given: &str, passphrase: &str) -> Result<PrivateKeySigner> {
        let text = match Path::new(given).is_file() {
            true => read_text(given).context("cannot read that file")?,
            false => given.to_owned(),
        };
        let text = input::trim(&text);
        ensure!(!text.is_empty(), "it is empty");
        let has_several_words =
            text.contains(|letter: char| letter.is_whitespace() || letter == ',');
        ensure!(has_several_words, "it is neither a file nor a phrase in quotes");
        // A backup often numbers its words, or has commas between them.
        let words = text.split(|letter: char| !letter.is_alphabetic());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let count = words.len();
        ensure!(
            matches!(count, 12 | 15 | 18 | 21 | 24),
            "it has {count} words, and a phrase has 12, 15, 18, 21 or 24"
        );
        let builder = MnemonicBuilder::<English>::default().phrase(words.join(" ").to_lowercase());
        let builder = match &self.mnemonic_derivation_path {
            Some(path) => builder.derivation_path(path.trim()),
            None => builder.index(self.mnemonic_index.unwrap_or(0)),
        };
        let builder =
            builder.ok().context("its derivation path is not one such as m/44'/60'/0'/0/0")?;
        builder.password(passphrase).build().ok().context("a word is misspelt, or out of its place")
    }

    fn password(&self) -> Result<String> {
        if let Some(Secret(password)) = &self.password {
            return Ok(password.clone());
        }
        if let Some(path) = &self.password_file {
            // The path goes unquoted: ETH_PASSWORD is easily mistaken for the password itself.
            let text = read_text(path)
                .context("cannot read the file that --password-file or ETH_PASSWORD names")?;
            ensure!(!text.contains(char::REPLACEMENT_CHARACTER), "save the password file as UTF-8");
            return Ok(text.trim_end().to_owned());
        }
        let terminal = Term::stderr();
        ensure!(terminal.is_term(), "there is no terminal to ask on: give --password-file");
        terminal.write_str("Keystore password: ")?;
        Ok(terminal.read_secure_line()?)
    }
}

fn bare_key(text: &str) -> Result<PrivateKeySigner> {
    let text = input::trim(text);
    ensure!(!text.is_empty(), "it is empty");
    let key = PrivateKeySigner::from_slice(&values::hex_bytes::<32>(text)?);
    key.map_err(|_| anyhow!("it is outside the range of keys"))
}

fn foundry_keystore(name: &Path) -> Result<PathBuf> {
    let home = env::home_dir().context("no home folder to find --account in: use --keystore")?;
    Ok(home.join(".foundry/keystores").join(name))
}
