/* Every page that PHP prints for a random program must be in its model. PATHWISE_PHP_SEEDS=A-B
 * tries other seeds. */
#include "base/random.h"
#include "lang/php/driver/analysis.h"
#include "lang/php/project/sources.h"
#include "output/match/match.h"
#include "support/command.h"
#include "support/test.h"

#include <string.h>

enum { FUNCTIONS = 3, REQUESTS = 5, STATEMENTS = 7, PROGRAMS = 80 };

/* In a rule, @ and a letter stand for something random: S a string, N an integer, C a condition,
 * A a list of strings, B a block, L a loop's block, T a statement, f a function that is already
 * defined, k a name in the request, w a value for one, d a digit, v a variable's number, t a new
 * tag, and i the counter for this depth. The first `simple` rules of a kind do not nest. */
typedef struct grammar {
  char letter;
  size_t simple;
  const char *const *rules;
} grammar;

#define RULES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const grammar kinds[] = {
    {'k', 3, RULES("a", "b", "c")},
    {'w', 6, RULES("x", "y", "0", "1", "2", "")},
    {'v', 2, RULES("0", "1")},
    {'d', 4, RULES("0", "1", "2", "3")},
    {'S', 5,
     RULES("'@t'", "'@t'", "$s@v", "$s@v", "\"@t$s@v{$n@v}\"", "@S . @S", "(@C ? @S : @S)",
           "(@S ?: @S)", "@f(@S, @N)", "@f(@S, @N)", "implode('@t', @A)", "($a@v[@N] ?? @S)",
           "($map[$_GET['@k'] ?? ''] ?? @S)", "sprintf('@t%s,%d', @S, @N)", "strtoupper(@S)",
           "trim(' ' . @S)", "str_replace('<', '[', @S)", "substr(@S, @d)", "(string)@N",
           "str_repeat('@t', abs(@N) % 3)", "htmlspecialchars($_GET['@k'] ?? '')", "$box->get()",
           "match (@N) { 0 => @S, 1, 2 => @S, default => @S }", "(fn($s0) => @S)(@S)")},
    {'N', 4,
     RULES("@d", "$n@v", "$n@v", "(int)($_GET['@k'] ?? @d)", "(@N + @N)", "(@N - 1)", "(@N % 2)",
           "count(@A)", "strlen(@S) % 3", "(@C ? @N : @N)", "min(@N, @d)", "counter()")},
    {'C', 8,
     RULES("isset($_GET['@k'])", "empty($_GET['@k'])", "($_GET['@k'] ?? '') === '@w'",
           "($_GET['@k'] ?? null) == '@w'", "$flag", "$flag", "$n@v > @d", "isset($map['@w'])",
           "!(@C)", "(@C && @C)", "(@C || @C)", "@N < @N", "@N == @N", "(@S) === (@S)", "!@A",
           "in_array($_GET['@k'] ?? '', ['@w', '@w'], true)", "strpos(@S, '1') !== false")},
    {'A', 4,
     RULES("$a@v", "$a@v", "[]", "['@t', '@t']", "[@S, @S]", "(@C ? @A : @A)",
           "array_merge(@A, @A)", "array_reverse(@A)", "array_values($map)", "array_slice(@A, 1)",
           "[...@A, @S]", "array_map(fn($s1) => @S, @A)")},
    {'T', 14,
     RULES("echo @S;", "echo @S;", "echo @S, @N;", "?>@t<?php ", "$s@v = @S;", "$s@v .= @S;",
           "$n@v = @N;", "$n@v++;", "$a@v[] = @S;", "$a@v = @A;", "$flag = @C;", "$map['@w'] = @S;",
           "unset($map['@w']);", "$box->set(@S);", "if (@C) @B", "if (@C) @B else @B",
           "if (@C) @B elseif (@C) @B else @B", "foreach (array_slice(@A, 0, 3) as $s@v) @L",
           "foreach ($map as $key => $s@v) { echo $key; @T }",
           "for ($@i = 0; $@i < min(3, @N); $@i++) @L", "$@i = 0; while ($@i++ < 3 && @C) @L",
           "$@i = 0; do @L while (++$@i < 2 && @C);",
           "switch ($_GET['@k'] ?? '') { case '@w': @T case '@w': @T break; default: @T }",
           "ob_start(); @T $s@v = ob_get_clean();", "append($s@v, @S);", "array_pop($a@v);",
           "try { @T if (@C) throw new Exception(@S); @T } catch (Exception $e) { "
           "echo $e->getMessage(); } finally { echo '@t'; }",
           "if (@C && @C) { @T return @S; }", "if (@C && @C && @C) exit(@S);", "echo nest(@N % 4);",
           "$other = @C ? $box : new Box(); $other->set(@S);")},
    {'B', 2, RULES("{ @T }", "{ @T\n@T }")},
    {'L', 4, RULES("@B", "@B", "{ @T if (@C) break; @T }", "{ if (@C) continue; @T }")}};

static const char library[] =
    "<?php\n"
    "class Box { private $held = '<box>'; function get() { return $this->held; }\n"
    "  function set($text) { $this->held = $text; } }\n"
    "function append(&$text, $more) { $text .= $more; }\n"
    "function counter() { static $count = 0; return $count++; }\n"
    "function nest($depth) { return $depth > 0 ? '(' . nest($depth - 1) . ')' : '.'; }\n"
    "function f0($s0, $n0) { return $s0; }\n";
static const char variables[] = "$s1 = '@t'; $n1 = @d; $a0 = []; $a1 = ['@t']; $box = new Box();\n"
                                "$map = ['x' => '@t']; $flag = isset($_GET['@k']);\n";

typedef struct writer {
  pw_random random;
  pw_text text;
  int functions, tags;
} writer;

