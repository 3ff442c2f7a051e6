//! JSON that is safe to print.

use std::fmt::Write;

use serde_json::Value;

use crate::text::is_unprintable;

/// One line, with its end. JSON leaves some characters raw that a terminal obeys, so those are
/// escaped too.
pub(crate) fn json(value: &Value) -> String {
    let mut line = String::new();
    for character in value.to_string().chars() {
        if is_unprintable(character) {
            let _ = write!(line, "\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_character_is_left_raw() {
        let value = Value::from("\x1b\x7f\u{9b}\u{202e}ż");
        assert_eq!(json(&value), "\"\\u001b\\u007f\\u009b\\u202eż\"\n");
        assert_eq!(serde_json::from_str::<Value>(&json(&value)).unwrap(), value);
    }
}
