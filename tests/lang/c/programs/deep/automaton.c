/* No branch depends on the input: only the place in the table does. */
#include <stdlib.h>

static unsigned char next[16][256];

void run(const unsigned char *text) {
  static const char word[] = "HELO MAIL RCPT.";
  for (int i = 0; word[i]; i++) next[i][(int)word[i]] = i + 1;
  int state = 0;
  for (int i = 0; i < 24; i++)
    if ((state = next[state][text[i]]) == 15) abort();
}
