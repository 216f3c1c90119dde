/* Notes: the places where the interpreter could not see, or gave up precision. They become the
 * causes and assumptions of a report. */
#ifndef PW_LANG_PHP_MACHINE_NOTE_H
#define PW_LANG_PHP_MACHINE_NOTE_H

#include "lang/php/machine/types.h"
#include "page/evidence.h"

/* As a pw_page_loss, with its file as the model numbers it. */
typedef struct pw_php_note {
  pw_page_loss_kind kind;
  uint32_t file, line;
  const char *text;
} pw_php_note;

/* Copies the text. A note that the worker already has is dropped. */
void pw_php_add_note_at(pw_php *php, pw_page_loss_kind kind, const char *text, uint32_t file,
                        uint32_t line);
/* At the running statement. */
void pw_php_add_note(pw_php *php, pw_page_loss_kind kind, const char *text);
/* The doubt about an entry point that may be a part of some other page. */
#define PW_PHP_UNSET_VARIABLE "a variable that nothing sets, as if an unseen file includes this one"

/* A doubt whose text is this and a name says that a callback was the built-in of that name. */
#define PW_PHP_CALLED_BACK '@'

/* For a guess that loses nothing known, but may leave out a real path, so that the run proves
 * nothing dead. `text` says what was guessed at. */
static inline void pw_php_doubt(pw_php *php, const char *text) {
  pw_php_add_note(php, PW_PAGE_LOSS_DOUBT, text);
}

#endif
