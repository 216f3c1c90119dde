/* Inputs of the form `prefix unit^k middle second^k suffix`, which is what most parsers' worst
 * cases are. k is as large as the size allows, and an element may vary with the repetition. */
#ifndef PW_WORST_PATTERNS_PATTERN_H
#define PW_WORST_PATTERNS_PATTERN_H

#include "base/text.h"
#include "explore/target/inputs.h"

enum {
  PW_MAX_SEGMENT = 96,
  PW_MAX_INPUT_PATTERNS = 4,
  PW_MAX_WEIGHT = 16,
  PW_MAX_WORD = 12,
  PW_MAX_SHIFT = 30
};

/* What an element gives in repetition i, which counts from 0. */
typedef enum pw_form {
  PW_FORM_PLAIN,  /* its value */
  PW_FORM_NUMBER, /* its value plus i times 2 to the power of its argument */
  PW_FORM_WORD,   /* i, in at least `argument` letters of the alphabet that its value starts */
  PW_FORM_STAIR,  /* its value i + 1 times; neighbours of this form repeat together */
  PW_FORM_FILLER, /* outside the repeated parts: its value, as often as there is room left */
  PW_FORM_COUNT
} pw_form;

typedef struct pw_element {
  int32_t value;
  uint8_t form;
  bool is_falling; /* i counts down to 0 */
  int16_t argument;
} pw_element;

/* The elements of one part of a pattern. */
typedef struct pw_segment {
  size_t size;
  pw_element elements[PW_MAX_SEGMENT];
} pw_segment;

typedef enum pw_pattern_part {
  PW_PART_PREFIX,
  PW_PART_UNIT,
  PW_PART_MIDDLE,
  PW_PART_SECOND,
  PW_PART_SUFFIX,
  PW_PART_COUNT
} pw_pattern_part;

/* How the room is shared between the unit and the second. Zeroed, they repeat equally often. */
typedef struct pw_proportions {
  uint8_t extra[2]; /* they repeat 1 + this many times k */
  bool is_rounded;  /* the unit's repetitions are rounded down to a power of two */
  /* A matrix is one sequence, row after row. Otherwise the pattern is its first row, and each later
   * one is the row before moved one place to the right: a graph in which every node has the same
   * edges to those that follow it. */
  bool is_flat;
  uint32_t most; /* k stays within this, unless it is 0 */
} pw_proportions;

/* One input's pattern. Its unit is never empty. A scalar takes the first element. */
typedef struct pw_input_pattern {
  pw_proportions proportions;
  pw_segment parts[PW_PART_COUNT];
} pw_input_pattern;

/* The patterns of all of a call's inputs. Input k follows pattern k modulo their number. */
typedef struct pw_pattern_set {
  pw_input_pattern inputs[PW_MAX_INPUT_PATTERNS];
} pw_pattern_set;

static inline bool pw_part_repeats(pw_pattern_part part) {
  return part == PW_PART_UNIT || part == PW_PART_SECOND;
}

/* Replaces `removed` elements at a position with `count` others, as many as fit. They may be the
 * segment's own. */
void pw_segment_splice(pw_segment *segment, size_t at, size_t removed, const pw_element *elements,
                       size_t count);
void pw_segment_append(pw_segment *segment, const pw_element *elements, size_t count);
/* The position of the first element of this form, or the segment's size. */
size_t pw_segment_find(const pw_segment *segment, pw_form form);
bool pw_segment_is_plain(const pw_segment *segment);
/* The position after the run of stairs that starts here. */
size_t pw_segment_end_of_stairs(const pw_segment *segment, size_t first);

/* Whether any of the first `input_count` patterns has an element of this form. */
bool pw_pattern_set_has(const pw_pattern_set *set, size_t input_count, pw_form form);
/* How many elements the first `input_count` patterns are written with. One that varies counts for
 * several. */
size_t pw_pattern_set_length(const pw_pattern_set *set, size_t input_count);
/* Appends a short form of those patterns, which is the same for equal ones. */
void pw_pattern_set_pack(const pw_pattern_set *set, size_t input_count, pw_text *bytes);
void pw_pattern_set_unpack(const pw_text *bytes, pw_pattern_set *set);

#endif
