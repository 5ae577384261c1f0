//! From the edit line as it is to the one that is wanted, by the machine's own editing keys.

use crate::operator::{EditLine, Operator, chord, editing};

/// Queues the fewest keys that turn the machine's edit line into `wanted`.
pub fn retype(operator: &mut Operator, wanted: &EditLine) {
    let now = operator.edit_line();
    let same = |pair: &(&u8, &u8)| pair.0 == pair.1;
    // What is right of both cursors is matched first, so that a repeated letter moves nothing.
    let most = (now.codes.len() - now.cursor).min(wanted.codes.len() - wanted.cursor);
    let ends = now.codes.iter().rev().zip(wanted.codes.iter().rev());
    let tail = ends.take(most).take_while(same).count();
    let (old, new) = (
        &now.codes[..now.codes.len() - tail],
        &wanted.codes[..wanted.codes.len() - tail],
    );
    if old == new {
        return move_cursor(operator, now.cursor, wanted.cursor);
    }
    let head = old.iter().zip(new).take_while(same).count();
    move_cursor(operator, now.cursor, old.len());
    repeat(operator, editing::RUBOUT, old.len() - head);
    operator.insert(&new[head..]);
    move_cursor(operator, new.len(), wanted.cursor);
}

fn move_cursor(operator: &mut Operator, from: usize, to: usize) {
    repeat(operator, editing::LEFT, from.saturating_sub(to));
    repeat(operator, editing::RIGHT, to.saturating_sub(from));
}

fn repeat(operator: &mut Operator, code: u8, times: usize) {
    for keys in chord(operator.family(), code)
        .into_iter()
        .cycle()
        .take(times)
    {
        operator.press(keys);
    }
}
