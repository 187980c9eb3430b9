//! Trying commands one after another, to see which of them make a program count.

use std::time::{Duration, Instant};

use halfmove_uci::{Error as ProcessError, Program};

use super::clock::Clock;
use super::counting::Perft;
use super::dialect::{Dialect, Source};
use super::manners::{Manners, Protocol};
use super::samples::{self, Recognition, SAMPLE_DEPTH, SAMPLES, about, recognise};
use super::session::{Said, Session, is_reply};
use super::tokens::holds_count;
use crate::{Error, Question};

/// How long a command may keep a program busy.
const LONGEST_SAMPLE: Duration = Duration::from_secs(2);
/// How long a silence ends what a command has begun to print.
const AFTER_OUTPUT: Duration = Duration::from_millis(200);
/// How long a silence is taken to mean that a command is unknown, at first and on a second try.
const BRIEF: Duration = Duration::from_millis(40);
const PATIENT: Duration = Duration::from_millis(600);

/// What a program printed when asked about a sample.
#[derive(Default)]
struct Heard {
    lines: Vec<String>,
    stderr: Vec<String>,
    /// It took the command for an order to search.
    searched: bool,
    /// That search has ended.
    has_moved: bool,
    /// The last line came only after a nudge.
    was_nudged: bool,
}

/// A command that counts.
pub(super) struct Find {
    pub dialect: Dialect,
    /// It counted the start position, whatever it was sent.
    pub is_of_start: bool,
    /// Its moves were right and their counts were not.
    is_guess: bool,
    /// Its answer may have come late, and been taken for that of another command.
    is_suspect: bool,
}

impl Find {
    fn with_command(&self, command: &str) -> Find {
        let mut dialect = self.dialect.clone();
        if let Some(perft) = dialect.perft_mut() {
            command.clone_into(&mut perft.command);
        }
        Find { dialect, is_suspect: true, ..*self }
    }

    /// The least is the best.
    fn rank(&self) -> (bool, bool, bool, bool) {
        let Source::Perft(perft) = &self.dialect.source else { return Default::default() };
        (perft.fixed_depth.is_some(), self.is_guess, !perft.layout.lists_moves(), perft.offset != 0)
    }
}

