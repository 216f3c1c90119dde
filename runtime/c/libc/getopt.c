/* getopt and its longer forms, as glibc has them: options may follow operands, which end up last.
 * They print nothing. */
#include "libc.h"

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

struct option {
  const char *name;
  int argument, *flag, value;
};

enum { NO_VALUE, NEEDS_VALUE };
enum { USUAL, LONG_ONLY, IN_ORDER };

static char *rest;   /* of a word with several letters */
static int operands; /* how many have been passed over; they lie just before `optind` */

static bool is_option(const char *word) { return word[0] == '-' && word[1]; }

/* Moves past a word, keeping the operands together after it. */
static char *take_word(char **words) {
  char *word = words[optind];
  for (int i = 0; i < operands; i++) words[optind - i] = words[optind - i - 1];
  words[optind++ - operands] = word;
  return word;
}

static int finish(void) {
  optind -= operands;
  operands = 0;
  return EOF;
}

static int read_letter(int count, char **words, const char *letters) {
  char letter = *rest++;
  const char *known = letter == ':' || letter == ';' ? NULL : strchr(letters, letter);
  bool takes_value = known && known[1] == ':';
  if (takes_value && *rest) optarg = rest;
  if (takes_value || !*rest) {
    rest = NULL;
    take_word(words);
  }
  bool lacks_value = takes_value && !optarg && known[2] != ':';
  if (lacks_value && optind < count) optarg = take_word(words);
  if (known && (optarg || !lacks_value)) return letter;
  optopt = (int)letter;
  return known && *letters == ':' ? ':' : '?';
}

/* The option of that name, or the only one that it abbreviates; or NULL. */
static const struct option *find_option(const struct option *options, const char *name, size_t size,
                                        bool is_long_only) {
  const struct option *found = NULL;
  bool is_ambiguous = false;
  for (const struct option *at = options; at->name; at++) {
    if (strncmp(at->name, name, size) != 0) continue;
    if (!at->name[size]) return at;
    is_ambiguous |= found && is_long_only;
    if (!found) found = at;
    is_ambiguous |=
        at->argument != found->argument || at->flag != found->flag || at->value != found->value;
  }
  return is_ambiguous ? NULL : found;
}

static char *end_of_name(char *name) {
  while (*name && *name != '=') name++;
  return name;
}

/* For getopt_long_only: whether a word with one hyphen is a name, and not letters. */
static bool is_name(char *word, const char *letters, const struct option *options) {
  if (!strchr(letters, *word)) return true;
  for (const struct option *at = options; word[1] && at->name; at++)
    if (!strncmp(at->name, word, (size_t)(end_of_name(word) - word))) return true;
  return false;
}

static int read_name(int count, char **words, const char *letters, const struct option *options,
                     int *index, bool is_long_only) {
  char *name = take_word(words) + 1;
  if (*name == '-') name++;
  char *end = end_of_name(name);
  const struct option *option = find_option(options, name, (size_t)(end - name), is_long_only);
  if (!option || (*end && option->argument == NO_VALUE)) {
    optopt = option ? option->value : 0;
    return '?';
  }
  if (*end) {
    optarg = end + 1;
  } else if (option->argument == NEEDS_VALUE && optind < count) {
    optarg = take_word(words);
  } else if (option->argument == NEEDS_VALUE) {
    optopt = option->value;
    return *letters == ':' ? ':' : '?';
  }
  if (index) *index = (int)(option - options);
  if (option->flag) *option->flag = option->value;
  return option->flag ? 0 : option->value;
}

static int next_option(int count, char *const *arguments, const char *letters,
                       const struct option *options, int *index, int style) {
  char **words = (char **)arguments, mode = *letters;
  letters += mode == '+' || mode == '-';
  optarg = NULL;
  if (!optind) {
    optind = 1;
    operands = 0;
    rest = NULL;
  }
  if (rest) return read_letter(count, words, letters);
  for (; optind < count && !is_option(words[optind]); optind++, operands++) {
    if (mode == '+' || (mode != '-' && (style == IN_ORDER || getenv("POSIXLY_CORRECT"))))
      return EOF;
    if (mode != '-') continue;
    optarg = take_word(words);
    return 1;
  }
  if (optind >= count) return finish();
  if (words[optind][1] == '-' && !words[optind][2]) {
    take_word(words);
    return finish();
  }
  if (options && (words[optind][1] == '-' ||
                  (style == LONG_ONLY && is_name(words[optind] + 1, letters, options))))
    return read_name(count, words, letters, options, index, style == LONG_ONLY);
  rest = words[optind] + 1;
  return read_letter(count, words, letters);
}

int getopt(int count, char *const *arguments, const char *letters) {
  return next_option(count, arguments, letters, NULL, NULL, USUAL);
}

/* What getopt is in strict POSIX. */
int __posix_getopt(int count, char *const *arguments, const char *letters) {
  return next_option(count, arguments, letters, NULL, NULL, IN_ORDER);
}

int getopt_long(int count, char *const *arguments, const char *letters,
                const struct option *options, int *index) {
  return next_option(count, arguments, letters, options, index, USUAL);
}

int getopt_long_only(int count, char *const *arguments, const char *letters,
                     const struct option *options, int *index) {
  return next_option(count, arguments, letters, options, index, LONG_ONLY);
}
