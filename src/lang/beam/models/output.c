/* A model of printing. Output is discarded, but must be valid text, and checking that character
 * by character would fork at each. */
#include "lang/beam/bits/size.h"
#include "lang/beam/bits/view.h"
#include "lang/beam/lazy/force.h"
#include "lang/beam/lazy/narrow.h"
#include "lang/beam/models/families.h"
#include "lang/beam/number/relation.h"
#include "lang/beam/ops/arguments.h"
#include "lang/beam/process/services.h"
#include "lang/beam/value/list.h"

enum { DEEPEST_OUTPUT = 64 };

/* Forks one path on which the input is invalid text, and there returns false, so that printing
 * fails as it would. On the other path the input must be valid text from now on. */
static bool take_as_text(pw_beam *beam, const pw_beam_bits *input) {
  if (input->store->text_size) return true;
  pw_term is_invalid = pw_term_binary(
      beam->terms, PW_OP_AND, pw_beam_bits_at_least(beam, input, 8),
      pw_beam_number_within(beam, pw_beam_bits_byte(beam, input, 0), UINT8_MAX, UINT8_MAX));
  if (pw_beam_branch(beam, is_invalid)) return false;
  input->store->text_size = input->extra;
  return true;
}

/* Whether the view is a whole concatenation of binaries, of which nothing has been read. */
static bool is_unread(const pw_beam_bits *bits) {
  const pw_beam_store *store = bits->store;
  int64_t size = 0;
  for (size_t i = 0; i < store->part_count; i++) {
    if (store->parts[i].size & 7) return false;
    size += store->parts[i].size;
  }
  return store->part_count && !store->used && size == bits->size;
}

/* The data without its whole inputs, which are assumed to be valid text. It can be printed exactly
 * when the original can. */
static pw_beam_value without_inputs(pw_beam *beam, pw_beam_value data, unsigned depth) {
  data = pw_beam_peek(data);
  if (depth > DEEPEST_OUTPUT) return data;
  if (pw_beam_is_cons(data)) {
    pw_beam_value head = without_inputs(beam, pw_beam_as_cons(data)->head, depth + 1);
    return pw_beam_new_cons(beam->heap, head,
                            without_inputs(beam, pw_beam_as_cons(data)->tail, depth + 1));
  }
  if (!pw_beam_is_binary(beam, data)) return data;
  pw_beam_bits bits = *pw_beam_as_bits(pw_beam_force(beam, data));
  if (!bits.extra || bits.offset) return data;
  if (bits.store->is_input) return !bits.size && take_as_text(beam, &bits) ? PW_BEAM_NIL : data;
  if (!is_unread(&bits)) return data;
  pw_beam_list_builder parts = {0};
  for (size_t i = 0; i < bits.store->part_count; i++)
    pw_beam_list_add(
        beam->heap, &parts,
        without_inputs(beam, pw_beam_bits_value(beam, bits.store->parts[i]), depth + 1));
  return pw_beam_list_finish(&parts, PW_BEAM_NIL);
}

/* Only output that is discarded is simplified. Another device may be a process that keeps what it
 * is given. */
pw_beam_value pw_beam_model_put_characters(pw_beam *beam, pw_beam_value *arguments, void *unused) {
  (void)unused;
  pw_beam_value device = pw_beam_peek(arguments[0]);
  if (pw_beam_model_applies(beam, arguments[1]) && pw_beam_discards_output(beam, device))
    arguments[1] = without_inputs(beam, arguments[1], 0);
  return PW_BEAM_NO_VALUE;
}
