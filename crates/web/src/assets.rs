//! The page's files, embedded in the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;
use halfmove_chess::PIECE_DRAWINGS;

macro_rules! files {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

pub fn routes() -> Router {
    // The drawings go inside the page, where its styles can colour them.
    let drawings = [PIECE_DRAWINGS, include_str!("../page/icons.svg")].concat();
    let page = include_str!("../page/index.html").replace("<!-- drawings -->", &drawings);
    let files = files![
        "favicon.svg",
        "page.css",
        "board.css",
        "panel.css",
        "main.js",
        "board.js",
        "dom.js",
        "exchange.js",
        "graph.js",
        "line.js",
        "moves.js",
        "pieces.js",
        "play.js",
        "server.js",
        "stage.js",
        "study.js"
    ];
    files.into_iter().fold(Router::new().route("/", get(Html(page))), |routes, (path, text)| {
        let kind = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        routes.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
