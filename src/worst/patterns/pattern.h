/* Inputs of the form `prefix unit^k middle second^k suffix`, which is what most parsers' worst
 * cases are. k is as large as the size allows. */
#ifndef PW_WORST_PATTERNS_PATTERN_H
#define PW_WORST_PATTERNS_PATTERN_H

#include "base/text.h"
#include "explore/target/inputs.h"

enum { PW_MAX_SEGMENT = 31, PW_MAX_INPUT_PATTERNS = 4 };

/* The elements of one part of a pattern. */
typedef struct pw_segment {
  uint32_t size;
  int32_t elements[PW_MAX_SEGMENT]; /* the rest are 0, so that segments compare as memory */
} pw_segment;

typedef enum pw_pattern_part {
  PW_PART_PREFIX,
  PW_PART_UNIT,
  PW_PART_MIDDLE,
  PW_PART_SECOND,
  PW_PART_SUFFIX,
  PW_PART_COUNT
} pw_pattern_part;

/* One input's pattern. Its unit is never empty. A scalar takes the first element. For a
 * matrix it is the first row, and each later row is the one before moved one place to the right: a
 * graph in which every node has the same edges to those that follow it. */
typedef struct pw_input_pattern {
  pw_segment parts[PW_PART_COUNT];
} pw_input_pattern;

/* The patterns of all of a call's inputs. Input k follows pattern k modulo their number. */
typedef struct pw_pattern_set {
  pw_input_pattern inputs[PW_MAX_INPUT_PATTERNS];
} pw_pattern_set;

/* Replaces `removed` elements at a position with `count` others, as many as fit. */
void pw_segment_splice(pw_segment *segment, size_t at, size_t removed, const int32_t *elements,
                       size_t count);
size_t pw_input_pattern_fixed_size(const pw_input_pattern *pattern);
size_t pw_input_pattern_repeated_size(const pw_input_pattern *pattern);
/* Overwrites the inputs' values. An element outside its input's range is moved into it. */
void pw_pattern_set_fill(const pw_pattern_set *set, pw_inputs *inputs);
/* Appends a line for each input, such as `text = "[](" * 3333 + "["`. */
void pw_pattern_set_describe(const pw_pattern_set *set, const pw_inputs *inputs, pw_text *text);

#endif
