#include "cli/options.h"

#include "library/supervisor/own_process.h"
#include "report/document/document.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Each kind has its type of field: bool, string, uint64_t, double, and pw_strings for the rest. */
typedef enum kind { SWITCH, TEXT, COUNT, SIZE, SECONDS, SHARD, FAIL_ON, LIST, COMPILER_FLAG } kind;

typedef struct option {
  const char *name, *value_name;
  const char *commands; /* separated by spaces; NULL for all */
  kind kind;
  size_t field;
  const char *initial; /* the default, as a user would write it */
  uint64_t least, most;
  const char *help;
} option;

#define FIELD(name) offsetof(pw_cli_options, name)
#define SETTING(name) FIELD(settings.name)
#define QUOTE(text) #text
#define SPELL(number) QUOTE(number)

static const option table[] = {
    {"--call", "CALL", "worst", TEXT, SETTING(worst.call),
     .help = "the call to analyse, with its inputs declared"},
    {"--size", "N", "worst", SIZE, SETTING(size), NULL, 1, PW_LARGEST_BOUND,
     "n in the call; NAME=N gives a further size"},
    {"--call", "CALL", "bugs", LIST, SETTING(bugs.calls),
     .help = "the call to analyse; repeat it for more seeds"},
    {"--size", "N", "bugs", SIZE, SETTING(size), NULL, 1, PW_LARGEST_BOUND,
     "n (default: 32, then briefly more); or NAME=N"},
    {"--depth", "N", "bugs", COUNT, SETTING(bugs.depth), NULL, 1, PW_LARGEST_BOUND,
     "decisions on one path (C: no limit; Elixir, Erlang: 25)"},
    {"--no-confirm", NULL, "bugs", SWITCH, SETTING(bugs.no_confirm),
     .help = "do not run failing inputs on the real runtime"},
    {"--check", "KINDS", "bugs", LIST, SETTING(checks),
     .help = "also seek these, such as leak,misaligned; or all"},
    {"--max-inputs", "N", "bugs", COUNT, SETTING(bugs.max_inputs), NULL, 1, 100000,
     "list an input for up to N failing paths in the JSON"},
    {"--method", "METHOD", "worst", TEXT, SETTING(worst.method), "auto",
     .help = "auto, exhaustive, generator, policy or search"},
    {"--max-growth", "CLASS", "worst", TEXT, SETTING(worst.max_growth),
     .help = "exit 1 if cost grows faster, as in 'n log n'"},
    {"--top", "K", "worst", COUNT, SETTING(worst.top), "1", 1, 32,
     "report up to K inputs with different hot loops"},
    {"--corpus", "DIR", "worst", TEXT, SETTING(corpus),
     .help = "seed the search with the files in a folder"},
    {"--input", "FILE", "worst", TEXT, SETTING(worst.input),
     .help = "only measure these raw bytes, or an --out folder"},
    {"--cost", "UNIT", "worst", TEXT, SETTING(worst.cost),
     .help = "instructions (default), calls:FUNCTION or bytes"},
    {"--from", "FILE", "worst", TEXT, SETTING(worst.from),
     .help = "reuse what an earlier --json result learned"},
    {"--verify-seconds", "SECONDS", "worst", SECONDS, SETTING(worst.verify_seconds), "1", 0,
     PW_MOST_SECONDS, "the longest that one real run should take"},
    {"--corpus", "DIR", "bugs", TEXT, SETTING(corpus), .help = "C: inputs to start from"},
    {"--update-corpus", NULL, "bugs", SWITCH, SETTING(bugs.update_corpus),
     .help = "C: keep new inputs in --corpus, which others may share"},
    {"--dict", "FILE", "bugs", LIST, SETTING(bugs.dictionaries),
     .help = "C: tokens for the fuzzer, in libFuzzer's format"},
    {"--no-fuzz", NULL, "bugs", SWITCH, SETTING(bugs.no_fuzz),
     .help = "search symbolically, with no fuzzing"},
    {"--compile-commands", "FILE", "worst bugs", TEXT, SETTING(language.c.compile_commands),
     .help = "C: take files and flags from a project's build"},
    {"--env", "NAME[=VALUE]", "worst bugs", LIST, SETTING(language.c.variables),
     .help = "C: set an environment variable; with no value it is an input"},
    {"--file", "PATH", "worst bugs", LIST, SETTING(language.c.files),
     .help = "C: a real file or folder to read; PATH[n] is an input"},
    {"-I", "DIR", "worst bugs", COMPILER_FLAG, SETTING(flags),
     .help = "C, Erlang: search DIR for headers"},
    {"-D", "NAME[=VALUE]", "worst bugs", COMPILER_FLAG, SETTING(flags),
     .help = "C, Erlang: define a macro"},
    {"-L", "DIR", "worst bugs", COMPILER_FLAG, SETTING(flags),
     .help = "C: search DIR for the driver's libraries"},
    {"-l", "NAME", "worst bugs", COMPILER_FLAG, SETTING(flags),
     .help = "C: link the --out driver with a library"},
    {"--module", "MODULE", "bugs", LIST, SETTING(language.beam.modules),
     .help = "BEAM: test each exported function that has a spec or a doctest"},
    {"--check-specs", NULL, "bugs", SWITCH, SETTING(language.beam.check_specs),
     .help = "BEAM: also report a result outside its spec"},
    {"--any-term", NULL, "bugs", SWITCH, SETTING(language.beam.any_term),
     .help = "BEAM: try ill-formed terms, and more than a seed's types"},
    {"--allow", "EXCEPTION", "bugs", LIST, SETTING(language.beam.allowed),
     .help = "BEAM: accept an intended exception, by struct or tag"},
    {"--allow-raises", NULL, "bugs", SWITCH, SETTING(language.beam.allow_raises),
     .help = "BEAM: accept all that your own code raises on purpose"},
    {"--stub", "M.F/A=[VALUES]", "worst bugs", LIST, SETTING(language.beam.stubs),
     .help = "BEAM: make a function return any of the values; or name a child to leave out"},
    {"--start", "APP", "worst bugs", LIST, SETTING(language.beam.started),
     .help = "BEAM: start an application, and those it needs, before the call"},
    {"--setup", "EXPRESSION", "worst bugs", LIST, SETTING(language.beam.setups),
     .help = "BEAM: run this before the call, in the calling process"},
    {"--reorderings", "N", "bugs", COUNT, SETTING(language.beam.reorderings), NULL, 1, 1000000,
     "BEAM: races to reverse in one schedule, with --check race (default: 3)"},
    {"--concrete", "M:F/A", "bugs", LIST, SETTING(language.beam.concrete),
     .help = "BEAM: run a function without tracking its inputs; * is a wildcard"},
    {"--code-path", "DIR", "worst bugs", LIST, SETTING(language.beam.code_path),
     .help = "BEAM: a folder of dependencies' .beam files"},
    {"--app-env", "FILE", "worst bugs", LIST, SETTING(language.beam.settings),
     .help = "BEAM: the application environment, as a sys.config"},
    {"--entry", "GLOB", "output", LIST, SETTING(output.php.entries),
     .help = "a page that can be requested (default: every file)"},
    {"--exclude", "GLOB", "output", LIST, SETTING(output.php.excludes),
     .help = "leave these files out"},
    {"--library", "DIR", "output", LIST, SETTING(output.php.libraries),
     .help = "run this code when it is reached, but do not count it"},
    {"--templates", "GLOB", "output", LIST, SETTING(output.php.templates),
     .help = "count these files as templates (default: those rendered, and their like)"},
    {"--define", "NAME=VALUE", "output", LIST, SETTING(output.php.defines),
     .help = "define a constant"},
    {"--ini", "NAME=VALUE", "output", LIST, SETTING(output.php.ini),
     .help = "set include_path, short_open_tag, register_globals..."},
    {"--prepend", "FILE", "output", TEXT, SETTING(output.php.prepend),
     .help = "run this file before each entry point"},
    {"--check", "CHECKS", "output", LIST, SETTING(checks),
     .help = "look for faults: xss, html or all"},
    {"--untrusted", "KINDS", "output", LIST, SETTING(output.untrusted),
     .help = "xss: also distrust database, session or files"},
    {"--source", "NAME", "output", LIST, SETTING(output.sources),
     .help = "xss: also distrust what this function returns"},
    {"--sanitizer", "NAME=CONTEXT", "output", LIST, SETTING(output.sanitizers),
     .help = "xss: what an undefined function makes safe"},
    {"--confirm", NULL, "output", SWITCH, SETTING(output.confirm),
     .help = "xss: run a copy with php-cgi to confirm findings"},
    {"--baseline", "FILE", "worst bugs output", TEXT, SETTING(baseline),
     .help = "report only what an earlier --json result lacks"},
    {"--fail-on", "WHAT", "worst bugs output report", FAIL_ON, FIELD(fail_on),
     .help = "gaps (default), or findings: lack of time is no failure"},
    {"--candidates", "WHICH", "output", TEXT, SETTING(output.candidates), "markup",
     .help = "the literals to count: markup or all"},
    {"--format", "FORMAT", "output", TEXT, SETTING(output.format), "summary",
     .help = "summary, annotated, xml or oak"},
    {"--match", "PAGE", "output", TEXT, SETTING(output.match),
     .help = "can it print this page, and which line wrote each part?"},
    {"--json", "FILE", NULL, TEXT, FIELD(json),
     .help = "write the result as JSON; - is standard output"},
    {"--html", "FILE", "worst bugs output report", TEXT, FIELD(html),
     .help = "write the result as one self-contained page"},
    {"--variants", NULL, "output", SWITCH, SETTING(output.variants),
     .help = "keep the models in the JSON, for a later --html"},
    {"--sarif", "FILE", "worst bugs output report", TEXT, FIELD(sarif),
     .help = "write the findings in SARIF 2.1.0"},
    {"--out", "DIR", "worst", TEXT, SETTING(out),
     .help = "write the input, and a driver that runs it"},
    {"--out", "DIR", "bugs", TEXT, SETTING(out), .help = "write a reproducer for each finding"},
    {"--emit-smt", "FILE", "worst", TEXT, SETTING(worst.smt),
     .help = "write the solved path condition in SMT-LIB 2"},
    {"--timeout", "SECONDS", "worst bugs output doctor", SECONDS, FIELD(timeout),
     SPELL(PW_DEFAULT_SECONDS), 0, PW_MOST_SECONDS, "stop then, and report what was found"},
    {"--memory", "MIB", "worst bugs output doctor", COUNT, FIELD(memory), SPELL(PW_DEFAULT_MIB),
     PW_LEAST_MIB, PW_MOST_MIB, "likewise, at this much memory"},
    {"--jobs", "N", "worst bugs output", COUNT, SETTING(jobs), NULL, 1, PW_MOST_JOBS,
     "the threads to search with (default: all cores)"},
    {"--shard", "K/N", "bugs output", SHARD, SETTING(shard),
     .help = "do only the K-th of N parts; `report` merges them"},
    {"--seed", "N", "worst bugs output", COUNT, SETTING(seed), "0", 0, UINT64_MAX,
     "for random choices"},
    {"--cross-check", NULL, "worst bugs", SWITCH, SETTING(cross_check),
     .help = "check every solver answer against Z3 (slow)"},
    {"--help", NULL, NULL, SWITCH, FIELD(help), .help = "show this text"},
};

