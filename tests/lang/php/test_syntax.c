/* The parser against PHP's own. PATHWISE_PHP_FOLDER may name a folder of more files to compare. */
#include "base/os/files.h"
#include "base/os/process.h"
#include "lang/php/syntax/parse.h"
#include "support/command.h"
#include "support/lang/applications.h"
#include "support/test.h"

#include <inttypes.h>
#include <string.h>

static const char *const labels[PW_PHP_AST_KINDS] = {
    [PW_PHP_AST_ARRAY] = "array",
    [PW_PHP_AST_ITEM] = "item",
    [PW_PHP_AST_INDEX] = "index",
    [PW_PHP_AST_PROPERTY] = "property",
    [PW_PHP_AST_STATIC_PROPERTY] = "static-property",
    [PW_PHP_AST_CLASS_CONSTANT] = "class-constant",
    [PW_PHP_AST_CLASS_NAME] = "class-name",
    [PW_PHP_AST_CALL] = "call",
    [PW_PHP_AST_METHOD_CALL] = "method-call",
    [PW_PHP_AST_STATIC_CALL] = "static-call",
    [PW_PHP_AST_NEW] = "new",
    [PW_PHP_AST_UNARY] = "unary",
    [PW_PHP_AST_STEP] = "step",
    [PW_PHP_AST_ASSIGN] = "assign",
    [PW_PHP_AST_BINARY] = "binary",
    [PW_PHP_AST_CONDITIONAL] = "conditional",
    [PW_PHP_AST_INSTANCEOF] = "instanceof",
    [PW_PHP_AST_INCLUDE] = "include",
    [PW_PHP_AST_EXIT] = "exit",
    [PW_PHP_AST_YIELD] = "yield",
    [PW_PHP_AST_MATCH] = "match",
    [PW_PHP_AST_CASE] = "case",
    [PW_PHP_AST_INTERPOLATE] = "interpolate",
    [PW_PHP_AST_IF] = "if",
    [PW_PHP_AST_SWITCH] = "switch",
    [PW_PHP_AST_WHILE] = "while",
    [PW_PHP_AST_DO] = "do",
    [PW_PHP_AST_FOR] = "for",
    [PW_PHP_AST_FOREACH] = "foreach",
    [PW_PHP_AST_BREAK] = "break",
    [PW_PHP_AST_CONTINUE] = "continue",
    [PW_PHP_AST_RETURN] = "return",
    [PW_PHP_AST_TRY] = "try",
    [PW_PHP_AST_CATCH] = "catch",
    [PW_PHP_AST_STATIC] = "static",
    [PW_PHP_AST_DEFINE] = "define",
    [PW_PHP_AST_FIELD] = "field",
    [PW_PHP_AST_CLASS] = "class",
    [PW_PHP_AST_FUNCTION] = "function",
    [PW_PHP_AST_CLOSURE] = "function",
    [PW_PHP_AST_PARAMETER] = "parameter",
};

static const char *const operators[] = {
    "",   "+",  "-",  "*",   "/",  "%",  "**",  ".",   "<<", ">>", "&", "|",  "^",
    "??", "&&", "||", "xor", "==", "!=", "===", "!==", "<",  "<=", ">", ">=", "<=>"};

static void add_hex(pw_text *text, const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    pw_text_format(text, "%s%02x", i ? "" : " ", (unsigned char)bytes[i]);
}

static bool is_joined_isset(const pw_php_ast *node) {
  return node->kind == PW_PHP_AST_ISSET ||
         (node->kind == PW_PHP_AST_BINARY && node->op == PW_PHP_AND &&
          is_joined_isset(node->children[0]) && is_joined_isset(node->children[1]));
}

/* The IF that is all of an else, or NULL. */
static const pw_php_ast *else_if(const pw_php_ast *arm) {
  const pw_php_ast *body = arm->children[1];
  while (body->kind == PW_PHP_AST_LIST && body->count == 1) body = body->children[0];
  return !arm->children[0] && body->kind == PW_PHP_AST_IF ? body : NULL;
}

static void outline(const char *source, const pw_php_ast *node, pw_text *text);

