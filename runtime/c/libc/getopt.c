/* getopt, as glibc has it: options may follow operands, which end up last. It prints nothing. */
#include "libc.h"

char *optarg;
int optind = 1, opterr = 1, optopt = '?';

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

int getopt(int count, char *const *arguments, const char *letters) {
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
  rest = words[optind] + 1;
  return read_letter(count, words, letters);
}