static bool applies(const option *row, const char *command) {
  if (!row->commands) return true;
  for (const char *at = row->commands; *at; at += strspn(at, " ")) {
    size_t length = strcspn(at, " ");
    if (length == strlen(command) && strncmp(at, command, length) == 0) return true;
    at += length;
  }
  return false;
}

/* Reads 1000000, 1_000_000, 1,000,000 or 1e6. Returns 0, EINVAL or ERANGE. */
static int read_count(const char *text, uint64_t *count) {
  bool overflows = false;
  if (!isdigit((unsigned char)*text)) return EINVAL;
  for (*count = 0; isdigit((unsigned char)*text); text++) {
    overflows |= __builtin_mul_overflow(*count, 10, count);
    overflows |= __builtin_add_overflow(*count, *text - '0', count);
    if ((text[1] == '_' || text[1] == ',') && strspn(text + 2, "0123456789") == 3) text++;
  }
  if (tolower((unsigned char)*text) == 'e' && isdigit((unsigned char)text[1])) {
    char *end;
    for (unsigned long zeros = strtoul(text + 1, &end, 10); zeros && *count && !overflows; zeros--)
      overflows = __builtin_mul_overflow(*count, 10, count);
    text = end;
  }
  return *text ? EINVAL : overflows ? ERANGE : 0;
}

