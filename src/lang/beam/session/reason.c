#include "lang/beam/session/reason.h"

#include "lang/beam/machine/machine.h"
#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"

#include <inttypes.h>

enum { DEEPEST = 8, LONGEST_MESSAGE = 120 };

static bool is_filled_tuple(pw_beam_value value) {
  return pw_beam_is_boxed(value, PW_BEAM_KIND_TUPLE) && pw_beam_as_tuple(value)->box.size > 0;
}

/* A process that dies of another's failure has a reason such as {{Cause, Stack}, Call}. */
static pw_beam_value cause_of(pw_beam_value reason) {
  for (int depth = 0; depth < DEEPEST && is_filled_tuple(reason); depth++) {
    pw_beam_value first = pw_beam_element(reason, 0);
    if (!is_filled_tuple(first) && !pw_beam_is_boxed(first, PW_BEAM_KIND_MAP)) break;
    reason = first;
  }
  return reason;
}

/* An atom that is part of the input stays lazy, and is no kind. */
pw_beam_value pw_beam_reason_kind(pw_beam *beam, pw_beam_value reason) {
  pw_beam_value kind = cause_of(reason);
  if (is_filled_tuple(kind))
    kind = pw_beam_element(kind, 0);
  else if (pw_beam_is_boxed(kind, PW_BEAM_KIND_MAP))
    kind = pw_beam_map_get_atom(kind, PW_BEAM_ATOM(beam, "__struct__"));
  return pw_beam_is_atom(kind) ? kind : PW_BEAM_NO_VALUE;
}

static bool is_literal(const pw_beam *beam, pw_beam_value value) {
  return value && pw_beam_tag_of(value) == PW_BEAM_TAG_BOXED &&
         !pw_arena_owns(beam->heap, pw_beam_pointer_of(value));
}

static void add_detail(pw_beam *beam, pw_beam_value detail, pw_text *text) {
  if (!detail) return;
  if (pw_beam_is_atom(detail))
    pw_text_format(text, ": %s", pw_beam_atoms_text(beam->atoms, detail, NULL));
  if (pw_beam_is_small(detail)) pw_text_format(text, ": %" PRId64, pw_beam_small_number(detail));
  if (is_literal(beam, detail) && pw_beam_is_boxed(detail, PW_BEAM_KIND_BITS)) {
    size_t size;
    const uint8_t *bytes = pw_beam_binary_bytes(detail, &size);
    pw_text_format(text, ": %.*s", (int)PW_MIN(size, LONGEST_MESSAGE), (const char *)bytes);
  }
}

void pw_beam_reason_describe(pw_beam *beam, pw_beam_value reason, pw_text *text) {

  pw_beam_value kind = pw_beam_reason_kind(beam, reason), cause = cause_of(reason);
  const char *name = kind ? pw_beam_atoms_text(beam->atoms, kind, NULL) : "a value";
  pw_text_add(text, pw_beam_without_elixir_prefix(name));
  if (pw_beam_is_boxed(cause, PW_BEAM_KIND_MAP))
    add_detail(beam, pw_beam_map_get_atom(cause, PW_BEAM_ATOM(beam, "message")), text);
  else if (is_filled_tuple(cause) && is_literal(beam, cause))
    for (uint32_t i = 1; i < PW_MIN(pw_beam_as_tuple(cause)->box.size, DEEPEST); i++)
      add_detail(beam, pw_beam_element(cause, i), text);
  else if (is_literal(beam, cause))
    add_detail(beam, cause, text);
}
