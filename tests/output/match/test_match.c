#include "base/random.h"
#include "base/text.h"
#include "output/match/match.h"
#include "page/semantics.h"
#include "support/page_models.h"
#include "support/test.h"

#include <string.h>

static pw_match_result match(const page_builder *b, page_part root, const char *page) {
  pw_page_model model = page_model(b, root);
  pw_budget budget = pw_budget_start(600, SIZE_MAX);
  pw_match_result result = {0};
  pw_match_run(&model, &page_sources, page, strlen(page), &budget, &result);
  assert_int_not_equal(result.answer, PW_MATCH_UNDECIDED);
  assert_int_equal(result.relaxed, 0);
  size_t covered = 0;
  for (size_t i = 0; i < result.parts.count; covered += result.parts.items[i++].size)
    assert_int_equal(result.parts.items[i].offset, covered);
  assert_int_equal(covered,
                   result.answer == PW_MATCH_MATCHES ? strlen(page) : result.difference.offset);
  return result;
}

/* -1 if the page does not match. */
static long literal_bytes(const page_builder *b, page_part root, const char *page) {
  pw_match_result result = match(b, root, page);
  long count = result.answer == PW_MATCH_MATCHES ? (long)result.literal_bytes : -1;
  pw_match_free(&result);
  return count;
}

static page_part either(page_builder *b, const pw_page_condition *test, const char *then,
                        const char *otherwise) {
  page_part first = page_text(b, then);
  return page_choice(b, test, first, page_text(b, otherwise));
}

TEST(a_difference_names_the_literal_that_was_expected) {
  page_builder b = {0};
  const pw_page_condition *flag = page_flag(&b, "$a");
  page_part open = either(&b, flag, "<div>", "<span>");
  page_part root = PAGE_JOIN(&b, open, either(&b, flag, "</div>", "</span>"));
  pw_match_result result = match(&b, root, "<span></sub>");
  assert_int_equal(result.answer, PW_MATCH_DIFFERS);
  assert_int_equal(result.difference.offset, strlen("<span></s"));
  assert_string_equal(result.difference.text, "pan>");
  assert_int_equal(result.difference.place.line, 4);
  assert_int_equal(literal_bytes(&b, root, "<span></div>"), -1);
  pw_match_free(&result);
  pw_arena_free(&b.arena);
}

TEST(an_iteration_decides_only_its_own_atoms_anew) {
  page_builder b = {0};
  const pw_page_condition *outer = page_flag(&b, "$outer");
  uint32_t start = b.last_id;
  const pw_page_condition *inner = page_flag(&b, "$inner");
  page_part body = PAGE_JOIN(&b, either(&b, inner, "(", "["), either(&b, outer, "a", "b"),
                             either(&b, inner, ")", "]"));
  page_part root = page_repeat(&b, body, start);
  assert_int_equal(literal_bytes(&b, root, ""), 0);
  assert_int_equal(literal_bytes(&b, root, "(a)[a](a)"), 9);
  assert_int_equal(literal_bytes(&b, root, "(a)[b]"), -1);
  assert_int_equal(literal_bytes(&b, root, "(a)[a)"), -1);
  pw_arena_free(&b.arena);
}

TEST(a_value_is_one_constant_at_a_time) {
  page_builder b = {0};
  page_part tab = page_unknown(&b, "$tab", PW_TYPE_STRING | PW_TYPE_NULL | PW_TYPE_ARRAY);
  page_part root =
      PAGE_JOIN(&b, either(&b, page_atom(&b, PW_TEST_IDENTICAL, tab, page_text(&b, "a")), "A", ""),
                either(&b, page_atom(&b, PW_TEST_EQUAL, tab, page_text(&b, "b")), "B", ""),
                either(&b, page_atom(&b, PW_TEST_TRUTHY, tab, NULL), "+", "-"));
  const char *const possible[] = {"A+", "B+", "+", "-"}, *const impossible[] = {"AB+", "A-"};
  for (size_t i = 0; i < PW_COUNT(possible); i++)
    assert_true(literal_bytes(&b, root, possible[i]) > 0);
  for (size_t i = 0; i < PW_COUNT(impossible); i++)
    assert_int_equal(literal_bytes(&b, root, impossible[i]), -1);
  pw_arena_free(&b.arena);
}