static bool store_count(const option *row, const char *value, uint64_t *count, pw_error *error) {
  int fault = read_count(value, count);
  if (fault == EINVAL || (!fault && *count < row->least))
    return pw_error_set(error, "%s takes a whole number of at least %" PRIu64 ", not '%s'",
                        row->name, row->least, value);
  if (fault || *count > row->most)
    return pw_error_set(error, "%s %s is past the limit of %" PRIu64, row->name, value, row->most);
  return true;
}

/* size: (NAME '=')? count */
static bool store_size(const option *row, const char *value, pw_settings *settings, pw_arena *arena,
                       pw_error *error) {
  if (!strncmp(value, "n=", strlen("n="))) value += strlen("n=");
  const char *equals = strchr(value, '=');
  if (!equals) return store_count(row, value, &settings->size, error);
  option named = {.name = row->name, .most = row->most};
  uint64_t count;
  if (!store_count(&named, equals + 1, &count, error)) return false;
  PW_PUSH(settings->sizes,
          pw_arena_format(arena, "%.*s=%" PRIu64, (int)(equals - value), value, count));
  return true;
}

static bool store_seconds(const option *row, const char *value, double *seconds, pw_error *error) {
  char *end;
  *seconds = strtod(value, &end);
  if ((*end && strcmp(end, "s") != 0) || !(*seconds > (double)row->least))
    return pw_error_set(error, "%s takes a number of seconds above %" PRIu64 ", not '%s'",
                        row->name, row->least, value);
  if (*seconds > (double)row->most)
    return pw_error_set(error, "%s %s is past the limit of %" PRIu64 " seconds", row->name, value,
                        row->most);
  return true;
}

