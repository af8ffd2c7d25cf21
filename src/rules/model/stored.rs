//! How the rules' types are written down.

/// Serde and JSON Schema support for a type that is stored as it is typed.
macro_rules! stored_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let visitor = $crate::rules::Parsed(std::marker::PhantomData);
                deserializer.deserialize_str(visitor)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string" })
            }
        }
    };
}
pub(crate) use stored_as_text;

/// Parses a string where it lies, without a copy.
pub struct Parsed<T>(pub std::marker::PhantomData<T>);

impl<T: std::str::FromStr<Err: std::fmt::Display>> serde::de::Visitor<'_> for Parsed<T> {
    type Value = T;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// An enum with one payload type per variant, each stored under an explicit kind and recorded by a
/// command. Choosing the type from the kind's own column parses faster than a tag inside the JSON.
macro_rules! stored_kinds {
    (pub enum $name:ident { $($variant:ident($payload:ty) = $kind:literal by $verb:literal,)* }) => {
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(tag = "kind", content = "payload")]
        pub enum $name {
            $(#[serde(rename = $kind)] $variant($payload),)*
        }

        impl $name {
            /// Each stored kind, with the command that records it.
            pub const KINDS: &[(&str, &str)] = &[$(($kind, $verb)),*];

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)*
                }
            }

            pub fn payload(&self) -> serde_json::Result<String> {
                match self {
                    $(Self::$variant(payload) => serde_json::to_string(payload),)*
                }
            }

            /// `None` for a kind that is not one of these.
            pub fn from_stored(kind: &str, payload: &str) -> Option<serde_json::Result<Self>> {
                match kind {
                    $($kind => Some(serde_json::from_str(payload).map(Self::$variant)),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use stored_kinds;
