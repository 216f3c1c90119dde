#include "lang/beam/host/reason.h"

#include "lang/beam/host/plain.h"
#include "lang/beam/value/map.h"

#include <inttypes.h>

enum { DEEPEST = 8, LONGEST_MESSAGE = 120 };

static bool is_filled_tuple(pw_value value) {
  return pw_value_is_boxed(value, PW_KIND_TUPLE) && pw_value_tuple(value)->box.size > 0;
}

/* A process that dies of another's failure has a reason such as {{Cause, Stack}, Call}. */
static pw_value cause_of(pw_value reason) {
  for (int depth = 0; depth < DEEPEST && is_filled_tuple(reason); depth++) {
    pw_value first = pw_plain_at(reason, 0);
    if (!is_filled_tuple(first) && !pw_value_is_boxed(first, PW_KIND_MAP)) break;
    reason = first;
  }
  return reason;
}

/* An atom that is part of the input stays lazy, and is no kind. */
pw_value pw_reason_kind(pw_beam *beam, pw_value reason) {
  pw_value kind = cause_of(reason);
  if (is_filled_tuple(kind))
    kind = pw_plain_at(kind, 0);
  else if (pw_value_is_boxed(kind, PW_KIND_MAP))
    kind = pw_value_map_field(kind, PW_ATOM(beam, "__struct__"));
  return pw_value_is_atom(kind) ? kind : PW_NO_VALUE;
}

static bool is_literal(const pw_beam *beam, pw_value value) {
  return value && pw_value_tag(value) == PW_TAG_BOXED &&
         !pw_arena_owns(beam->heap, pw_value_pointer(value));
}

static void add_detail(pw_beam *beam, pw_value detail, pw_text *text) {
  if (!detail) return;
  if (pw_value_is_atom(detail))
    pw_text_format(text, ": %s", pw_atoms_text(beam->atoms, detail, NULL));
  if (pw_value_is_small(detail)) pw_text_format(text, ": %" PRId64, pw_value_small_number(detail));
  if (is_literal(beam, detail) && pw_value_is_boxed(detail, PW_KIND_BITS)) {
    size_t size;
    const uint8_t *bytes = pw_plain_bytes(detail, &size);
    pw_text_format(text, ": %.*s", (int)PW_MIN(size, LONGEST_MESSAGE), (const char *)bytes);
  }
}

void pw_reason_describe(pw_beam *beam, pw_value reason, pw_text *text) {
  static const char prefix[] = "Elixir.";
  pw_value kind = pw_reason_kind(beam, reason), cause = cause_of(reason);
  const char *name = kind ? pw_atoms_text(beam->atoms, kind, NULL) : "a value";
  pw_text_add(text, name + (strncmp(name, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0));
  if (pw_value_is_boxed(cause, PW_KIND_MAP))
    add_detail(beam, pw_value_map_field(cause, PW_ATOM(beam, "message")), text);
  else if (is_filled_tuple(cause) && is_literal(beam, cause))
    for (uint32_t i = 1; i < PW_MIN(pw_value_tuple(cause)->box.size, DEEPEST); i++)
      add_detail(beam, pw_plain_at(cause, i), text);
  else if (is_literal(beam, cause))
    add_detail(beam, cause, text);
}