static bool store_shard(const char *value, pw_cli_options *options, pw_error *error) {
  char *end;
  unsigned long part = isdigit((unsigned char)*value) ? strtoul(value, &end, 10) : 0;
  bool has_count = part && *end == '/' && isdigit((unsigned char)end[1]);
  unsigned long count = has_count ? strtoul(end + 1, &end, 10) : 0;
  if (!has_count || *end || part > count)
    return pw_error_set(error, "--shard takes K/N with K from 1 to N, such as 2/4; not '%s'",
                        value);
  if (count > PW_MOST_SHARDS)
    return pw_error_set(error, "--shard %s is past the limit of %d parts", value, PW_MOST_SHARDS);
  options->settings.shard = value;
  options->settings.shard_index = options->settings.output.php.shard = part - 1;
  options->settings.shard_count = options->settings.output.php.shard_count = count;
  return true;
}

static bool store(const option *row, const char *value, pw_cli_options *options, pw_error *error) {
  void *field = (char *)options + row->field;
  switch (row->kind) {
  case SWITCH: *(bool *)field = true; break;
  case FAIL_ON:
    if (strcmp(value, "findings") != 0 && strcmp(value, "gaps") != 0)
      return pw_error_set(error, "%s takes gaps or findings, not '%s'", row->name, value);
    /* fall through */
  case TEXT: *(const char **)field = value; break;
  case COUNT: return store_count(row, value, field, error);
  case SIZE: return store_size(row, value, &options->settings, &options->arena, error);
  case SECONDS: return store_seconds(row, value, field, error);
  case SHARD: return store_shard(value, options, error);
  case LIST: PW_PUSH(*(pw_strings *)field, value); break;
  case COMPILER_FLAG:
    PW_PUSH(*(pw_strings *)field, pw_arena_format(&options->arena, "%s%s", row->name, value));
    break;
  }
  return true;
}

/* The row for the argument, preferring one that applies to the command; or NULL. `value` is what is
 * joined to the name, or NULL. */
