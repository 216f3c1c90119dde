/* The analysis on an application that is made by hand, in a language that is not PHP. */
#include "base/tunables.h"
#include "output/output.h"
#include "page/semantics.h"
#include "support/page_models.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum { PAGE, FRAGMENT, ENTRIES };

typedef struct site {
  pw_application base;
  page_builder builder;
  page_part roots[ENTRIES];
  pw_ledger ledger;
  pw_check_options checks;
  pw_output_options options;
  pw_output_result result;
  size_t saves, saved_sure, saved_unsure;
} site;

static bool input_of(const pw_page_node *root, pw_page_input *input) {
  *input = (pw_page_input){.channel = PW_HTTP_QUERY};
  snprintf(input->name, sizeof input->name, "%s", root->unknown.name);
  return true;
}

static pw_taint source_taint(const pw_page_node *source, const pw_page_node *element,
                             const pw_page_node *inner) {
  (void)source, (void)element, (void)inner;
  return (pw_taint){.raw = PW_CHARSET_ALL};
}

static bool run(pw_application *base, const pw_application_run_options *options, pw_error *error) {
  (void)error;
  site *self = (site *)base;
  pw_budget budget = options->budget;
  PW_PUSH(base->evidence.files, (pw_page_file){"page.toy", true, true, 3});
  for (size_t i = 0; i < ENTRIES; i++) {
    pw_page_model model = page_model(&self->builder, self->roots[i]);
    base->evidence.entries.items[i].state = PW_PAGE_ENTRY_DONE;
    options->visit(options->context, i, &model, &budget);
  }
  return true;
}

static pw_page_literal literal(const pw_application *base, uint32_t file, uint32_t number) {
  (void)base, (void)file;
  static const pw_page_literal literals[] = {
      {"<p>", 3, .has_markup = true, .is_reached = true, .is_printed = true},
      {"<b>", 3, .has_markup = true, .function = "unused"},
      {"text", 4, .is_reached = true}};
  return literals[number];
}

static bool is_fragment(const pw_application *base, size_t entry) {
  (void)base;
  return entry == FRAGMENT;
}

static void count_saved(void *context, const pw_output_result *result) {
  site *self = context;
  assert_true(result->is_provisional);
  self->saves++;
  self->saved_sure = self->saved_unsure = 0;
  for (size_t i = 0; i < result->findings.decided.count; i++)
    ++*(pw_check_finding_is_sure(&result->findings.decided.items[i]) ? &self->saved_sure
                                                                     : &self->saved_unsure);
}

static page_part flagged(page_part part) {
  ((pw_page_node *)part)->flags |= PW_PAGE_MARKUP | PW_PAGE_VARIES | PW_PAGE_TAINTED;
  return part;
}

/* The page prints <p>, and a function of its input. The fragment leaves a <div> open. */
static site *open_site(const pw_page_semantics *semantics) {
  static const pw_page_language toy = {"Toy", ".toy", NULL, input_of, source_taint};
  site *self = pw_memory_new(1, sizeof *self);
  page_builder *b = &self->builder;
  self->base = (pw_application){.language = &toy,
                                .sources = page_sources,
                                .run = run,
                                .literal = literal,
                                .is_fragment = is_fragment};
  PW_PUSH(self->base.evidence.entries, (pw_page_entry){.name = "page.toy"});
  PW_PUSH(self->base.evidence.entries, (pw_page_entry){.name = "fragment.toy"});
  pw_page_node *input = (pw_page_node *)flagged(page_unknown(b, "name", PW_TYPE_STRING));
  pw_page_node *call = (pw_page_node *)flagged(page_unknown(b, "function", PW_TYPE_STRING));
  input->unknown.source = call->unknown.source = PW_SOURCE_REQUEST;
  call->unknown.step = PW_STEP_CALL;
  call->unknown.semantics = semantics;
  call->unknown.count = 1;
  call->unknown.arguments = pw_arena_copy(&b->arena, &(page_part){input}, sizeof(page_part));
  self->roots[PAGE] = flagged(PAGE_JOIN(b, flagged(page_text(b, "<p>")), call));
  self->roots[FRAGMENT] = flagged(page_text(b, "<div>"));
  self->options = (pw_output_options){.jobs = 1,
                                      .budget = pw_budget_start(600, SIZE_MAX),
                                      .ledger = &self->ledger,
                                      .context = self};
  return self;
}

