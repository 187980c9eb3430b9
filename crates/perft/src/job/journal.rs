//! The finished units: a file that only ever grows, with a checked line for each.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;

use super::JobError;
use super::header::Header;

/// A record has under 400 bytes. Longer damage is passed over in pieces of this size.
const LONGEST_LINE: u64 = 1 << 16;

/// A record is `N` numbers.
pub struct Journal<const N: usize> {
    path: PathBuf,
    file: File,
    /// The header's check, which ties each record to this job.
    job: u32,
    counts: Vec<Option<[u128; N]>>,
    done: usize,
    /// The file may end in the middle of a line, which the next record must not join.
    torn: bool,
    pub damaged: usize,
}

/// A unit, with the record that it had and the one that differs.
pub type Conflict<const N: usize> = (usize, [u128; N], [u128; N]);

impl<const N: usize> Journal<N> {
    pub fn open(path: PathBuf, header: &Header) -> Result<Self, JobError> {
        let opened = File::options().read(true).append(true).create(true).open(&path);
        let file = opened.map_err(JobError::io("open", &path))?;
        let counts = vec![None; header.units];
        let mut journal =
            Journal { path, file, job: header.check, counts, done: 0, torn: false, damaged: 0 };
        journal.replay().map_err(JobError::io("read", &journal.path))?;
        Ok(journal)
    }

    fn replay(&mut self) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        let mut reader = BufReader::new(self.file.try_clone()?.take(length));
        let mut line = Vec::new();
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
            self.torn = !line.ends_with(b"\n");
            match self.parse(line.trim_ascii()) {
                Some((index, count)) => self.set(index, settle(self.counts[index], count)),
                None => self.damaged += usize::from(!line.trim_ascii().is_empty()),
            }
            line.clear();
        }
        Ok(())
    }

    fn parse(&self, line: &[u8]) -> Option<(usize, [u128; N])> {
        let line = str::from_utf8(line).ok()?;
        let mut words = line.split(' ');
        let (index, mut count) = (words.next()?.parse().ok()?, [0; N]);
        for number in &mut count {
            *number = words.next()?.parse().ok()?;
        }
        (index < self.counts.len() && line == self.line(index, count)).then_some((index, count))
    }

    fn line(&self, index: usize, count: [u128; N]) -> String {
        let count = count.map(|number| number.to_string()).join(" ");
        let check = crc32fast::hash(format!("{:08x} {index} {count}", self.job).as_bytes());
        format!("{index} {count} {check:08x}")
    }

    /// Writes the counts that are news, and takes them in only once the disk has them.
    pub fn append(
        &mut self,
        counts: impl IntoIterator<Item = (usize, [u128; N])>,
    ) -> Result<Vec<Conflict<N>>, JobError> {
        let (mut text, mut changes, mut disagreements) =
            (String::new(), HashMap::new(), Vec::new());
        for (index, count) in counts {
            let units = self.counts.len();
            let stored = self.counts.get(index).ok_or(JobError::NoSuchUnit { index, units })?;
            let standing = changes.entry(index).or_insert(*stored);
            match *standing {
                Some(recorded) if recorded == count => continue,
                Some(recorded) => disagreements.push((index, recorded, count)),
                None => {}
            }
            *standing = settle(*standing, count);
            text += &self.line(index, count);
            text.push('\n');
        }
        if !text.is_empty()
            && let Err(cause) = self.write(text)
        {
            self.reread();
            return Err(JobError::io("write", &self.path)(cause));
        }
        changes.into_iter().for_each(|(index, count)| self.set(index, count));
        Ok(disagreements)
    }

    fn write(&mut self, mut text: String) -> io::Result<()> {
        if std::mem::replace(&mut self.torn, true) {
            text.insert(0, '\n');
        }
        self.file.write_all(text.as_bytes())?;
        self.torn = false;
        self.file.sync_data()
    }

    /// A write that fails, as on a full disk, may have left many whole records.
    fn reread(&mut self) {
        let _ = self.file.sync_data();
        let before = (self.counts.clone(), self.done, self.damaged);
        self.counts.fill(None);
        self.done = 0;
        if self.file.rewind().and_then(|()| self.replay()).is_err() {
            (self.counts, self.done) = (before.0, before.1);
        }
        (self.damaged, self.torn) = (before.2, true);
    }

    fn set(&mut self, index: usize, count: Option<[u128; N]>) {
        self.done += usize::from(count.is_some());
        self.done -= usize::from(self.counts[index].is_some());
        self.counts[index] = count;
    }

    pub fn counts(&self) -> &[Option<[u128; N]>] {
        &self.counts
    }

    pub fn done(&self) -> usize {
        self.done
    }

    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&index| self.counts[index].is_none())
    }
}

/// What stands after another record. Of two counts that differ, neither can be trusted.
fn settle<T: PartialEq>(standing: Option<T>, count: T) -> Option<T> {
    standing.is_none_or(|standing| standing == count).then_some(count)
}
