#include "library/analysis/corpus_option.h"

#include <libgen.h>
#include <string.h>
#include <sys/stat.h>

/* Folders that do not exist are the same if their names and their parents are. */
static bool is_same_folder(const char *left, const char *right) {
  struct stat first, second;
  bool has_first = stat(left, &first) == 0, has_second = stat(right, &second) == 0;
  if (has_first || has_second)
    return has_first && has_second && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
  pw_arena arena = {0};
  const char *paths[] = {left, right}, *names[2], *parents[2];
  for (size_t i = 0; i < 2; i++) {
    names[i] = pw_arena_format(&arena, "%s", basename(pw_arena_format(&arena, "%s", paths[i])));
    parents[i] = pw_arena_format(&arena, "%s", dirname(pw_arena_format(&arena, "%s", paths[i])));
  }
  bool is_same = !strcmp(names[0], names[1]) && strcmp(parents[0], left) != 0 &&
                 is_same_folder(parents[0], parents[1]);
  pw_arena_free(&arena);
  return is_same;
}

bool pw_corpus_option_is_in_out(const pw_settings *settings) {
  if (!settings->corpus || !settings->out) return false;
  pw_text written = {0};
  pw_text_format(&written, "%s/corpus", settings->out);
  bool is_same = is_same_folder(settings->corpus, written.bytes);
  pw_text_free(&written);
  return is_same;
}

bool pw_corpus_option_is_updated(const pw_settings *settings) {
  return settings->bugs.update_corpus || pw_corpus_option_is_in_out(settings);
}
