/* getopt and getopt_long, as glibc has them: options may follow operands, which end up last. They
 * print nothing. */
#include "libc.h"

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

struct option {
  const char *name;
  int argument, *flag, value;
};

enum { NO_VALUE, NEEDS_VALUE };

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
static const struct option *find_option(const struct option *options, const char *name,
                                        size_t size) {
  const struct option *found = NULL;
  bool is_ambiguous = false;
  for (const struct option *at = options; at->name; at++) {
    if (strncmp(at->name, name, size) != 0) continue;
    if (!at->name[size]) return at;
    if (!found) found = at;
    is_ambiguous |=
        at->argument != found->argument || at->flag != found->flag || at->value != found->value;
  }
  return is_ambiguous ? NULL : found;
}

static int read_name(int count, char **words, const char *letters, const struct option *options,
                     int *index) {
  char *name = take_word(words) + 2, *end = name;
  while (*end && *end != '=') end++;
  const struct option *option = find_option(options, name, (size_t)(end - name));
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
                       const struct option *options, int *index) {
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
    if (mode == '+') return EOF;
    if (mode != '-') continue;
    optarg = take_word(words);
    return 1;
  }
  if (optind >= count) return finish();
  if (words[optind][1] == '-' && !words[optind][2]) {
    take_word(words);
    return finish();
  }
  if (options && words[optind][1] == '-') return read_name(count, words, letters, options, index);
  rest = words[optind] + 1;
  return read_letter(count, words, letters);
}

int getopt(int count, char *const *arguments, const char *letters) {
  return next_option(count, arguments, letters, NULL, NULL);
}

int getopt_long(int count, char *const *arguments, const char *letters,
                const struct option *options, int *index) {
  return next_option(count, arguments, letters, options, index);
}
