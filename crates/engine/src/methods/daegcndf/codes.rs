//! The trained half of the auto-encoder, which gives any pair its code.

use commensal_compute::tensor::{Activation, Device, Tensor};
use commensal_compute::{Matrix, product};
use serde::{Deserialize, Serialize};

use super::nodes::Nodes;
use crate::Result;
use crate::methods::network::{Dense, upload};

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

    pub fn on(&self, device: &Device) -> Encoder {
        let upload = |matrix| upload(device, matrix);
        Encoder {
            terms: self.terms.each_ref().map(upload),
            later: self.later.iter().map(|layer| layer.each_ref().map(upload)).collect(),
        }
    }
}

pub struct Encoder {
    terms: [Tensor; 2],
    later: Vec<[Tensor; 2]>,
}

impl Encoder {
    /// A column for each disease and group.
    pub async fn encode(&self, places: &[[u32; 2]]) -> Result<Matrix> {
        let term = |side: usize| {
            self.terms[side].gather(&places.iter().map(|place| place[side]).collect::<Vec<_>>())
        };
        let mut code = term(0).add_activate(&term(1), Activation::Logistic);
        for [weights, bias] in &self.later {
            code = Tensor::layer(&[(&code, weights)], bias, Activation::Logistic);
        }
        download(&code).await
    }
}

/// Each of the tensor's rows becomes a column.
pub async fn download(tensor: &Tensor) -> Result<Matrix> {
    Ok(Matrix::from_vec(tensor.columns(), tensor.rows(), tensor.read().await?))
}
