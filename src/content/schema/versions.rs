//! A mod's version, and the versions that it needs of other mods.

use std::fmt;
use std::str::FromStr;

use semver::{Version, VersionReq};

/// Reads a version. "1" and "1.2" are short for "1.0.0" and "1.2.0".
pub fn parse_version(text: &str) -> Result<Version, String> {
    let text = text.trim();
    let zeros = ".0".repeat(2usize.saturating_sub(text.matches('.').count()));
    let version = Version::parse(&format!("{text}{zeros}"));
    version.map_err(|_| format!("{text:?} is not a version: write up to three numbers, such as \"1.2.0\""))
}

/// Another mod, by the name of its folder, and the versions of it that will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub name: String,
    pub versions: Option<VersionReq>,
}

impl Requirement {
    pub fn is_for(&self, folder_name: &str) -> bool {
        self.name.to_lowercase() == folder_name.to_lowercase()
    }

    /// A mod that gives no version meets only a requirement that asks for none.
    pub fn accepts(&self, version: Option<&str>) -> bool {
        let Some(wanted) = &self.versions else { return true };
        version.and_then(|text| parse_version(text).ok()).is_some_and(|version| wanted.matches(&version))
    }
}

impl FromStr for Requirement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = || {
            format!(
                "{text:?} is not a requirement: write a mod's folder name and perhaps a version, as in \"ships >= 1.2\""
            )
        };
        let text = text.trim();
        let end_of_name = text.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(text.len());
        let (name, versions) = text.split_at(end_of_name);
        if name.is_empty() || name.starts_with('.') {
            return Err(fault());
        }
        let versions = match versions.trim() {
            "" => None,
            versions => Some(VersionReq::parse(versions).map_err(|_| fault())?),
        };
        Ok(Self { name: name.into(), versions })
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.versions {
            Some(versions) => write!(f, "{} {versions}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
