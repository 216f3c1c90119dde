#include "worst/policy/ranks.h"

#include "base/memory.h"

/* How a rank is written into a row. */
typedef struct notation {
  int64_t zero;
  uint64_t base;   /* 0 if it is one number */
  unsigned digits; /* 0 if the row cannot hold it */
} notation;

static size_t longest_array(const pw_inputs *inputs) {
  size_t longest = 0;
  for (const pw_input *input = inputs->items; input < inputs->items + inputs->count; input++)
    if (input->rank) longest = PW_MAX(longest, (size_t)input->dimensions[0]);
  return longest;
}

static bool has_items(const pw_input *input, size_t items) {
  return input->rank && input->dimensions[0] == items;
}

static notation choose_notation(const pw_input *input, size_t items) {
  int64_t low, high;
  pw_input_range(input, &low, &high);
  if (input->sort > 8 && (uint64_t)high - (uint64_t)low >= items - 1)
    return (notation){PW_MIN(PW_MAX(low, 0), high - (int64_t)(items - 1)), 0, 1};
  size_t length = input->count / items;
  if (high > 0) low = PW_MAX(low, 0);
  if (input->is_text && length > 3 && low <= 'a' && high >= 'z') low = 'a', high = 'z';
  notation way = {low, (uint64_t)(high - low) + 1, 1};
  for (uint64_t reach = way.base; reach < items && way.digits; reach *= way.base)
    way.digits = way.digits < length && way.base > 1 ? way.digits + 1 : 0;
  return way;
}

size_t pw_ranks_count_items(const pw_inputs *inputs) {
  size_t items = longest_array(inputs);
  for (const pw_input *input = inputs->items; items && input < inputs->items + inputs->count;
       input++)
    if (has_items(input, items) && input->count && choose_notation(input, items).digits)
      return items;
  return 0;
}

static void fill_items(const uint32_t *ranks, size_t items, notation way, pw_input *input) {
  size_t length = input->count / items;
  for (size_t item = 0; item < items; item++) {
    uint64_t rest = ranks[item];
    for (size_t place = length; place--;) {
      uint64_t digit = !way.base ? rest : place < way.digits ? rest % way.base : 0;
      if (way.base && place < way.digits) rest /= way.base;
      input->values[item * length + place] = pw_input_encode(input, way.zero + (int64_t)digit);
    }
  }
}

void pw_ranks_fill(const uint32_t *ranks, pw_inputs *inputs) {
  size_t items = longest_array(inputs);
  pw_inputs_allocate(inputs);
  for (pw_input *input = inputs->items; input < inputs->items + inputs->count; input++) {
    notation way = items && has_items(input, items) ? choose_notation(input, items) : (notation){0};
    if (way.digits) {
      fill_items(ranks, items, way, input);
      continue;
    }
    int64_t low, high;
    pw_input_range(input, &low, &high);
    for (size_t i = 0; i < input->count; i++)
      input->values[i] = pw_input_encode(input, PW_MIN(PW_MAX(low, 0), high));
  }
}
