/* An external term: whatever is read can be written, and reads back as the same bytes. */
#include "fuzz.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"

#include <string.h>

static void check_round_trip(const pw_beam_etf_options *options, pw_beam_value value) {
  pw_text first = {0}, second = {0};
  pw_error error;
  size_t used;
  REQUIRE(pw_beam_etf_encode(options->atoms, value, &first));
  pw_beam_value again = pw_beam_etf_decode(options, first.bytes, first.size, &used, &error);
  REQUIRE(again && used == first.size);
  REQUIRE(pw_beam_etf_encode(options->atoms, again, &second));
  REQUIRE(first.size == second.size && memcmp(first.bytes, second.bytes, first.size) == 0);
  REQUIRE(pw_beam_etf_encode_latin1(options->atoms, value, &second));
  pw_text_free(&first);
  pw_text_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pw_arena heap = {0};
  pw_beam_etf_options options = {.heap = &heap, .atoms = pw_beam_atoms_new()};
  pw_error error;
  size_t used = 0;
  pw_beam_value value = pw_beam_etf_decode(&options, data, size, &used, &error);
  if (value) {
    REQUIRE(used <= size);
    check_round_trip(&options, value);
  }
  pw_beam_atoms_free(options.atoms);
  pw_arena_free(&heap);
  return 0;
}
