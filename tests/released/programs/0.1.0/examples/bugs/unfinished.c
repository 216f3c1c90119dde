int elsewhere(int);

/* One path calls a function that no file defines. */
int forward(int x) { return x == 7 ? elsewhere(x) : 0; }

/* There are too many paths to run. */
int count_lines(const char *text, int size) {
  int lines = 0;
  for (int i = 0; i < size; i++)
    if (text[i] == '\n') lines++;
  return lines;
}
