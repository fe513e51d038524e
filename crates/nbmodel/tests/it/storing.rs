use cooccur_nbmodel::{NbFit, NbModel, Pooled, Scale};
use serde_json::{Value, json};

const VERSION_1: &str = include_str!("../fixtures/model-v1.json");

#[test]
fn version_1_still_loads_and_is_what_we_write() {
    let model: NbModel = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(model, NbModel::new(0.75, 120.5, 400, 50_000).unwrap());
    assert!(serde_json::to_string_pretty(&model).unwrap().lines().eq(VERSION_1.lines()));
}

#[test]
fn a_saved_fit_loads_as_its_model() {
    let fit = NbFit::new().check().unwrap().fit(&[1, 2, 2, 5, 9, 30, 41, 77]).unwrap();
    let saved = serde_json::to_string(&fit).unwrap();
    assert_eq!(serde_json::from_str::<NbModel>(&saved).unwrap(), fit.model);
}

#[test]
fn a_damaged_model_is_refused_by_name() {
    let cases = [
        ("format_version", json!(2), "later release"),
        ("k", json!(-1.0), "k must be"),
        ("k", json!(1e300), "a must be"),
        ("mean", json!(0), "mean must be"),
        ("n", json!(0), "n must be"),
        ("incidences", json!(0), "incidences must be"),
    ];
    for (key, value, message) in cases {
        let mut stored: Value = serde_json::from_str(VERSION_1).unwrap();
        stored[key] = value;
        let error = serde_json::from_value::<NbModel>(stored).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_scales_divide_and_multiply_by_k() {
    let model = NbModel::new(0.5, 100.0, 10, 1000).unwrap();
    assert_eq!(model.pooled(Scale::Paper), Pooled::new(0.5, 0.2, 10).unwrap());
    assert_eq!(model.pooled(Scale::Arules), Pooled::new(0.5, 0.05, 10).unwrap());
}

#[test]
fn explicit_parameters_must_be_positive_and_finite() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Pooled::new(bad, 0.1, 5).unwrap_err().name, "k");
        assert_eq!(Pooled::new(1.0, bad, 5).unwrap_err().name, "a");
    }
}
