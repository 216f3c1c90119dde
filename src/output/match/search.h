/* One search for a way through a model's code that reads the whole page.
 *
 * It is a best-first chart parser: a procedure is searched once for each place where it starts, so
 * sharing and recursion cost polynomial time. An unknown does not guess its length. It leaves a
 * range of offsets open, and the next literal is looked up in that range. Only the atoms that the
 * caller tracks are held to one value. */
#ifndef PW_OUTPUT_MATCH_SEARCH_H
#define PW_OUTPUT_MATCH_SEARCH_H

#include "base/budget.h"
#include "output/match/subject.h"

typedef enum pw_match_order {
  PW_MATCH_BEST,   /* the way with the most literal bytes */
  PW_MATCH_GREEDY, /* follows a way for as long as it reads mostly literals */
  PW_MATCH_FIRST   /* any way, with the least work */
} pw_match_order;

typedef struct pw_match_belief {
  bool is_tracked;
  bool expected; /* between equal ways, the one that agrees with this is taken */
} pw_match_belief;

typedef struct pw_match_question {
  const pw_match_code *code;
  pw_match_subject *page;
  const pw_match_belief *beliefs; /* by atom */
  pw_match_order order;
  size_t states_left; /* the search takes from it */
  pw_budget *budget;
  const uint8_t *is_hopeful; /* by instruction, or NULL to try them all */
  bool tries_parts;
} pw_match_question;

/* An instruction, and the least offset at which it could have started. */
typedef struct pw_match_step {
  uint32_t instruction, offset;
  bool holds; /* after a TEST: how its atom came out */
} pw_match_step;

typedef PW_VECTOR(pw_match_step) pw_match_way;

typedef enum pw_match_outcome {
  PW_MATCH_FOUND,
  PW_MATCH_FOUND_ONE, /* the best that it had met when it gave up */
  PW_MATCH_NO_WAY,
  PW_MATCH_GAVE_UP
} pw_match_outcome;

/* Replaces `way` with the one found. If it found none, it is the one that read the most literal
 * bytes, and ends with the instruction that failed. */
pw_match_outcome pw_match_search(pw_match_question *question, pw_match_way *way);

#endif
