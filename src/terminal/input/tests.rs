//! What each terminal sends, and what it must come to.

use crossterm::event::Event as Input;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::decoder::{Decoded, Decoder};
use crate::shell::keys::Key;

fn name(decoded: Decoded) -> String {
    match decoded {
        Decoded::Input(Input::Key(key)) => Key::of(key).map_or("?".into(), |key| key.to_string()),
        Decoded::Input(Input::Mouse(mouse)) => {
            format!("{:?}@{},{}", mouse.kind, mouse.column, mouse.row)
        }
        Decoded::Input(input) => format!("{input:?}"),
        Decoded::Answer(answer) => format!("{answer:?}").replace(' ', ""),
    }
}

/// In `sent`, `␛` is Esc and `…` a wait that runs out. The bytes come `size` at a time.
fn decoded_in_chunks(sent: &str, size: usize) -> String {
    let mut decoder = Decoder::default();
    let mut events: Vec<Decoded> = Vec::new();
    for (index, burst) in sent.replace('␛', "\x1b").split('…').enumerate() {
        if index > 0 && decoder.timeout().is_some() {
            events.extend(decoder.time_out());
        }
        for chunk in burst.as_bytes().chunks(size) {
            events.extend(decoder.push(chunk));
        }
    }
    events.into_iter().map(name).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(sent: &str, expected: &str) {
    for size in [1, 2, 5, usize::MAX] {
        assert_eq!(decoded_in_chunks(sent, size), expected, "{size} at a time");
    }
}

#[test]
fn characters_and_control_keys() {
    check(
        "aŻ漢[A\r\t\x7f\x13\0",
        "a ż 漢 [ a enter tab backspace ctrl-s ctrl-space",
    );
}

#[test]
fn the_keys_of_xterm() {
    check("␛[A␛OD␛[1;2A␛[6~␛[Z", "up left shift-up pagedown shift-tab");
    check(
        "␛OP␛[1;2R␛[24;5~␛[H␛OF␛OM",
        "f1 shift-f3 ctrl-f12 home end enter",
    );
    check("␛[99;5u␛[27;5;99~␛[13u", "ctrl-c ctrl-c enter");
}

#[test]
fn the_keys_of_rxvt_and_the_linux_console() {
    check(
        "␛[7$a␛[8^␛[3@␛[a␛Od",
        "shift-home a ctrl-end ctrl-shift-delete shift-up ctrl-left",
    );
    check("␛[11~␛[[A␛[[E␛[1~␛[4~", "f1 f1 f5 home end");
}

#[test]
fn an_esc_that_tmux_joins_to_what_follows_is_still_an_esc() {
    check("␛s␛\r␛ż␛\x03", "esc s esc enter esc ż esc ctrl-c");
    check("␛␛[A␛[1;3B␛[1;4C", "esc up esc down esc shift-right");
    check("␛␛[<35;10;4M␛␛…", "esc Moved@9,3 esc esc");
    check("␛O…␛P…␛]a\r", "esc o esc p esc ] a enter");
}

#[test]
fn an_esc_counts_once_and_a_late_tail_is_not_typing() {
    check("␛…a␛……[A", "esc a esc [ a");
    check("␛…[D␛…␛…", "esc left esc esc");
}

#[test]
fn an_unknown_or_broken_sequence_costs_no_key() {
    check("␛[…s␛[1;…s␛[\x03␛[M \x03", "s s ctrl-c ctrl-c");
    check("␛[99~a␛[?1;2$yb␛[12;40Rc", "a b c");
    check("␛]11;rgb:0/0/0\x07a␛P>|xterm␛\\b", "a b");
    let events = Decoder::default().push(b"\xff\xc5a");
    assert_eq!(events.into_iter().map(name).collect::<Vec<_>>(), ["a"]);
}

#[test]
fn the_mouse_the_focus_and_the_terminals_answer() {
    check("␛[<0;1;1M␛[<32;300;2M", "Down(Left)@0,0 Drag(Left)@299,1");
    check(
        "␛[<2;5;6m␛[<65;5;6M␛[<128;5;6M",
        "Up(Right)@4,5 ScrollDown@4,5",
    );
    check("␛[M !\"␛[35;7;8M", "Down(Left)@0,1 Up(Left)@6,7");
    check(
        "␛[O␛[I␛[?62;4c",
        "FocusLost FocusGained Attributes{has_sixel:true}",
    );
}

#[test]
fn a_paste_is_text_whatever_is_in_it_and_cannot_go_on_for_ever() {
    check("␛[200~ż\r\x03␛[A␛[201~w", r#"Paste("ż\r\u{3}\u{1b}[A") w"#);
    check("␛[200~3o!…w", r#"Paste("3o!") w"#);
    check("␛[200~3o!\x03…", "ctrl-c");
}

#[test]
fn ctrl_c_comes_through_after_any_bytes() {
    let pieces = "\x1b \x1b[ \x1bO \x1b] \x1b[M \x1b[200~ [ < ; 1 7 $ ~ M A u ? \\ ż";
    let pieces: Vec<&[u8]> = pieces.split(' ').map(str::as_bytes).collect();
    let rng = &mut crate::rng::seeded(1);
    for _ in 0..20_000 {
        let mut sent: Vec<u8> = Vec::new();
        for _ in 0..rng.random_range(1..8) {
            if rng.random_ratio(1, 8) {
                sent.push(rng.random());
            } else {
                sent.extend(*pieces.choose(rng).unwrap());
            }
        }
        let mut decoder = Decoder::default();
        decoder.push(&sent);
        let mut events = decoder.push(b"\x03");
        events.extend(decoder.time_out());
        assert_eq!(events.pop().map(name).unwrap(), "ctrl-c", "{sent:?}");
        assert_eq!(decoder.timeout(), None);
    }
}

#[test]
fn answers_about_graphics_are_told_from_the_keys_between_them() {
    let sent = "␛[?62;4;22ca␛_Gi=1;OK␛\\␛_Gi=1;EINVAL␛\\␛[?1;0;256S␛[6;20;10tb␛P>|tmux 3.4␛\\␛[0n";
    let expected = "Attributes{has_sixel:true} a HasKitty SixelColors(256) \
        CharacterSize(Size{width:10,height:20}) b IsTmux Status";
    for size in [1, 1000] {
        assert_eq!(decoded_in_chunks(sent, size), expected);
    }
}
