/* Misses: what a path has looked up by name, and nothing had ever made. start/missing.h decides
 * whether a failure comes from one. */
#ifndef PW_LANG_BEAM_PROCESS_MISS_H
#define PW_LANG_BEAM_PROCESS_MISS_H

#include "lang/beam/machine/machine.h"

typedef enum pw_beam_miss_kind {
  PW_BEAM_MISS_PROCESS,
  PW_BEAM_MISS_TABLE,
  PW_BEAM_MISS_GLOBAL,
  PW_BEAM_MISS_TERM,    /* a persistent term */
  PW_BEAM_MISS_SETTING, /* whose name is {Application, Key} */
  PW_BEAM_MISS_APPLICATION
} pw_beam_miss_kind;

typedef struct pw_beam_miss {
  pw_beam_miss_kind kind;
  pw_beam_value name; /* ground, or for a process or table an atom of the input */
  pw_place place;
  uint64_t reductions, questions; /* of the path until then */
} pw_beam_miss;

enum { PW_BEAM_KEPT_MISSES = 8 };

typedef struct pw_beam_misses {
  pw_beam_miss latest[PW_BEAM_KEPT_MISSES]; /* distinct, the newest first */
  size_t count;
  pw_beam_value removed; /* a map with the keys {Kind, Name}, or PW_BEAM_NO_VALUE */
} pw_beam_misses;

/* None of these asks the path anything. */
void pw_beam_miss_record(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name);
/* The program has made the thing, so an earlier miss was its own doing. */
void pw_beam_miss_forget(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name);
/* The program has removed the thing, so later misses are its own doing. Processes and tables need
 * neither call, since their names stay in pw_beam_names. */
void pw_beam_miss_excuse(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name);

#endif
