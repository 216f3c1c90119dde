/* A growable array of pointers in the path's heap. */
#ifndef PW_LANG_BEAM_PROCESS_POINTERS_H
#define PW_LANG_BEAM_PROCESS_POINTERS_H

#include "lang/beam/code/bif.h"

/* A zeroed one is empty. */
typedef struct pw_beam_pointers {
  void **items;
  size_t count, capacity;
} pw_beam_pointers;

void pw_beam_pointers_add(pw_beam *beam, pw_beam_pointers *pointers, void *item);

#endif
