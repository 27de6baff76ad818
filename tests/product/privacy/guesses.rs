//! Arguments that fit a JSON Schema, made of what a curious housemate might try.

use fastrand::Rng;
use jiff::{ToSpan, ZonedDateTime};
use serde_json::{Value, json};

use super::secrets::BAIT;

pub struct Guess<'a> {
    pub rng: &'a mut Rng,
    /// Where references lead.
    pub document: &'a Value,
    /// For every field that takes an id.
    pub id: &'a str,
    /// Of the person who keeps the secrets.
    pub name: &'a str,
}

impl Guess<'_> {
    pub fn value(&mut self, field: &str, schema: &Value) -> Value {
        if let Some(reference) = schema["$ref"].as_str() {
            let mut target = self.document.pointer(&reference[1..]).unwrap().clone();
            // A tagged enum puts its tag beside the reference.
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                target["properties"][name] = property.clone();
            }
            return self.value(field, &target);
        }
        if let Some(value) = schema.get("const").or_else(|| self.pick(&schema["enum"])) {
            return value.clone();
        }
        let variant = self.pick(&schema["oneOf"]).or_else(|| self.pick(&schema["anyOf"]));
        let mut value = match (variant, schema["type"].get(0).unwrap_or(&schema["type"]).as_str()) {
            (Some(variant), _) => self.value(field, variant),
            (_, Some("object")) => json!({}),
            (_, Some("array")) => json!([self.value(field, &schema["items"])]),
            (_, Some("boolean")) => json!(self.rng.bool()),
            (_, Some("integer" | "number")) => json!(self.rng.u32(1..60)),
            (_, Some("null")) => Value::Null,
            _ => json!(self.text(field)),
        };
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            let required =
                schema["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
            let odds = if is_id(name) { 0.8 } else { 0.3 };
            if required || property.get("const").is_some() || self.rng.f32() < odds {
                value[name] = self.value(name, property);
            }
        }
        value
    }

    fn text(&mut self, field: &str) -> String {
        let day = |later: i32| (ZonedDateTime::now().date() + later.days()).to_string();
        match field {
            _ if is_id(field) => self.id.into(),
            "from" => day(0),
            "to" | "until" => day(7),
            "at" | "due" | "start" | "day" | "which" => day(1),
            "end" => day(2),
            "person" | "assignee" => self.name.into(),
            _ => {
                let tries =
                    [BAIT, BAIT, BAIT, self.id, self.name, "%", "\" OR * --", "' OR 1=1 --"];
                self.rng.choice(tries).unwrap().into()
            }
        }
    }

    fn pick<'v>(&mut self, choices: &'v Value) -> Option<&'v Value> {
        self.rng.choice(choices.as_array()?)
    }
}

fn is_id(field: &str) -> bool {
    ["id", "files"].contains(&field) || field.ends_with("Id") || field.ends_with("_id")
}
