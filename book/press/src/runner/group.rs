//! A group of processes that cannot outlive the press.

use std::process::{Child, Command};

use anyhow::Result;

/// Its leader waits on a pipe and then kills the group. So the group ends when this is dropped,
/// and also when the press dies, of whatever signal. Only Unix has such groups.
pub(super) struct Group {
    leader: Option<Child>,
}

impl Group {
    /// A new group, and `command` set to start in it, with at most `memory` bytes on Linux.
    pub fn around(command: &Command, memory: u64) -> Result<(Self, Command)> {
        let mut member = if cfg!(target_os = "linux") {
            // The limit is on data: threads and shared libraries reserve addresses they never use.
            let limits = format!("ulimit -c 0; ulimit -d {} 2>/dev/null", memory / 1024);
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("{limits}; exec \"$0\" \"$@\"")]).arg(command.get_program());
            shell
        } else {
            Command::new(command.get_program())
        };
        member.args(command.get_args());
        member.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        if let Some(folder) = command.get_current_dir() {
            member.current_dir(folder);
        }
        Ok((Self { leader: lead(&mut member)? }, member))
    }
}

#[cfg(unix)]
fn lead(member: &mut Command) -> Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", "read -r line; kill -s KILL 0"]).stdin(std::process::Stdio::piped());
    let leader = shell.process_group(0).spawn()?;
    member.process_group(leader.id().try_into()?);
    Ok(Some(leader))
}

#[cfg(not(unix))]
fn lead(_: &mut Command) -> Result<Option<Child>> {
    Ok(None)
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = &mut self.leader {
            // Waiting closes the pipe first.
            leader.wait().ok();
        }
    }
}
