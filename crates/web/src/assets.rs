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
        "board.css",
        "board.js",
        "dom.js",
        "editing.js",
        "engine.js",
        "exchange.js",
        "favicon.svg",
        "games.css",
        "games.js",
        "glyphs.js",
        "graph.js",
        "learn.js",
        "line.js",
        "main.js",
        "moves.js",
        "new-game.js",
        "page.css",
        "panel.css",
        "phone.css",
        "pieces.js",
        "play.js",
        "promotion.js",
        "ratings.js",
        "review.js",
        "server.js",
        "setup.js",
        "shapes.js",
        "stage.js",
        "study.js",
        "tags.js"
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