static void expand(writer *self, const char *rule, int depth);

static void expand_kind(writer *self, char letter, int depth) {
  const grammar *kind = kinds;
  while (kind->letter != letter) kind++;
  size_t count = kind->simple;
  while (depth > 0 && kind->rules[count]) count++;
  expand(self, kind->rules[pw_random_below(&self->random, count)],
         depth - (letter != 'B' && letter != 'L'));
}

static void expand(writer *self, const char *rule, int depth) {
  for (; *rule; rule++) {
    if (*rule != '@')
      pw_text_append(&self->text, rule, 1);
    else if (*++rule == 't')
      pw_text_format(&self->text, "<t%d>", self->tags++);
    else if (*rule == 'i')
      pw_text_format(&self->text, "i%d", depth);
    else if (*rule == 'f')
      pw_text_format(&self->text, "f%d", (int)pw_random_below(&self->random, self->functions));
    else
      expand_kind(self, *rule, depth);
  }
}

static void write_program(writer *self) {
  pw_text_add(&self->text, library);
  for (self->functions = 1; self->functions < FUNCTIONS; self->functions++) {
    pw_text_format(&self->text, "function f%d($s0, $n0) {\n", self->functions);
    expand(self, variables, 0);
    expand(self, "@T\n@T\nreturn @S;\n}\n", 1);
  }
  expand(self, "$s0 = '@t'; $n0 = (int)($_GET['@k'] ?? 0);\n", 0);
  expand(self, variables, 0);
  for (int i = 0; i < STATEMENTS; i++) expand(self, "@T\n", 2 + i % 2);
  pw_text_add(&self->text, "echo $s0, $s1, $n1, implode('|', $a0), $box->get();\n");
}

typedef struct sample {
  const char *source, *queries[REQUESTS], *pages[REQUESTS];
  pw_match_result matches[REQUESTS];
} sample;

typedef struct trial {
  pw_php_program *program;
  sample *samples;
} trial;

static const char *take_text(scratch *files, writer *from) {
  const char *text = pw_arena_copy(&files->arena, from->text.bytes, from->text.size);
  pw_text_free(&from->text);
  return text;
}

static void make_sample(scratch *files, unsigned seed, sample *made) {
  writer self = {.random = {seed}};
  write_program(&self);
  made->source = take_text(files, &self);
  const char *path =
      scratch_write(files, pw_arena_format(&files->arena, "%08u.php", seed), made->source);
  for (int i = 0; i < REQUESTS; i++) {
    expand(&self, i ? "@k=@w&@k=@w&@k=@w" : "@k=@w", 0);
    made->queries[i] = take_text(files, &self);
    made->pages[i] = RUN(files, 0, "php", "-n", "-d", "error_reporting=1", "-r",
                         "parse_str($argv[2], $_GET); require $argv[1];", path, made->queries[i])
                         .output;
  }
}

static void match_pages(void *context, size_t entry, const pw_page_model *model,
                        pw_budget *budget) {
  const trial *self = context;
  sample *own = &self->samples[entry];
  pw_page_sources sources = pw_php_sources(self->program);
  for (int i = 0; i < REQUESTS; i++)
    pw_match_run(model, &sources, own->pages[i], strlen(own->pages[i]), budget, &own->matches[i]);
}

static void match_samples(const scratch *files, sample *samples) {
  pw_php_flags flags = {0};
  pw_ledger ledger = {0};
  pw_error error;
  trial self = {pw_php_program_open(files->folder, &flags, &ledger, &error), samples};
  pw_php_analysis_options options = {
      .jobs = 1, .budget = pw_budget_start(600, SIZE_MAX), .context = &self, .visit = match_pages};
  pw_php_analysis analysis = {0};
  if (!self.program || !pw_php_analysis_run(self.program, &options, &analysis, &error))
    fail_msg("%s", error.message);
  pw_php_analysis_free(&analysis);
  pw_php_program_close(self.program);
}

TEST(real_pages_of_random_programs_match) {
  const char *range = getenv("PATHWISE_PHP_SEEDS");
  char *end = NULL;
  unsigned first = range ? (unsigned)strtoul(range, &end, 10) : 0;
  unsigned count = range ? (unsigned)strtoul(end + 1, NULL, 10) - first + 1 : PROGRAMS;
  scratch files = scratch_open();
  sample *samples = pw_arena_new(&files.arena, count, sizeof *samples);
  for (unsigned i = 0; i < count; i++) make_sample(&files, first + i, &samples[i]);
  match_samples(&files, samples);
  size_t bytes = 0, literal_bytes = 0, failures = 0, relaxed = 0;
  for (unsigned i = 0; i < count * REQUESTS; i++) {
    const sample *own = &samples[i / REQUESTS];
    pw_match_result *match = &samples[i / REQUESTS].matches[i % REQUESTS];
    bytes += strlen(own->pages[i % REQUESTS]);
    literal_bytes += match->literal_bytes;
    relaxed += match->relaxed > 0;
    if (match->answer != PW_MATCH_MATCHES)
      printf("seed %u, ?%s: %s at byte %u of %s\n%s", first + i / REQUESTS,
             own->queries[i % REQUESTS],
             match->answer == PW_MATCH_DIFFERS ? "differs" : "undecided", match->difference.offset,
             own->pages[i % REQUESTS], failures++ ? "" : own->source);
    pw_match_free(match);
  }
  printf("%zu of %zu bytes matched literals; %zu matches were relaxed\n", literal_bytes, bytes,
         relaxed);
  scratch_close(&files);
  assert_int_equal(failures, 0);
  /* A model of nothing but unknowns would be sound too. */
  assert_true(literal_bytes > bytes / 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(real_pages_of_random_programs_match)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
