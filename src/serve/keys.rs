//! The server's own key, and the kinds of key that a player may have.

use std::io::Write;
use std::path::Path;

use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey, PublicKey};

use crate::content::Diagnostic;

const MIN_RSA_BITS: u32 = 2048;
pub const KINDS: &str = "Ed25519, ECDSA, a hardware key (sk-), or RSA of 2048 bits or more";

/// The signatures that the server accepts and tells clients of. RSA with SHA-1 is not among them, as it can be forged.
pub const SIGNATURES: &[Algorithm] = &[
    Algorithm::Ed25519,
    Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 },
    Algorithm::Ecdsa { curve: EcdsaCurve::NistP384 },
    Algorithm::Ecdsa { curve: EcdsaCurve::NistP521 },
    Algorithm::SkEd25519,
    Algorithm::SkEcdsaSha2NistP256,
    Algorithm::Rsa { hash: Some(HashAlg::Sha512) },
    Algorithm::Rsa { hash: Some(HashAlg::Sha256) },
];

/// Reads the host key, or makes it if there is none.
pub fn host_key(path: &Path) -> Result<PrivateKey, Diagnostic> {
    let fault = |cause: String| Diagnostic::in_file(&path.display().to_string(), cause);
    if !path.exists() {
        make_host_key(path).map_err(|error| fault(format!("cannot make the host key: {error}")))?;
    }
    let remedy = "restore it, or delete it to have a new one made, of which ssh will warn every player";
    match PrivateKey::read_openssh_file(path) {
        // Signing with RSA would leak the key through its timing.
        Ok(key) if key.algorithm() == Algorithm::Ed25519 && !key.is_encrypted() => Ok(key),
        Ok(_) => Err(fault("the host key must be an Ed25519 key with no passphrase".into()).remedy(remedy)),
        Err(error) => Err(fault(format!("cannot read the host key: {error}")).remedy(remedy)),
    }
}

fn make_host_key(path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let key = PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519)?;
    // A temporary file is private to its owner from the start.
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path)?;
    Ok(())
}

/// As `ssh-keygen -l` shows it.
pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// Whether a player may be known by a key of this kind.
pub fn is_supported(key: &PublicKey) -> bool {
    match key.key_data().rsa() {
        Some(rsa) => rsa.key_size() >= MIN_RSA_BITS,
        None => SIGNATURES.contains(&key.algorithm()),
    }
}
