#include "cli/languages.h"

#include "base/text.h"
#include "lang/c/target.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const pw_language languages[] = {
    {.name = "C",
     .extensions = (const char *const[]){".c", ".bc", ".ll", NULL},
#ifdef PW_HAS_C
     .open = pw_c_open,
#endif
     .needs = "LLVM and clang (on Debian or Ubuntu: sudo apt-get install clang llvm-dev)",
     .probe_source = "#include <stdlib.h>\nint probe(int x) { return abs(x); }\n",
     .probe_call = "probe(int x)"},
};

const pw_language *pw_languages_at(size_t index) {
  return index < PW_COUNT(languages) ? &languages[index] : NULL;
}

bool pw_languages_is_built(const pw_language *language, pw_error *error) {
  return language->open ||
         pw_error_set(error, "this pathwise was built without %s: install %s, then build it again",
                      language->name, language->needs);
}

static const pw_language *language_of(const char *file) {
  const char *dot = strrchr(file, '.');
  for (size_t i = 0; dot && i < PW_COUNT(languages); i++)
    for (const char *const *extension = languages[i].extensions; *extension; extension++)
      if (strcasecmp(dot, *extension) == 0) return &languages[i];
  return NULL;
}

static bool refuse_unknown(const char *file, const char *what, pw_error *error) {
  pw_text known = {0};
  for (size_t i = 0; i < PW_COUNT(languages); i++)
    for (const char *const *extension = languages[i].extensions; *extension; extension++)
      pw_text_format(&known, " %s", *extension);
  pw_error_set(error, "%s: %s; give files that end in one of%s", file, what, known.bytes);
  pw_text_free(&known);
  return false;
}

static bool check_file(const char *file, const char *first, pw_error *error) {
  struct stat status;
  if (stat(file, &status) != 0 || access(file, R_OK) != 0)
    return pw_error_set(error, "%s: cannot read: %s", file, strerror(errno));
  if (S_ISDIR(status.st_mode)) return refuse_unknown(file, "this is a folder", error);
  const pw_language *language = language_of(file);
  if (!language) return refuse_unknown(file, "not in a language that pathwise reads", error);
  return language == language_of(first) ||
         pw_error_set(error, "%s: in %s, but %s is not; give files of one language", file,
                      language->name, first);
}

const pw_language *pw_languages_choose(const char *const *files, size_t count, pw_error *error) {
  for (size_t i = 0; i < count; i++)
    if (!check_file(files[i], files[0], error)) return NULL;
  const pw_language *language = language_of(files[0]);
  return pw_languages_is_built(language, error) ? language : NULL;
}
