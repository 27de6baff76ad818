//! One change to a JSON value.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::bytes;

pub(crate) fn mutate(whole: &mut Value, tokens: &[&str], random: &mut Rng) {
    let mut places = Vec::new();
    list(whole, "", &mut places);
    let [place, other] = [(); 2].map(|()| random.choice(&places).map_or("", String::as_str));
    let other = whole.pointer(other).cloned().unwrap_or_default();
    let Some(value) = whole.pointer_mut(place) else { return };
    match (random.u8(..8), value) {
        (0, value) => *value = other,
        (1, value) => {
            let odd = [json!(null), json!(""), json!([]), json!({}), json!([null]), json!(0)];
            *value = random.choice(odd).unwrap_or_default();
        }
        (2 | 3, value @ Value::String(_)) if !tokens.is_empty() => {
            *value = json!(random.choice(tokens));
        }
        (_, Value::String(text)) => {
            let mut changed = text.clone().into_bytes();
            bytes::mutate(&mut changed, other.to_string().as_bytes(), tokens, random);
            *text = String::from_utf8_lossy(&changed).into_owned();
        }
        (_, Value::Bool(flag)) => *flag = !*flag,
        (way, Value::Array(items)) if !items.is_empty() => {
            let [from, to] = [(); 2].map(|()| random.usize(..items.len()));
            match way % 3 {
                0 => drop(items.remove(from)),
                1 => items.swap(from, to),
                _ => items.insert(to, items[from].clone()),
            }
        }
        (_, Value::Object(fields)) => {
            let name = random.choice(Vec::from_iter(fields.keys().cloned()));
            fields.remove(&name.unwrap_or_default());
        }
        (2 | 3, value) => *value = random.u8(..40).into(),
        (_, value) => *value = serde_json::from_str(bytes::number(random)).unwrap_or_default(),
    }
}

/// The JSON pointer of every value.
fn list(value: &Value, place: &str, places: &mut Vec<String>) {
    for (name, field) in value.as_object().into_iter().flatten() {
        list(field, &format!("{place}/{}", name.replace('~', "~0").replace('/', "~1")), places);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list(item, &format!("{place}/{index}"), places);
    }
    places.push(place.into());
}
