//! Reports a network's training as it goes.

use commensal_compute::tensor::Tensor;
use commensal_compute::tensor::backend::Reading;

use crate::Result;
use crate::run::{Context, Event};

const POINTS: usize = 100;

pub struct Curve<'a> {
    context: &'a Context,
    stage: &'static str,
    name: &'static str,
    steps: usize,
    /// Awaited one point late, so that a GPU always has work queued.
    pending: Option<(usize, Reading)>,
}

impl<'a> Curve<'a> {
    pub fn new(
        context: &'a Context,
        stage: &'static str,
        name: &'static str,
        steps: usize,
    ) -> Self {
        context.stage(stage, 0, steps);
        Self { context, stage, name, steps, pending: None }
    }

    /// Call it after every step, counting from 1.
    pub async fn record(&mut self, step: usize, loss: &Tensor) -> Result<()> {
        if step == 1 || step == self.steps || step.is_multiple_of(self.steps.div_ceil(POINTS)) {
            let reading = loss.read();
            self.report().await?;
            self.pending = Some((step, reading));
        }
        if step == self.steps {
            self.report().await?;
        }
        Ok(())
    }

    async fn report(&mut self) -> Result<()> {
        if let Some((step, reading)) = self.pending.take() {
            let value = reading.await?[0];
            self.context.emit(Event::Loss { curve: self.name.into(), step: step as u32, value });
            self.context.stage(self.stage, step, self.steps);
        }
        Ok(())
    }
}
