//! `solve`, `scramble` and `completions`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::harness::{binary, json_lines, shared};
use crate::referee::{Game, founding, with};

pub struct Ran {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

fn spawn(folder: &Path, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Child {
    let mut command = binary();
    command.args(arguments).current_dir(folder).env("SLIDE_TABLE_DIR", folder.join("tables"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn ended(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [text, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), output: text, errors }
}

pub fn run_in(folder: &Path, arguments: &[impl AsRef<std::ffi::OsStr>], input: &[u8]) -> Ran {
    let mut child = spawn(folder, arguments);
    // A command that reads no input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(input);
    ended(child)
}

/// The arguments are split by spaces.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run_in(tempfile::tempdir().unwrap().path(), &Vec::from_iter(arguments.split(' ')), input.as_ref())
}

fn lengths(ran: &Ran) -> Value {
    assert_eq!(ran.status, 0, "{}", ran.errors);
    json_lines(&ran.output).iter().map(|answer| answer["length"].clone()).collect()
}

#[test]
fn each_format_is_what_the_server_sends() {
    let eight = json!({"start": "724/5.6/831", "goal": "ordered"});
    for (flags, request) in [
        ("ABC/.DE/FGH --goal ***/***/HGF", founding()),
        (
            "123/456/.78 --goal ordered --metric multi --boards false --max-solutions 2",
            json!({"start": "123/456/.78", "goal": "ordered", "metric": "multi", "boards": false, "max_solutions": 2}),
        ),
        (
            "..A../XXA../...../..... --pieces cars --goal exit",
            json!({"pieces": "cars", "start": "..A../XXA../...../.....", "goal": "exit"}),
        ),
        (
            "12/.3 --goals blank_first --goals ordered",
            json!({"start": "12/.3", "goals": ["blank_first", "ordered"]}),
        ),
        (
            r#"12/.3 --stages ["*1/**"] --goal ordered"#,
            json!({"start": "12/.3", "goal": "ordered", "stages": ["*1/**"]}),
        ),
        ("724/5.6/831 --goal snail", with(&eight, json!({"goal": "snail"}))),
    ] {
        for (format, accept) in
            [("text", "text/plain"), ("svg", "image/svg+xml"), ("json", "application/json")]
        {
            let sent =
                shared().send("POST", "/solve", &[("accept", accept)], request.to_string().as_bytes()).text();
            let timeless = |reply: &str| reply.split("\"cached\"").next().unwrap().to_owned();
            assert_eq!(
                timeless(&run(&format!("solve {flags} --format {format}"), "").output),
                timeless(&sent)
            );
        }
    }
}

#[test]
fn the_exit_status_tells_the_outcome() {
    let jammed = "--pieces blocks ABCDEFG./HIJKLMN./OPQRSTU./VVWWXYZ./........ --goal ......../.ZYXWWVV/.UTSRQPO/.NMLKJIH/.GFEDCBA";
    for (arguments, status, words) in [
        ("solve 12/.3 --goal ordered --time-limit-ms 36000000 --max-time-ms 1", 0, "1 move"),
        ("solve 21/3. --goal ordered", 1, "Unsolvable"),
        ("solve 12/.3", 2, "--goal is missing"),
        ("solve board.txt --goal ordered", 2, "cannot read board.txt"),
        ("solve puzzles --goal ordered", 2, "no such file"),
        ("solve 2\n468713502\n123468705 --goal ordered", 2, "use --batch"),
        ("solve {\"id\":1}\n{\"id\":2}", 2, "use --batch"),
        ("solve 12/.3 --goal 12/.4 --format json", 2, "goal_mismatch"),
        ("solve 12/.3 --goal ordered --time-limit-ms 0", 2, "--time-limit-ms is 0"),
        ("solve 12/.3 --goal ordered --format csv", 2, "only for --batch"),
        ("solve --batch missing", 2, "cannot read missing"),
        ("scramble 3x3 --distance 32", 2, "31"),
        (&format!("solve {jammed} --time-limit-ms 1"), 3, "Timeout"),
    ] {
        let ran = run(arguments, "");
        assert!(
            ran.status == status && (ran.output.clone() + &ran.errors).contains(words),
            "{arguments}: {}{}",
            ran.output,
            ran.errors
        );
    }
}

#[test]
fn a_scramble_is_the_servers_and_can_be_solved_as_it_is_printed() {
    let request = json!({"goal": "ordered", "width": 4, "height": 3, "seed": "2027-01-01", "distance": 20});
    let flags = "scramble 4x3 --seed 2027-01-01 --distance 20 --time-limit-ms 60000";
    let dealt: Value = serde_json::from_str(&run(&format!("{flags} --format json"), "").output).unwrap();
    assert_eq!(dealt["start"], shared().ask("/scramble", &request)["start"]);
    assert!(run("solve - --goal ordered", run(flags, "").output).output.starts_with("20 moves, proven"));

    let random = run("scramble 5x5", "");
    let seed = random.errors.trim().strip_prefix("Seed: ").unwrap();
    assert_eq!(run(&format!("scramble 5x5 --seed {seed}"), "").output, random.output);
}

#[test]
fn a_batch_reads_requests_and_boards_however_they_were_saved() {
    let contest = "2\r\n4 6 8\r\n7 1 3\r\n5 0 2\r\n1 2 3\r\n4 6 8\r\n7 0 5\r\n";
    let requests = [json!({"start": "468/713/502"}), json!({"start": "123/468/705", "goal": null})];
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let lines = format!("{}\n\n{}", requests[0], requests[1]);
    for text in [contest, "468713502\n123468705", &lines, &format!("{:#}", json!(requests))] {
        for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16(text)] {
            assert_eq!(lengths(&run("solve --batch - --goal ordered", bytes)), json!([19, 5]), "{text}");
        }
    }
    let own_goal = "bad\n{\"start\": \"12/3.\", \"goals\": [\"12/.3\"]}\n{\"start\": \"12/3.\"}";
    assert_eq!(lengths(&run("solve --batch - --goal ordered", own_goal)), json!([null, 1, 0]));
    assert!(
        run("solve --batch - --goal ordered --format csv", contest)
            .output
            .contains("\r\n1,5,solved,5,true,5,\"LDRUL\"")
    );
    for (flags, text, words) in [
        ("", contest, "--goal"),
        (" --goal ordered", "\n", "empty"),
        (" --goal ordered", "3\n468713502\n123468705", "3 cases"),
    ] {
        let ran = run(&format!("solve --batch -{flags}"), text);
        assert!(ran.status == 2 && ran.output.is_empty() && ran.errors.contains(words), "{}", ran.errors);
    }
}

/// A batch on an input that stays open. It returns once the first line is answered.
#[cfg(unix)]
fn begin_batch(folder: &Path, second: &Value) -> Child {
    let mut child = spawn(folder, &["solve", "--batch", "-"]);
    writeln!(child.stdin.as_mut().unwrap(), "{}\n{second}", founding()).unwrap();
    let mut first = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut first).unwrap();
    assert!(first.contains(r#""length":17"#));
    child
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::shuffled(6, 0));
    let hour = game.request(3_600_000);
    let interrupt = |child: Child| {
        std::thread::sleep(std::time::Duration::from_secs(2));
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        ended(child)
    };
    for request in [hour.clone(), with(&hour, json!({"stages": "rows"}))] {
        let ran = interrupt(spawn(folder.path(), &["solve", &request.to_string(), "--format", "json"]));
        assert_eq!(ran.status, 0, "{}", ran.output);
        game.judge(&json_lines(&ran.output)[0]);
    }
    let ran = interrupt(begin_batch(folder.path(), &hour));
    assert_eq!(ran.status, 130);
    game.judge(&json_lines(&ran.output)[0]);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}"), "").output.contains("time-limit-ms"), "{shell}");
    }
}
