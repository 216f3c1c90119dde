/* Whether a model can print a concrete page, and what wrote each part of it. */
#ifndef PW_PAGE_MATCH_H
#define PW_PAGE_MATCH_H

#include "base/budget.h"
#include "base/memory.h"
#include "base/vector.h"
#include "page/sources.h"

enum { PW_PAGE_LARGEST = 64 << 20 };

typedef enum pw_page_verdict {
  PW_PAGE_DIFFERS,
  PW_PAGE_UNDECIDED, /* the budget ended first */
  PW_PAGE_MATCHES
} pw_page_verdict;

typedef struct pw_page_part {
  uint32_t offset, size;
  pw_page_place place;
  const char *unknown; /* its description, or NULL for a literal */
} pw_page_part;

/* It outlives the model. */
typedef struct pw_page_match {
  pw_page_verdict verdict;
  size_t relaxed; /* tests that had to come out both ways, since the budget ended; 0 if exact */
  bool is_best;   /* no other reading credits more bytes to literals */
  size_t literal_bytes;
  PW_VECTOR(pw_page_part) parts; /* in order; if it differs, those before the difference */
  struct {
    uint32_t offset;
    pw_page_place place;
    const char *text, *unknown; /* what the model has there; both NULL if it ends */
  } difference;
  pw_arena arena;
} pw_page_match;

/* Fills in a zeroed match. It recurses as deep as choices nest. */
void pw_page_match_run(const pw_page_model *model, const pw_page_sources *sources, const char *page,
                       size_t size, pw_budget *budget, pw_page_match *match);
void pw_page_match_free(pw_page_match *match);

#endif
