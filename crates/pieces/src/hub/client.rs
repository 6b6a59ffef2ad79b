//! The hub's HTTP interface.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::config::RedirectAuthHeaders;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::{Hub, is_hash};
use crate::Error;

const PATIENCE: Duration = Duration::from_secs(60);
/// ureq cannot time out a stalled body, only a long one. A download that is cut off goes on with a
/// new request.
const LONGEST_BODY: Duration = Duration::from_secs(180);

#[derive(Deserialize)]
pub(super) struct RemoteFile {
    pub path: String,
    #[serde(default)]
    pub size: u64,
    /// Git's SHA-1.
    oid: String,
    lfs: Option<LargeFile>,
}

#[derive(Deserialize)]
struct LargeFile {
    /// The SHA-256 of the content.
    oid: String,
}

impl RemoteFile {
    pub fn hash(&self) -> &str {
        self.lfs.as_ref().map_or(&self.oid, |large| &large.oid)
    }

    pub fn is_large(&self) -> bool {
        self.lfs.is_some()
    }
}

pub(super) struct Client<'a> {
    agent: Agent,
    hub: &'a Hub,
    name: &'a str,
    revision: &'a str,
}

pub(super) fn failed(
    url: &str,
    source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
) -> Error {
    Error::Download { url: url.to_owned(), source: source.into() }
}

impl<'a> Client<'a> {
    // The other provider, aws-lc, takes many minutes to compile.
    #[allow(deprecated)]
    pub fn new(hub: &'a Hub, name: &'a str, revision: &'a str) -> Self {
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("hikifuda/", env!("CARGO_PKG_VERSION")))
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_recv_body(Some(LONGEST_BODY));
        Self { agent: config.build().into(), hub, name, revision }
    }

    /// The commit that the revision names, and the files at its top level.
    pub fn list(&self) -> Result<(String, Vec<RemoteFile>), Error> {
        #[derive(Deserialize)]
        struct Revision {
            sha: String,
        }
        let api = format!("{}/api/models/{}", self.endpoint(), self.name);
        let Revision { sha } =
            self.json(&format!("{api}/revision/{}", self.revision.replace('/', "%2F")))?;
        // Hashes become file names.
        let no_hash = || failed(&api, "the answer holds a malformed hash");
        if !is_hash(&sha, 40) {
            return Err(no_hash());
        }
        let files: Vec<RemoteFile> = self.json(&format!("{api}/tree/{sha}"))?;
        let is_sound =
            |file: &RemoteFile| is_hash(file.hash(), if file.is_large() { 64 } else { 40 });
        if files.iter().all(is_sound) { Ok((sha, files)) } else { Err(no_hash()) }
    }

    pub fn address(&self, commit: &str, file: &RemoteFile) -> String {
        format!("{}/{}/resolve/{commit}/{}", self.endpoint(), self.name, file.path)
    }

    /// Asks for `url` from byte `from` on. A server may ignore that and answer 200 with all of it.
    pub fn get(&self, url: &str, from: u64) -> Result<Response<Body>, Error> {
        let mut request = self.agent.get(url);
        if let Some(token) = &self.hub.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        if from > 0 {
            request = request.header("Range", format!("bytes={from}-"));
        }
        request.call().map_err(|error| match error {
            ureq::Error::StatusCode(status @ (401 | 403 | 404)) => Error::Refused {
                name: self.name.to_owned(),
                revision: self.revision.to_owned(),
                status,
            },
            other => failed(url, other),
        })
    }

    fn endpoint(&self) -> &str {
        self.hub.endpoint.trim_end_matches('/')
    }

    fn json<T: DeserializeOwned>(&self, url: &str) -> Result<T, Error> {
        let bytes =
            self.get(url, 0)?.body_mut().read_to_vec().map_err(|error| failed(url, error))?;
        serde_json::from_slice(&bytes).map_err(|error| failed(url, error))
    }
}
