#include "base/random.h"
#include "lang/beam/etf/decode.h"
#include "lang/beam/etf/encode.h"
#include "lang/beam/value/bits.h"
#include "support/lang/beam_bench.h"
#include "support/test.h"

#include <string.h>

static int open_bench(void **state) {
  *state = beam_bench_open("encodings", "default");
  return 0;
}

static int close_bench(void **state) {
  if (*state) beam_bench_close(*state);
  return 0;
}

/* Tuples of a value's bytes: with UTF-8 atoms, with Latin-1 atoms, and old and compressed. */
static pw_beam_value encodings(const beam_bench *bench) {
  return pw_beam_as_tuple(pw_beam_as_cons(bench->results)->head)->elements[1];
}

static const uint8_t *encoding(pw_beam_value list, size_t form, size_t *size) {
  const pw_beam_bits *bits =
      pw_beam_as_bits(pw_beam_as_tuple(pw_beam_as_cons(list)->head)->elements[form]);
  *size = (size_t)bits->size / 8;
  return bits->store->bytes;
}

static pw_beam_value decode(beam_bench *bench, const void *bytes, size_t size, size_t *used) {
  pw_error error;
  pw_beam_etf_options options = {.heap = &bench->arena, .atoms = bench->atoms};
  return pw_beam_etf_decode(&options, bytes, size, used, &error);
}

static void assert_encodes_as(beam_bench *bench, pw_beam_value value, pw_beam_value list,
                              size_t form) {
  pw_text text = {0};
  assert_true((form ? pw_beam_etf_encode_latin1 : pw_beam_etf_encode)(bench->atoms, value, &text));
  size_t size;
  const uint8_t *expected = encoding(list, form, &size);
  assert_int_equal(text.size, size);
  assert_memory_equal(text.bytes, expected, size);
  pw_text_free(&text);
}

TEST(every_form_comes_back_as_the_real_vm_writes_it) {
  for (pw_beam_value rest = encodings(*state); rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail) {
    for (size_t form = 0; form < 3; form++) {
      size_t size, used;
      const uint8_t *bytes = encoding(rest, form, &size);
      pw_beam_value value = decode(*state, bytes, size, &used);
      assert_true(value);
      assert_int_equal(used, size);
      assert_encodes_as(*state, value, rest, 0);
      assert_encodes_as(*state, value, rest, 1);
    }
  }
}

TEST(damaged_bytes_are_refused_or_give_a_whole_value) {
  beam_bench *bench = *state;
  pw_random random = {1};
  for (pw_beam_value rest = encodings(bench); rest != PW_BEAM_NIL;
       rest = pw_beam_as_cons(rest)->tail) {
    size_t size;
    const uint8_t *bytes = encoding(rest, pw_random_below(&random, 3), &size);
    for (size_t i = 0; size < 1000 && i < 200; i++) {
      uint8_t *copy = pw_memory_copy(bytes, size);
      assert_false(decode(bench, copy, i % size, NULL));
      copy[i % size] = (uint8_t)pw_random_below(&random, 256);
      pw_beam_value value = decode(bench, copy, size, NULL);
      pw_text text = {0};
      assert_true(!value || pw_beam_etf_encode(bench->atoms, value, &text));
      pw_text_free(&text);
      free(copy);
    }
  }
}

#define REFUSES(bytes) assert_false(decode(*state, bytes, sizeof(bytes) - 1, NULL))

TEST(what_the_real_vm_refuses_is_refused) {
  REFUSES("\x83l\xff\xff\xff\xffj");       /* more elements than bytes */
  REFUSES("\x83t\0\0\0\2a\1a\1a\1a\2");    /* a repeated key */
  REFUSES("\x83\x46\x7f\xf0\0\0\0\0\0\0"); /* infinity */
  REFUSES("\x83w\2\xc0\x80");              /* overlong UTF-8 */
  REFUSES("\x83M\0\0\0\1\x09\0");          /* nine bits in a byte */
}

TEST(a_slice_is_written_from_its_offset) {
  beam_bench *bench = *state;
  pw_beam_value slice = pw_beam_new_bits(&bench->arena, "\x12\x34\x56", 24);
  pw_beam_as_bits(slice)->offset = 4;
  pw_beam_as_bits(slice)->size = 12;
  pw_text text = {0};
  assert_true(pw_beam_etf_encode(bench->atoms, slice, &text));
  assert_int_equal(text.size, 9);
  assert_memory_equal(text.bytes, "\x83M\0\0\0\2\4\x23\x40", 9);
  pw_text_free(&text);
}

/* Releases differ in which form they write. */
TEST(ports_of_either_width_are_read) {
  pw_beam_value port = pw_beam_handle(PW_BEAM_KIND_PORT, 7);
  assert_int_equal(decode(*state, "\x83Yw\1n\0\0\0\7\0\0\0\0", 13, NULL), port);
  assert_int_equal(decode(*state, "\x83xw\1n\0\0\0\0\0\0\0\7\0\0\0\0", 17, NULL), port);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_form_comes_back_as_the_real_vm_writes_it),
      cmocka_unit_test(damaged_bytes_are_refused_or_give_a_whole_value),
      cmocka_unit_test(what_the_real_vm_refuses_is_refused),
      cmocka_unit_test(a_slice_is_written_from_its_offset),
      cmocka_unit_test(ports_of_either_width_are_read),
  };
  return cmocka_run_group_tests(tests, open_bench, close_bench);
}
