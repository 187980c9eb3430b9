//! This package is the `halfmove` command, and has no library of its own. Programs use
//! `halfmove-chess` for the rules, and the other `halfmove-*` crates for the rest.

// Only a package with a library can be a dependency, which is how the command's source gets into
// the Python source distribution.
