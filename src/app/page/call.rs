//! A call from the page, and how it crosses to JavaScript: as JSON, under its registered name.

use data_encoding::BASE64;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use ts_rs::TS;

use super::{Notice, Page, Problem};
use crate::{app::registry::CALLS, lang::diagnostic::typesetting};

/// A request that the page can make. One with no fields is `struct Classes {}`.
pub(crate) trait PageCall: DeserializeOwned + TS + 'static {
    type Reply: Serialize + TS + 'static;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem>;
}

/// A call that sends pieces while it runs. The page takes them with `onPiece`, and keeps them even
/// if the call is stopped.
pub(crate) trait Streaming: PageCall {
    type Piece: Serialize + TS + 'static;

    fn send(browser: &dyn super::Browser, piece: &Self::Piece) {
        if let Ok(piece) = typesetting(|| serde_json::to_value(piece)) {
            browser.notify(&Notice::Piece { piece });
        }
    }
}

/// The contents of a file, which the page sees as a `Uint8Array`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize, TS)]
#[serde(try_from = "Encoded", into = "Encoded")]
#[ts(type = "Uint8Array<ArrayBuffer>")]
pub(crate) struct Bytes(pub Vec<u8>);

/// `web/src/engine/json.ts` knows the same form.
#[derive(Deserialize, Serialize)]
struct Encoded {
    #[serde(rename = "$base64")]
    text: String,
}

impl From<Bytes> for Encoded {
    fn from(bytes: Bytes) -> Self {
        Self { text: BASE64.encode(&bytes.0) }
    }
}

impl TryFrom<Encoded> for Bytes {
    type Error = data_encoding::DecodeError;

    fn try_from(encoded: Encoded) -> Result<Self, Self::Error> {
        BASE64.decode(encoded.text.as_bytes()).map(Self)
    }
}

/// A line of the registry.
pub(crate) struct RegisteredCall {
    pub(super) name: &'static str,
    answer: fn(&mut Page, Value) -> Result<String, Problem>,
    /// Declares the types of the request, the reply and the pieces, and gives their names.
    #[cfg(test)]
    pub(super) declare: fn(&mut super::declarations::Declarations) -> [String; 3],
}

impl RegisteredCall {
    pub const fn new<C: PageCall>(name: &'static str) -> Self {
        Self {
            name,
            answer: |page, request| {
                let request: C = serde_json::from_value(request).map_err(unreadable)?;
                let reply = page.call(request)?;
                typesetting(|| serde_json::to_string(&reply)).map_err(unreadable)
            },
            #[cfg(test)]
            declare: |all| [all.add::<C>(), all.add::<C::Reply>(), all.add::<()>()],
        }
    }

    pub const fn streaming<C: Streaming>(name: &'static str) -> Self {
        Self {
            #[cfg(test)]
            declare: |all| [all.add::<C>(), all.add::<C::Reply>(), all.add::<C::Piece>()],
            ..Self::new::<C>(name)
        }
    }
}

macro_rules! registered_call {
    ($name:literal, $call:ty) => {
        $crate::app::page::RegisteredCall::new::<$call>($name)
    };
    ($name:literal, $call:ty, Streaming) => {
        $crate::app::page::RegisteredCall::streaming::<$call>($name)
    };
}

/// A command's call, if `Page` is among its roles.
macro_rules! call_if_offered {
    ($name:literal, $command:ty,) => { None };
    ($name:literal, $command:ty, Page $($rest:ident)*) => {
        Some($crate::app::page::registered_call!($name, $command))
    };
    ($name:literal, $command:ty, $other:ident $($rest:ident)*) => {
        $crate::app::page::call_if_offered!($name, $command, $($rest)*)
    };
}

pub(crate) use call_if_offered;
pub(crate) use registered_call;

impl Page {
    /// Makes the call that is registered as `name`. The request and the reply are JSON.
    pub fn call_named(&mut self, name: &str, request: &str) -> Result<String, Problem> {
        let call = CALLS.iter().flatten().find(|call| call.name == name);
        let call = call.ok_or_else(|| Problem::new(format!("The engine has no call `{name}`.")))?;
        (call.answer)(self, serde_json::from_str(request).map_err(unreadable)?)
    }
}

/// The page's requests are checked by its compiler, so this is a value from a link or a box.
fn unreadable(error: serde_json::Error) -> Problem {
    Problem::new("One of those values cannot be used here.").with_help(error.to_string())
}
