//! A call with blanks.

use serde_json::{Map, Value, json};
use skippy_llm::{Call, Steer, ToolSpec};

use super::Move;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Form {
    tool: &'static str,
    blanks: Vec<(&'static str, Blank)>,
}

#[derive(Clone, Debug, PartialEq)]
enum Blank {
    Required,
    Optional,
    OneOf(Vec<Value>),
}

impl Form {
    pub fn of(tool: &'static str) -> Self {
        Self { tool, blanks: Vec::new() }
    }

    pub fn asking(self, argument: &'static str) -> Self {
        self.with(argument, Some(Blank::Required))
    }

    pub fn allowing(self, argument: &'static str, is_allowed: bool) -> Self {
        self.with(argument, is_allowed.then_some(Blank::Optional))
    }

    /// With no choices, the argument is left out.
    pub fn one_of<V: Into<Value>>(
        self,
        argument: &'static str,
        choices: impl IntoIterator<Item = V>,
    ) -> Self {
        let choices: Vec<_> = choices.into_iter().map(Into::into).collect();
        self.with(argument, (!choices.is_empty()).then_some(Blank::OneOf(choices)))
    }

    /// The model writes the blanks in order, and does best when the name comes first.
    pub fn then(mut self, rest: &Self) -> Self {
        self.blanks.extend_from_slice(&rest.blanks);
        self
    }

    pub fn tool(&self) -> &'static str {
        self.tool
    }

    /// None if anything is left to choose.
    pub fn settled(&self) -> Option<String> {
        let arguments = self.blanks.iter().map(|(name, blank)| match blank {
            Blank::OneOf(choices) if choices.len() == 1 => {
                Some(((*name).into(), choices[0].clone()))
            }
            _ => None,
        });
        arguments.collect::<Option<Map<_, _>>>().map(|all| Value::from(all).to_string())
    }

    /// None if the tool is not offered.
    pub fn as_move(&self, offered: &[ToolSpec], id: String) -> Option<Move> {
        let tool = offered.iter().find(|tool| tool.name == self.tool)?;
        if let Some(arguments) = self.settled() {
            return Some(Move::Make(Call { id, name: tool.name.clone(), arguments }));
        }
        let (mut properties, mut required) = (Map::new(), Vec::<&str>::new());
        for (name, blank) in &self.blanks {
            let schema = match blank {
                Blank::OneOf(choices) => json!({ "enum": choices }),
                _ => tool.parameters["properties"][name].clone(),
            };
            properties.insert((*name).into(), schema);
            required.extend((*blank != Blank::Optional).then_some(name));
        }
        let parameters = json!({ "properties": properties, "required": required });
        Some(Move::Ask(Steer::Call(ToolSpec { parameters, ..tool.clone() })))
    }

    fn with(mut self, argument: &'static str, blank: Option<Blank>) -> Self {
        self.blanks.extend(blank.map(|blank| (argument, blank)));
        self
    }
}
