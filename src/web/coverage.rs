//! The figures of the coverage charts.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    view::{Reply, reply},
};
use crate::app::output::Output;

#[derive(Serialize, Tsify)]
pub struct Curves(Vec<CurveView>);

#[derive(Serialize, Tsify)]
struct CurveView {
    name: String,
    targets: usize,
    points: Vec<CurvePoint>,
}

#[derive(Serialize, Tsify)]
struct CurvePoint {
    length: usize,
    solved: usize,
    seconds: f64,
    strings: f64,
}

#[wasm_bindgen]
impl Engine {
    /// For the rules in force, and for a `rival` preset.
    pub fn coverage(&mut self, rival: Option<String>, longest: u8) -> Reply<Curves> {
        let longest = format!("--max-length={longest}");
        let in_force = self.setup.rules.session_name().to_owned();
        let words: Vec<&str> =
            ["coverage", &longest, &in_force].into_iter().chain(rival.as_deref()).collect();
        let mut views = Vec::new();
        self.command(&words, &mut |output, _| {
            let Output::Coverage(curves) = output else { return };
            views.extend(curves.iter().map(|curve| {
                let points = curve.points.iter().map(|point| CurvePoint {
                    length: point.length,
                    solved: point.solved,
                    seconds: point.time.as_secs_f64(),
                    strings: point.strings.to_f64().value(),
                });
                CurveView {
                    name: curve.name.clone(),
                    targets: curve.targets,
                    points: points.collect(),
                }
            }));
        })?;
        reply(Curves(views))
    }
}
