/* Small random models are written out variant by variant, and a real HTML parser judges each. */
#include "base/random.h"
#include "lang/php/application.h"
#include "lang/php/builtin/taint/escapes.h"
#include "output/check/check.h"
#include "support/page_models.h"
#include "support/test.h"

#include <gumbo.h>
#include <string.h>

enum { FLAGS = 3, MOST_LINES = 64, LONGEST_PAGE = 4096 };
enum { UNCLOSED, STRAY, DUPLICATE, KINDS };

typedef struct generator {
  page_builder builder;
  pw_random random;
  const pw_page_condition *flags[FLAGS];
  const char *const *pieces;
  size_t piece_count;
} generator;

typedef struct variant {
  pw_text page;
  uint8_t lines[LONGEST_PAGE]; /* by byte */
} variant;

/* Without these flags a part is taken to be plain text. */
static page_part flagged(page_part part) {
  ((pw_page_node *)part)->flags |= PW_PAGE_MARKUP | PW_PAGE_VARIES;
  return part;
}

static page_part join(generator *self, page_part left, page_part right) {
  return flagged(PAGE_JOIN(&self->builder, left, right));
}

static const pw_page_condition *random_condition(generator *self) {
  const pw_page_condition *flag = self->flags[pw_random_below(&self->random, FLAGS)];
  uint64_t form = pw_random_below(&self->random, 5);
  return form > 1 ? flag : page_logic(&self->builder, flag, form ? random_condition(self) : NULL);
}

static page_part random_part(generator *self, unsigned size) {
  if (size <= 1)
    return flagged(
        page_text(&self->builder,
                  size ? self->pieces[pw_random_below(&self->random, self->piece_count)] : ""));
  unsigned first = 1 + (unsigned)pw_random_below(&self->random, size - 1);
  uint64_t form = pw_random_below(&self->random, 6);
  page_part left = random_part(self, first), right = random_part(self, size - first);
  if (form == 0) return flagged(page_choice(&self->builder, random_condition(self), left, right));
  if (form == 1)
    right =
        flagged(page_choice(&self->builder, random_condition(self), right, random_part(self, 0)));
  return join(self, left, right);
}

static generator start(uint64_t seed, const char *const *pieces, size_t count) {
  generator self = {.random = {seed}, .pieces = pieces, .piece_count = count};
  for (int i = 0; i < FLAGS; i++) self.flags[i] = page_flag(&self.builder, "flag");
  return self;
}

static bool holds(const generator *self, const pw_page_condition *condition, unsigned truths) {
  if (condition->test == PW_TEST_NOT) return !holds(self, condition->left, truths);
  if (condition->test == PW_TEST_AND)
    return holds(self, condition->left, truths) && holds(self, condition->right, truths);
  int flag = 0;
  while (self->flags[flag] != condition) flag++;
  return truths >> flag & 1;
}

static void expand(const generator *self, page_part part, unsigned truths, const char *value,
                   variant *out) {
  if (part->kind == PW_PAGE_CONCAT) {
    expand(self, part->concat.left, truths, value, out);
    expand(self, part->concat.right, truths, value, out);
  } else if (part->kind == PW_PAGE_CHOICE) {
    expand(self,
           holds(self, part->choice.condition, truths) ? part->choice.then : part->choice.otherwise,
           truths, value, out);
  } else if (part->kind == PW_PAGE_TEXT) {
    memset(out->lines + out->page.size, (int)part->text.literal + 1, part->size);
    pw_text_append(&out->page, part->text.bytes, part->size);
  } else {
    pw_text_add(&out->page, value);
  }
}

static pw_check_findings check(const generator *self, page_part root, const char *checks) {
  pw_check_options options = {0};
  pw_check_findings findings = {0};
  pw_error error;
  assert_true(pw_check_enable(&options, checks, &error));
  pw_page_model model = page_model(&self->builder, root);
  pw_budget budget = pw_budget_start(600, SIZE_MAX);
  pw_check_run(&(pw_check_page){&model, "page.php", &page_sources, &pw_php_language}, &options,
               &budget, &findings);
  pw_check_options_free(&options);
  return findings;
}

typedef struct faults {
  uint64_t lines[KINDS];
  bool is_paired[MOST_LINES];
  unsigned ids;
} faults;

