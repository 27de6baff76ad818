//! How much machine there is, and how much a model needs.

use std::{num::NonZero, thread};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Machine {
    pub memory_gb: u64,
    pub cores: usize,
}

impl Machine {
    /// What this process may use, which in a container is less than the host has.
    pub fn this() -> Self {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let memory = System::new_with_specifics(ram).map_or(0, |system| {
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        Self {
            // The kernel keeps some back, so a machine sold with 4 GB reports a little less.
            memory_gb: memory.div_ceil(1 << 30),
            cores: thread::available_parallelism().map_or(1, NonZero::get),
        }
    }

    pub fn meets(self, needs: Self) -> bool {
        self.memory_gb >= needs.memory_gb && self.cores >= needs.cores
    }
}
