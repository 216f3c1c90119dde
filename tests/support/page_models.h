/* Page models made by hand, with no interpreter. Everything lives in the builder's arena. */
#ifndef PW_TESTS_SUPPORT_PAGE_MODELS_H
#define PW_TESTS_SUPPORT_PAGE_MODELS_H

#include "base/memory.h"
#include "page/sources.h"

/* Zeroed, it is ready. */
typedef struct page_builder {
  pw_arena arena;
  uint32_t last_id, literals;
} page_builder;

typedef const pw_page_node *page_part;

/* Every file is page.php, and the n-th literal that was built is on line n. */
extern const pw_page_sources page_sources;

pw_page_node *page_node(page_builder *self, pw_page_kind kind);
page_part page_text(page_builder *self, const char *text);
page_part page_unknown(page_builder *self, const char *name, uint16_t types);
page_part page_join(page_builder *self, const page_part *parts);
#define PAGE_JOIN(self, ...) page_join(self, (const page_part[]){__VA_ARGS__, NULL})
page_part page_choice(page_builder *self, const pw_page_condition *condition, page_part then,
                      page_part otherwise);
/* What was built after `first_local` was the builder's last id is local to it. */
page_part page_repeat(page_builder *self, page_part body, uint32_t first_local);

/* `operand` may be NULL. */
pw_page_condition *page_atom(page_builder *self, pw_page_test test, page_part subject,
                             page_part operand);
/* The truth of a new unknown. */
const pw_page_condition *page_flag(page_builder *self, const char *name);
/* NOT, with no `right`, or AND. */
const pw_page_condition *page_logic(page_builder *self, const pw_page_condition *left,
                                    const pw_page_condition *right);
pw_page_model page_model(const page_builder *self, page_part root);

#endif
