//! Features: a template such as `"pin-{}-by-{}"` and the terms that fill it.
//!
//! Terms are seen from the side to move, so a position and its twin with the colours swapped have the
//! same features, and together show each of them for both colours.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use halfmove_chess::{CastlingSide, Color, File, PieceKind, Square};

/// A hash of the template and its terms. Millions are noted a second, so text is made only on request.
pub(super) type Feature = u64;
pub(super) type FeatureSet = HashSet<Feature, BuildHasherDefault<Hashed>>;
pub(super) type FeatureMap<T> = HashMap<Feature, T, BuildHasherDefault<Hashed>>;

#[derive(Default)]
pub(super) struct Hashed(u64);

impl Hasher for Hashed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only features are hashed");
    }

    fn write_u64(&mut self, feature: Feature) {
        self.0 = feature;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline]
pub(super) const fn mix(hash: u64, code: u64) -> u64 {
    (hash ^ code).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

pub(super) const fn hash_text(text: &str) -> u64 {
    let (mut hash, mut index) = (1, 0);
    while index < text.len() {
        hash = mix(hash, text.as_bytes()[index] as u64);
        index += 1;
    }
    hash
}

pub(super) trait Term {
    fn code(&self) -> u64;
    /// The word for it when `mover` is to move.
    fn word(&self, mover: Color) -> String;
}

macro_rules! terms {
    ($($type:ty: |$it:ident, $mover:pat_param| $code:expr, $word:expr;)*) => {$(
        impl Term for $type {
            #[inline]
            fn code(&self) -> u64 {
                let $it = *self;
                $code as u64
            }

            fn word(&self, $mover: Color) -> String {
                let $it = *self;
                $word.to_string().to_lowercase()
            }
        }
    )*};
}

terms! {
    &str: |it, _| hash_text(it), it;
    u32: |it, _| it, it;
    File: |it, _| it.index(), it;
    PieceKind: |it, _| it.index(), it;
    CastlingSide: |it, _| it, format!("{it:?}");
    Square: |it, mover| it.index(), it.relative_to(mover);
    Heading: |it, _| (it.ranks + 2) * 5 + it.files + 2, it.name();
}

/// One step or a knight's jump. Its ranks count forwards for the side to move.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Heading {
    pub(super) files: i32,
    pub(super) ranks: i32,
}

impl Heading {
    pub(super) const fn new(files: i32, ranks: i32) -> Heading {
        Heading { files, ranks }
    }

    pub(super) fn of(kind: PieceKind) -> &'static [Heading] {
        match kind {
            PieceKind::Pawn => &HEADINGS[4..6],
            PieceKind::Knight => &HEADINGS[8..],
            PieceKind::Bishop => &HEADINGS[4..8],
            PieceKind::Rook => &HEADINGS[..4],
            PieceKind::Queen | PieceKind::King => &HEADINGS[..8],
        }
    }

    fn name(self) -> String {
        let part = |length: i32, words: [&str; 2]| match length {
            0 => None,
            -1 | 1 => Some(words[usize::from(length > 0)].to_owned()),
            _ => Some(format!("far-{}", words[usize::from(length > 0)])),
        };
        let parts = [part(self.ranks, ["back", "forward"]), part(self.files, ["west", "east"])];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

/// A rook's four, a bishop's four with the pawn's captures first, and a knight's eight.
const HEADINGS: [Heading; 16] = {
    let files = [0, 1, 0, -1, -1, 1, 1, -1, 1, 2, 2, 1, -1, -2, -2, -1];
    let ranks = [1, 0, -1, 0, 1, 1, -1, -1, 2, 1, -1, -2, -2, -1, 1, 2];
    let (mut all, mut index) = ([Heading::new(0, 0); 16], 0);
    while index < 16 {
        all[index] = Heading::new(files[index], ranks[index]);
        index += 1;
    }
    all
};

/// A feature in words.
pub(super) struct Wording {
    pub(super) feature: Feature,
    pub(super) mover: Color,
    pub(super) text: String,
}

/// What has been seen in a tree.
pub(super) struct Notes {
    pub(super) features: FeatureSet,
    /// The side to move where features are now being noted.
    pub(super) mover: Color,
    /// Each feature once for each side that shows it, if words are wanted.
    pub(super) wordings: Option<Vec<Wording>>,
    worded: HashSet<(Feature, Color)>,
}

impl Notes {
    pub(super) fn new(in_words: bool) -> Notes {
        Notes {
            features: FeatureSet::with_capacity_and_hasher(1024, Default::default()),
            mover: Color::White,
            wordings: in_words.then(Vec::new),
            worded: HashSet::new(),
        }
    }

    #[inline]
    pub(super) fn lacks(&self, feature: Feature) -> bool {
        match self.wordings {
            None => !self.features.contains(&feature),
            Some(_) => !self.worded.contains(&(feature, self.mover)),
        }
    }

    pub(super) fn add(&mut self, feature: Feature, template: &str, terms: &[&dyn Term]) {
        self.features.insert(feature);
        if let Some(wordings) = &mut self.wordings {
            let fill =
                |text: String, term: &&dyn Term| text.replacen("{}", &term.word(self.mover), 1);
            let text = terms.iter().fold(template.to_owned(), fill);
            wordings.push(Wording { feature, mover: self.mover, text });
            self.worded.insert((feature, self.mover));
        }
    }
}

/// Notes a feature. A condition after `; if` is tested only while the feature is lacking.
macro_rules! note {
    ($notes:expr, $template:literal $(, $term:expr)* $(; if $condition:expr)?) => {{
        use $crate::generate::coverage::feature as it;
        let feature = const { it::hash_text($template) };
        $(let feature = it::mix(feature, it::Term::code(&$term));)*
        if $notes.lacks(feature) $(&& $condition)? {
            $notes.add(feature, $template, &[$(&$term),*]);
        }
    }};
}
pub(super) use note;
