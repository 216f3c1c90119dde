/* The regular expressions that a machine has compiled, which outlast its paths. The built-ins of
 * `re` fill it. Nothing that a path does or costs may depend on what is here. */
#ifndef PW_LANG_BEAM_MACHINE_REGEXES_H
#define PW_LANG_BEAM_MACHINE_REGEXES_H

#include "base/map.h"
#include "regex/match.h"

typedef struct pw_beam_regex {
  bool is_valid;       /* as the real VM says */
  pw_regex *compiled;  /* NULL if it is invalid or not understood */
  const char *refusal; /* what is not understood */
  const char *source;
  size_t source_size;
  uint32_t hash;
  const char *name; /* the program's copy of the source, once a profile has needed it */
} pw_beam_regex;

/* A zeroed one is empty. */
typedef struct pw_beam_regexes {
  pw_names keys; /* options and source, numbered as the entries are */
  PW_VECTOR(pw_beam_regex) entries;
  unsigned version; /* of the VM's PCRE; 0 until it has been asked */
  pw_regex_matcher matcher;
} pw_beam_regexes;

/* Forgets the entries. */
void pw_beam_regexes_clear(pw_beam_regexes *regexes);
/* Takes NULL too. */
void pw_beam_regexes_free(pw_beam_regexes *regexes);

#endif
