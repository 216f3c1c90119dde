/* Results of slow work, kept on disk from one run to the next.
 *
 * A key is any bytes, and must hold all that the value depends on, starting with a name for the
 * kind of work. It is stored whole, so a large input belongs in it as its size and pw_hash_bytes.
 * An entry has a checksum and is written whole or not at all, so any number of threads and
 * processes may share the cache. One that is absent, damaged or cannot be written only costs time.
 * The entries used longest ago are removed when the cache passes its size. */
#ifndef PW_BASE_OS_CACHE_H
#define PW_BASE_OS_CACHE_H

#include "base/text.h"

/* The path of a folder in the cache, which the caller frees. It is made if need be. NULL if the
 * user has no cache, or has turned it off. */
char *pw_cache_folder(const char *name);
/* Appends the key's value. False if it has none. */
bool pw_cache_get(const pw_text *key, pw_text *value);
void pw_cache_put(const pw_text *key, const void *value, size_t size);
/* Adds to a key what tells this build of a program from others: its real path, size and time. */
void pw_cache_add_program(pw_text *key, const char *path);

#endif
