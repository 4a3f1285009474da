//! `correlationMap`: the correlations in a form that is small enough to draw.

use crate::context::Context;
use crate::refusal::bad_request;
use itertools::Itertools;
use protocol::{CorrelationMap, MOST_MAPPED, MapCorrelations, Problem};

impl Context<'_> {
    pub async fn correlation_map(self, request: MapCorrelations) -> Result<CorrelationMap, Problem> {
        let estimated = self.estimated(&request.sample).await?;
        let (matrix, size) = (&estimated.matrix, estimated.names.len());
        let order = if request.cluster { stats::clustering::order(matrix) } else { (0..size).collect() };
        let [start, end] = request.part.unwrap_or([0, size]);
        let order = order
            .get(start..end)
            .filter(|order| order.len() >= 2)
            .ok_or_else(|| bad_request(format!("`part` must span at least 2 of the {size} variables.")))?;
        let run = if order.len() <= MOST_MAPPED { 1 } else { order.len().div_ceil(MOST_MAPPED / 2) };
        let between = |rows: &[usize], columns: &[usize]| {
            let all = rows.iter().cartesian_product(columns).map(|(&i, &j)| matrix[(i, j)]);
            // Signed correlations would cancel out wherever items are worded in opposite directions.
            all.map(|r| if run == 1 { r } else { r.abs() }).sum::<f64>() / (rows.len() * columns.len()) as f64
        };
        let row = |(index, rows)| order.chunks(run).take(index).map(|columns| between(rows, columns)).collect();
        Ok(CorrelationMap {
            variables: order.iter().map(|&variable| estimated.names[variable].clone()).collect(),
            basis: estimated.basis.clone(),
            run,
            lower: order.chunks(run).enumerate().map(row).collect(),
            warnings: estimated.warnings.clone(),
        })
    }
}
