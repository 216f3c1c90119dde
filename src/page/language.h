/* What the reader of a model must ask of the language that it was built from. */
#ifndef PW_PAGE_LANGUAGE_H
#define PW_PAGE_LANGUAGE_H

#include "page/model.h"

typedef struct pw_page_language {
  const char *name;      /* "PHP" */
  const char *extension; /* of its files: ".php" */
  /* An ARRAY's values by position, then NULL. `key` is set to the key, or to NULL. */
  const pw_page_node *(*member)(const pw_page_node *array, uint32_t position,
                                const pw_page_node **key);
} pw_page_language;

#endif
