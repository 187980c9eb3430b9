//! A reusable list that can be appended to without a branch.

use std::ops::Deref;

/// Unlike an `ArrayVec`, it holds values beyond its length, so a push can be undone for free.
///
/// `CAPACITY` is a power of two, and each use argues that it is never reached. Were it ever, reading
/// the list would panic, so no count can come out wrong.
pub struct Stack<T, const CAPACITY: usize> {
    len: usize,
    items: [T; CAPACITY],
}

impl<T: Copy, const CAPACITY: usize> Stack<T, CAPACITY> {
    #[inline(always)]
    pub fn new(filler: T) -> Self {
        Stack { len: 0, items: [filler; CAPACITY] }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_if(true, item);
    }

    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, item: T) {
        let len = self.len;
        self.items[len % CAPACITY] = item;
        self.len = len + usize::from(keep);
    }
}

impl<T, const CAPACITY: usize> Deref for Stack<T, CAPACITY> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..CAPACITY - 1][..self.len]
    }
}
