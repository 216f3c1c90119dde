#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  char line[3], byte;
  int number;
  if (read(0, &byte, 1) != 1 || byte != '#' || getchar() != '!' || read(0, &byte, 1)) return 0;
  if (!fgets(line, sizeof line, stdin) || line[0] != '\n') return 0;
  if (fread(&byte, 1, 1, stdin) != 1 || ungetc(byte, stdin) != '4') return 0;
  if (scanf("%d", &number) == 1 && number == 42 && getchar() == ';' && getchar() == EOF) abort();
  return 0;
}
