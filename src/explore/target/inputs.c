#include "explore/target/inputs.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void pw_inputs_allocate(pw_inputs *inputs) {
  for (size_t k = 0; k < inputs->count; k++) {
    pw_input *input = &inputs->items[k];
    free(input->values);
    input->values = pw_memory_new(PW_MAX(input->count, 1), sizeof *input->values);
  }
}

void pw_inputs_free(pw_inputs *inputs) {
  for (size_t k = 0; k < inputs->count; k++) {
    free(inputs->items[k].values);
    inputs->items[k].values = NULL;
  }
}

size_t pw_inputs_elements(const pw_inputs *inputs) {
  size_t total = 0;
  for (size_t k = 0; k < inputs->count; k++) total += inputs->items[k].count;
  return total;
}

bool pw_input_is_float(const pw_input *input) {
  return input->sort == PW_SORT_FLOAT || input->sort == PW_SORT_DOUBLE;
}

/* How many of a value's 64 bits an integer element leaves unused. */
static unsigned spare_bits(const pw_input *input) {
  return input->sort < 64 ? 64 - input->sort : 0;
}

int64_t pw_input_integer(const pw_input *input, size_t index) {
  unsigned spare = spare_bits(input);
  uint64_t top = input->values[index] << spare;
  return input->is_signed ? (int64_t)top >> spare : (int64_t)(top >> spare);
}

double pw_input_real(const pw_input *input, size_t index) {
  uint64_t bits = input->values[index];
  if (input->sort == PW_SORT_FLOAT) {
    uint32_t narrow = (uint32_t)bits;
    float value;
    memcpy(&value, &narrow, sizeof value);
    return value;
  }
  if (input->sort == PW_SORT_DOUBLE) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
  }
  if (input->sort == 64 && !input->is_signed) return (double)bits;
  return (double)pw_input_integer(input, index);
}

uint64_t pw_input_encode_real(pw_sort sort, double value) {
  float narrow = (float)value;
  uint32_t narrow_bits;
  uint64_t bits;
  memcpy(&narrow_bits, &narrow, sizeof narrow);
  memcpy(&bits, &value, sizeof value);
  return sort == PW_SORT_FLOAT ? narrow_bits : bits;
}

uint64_t pw_input_encode(const pw_input *input, int64_t number) {
  if (input->sort == PW_SORT_FLOAT) {
    float value = (float)number;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  if (input->sort == PW_SORT_DOUBLE) {
    double value = (double)number;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
  }
  return (uint64_t)number & UINT64_MAX >> spare_bits(input);
}

void pw_input_range(const pw_input *input, int64_t *low, int64_t *high) {
  if (input->bounded) {
    *low = input->low;
    *high = input->high;
  } else if (pw_input_is_float(input)) {
    /* Beyond this, neighbouring whole numbers round to the same element. */
    *high = INT64_C(1) << (input->sort == PW_SORT_FLOAT ? 24 : 53);
    *low = -*high;
  } else if (input->is_signed || input->sort == PW_SORT_INTEGER) {
    *high = INT64_MAX >> spare_bits(input);
    *low = -*high - 1;
  } else {
    *low = 0;
    *high = (int64_t)PW_MIN(UINT64_MAX >> spare_bits(input), (uint64_t)INT64_MAX);
  }
}
