/* Matching: whether a model can print a concrete page, and what wrote each part of it.
 *
 * The model is compiled to a grammar (code.h), and the page is parsed with it (search.h). Holding
 * every test to one outcome would multiply the search by each test that the page does not decide,
 * so this is done by counterexample-guided refinement. The first parse treats all tests as free. A
 * test that a parse takes both ways is first hinted to go the other way, and if that does not help,
 * it is tracked in the parser's states from then on. */
#ifndef PW_OUTPUT_MATCH_MATCH_H
#define PW_OUTPUT_MATCH_MATCH_H

#include "base/budget.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/vector.h"
#include "page/sources.h"

enum { PW_MATCH_LARGEST_PAGE = 64 << 20 };

/* From the worst to the best. */
typedef enum pw_match_answer {
  PW_MATCH_DIFFERS,
  PW_MATCH_UNDECIDED, /* the budget ended first */
  PW_MATCH_MATCHES
} pw_match_answer;

/* A range of the page, and what printed it. */
typedef struct pw_match_part {
  uint32_t offset, size;
  pw_place place;
  const char *unknown; /* its description, or NULL for a literal */
} pw_match_part;

/* It outlives the model. */
typedef struct pw_match_result {
  pw_match_answer answer;
  size_t relaxed; /* tests that had to come out both parses, since the budget ended; 0 if exact */
  bool is_best;   /* no other parse attributes more bytes to literals */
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
/* Whether unknowns explain the page that matched: literals gave none of its markup, and little of
 * its text. */
bool pw_match_is_only_unknowns(const pw_match_result *match, const pw_text *page);
void pw_match_free(pw_match_result *match);

#endif