static void find_faults(const GumboNode *node, const variant *page, faults *found) {
  if (node->type != GUMBO_NODE_ELEMENT) return;
  const GumboElement *element = &node->v.element;
  uint64_t line = (uint64_t)1 << page->lines[element->start_pos.offset];
  if (element->tag == GUMBO_TAG_DIV || element->tag == GUMBO_TAG_SECTION ||
      element->tag == GUMBO_TAG_UL) {
    if (node->parse_flags & GUMBO_INSERTION_IMPLICIT_END_TAG)
      found->lines[UNCLOSED] |= line;
    else
      found->is_paired[page->lines[element->end_pos.offset]] = true;
  }
  const GumboAttribute *id = gumbo_get_attribute(&element->attributes, "id");
  unsigned bit = id ? 1U << (id->value[0] - 'a') : 0;
  if (found->ids & bit) found->lines[DUPLICATE] |= line;
  found->ids |= bit;
  for (unsigned i = 0; i < element->children.length; i++)
    find_faults(element->children.data[i], page, found);
}

static void add_faults(const variant *page, uint64_t *lines) {
  faults found = {0};
  const char *bytes = pw_text_string(&page->page);
  GumboOutput *parsed = gumbo_parse(bytes);
  find_faults(parsed->root, page, &found);
  gumbo_destroy_output(&kGumboDefaultOptions, parsed);
  for (size_t at = 0; at < page->page.size; at++) {
    bool starts_piece = !at || page->lines[at - 1] != page->lines[at];
    if (starts_piece && strncmp(bytes + at, "</", 2) == 0 && !found.is_paired[page->lines[at]])
      found.lines[STRAY] |= (uint64_t)1 << page->lines[at];
  }
  for (int kind = 0; kind < KINDS; kind++) lines[kind] |= found.lines[kind];
}

static void markup_findings_are_those_of_some_variant(void **state) {
  (void)state;
  static const char *const pieces[] = {"<div>",
                                       "</div>",
                                       "<DIV id=a>",
                                       "</div >",
                                       "<section title='</section>'>",
                                       "</section>",
                                       "<ul>",
                                       "</ul>",
                                       "<p>text",
                                       "<br id=\"a\">",
                                       "<img id='b'/>",
                                       "<!-- <div> -->",
                                       "<script>a = '</div>'</script>",
                                       "1 < 2"};
  unsigned seen[KINDS] = {0};
  for (uint64_t seed = 0; seed < 1500; seed++) {
    generator self = start(seed, pieces, PW_COUNT(pieces));
    page_part root = random_part(&self, 2 + seed % 14);
    uint64_t wanted[KINDS] = {0}, got[KINDS] = {0};
    for (unsigned truths = 0; truths < 1U << FLAGS; truths++) {
      variant page = {0};
      expand(&self, root, truths, "", &page);
      add_faults(&page, wanted);
      pw_text_free(&page.page);
    }
    pw_check_findings findings = check(&self, root, "html");
    for (size_t i = 0; i < findings.decided.count; i++) {
      const pw_check_finding *finding = &findings.decided.items[i];
      got[*finding->base.kind == 'u'   ? UNCLOSED
          : *finding->base.kind == 's' ? STRAY
                                       : DUPLICATE] |= (uint64_t)1 << finding->base.place.line;
    }
    for (int kind = 0; kind < KINDS; kind++) {
      if (got[kind] != wanted[kind])
        fail_msg("seed %u, kind %d: lines %llx, wanted %llx", (unsigned)seed, kind,
                 (unsigned long long)got[kind], (unsigned long long)wanted[kind]);
      seen[kind] += wanted[kind] != 0;
    }
    pw_check_findings_free(&findings);
    pw_arena_free(&self.builder.arena);
  }
  for (int kind = 0; kind < KINDS; kind++) assert_in_range(seen[kind], 100, 1400);
}