static void outline_children(const char *source, const pw_php_ast *node, pw_text *text) {
  bool is_function = node->kind == PW_PHP_AST_FUNCTION || node->kind == PW_PHP_AST_CLOSURE;
  for (uint32_t i = node->kind == PW_PHP_AST_PARAMETER; i < (is_function ? 2 : node->count); i++) {
    const pw_php_ast *chained = node->kind == PW_PHP_AST_IF ? else_if(node->children[i]) : NULL;
    if (chained)
      outline_children(source, chained, text);
    else
      outline(source, node->children[i], text);
  }
}

static bool is_magic(const char *source, const pw_php_ast *node) {
  static const char *const names[] = {"__FUNCTION__", "__METHOD__", "__NAMESPACE__", "__TRAIT__",
                                      "__LINE__"};
  for (size_t i = 0; i < PW_COUNT(names); i++)
    if (node->end - node->start == strlen(names[i]) &&
        !strncasecmp(source + node->start, names[i], strlen(names[i])))
      return true;
  return false;
}

/* PHP joins constant strings and integers while it parses. */
static bool join_constants(const char *source, const pw_php_ast *node, pw_text *joined) {
  if (node->kind == PW_PHP_AST_BINARY && node->op == PW_PHP_CONCAT)
    return join_constants(source, node->children[0], joined) &&
           join_constants(source, node->children[1], joined);
  if (node->kind == PW_PHP_AST_STRING)
    pw_text_append(joined, node->text.bytes, node->text.size);
  else if (node->kind == PW_PHP_AST_INTEGER)
    pw_text_format(joined, "%" PRId64, node->integer);
  else
    return false;
  return !is_magic(source, node);
}

static void outline(const char *source, const pw_php_ast *node, pw_text *text) {
  if (!node) return;
  pw_text joined = {0};
  bool is_constant = join_constants(source, node, &joined);
  if (is_constant) add_hex(text, joined.bytes, joined.size);
  pw_text_free(&joined);
  if (is_constant) return;
  uint64_t bits = (uint64_t)node->integer;
  if (node->kind == PW_PHP_AST_FLOAT) pw_text_format(text, " f%016" PRIx64, bits);
  if (node->kind == PW_PHP_AST_VARIABLE) pw_text_format(text, " $%s", node->text.bytes);
  const char *label = is_joined_isset(node) ? NULL : labels[node->kind];
  if (label)
    pw_text_format(text, " (%s%s", label,
                   node->kind == PW_PHP_AST_BINARY || node->kind == PW_PHP_AST_ASSIGN
                       ? operators[node->op]
                       : "");
  outline_children(source, node, text);
  if (label) pw_text_add(text, ")");
}

static bool parse(const char *bytes, size_t size, pw_php_tree *tree, pw_error *error) {
  *tree = (pw_php_tree){0};
  return pw_php_parse(&(pw_php_source){"a.php", bytes, size, true, false}, tree, error);
}

static bool agrees(const char *path, const char *ours, const char *theirs) {
  size_t at = 0;
  while (ours[at] && ours[at] == theirs[at]) at++;
  if (ours[at] == theirs[at]) return true;
  at -= PW_MIN(at, 60);
  print_error("%s differs:\n  ours: %.140s\n  PHP:  %.140s\n", path, ours + at, theirs + at);
  return false;
}

/* PHP 8 rejects some old code that we accept, so there only the literals are compared. */
static bool file_agrees(const char *path, const char *their_outline, const char *their_literals) {
  pw_text source = {0}, ours = {0}, literals = {0};
  pw_error error;
  pw_php_tree tree;
  assert_true(pw_files_read(path, SIZE_MAX, &source, &error));
  if (parse(pw_text_string(&source), source.size, &tree, &error))
    outline(source.bytes, tree.root, &ours);
  else
    pw_text_add(&ours, error.message);
  for (size_t i = 0; i < tree.literals.count; i++)
    pw_text_format(&literals, " %u:%u", tree.literals.items[i].start, tree.literals.items[i].line);
  bool rejected = strcmp(their_outline, "error") == 0;
  if (rejected)
    print_message("PHP rejects %s, and we %s\n", path, tree.root ? "read it" : "do too");
  bool same = (rejected || agrees(path, pw_text_string(&ours), their_outline)) &&
              agrees(path, pw_text_string(&literals), their_literals);
  pw_php_tree_free(&tree);
  pw_text_free(&source), pw_text_free(&ours), pw_text_free(&literals);
  return same;
}