pub(super) struct Sweep<'a> {
    pub program: &'a Program,
    pub manners: Manners,
    pub position_command: &'a str,
    pub clock: &'a Clock,
    session: Option<Session>,
    /// `go` starts a search whatever follows it, so no other such command is worth a try.
    go_searches: bool,
    /// Each command that was tried, and the first thing that it drew.
    pub replies: Vec<(String, String)>,
    /// The end of the last exchange with a process that exited.
    pub last_words: String,
    /// A command whose numbers were near the right ones in every sample, and never right.
    pub always_wrong: Option<String>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        program: &'a Program,
        manners: Manners,
        position_command: &'a str,
        clock: &'a Clock,
    ) -> Sweep<'a> {
        let (session, replies, last_words, always_wrong) = Default::default();
        let go_searches = manners.protocol == Protocol::Xboard;
        Sweep {
            program,
            manners,
            position_command,
            clock,
            session,
            go_searches,
            replies,
            last_words,
            always_wrong,
        }
    }

    /// The commands that count, the best first. The search ends at one that could not be bettered.
    pub fn run(&mut self, commands: &[&str]) -> Result<Vec<Find>, Error> {
        let mut finds: Vec<Find> = Vec::new();
        // Those that drew nothing from the running process, perhaps only because it is slow.
        let mut unanswered: Vec<&str> = Vec::new();
        for (index, &command) in commands.iter().enumerate() {
            let is_go = command.starts_with("go ");
            // Once a count has been found, only a command that might itemise it is of interest.
            let has_count =
                finds.iter().any(|it| !it.is_of_start && matches!(it.rank(), (false, false, ..)));
            let may_list = !command.contains("{fen}")
                && ["div", "split", "dperft", "sperft"].iter().any(|it| command.contains(it));
            let is_needless = has_count && !may_list && command != "perft {depth}"
                || !command.contains("{depth}") && !finds.is_empty();
            if self.clock.is_up()
                || finds.iter().any(|find| matches!(find.rank(), (false, false, false, _)))
            {
                break;
            } else if is_go && self.go_searches || is_needless {
                continue;
            }
            // `go` is the command that most often answers from another thread.
            let wait = match command {
                _ if index == 0 || commands.len() == index + 1 => PATIENT,
                "divide {depth}" | "perft {depth}" => PATIENT / 3,
                _ => BRIEF,
            };
            if let Some(find) = self.attempt(command, wait)? {
                // The count may be a late answer to an earlier command, which a fresh process will show.
                let suspects =
                    unanswered.drain(..).rev().take(3).map(|earlier| find.with_command(earlier));
                let suspects: Vec<Find> = suspects.collect();
                finds.extend([find].into_iter().chain(suspects));
            } else if is_go && !self.go_searches {
                self.end_silent_search(commands.get(index + 1));
                unanswered.push(command);
            } else if !self.manners.can_sync
                || self.replies.last().is_some_and(|it| it.1.is_empty())
            {
                unanswered.push(command);
            }
            if self.session.is_none() {
                unanswered.clear();
            }
        }
        self.session = None;
        finds.sort_by_key(|find| (find.is_suspect, find.rank()));
        Ok(finds)
    }

    /// `go` may have started a search that prints nothing, and that would swallow other commands.
    fn end_silent_search(&mut self, next: Option<&&str>) {
        let is_first = self.replies.len() == 1;
        self.go_searches =
            is_first && self.session.as_mut().is_some_and(|it| it.stop_search(false));
        let is_last = next.is_none_or(|next| !next.starts_with("go "));
        self.session.take_if(|session| session.has_ended || is_last && !self.go_searches);
    }

    /// Whether any of the commands counts when all are sent at once and the program is then ended.
    pub fn counts_in_bulk(&mut self, commands: &[&str]) -> Result<bool, Error> {
        let question = about(SAMPLES[0], SAMPLE_DEPTH);
        let mut dialect = self.dialect(&commands.join("\n"));
        self.position_command.clone_into(&mut dialect.position_command);
        let heard = self.listen(&dialect, &question, PATIENT)?;
        Ok(recognise(&[heard.lines, heard.stderr].concat(), &question, true)?.is_some())
    }

    fn dialect(&self, command: &str) -> Dialect {
        let perft = Perft { command: command.to_owned(), ..Perft::default() };
        let position_command = if command.contains("{fen}") { "" } else { self.position_command };
        Dialect::new(&self.manners, Source::Perft(perft), position_command)
    }

    fn attempt(&mut self, command: &str, wait: Duration) -> Result<Option<Find>, Error> {
        let mut dialect = self.dialect(command);
        let (mut guess, mut near) = (None, 0);
        for (index, fen) in SAMPLES.into_iter().enumerate() {
            let question = about(fen, SAMPLE_DEPTH);
            let mut heard = self.listen(&dialect, &question, wait)?;
            if index == 0 {
                let first =
                    heard.lines.iter().chain(&heard.stderr).find(|it| !it.trim().is_empty());
                let exit =
                    if self.session.is_none() && !heard.searched { "(no count)" } else { "" };
                self.replies.push((command.to_owned(), first.map_or(exit, |it| it).to_owned()));
            }
            let mut found = recognise(&heard.lines, &question, true)?;
            let lists_moves =
                |it: &Option<Recognition>| it.as_ref().map(|it| it.layout.lists_moves());
            if lists_moves(&recognise(&heard.stderr, &question, true)?) > lists_moves(&found) {
                (dialect.manners.uses_stderr, self.session) = (true, None);
                heard = self.listen(&dialect, &question, PATIENT)?;
                found = recognise(&heard.lines, &question, true)?;
            }
            if let Some(found) = found {
                return self.complete(dialect, &question, found, heard.was_nudged).map(Some);
            }
            self.go_searches |= heard.searched && command.starts_with("go ");
            let is_near = samples::is_near(&heard.lines, &question)?;
            let listed = samples::guess(&heard.lines, &question)?;
            if heard.searched || !is_near && listed.is_none() || self.clock.is_up() {
                break;
            }
            near += usize::from(is_near);
            guess = guess.or(listed.map(|it| (it, heard.was_nudged)));
        }
        if near == SAMPLES.len() {
            self.always_wrong.get_or_insert(command.to_owned());
        }
        Ok(guess.map(|(layout, needs_nudges)| {
            let perft =
                Perft { command: command.to_owned(), layout, needs_nudges, ..Perft::default() };
            let dialect = Dialect { source: Source::Perft(perft), ..dialect };
            Find { dialect, is_of_start: false, is_guess: true, is_suspect: false }
        }))
    }

    /// A count of another depth is either always that far off, or always the same.
    fn complete(
        &mut self,
        mut dialect: Dialect,
        question: &Question,
        found: Recognition,
        needs_nudges: bool,
    ) -> Result<Find, Error> {
        let Recognition { layout, depth, is_of_start } = found;
        let offset = depth.cast_signed() - question.depth.cast_signed();
        let mut is_fixed = false;
        let deeper = question.at_depth(question.depth + 1);
        if offset != 0 {
            let heard = self.listen(&dialect, &deeper, PATIENT)?;
            let again = recognise(&heard.lines, question, true)?;
            is_fixed = again.is_none_or(|again| again.depth == depth);
        }
        if let Some(perft) = dialect.perft_mut() {
            (perft.layout, perft.needs_nudges) = (layout, needs_nudges);
            perft.fixed_depth = (is_fixed || !perft.command.contains("{depth}")).then_some(depth);
            perft.offset = offset;
            // An engine that goes on after its total may be counting on a thread that has yet to end.
            dialect.pause = Duration::from_millis((perft.layout.trailer > 0).into());
        }
        Ok(Find { dialect, is_of_start, is_guess: false, is_suspect: false })
    }

    /// Asks, and reads until the program seems to have said all that it will.
    fn listen(
        &mut self,
        dialect: &Dialect,
        question: &Question,
        wait: Duration,
    ) -> Result<Heard, Error> {
        let mut heard = Heard::default();
        let is_reused = self.session.is_some();
        let mut session = match self.session.take().map_or_else(|| self.open(dialect, question), Ok)
        {
            Ok(session) => session,
            Err(error) => return stop_for(error).map(|()| heard),
        };
        let old_stderr = session.process.stderr();
        // A program that cannot say when it is ready may still be starting.
        let wait = if is_reused || session.can_sync {
            wait
        } else {
            PATIENT + 3 * self.manners.startup / 2
        };
        let outcome = session.put_question(dialect, question).and_then(|()| {
            let end = self.clock.cap(Instant::now() + LONGEST_SAMPLE + wait);
            hear_out(&mut session, dialect.manners.runs_to_its_end(), wait, end, &mut heard)
        });
        let stderr = session.process.stderr();
        let stderr = stderr.strip_prefix(&old_stderr).unwrap_or(&stderr);
        heard.stderr = stderr.lines().map(str::to_owned).collect();
        match outcome {
            Ok(()) if !heard.searched => self.session = Some(session),
            Ok(()) => self.session = session.stop_search(heard.has_moved).then_some(session),
            Err(error) => {
                heard.searched |= matches!(error, ProcessError::Timeout) && heard.lines.is_empty();
                self.last_words = session.process.transcript();
                stop_for(error)?;
            }
        }
        Ok(heard)
    }

    fn open(&self, dialect: &Dialect, question: &Question) -> Result<Session, ProcessError> {
        let patience = LONGEST_SAMPLE + 3 * self.manners.startup;
        Session::open(&dialect.program_for(self.program, question), &dialect.manners, patience)
    }
}

