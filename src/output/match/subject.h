/* The concrete page that is matched, with a lazy index of where each literal occurs in it. */
#ifndef PW_OUTPUT_MATCH_SUBJECT_H
#define PW_OUTPUT_MATCH_SUBJECT_H

#include "base/map.h"
#include "output/match/code.h"

#define PW_MATCH_NONE UINT32_MAX

typedef PW_VECTOR(uint32_t) pw_match_offsets;

/* Zeroed but for the page, which it borrows, it is ready. */
typedef struct pw_match_subject {
  const char *bytes;
  uint32_t size;
  pw_names texts;
  pw_map numbers;                          /* of texts, plus one, by the address of their bytes */
  PW_VECTOR(pw_match_offsets) occurrences; /* by number */
} pw_match_subject;

/* The first offset from `from` on at which the instruction could read something, or NONE. */
uint32_t pw_match_find(pw_match_subject *page, const pw_match_instruction *reader, uint32_t from);
/* The least number of bytes above `shorter` that it can read at `at`, or 0. */
uint32_t pw_match_read(const pw_match_subject *page, const pw_match_instruction *reader,
                       uint32_t at, uint32_t shorter);
/* The offset of the first < or > from `from` on, or the page's size. */
uint32_t pw_match_find_markup(pw_match_subject *page, uint32_t from);
void pw_match_subject_free(pw_match_subject *page);

#endif
