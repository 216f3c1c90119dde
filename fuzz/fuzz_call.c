/* The text of --call: at any size its inputs are within the limits, or there is a message. */
#include "explore/call/call.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const uint64_t sizes[] = {0, 1, 7, 4096, INT32_MAX};
  char *text = pw_memory_copy(data, size);
  pw_call call;
  pw_error error = {""};
  bool is_parsed = pw_call_parse(text, &call, &error);
  REQUIRE(is_parsed || *error.message);
  for (size_t i = 0; is_parsed && i < PW_COUNT(sizes); i++) {
    pw_inputs inputs;
    if (!pw_call_describe(&call, sizes[i], &inputs, &error)) continue;
    REQUIRE(inputs.count == call.input_count && pw_inputs_elements(&inputs) <= PW_MAX_ELEMENTS);
    for (const pw_input *input = inputs.items; input < inputs.items + inputs.count; input++)
      REQUIRE(!input->bounded || input->low <= input->high);
  }
  pw_call_free(&call);
  free(text);
  return 0;
}
