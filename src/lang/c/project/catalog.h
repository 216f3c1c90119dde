/* Which of a project's files to compile for a name, going by their outlines. */
#ifndef PW_LANG_C_PROJECT_CATALOG_H
#define PW_LANG_C_PROJECT_CATALOG_H

#include "base/strings.h"

#include <stdbool.h>

typedef struct pw_c_catalog pw_c_catalog;

/* How strongly a file's text suggests that it defines a name. */
typedef enum pw_c_evidence {
  PW_C_NO_EVIDENCE,
  PW_C_MACROS,    /* it calls macros outside functions, or shows no definition at all */
  PW_C_MENTION,   /* it has the word */
  PW_C_LIKENESS,  /* a header that it includes defines the name, or it defines the name's ending */
  PW_C_STATIC,    /* it defines the name, for itself */
  PW_C_DEFINITION /* it defines the name, or includes a source that does */
} pw_c_evidence;

typedef struct pw_c_candidate {
  size_t file;
  pw_c_evidence evidence;
  size_t size;
} pw_c_candidate;

typedef PW_VECTOR(pw_c_candidate) pw_c_candidates;

pw_c_catalog *pw_c_catalog_new(void);
void pw_c_catalog_free(pw_c_catalog *catalog);
/* Reads a file, which candidates will give by this number. The flags say where its headers are, and
 * are borrowed. One that cannot be read seems to define nothing. */
void pw_c_catalog_add(pw_c_catalog *catalog, size_t file, const char *path,
                      const pw_strings *flags);
/* Replaces the list with the files that have at least this evidence, the likeliest first. */
void pw_c_catalog_search(pw_c_catalog *catalog, const char *name, pw_c_evidence least,
                         pw_c_candidates *found);
/* Replaces the list with the files that may have the word. */
void pw_c_catalog_find_word(const pw_c_catalog *catalog, const char *word, pw_c_candidates *found);

#endif