TEST(unknowns_print_only_what_their_types_allow) {
  static const struct {
    uint16_t types;
    const char *yes, *no;
  } cases[] = {{PW_TYPE_INT, "[-120]", "[]"},
               {PW_TYPE_INT, "[0]", "[1.5]"},
               {PW_TYPE_FLOAT, "[1.5E+25]", "[x]"},
               {PW_TYPE_FLOAT, "[-INF]", "[-]"},
               {PW_TYPE_BOOL, "[]", "[0]"},
               {PW_TYPE_BOOL, "[1]", "[11]"},
               {PW_TYPE_ARRAY | PW_TYPE_NULL, "[Array]", "[1]"},
               {PW_TYPE_STRING, "[]]]", "[]x"}};
  page_builder b = {0};
  for (size_t i = 0; i < PW_COUNT(cases); i++) {
    page_part root = PAGE_JOIN(&b, page_text(&b, "["), page_unknown(&b, "$x", cases[i].types),
                               page_text(&b, "]"));
    assert_int_equal(literal_bytes(&b, root, cases[i].yes), 2);
    assert_int_equal(literal_bytes(&b, root, cases[i].no), -1);
  }
  pw_page_node *escaped = page_node(&b, PW_PAGE_UNKNOWN);
  escaped->unknown =
      (pw_page_unknown){.step = PW_STEP_CALL,
                        .name = "escape",
                        .semantics = &(const pw_page_semantics){.tags = PW_TAGS_NONE}};
  assert_int_equal(literal_bytes(&b, escaped, "&lt;b&gt;"), 0);
  assert_int_equal(literal_bytes(&b, escaped, "<b>"), -1);
  pw_arena_free(&b.arena);
}

TEST(recursion_stays_balanced_on_either_side) {
  page_builder b = {0};
  pw_page_node *nest = page_node(&b, PW_PAGE_REFERENCE);
  const pw_page_condition maybe = {.test = PW_TEST_MAYBE};
  page_part more = PAGE_JOIN(&b, nest, page_text(&b, "("), nest, page_text(&b, ")"));
  nest->group.body = page_choice(&b, &maybe, more, page_text(&b, ""));
  assert_int_equal(literal_bytes(&b, nest, "(()(()))()"), 10);
  assert_int_equal(literal_bytes(&b, nest, "(()(())()"), -1);
  pw_arena_free(&b.arena);
}

TEST(shared_parts_are_not_expanded) {
  page_builder b = {0};
  page_part whole = page_text(&b, "<p>");
  pw_text page = {0};
  pw_text_add(&page, "<p>");
  for (int i = 0; i < 1000; i++) {
    const char *tag = pw_arena_format(&b.arena, "<i%d>", i);
    whole = page_choice(&b, page_flag(&b, "$k"), PAGE_JOIN(&b, whole, page_text(&b, tag)), whole);
    if (i % 3) pw_text_add(&page, tag);
  }
  assert_int_equal(literal_bytes(&b, whole, page.bytes), page.size);
  pw_text_add(&page, "<i5>");
  assert_int_equal(literal_bytes(&b, whole, page.bytes), -1);
  pw_text_free(&page);
  pw_arena_free(&b.arena);
}

TEST(a_long_table_is_credited_to_its_literals) {
  page_builder b = {0};
  page_part fatal =
      PAGE_JOIN(&b, page_unknown(&b, "$error", PW_TYPE_STRING), page_node(&b, PW_PAGE_EXIT));
  page_part head = page_choice(&b, page_flag(&b, "$failed"), fatal, page_text(&b, "<table>"));
  uint32_t start = b.last_id;
  page_part row = page_text(&b, "<tr>");
  for (int i = 0; i < 20; i++)
    row = PAGE_JOIN(&b, row, either(&b, page_flag(&b, "$odd"), "<td class=odd>", "<td>"),
                    page_unknown(&b, "$cell", PW_TYPE_STRING), page_text(&b, "</td>"));
  page_part root = PAGE_JOIN(&b, head, page_repeat(&b, row, start));
  pw_text page = {0};
  size_t data = 0;
  pw_text_add(&page, "<table>");
  for (int i = 0; i < 7000; i++, data += strlen("cell"))
    pw_text_format(&page, "%s<td%s>cell</td>", i % 20 ? "" : "<tr>", i % 3 ? "" : " class=odd");
  assert_true(page.size > 100000);
  assert_int_equal(literal_bytes(&b, root, page.bytes), page.size - data);
  pw_text_free(&page);
  pw_arena_free(&b.arena);
}

/* Random models, against trying every value of every atom. */

enum { FLAGS = 3, LONGEST = 7, NO_WAY = -1000 };

typedef struct trial {
  page_builder b;
  pw_random random;
  const pw_page_condition *flags[FLAGS];
  unsigned values;
  const char *page;
  size_t size;
  int at_exit; /* the most literal bytes of a way that ended at an EXIT */
} trial;

static const pw_page_condition *random_condition(trial *t) {
  uint64_t kind = pw_random_below(&t->random, 6);
  if (kind > 1) return t->flags[pw_random_below(&t->random, FLAGS)];
  const pw_page_condition *left = random_condition(t);
  return page_logic(&t->b, left, kind ? random_condition(t) : NULL);
}

