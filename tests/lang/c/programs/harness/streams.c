/* Folds all that getopt and the readers of standard input return into one number, which must be
 * the system's. */
#include <assert.h>
#include <getopt.h>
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

static void see_long_options(unsigned choice) {
  static char *const pool[] = {"--all", "--al", "--all=1", "--width", "--w=3", "--co", "x", "-a"};
  int flag = 0, index = -1;
  struct option options[] = {{"all", no_argument, &flag, 5},
                             {"allow", no_argument, NULL, 'l'},
                             {"width", required_argument, NULL, 'w'},
                             {"colour", optional_argument, NULL, 'c'},
                             {0}};
  char *words[] = {"p", pool[choice % 8], pool[choice / 8 % 8], pool[choice / 64 % 8], NULL};
  optind = 0;
  for (int letter; (letter = getopt_long(4, words, ":a" + choice / 512, options, &index)) != -1;) {
    see(letter * 1000 + optind * 100 + index * 10 + flag);
    see_text(optarg);
    if (letter == '?' || letter == ':') see(optopt);
  }
  for (int i = optind; i < 4; i++) see_text(words[i]);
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
  for (unsigned choice = 0; choice < 1024; choice++) see_long_options(choice);
  see_input();
#ifdef EXPECTED
  assert(digest == EXPECTED);
#else
  printf("-DEXPECTED=%luUL", digest);
#endif
  return 0;
}
