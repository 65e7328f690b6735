use serde::Deserialize;

/// The settings of the post chain, from a `.look.ron` file. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Look {}
