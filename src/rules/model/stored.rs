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
    (pub enum $name:ident of $kinds:ident { $($variant:ident($payload:ty) = $kind:literal by $verb:literal $(since $since:literal)?,)* }) => {
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(tag = "kind", content = "payload", deny_unknown_fields)]
        // In an archive the other columns stand beside these two.
        #[schemars(!deny_unknown_fields)]
        pub enum $name {
            $(#[serde(rename = $kind)] $variant($payload),)*
        }

        /// Which variant it is, for those who do not need the payload.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $kinds {
            $($variant,)*
        }

        impl $crate::rules::Versioned for $name {
            fn version(&self) -> $crate::rules::Version {
                match self {
                    $(Self::$variant(payload) => $crate::rules::Versioned::version(payload)$(.max($since))?,)*
                }
            }
        }

        impl $name {
            /// Each stored kind, with the command that records it.
            pub const KINDS: &[(&str, &str)] = &[$(($kind, $verb)),*];

            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)*
                }
            }

            pub fn sort(&self) -> $kinds {
                match self {
                    $(Self::$variant(_) => $kinds::$variant,)*
                }
            }

            pub fn payload(&self) -> serde_json::Result<String> {
                match self {
                    $(Self::$variant(payload) => serde_json::to_string(payload),)*
                }
            }

            /// Hands it to `take`. `None` for a kind that is not one of these.
            #[inline]
            pub fn from_stored<T>(kind: &str, payload: &str, take: impl FnOnce(Self) -> T) -> Option<serde_json::Result<T>> {
                match kind {
                    $($kind => Some(serde_json::from_str(payload).map(|payload| take(Self::$variant(payload)))),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use stored_kinds;

/// Declares stored payloads. A field under `?` is left out while it has its default value. So is one
/// under `+N`, which makes the entry version N when it is there.
macro_rules! payloads {
    ($($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $field:ident: $type:ty,)*
        $(? { $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)* })?
        $(+ $since:literal { $($(#[$later_doc:meta])* $later:ident: $later_type:ty,)* })*
    })*) => {$(
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
            $($(
                $(#[$optional_doc])*
                #[serde(default, skip_serializing_if = "crate::rules::is_default")]
                pub $optional: $optional_type,
            )*)?
            $($(
                $(#[$later_doc])*
                #[serde(default, skip_serializing_if = "crate::rules::is_default")]
                pub $later: $later_type,
            )*)*
        }

        impl $crate::rules::Versioned for $name {
            fn version(&self) -> $crate::rules::Version {
                1u8 $(.max(self.$field.version()))*
                    $($(.max(self.$optional.version()))*)?
                    $($(.max(if $crate::rules::is_default(&self.$later) { 1 } else { self.$later.version().max($since) }))*)*
            }
        }
    )*};
}
pub(crate) use payloads;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
