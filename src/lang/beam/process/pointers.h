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
/* Removes the items that are not wanted. The others keep their order. */
void pw_beam_pointers_keep(pw_beam_pointers *pointers, bool (*is_wanted)(const void *item));
/* For items that start with a pid or a reference, and are in the order of those. NULL if none has
 * this one. */
void *pw_beam_pointers_find(const pw_beam_pointers *pointers, pw_beam_value handle);

#endif
