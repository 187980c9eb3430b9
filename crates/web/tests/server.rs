//! The server as its page, and other people's pages, see it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::JoinHandle;

use halfmove_play::Record;
use halfmove_web::Server;
use serde_json::{Value, json};

struct Running {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Running {
    fn start(folder: &Path) -> Running {
        let server = Server::bind(0, Record::in_folder(folder)).unwrap();
        let (address, stop) = (server.address(), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&stop);
        Running {
            address,
            stop,
            thread: Some(std::thread::spawn(move || server.run(&flag).unwrap())),
        }
    }

    /// The status, and the rest of the response. HTTP/1.0 keeps a stream free of chunk marks.
    fn send(&self, target: &str, headers: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let head =
            format!("{target} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let (mut response, mut status) = (BufReader::new(stream), String::new());
        response.read_line(&mut status).unwrap();
        (status[9..12].parse().unwrap(), response)
    }

    fn begin(&self, path: &str, body: &[u8]) -> (u16, BufReader<TcpStream>) {
        let method = if path == "game" { "GET" } else { "POST" };
        self.send(
            &format!("{method} /api/{path}"),
            "Host: localhost\r\nContent-Type: application/json",
            body,
        )
    }

    /// The last line of the answer, or the reason for a refusal.
    fn ask_with(&self, path: &str, body: &[u8]) -> Result<Value, String> {
        let (status, response) = self.begin(path, body);
        let last = response.lines().map_while(Result::ok).last().unwrap();
        if status == 200 { Ok(serde_json::from_str(&last).unwrap()) } else { Err(last) }
    }

    fn ask(&self, path: &str, body: Value) -> Result<Value, String> {
        self.ask_with(path, body.to_string().as_bytes())
    }

    fn game(&self) -> Value {
        self.ask_with("game", b"").unwrap()
    }

    fn act(&self, seen: &Value, action: &str, text: &str) -> Result<Value, String> {
        self.ask(
            "game/act",
            json!({ "revision": seen["revision"], "action": action, "text": text }),
        )
    }

    fn wait_until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let games = std::iter::successors(Some(self.game()), |game| {
            (!holds(game)).then(|| self.act(game, "wait", "").unwrap())
        });
        games.take(5).last().filter(|game| holds(game)).expect("the game changes")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn with_server(test: impl FnOnce(&Running)) {
    test(&Running::start(tempfile::tempdir().unwrap().path()));
}

fn sans(tree: &Value) -> Vec<&str> {
    tree["nodes"].as_array().unwrap().iter().filter_map(|node| node["san"].as_str()).collect()
}

#[test]
fn only_the_servers_own_page_is_answered() {
    with_server(|server| {
        assert!(server.address.ip().is_loopback());
        for (headers, status) in [
            ("Host: 127.0.0.1:9000", 200),
            ("Host: localhost:9000\r\nOrigin: http://localhost:9000", 200),
            ("Accept: */*", 403),
            ("Host: chess.example", 403),
            ("Host: localhost.chess.example:9000", 403),
            ("Host: localhost:9000\r\nOrigin: http://localhost:9001", 403),
            ("Host: localhost:9000\r\nOrigin: https://chess.example", 403),
            ("Host: localhost:9000\r\nOrigin: null", 403),
        ] {
            for target in ["GET /", "GET /api/game"] {
                assert_eq!(server.send(target, headers, b"").0, status, "{target} with {headers}");
            }
        }
        let form =
            server.send("POST /api/game/new", "Host: localhost\r\nContent-Type: text/plain", b"{}");
        assert_eq!(form.0, 415);
    });
}

#[test]
fn every_file_of_the_page_is_served_under_a_policy() {
    with_server(|server| {
        for file in std::fs::read_dir("page").unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let is_inlined = ["index.html", "icons.svg"].contains(&name.as_str());
            let target = format!("GET /{}", if is_inlined { "" } else { &name });
            let mut text = String::new();
            server.send(&target, "Host: localhost", b"").1.read_to_string(&mut text).unwrap();
            let source = std::fs::read_to_string(Path::new("page").join(&name)).unwrap();
            assert!(source.split("<!-- drawings -->").all(|part| text.contains(part)), "{name}");
            assert!(text.contains("content-security-policy: default-src 'self'"), "{name}");
        }
    });
}

#[test]
fn the_engine_replies_and_the_game_outlives_the_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path());
    let start =
        server.ask("game/new", json!({ "level": 1, "white": true, "clock": "60+0" })).unwrap();
    assert!(server.act(&start, "move", "e2e5").unwrap_err().contains("pawn"));
    server.act(&start, "move", "e4").unwrap();
    assert_eq!(server.act(&start, "move", "d4").unwrap_err(), "the game has moved on: try again");
    let replied = server.wait_until(|game| sans(&game["tree"]).len() == 2);
    assert_eq!(replied["rated"], true);
    assert_eq!(server.act(&replied, "consult", "").unwrap()["rated"], false);
    drop(server);

