#include "lang/beam/race/sketch.h"

#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/concretize.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/services.h"
#include "lang/beam/value/map.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_DEPTH = 3, SHOWN_ELEMENTS = 5, SHOWN_BYTES = 24 };

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

void pw_beam_sketch_process(pw_beam_sketch *sketch, uint64_t number) {
  if (number >= PW_BEAM_FIRST_SERVICE)
    pw_text_add(&sketch->text, "the runtime");
  else if (number)
    pw_text_format(&sketch->text, "process %" PRIu64, number);
  else
    pw_text_add(&sketch->text, "caller");
}

static void add_atom(pw_beam_sketch *self, pw_beam_value atom) {
  const char *name = pw_beam_atom_text(self->beam, atom);
  bool is_word = *name >= 'a' && *name <= 'z' && !name[strspn(name, WORD)];
  if (!self->is_elixir)
    pw_text_format(&self->text, is_word ? "%s" : "'%s'", name);
  else if (pw_beam_without_elixir_prefix(name) != name ||
           pw_beam_words_have("true false nil", name))
    pw_text_add(&self->text, pw_beam_without_elixir_prefix(name));
  else
    pw_text_format(&self->text, *name && !name[strspn(name, WORD)] ? ":%s" : ":\"%s\"", name);
}

void pw_beam_sketch_function(pw_beam_sketch *sketch, pw_beam_mfa function) {
  add_atom(sketch, function.module);
  pw_text_format(&sketch->text, "%s%s", sketch->is_elixir ? "." : ":",
                 pw_beam_atom_text(sketch->beam, function.name));
}

static void add_bits(pw_beam_sketch *self, pw_beam_value bits) {
  const uint8_t *bytes = pw_beam_bits_concrete_bytes(self->beam, pw_beam_as_bits(bits));
  int64_t size = pw_beam_as_bits(bits)->size;
  bool is_text = bytes && size % 8 == 0 && size / 8 <= SHOWN_BYTES;
  for (int64_t i = 0; is_text && i < size / 8; i++)
    is_text = bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"' && bytes[i] != '\\';
  if (is_text)
    pw_text_format(&self->text, self->is_elixir ? "\"%.*s\"" : "<<\"%.*s\">>", (int)(size / 8),
                   (const char *)bytes);
  else
    pw_text_add(&self->text, "<<...>>");
}

static void add_map(pw_beam_sketch *self, pw_beam_value map) {
  pw_beam_value name = pw_beam_map_get_atom(map, PW_BEAM_ATOM(self->beam, "__struct__"));
  pw_text_add(&self->text, self->is_elixir ? "%" : "#");
  if (self->is_elixir && name && pw_beam_is_atom(name)) add_atom(self, name);
  pw_text_add(&self->text, pw_beam_map_size(map) ? "{...}" : "{}");
}

static void add_value(pw_beam_sketch *self, pw_beam_value value, int depth);

/* False once no more elements are shown. */
static bool add_element(pw_beam_sketch *self, pw_beam_value element, size_t index, int depth) {
  if (index) pw_text_add(&self->text, ", ");
  bool is_shown = depth && index < SHOWN_ELEMENTS;
  if (is_shown)
    add_value(self, element, depth - 1);
  else
    pw_text_add(&self->text, "...");
  return is_shown;
}

static pw_beam_value settled(pw_beam *beam, pw_beam_value value) {
  value = pw_beam_peek(value);
  return pw_beam_is_lazy(value) || pw_beam_is_term(value) ||
                 pw_beam_is_boxed(value, PW_BEAM_KIND_BITS)
             ? pw_beam_witness(beam, value)
             : value;
}

static void add_list(pw_beam_sketch *self, pw_beam_value list, int depth) {
  pw_text_add(&self->text, "[");
  size_t index = 0;
  while (pw_beam_is_cons(list) && add_element(self, pw_beam_as_cons(list)->head, index++, depth))
    list = settled(self->beam, pw_beam_as_cons(list)->tail);
  if (!pw_beam_is_cons(list) && list != PW_BEAM_NIL) {
    pw_text_add(&self->text, " | ");
    add_value(self, list, 0);
  }
  pw_text_add(&self->text, "]");
}

static void add_value(pw_beam_sketch *self, pw_beam_value value, int depth) {
  pw_text *text = &self->text;
  value = settled(self->beam, value);
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_ATOM: add_atom(self, value); break;
  case PW_BEAM_KIND_BITS: add_bits(self, value); break;
  case PW_BEAM_KIND_MAP: add_map(self, value); break;
  case PW_BEAM_KIND_NIL:
  case PW_BEAM_KIND_CONS: add_list(self, value, depth); break;
  case PW_BEAM_KIND_FUN: pw_text_add(text, "<fun>"); break;
  case PW_BEAM_KIND_REFERENCE:
    pw_text_format(text, "<ref %" PRIu64 ">", pw_beam_handle_number(value) + 1);
    break;
  case PW_BEAM_KIND_PID:
    pw_text_add(text, "<");
    pw_beam_sketch_process(self, pw_beam_handle_number(value));
    pw_text_add(text, ">");
    break;
  case PW_BEAM_KIND_TUPLE:
    pw_text_add(text, "{");
    for (size_t i = 0; i < pw_beam_as_tuple(value)->box.size; i++)
      if (!add_element(self, pw_beam_element(value, i), i, depth)) break;
    pw_text_add(text, "}");
    break;
  case PW_BEAM_KIND_FLOAT:
    pw_text_format(text, "%#g", ((const pw_beam_float *)pw_beam_pointer_of(value))->number);
    break;
  default:
    if (pw_beam_is_small(value))
      pw_text_format(text, "%" PRId64, pw_beam_small_number(value));
    else
      pw_text_add(text, "...");
  }
}

void pw_beam_sketch_value(pw_beam_sketch *sketch, pw_beam_value value) {
  add_value(sketch, value, SHOWN_DEPTH);
}