/* `list` has a path on each line. Returns how many. */
static size_t compare_files(const char *list, size_t size, bool may_be_old) {
  pw_text paths = {0};
  pw_error error;
  pw_text_append(&paths, list, size);
  const char *const arguments[] = {
      "php", "-d", "short_open_tag=1", "-d", "memory_limit=-1", "tests/lang/php/outline.php", NULL};
  pw_budget budget = pw_budget_start(600, 0);
  pw_completion php = {0};
  assert_true(pw_process_run(
      &(pw_command){.arguments = arguments, .input = paths.bytes, .input_size = paths.size},
      &budget, &php, &error));
  assert_string_equal(pw_text_string(&php.errors), "");
  size_t compared = 0, different = 0;
  char *names = paths.bytes, *lines = php.output.bytes;
  for (const char *path; (path = strsep(&names, "\n")) && *path; compared++) {
    const char *their_outline = strsep(&lines, "\n"), *their_literals = strsep(&lines, "\n");
    assert_non_null(their_literals);
    assert_true(may_be_old || strcmp(their_outline, "error") != 0);
    different += !file_agrees(path, their_outline, their_literals);
  }
  assert_int_equal(different, 0);
  pw_process_release(&php);
  pw_text_free(&paths);
  return compared;
}

/* In batches, since a child's output has a limit. */
static void compare_folder(scratch *files, const char *folder) {
  enum { BATCH = 200 };
  const char *list = RUN(files, 0, "find", folder, "-type", "f", "(", "-name", "*.php", "-o",
                         "-name", "*.phtml", "-o", "-name", "*.inc", ")")
                         .output;
  size_t count = 0;
  for (const char *end = list; *list; list = end) {
    for (int i = 0; i < BATCH && *end; i++) end = strchr(end, '\n') + 1;
    count += compare_files(list, (size_t)(end - list), true);
  }
  print_message("%zu files agree in %s\n", count, folder);
  assert_true(count > 0);
}

TEST(trees_and_literals_are_those_of_php) {
  const char *list = "tests/lang/php/programs/syntax.php\ntests/lang/php/outline.php\n";
  assert_int_equal(compare_files(list, strlen(list), false), 2);
  scratch files = scratch_open();
  compare_folder(&files, PW_SOURCE_FOLDER "/tests/lang/php/programs/pages");
  if (getenv("PATHWISE_PHP_FOLDER")) compare_folder(&files, getenv("PATHWISE_PHP_FOLDER"));
  scratch_close(&files);
}

TEST(so_are_those_of_real_applications) {
  static const char *const packages[] = {"adminer", "phpldapadmin", "cacti", "wordpress"};
  scratch files = scratch_open();
  for (size_t i = 0; i < PW_COUNT(packages); i++)
    compare_folder(&files, application_fetch(&files, packages[i]));
  scratch_close(&files);
}

static void assert_outline(const char *source, const char *expected) {
  pw_php_tree tree;
  pw_error error;
  pw_text text = {0};
  if (!parse(source, strlen(source), &tree, &error)) fail_msg("%s", error.message);
  outline(source, tree.root, &text);
  assert_string_equal(pw_text_string(&text), expected);
  pw_text_free(&text);
  pw_php_tree_free(&tree);
}

TEST(old_and_new_syntax_is_read) {
  assert_outline("<? $a =& new A; f(&$a);", " (assign $a (new)) (call $a)");
  assert_outline("<?php $s{0}; #[not an attribute\n match($a); fn(1);",
                 " (index $s 30) (call $a) (call 31)");
  assert_outline("<?php $a ? 1 : $b ? 2 : 3;", " (conditional (conditional $a 31 $b) 32 33)");
  assert_outline("<?php new A()->b(); A::{$c};", " (method-call (new) 62) (class-constant $c)");
  assert_outline(
      "<?php class A { const int B = 1; private(set) int $c = 2 { get => $d; set { $e; } } }",
      " (class (define 31) (field 32 (function (return $d)) (function $e)))");
}

