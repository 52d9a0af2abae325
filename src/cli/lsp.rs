//! The language server: the analysis of `app::editing`, in the words of the protocol.

use std::{collections::HashMap, io, iter, path::PathBuf, time::Duration};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::app::{
    editing::{Analysis, Cursor, Mistake, byte_offset},
    host::Host,
    output::Failure,
    session::Status,
    state::Settings,
};

/// The rest of a huge script is left for its run to check.
const ANALYSIS_TIME: Duration = Duration::from_secs(2);

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

struct Server<'a> {
    connection: Connection,
    settings: &'a Settings,
    host: &'a dyn Host,
    /// The scripts that the editor has open, by URI.
    documents: HashMap<String, Document>,
}

struct Document {
    file: String,
    lines: Vec<String>,
    analysis: Analysis,
}

/// Serves one editor, until it says `exit` or goes away.
pub(super) fn serve(settings: &Settings, host: &dyn Host) -> Result<Status, Failure> {
    let (connection, threads) = Connection::stdio();
    let server = Server { connection, settings, host, documents: HashMap::new() };
    let status = server.run().map_err(Failure::Output)?;
    threads.join().map_err(Failure::Output)?;
    Ok(status)
}

impl Server<'_> {
    fn run(mut self) -> io::Result<Status> {
        /// The protocol's number for sending the whole text at each change.
        const WHOLE_TEXT: u8 = 1;
        let capabilities = json!({
            "textDocumentSync": WHOLE_TEXT,
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": { "triggerCharacters": [":", "$"] },
        });
        self.connection.initialize(capabilities).map_err(io::Error::other)?;
        while let Ok(message) = self.connection.receiver.recv() {
            let reply = match message {
                Message::Request(request) => {
                    if self.connection.handle_shutdown(&request).map_err(io::Error::other)? {
                        return Ok(Status::Fine);
                    }
                    Some(self.respond(request).into())
                }
                Message::Notification(notice) => self.follow(&notice).map(Message::from),
                Message::Response(_) => None,
            };
            if let Some(reply) = reply {
                self.connection.sender.send(reply).map_err(io::Error::other)?;
            }
        }
        // The protocol asks for this status after an `exit` without a `shutdown`.
        Ok(Status::Wrong)
    }

    /// Keeps up with a change to a document, and gives the notice of its mistakes.
    fn follow(&mut self, Notification { method, params }: &Notification) -> Option<Notification> {
        let uri = params["textDocument"]["uri"].as_str()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => params["textDocument"]["text"].as_str(),
            "textDocument/didChange" => {
                params["contentChanges"].as_array()?.last()?["text"].as_str()
            }
            "textDocument/didClose" => None,
            _ => return None,
        };
        self.documents.remove(uri);
        let mut diagnostics = Vec::new();
        if let Some(text) = text {
            let (path, budget) = (path_of(uri), self.host.budget(Some(ANALYSIS_TIME)));
            let document = Document {
                file: path.to_string_lossy().into_owned(),
                lines: text.replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned).collect(),
                analysis: Analysis::of_text(&path, text, self.settings, self.host, &budget),
            };
            diagnostics.extend(document.analysis.each_mistake().map(|it| document.diagnostic(it)));
            self.documents.insert(uri.to_owned(), document);
        }
        let params = json!({ "uri": uri, "diagnostics": diagnostics });
        Some(Notification::new("textDocument/publishDiagnostics".to_owned(), params))
    }

    fn respond(&self, Request { id, method, params }: Request) -> Response {
        let answer: fn(&Self, &Document, Cursor<'_>) -> Option<Value> = match method.as_str() {
            "textDocument/hover" => Self::hover,
            "textDocument/definition" => Self::definition,
            "textDocument/completion" => Self::completion,
            _ => return Response::new_err(id, ErrorCode::MethodNotFound as i32, method),
        };
        let document =
            params["textDocument"]["uri"].as_str().and_then(|uri| self.documents.get(uri));
        let result = document.and_then(|it| answer(self, it, it.cursor(&params["position"])?));
        Response::new_ok(id, result)
    }

    fn hover(&self, document: &Document, cursor: Cursor<'_>) -> Option<Value> {
        Some(
            json!({ "contents": { "kind": "plaintext", "value": document.analysis.hover(cursor)? } }),
        )
    }

    fn definition(&self, document: &Document, cursor: Cursor<'_>) -> Option<Value> {
        let mention = document.analysis.definition(cursor)?;
        let (file, (number, span)) = (mention.line.file.as_deref()?, mention.place());
        let text = mention.line.text.lines().nth(number - mention.line.number)?;
        let open = self.documents.iter().find(|(_, other)| other.file == file);
        let uri = open.map_or_else(|| uri_of(file), |(uri, _)| uri.clone());
        Some(json!({ "uri": uri, "range": range(number, text, span.start, span.end) }))
    }

    fn completion(&self, document: &Document, cursor: Cursor<'_>) -> Option<Value> {
        let found = document.analysis.complete(cursor);
        let range = range(cursor.number, cursor.text, found.start, cursor.column);
        let item = |word| json!({ "label": word, "textEdit": { "range": range, "newText": word } });
        Some(found.words.iter().map(item).collect())
    }
}

impl Document {
    fn cursor(&self, position: &Value) -> Option<Cursor<'_>> {
        let [line, units] =
            ["line", "character"].map(|key| usize::try_from(position[key].as_u64()?).ok());
        let text = self.lines.get(line?)?;
        Some(Cursor {
            file: &self.file,
            number: line? + 1,
            text,
            column: byte_offset(text, units?),
        })
    }

    fn diagnostic(&self, Mistake { number, bytes, message, help }: Mistake<'_>) -> Value {
        /// The protocol's number for an error, as against a warning.
        const ERROR: u8 = 1;
        let text = self.lines.get(number - 1).map_or("", String::as_str);
        let message = iter::once(message).chain(help).collect::<Vec<_>>().join("\n");
        let range = range(number, text, bytes.start, bytes.end);
        json!({ "range": range, "severity": ERROR, "source": "fours", "message": message })
    }
}

/// The protocol counts lines from 0, and columns in UTF-16 units.
fn range(number: usize, text: &str, start: usize, end: usize) -> Value {
    let [start, end] = [start, end].map(|byte| {
        let before = &text[..text.floor_char_boundary(byte)];
        json!({ "line": number - 1, "character": before.encode_utf16().count() })
    });
    json!({ "start": start, "end": end })
}

fn path_of(uri: &str) -> PathBuf {
    let path = percent_decode_str(uri.trim_start_matches("file://")).decode_utf8_lossy();
    // A drive's letter has a slash before it.
    PathBuf::from(if cfg!(windows) { path.trim_start_matches('/') } else { &path })
}

fn uri_of(file: &str) -> String {
    let path = std::path::absolute(file).unwrap_or_else(|_| file.into());
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_URI))
}
