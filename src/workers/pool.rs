//! The workers over which a job maps its tasks.

use std::cell::{Cell, RefCell};

use commensal_engine::Result;
use commensal_engine::run::remote::{Parcel, Pool};
use commensal_engine::run::{DeviceChoice, Event};
use futures::future::{LocalBoxFuture, try_join_all};

use super::remote::Remote;

pub struct Workers {
    most: usize,
    device: DeviceChoice,
    /// Kept from one map of a job to the next.
    idle: RefCell<Vec<Remote>>,
}

impl Workers {
    pub fn new(most: usize, device: DeviceChoice) -> Self {
        Self { most, device, idle: RefCell::default() }
    }
}

impl Pool for Workers {
    fn size(&self) -> usize {
        self.most
    }

    fn run<'a>(
        &'a self,
        parcel: &'a Parcel,
        count: usize,
        width: usize,
        listener: &'a dyn Fn(usize, Event),
        finish: &'a mut dyn FnMut(usize, Vec<u8>) -> Result<()>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            // Those that this map has no use for would keep their memory.
            self.idle.borrow_mut().truncate(width);
            let (next, finish) = (Cell::new(0), RefCell::new(finish));
            let take_task = || Some(next.replace(next.get() + 1)).filter(|&task| task < count);
            let work = || async {
                let idle = self.idle.borrow_mut().pop();
                let mut worker = idle.map_or_else(Remote::start, Ok)?;
                worker.load(parcel.clone(), false, self.device).await?;
                while let Some(task) = take_task() {
                    let output = worker.run(task, &|event| listener(task, event)).await?;
                    finish.borrow_mut()(task, output)?;
                }
                self.idle.borrow_mut().push(worker);
                Ok(())
            };
            try_join_all((0..width).map(|_| work())).await.map(drop)
        })
    }
}
