#include "lang/beam/process/miss.h"

#include "lang/beam/lazy/map_access.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/machine/location.h"
#include "lang/beam/process/system.h"
#include "lang/beam/value/ground.h"
#include "lang/beam/value/map.h"

#include <string.h>

static pw_beam_value key_of(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name) {
  return PW_BEAM_TUPLE(beam->heap, pw_beam_small(kind), name);
}

static bool is_same(pw_beam_value a, pw_beam_value b) {
  return a == b || (!pw_beam_is_lazy(a) && !pw_beam_is_lazy(b) && pw_beam_same_ground(a, b));
}

static void drop(pw_beam_misses *misses, pw_beam_miss_kind kind, pw_beam_value name) {
  size_t kept = 0;
  for (size_t i = 0; i < misses->count; i++)
    if (misses->latest[i].kind != kind || !is_same(misses->latest[i].name, name))
      misses->latest[kept++] = misses->latest[i];
  misses->count = kept;
}

static bool counts(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name) {
  /* These two are what an earlier lookup returns when it misses. */
  if (kind <= PW_BEAM_MISS_TABLE)
    return name != PW_BEAM_ATOM(beam, "nil") && name != PW_BEAM_ATOM(beam, "undefined");
  pw_beam_value removed = beam->system->misses.removed;
  return pw_beam_is_ground(name) &&
         !(removed && pw_beam_map_find(beam, removed, key_of(beam, kind, name)));
}

void pw_beam_miss_record(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name) {
  pw_beam_misses *misses = &pw_beam_system_of(beam)->misses;
  name = pw_beam_peek(name);
  if (!counts(beam, kind, name)) return;
  drop(misses, kind, name);
  misses->count = PW_MIN(misses->count + 1, PW_BEAM_KEPT_MISSES);
  memmove(misses->latest + 1, misses->latest, (misses->count - 1) * sizeof *misses->latest);
  misses->latest[0] =
      (pw_beam_miss){kind, name, pw_beam_place(beam), pw_beam_reductions(beam), beam->questions};
}

void pw_beam_miss_forget(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name) {
  pw_beam_misses *misses = &pw_beam_system_of(beam)->misses;
  if (misses->count && pw_beam_is_ground(pw_beam_peek(name)))
    drop(misses, kind, pw_beam_peek(name));
}

void pw_beam_miss_excuse(pw_beam *beam, pw_beam_miss_kind kind, pw_beam_value name) {
  pw_beam_misses *misses = &pw_beam_system_of(beam)->misses;
  name = pw_beam_peek(name);
  if (!pw_beam_is_ground(name)) return;
  misses->removed = pw_beam_map_put(beam, misses->removed ? misses->removed : pw_beam_empty_map(),
                                    key_of(beam, kind, name), PW_BEAM_TRUE);
}