static page_part random_part(trial *t, int depth) {
  static const char *const words[] = {"a", "b", "ab", "ba", "", "aa"};
  uint64_t kind = pw_random_below(&t->random, depth ? 20 : 8);
  if (kind < 7) return page_text(&t->b, words[pw_random_below(&t->random, PW_COUNT(words))]);
  if (kind == 7)
    return pw_random_below(&t->random, 3) ? page_unknown(&t->b, "$x", PW_TYPE_STRING)
                                          : page_node(&t->b, PW_PAGE_EXIT);
  page_part first = random_part(t, depth - 1);
  if (kind == 8) return page_repeat(&t->b, first, t->b.last_id);
  if (kind == 9) {
    pw_page_node *call = page_node(&t->b, PW_PAGE_REFERENCE);
    call->group.body = first;
    return PAGE_JOIN(&t->b, call, call);
  }
  page_part second = random_part(t, depth - 1);
  return kind < 15 ? PAGE_JOIN(&t->b, first, second)
                   : page_choice(&t->b, random_condition(t), first, second);
}

static bool holds(const trial *t, const pw_page_condition *test) {
  if (test->test == PW_TEST_NOT) return !holds(t, test->left);
  if (test->test == PW_TEST_AND) return holds(t, test->left) && holds(t, test->right);
  int flag = 0;
  while (t->flags[flag] != test) flag++;
  return t->values >> flag & 1;
}

/* The most literal bytes with which each offset can be reached. */
typedef struct scores {
  int at[LONGEST + 1];
} scores;

static scores follow(trial *t, page_part node, scores in) {
  scores out = in;
  switch (node->kind) {
  case PW_PAGE_CONCAT: return follow(t, node->concat.right, follow(t, node->concat.left, in));
  case PW_PAGE_CHOICE:
    return follow(t, holds(t, node->choice.condition) ? node->choice.then : node->choice.otherwise,
                  in);
  case PW_PAGE_REFERENCE: return follow(t, node->group.body, in);
  case PW_PAGE_REPEAT:
    for (size_t round = 0; round <= t->size; round++) {
      in = follow(t, node->group.body, out);
      for (size_t i = 0; i <= t->size; i++) out.at[i] = PW_MAX(out.at[i], in.at[i]);
    }
    return out;
  case PW_PAGE_UNKNOWN:
    for (size_t i = 1; i <= t->size; i++) out.at[i] = PW_MAX(out.at[i], out.at[i - 1]);
    return out;
  default:
    if (node->kind == PW_PAGE_EXIT) t->at_exit = PW_MAX(t->at_exit, in.at[t->size]);
    for (size_t i = 0, size = node->size; i <= t->size; i++) {
      bool reads = node->kind == PW_PAGE_TEXT && i >= size && in.at[i - size] >= 0 &&
                   memcmp(t->page + i - size, node->text.bytes, size) == 0;
      out.at[i] = reads ? in.at[i - size] + (int)size : NO_WAY;
    }
    return out;
  }
}

static int most_literal_bytes(trial *t, page_part root) {
  scores start = {{0}};
  for (size_t i = 1; i <= LONGEST; i++) start.at[i] = NO_WAY;
  t->at_exit = -1;
  for (t->values = 0; t->values < 1 << FLAGS; t->values++) {
    int at_end = follow(t, root, start).at[t->size];
    t->at_exit = PW_MAX(t->at_exit, at_end);
  }
  return t->at_exit;
}

TEST(random_models_agree_with_enumeration) {
  size_t matched = 0, refused = 0;
  for (uint64_t seed = 0; seed < 1500; seed++) {
    trial t = {.random = {seed}};
    for (int i = 0; i < FLAGS; i++) t.flags[i] = page_flag(&t.b, "$flag");
    page_part root = random_part(&t, 5);
    for (int i = 0; i < 12; i++) {
      char page[LONGEST + 1] = {0};
      t.page = page;
      t.size = pw_random_below(&t.random, LONGEST + 1);
      for (size_t j = 0; j < t.size; j++) page[j] = "aab"[pw_random_below(&t.random, 3)];
      long wanted = most_literal_bytes(&t, root), got = literal_bytes(&t.b, root, page);
      if (got != wanted) fail_msg("seed %d, page '%s': %ld, not %ld", (int)seed, page, got, wanted);
      ++*(got < 0 ? &refused : &matched);
    }
    pw_arena_free(&t.b.arena);
  }
  assert_true(matched > 2000 && refused > 2000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_difference_names_the_literal_that_was_expected),
      cmocka_unit_test(an_iteration_decides_only_its_own_atoms_anew),
      cmocka_unit_test(a_value_is_one_constant_at_a_time),
      cmocka_unit_test(unknowns_print_only_what_their_types_allow),
      cmocka_unit_test(recursion_stays_balanced_on_either_side),
      cmocka_unit_test(shared_parts_are_not_expanded),
      cmocka_unit_test(a_long_table_is_credited_to_its_literals),
      cmocka_unit_test(random_models_agree_with_enumeration)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
