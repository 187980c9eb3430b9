// Finding the way in a game tree as the server sends it.

/** Replaces a tree's indices with references, and returns its root. */
export function link(tree) {
  for (const node of tree.nodes) {
    node.children = node.children.map((index) => Object.assign(tree.nodes[index], { parent: node }));
    node.opening ??= node.parent?.opening;
    node.side = node.fen.split(" ")[1] === "w" ? "white" : "black";
  }
  return tree.nodes[0];
}

/** A node, and those that follow it in its own line. */
export function lineFrom(node) {
  const line = [];
  for (; node; node = node.children[0]) line.push(node);
  return line;
}

export const endOf = (node) => lineFrom(node).at(-1);

/** Which child to take at each move to reach a node. */
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node.parent.children.indexOf(node));
  return path.reverse();
}

export const nodeAt = (root, path) => path.reduce((node, child) => node.children[child] ?? node, root);

/** The node itself if it is in the main line, or else the one from which its variation left that. */
export function mainLineAbove(root, node) {
  const line = new Set(lineFrom(root));
  while (!line.has(node)) node = node.parent;
  return node;
}

const isMarked = (node) => node.judgement;

/** The main line's first marked move after `node`, or with a `direction` of -1 its last before it. */
export function nextMistake(root, node, direction) {
  const [line, fork] = [lineFrom(root), mainLineAbove(root, node)];
  const ply = line.indexOf(fork);
  if (direction > 0) return line.slice(ply + 1).find(isMarked);
  return line.slice(0, fork === node ? ply : ply + 1).findLast(isMarked);
}

/** A move's text, with its number if it is White's or `first` is set. */
export const numbered = ({ number, san }, first) => (first || number.endsWith(".") ? `${number}\u00a0${san}` : san);
