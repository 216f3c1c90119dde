/* A growable byte string, and small text helpers. */
#ifndef PW_BASE_TEXT_H
#define PW_BASE_TEXT_H

#include "base/memory.h"

#include <stdbool.h>

/* A zeroed pw_text is empty. It owns `bytes`, which end in a NUL once anything has been added. */
typedef struct pw_text {
  char *bytes;
  size_t size, capacity;
} pw_text;

void pw_text_append(pw_text *text, const void *bytes, size_t size);
void pw_text_add(pw_text *text, const char *string);
void pw_text_format(pw_text *text, const char *format, ...) PW_PRINTF(2, 3);
/* Appends the byte as C writes it between these quotes, except that \x takes two digits. */
void pw_text_escape(pw_text *text, unsigned char byte, char quote);
void pw_text_add_base64(pw_text *text, const void *bytes, size_t size);
/* The content as a C string, never NULL; valid until the next change. */
const char *pw_text_string(const pw_text *text);
void pw_text_clear(pw_text *text);
void pw_text_free(pw_text *text);

bool pw_text_ends_with(const char *string, const char *suffix);
/* The candidate that `word` most likely misspells, or NULL if none is close. */
const char *pw_text_suggest(const char *word, const char *const *candidates, size_t count);

#endif
