//! Runs the requests and commands in README.md, docs/api.md, docs/pieces.md and docs/command.md.
//!
//! Each `curl` command in an `sh` block is sent, to the path that follows `localhost:8080`. It may use
//! quotes, line continuations, `-s`, `-H`, `-d` and `--data-urlencode`. A pipe after it is ignored. Each
//! `slide-solver` command is run in an empty folder, and may end in `> FILE`.
//!
//! If the very next block is `json` or `text`, it shows the reply to the `sh` block's last command. Any other
//! command must succeed.
//! - In `json`, only the fields shown are compared, and never `elapsed_ms` or `cached`. A bare `...` stands for
//!   any number of items in an array, or of fields in an object.
//! - In `jsonl`, each line is compared so.
//! - In `text`, a line of `...` stands for any number of lines.

use std::path::Path;

use serde_json::Value;

use crate::commands::run_in;
use crate::harness::{Reply, json_lines, shared};

const GAP: &str = "...";

#[test]
fn the_requests_in_the_readme_give_the_replies_shown() {
    run_page("README.md");
}

#[test]
fn the_requests_in_the_manual_give_the_replies_shown() {
    run_page("docs/api.md");
    run_page("docs/pieces.md");
    run_page("docs/command.md");
}

fn run_page(page: &str) {
    let text = std::fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let blocks: Vec<_> =
        text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    let (folder, mut compared) = (tempfile::tempdir().unwrap(), 0);
    for (index, (_, script)) in blocks.iter().enumerate().filter(|(_, (language, _))| language.trim() == "sh")
    {
        let run = |words: Vec<String>| match words.split_first()? {
            (program, arguments) if program == "curl" => {
                Some(send(arguments)).map(|reply| (reply.status == 200, reply.text()))
            }
            (program, arguments) if program == "slide-solver" => Some(execute(folder.path(), arguments)),
            _ => None,
        };
        let mut replies: Vec<_> = commands(script).into_iter().filter_map(run).collect();
        let shown = blocks
            .get(index + 1)
            .filter(|(language, _)| matches!(language.trim(), "json" | "jsonl" | "text"));
        if let Some((&(language, shown), (_, reply))) = shown.and_then(|shown| Some((shown, replies.pop()?)))
        {
            let agrees = match language.trim() {
                "json" => items_agree(&[parse_shown(shown)], &json_lines(&reply)),
                "jsonl" => items_agree(&Vec::from_iter(shown.lines().map(parse_shown)), &json_lines(&reply)),
                _ => items_agree(&lines(shown), &lines(&reply)),
            };
            assert!(agrees, "{page} shows\n{shown}\nfor\n{script}\nbut the reply is\n{reply}");
            compared += 1;
        }
        replies.iter().for_each(|(has_succeeded, reply)| assert!(has_succeeded, "{script}\n{reply}"));
    }
    assert!(compared > 0, "{page} shows no request with its reply");
}

/// A script's commands, each as its words.
fn commands(script: &str) -> Vec<Vec<String>> {
    let (mut commands, mut word, mut quote) = (vec![Vec::new()], None::<String>, None);
    let mut characters = script.chars().chain(['\n']);
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '\'' | '"') => quote = Some(character),
            (None | Some('"'), '\\') => {
                characters
                    .next()
                    .filter(|&next| next != '\n')
                    .inspect(|&next| word.get_or_insert_default().push(next));
            }
            (None, '#') if word.is_none() => {
                characters.find(|&next| next == '\n');
                commands.push(Vec::new());
            }
            (None, ' ' | '\n' | '|') => {
                commands.last_mut().unwrap().extend(word.take());
                commands.extend((character != ' ').then(Vec::new));
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    commands
}

/// Whether it succeeded, and what it printed.
fn execute(folder: &Path, words: &[String]) -> (bool, String) {
    let (arguments, file) = match words {
        [arguments @ .., redirect, file] if redirect == ">" => (arguments, Some(file)),
        _ => (words, None),
    };
    let ran = run_in(folder, arguments, b"");
    file.inspect(|file| std::fs::write(folder.join(file), &ran.output).unwrap());
    (ran.status == 0, ran.output + &ran.errors)
}

fn send(arguments: &[String]) -> Reply {
    let (mut path, mut headers, mut data) = (None, Vec::new(), Vec::new());
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "-s" => {}
            "-H" => headers.push(arguments.next().unwrap().split_once(": ").unwrap()),
            "-d" => data.push(arguments.next().unwrap().clone()),
            "--data-urlencode" => {
                let (name, value) = arguments.next().unwrap().split_once('=').expect("a value, not a file");
                data.push(form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish());
            }
            url => {
                path = Some(url.split_once("localhost:8080").unwrap_or_else(|| panic!("cannot run {url}")).1)
            }
        }
    }
    shared().send(
        if data.is_empty() { "GET" } else { "POST" },
        path.unwrap(),
        &headers,
        data.join("&").as_bytes(),
    )
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.trim_end().into()).collect()
}

/// Turns each bare gap into a string, or in an object into a field.
fn parse_shown(shown: &str) -> Value {
    let (mut json, mut brackets, mut in_string) = (String::new(), Vec::new(), false);
    let mut characters = shown.char_indices();
    while let Some((at, character)) = characters.next() {
        if !in_string && shown[at..].starts_with(GAP) {
            json += if brackets.last() == Some(&'{') { r#""...": null"# } else { r#""...""# };
            characters.nth(1);
            continue;
        }
        json.push(character);
        match (in_string, character) {
            (_, '"') => in_string = !in_string,
            (true, '\\') => json.extend(characters.next().map(|(_, escaped)| escaped)),
            (false, '[' | '{') => brackets.push(character),
            (false, ']' | '}') => drop(brackets.pop()),
            _ => {}
        }
    }
    serde_json::from_str(&json).unwrap_or_else(|error| panic!("{error}: {shown}"))
}

fn json_agrees(shown: &Value, real: &Value) -> bool {
    match (shown, real) {
        (Value::Object(shown), Value::Object(real)) => {
            shown.iter().all(|(name, shown)| match name.as_str() {
                GAP => true,
                "elapsed_ms" | "cached" => real.contains_key(name),
                _ => real.get(name).is_some_and(|real| json_agrees(shown, real)),
            })
        }
        (Value::Array(shown), Value::Array(real)) => items_agree(shown, real),
        _ => shown == real,
    }
}

fn items_agree(shown: &[Value], real: &[Value]) -> bool {
    match (shown, real) {
        ([gap, rest @ ..], _) if gap == GAP => {
            (0..=real.len()).any(|skipped| items_agree(rest, &real[skipped..]))
        }
        ([first, shown @ ..], [next, real @ ..]) => json_agrees(first, next) && items_agree(shown, real),
        _ => shown.is_empty() && real.is_empty(),
    }
}