/* The context in which the parser found the marker, or NULL. */
static const char *landing(const GumboNode *node) {
  if (node->type != GUMBO_NODE_ELEMENT && node->type != GUMBO_NODE_DOCUMENT) {
    if (!strstr(node->v.text.text, "marker")) return NULL;
    if (node->type == GUMBO_NODE_COMMENT) return "a comment";
    GumboTag tag = node->parent->v.element.tag;
    return tag == GUMBO_TAG_SCRIPT     ? "a <script> element"
           : tag == GUMBO_TAG_TEXTAREA ? "a <textarea> element"
           : tag == GUMBO_TAG_STYLE    ? "a <style> element"
                                       : "text";
  }
  const GumboElement *element = node->type == GUMBO_NODE_ELEMENT ? &node->v.element : NULL;
  if (element && element->original_tag.length &&
      memmem(element->original_tag.data, element->original_tag.length, "marker", 6)) {
    for (unsigned i = 0; i < element->attributes.length; i++) {
      const GumboAttribute *attribute = element->attributes.data[i];
      if (strstr(attribute->name, "marker")) return "a tag";
      if (!strstr(attribute->value, "marker")) continue;
      char quote = attribute->original_value.data[0];
      return quote == '"'    ? "a double-quoted attribute"
             : quote == '\'' ? "a single-quoted attribute"
                             : "an unquoted attribute";
    }
  }
  const GumboVector *children = element ? &element->children : &node->v.document.children;
  const char *found = NULL;
  for (unsigned i = 0; !found && i < children->length; i++) found = landing(children->data[i]);
  return found;
}

/* With no choice left open, the one finding has the context of the one variant. */
static bool agrees_on_context(generator *self, page_part root, unsigned truths) {
  variant page = {0};
  expand(self, root, truths, "marker", &page);
  GumboOutput *parsed = gumbo_parse(page.page.bytes);
  const char *wanted = landing(parsed->document);
  gumbo_destroy_output(&kGumboDefaultOptions, parsed);
  for (int i = 0; i < FLAGS; i++) {
    const pw_page_condition *flag =
        truths >> i & 1 ? self->flags[i] : page_logic(&self->builder, self->flags[i], NULL);
    root = flagged(page_choice(&self->builder, flag, root, random_part(self, 0)));
  }
  pw_check_findings findings = check(self, root, "xss");
  assert_int_equal(findings.decided.count, 1);
  /* The parser drops end tags' attributes and repeated ones, and the marker with them. */
  if (wanted && !pw_text_ends_with(findings.decided.items[0].sink.description, wanted))
    fail_msg("%s: in %s, wanted %s", page.page.bytes, findings.decided.items[0].sink.description,
             wanted);
  pw_check_findings_free(&findings);
  pw_text_free(&page.page);
  return wanted;
}

static void contexts_are_the_parsers(void **state) {
  (void)state;
  static const char *const pieces[] = {"<div ",
                                       "<div a=",
                                       "<div b=\"",
                                       "<div c='",
                                       " d",
                                       "=",
                                       "\"",
                                       "'",
                                       ">",
                                       ">",
                                       " ",
                                       "/",
                                       "<",
                                       "<!--",
                                       "-->",
                                       "--!>",
                                       "-",
                                       "<!",
                                       "<?",
                                       "<script>",
                                       "</script>",
                                       "<!--<script>",
                                       "</scriptx>",
                                       "<textarea>",
                                       "</TEXTAREA >",
                                       "<style>",
                                       "</style>",
                                       "x"};
  unsigned judged = 0;
  for (uint64_t seed = 0; seed < 1500; seed++) {
    generator self = start(seed, pieces, PW_COUNT(pieces));
    pw_page_node *value =
        (pw_page_node *)flagged(page_unknown(&self.builder, "input", PW_TYPE_STRING));
    value->flags |= PW_PAGE_TAINTED;
    page_part root = join(&self, join(&self, random_part(&self, 1 + seed % 7), value),
                          flagged(page_text(&self.builder, " \"'>\"'>-->")));
    for (unsigned truths = 0; truths < 1U << FLAGS; truths += 1 + seed % 3)
      judged += agrees_on_context(&self, root, truths);
    pw_arena_free(&self.builder.arena);
  }
  assert_true(judged > 5000);
}

/* Whether the parser made an element or an attribute of the marker. */
static bool is_injected(const GumboNode *node) {
  if (node->type != GUMBO_NODE_ELEMENT) return false;
  const GumboElement *element = &node->v.element;
  bool found = element->tag == GUMBO_TAG_MARK || gumbo_get_attribute(&element->attributes, "mark");
  for (unsigned i = 0; !found && i < element->children.length; i++)
    found = is_injected(element->children.data[i]);
  return found;
}

