/* A model as the HTML tokenizer sees it: a hash-consed DAG of tags, ids and printed unknowns, with
 * BDDs on its branches.
 *
 * It is built by memoized abstract interpretation: a node of the model is tokenized once for each
 * state in which the tokenizer can reach it. */
#ifndef PW_OUTPUT_MARKUP_MARKUP_H
#define PW_OUTPUT_MARKUP_MARKUP_H

#include "output/decide/bdd.h"
#include "output/html/tokenizer.h"
#include "output/markup/caveats.h"
#include "output/taint/policy.h"

typedef enum pw_markup_kind {
  PW_MARKUP_EMPTY,
  PW_MARKUP_SEQUENCE, /* `first`, then `second` */
  PW_MARKUP_BRANCH,   /* `first` if pw_markup_condition holds, else `second` */
  PW_MARKUP_LOOP,     /* `first`, at least once; `node` is the REPEAT */
  PW_MARKUP_PRINT,    /* `first`, printed by `node` */
  PW_MARKUP_START,    /* these three have a `name`, and begin at `offset` in the TEXT `node` */
  PW_MARKUP_END,
  PW_MARKUP_ID,
  PW_MARKUP_VALUE,  /* the UNKNOWN `node`, in the state numbered `name` */
  PW_MARKUP_STORE,  /* the `node` of page/session.h */
  PW_MARKUP_HEADER, /* from here on the response is not HTML */
  PW_MARKUP_OPAQUE, /* an unknown that may open or close any tags */
  PW_MARKUP_FINISH, /* the document's end */
  PW_MARKUP_EXIT
} pw_markup_kind;

enum {
  PW_MARKUP_HAS_TAGS = 1 << 0,
  PW_MARKUP_HAS_SUSPECT = 1 << 1, /* something for a check to judge */
  PW_MARKUP_MAY_EXIT = 1 << 2,
  PW_MARKUP_EXITS = 1 << 3 /* always */
};

/* Parts come before the whole, and 0 is empty. Equal items are one. */
typedef struct pw_markup_item {
  uint8_t kind, flags, uses; /* `uses` stops at 2 */
  uint16_t size;             /* items in it, written out; it saturates */
  uint32_t first, second, name, offset;
  pw_bdd condition;
  const pw_page_node *node;
} pw_markup_item;

typedef struct pw_markup {
  PW_VECTOR(pw_markup_item) items;
  uint32_t root;
  pw_names names;  /* of tags and ids */
  pw_names states; /* of the tokenizer, as bytes */
  pw_bdd_manager bdds;
  pw_map choices; /* by the address of a node: the variable of a loop or a free choice */
  pw_markup_caveats caveats;
} pw_markup;

typedef struct pw_markup_options {
  bool has_tags;   /* make items for tags and ids */
  bool has_values; /* make items for printed values that the policy may not trust */
  const pw_taint_policy *policy;
} pw_markup_options;

/* It recurses as deep as choices nest, up to a limit. */
void pw_markup_build(pw_markup *markup, const pw_page_model *model,
                     const pw_markup_options *options, pw_budget *budget);
void pw_markup_free(pw_markup *markup);
/* A BRANCH's condition. Most are never asked for, so it is made only then. */
pw_bdd pw_markup_condition(pw_markup *markup, uint32_t branch);
pw_html_state pw_markup_state(const pw_markup *markup, uint32_t number);

#endif
