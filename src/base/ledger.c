#include "base/ledger.h"

#include "base/text.h"

/* An entry is the note's kind and its gap, a byte each, and then its text. */
enum { KIND_BYTE, GAP_BYTE, TEXT_START };

void pw_ledger_add(pw_ledger *ledger, pw_note note) {
  pw_text entry = {0};
  pw_text_format(&entry, "%c%c%s", note.kind, note.gap, note.text);
  pw_names_intern(&ledger->entries, entry.bytes, entry.size);
  pw_text_free(&entry);
}

void pw_ledger_format(pw_ledger *ledger, pw_note note, const char *format, va_list arguments) {
  pw_error text;
  pw_error_format(&text, format, arguments);
  note.text = text.message;
  pw_ledger_add(ledger, note);
}

void pw_ledger_warn(pw_ledger *ledger, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(ledger, (pw_note){.kind = PW_NOTE_WARNING}, format, arguments);
  va_end(arguments);
}

void pw_ledger_gap(pw_ledger *ledger, pw_gap gap, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(ledger, (pw_note){.kind = PW_NOTE_GAP, .gap = gap}, format, arguments);
  va_end(arguments);
}

void pw_ledger_bound(pw_ledger *ledger, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(ledger, (pw_note){.kind = PW_NOTE_BOUND}, format, arguments);
  va_end(arguments);
}

void pw_ledger_assume(pw_ledger *ledger, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pw_ledger_format(ledger, (pw_note){.kind = PW_NOTE_ASSUMPTION}, format, arguments);
  va_end(arguments);
}

void pw_ledger_merge(pw_ledger *ledger, const pw_ledger *other) {
  for (size_t i = 0; i < pw_ledger_count(other); i++) pw_ledger_add(ledger, pw_ledger_at(other, i));
}

size_t pw_ledger_count(const pw_ledger *ledger) { return ledger->entries.count; }

pw_note pw_ledger_at(const pw_ledger *ledger, size_t index) {
  const char *entry = pw_names_text(&ledger->entries, (uint32_t)index, NULL);
  return (pw_note){(pw_note_kind)entry[KIND_BYTE], (pw_gap)entry[GAP_BYTE], entry + TEXT_START};
}

bool pw_ledger_has_gap(const pw_ledger *ledger, pw_gap gap) {
  for (size_t i = 0; i < pw_ledger_count(ledger); i++) {
    pw_note note = pw_ledger_at(ledger, i);
    if (note.kind == PW_NOTE_GAP && note.gap == gap) return true;
  }
  return false;
}

void pw_ledger_free(pw_ledger *ledger) { pw_names_free(&ledger->entries); }

const char *pw_gap_name(pw_gap gap) {
  static const char *const names[PW_GAP_COUNT] = {
      [PW_GAP_CRASH] = "crash",   [PW_GAP_TIME] = "time",
      [PW_GAP_MEMORY] = "memory", [PW_GAP_UNSUPPORTED] = "unsupported",
      [PW_GAP_SOLVER] = "solver", [PW_GAP_LIMIT] = "limit",
      [PW_GAP_INPUT] = "input",   [PW_GAP_AUDIT] = "audit",
      [PW_GAP_REPLAY] = "replay", [PW_GAP_GROWTH] = "growth",
      [PW_GAP_SHARD] = "shard"};
  return names[gap];
}
