#include "lang/c/native/packing.h"

#include "base/memory.h"
#include "explore/call/scalar.h"
#include "lang/c/abi/streams.h"

#include <stdlib.h>
#include <string.h>

/* The machine is little-endian, so an element is the first bytes of its value. */
void pw_c_input_bytes(const pw_input *input, pw_text *bytes) {
  for (size_t i = 0; i < input->count; i++)
    pw_text_append(bytes, &input->values[i], pw_scalar_size(input->sort));
}

pw_inputs *pw_c_pack_streams(const pw_inputs *inputs, size_t declared) {
  pw_text bytes = {0};
  for (size_t k = declared; k < inputs->count; k++) {
    const pw_input *input = &inputs->items[k];
    char name[PW_C_NAME_SIZE] = "";
    pw_c_stream_name(input->name, name);
    uint64_t size = input->count * pw_scalar_size(input->sort);
    pw_text_append(&bytes, name, sizeof name);
    pw_text_append(&bytes, &size, sizeof size);
    pw_c_input_bytes(input, &bytes);
  }
  size_t words = bytes.size / sizeof(uint64_t) + 1;
  pw_input all = {.name = "streams", .sort = 64, .rank = 1, .count = words};
  all.values = memcpy(pw_memory_new(words, sizeof(uint64_t)), pw_text_string(&bytes), bytes.size);
  pw_text_free(&bytes);
  pw_inputs *packed = pw_memory_copy(inputs, sizeof *inputs);
  packed->items[declared] = all;
  packed->count = declared + 1;
  return packed;
}

void pw_c_packed_free(pw_inputs *packed) {
  free(packed->items[packed->count - 1].values);
  free(packed);
}
