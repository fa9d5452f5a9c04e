//! The choice of a device, and the GPU back end. Any adapter will do, lavapipe too.

use std::cell::RefCell;
use std::rc::Rc;

use commensal_compute::gpu::Agreement;
use commensal_compute::tensor::{Activation, Device, Tensor};
use commensal_engine::run::{CheckGpu, Context, DeviceChoice, Event, Executor, Job, Tasks};
use commensal_engine::{Error, Result};
use futures::executor::block_on;
use serde::{Deserialize, Serialize};

use crate::support::{job, made_up, quick};

fn listening(device: DeviceChoice, threads: usize) -> (Context, Rc<RefCell<Vec<Event>>>) {
    let events = Rc::new(RefCell::new(Vec::new()));
    let heard = events.clone();
    let context =
        Context::new(Executor::Threads(threads), move |event| heard.borrow_mut().push(event));
    (context.with_device(device), events)
}

fn chosen(choice: DeviceChoice) -> String {
    block_on(listening(choice, 1).0.on_device(async |device| Ok(device.name()))).unwrap()
}

/// The multiplication table of 0, 1, ... `side - 1`.
fn times_table(device: &Device, side: usize) -> Tensor {
    let numbers: Vec<_> = (0..side).map(|number| number as f32).collect();
    let (column, row) = (device.constant(side, 1, &numbers), device.constant(1, side, &numbers));
    Tensor::layer(
        &[(&column, &row)],
        &device.constant(1, side, &vec![0.0; side]),
        Activation::Linear,
    )
}

#[test]
fn the_cpu_is_used_when_asked_for() {
    assert!(chosen(DeviceChoice::Cpu).starts_with("CPU"));
}

#[test]
fn auto_never_takes_a_software_adapter() {
    assert!(!chosen(DeviceChoice::Auto).starts_with("Software"));
}

#[test]
fn other_errors_are_not_tried_again() {
    let (context, events) = listening(DeviceChoice::Gpu, 1);
    let refusal = || Err::<(), _>(Error::Refused("no".into()));
    assert_eq!(block_on(context.on_device(async |_| refusal())), refusal());
    assert_eq!(events.take().iter().filter(|event| matches!(event, Event::Device(_))).count(), 1);
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_gpu_agrees_with_the_cpu_on_every_kernel_and_on_training() {
    let table = block_on(CheckGpu.run(&Context::quiet())).unwrap();
    for case in ["product", "sparse product", "pair dots", "Dropout", "sum", "Adam", "training"] {
        assert!(table.contains(&format!("\n{case}")), "{case} is not in {table}");
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_gpu_fills_a_matrix_that_is_too_large_for_one_dispatch() {
    // One thread a cell would take 65,537 workgroups.
    let side = 4097;
    let (context, events) = listening(DeviceChoice::Gpu, 1);
    let table =
        block_on(context.on_device(async |device| Ok(times_table(device, side).read().await?)));
    assert!(matches!(&events.take()[..], [Event::Device(name)] if name.contains("GPU")));
    assert!(
        table
            .unwrap()
            .into_iter()
            .eq((0..side * side).map(|cell| (cell / side * (cell % side)) as f32))
    );
}

#[test]
#[ignore = "needs a GPU adapter"]
fn work_that_does_not_fit_on_the_gpu_carries_on_on_the_cpu_with_a_note() {
    let (context, events) = listening(DeviceChoice::Gpu, 1);
    let table = block_on(context.on_device(async |device| {
        if device.name().contains("GPU") {
            times_table(device, 100_000);
        }
        Ok(times_table(device, 2).read().await?)
    }));
    assert_eq!(table, Ok(vec![0.0, 0.0, 0.0, 1.0]));
    let events = events.take();
    let [Event::Device(_), Event::Note(note), Event::Device(last)] = &events[..] else {
        panic!("{events:?}");
    };
    assert!(note.starts_with("The CPU took over") && note.contains("MiB"), "{note}");
    assert!(last.starts_with("CPU"));
}

#[test]
#[ignore = "needs a GPU adapter"]
fn both_networks_of_daegcndf_follow_the_same_loss_curves_on_gpu_and_cpu() {
    let job = job(&made_up(30, 12, 0.3), quick("daegcndf").with("gcn-epochs", "15").unwrap());
    let losses = |choice, device: &str| {
        let (context, events) = listening(choice, 1);
        block_on(job.run(&context)).unwrap();
        let point = |event| match event {
            Event::Loss { curve, value, .. } => Some((curve, value)),
            Event::Device(name) if !name.contains(device) => panic!("{name} is no {device}"),
            _ => None,
        };
        events.take().into_iter().filter_map(point).collect::<Vec<_>>()
    };
    let (gpu, cpu) = (losses(DeviceChoice::Gpu, "GPU"), losses(DeviceChoice::Cpu, "CPU"));
    assert!(gpu.len() == cpu.len() && cpu.len() > 15);
    for ((curve, found), (_, expected)) in gpu.into_iter().zip(cpu) {
        assert!(
            (found / expected - 1.0).abs() < Agreement::TOLERANCE,
            "{curve}: {found}, not {expected}"
        );
    }
}

#[derive(Serialize, Deserialize)]
struct NameDevices;

impl Tasks for NameDevices {
    type Output = String;

    fn count(&self) -> usize {
        2
    }

    async fn run(&self, _: usize, context: &Context) -> Result<String> {
        context.on_device(async |device| Ok(device.name())).await
    }
}

#[test]
#[ignore = "needs a GPU adapter"]
fn the_choice_of_a_gpu_reaches_other_threads() {
    let (context, events) = listening(DeviceChoice::Gpu, 2);
    for name in block_on(context.map("", &NameDevices)).unwrap() {
        assert!(name.contains("GPU"), "{name}");
        assert!(events.borrow().contains(&Event::Device(name)));
    }
}