    let server = Running::start(folder.path());
    let resumed = server.game();
    assert_eq!(
        (sans(&resumed["tree"]), &resumed["rated"]),
        (sans(&replied["tree"]), &json!(false))
    );
    assert_eq!(server.act(&resumed, "resign", "").unwrap()["ending"], "Black wins by resignation");
}

#[test]
fn a_waiting_page_sees_the_flag_fall() {
    with_server(|server| {
        let start = server.ask("game/new", json!({ "clock": "0.002+0" })).unwrap();
        server.act(&start, "move", "e4").unwrap();
        assert_eq!(
            server.wait_until(|game| game["ending"].is_string())["ending"],
            "White wins on time"
        );
    });
}

#[test]
fn files_are_opened_by_their_content_and_encoding() {
    with_server(|server| {
        let pgn =
            b"[White \"A\"]\n\n1. e4 *\n\n[White \"R\xe9ti\"]\n\n1. Nf3 {[%eval 0.2] Solid} *";
        let second = server.ask_with("open/2", pgn).unwrap();
        assert_eq!((&second["tags"][0], &second["count"]), (&json!(["White", "Réti"]), &json!(2)));
        let node = &second["nodes"][1];
        assert_eq!([&node["notes"], &node["score"]["text"]], ["Solid", "+0.20"]);

        let position =
            server.ask_with("open/1", b"# a/b\r\n4k3/8/8/8/8/8/8/4K3 w KQ -\r\n").unwrap();
        assert_eq!(position["nodes"][0]["fen"], "4k3/8/8/8/8/8/8/4K3 w - - 0 1");
        assert_eq!(position["repairs"].as_array().unwrap().len(), 1);

        let russian = b"[White \"\xca\xe0\xf0\xef\xee\xe2\"]\n\n1. e4 *";
        let doubted = server.ask_with("open/1", russian).unwrap();
        assert!(doubted["repairs"][0].as_str().unwrap().ends_with("encoding windows-1251"));
        let named = server.ask_with("open/1?encoding=windows-1251", &gzip(russian)).unwrap();
        assert_eq!((&named["tags"][0][1], &named["repairs"]), (&json!("Карпов"), &json!([])));
        let titled = server.ask_with("open/1", b"Kings\n4k3/8/8/8/8/8/8/4K3 w - -; v=0").unwrap();
        assert_eq!(titled["nodes"][0]["fen"], "4k3/8/8/8/8/8/8/4K3 w - - 0 1");

        let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(751);
        let wordy = format!("1. e4 {{{0}}} e5 {{{0}}} *", "word ".repeat(110_000));
        for (path, file, cause) in [
            ("open/3", &pgn[..], "there is no game 3: the last is 2"),
            ("open/1", b"", "there is no FEN or PGN here"),
            ("open/1", b"1. e4 e4", "e4 is not legal"),
            ("open/1", b"8/8/8/8/8/8/8/8 w - -", "king"),
            ("open/1", endless.as_bytes(), "up to 3000 plies"),
            ("open/1", wordy.as_bytes(), "games of up to 1 MB"),
            ("explore", &vec![b' '; (4 << 20) + 1], "the limit is 4 MB"),
            ("open/1", &vec![b' '; (100 << 20) + 1], "the limit is 100 MB"),
            ("open/1", &gzip(&[b'x'; 1 << 20]).repeat(101), "the limit is 100 MB once unpacked"),
            ("open/1", &gzip(pgn)[..30], "the gzip file is cut short"),
            ("open/1?encoding=x", pgn, "no known encoding"),
        ] {
            let refusal = server.ask_with(path, file).unwrap_err();
            assert!(refusal.contains(cause), "{refusal}");
        }
    });
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let (mut encoder, mut packed) =
        (flate2::read::GzEncoder::new(bytes, Default::default()), Vec::new());
    std::io::Read::read_to_end(&mut encoder, &mut packed).unwrap();
    packed
}

