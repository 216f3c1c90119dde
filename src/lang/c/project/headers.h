/* Fingerprints of the files that a compilation read, which tell whether it would go the same way
 * again.
 *
 * Contents alone do not tell: a new header may hide one that is later on the search path, or change
 * the answer of __has_include. So a file's fingerprint also covers which folders have a file by
 * each name that it includes, asks for, or may itself have been found by. */
#ifndef PW_LANG_C_PROJECT_HEADERS_H
#define PW_LANG_C_PROJECT_HEADERS_H

#include "base/strings.h"
#include "base/text.h"

#include <stdint.h>
#include <time.h>

/* What a compilation depends on, besides its command. */
typedef struct pw_c_dependencies {
  pw_strings folders; /* of the search path, whether or not they exist */
  pw_strings files;   /* the source and its headers */
} pw_c_dependencies;

/* Remembers what it has seen of the disk, so that a header is read once. Threads may share it. */
typedef struct pw_c_headers pw_c_headers;

/* Paths in `own_folder`, which it borrows, count as the same from run to run. */
pw_c_headers *pw_c_headers_new(const char *own_folder);
void pw_c_headers_free(pw_c_headers *headers);

/* Appends a record of a compilation that began at `start`, on the real-time clock. False if none
 * can be relied on, as when a file has changed since. */
bool pw_c_headers_record(pw_c_headers *headers, const pw_c_dependencies *dependencies,
                         struct timespec start, pw_text *record);
/* The size of the record that the text starts with, if all is still as it says; else 0. */
size_t pw_c_headers_check(pw_c_headers *headers, const pw_text *text);

#endif
