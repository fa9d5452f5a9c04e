//! The trained half of the auto-encoder, which gives any pair its code.

use commensal_compute::tensor::{Activation, Device, Tensor};
use commensal_compute::{Matrix, product};
use serde::{Deserialize, Serialize};

use super::nodes::Nodes;
use crate::Result;
use crate::methods::network::{Dense, download, upload};

/// Pairs encoded at a time. Far more would leave the processor's cache.
const BLOCK: usize = 256;

/// Every matrix is stored transposed, which is the device's order.
#[derive(Serialize, Deserialize)]
pub struct Codes {
    /// The first layer splits into a term for each disease, with the bias, and one for each group.
    terms: [Matrix; 2],
    /// Weights and biases.
    later: Vec<[Matrix; 2]>,
}

impl Codes {
    pub async fn new(nodes: &Nodes, layers: &[Dense]) -> Result<Self> {
        let mut later = Vec::new();
        for Dense { weights, bias } in layers {
            later.push([download(weights).await?, download(bias).await?]);
        }
        let [weights, bias] = later.remove(0);
        let (diseases, microbes) = (nodes.diseases.nrows(), nodes.groups.nrows());
        let mut of_diseases = product(&weights.columns(0, diseases).into(), &nodes.diseases);
        of_diseases.column_iter_mut().for_each(|mut term| term += bias.column(0));
        let of_groups = product(&weights.columns(diseases, microbes).into(), &nodes.groups);
        Ok(Self { terms: [of_diseases, of_groups], later })
    }

    /// A column for each disease and group. It is little work beside training, so it stays on the CPU.
    pub async fn of(&self, places: &[[u32; 2]]) -> Result<Matrix> {
        let device = &Device::cpu(1);
        let on_device = |layer: &[Matrix; 2]| layer.each_ref().map(|matrix| upload(device, matrix));
        let later: Vec<_> = self.later.iter().map(on_device).collect();
        let mut codes = Vec::new();
        for block in places.chunks(BLOCK) {
            let mut sums = Vec::with_capacity(block.len() * self.terms[0].nrows());
            for place in block {
                let [left, right] =
                    [0, 1].map(|side| self.terms[side].column(place[side] as usize));
                sums.extend(left.as_slice().iter().zip(right.as_slice()).map(|(a, b)| a + b));
            }
            let sums = device.constant(block.len(), self.terms[0].nrows(), &sums);
            let mut code = sums.activate(Activation::Logistic);
            for [weights, bias] in &later {
                code = Tensor::layer(&[(&code, weights)], bias, Activation::Logistic);
            }
            codes.extend(code.read().await?);
        }
        Ok(Matrix::from_vec(codes.len() / places.len().max(1), places.len(), codes))
    }
}
