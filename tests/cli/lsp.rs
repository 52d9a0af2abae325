//! The language server, as an editor talks to it.

use serde_json::{Value, json};

use crate::support::Sandbox;

const URI: &str = "file:///my%20scripts/a.fours";

/// The server's messages after it has been told of `text` and asked each of `questions`.
fn session(text: &str, questions: &[(&str, usize, usize)]) -> Vec<Value> {
    let mut messages = vec![
        json!({"id": 100, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": URI, "text": text}}}),
    ];
    messages.extend(questions.iter().enumerate().map(|(id, (method, line, character))| {
        let params = json!({"textDocument": {"uri": URI}, "position": {"line": line, "character": character}});
        json!({"id": id, "method": format!("textDocument/{method}"), "params": params})
    }));
    messages.extend([json!({"id": 101, "method": "shutdown"}), json!({"method": "exit"})]);
    let framed = messages.into_iter().map(|mut message| {
        message["jsonrpc"] = json!("2.0");
        format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
    });
    let run = Sandbox::new().feed(&["lsp"], framed.collect::<String>()).exits(0);
    let bodies = run.stdout.split("Content-Length").filter_map(|part| part.split_once("\r\n\r\n"));
    bodies.skip(1).map(|(_, body)| serde_json::from_str(body).unwrap()).collect()
}

#[test]
fn an_editor_gets_mistakes_hovers_definitions_and_completions() {
    let text = "square(n) := n*n\r\n7 = 44/4 - 4\r\nprint \"😀\", sqare(2), square(3)\r\n";
    let questions = [
        ("hover", 1, 6),
        ("definition", 2, 24),
        ("completion", 2, 25),
        ("hover", 99, 0),
        ("rename", 0, 0),
    ];
    let replies = session(text, &questions);
    let range = |line, start, end| json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}});
    let mistakes = replies[0]["params"]["diagnostics"].as_array().unwrap();
    assert_eq!((mistakes.len(), &mistakes[0]["range"]), (1, &range(2, 12, 17)));
    assert!(mistakes[0]["message"].as_str().unwrap().contains("did you mean `square`?"));
    assert_eq!(replies[1]["result"]["contents"]["value"], "44/4-4 = 7\n\nspends 4 fours");
    assert_eq!(replies[2]["result"], json!({"uri": URI, "range": range(0, 0, 6)}));
    assert_eq!(
        replies[3]["result"][0]["textEdit"],
        json!({"range": range(2, 22, 25), "newText": "square"})
    );
    assert_eq!(
        (&replies[4]["result"], &replies[5]["error"]["code"]),
        (&Value::Null, &json!(-32601))
    );
}
