/* Results are Jansson documents. This adds what Jansson lacks: text in any encoding, unsigned
 * 64-bit numbers, and a layout that keeps a list of a million numbers on one line. */
#ifndef PW_REPORT_TEXT_JSON_H
#define PW_REPORT_TEXT_JSON_H

#include "base/diagnostic.h"
#include "base/text.h"

#include <jansson.h>

/* Any bytes as a string, decoded as unicode.h says. */
json_t *pw_json_bytes(const char *bytes, size_t size);
/* The same for a C string; null for NULL. */
json_t *pw_json_text(const char *string);
/* A number. Above INT64_MAX it is held in a form that only the functions here read as one. */
json_t *pw_json_unsigned(uint64_t number);
/* A number, or the string "nan", "inf" or "-inf", for which JSON has none. */
json_t *pw_json_real(double number);

/* A ratio, or null if the whole is 0. */
static inline json_t *pw_json_share(size_t part, size_t whole) {
  return whole ? json_real((double)part / (double)whole) : json_null();
}

/* The member if it is a string, else "". */
const char *pw_json_string_at(const json_t *object, const char *key);
/* The value of any of the numbers above but the three strings; 0 for anything else. */
double pw_json_number(const json_t *value);

static inline double pw_json_number_at(const json_t *object, const char *key) {
  return pw_json_number(json_object_get(object, key));
}

/* Whether the member is there, and is not null. */
static inline bool pw_json_has(const json_t *object, const char *key) {
  const json_t *value = json_object_get(object, key);
  return value && !json_is_null(value);
}

/* Sets a member, which takes over the value. */
static inline void pw_json_set(json_t *object, const char *key, json_t *value) {
  json_object_set_new(object, key, value);
}

/* Appends a number's digits, or the name of a float that is not finite. */
void pw_json_write_number(const json_t *value, pw_text *text);
/* Appends the document and a newline. */
void pw_json_write(const json_t *document, pw_text *text);
/* Appends the document with no white space, and no newline. */
void pw_json_write_compact(const json_t *document, pw_text *text);
/* Reads a file that pw_json_write wrote, and that an editor may have saved. NULL on failure. */
json_t *pw_json_read(const char *path, pw_error *error);

#endif
