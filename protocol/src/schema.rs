//! The JSON Schema of `brink.json`, generated from the types.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::games::{board, cities, mad, nd1, nwo, risk};
use crate::{Call, Greeting, Hello, Payload, Update};

/// A schema that every message fits. Each type is under `$defs` by its name.
pub fn messages() -> Value {
    let mut generator = SchemaGenerator::default();
    let messages = [
        generator.subschema_for::<Hello>(),
        generator.subschema_for::<Greeting>(),
        generator.subschema_for::<Call>(),
        generator.subschema_for::<Update>(),
    ];
    json!({
        "$schema": generator.settings().meta_schema.clone(),
        "title": "Brinkmanship's messages",
        "description": "A client sends Hello, then Calls. A server sends Greeting, then Updates.",
        "anyOf": messages,
        "$defs": generator.take_definitions(true),
    })
}

/// 32 bytes.
pub(crate) struct Hex32;

impl JsonSchema for Hex32 {
    fn schema_name() -> Cow<'static, str> {
        "Hex32".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "pattern": "^[0-9a-fA-F]{64}$" })
    }
}

impl JsonSchema for Payload {
    fn schema_name() -> Cow<'static, str> {
        "Payload".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let views = [
            ("standard", generator.subschema_for::<board::BoardView>()),
            ("mad", generator.subschema_for::<mad::MadView>()),
            ("nd1", generator.subschema_for::<nd1::Nd1View>()),
            ("nuclear-risk", generator.subschema_for::<risk::RiskView>()),
            ("cities", generator.subschema_for::<cities::CitiesView>()),
            ("nwo", generator.subschema_for::<nwo::NwoView>()),
        ];
        json_schema!({
            "description": "A game's view. A later version may add games.",
            "type": "object",
            "required": ["game", "data"],
            "properties": { "game": { "type": "string" } },
            "allOf": views.map(|(game, view)| json!({
                "if": { "properties": { "game": { "const": game } } },
                "then": { "properties": { "data": view } },
            })),
        })
    }
}
