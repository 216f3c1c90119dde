#include "worst/patterns/mutate.h"

#include "base/tunables.h"

#include <assert.h>

typedef enum change {
  INSERT,
  INSERT_AGAIN,
  REPLACE,
  REMOVE,
  SET,
  CLEAR,
  CROSS_OVER,
  MOVE,
  ROTATE,
  NUDGE,
  CHANGES
} change;

/* Picks material to insert: the end of a token, since that is what reached the new decision, and
 * most often just its last element. Now and then it is an end of the input's range instead. */
static pw_segment pick_material(const pw_pattern_tokens *tokens, pw_random *random) {
  if (pw_random_below(random, tokens->count + 1) == 0)
    return (pw_segment){1, {pw_random_below(random, 2) ? INT32_MAX : INT32_MIN}};
  const pw_pattern_token *token = &tokens->items[pw_random_below(random, tokens->count)];
  size_t longest = pw_random_below(random, 2)   ? 1
                   : pw_random_below(random, 2) ? PW_TUNED(worst_mutation_span)
                                                : PW_MAX_SEGMENT;
  size_t size = 1 + pw_random_below(random, PW_MIN(token->length, longest));
  pw_segment material = {0};
  pw_segment_splice(&material, 0, 0, token->values[token->input].elements + token->length - size,
                    size);
  return material;
}

static void move_element(pw_segment *from, bool first, pw_segment *to) {
  if (!from->size) return;
  size_t at = first ? 0 : from->size - 1;
  int32_t element = from->elements[at];
  pw_segment_splice(from, at, 1, NULL, 0);
  pw_segment_splice(to, first ? to->size : 0, 0, &element, 1);
}

/* For inputs that are numbers: a step of any order of magnitude. */
static void nudge(int32_t *element, pw_random *random) {
  uint32_t step = 1 + (uint32_t)pw_random_below(random, UINT64_C(1) << pw_random_below(random, 31));
  *element = (int32_t)((uint32_t)*element + (pw_random_below(random, 2) ? step : -step));
}

void pw_mutate_patterns(pw_pattern_set *set, size_t input_count, const pw_pattern_set *mate,
                        const pw_pattern_tokens *tokens, pw_random *random) {
  assert(input_count > 0 && input_count <= PW_MAX_INPUT_PATTERNS);
  size_t number = pw_random_below(random, input_count);
  pw_input_pattern *pattern = &set->inputs[number];
  pw_segment unit = pattern->parts[PW_PART_UNIT], material = pick_material(tokens, random);
  pw_pattern_part part = pw_random_below(random, PW_TUNED(worst_unit_bias))
                             ? (pw_pattern_part)pw_random_below(random, PW_PART_COUNT)
                             : PW_PART_UNIT;
  pw_pattern_part other = (pw_pattern_part)pw_random_below(random, PW_PART_COUNT);
  pw_segment *segment = &pattern->parts[part];
  size_t gap = pw_random_below(random, segment->size + 1), at = gap - (gap && gap == segment->size);
  size_t present = segment->size != 0;
  change kind = (change)pw_random_below(random, CHANGES);
  if (kind == CROSS_OVER)
    material = mate->inputs[number].parts[pw_random_below(random, 2) ? PW_PART_UNIT : other];
  switch (kind) {
  case REPLACE: pw_segment_splice(segment, at, present, material.elements, material.size); break;
  case REMOVE:
    pw_segment_splice(segment, at,
                      present ? 1 + pw_random_below(random, PW_MIN(segment->size - at,
                                                                   PW_TUNED(worst_mutation_span)))
                              : 0,
                      NULL, 0);
    break;
  case SET: *segment = material; break;
  case CLEAR: *segment = (pw_segment){0}; break;
  case MOVE: move_element(segment, other < part, &pattern->parts[other]); break;
  case ROTATE: move_element(segment, true, segment); break;
  case NUDGE:
    if (present) nudge(&segment->elements[at], random);
    break;
  default: pw_segment_splice(segment, gap, 0, material.elements, material.size);
  }
  if (!pattern->parts[PW_PART_UNIT].size) pattern->parts[PW_PART_UNIT] = unit;
}
