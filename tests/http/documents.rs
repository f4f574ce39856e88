//! The documents that describe the server must keep up with it.

use std::path::Path;

use crate::harness::{binary, shared};

#[test]
fn openapi_yaml_is_what_the_server_serves() {
    let (served, file) =
        (shared().get("/openapi.yaml").text(), Path::new(env!("CARGO_MANIFEST_DIR")).join("openapi.yaml"));
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(&file, &served).unwrap();
    }
    let is_current = std::fs::read_to_string(file).unwrap().lines().eq(served.lines());
    assert!(is_current, "openapi.yaml has drifted: run `UPDATE_OPENAPI=1 cargo test openapi`");
}

#[test]
fn each_example_works_and_its_reply_has_the_documented_fields() {
    let document = shared().get("/docs/openapi.json").json();
    let schemas = document["components"]["schemas"].as_object().unwrap();
    for path in ["/solve", "/hint", "/verify", "/scramble"] {
        let examples =
            &document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["examples"];
        for example in examples.as_object().unwrap().values() {
            let reply = shared().ask(path, &example["value"]);
            let mut documented = schemas.values().filter_map(|schema| schema["properties"].as_object());
            assert!(documented.any(|fields| fields.keys().eq(reply.as_object().unwrap().keys())), "{reply}");
        }
    }
}

#[test]
fn the_manuals_name_every_field_code_flag_and_metric() {
    let document = shared().get("/docs/openapi.json").json();
    let schemas = &document["components"]["schemas"];
    let objects = schemas.as_object().unwrap().values().filter_map(|schema| schema["properties"].as_object());
    let codes = schemas["ErrorCode"]["enum"].as_array().unwrap().iter();
    for name in objects
        .flat_map(|fields| fields.keys().map(String::as_str))
        .chain(codes.filter_map(|code| code.as_str()))
    {
        assert!(
            include_str!("../../docs/api.md").contains(&format!("`{name}`")),
            "docs/api.md lacks `{name}`"
        );
    }

    let help = |command: &[&str]| {
        String::from_utf8(binary().args(command).arg("--help").output().unwrap().stdout).unwrap()
    };
    let manuals = [include_str!("../../docs/command.md"), include_str!("../../docs/operations.md")].concat();
    for flag in
        (help(&["solve"]) + &help(&["scramble"])).split([' ', '\n']).filter(|word| word.starts_with("--"))
    {
        assert!(
            manuals.contains(flag.trim_end_matches(|end: char| !end.is_alphabetic())),
            "docs/command.md lacks {flag}"
        );
    }

    let help = help(&[]);
    let words = help.split(|character: char| !(character.is_alphanumeric() || "-_".contains(character)));
    let settings = words.filter(|word| word.starts_with("--") || word.starts_with("SLIDE_"));
    let metrics = shared().get("/metrics").text();
    let metrics = metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next());
    for name in settings.chain(metrics) {
        assert!(include_str!("../../docs/operations.md").contains(name), "docs/operations.md lacks {name}");
    }
}
