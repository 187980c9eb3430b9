//! Copies of a `GameTree`. PGN would not do for them: it cannot hold every comment or tag.

use std::collections::HashMap;

use halfmove_chess::pgn::{self, Glyph, NodeId};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Argument, value_error};
use crate::{position::Position, tree::GameTree};

/// A node, which names others by their places in the list. The root comes first.
#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Row {
    parent: usize,
    children: Vec<usize>,
    uci: Option<String>,
    comments_before: Vec<String>,
    comments: Vec<String>,
    glyphs: Vec<u8>,
}

#[pymethods]
impl GameTree {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
        let (tree, mode) = (&self.tree, self.tree.castling_mode());
        let places: HashMap<NodeId, usize> = tree.nodes().zip(0..).collect();
        let rows = Vec::from_iter(tree.nodes().map(|id| &tree[id]).map(|node| Row {
            parent: node.parent().map_or(0, |parent| places[&parent]),
            children: node.children().iter().map(|child| places[child]).collect(),
            uci: node.mv().map(|mv| mv.to_uci(mode).to_string()),
            comments_before: node.comments_before.clone(),
            comments: node.comments.clone(),
            glyphs: node.glyphs.iter().map(|glyph| glyph.0).collect(),
        }));
        let read_tags =
            Vec::from_iter(tree.tags.iter().map(|(name, text)| (name.to_owned(), text.to_owned())));
        let start = Position { rules: *tree.start(), mode };
        let restore = py.get_type::<GameTree>().getattr("_restore")?;
        Ok((restore, (start, rows, read_tags, self.tags.clone_ref(py))))
    }

    #[staticmethod]
    fn _restore(
        start: Argument,
        rows: Vec<Row>,
        read_tags: Vec<(String, String)>,
        tags: &Bound<'_, PyDict>,
    ) -> PyResult<GameTree> {
        let start = Position::from_argument(start)?;
        let mut tree = pgn::GameTree::new(start.rules);
        tree.set_castling_mode(start.mode);
        read_tags.iter().for_each(|(name, value)| tree.tags.append(name, value));

        let mut ids = vec![NodeId::ROOT];
        for row in rows.iter().skip(1) {
            let parent = node_at(&ids, row.parent)?;
            let added = match &row.uci {
                Some(text) => {
                    let mv = tree[parent].position().parse_move(text);
                    mv.and_then(|mv| tree.add_move(parent, mv))
                }
                None => tree.add_null_move(parent),
            };
            ids.push(added.map_err(value_error)?);
        }
        for (row, &id) in rows.into_iter().zip(&ids) {
            for &child in row.children.iter().rev() {
                tree.promote(node_at(&ids, child)?);
            }
            let node = &mut tree[id];
            (node.comments_before, node.comments) = (row.comments_before, row.comments);
            node.glyphs = row.glyphs.into_iter().map(Glyph).collect();
        }
        Ok(GameTree { tree, tags: tags.copy()?.unbind() })
    }
}

fn node_at(ids: &[NodeId], place: usize) -> PyResult<NodeId> {
    ids.get(place).copied().ok_or_else(|| value_error("the pickled tree is damaged"))
}
