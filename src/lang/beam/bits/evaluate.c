#include "lang/beam/bits/evaluate.h"

#include "lang/beam/bits/store.h"
#include "lang/beam/bits/view.h"

typedef struct evaluation {
  pw_beam *beam;
  pw_beam_bits_evaluator *constant;
  pw_beam_store *result;
} evaluation;

static uint64_t evaluate_term(const evaluation *self, pw_term term) {
  pw_terms *terms = self->beam->terms;
  return pw_term_bits(terms,
                      pw_term_is_constant(terms, term) ? term : self->constant(self->beam, term));
}

static uint64_t evaluate_size(const evaluation *self, const pw_beam_bits *bits) {
  return (uint64_t)bits->size + (bits->extra ? 8 * evaluate_term(self, bits->extra) : 0);
}

/* Bits from..end of a store. Recurses no deeper than the store's `nesting`. */
static void evaluate_range(const evaluation *self, pw_beam_store *store, uint64_t from,
                           uint64_t end) {
  uint64_t ready = store->is_input ? end : PW_MIN(end, store->used);
  while (from < ready) {
    unsigned left = 8 - from % 8, count = (unsigned)PW_MIN(left, ready - from);
    uint64_t byte = evaluate_term(self, pw_beam_store_byte(self->beam, store, from / 8));
    pw_beam_store_word(self->beam, self->result, byte >> (left - count), count);
    from += count;
  }
  uint64_t start = store->used;
  for (size_t i = 0; i < store->part_count && from < end; i++) {
    const pw_beam_bits *part = &store->parts[i];
    uint64_t next = start + evaluate_size(self, part), stop = PW_MIN(next, end);
    if (from < stop) {
      evaluate_range(self, part->store, part->offset + from - start, part->offset + stop - start);
      from = stop;
    }
    start = next;
  }
}

pw_beam_value pw_beam_bits_evaluate(pw_beam *beam, pw_beam_value bits,
                                    pw_beam_bits_evaluator *constant) {
  const pw_beam_bits *view = pw_beam_as_bits(bits);
  if (!view->extra && pw_beam_bits_are_concrete(view, 0, (uint64_t)view->size) &&
      !view->store->is_input)
    return bits;
  evaluation self = {beam, constant, pw_beam_store_new(beam, 0)};
  evaluate_range(&self, view->store, view->offset, view->offset + evaluate_size(&self, view));
  return pw_beam_bits_value(beam, pw_beam_store_view(self.result));
}
