/* Which files are templates, and what became of their text. Unless the user names them, they are
 * the application's files that it compiled or printed from, and all its others with the same
 * ending. */
#ifndef PW_LANG_PHP_DRIVER_TEMPLATES_H
#define PW_LANG_PHP_DRIVER_TEMPLATES_H

#include "lang/php/machine/unit.h"
#include "lang/php/project/open.h"
#include "page/evidence.h"

/* What the workers have seen of the files that were read as text. Zeroed is empty. */
typedef struct pw_php_texts {
  pw_map states; /* by the index of a file: a flag for each literal, as in `reached` */
  pw_names endings;
  PW_VECTOR(pw_page_template) templates;
  pw_arena arena;
} pw_php_texts;

/* Adds one worker's evidence of a text. */
void pw_php_texts_add(pw_php_texts *texts, const pw_php_file *text,
                      const pw_php_evidence *evidence);
/* Fills in `templates`, which borrow from the program. */
void pw_php_texts_conclude(pw_php_texts *texts, pw_php_program *program);
/* Whether a run of a file was printed within these lines and columns. */
bool pw_php_texts_printed_within(const pw_php_texts *texts, const pw_php_file *file,
                                 const pw_php_literal *token);
void pw_php_texts_free(pw_php_texts *texts);

#endif