static bool can_be_attacked(const generator *self, page_part root, const char *escaped) {
  static const char *const attacks[] = {"<mark>",   "\" mark=\"", "' mark='",
                                        "x mark=x", "--><mark>",  "</textarea><mark>"};
  bool found = false;
  for (unsigned i = 0; !found && i < PW_COUNT(attacks) << FLAGS; i++) {
    pw_text value = {0};
    for (const char *at = attacks[i >> FLAGS]; *at; at++)
      pw_text_format(&value, strchr(escaped, *at) ? "&#%d;" : "%c", *at);
    variant page = {0};
    expand(self, root, i % (1U << FLAGS), value.bytes, &page);
    GumboOutput *parsed = gumbo_parse(page.page.bytes);
    found = is_injected(parsed->root);
    gumbo_destroy_output(&kGumboDefaultOptions, parsed);
    pw_text_free(&page.page);
    pw_text_free(&value);
  }
  return found;
}

static void xss_findings_are_the_attacks_that_work(void **state) {
  (void)state;
  static const char *const pieces[] = {"<div ", "<div a=", "<div b=\"",  "<div c='",
                                       "\"",    "'",       ">",          " ",
                                       "<!--",  "-->",     "<textarea>", "</textarea>"};
  /* By the flags of htmlspecialchars, and then with no escape. */
  static const char *const escaped[] = {"<>", "<>'", "<>\"", "<>'\"", ""};
  unsigned attacked = 0;
  for (uint64_t seed = 0; seed < 1000; seed++) {
    generator self = start(seed, pieces, PW_COUNT(pieces));
    pw_page_node *input =
        (pw_page_node *)flagged(page_unknown(&self.builder, "input", PW_TYPE_STRING));
    pw_page_node *call =
        (pw_page_node *)page_unknown(&self.builder, "htmlspecialchars", PW_TYPE_STRING);
    pw_page_node flags = {PW_PAGE_INTEGER, .types = PW_TYPE_INT, .integer = (int64_t)(seed % 5)};
    page_part arguments[] = {input, &flags};
    input->flags |= PW_PAGE_TAINTED;
    call->flags = input->flags;
    call->unknown.semantics = &(const pw_page_semantics){.transfer = pw_php_taint_escape_html};
    call->unknown.step = PW_STEP_CALL, call->unknown.arguments = arguments, call->unknown.count = 2;
    page_part value =
        flagged(page_choice(&self.builder, random_condition(&self),
                            *escaped[flags.integer] ? call : input, random_part(&self, 0)));
    page_part root = join(&self, join(&self, random_part(&self, 1 + seed % 7), value),
                          flagged(page_text(&self.builder, " \"'>\"'>-->")));
    pw_check_findings findings = check(&self, root, "xss");
    bool wanted = can_be_attacked(&self, root, escaped[flags.integer]);
    if (findings.decided.count != wanted)
      fail_msg("seed %u: wanted %d findings", (unsigned)seed, wanted);
    attacked += wanted;
    pw_check_findings_free(&findings);
    pw_arena_free(&self.builder.arena);
  }
  assert_in_range(attacked, 200, 800);
}

/* 2^200 variants, in which each tag is paired under its own condition. */
static void variants_are_not_enumerated(void **state) {
  (void)state;
  generator self = start(0, NULL, 0);
  page_builder *builder = &self.builder;
  page_part root = flagged(page_text(builder, "<b>")), nothing = random_part(&self, 0);
  for (int i = 0; i < 200; i++) {
    const pw_page_condition *flag = page_flag(builder, "flag");
    page_part open =
        flagged(page_choice(builder, flag, flagged(page_text(builder, "<div>")), nothing));
    page_part close =
        flagged(page_choice(builder, flag, flagged(page_text(builder, "</div>")), nothing));
    root = join(&self, join(&self, root, open), close);
    root = flagged(page_choice(builder, page_flag(builder, "more"),
                               join(&self, root, flagged(page_text(builder, "<hr>"))), root));
  }
  pw_check_findings findings = check(&self, root, "all");
  assert_int_equal(findings.decided.count, 1);
  assert_string_equal(findings.decided.items[0].base.message,
                      "<b> is still open at the end of the page");
  pw_check_findings_free(&findings);
  pw_arena_free(&builder->arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(markup_findings_are_those_of_some_variant),
                                     cmocka_unit_test(contexts_are_the_parsers),
                                     cmocka_unit_test(xss_findings_are_the_attacks_that_work),
                                     cmocka_unit_test(variants_are_not_enumerated)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
