/* What the reader of a model must ask of the language that it was built from. */
#ifndef PW_PAGE_LANGUAGE_H
#define PW_PAGE_LANGUAGE_H

#include "page/http.h"
#include "page/taint.h"

/* An input of a request, or an array of them. */
typedef struct pw_page_input {
  pw_http_channel channel;
  char name[128]; /* as in a query: "user[name]"; empty for the whole channel */
} pw_page_input;

typedef struct pw_page_language {
  const char *name;      /* "PHP" */
  const char *extension; /* of its files: ".php" */
  /* An ARRAY's values by position, then NULL. `key` is set to the key, or to NULL. */
  const pw_page_node *(*member)(const pw_page_node *array, uint32_t position,
                                const pw_page_node **key);
  /* Whether a ROOT unknown is a part of the request that a client can set, and which. */
  bool (*input_of)(const pw_page_node *root, pw_page_input *input);
  /* The taint of an untrusted source, which depends on the part of it that is read. `element` is
   * what is next made of it, and `inner` what is made of that; either may be NULL. */
  pw_taint (*source_taint)(const pw_page_node *source, const pw_page_node *element,
                           const pw_page_node *inner);
} pw_page_language;

#endif
