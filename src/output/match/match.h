/* Whether a model can print a concrete page, and what wrote each part of it. */
#ifndef PW_OUTPUT_MATCH_MATCH_H
#define PW_OUTPUT_MATCH_MATCH_H

#include "base/budget.h"
#include "base/memory.h"
#include "base/vector.h"
#include "page/sources.h"

enum { PW_MATCH_LARGEST_PAGE = 64 << 20 };

typedef enum pw_match_answer {
  PW_MATCH_DIFFERS,
  PW_MATCH_UNDECIDED, /* the budget ended first */
  PW_MATCH_MATCHES
} pw_match_answer;

typedef struct pw_match_part {
  uint32_t offset, size;
  pw_place place;
  const char *unknown; /* its description, or NULL for a literal */
} pw_match_part;

/* It outlives the model. */
typedef struct pw_match_result {
  pw_match_answer answer;
  size_t relaxed; /* tests that had to come out both ways, since the budget ended; 0 if exact */
  bool is_best;   /* no other reading credits more bytes to literals */
  size_t literal_bytes;
  PW_VECTOR(pw_match_part) parts; /* in order; if it differs, those before the difference */
  struct {
    uint32_t offset;
    pw_place place;
    const char *text, *unknown; /* what the model has there; both NULL if it ends */
  } difference;
  pw_arena arena;
} pw_match_result;

/* Fills in a zeroed match. It recurses as deep as choices nest. */
void pw_match_run(const pw_page_model *model, const pw_page_sources *sources, const char *page,
                  size_t size, pw_budget *budget, pw_match_result *match);
void pw_match_free(pw_match_result *match);

#endif