/// A program's exit, silence or flood only means that a command is not the one.
pub(super) fn stop_for(error: ProcessError) -> Result<(), Error> {
    use ProcessError::{Interrupted, LineBreak, Spawn};
    if matches!(error, Interrupted | Spawn { .. } | LineBreak(_)) {
        Err(error.into())
    } else {
        Ok(())
    }
}

/// Each silence is broken by a nudge, until one draws nothing but its reply.
fn hear_out(
    session: &mut Session,
    runs_to_its_end: bool,
    wait: Duration,
    end: Instant,
    heard: &mut Heard,
) -> Result<(), ProcessError> {
    let (mut is_nudged, mut is_spent) = (false, false);
    while !heard.searched {
        let has_count = heard.lines.iter().rev().take(40).any(|line| holds_count(line, 100));
        let quiet = if has_count {
            AFTER_OUTPUT
        } else if heard.lines.is_empty() || !session.can_sync {
            wait
        } else {
            BRIEF
        };
        let is_owed = is_nudged || runs_to_its_end;
        match session.next(if is_owed { end } else { end.min(Instant::now() + quiet) }) {
            Ok(Said::Line(line)) => {
                let words: Vec<&str> = line.split_whitespace().collect();
                heard.has_moved = matches!(words[..], ["bestmove", ..] | ["move", _]);
                heard.searched =
                    heard.has_moved || words.first() == Some(&"info") && words.contains(&"score");
                if is_reply(&line, "uciok") {
                    // The numbers among its options are no counts.
                    heard.lines.clear();
                } else if !heard.searched {
                    (heard.was_nudged, is_spent) = (is_nudged, false);
                    heard.lines.push(line);
                }
            }
            Ok(Said::Ready) if is_spent => break,
            Ok(Said::Ready) => is_nudged = false,
            Err(ProcessError::Timeout) if Instant::now() < end => {
                if !session.can_sync {
                    break;
                }
                session.nudge()?;
                (is_nudged, is_spent) = (true, true);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
