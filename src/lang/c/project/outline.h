/* What the text of a C or C++ file seems to define, read without a preprocessor.
 *
 * It is a guide to which files are worth compiling, and never the last word: it takes both sides
 * of each #if, and cannot see what macros make. */
#ifndef PW_LANG_C_PROJECT_OUTLINE_H
#define PW_LANG_C_PROJECT_OUTLINE_H

#include "base/strings.h"
#include "base/text.h"

#include <stdint.h>

typedef struct pw_c_outline {
  /* The words of its definitions that may be their names. Those of types are among them. */
  pw_strings exported, statics;
  pw_strings includes;
  bool calls_macros; /* outside any function, where they may define something */
  size_t size;       /* of the text */
  uint8_t *words;    /* a Bloom filter of those outside comments */
  size_t word_mask;
} pw_c_outline;

/* The strings and the filter live in the arena. */
pw_c_outline pw_c_outline_read(pw_arena *arena, const pw_text *source);
/* It is true of one in some hundreds of the words that the text lacks. */
bool pw_c_outline_may_mention(const pw_c_outline *outline, const char *word);
void pw_c_outline_free(pw_c_outline *outline);

/* Whether the name is a whole word of the text, in a comment or not. */
bool pw_c_has_word(const pw_text *source, const char *name);

#endif
