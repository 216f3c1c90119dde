/* A model reduced to what a reader can tell apart.
 *
 * Parts are hash-consed by what they show, so a choice between two that look alike is one of them,
 * and what both sides start or end with stands outside it. Choices among widened unknowns and
 * exits, which say nothing, become one unknown and at most one exit. */
#ifndef PW_REPORT_EXPORT_FOLD_H
#define PW_REPORT_EXPORT_FOLD_H

#include "base/memory.h"
#include "page/model.h"
#include "page/sources.h"

typedef enum pw_fold_kind {
  PW_FOLD_TEXT,
  PW_FOLD_UNKNOWN,  /* `text` is its source and origin */
  PW_FOLD_SEQUENCE, /* none for nothing, or two or more */
  PW_FOLD_CHOICE,   /* `text` is the condition for the first of its two items */
  PW_FOLD_REPEAT,
  PW_FOLD_RECURSION, /* its one item may hold it again */
  PW_FOLD_EXIT
} pw_fold_kind;

typedef struct pw_fold {
  pw_fold_kind kind;
  const char *text;
  size_t size;
  struct pw_fold **items;
  size_t count;
  uint64_t hash;
  uint64_t weight;         /* about its bytes when it is written out; it saturates */
  bool is_vague;           /* it is an unknown of which only the source is known */
  bool is_silent;          /* it holds nothing but those, and exits */
  struct pw_fold *vaguest; /* the one of those with the least trusted source, or NULL */
  uint8_t source;
  bool varies, may_exit, always_exits;
  bool is_primary; /* its condition needs no brackets */
  uint32_t uses;   /* zero, for the caller */
} pw_fold;

/* The parts are in the arena. It recurses as deep as choices nest. */
pw_fold *pw_fold_model(const pw_page_model *model, const pw_page_sources *sources, pw_arena *arena);

#endif
