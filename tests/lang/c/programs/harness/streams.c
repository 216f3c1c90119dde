/* Folds all that getopt and the readers of standard input return into one number, which must be
 * the system's. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static unsigned long digest;

static void see(long value) { digest = digest * 1000003 + (unsigned long)value; }

static void see_text(const char *text) {
  see(text != NULL);
  while (text && *text) see(*text++);
}

static void see_options(unsigned choice) {
  static char *const pool[] = {"-a", "-ab", "-b", "x", "--", "-", "-cz", "-q"};
  static const char *const modes[] = {"ab:c::", ":ab:c", "+ab:", "-ab:"};
  char *words[] = {"p", pool[choice % 8], pool[choice / 8 % 8], pool[choice / 64 % 8], NULL};
  optind = opterr = 0;
  for (int letter; (letter = getopt(4, words, modes[choice / 512])) != -1;) {
    see(letter);
    see(optind);
    see_text(optarg);
    if (letter == '?' || letter == ':') see(optopt);
  }
  see(optind);
  for (int i = 0; i < 4; i++) see_text(words[i]);
}

static void see_input(void) {
  char word[8] = "", *line = NULL;
  size_t room = 0;
  int number = 0;
  see_text(fgets(word, 3, stdin));
  see(getline(&line, &room, stdin));
  see_text(line);
  see(ungetc('7', stdin));
  see(scanf("%d,%3s x", &number, word));
  see(number);
  see_text(word);
  see(getchar());
  see((long)fread(word, 2, 1, stdin));
  see(feof(stdin) != 0);
  see(scanf("%d", &number));
  see(feof(stdin) != 0);
  see(getchar());
  see_text(fgets(word, 3, stdin));
  free(line);
}

int main(void) {
  for (unsigned choice = 0; choice < 2048; choice++) see_options(choice);
  see_input();
#ifdef EXPECTED
  assert(digest == EXPECTED);
#else
  printf("-DEXPECTED=%luUL", digest);
#endif
  return 0;
}