static void analyse(site *self, const char *checks) {
  pw_error error;
  if (checks) assert_true(pw_check_enable(&self->checks, checks, &error));
  self->options.checks = checks ? &self->checks : NULL;
  assert_true(pw_output_run(&self->base, &self->options, &self->result, &error));
}

static void close_site(site *self) {
  pw_output_free(&self->result);
  pw_check_options_free(&self->checks);
  pw_ledger_free(&self->ledger);
  PW_RELEASE(self->base.evidence.entries);
  PW_RELEASE(self->base.evidence.files);
  pw_arena_free(&self->builder.arena);
  free(self);
}

TEST(coverage_counts_markup_and_says_why_it_was_missed) {
  site *self = open_site(NULL);
  analyse(self, NULL);
  const pw_output_coverage *coverage = &self->result.coverage;
  assert_int_equal(coverage->total.candidates, 2);
  assert_int_equal(coverage->total.printed, 1);
  assert_int_equal(coverage->candidates.items[1].miss, PW_OUTPUT_MISS_NOT_CALLED);
  assert_string_equal(coverage->candidates.items[1].culprit, "unused");
  close_site(self);
}

static void remove_brackets(const pw_page_node *call, unsigned position, pw_taint *taint) {
  (void)call, (void)position;
  pw_taint_keep_only(taint, ~pw_charset_of("<>"));
}

static bool add_prefix(const pw_page_node *call, const pw_page_wanted *wanted, pw_text *subject) {
  (void)call;
  pw_text_format(subject, "prefix:%s", wanted->text->bytes);
  return true;
}

TEST(a_function_is_judged_by_its_semantics_alone) {
  static const struct {
    pw_page_semantics semantics;
    const char *marker; /* NULL if it is safe */
  } cases[] = {{{0}, "<pwmarker>"},
               {{.invert = add_prefix}, "prefix:<pwmarker>"},
               {{.transfer = remove_brackets}, NULL},
               {{.carriers = PW_PAGE_NO_ARGUMENT}, NULL}};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    site *self = open_site(&cases[i].semantics);
    analyse(self, "xss");
    const pw_check_finding_list *found = &self->result.findings.decided;
    assert_int_equal(found->count, cases[i].marker != NULL);
    if (cases[i].marker)
      assert_string_equal(pw_http_find(&found->items[0].request, PW_HTTP_QUERY, "name"),
                          cases[i].marker);
    close_site(self);
  }
}

TEST(a_fragment_s_tags_are_possible_findings_only_until_the_end) {
  site *self = open_site(NULL);
  pw_error error;
  assert_true(pw_tunables_set("output_saving_free_seconds=60", &error));
  self->options.save = count_saved;
  analyse(self, "all");
  pw_tunables_reset();
  assert_int_equal(self->saves, 1 + ENTRIES);
  assert_int_equal(self->saved_sure, 1);
  assert_int_equal(self->saved_unsure, 1);
  assert_int_equal(self->result.findings.decided.count, 1);
  assert_string_equal(self->result.findings.decided.items[0].base.kind, "xss");
  close_site(self);
}

TEST(a_page_is_matched_with_the_entry_point_that_explains_it) {
  site *self = open_site(NULL);
  self->options.page = &(pw_text){.bytes = "<div>", .size = strlen("<div>")};
  analyse(self, NULL);
  assert_int_equal(self->result.match.best->answer, PW_MATCH_MATCHES);
  assert_string_equal(self->result.match.entry, "fragment.toy");
  close_site(self);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(coverage_counts_markup_and_says_why_it_was_missed),
      cmocka_unit_test(a_function_is_judged_by_its_semantics_alone),
      cmocka_unit_test(a_fragment_s_tags_are_possible_findings_only_until_the_end),
      cmocka_unit_test(a_page_is_matched_with_the_entry_point_that_explains_it)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
