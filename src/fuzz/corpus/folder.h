/* A folder of cases on disk, which other campaigns may be writing to as well.
 *
 * A case is a plain file if the raw field is its only one, and else a folder with NAME.bin for each
 * part. What is written is named by a hash of its content, and appears whole or not at all. */
#ifndef PW_FUZZ_CORPUS_FOLDER_H
#define PW_FUZZ_CORPUS_FOLDER_H

#include "base/map.h"
#include "fuzz/mutation/mutant.h"

/* Zeroed, but for the path, is ready. */
typedef struct pw_corpus_folder {
  const char *path;
  pw_names known;               /* the names that have been read or written */
  PW_VECTOR(uint64_t) contents; /* for each, a hash of the case; 0 if that is not all of the file */
} pw_corpus_folder;

/* Passes on each case that is not yet known. What cannot be read is passed over. */
void pw_corpus_folder_read(pw_corpus_folder *folder, const pw_fields *fields,
                           void (*take)(void *context, pw_span input), void *context);
bool pw_corpus_folder_write(pw_corpus_folder *folder, const pw_fields *fields, pw_span input,
                            pw_error *error);
/* Removes the known cases that pathwise has named, unless their hash is among those kept. */
void pw_corpus_folder_prune(const pw_corpus_folder *folder, const pw_map *kept);
uint64_t pw_corpus_folder_hash(pw_span input);
void pw_corpus_folder_free(pw_corpus_folder *folder);

#endif
