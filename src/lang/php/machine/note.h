/* Notes: the places where the interpreter could not see, or gave up precision. They become the
 * causes and assumptions of a report. */
#ifndef PW_LANG_PHP_MACHINE_NOTE_H
#define PW_LANG_PHP_MACHINE_NOTE_H

#include "lang/php/machine/types.h"

typedef enum pw_php_note_kind {
  PW_NOTE_UNRESOLVED_INCLUDE, /* `text` is the path, with * for each unknown part */
  PW_NOTE_UNDEFINED,          /* `text` is a function, method or class that is defined nowhere */
  PW_NOTE_UNKNOWN_CALLBACK,   /* `text` is its name, with * for each unknown part */
  /* In the rest, `text` says what became an unknown. */
  PW_NOTE_WIDENED,
  PW_NOTE_SKIPPED,  /* a call */
  PW_NOTE_ABANDONED /* the rest of one path, though the entry point goes on */
} pw_php_note_kind;

typedef struct pw_php_note {
  pw_php_note_kind kind;
  uint32_t file, line;
  const char *text;
} pw_php_note;

/* Copies the text. A note that the worker already has is dropped. */
void pw_php_add_note_at(pw_php *php, pw_php_note_kind kind, const char *text, uint32_t file,
                        uint32_t line);
/* At the running statement. */
void pw_php_add_note(pw_php *php, pw_php_note_kind kind, const char *text);

#endif
