#include "lang/beam/regex/captures.h"

#include "lang/beam/bif/iolists.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/machine/limits.h"
#include "lang/beam/value/list.h"

typedef struct collector {
  pw_beam *beam;
  const pw_beam_regex_text *text;
  const pw_regex_syntax *syntax;
  const uint32_t *groups;
  pw_beam_value type;
  pw_beam_list_builder list;
} collector;

static bool is_set(const collector *self, size_t group) {
  return group < self->syntax->group_count && self->groups[2 * group + 1] != PW_REGEX_UNSET;
}

static void add_group(collector *self, size_t group) {
  pw_beam *beam = self->beam;
  bool has_text = is_set(self, group);
  uint32_t start = has_text ? self->groups[2 * group] : 0;
  uint32_t size = has_text ? self->groups[2 * group + 1] - start : 0;
  pw_beam_bits part =
      pw_beam_bits_slice(&self->text->bits, 8 * (uint64_t)start, 8 * (uint64_t)size);
  pw_beam_value captured;
  if (self->type == PW_BEAM_ATOM(beam, "index"))
    captured = PW_BEAM_TUPLE(beam->heap, pw_beam_small(has_text ? (int64_t)start : -1),
                             pw_beam_small(size));
  else if (self->type == PW_BEAM_ATOM(beam, "list"))
    captured = pw_beam_bits_list(beam, part, PW_BEAM_NIL);
  else
    captured = pw_beam_bits_value(beam, part);
  pw_beam_charge(beam, 1);
  pw_beam_list_add(beam->heap, &self->list, captured);
}

/* Of several groups with one name, the first that is set counts. */
static void add_named(collector *self, const char *text) {
  const pw_regex_name *name = self->syntax->names;
  while (name && (strcmp(name->text, text) != 0 || !is_set(self, name->group))) name = name->next;
  add_group(self, name ? name->group : self->syntax->group_count);
}

static void add_listed(collector *self, pw_beam_value group) {
  pw_beam *beam = self->beam;
  if (pw_beam_is_small(group)) {
    add_group(self, (size_t)pw_beam_small_number(group));
  } else if (pw_beam_is_atom(group)) {
    add_named(self, pw_beam_atom_text(beam, group));
  } else {
    pw_beam_value name = pw_beam_iolist_to_binary(beam, &group);
    size_t size = (size_t)pw_beam_as_bits(name)->size / 8;
    add_named(self,
              size ? pw_arena_copy(beam->heap, pw_beam_bits_bytes(beam->heap, name), size) : "");
  }
}

/* Each name once, in alphabetical order. */
static void add_all_names(collector *self) {
  for (const char *last = "";;) {
    const char *least = NULL;
    for (const pw_regex_name *name = self->syntax->names; name; name = name->next)
      if (strcmp(name->text, last) > 0 && (!least || strcmp(name->text, least) < 0))
        least = name->text;
    if (!least) return;
    add_named(self, last = least);
  }
}

pw_beam_value pw_beam_regex_captures(pw_beam *beam, const pw_beam_regex_text *text,
                                     const uint32_t *groups, const pw_beam_regex_options *options) {
  collector self = {beam, text, &text->regex->compiled->syntax, groups, options->type, {0}};
  pw_beam_value wanted = options->captured, match = PW_BEAM_ATOM(beam, "match");
  bool skips_first = wanted == PW_BEAM_ATOM(beam, "all_but_first");
  if (skips_first || wanted == PW_BEAM_ATOM(beam, "all")) {
    size_t last = self.syntax->group_count - 1;
    while (!is_set(&self, last)) last--;
    for (size_t group = skips_first; group <= last; group++) add_group(&self, group);
  } else {
    if (wanted == PW_BEAM_ATOM(beam, "first")) add_group(&self, 0);
    if (wanted == PW_BEAM_ATOM(beam, "all_names")) add_all_names(&self);
    PW_BEAM_EACH (cell, wanted) add_listed(&self, cell->head);
    if (!self.list.first) return match;
  }
  return PW_BEAM_TUPLE(beam->heap, match, pw_beam_list_finish(&self.list, PW_BEAM_NIL));
}
