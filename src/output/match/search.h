/* One search for a parse: a path through a model's code that reads the whole page.
 *
 * It is a best-first chart parser in the manner of Earley: a procedure is searched once for each
 * offset at which it starts, so sharing and recursion cost polynomial time. An unknown does not
 * guess its length. It leaves a range of offsets open, and the next literal is looked up in that
 * range. Only the atoms that the caller tracks are held to one outcome. */
#ifndef PW_OUTPUT_MATCH_SEARCH_H
#define PW_OUTPUT_MATCH_SEARCH_H

#include "base/budget.h"
#include "output/match/subject.h"

typedef enum pw_match_order {
  PW_MATCH_BEST,   /* the parse with the most literal bytes */
  PW_MATCH_GREEDY, /* follows a parse for as long as it reads mostly literals */
  PW_MATCH_FIRST   /* any parse, with the least work */
} pw_match_order;

/* What earlier parses have shown of an atom. */
typedef struct pw_match_hint {
  bool is_tracked;
  bool expected; /* between equal parses, the one that agrees with this is taken */
} pw_match_hint;

typedef struct pw_match_query {
  const pw_match_code *code;
  pw_match_subject *page;
  const pw_match_hint *hints; /* by atom */
  pw_match_order order;
  size_t states_left; /* the search takes from it */
  pw_budget *budget;
  const uint8_t *is_viable; /* by instruction, or NULL to try them all */
  bool tries_parts;
} pw_match_query;

/* An instruction, and the least offset at which it could have started. */
typedef struct pw_match_step {
  uint32_t instruction, offset;
  bool holds; /* after a TEST: how its atom came out */
} pw_match_step;

typedef PW_VECTOR(pw_match_step) pw_match_parse;

typedef enum pw_match_outcome {
  PW_MATCH_FOUND,
  PW_MATCH_FOUND_ONE, /* it gave up, and this is the best parse that it had found */
  PW_MATCH_NO_PARSE,
  PW_MATCH_GAVE_UP
} pw_match_outcome;

/* Replaces `parse` with the one found. If it found none, it is the one that read the most literal
 * bytes, and ends with the instruction that failed. */
pw_match_outcome pw_match_search(pw_match_query *query, pw_match_parse *parse);

#endif
