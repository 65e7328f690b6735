use metagine_core::Color;
use tiled::PropertyValue;

use crate::map::{Properties, Property};

pub(super) fn all(source: &tiled::Properties) -> Properties {
    Properties(source.iter().map(|(name, value)| (name.clone(), one(value))).collect())
}

fn one(source: &PropertyValue) -> Property {
    match source {
        PropertyValue::BoolValue(flag) => Property::Flag(*flag),
        PropertyValue::FloatValue(float) => Property::Float(*float),
        PropertyValue::IntValue(int) => Property::Int(*int),
        PropertyValue::ColorValue(value) => Property::Color(color(*value)),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Property::Text(text.clone()),
        PropertyValue::ObjectValue(id) => Property::Object(*id),
        PropertyValue::ListValue(items) => Property::List(items.iter().map(one).collect()),
        PropertyValue::ClassValue { properties, .. } => Property::Class(all(properties)),
    }
}

pub(super) fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color { r: red, g: green, b: blue, a: alpha }
}
