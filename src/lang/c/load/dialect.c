#include "lang/c/load/dialect.h"

#include "base/os/files.h"

#include <fnmatch.h>
#include <string.h>

static const char *const only_c[] = {"-std=c[0-9]*", "-std=gnu[0-9]*", "-std=iso9899:*",
                                     "-f*gnu89-inline", NULL};
static const char *const only_cxx[] = {"-std=*++*",
                                       "-f*exceptions",
                                       "-f*rtti",
                                       "-f*sized-deallocation",
                                       "-f*aligned-new",
                                       "-f*char8_t",
                                       "-f*operator-names",
                                       "-f*elide-constructors",
                                       "-f*access-control",
                                       "-ftemplate-depth=*",
                                       "-fconstexpr-depth=*",
                                       NULL};

/* libstdc++'s headers all start with this one. Its containers are not to tell delete their sizes,
 * which are right, and which only the solver could check. */
static const char configuration[] = "#include_next <bits/c++config.h>\n"
                                    "#undef _GLIBCXX_EXTERN_TEMPLATE\n"
                                    "#define _GLIBCXX_EXTERN_TEMPLATE 0\n"
                                    "#undef __cpp_sized_deallocation\n";

static bool matches(const char *word, const char *const *patterns) {
  while (*patterns && fnmatch(*patterns, word, 0) != 0) patterns++;
  return *patterns != NULL;
}

bool pw_c_is_cxx(const char *path) {
  return matches(path,
                 (const char *[]){"*.[cC][cC]", "*.[cC][pP][pP]", "*.[cC][xX][xX]", "*.c++", NULL});
}

bool pw_c_is_source(const char *path) { return pw_text_ends_with(path, ".c") || pw_c_is_cxx(path); }

static void remove_matches(pw_c_words *words, const char *const *patterns) {
  size_t count = 0;
  for (size_t i = 0; i < words->count; i++)
    if (!matches(words->items[i], patterns)) words->items[count++] = words->items[i];
  words->count = count;
}

void pw_c_fit_flags(const char *path, pw_c_flags *flags) {
  remove_matches(&flags->kept, pw_c_is_cxx(path) ? only_c : only_cxx);
  if (pw_c_is_cxx(path)) remove_matches(&flags->dropped, (const char *[]){"-xc++", NULL});
}

void pw_c_add_dialect(const char *path, const char *folder, pw_c_words *words) {
  /* The defaults are those of g++, which an older clang lacks. */
  if (pw_c_is_cxx(path))
    pw_c_words_add(words, (const char *[]){"-x", "c++", "-std=gnu++17", "-fsized-deallocation",
                                           "-isystem", folder, NULL});
  else
    pw_c_words_add(words, (const char *[]){"-x", "c", NULL});
}

bool pw_c_write_cxx_headers(const char *folder, pw_error *error) {
  pw_text path = {0};
  pw_text_format(&path, "%s/bits", folder);
  bool ok = pw_files_make_folder(path.bytes, error);
  pw_text_add(&path, "/c++config.h");
  ok = ok && pw_files_write(path.bytes, configuration, sizeof configuration - 1, error);
  pw_text_free(&path);
  return ok;
}