/* Each mixes what one version dropped with what an earlier one brought. */
TEST(a_file_is_read_as_the_latest_version_that_accepts_it) {
  assert_outline("<?php namespace A; $s{0};", " (index $s 30)");
  assert_outline("<?php trait T {} try {} finally { $s{0}; }", " (class) (try (index $s 30))");
  assert_outline("<?php fn() => yield $s{0};", " (function (return (yield (index $s 30))))");
  assert_outline("<?php f(){0}; ($s){1};", " (index (call) 30) (index $s 31)");
  assert_outline("<?php namespace A; class Match {} fn() => $s;",
                 " (class) (function (return $s))");
  assert_outline("<?php class Readonly {} match ($a) { 1 => $b };",
                 " (class) (match $a (case 31 $b))");
  assert_outline("<?php namespace A; class Trait {} function yield() {}", " (class) (function)");
  assert_outline("<?php class Namespace {} goto($a);", " (class) (call $a)");
  const char *broken = "<?php namespace A;\n$s{0};\n$t = ;";
  pw_php_tree tree;
  pw_error error;
  assert_false(parse(broken, strlen(broken), &tree, &error));
  assert_non_null(strstr(error.message, ":3: "));
  pw_php_tree_free(&tree);
}

TEST(names_are_resolved) {
  const char *source = "<?php namespace N; use A\\B as C; use function D\\{e}; c\\F(); E(); g(); "
                       "\\h(); namespace\\i();";
  static const char *const expected[] = {"A\\B\\F", "D\\e", "N\\g", "h", "N\\i"};
  pw_php_tree tree;
  pw_error error;
  assert_true(parse(source, strlen(source), &tree, &error));
  for (size_t i = 0; i < PW_COUNT(expected); i++) {
    const pw_php_ast *name = tree.root->children[i]->children[0];
    assert_string_equal(name->text.bytes, expected[i]);
    assert_string_equal(name->other ? name->other : "", i == 2 ? "g" : "");
  }
  pw_php_tree_free(&tree);
}

static void assert_refused(const char *source, const char *message) {
  pw_php_tree tree;
  pw_error error;
  assert_false(parse(source, strlen(source), &tree, &error));
  assert_mentions(error.message, message);
  pw_php_tree_free(&tree);
}

TEST(errors_point_at_their_place) {
  assert_refused("<?php\r\nif ($a {", "a.php:2: expected ')', not '{'\n  if ($a {\n         ^");
  assert_refused("<?php\necho \"a $b\n\n", "a.php:2: this string is never closed");
  assert_refused("<?php f() = 1;", "cannot be assigned to");
  static const char *const repeated[] = {
      "(", "{", "$", "!", "1 + ", "\"{$a[", "function () {", "new class { function f() { "};
  for (size_t i = 0; i < PW_COUNT(repeated); i++) {
    pw_text source = {0};
    pw_text_add(&source, "<?php ");
    for (int k = 0; k < 30000; k++) pw_text_add(&source, repeated[i]);
    assert_refused(source.bytes, repeated[i][0] == '"' ? "never closed" : "limit");
    pw_text_free(&source);
  }
}

/* Each copy is exactly as long as its text, so that the sanitizers see any read past it. */
TEST(a_file_cut_anywhere_gives_a_tree_or_a_place) {
  pw_text source = {0};
  pw_error error;
  assert_true(pw_files_read("tests/lang/php/programs/syntax.php", SIZE_MAX, &source, &error));
  for (size_t size = 0; size < source.size; size++) {
    char *cut = pw_memory_copy(source.bytes, size);
    pw_php_tree tree;
    if (!parse(cut, size, &tree, &error)) assert_mentions(error.message, "a.php:");
    for (size_t i = 0; i < tree.literals.count; i++)
      assert_true(tree.literals.items[i].text.bytes && tree.literals.items[i].end <= size);
    pw_php_tree_free(&tree);
    free(cut);
  }
  pw_text_free(&source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(trees_and_literals_are_those_of_php),
      cmocka_unit_test(so_are_those_of_real_applications),
      cmocka_unit_test(old_and_new_syntax_is_read),
      cmocka_unit_test(a_file_is_read_as_the_latest_version_that_accepts_it),
      cmocka_unit_test(names_are_resolved),
      cmocka_unit_test(errors_point_at_their_place),
      cmocka_unit_test(a_file_cut_anywhere_gives_a_tree_or_a_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
