//! A child process and its descendants, which all end together.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// On Windows a job object holds the descendants.
#[cfg(windows)]
type Head = Box<dyn process_wrap::std::ChildWrapper>;
#[cfg(not(windows))]
type Head = Child;

#[derive(Debug)]
pub(super) struct Family {
    child: Head,
    /// On Unix, the leader of the child's process group, which kills the group when its input
    /// closes. The system closes that input however we end, so even `kill -9` leaves no engine.
    keeper: Option<Child>,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<Family> {
        let mut keeper = start_keeper(&mut command);
        match start(command) {
            Ok(child) => Ok(Family { child, keeper }),
            Err(error) => {
                dismiss(&mut keeper);
                Err(error)
            }
        }
    }

    /// How the child ended, whatever its descendants do.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        #[cfg(windows)]
        let child = self.child.inner_mut();
        #[cfg(not(windows))]
        let child = &mut self.child;
        child.try_wait().ok().flatten()
    }

    /// Ends every process of the family. Errors can only mean that one has ended already.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        dismiss(&mut self.keeper);
        let _ = self.child.wait();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

/// `wait` closes the keeper's input first.
fn dismiss(keeper: &mut Option<Child>) {
    if let Some(mut keeper) = keeper.take() {
        let _ = keeper.wait();
    }
}

/// Starts a keeper and puts `command` in its group. With no `/bin/sh`, only the child is ended.
#[cfg(unix)]
fn start_keeper(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let keeper = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
        .ok()?;
    command.process_group(keeper.id().cast_signed());
    Some(keeper)
}

#[cfg(not(unix))]
fn start_keeper(_command: &mut Command) -> Option<Child> {
    None
}

#[cfg(not(windows))]
fn start(mut command: Command) -> io::Result<Head> {
    command.spawn()
}

#[cfg(windows)]
fn start(command: Command) -> io::Result<Head> {
    use process_wrap::std::{CommandWrap, CreationFlags, JobObject, KillOnDrop};

    // Keeps the console's Ctrl-C from the child, whose death would be taken for a crash.
    const CREATE_NEW_PROCESS_GROUP: CreationFlags = CreationFlags(0x200);
    CommandWrap::from(command)
        .wrap(CREATE_NEW_PROCESS_GROUP)
        .wrap(KillOnDrop)
        .wrap(JobObject)
        .spawn()
}
