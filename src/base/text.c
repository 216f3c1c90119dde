#include "base/text.h"

#include "base/vector.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 128 };

static void make_room(pw_text *text, size_t added) {
  size_t wanted = text->size + added + 1;
  if (wanted > text->capacity)
    text->bytes = pw_vector_grow(text->bytes, &text->capacity, PW_MAX(wanted, 64), 1);
}

void pw_text_append(pw_text *text, const void *bytes, size_t size) {
  make_room(text, size);
  if (size) memcpy(text->bytes + text->size, bytes, size);
  text->size += size;
  text->bytes[text->size] = '\0';
}

void pw_text_add(pw_text *text, const char *string) {
  pw_text_append(text, string, strlen(string));
}

void pw_text_format(pw_text *text, const char *format, ...) {
  for (size_t needed = 0;;) {
    make_room(text, needed);
    size_t room = text->capacity - text->size;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text->bytes + text->size, room, format, arguments);
    va_end(arguments);
    needed = (size_t)PW_MAX(length, 0);
    if (needed >= room) continue;
    text->size += needed;
    text->bytes[text->size] = '\0';
    return;
  }
}

void pw_text_add_base64(pw_text *text, const void *bytes, size_t size) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < size; at += 3) {
    size_t count = PW_MIN(size - at, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
      bits |= (uint32_t)((const unsigned char *)bytes)[at + i] << (16 - 8 * i);
    for (size_t i = 0; i < 4; i++)
      pw_text_append(text, i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
  }
}

const char *pw_text_string(const pw_text *text) { return text->bytes ? text->bytes : ""; }

void pw_text_clear(pw_text *text) {
  text->size = 0;
  if (text->bytes) text->bytes[0] = '\0';
}

void pw_text_free(pw_text *text) {
  free(text->bytes);
  *text = (pw_text){0};
}

bool pw_text_ends_with(const char *string, const char *suffix) {
  size_t length = strlen(string), suffix_length = strlen(suffix);
  return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

static bool same_letter(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours; case is free. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
  size_t rows[3][LONGEST_WORD + 1];
  for (size_t j = 0; j <= b_size; j++) rows[0][j] = j;
  for (size_t i = 1; i <= a_size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b_size; j++) {
      size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
      size_t skipped = PW_MIN(above[j], row[j - 1]) + 1;
      row[j] = PW_MIN(replaced, skipped);
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        row[j] = PW_MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a_size % 3][b_size];
}

const char *pw_text_suggest(const char *word, const char *const *candidates, size_t count) {
  size_t size = strlen(word), best_distance = SIZE_MAX;
  const char *best = NULL;
  for (size_t i = 0; i < count && size <= LONGEST_WORD; i++) {
    size_t candidate_size = strlen(candidates[i]);
    if (candidate_size > LONGEST_WORD) continue;
    size_t distance = edit_distance(word, size, candidates[i], candidate_size);
    bool is_part = size >= 4 && strstr(candidates[i], word);
    bool is_close = distance <= (size + 2) / 3 && distance < PW_MAX(size, candidate_size);
    if ((is_close || is_part) && distance < best_distance) {
      best_distance = distance;
      best = candidates[i];
    }
  }
  return best;
}

void pw_text_escape(pw_text *text, unsigned char byte, char quote) {
  const char plain[] = {'\n', '\t', '\r', '\\', quote, '\0'},
             escaped[] = {'n', 't', 'r', '\\', quote};
  const char *special = byte ? strchr(plain, byte) : NULL;
  if (special)
    pw_text_format(text, "\\%c", escaped[special - plain]);
  else
    pw_text_format(text, byte >= ' ' && byte < 0x7f ? "%c" : "\\x%02x", byte);
}
