//! Reading baskets.

mod ambiguous;
mod errors;
mod facts;
mod faults;
mod formats;
mod large;
mod layouts;
mod options;
mod periods;
mod products;
mod round_trip;
mod shapes;
mod shared;
mod sources;

use cooccur_input::{self as read, Choice, Explain, Loaded, ReadError, ReadOptions, Source};
use cooccur_message::SettingValue;
use cooccur_patterns::Control;

fn read_with(source: &Source, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read::baskets(source, options, &Control::new())
}

/// Reads `text` as a CSV file, with the options that `set` sets.
fn csv_with(
    text: impl AsRef<[u8]>,
    set: impl FnOnce(&mut ReadOptions),
) -> Result<Loaded, ReadError> {
    read_with(&Source::memory("data.csv", text), &options(set))
}

fn options(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

/// `options` with the settings of a `choice`, as if it were pasted.
fn pasted(options: &ReadOptions, choice: &Choice) -> ReadOptions {
    let mut all = serde_json::to_value(options).unwrap();
    for setting in &choice.settings {
        let group = if all.get(setting.name()).is_some() { &mut all } else { &mut all["file"] };
        match (&mut group[setting.name()], setting.value().unwrap().clone()) {
            (serde_json::Value::Array(list), SettingValue::Text(text)) => list.push(text.into()),
            (serde_json::Value::Array(list), SettingValue::Texts(all)) => {
                list.extend(all.into_iter().map(Into::into));
            }
            (own, SettingValue::Text(text)) => *own = text.into(),
            (own, SettingValue::Switch(on)) => *own = on.into(),
            (own, SettingValue::Number(number)) => *own = number.parse().unwrap(),
            other => panic!("{other:?}"),
        }
    }
    serde_json::from_value(all).unwrap()
}

/// What `source` gives unaided, or else by the first reading that is offered.
fn likeliest(source: &Source, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_with(source, options).or_else(|error| match error.explain().choices().first() {
        Some(choice) => read_with(source, &pasted(options, choice)),
        None => Err(error),
    })
}

/// The choices at which `text` stops, the likeliest first.
#[track_caller]
fn choices(text: &str) -> Vec<Choice> {
    let outcome = csv(text).map(|loaded| loaded.summary.to_string());
    let choices = outcome.as_ref().err().map(|error| error.explain().choices().to_vec());
    choices
        .filter(|choices| !choices.is_empty())
        .unwrap_or_else(|| panic!("{outcome:?} from\n{text:.300}"))
}

/// The settings of a choice, as in `layout="long", basket_col="1"`.
fn spelled(choice: &Choice) -> String {
    cooccur_message::Spelling::settings(&cooccur_message::Fields, &choice.settings)
}

fn csv(text: impl AsRef<[u8]>) -> Result<Loaded, ReadError> {
    csv_with(text, |_| {})
}

/// Each basket's labels, sorted.
fn labels(loaded: &Loaded) -> Vec<Vec<&str>> {
    let dictionary = loaded.transactions.dictionary();
    let sorted = |basket: &[u32]| {
        let mut labels: Vec<&str> = basket.iter().map(|&item| dictionary.label(item)).collect();
        labels.sort_unstable();
        labels
    };
    loaded.transactions.rows().iter().map(sorted).collect()
}

/// The baskets as `a+b / a`, or the error's message.
fn shown(outcome: Result<Loaded, ReadError>) -> String {
    let join = |loaded| labels(&loaded).iter().map(|b| b.join("+")).collect::<Vec<_>>().join(" / ");
    outcome.map_or_else(|error| error.to_string(), join)
}

fn ids(loaded: &Loaded) -> Vec<String> {
    (0..loaded.transactions.len()).map(|row| loaded.transactions.id(row).into()).collect()
}

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

/// `count` lines, each made from its number.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// A number below `limit` that looks random.
fn scatter(seed: usize, limit: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) as usize % limit
}
