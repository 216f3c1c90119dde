#include "lang/beam/code/bif.h"

#include <string.h>

/* One line for each array pw_bifs_NAME. Of two entries for one function, the first counts. */
/* clang-format off */
#define FAMILIES(FAMILY) \
  FAMILY(control) \
  FAMILY(reflection) \
  FAMILY(numbers) \
  FAMILY(math) \
  FAMILY(lists) \
  FAMILY(tuples) \
  FAMILY(maps) \
  FAMILY(tests) \
  FAMILY(binary) \
  FAMILY(binary_search) \
  FAMILY(iolists) \
  FAMILY(unicode) \
  FAMILY(text_atoms) \
  FAMILY(text_integers) \
  FAMILY(text_floats) \
  FAMILY(checksums) \
  FAMILY(hashes) \
  FAMILY(external) \
  FAMILY(processes) \
  FAMILY(process_info) \
  FAMILY(timers) \
  FAMILY(node) \
  FAMILY(settings) \
  FAMILY(atomics) \
  FAMILY(regex) \
  FAMILY(ets_tables) \
  FAMILY(ets_objects) \
  FAMILY(ets_select) \
  /* the end of the list */
/* clang-format on */

#define DECLARE(name) extern const pw_beam_bif pw_beam_bifs_##name[];
FAMILIES(DECLARE)

#define MENTION(name) pw_beam_bifs_##name,
const pw_beam_bif *const pw_beam_bif_families[] = {FAMILIES(MENTION) NULL};

const pw_beam_bif *pw_beam_bif_find(const char *module, const char *name, unsigned arity) {
  for (const pw_beam_bif *const *family = pw_beam_bif_families; *family; family++)
    for (const pw_beam_bif *bif = *family; bif->name; bif++)
      if (bif->arity == arity && !strcmp(bif->name, name) && !strcmp(bif->module, module))
        return bif;
  return NULL;
}
