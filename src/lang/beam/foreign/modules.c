#include "lang/beam/foreign/modules.h"

#include "lang/beam/foreign/foreign.h"
#include "lang/beam/lazy/atoms.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/value/list.h"

enum { MOST_CANDIDATES = 16 };

typedef struct candidates {
  pw_beam_value items[MOST_CANDIDATES];
  uint32_t count;
} candidates;

static bool is_open(const pw_beam *beam, pw_beam_value module) {
  return pw_beam_lazy_began_anonymous(module) && beam->lazy->has_real_modules && beam->helper;
}

static candidates exporters(pw_beam *beam, const pw_beam_lazy *lazy, pw_beam_value name,
                            uint32_t arity) {
  candidates found = {0};
  if (lazy->seed && !pw_beam_lazy_excludes(lazy, lazy->seed))
    found.items[found.count++] = lazy->seed;
  pw_beam_value modules =
      PW_BEAM_ON_HELPER(beam, "pathwise_modules", "exporters", name, pw_beam_small(arity));
  PW_BEAM_EACH (module, modules)
    if (found.count < MOST_CANDIDATES && module->head != lazy->seed &&
        !pw_beam_lazy_excludes(lazy, module->head))
      found.items[found.count++] = module->head;
  return found;
}

pw_beam_value pw_beam_force_module(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                   uint32_t arity) {
  module = pw_beam_peek(module);
  if (!is_open(beam, module)) return pw_beam_force(beam, module);
  pw_beam_lazy *lazy = pw_beam_as_lazy(module);
  pw_beam_rely_on(beam, PW_BEAM_ASSUME_REAL_MODULES);
  candidates found = exporters(beam, lazy, name, arity);
  /* What the program has read of the atom's name must hold of the module's. */
  for (uint32_t i = 0; lazy->name && i < found.count; i++)
    if (pw_beam_lazy_is_atom(beam, module, found.items[i])) return found.items[i];
  if (found.count && !lazy->name)
    return lazy->decided = found.items[pw_beam_lazy_ask(beam, lazy, found.count, 0)];
  /* Elixir's `term.field` is such a call if the term is an atom, and was meant for a map. */
  pw_beam_stop(beam, arity && !found.count ? PW_END_UNSUPPORTED : PW_END_INFEASIBLE,
               "call of %s/%u on a module of the input, since no module here exports it",
               pw_beam_atom_text(beam, name), arity);
}

pw_beam_value pw_beam_force_possible_module(pw_beam *beam, pw_beam_value module, pw_beam_value name,
                                            uint32_t arity) {
  module = pw_beam_peek(module);
  if (!is_open(beam, module)) return pw_beam_force(beam, module);
  candidates found = exporters(beam, pw_beam_as_lazy(module), name, arity);
  for (uint32_t i = 0; i < found.count; i++)
    if (pw_beam_lazy_is_atom(beam, module, found.items[i])) break;
  return pw_beam_force(beam, module);
}