#[test]
fn a_new_move_becomes_a_variation_and_a_known_one_is_followed() {
    with_server(|server| {
        let explore = |path, text| {
            server.ask("explore", json!({ "pgn": "1. e4 e5 *", "path": path, "move": text }))
        };
        assert_eq!(explore(json!([0]), "e7e5").unwrap()["path"], json!([0, 0]));
        let sicilian = explore(json!([0]), "c5").unwrap();
        assert_eq!((&sicilian["path"], sans(&sicilian)), (&json!([0, 1]), vec!["e4", "e5", "c5"]));
        assert_eq!(explore(json!([7]), "c5").unwrap_err(), "the game has no such move");
    });
}

#[test]
fn exploring_past_the_result_leaves_the_game_as_it_was_played() {
    with_server(|server| {
        let request = json!({ "pgn": "1. e4 e5 1-0", "path": [0, 0], "move": "Nf3" });
        let explored = server.ask("explore", request).unwrap();
        assert!(explored["pgn"].as_str().unwrap().ends_with("1. e4 e5 (1... e5 2. Nf3) 1-0\n\n"));
        assert_eq!(explored["path"], json!([0, 1, 0]));
    });
}

#[test]
fn edits_change_only_what_they_name() {
    with_server(|server| {
        let edited = |pgn: &str, path: Value, edit: Value| {
            let tree = server.ask("explore", json!({ "pgn": pgn, "path": path, "edit": edit }))?;
            let moves = tree["pgn"].as_str().unwrap().split("\n\n").nth(1).unwrap();
            Ok::<_, String>(format!("{} at {}", moves.replace('\n', " "), tree["path"]))
        };
        let forked = "1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) *";
        for (kind, result) in [
            ("promote", "1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) * at [0,1,0,0]"),
            ("mainline", "1. e4 c5 (1... e5) 2. c3 (2. Nf3) 2... d5 * at [0,0,0,0]"),
            ("delete", "1. e4 e5 (1... c5 2. Nf3 (2. c3)) * at [0,1,1]"),
        ] {
            assert_eq!(
                edited(forked, json!([0, 1, 1, 0]), json!({ "kind": kind })).unwrap(),
                result
            );
        }

        let won = "1. f3 e5 2. g4 d5 (2... Qh4#) 1-0";
        for (path, kind, end) in [
            ([0, 0, 0, 1], "mainline", "Qh4# (2... d5) 0-1"),
            ([0, 0, 0, 1], "delete", "d5 1-0"),
            ([0, 0, 0, 0], "delete", "Qh4# 0-1"),
        ] {
            let game = edited(won, json!(path), json!({ "kind": kind })).unwrap();
            assert!(game.contains(end), "{end} in {game}");
        }
        assert_eq!(
            edited(won, json!([0, 0]), json!({ "kind": "delete" })).unwrap(),
            "1. f3 * at [0]"
        );

        let noted = "1. e4 $2 {Old [%clk 0:01:00] words [%cal Ga1a2]} *";
        let after = "One\nline}\n\n[%eval 9]";
        let notes = json!({ "kind": "notes", "before": "", "after": after, "nags": [1] });
        assert_eq!(
            edited(noted, json!([0]), notes).unwrap(),
            "1. e4 $1 {One line)} {[ %eval 9]} {[%clk 0:01:00] [%cal Ga1a2]} * at [0]"
        );
        let drawn =
            |shape| edited(noted, json!([0]), json!({ "kind": "shapes", "shapes": [shape] }));
        assert_eq!(
            drawn("Rd5").unwrap(),
            "1. e4 $2 {Old [%clk 0:01:00] words [%csl Rd5]} * at [0]"
        );
        for bad in ["", "G", "Xe4", "Ge9", "Gé4", "Ge2e4e5", "Ge2]}"] {
            assert!(drawn(bad).unwrap_err().contains("expected arrows"), "{bad}");
        }
    });
}

