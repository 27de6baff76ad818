//! A router that describes itself in OpenAPI 3.1. What a route takes and gives is read from its
//! handler's signature, so the two cannot drift apart.

use std::sync::Arc;

use axum::{
    Router,
    handler::Handler,
    routing::{self, MethodRouter},
};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use skippy_protocol::Error;

use crate::household::Household;

pub(super) const JSON: &str = "application/json";

#[derive(Default)]
pub(super) struct Api {
    router: Router<Arc<Household>>,
    routes: Vec<Route>,
}

struct Route {
    method: &'static str,
    path: &'static str,
    summary: &'static str,
    describe: fn(&mut Operation),
}

impl Api {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn get<H, T>(self, path: &'static str, summary: &'static str, handler: H) -> Self
    where
        H: Handler<T, Arc<Household>> + Signature<T>,
        T: 'static,
    {
        let route = Route { method: "get", path, summary, describe: H::describe };
        self.route(route, routing::get(handler))
    }

    pub fn post<H, T>(self, path: &'static str, summary: &'static str, handler: H) -> Self
    where
        H: Handler<T, Arc<Household>> + Signature<T>,
        T: 'static,
    {
        let route = Route { method: "post", path, summary, describe: H::describe };
        self.route(route, routing::post(handler))
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.routes.extend(other.routes);
        Self { router: self.router.merge(other.router), routes: self.routes }
    }

    pub fn into_router(self) -> Router<Arc<Household>> {
        self.router
    }

    pub fn description(&self) -> Value {
        let mut schemas = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into())
            .into_generator();
        let failure = json!({
            "description": "A failure. Branch on its code, and show its message.",
            "content": {JSON: {"schema": schemas.subschema_for::<Error>()}},
        });
        let mut paths = json!({});
        for Route { method, path, summary, describe } in &self.routes {
            let json = json!({
                "operationId": format!("{method}{}", path.replace("/api/", "-")),
                "summary": summary,
                "responses": {"200": {"description": "Success."}, "default": failure},
            });
            let mut operation = Operation { json, schemas: &mut schemas };
            describe(&mut operation);
            paths[path][method] = operation.json;
        }
        json!({
            "openapi": "3.1.0",
            "info": {"title": "Skippy", "version": env!("CARGO_PKG_VERSION")},
            "security": [{"token": []}],
            "paths": paths,
            "components": {
                "schemas": schemas.take_definitions(true),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        })
    }

    fn route(mut self, route: Route, handler: MethodRouter<Arc<Household>>) -> Self {
        self.router = self.router.route(route.path, handler);
        self.routes.push(route);
        self
    }
}

/// One route's part of the description.
pub(super) struct Operation<'a> {
    json: Value,
    schemas: &'a mut SchemaGenerator,
}

impl Operation<'_> {
    pub fn takes<T: JsonSchema>(&mut self) {
        let schema = self.schemas.subschema_for::<T>();
        self.json["requestBody"] = json!({"required": true, "content": {JSON: {"schema": schema}}});
    }

    /// Each field of `T` is a parameter.
    pub fn takes_query<T: JsonSchema>(&mut self) {
        let query = T::json_schema(self.schemas).to_value();
        let parameter = |(name, schema): (&String, &Value)| {
            let required =
                query["required"].as_array().is_some_and(|all| all.contains(&json!(name)));
            json!({"name": name, "in": "query", "required": required, "schema": schema})
        };
        let fields = query["properties"].as_object().into_iter().flatten();
        self.json["parameters"] = fields.map(parameter).collect();
    }

    pub fn gives<T: JsonSchema>(&mut self, media_type: &str) {
        let schema = self.schemas.subschema_for::<T>();
        self.json["responses"]["200"]["content"][media_type] = json!({"schema": schema});
    }

    pub fn gives_bytes(&mut self, media_type: &str) {
        self.json["responses"]["200"]["content"][media_type] = json!({});
    }

    pub fn upgrades(&mut self) {
        self.json["responses"]["101"] = json!({"description": "A WebSocket."});
    }

    pub fn refuses(&mut self, whom: &str) {
        self.json["responses"]["403"] = self.json["responses"]["default"].clone();
        self.json["responses"]["403"]["description"] = whom.into();
    }
}

/// An argument or the result of a handler.
pub(super) trait Described {
    fn describe(_: &mut Operation) {}
}

/// A handler whose arguments and result are all described. `T` is as in axum's `Handler<T, _>`.
pub(super) trait Signature<T> {
    fn describe(operation: &mut Operation);
}

macro_rules! signature {
    ($($argument:ident),*) => {
        impl<Function, Answering, Marker, $($argument: Described),*>
            Signature<(Marker, $($argument,)*)> for Function
        where
            Function: FnOnce($($argument),*) -> Answering,
            Answering: Future<Output: Described>,
        {
            fn describe(operation: &mut Operation) {
                $($argument::describe(operation);)*
                <Answering::Output as Described>::describe(operation);
            }
        }
    };
}

signature!();
signature!(A);
signature!(A, B);
signature!(A, B, C);
signature!(A, B, C, D);
signature!(A, B, C, D, E);
