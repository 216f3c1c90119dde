/* Inputs of the form `prefix unit^k middle second^k suffix`, which is what most parsers' worst
 * cases are. k is as large as the size allows. */
#ifndef PW_WORST_SEARCH_PATTERN_H
#define PW_WORST_SEARCH_PATTERN_H

#include "base/text.h"
#include "explore/target/inputs.h"

enum { PW_MAX_PHRASE = 31, PW_MAX_STRANDS = 4 };

typedef struct pw_phrase {
  uint32_t size;
  int32_t elements[PW_MAX_PHRASE]; /* the rest are 0, so that phrases compare as memory */
} pw_phrase;

typedef enum pw_part { PW_PREFIX, PW_UNIT, PW_MIDDLE, PW_SECOND, PW_SUFFIX, PW_PARTS } pw_part;

/* One input's pattern. Its unit is never empty. A scalar takes the first element. For a
 * matrix it is the first row, and each later row is the one before moved one place to the right: a
 * graph in which every node has the same edges to those that follow it. */
typedef struct pw_strand {
  pw_phrase parts[PW_PARTS];
} pw_strand;

/* Input k follows strand k modulo their number. */
typedef struct pw_pattern {
  pw_strand strands[PW_MAX_STRANDS];
} pw_pattern;

/* Replaces `removed` elements at a position with `count` others, as many as fit. */
void pw_phrase_splice(pw_phrase *phrase, size_t at, size_t removed, const int32_t *elements,
                      size_t count);
size_t pw_strand_fixed_size(const pw_strand *strand);
size_t pw_strand_repeated_size(const pw_strand *strand);
/* Overwrites the inputs' values. An element outside its input's range is moved into it. */
void pw_pattern_fill(const pw_pattern *pattern, pw_inputs *inputs);
/* Appends a line for each input, such as `text = "[](" * 3333 + "["`. */
void pw_pattern_describe(const pw_pattern *pattern, const pw_inputs *inputs, pw_text *text);

#endif