#[test]
fn the_moves_that_are_coloured_are_those_that_the_table_counts() {
    with_server(|server| {
        let judgements = |pgn: &str| {
            let tree = server.ask("explore", json!({ "pgn": pgn })).unwrap();
            Value::from_iter(
                tree["nodes"].as_array().unwrap().iter().map(|it| it["judgement"].clone()),
            )
        };
        assert_eq!(judgements("1. e4? f6! *"), json!(["", "mistake", ""]));
        let reviewed = "[ReviewedBy \"halfmove\"] 1. e4? {[%eval 0.2]} \
            f6! {Inaccuracy: it gives the opponent the advantage. e5 was better.} {[%eval 1]} *";
        assert_eq!(judgements(reviewed), json!(["", "", "inaccuracy"]));
    });
}

#[test]
fn a_wrong_try_does_not_give_the_answer_away() {
    with_server(|server| {
        let pgn = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} Qh4?? {[%eval 9]} \
            3. d3?? {[%eval 0.5]} *";
        let lesson = server.ask("lesson", json!({ "pgn": pgn, "ply": 4, "move": "Nc3" }));
        assert_eq!(lesson.unwrap()["attempt"]["explanation"], "there is more to be won");
    });
}

#[test]
fn a_game_that_leaves_the_board_is_kept_and_can_be_resumed() {
    with_server(|server| {
        let first = server.ask("game/new", json!({ "clock": "600+0" })).unwrap();
        let first = server.act(&first, "move", "e4").unwrap();
        let second = server.ask("game/new", json!({})).unwrap();
        let second = server.act(&second, "move", "d4").unwrap();
        let choice = json!({ "source": "mine", "key": first["file"] });
        assert!(server.ask("games/open", choice.clone()).unwrap_err().contains("unfinished"));

        // A new game that is refused resigns nothing.
        let faulty = json!({ "fen": "8/8", "resign": second["revision"] });
        assert!(server.ask("game/new", faulty).is_err() && server.game()["ending"].is_null());
        let resumed = server.ask("game/resume", choice).unwrap();
        assert_eq!((sans(&resumed["tree"]), &resumed["file"]), (vec!["e4"], &first["file"]));
        assert_eq!(server.ask("games/list", json!({ "source": "mine" })).unwrap()["count"], 2);
    });
}

#[test]
fn a_file_is_listed_until_another_is_imported() {
    with_server(|server| {
        let import =
            || server.ask_with("open/1?list", "1. e4 c5 *\n".repeat(60).as_bytes()).unwrap();
        let source = json!({ "file": import()["file"] });
        let search = json!({ "source": source, "query": "sicilian", "offset": 50 });
        let page = server.ask("games/list", search.clone()).unwrap();
        assert_eq!((&page["found"], &page["rows"][9]["key"]), (&json!(60), &json!("60")));
        let open = |key| server.ask("games/open", json!({ "source": source, "key": key }));
        assert_eq!(sans(&open("60").unwrap()), ["e4", "c5"]);
        assert!(["0", "61", "x"].into_iter().all(|key| open(key).is_err()));
        import();
        assert!(server.ask("games/list", search).unwrap_err().contains("import it again"));
    });
}

#[test]
fn searches_are_few_and_end_with_their_connections() {
    with_server(|server| {
        let analyse = || server.begin("analyse", br#"{"pgn": ""}"#);
        let held = [analyse(), analyse()];
        assert_eq!([held[0].0, held[1].0, analyse().0], [200, 200, 503]);
        drop(held);
        // Left to run, they would hold their places for much longer than this waits.
        let mut again = (0..5).map(|_| analyse()).filter(|(status, _)| *status == 200);
        assert!(again.next().zip(again.next()).is_some());
    });
}

#[test]
fn connections_over_the_limit_are_refused_until_there_is_room() {
    with_server(|server| {
        let idle: Vec<_> = (0..128).map(|_| TcpStream::connect(server.address).unwrap()).collect();
        assert!(server.ask_with("game", b"").unwrap_err().contains("busy"));
        drop(idle);
        assert!((0..1000).any(|_| server.ask_with("game", b"").is_ok()));
    });
}
