#include "lang/beam/mutation/stock.h"

#include "lang/beam/value/bits.h"
#include "lang/beam/value/map.h"

enum { MOST_PARTS = 512, DEEPEST = 16, FIRST_ELEMENTS = 16, MOST_BITS = 8 * 4096, MOST_LIMBS = 32 };

void pw_beam_stock_init(pw_beam_stock *stock, pw_beam_atoms *atoms) {
  *stock = (pw_beam_stock){.atoms = atoms};
  mpz_inits(stock->number, stock->other, NULL);
}

void pw_beam_stock_free(pw_beam_stock *stock) {
  for (size_t source = 0; source < PW_BEAM_SOURCES; source++)
    for (size_t kind = 0; kind < PW_BEAM_KIND_INTERNAL; kind++)
      PW_RELEASE(stock->values[source][kind]);
  pw_arena_free(&stock->heap);
  pw_text_free(&stock->text);
  mpz_clears(stock->number, stock->other, NULL);
}

void pw_beam_stock_clear(pw_beam_stock *stock) {
  for (size_t source = 0; source < PW_BEAM_SOURCES; source++)
    for (size_t kind = 0; kind < PW_BEAM_KIND_INTERNAL; kind++)
      stock->values[source][kind].count = 0;
}

typedef struct walk {
  pw_beam_stock *stock;
  pw_beam_source source;
  int left;
} walk;

static bool add(walk *self, pw_beam_value value, unsigned depth);

/* The characters of a long string would crowd out the other numbers. */
static bool add_elements(walk *self, pw_beam_value list, unsigned depth) {
  bool is_plain = true;
  for (size_t i = 0; pw_beam_is_cons(list) && self->left > 0;
       list = pw_beam_as_cons(list)->tail, i++) {
    pw_beam_value head = pw_beam_as_cons(list)->head;
    if (i >= FIRST_ELEMENTS && pw_beam_is_small(head))
      self->left--;
    else
      is_plain &= add(self, head, depth);
  }
  return is_plain && (list == PW_BEAM_NIL || add(self, list, depth));
}

static bool add_parts(walk *self, pw_beam_value value, unsigned depth) {
  bool is_plain = true;
  switch (pw_beam_kind_of(value)) {
  case PW_BEAM_KIND_INTEGER:
    return pw_beam_is_small(value) ||
           ((const pw_beam_box *)pw_beam_pointer_of(value))->size <= MOST_LIMBS;
  case PW_BEAM_KIND_FLOAT:
  case PW_BEAM_KIND_ATOM:
  case PW_BEAM_KIND_NIL: return true;
  case PW_BEAM_KIND_BITS:
    return pw_beam_bits_is_concrete(value) && pw_beam_as_bits(value)->size <= MOST_BITS;
  case PW_BEAM_KIND_CONS: return add_elements(self, value, depth);
  case PW_BEAM_KIND_TUPLE:
    for (uint32_t i = 0; i < PW_MIN(pw_beam_as_tuple(value)->box.size, MOST_PARTS); i++)
      is_plain &= add(self, pw_beam_element(value, i), depth);
    return is_plain;
  case PW_BEAM_KIND_MAP:
    for (uint32_t i = 0; i < PW_MIN(pw_beam_map_size(value), MOST_PARTS); i++) {
      is_plain &= add(self, pw_beam_map_at(value, i).key, depth);
      is_plain &= add(self, pw_beam_map_at(value, i).value, depth);
    }
    return is_plain;
  default: return false;
  }
}

static bool add(walk *self, pw_beam_value value, unsigned depth) {
  if (self->left <= 0 || depth == DEEPEST || pw_beam_is_lazy(value) || pw_beam_is_term(value))
    return false;
  self->left--;
  if (!add_parts(self, value, depth + 1)) return false;
  pw_beam_kind kind = pw_beam_kind_of(value);
  PW_PUSH(self->stock->values[self->source][kind], value);
  return true;
}

bool pw_beam_stock_add(pw_beam_stock *stock, pw_beam_source source, pw_beam_value value) {
  return add(&(walk){stock, source, MOST_PARTS}, value, 0);
}

pw_beam_value pw_beam_stock_pick(pw_beam_stock *stock, pw_beam_kind kind) {
  size_t first = pw_beam_below(stock, PW_BEAM_SOURCES + 1);
  for (size_t i = 0; i < PW_BEAM_SOURCES; i++) {
    size_t source = (first + i) % PW_BEAM_SOURCES, count = stock->values[source][kind].count;
    if (count) return stock->values[source][kind].items[pw_beam_below(stock, count)];
  }
  return PW_BEAM_NO_VALUE;
}

size_t pw_beam_some(pw_beam_stock *stock, size_t most) {
  size_t limit = 2;
  while (limit < most && pw_beam_one_in(stock, 2)) limit *= 2;
  return 1 + pw_beam_below(stock, PW_MAX(PW_MIN(limit, most), 1));
}
