//! Web workers. The page hands a job to one, which maps the job's tasks over workers of its own.
//! Ending a worker ends those too.

mod pool;
mod protocol;
mod remote;
mod serve;

use std::cell::{Cell, RefCell};

use commensal_engine::Result;
use commensal_engine::run::remote::Parcel;
use commensal_engine::run::{DeviceChoice, Event, Job};

use self::remote::Remote;
pub use self::serve::serve;

thread_local! {
    /// Saves the next job the time that a worker takes to start.
    static IDLE: RefCell<Option<Remote>> = const { RefCell::new(None) };
    static DEVICE: Cell<DeviceChoice> = const { Cell::new(DeviceChoice::Auto) };
}

/// Of a file that was built with this code. The page names their folder, and a worker lies in it.
pub(crate) fn address(name: &str) -> String {
    let folder = web_sys::window()
        .and_then(|window| window.document()?.body()?.get_attribute("data-assets"));
    folder.unwrap_or_default() + name
}

/// Sets where the jobs that start from now on train their networks.
pub(crate) fn choose_device(device: DeviceChoice) {
    DEVICE.set(device);
}

/// Runs a job off the main thread. Dropping the future stops it.
pub(crate) async fn run<J: Job>(job: &J, listener: &dyn Fn(Event)) -> Result<J::Output> {
    let mut worker = IDLE.take().filter(Remote::is_alive).map_or_else(Remote::start, Ok)?;
    worker.load(Parcel::new(job)?, true, DEVICE.get()).await?;
    let output = worker.run(0, listener).await;
    let idle = Some(worker).filter(Remote::is_worth_keeping).or_else(|| IDLE.take());
    IDLE.set(idle.or_else(|| Remote::start().ok()));
    Ok(postcard::from_bytes(&output?)?)
}