static const option *find_option(const char *command, const char *argument, const char **value) {
  const option *found = NULL;
  if (strcmp(argument, "-h") == 0) argument = "--help";
  for (size_t i = 0; i < PW_COUNT(table); i++) {
    size_t length = strlen(table[i].name);
    if (strncmp(argument, table[i].name, length) != 0) continue;
    const char *rest = argument + length;
    bool is_flag = table[i].kind == COMPILER_FLAG;
    if (*rest && *rest != '=' && !is_flag) continue;
    *value = !*rest ? NULL : is_flag ? rest : rest + 1;
    found = &table[i];
    if (applies(found, command)) break;
  }
  return found;
}

static bool refuse_unknown(const char *command, const char *argument, pw_error *error) {
  const char *names[PW_COUNT(table)];
  size_t count = 0;
  for (size_t i = 0; i < PW_COUNT(table); i++)
    if (applies(&table[i], command) && table[i].kind != COMPILER_FLAG)
      names[count++] = table[i].name + strlen("--");
  char *name = pw_memory_copy(argument, strcspn(argument, "="));
  const char *meant = pw_text_suggest(name + strspn(name, "-"), names, count);
  if (meant)
    pw_error_set(error, "unknown option %s; did you mean --%s?", name, meant);
  else
    pw_error_set(error, "unknown option %s; see `pathwise %s --help`", name, command);
  free(name);
  return false;
}

/* Reads the option at `*next`, and leaves `*next` on its last argument. */
static bool read_option(const char *command, char *const **next, pw_cli_options *options,
                        pw_error *error) {
  const char *value;
  const option *row = find_option(command, **next, &value);
  if (!row) return refuse_unknown(command, **next, error);
  if (!applies(row, command))
    return pw_error_set(error, "%s is not an option of `pathwise %s`", row->name, command);
  if (row->kind == SWITCH)
    return value ? pw_error_set(error, "%s takes no value", row->name)
                 : store(row, NULL, options, error);
  const char *following = (*next)[1];
  if (!value && following && strncmp(following, "--", 2) != 0) value = *++*next;
  if (!value || !*value)
    return pw_error_set(error, "%s needs a value: %s %s", row->name, row->name, row->value_name);
  return store(row, value, options, error);
}

bool pw_options_parse(const char *command, char *const *arguments, pw_cli_options *options,
                      pw_error *error) {
  *options = (pw_cli_options){0};
  for (size_t i = 0; i < PW_COUNT(table); i++)
    if (table[i].initial && applies(&table[i], command) &&
        !store(&table[i], table[i].initial, options, error))
      return false;
  bool only_files = false;
  for (char *const *next = arguments; *next && !options->help; next++) {
    if (only_files || (*next)[0] != '-' || !(*next)[1])
      PW_PUSH(options->settings.files, *next);
    else if (strcmp(*next, "--") == 0)
      only_files = true;
    else if (!read_option(command, &next, options, error))
      return false;
  }
  options->settings.timeout = options->timeout;
  options->settings.budget = pw_budget_start(options->timeout, (size_t)options->memory << 20);
  options->settings.budget.interrupted = pw_own_process_interrupted();
  /* The HTML report shows the models. */
  options->settings.output.variants |= options->html != NULL;
  return true;
}

void pw_options_free(pw_cli_options *options) {
  PW_RELEASE(options->settings.files);
  PW_RELEASE(options->settings.sizes);
  for (const option *row = table; row < table + PW_COUNT(table); row++)
    if (row->kind == LIST || row->kind == COMPILER_FLAG)
      PW_RELEASE(*(pw_strings *)((char *)options + row->field));
  pw_arena_free(&options->arena);
}

void pw_options_describe(const char *command, pw_text *help) {
  const int column = 24;
  for (const option *row = table; row < table + PW_COUNT(table); row++) {
    if (!applies(row, command)) continue;
    pw_text_format(help, "  %s %-*s %s", row->name, column - (int)strlen(row->name),
                   row->value_name ? row->value_name : "", row->help);
    if (row->initial) pw_text_format(help, " (default %s)", row->initial);
    pw_text_add(help, "\n");
  }
}
