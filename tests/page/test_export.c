#include "report/export/export.h"
#include "support/command.h"
#include "support/page_models.h"
#include "support/test.h"

#include <string.h>

typedef void format(const pw_page_export *page, pw_text *text);

static const char *export(page_builder *b, page_part root, format *write) {
  pw_page_model model = page_model(b, root);
  pw_text text = {0};
  write(&(pw_page_export){&model, &page_sources, "page.php", false, NULL}, &text);
  const char *kept = pw_arena_copy(&b->arena, text.bytes, text.size);
  pw_text_free(&text);
  return kept;
}

static size_t count(const char *text, const char *word) {
  size_t found = 0;
  for (; (text = strstr(text, word)); text++) found++;
  return found;
}

static void assert_well_formed(page_builder *b, page_part root) {
  scratch files = scratch_open();
  RUN(&files, 0, "xmllint", "--noout",
      scratch_write(&files, "page.xml", export(b, root, pw_report_page_xml)));
  scratch_close(&files);
  const char *html = export(b, root, pw_report_page_annotated);
  assert_int_equal(count(html, "<!-- #if "), count(html, "<!-- #endif -->"));
  assert_int_equal(count(html, "<!-- #"), count(html, "-->") - count(html, "&#35;endif -->"));
}

TEST(both_formats_spell_out_a_small_model) {
  page_builder b = {0};
  page_part list = page_repeat(&b, page_text(&b, "<li>"), 0);
  const pw_page_condition *neither = page_logic(&b, page_logic(&b, page_flag(&b, "$a"), NULL),
                                                page_logic(&b, page_flag(&b, "$b"), NULL));
  page_part root = PAGE_JOIN(&b, page_choice(&b, neither, page_text(&b, ""), list),
                             page_unknown(&b, "$x", PW_TYPE_STRING), page_node(&b, PW_PAGE_EXIT));
  assert_string_equal(export(&b, root, pw_report_page_annotated),
                      "<!-- #if $a || $b --><!-- #repeat --><li><!-- #endrepeat --><!-- #endif -->"
                      "<!-- #unknown request: $x --><!-- #exit -->");
  assert_string_equal(
      export(&b, root, pw_report_page_xml),
      "<DataModel Entry=\"page.php\">\n"
      " <Concat>\n"
      "  <Select>\n"
      "   <Condition text=\"!$a &amp;&amp; !$b\"/>\n"
      "   <Concat/>\n"
      "   <Repeat>\n"
      "    <Literal Text=\"&lt;li&gt;\" Length=\"4\" File=\"page.php\" Line=\"1\"/>\n"
      "   </Repeat>\n"
      "  </Select>\n"
      "  <Symbolic Text=\"$x\" Source=\"request\" File=\"page.php\" Line=\"0\"/>\n"
      "  <Exit/>\n"
      " </Concat>\n"
      "</DataModel>\n");
  pw_arena_free(&b.arena);
}

TEST(no_bytes_can_unbalance_them) {
  static const char *const texts[] = {"--> --->",        "\"'&<]]>",     "\x01\x1b\x7f",
                                      "caf\xe9 \xc3",    "\xed\xa0\x80", "\xef\xbf\xbe",
                                      "\xf4\x90\x80\x80"};
  page_builder b = {0};
  page_part root = PAGE_JOIN(&b, page_text(&b, "<!-"), page_text(&b, "- #endif -->"));
  for (size_t i = 0; i < PW_COUNT(texts); i++) {
    page_part text = page_text(&b, texts[i]), unknown = page_unknown(&b, texts[i], PW_TYPE_STRING);
    root = page_choice(&b, page_atom(&b, PW_TEST_EQUAL, unknown, text), root, i ? text : unknown);
  }
  assert_well_formed(&b, root);
  pw_arena_free(&b.arena);
}

TEST(their_size_follows_the_graph) {
  page_builder b = {0};
  page_part doubled = page_text(&b, "<p>"), nested = doubled;
  for (int i = 0; i < 1000; i++) {
    doubled = page_choice(&b, page_flag(&b, "$a"), PAGE_JOIN(&b, doubled, doubled), doubled);
    nested = page_choice(&b, page_flag(&b, "$b"), page_text(&b, "<b>"), nested);
  }
  assert_true(strlen(export(&b, doubled, pw_report_page_annotated)) < 200000);
  assert_true(strlen(export(&b, doubled, pw_report_page_xml)) < 400000);
  assert_well_formed(&b, doubled);
  assert_well_formed(&b, nested);
  pw_arena_free(&b.arena);
}

TEST(a_later_model_refers_to_what_an_earlier_one_has_defined) {
  page_builder b = {0};
  page_part root = page_text(&b, "<p>");
  for (int i = 0; i < 100; i++)
    root = page_choice(&b, page_flag(&b, "$a"), PAGE_JOIN(&b, root, root), root);
  pw_page_model model = page_model(&b, root);
  pw_page_definitions definitions = {0};
  pw_page_export page = {&model, &page_sources, "page.php", true, &definitions};
  pw_text first = {0}, second = {0};
  pw_report_page_annotated(&page, &first);
  pw_report_page_annotated(&page, &second);
  assert_int_equal(count(first.bytes, "#define") + count(second.bytes, "#define"),
                   definitions.count);
  assert_true(second.size * 10 < first.size);
  pw_text_free(&first);
  pw_text_free(&second);
  pw_page_definitions_free(&definitions);
  pw_arena_free(&b.arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_formats_spell_out_a_small_model),
      cmocka_unit_test(no_bytes_can_unbalance_them), cmocka_unit_test(their_size_follows_the_graph),
      cmocka_unit_test(a_later_model_refers_to_what_an_earlier_one_has_defined)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
