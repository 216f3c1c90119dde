#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void two_files(const char *first, FILE *second, int unread) {
  struct stat status;
  int descriptor = open(first, O_RDONLY);
  if (fstat(descriptor, &status) || status.st_size != 5) return;
  char *bytes = mmap(NULL, 5, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (bytes[4] == 'c' && !fseek(second, -1, SEEK_END) && getc(second) == '!') abort();
}

static FILE *open_input(const char *name) { return fopen(name, "r"); }

int count_digits(const char *path) {
  FILE *file = open_input(path);
  int count = 0;
  for (int c; file && (c = getc(file)) != EOF;)
    if (c >= '0' && c <= '9') count++;
  return count;
}

int main(int count, char **arguments) { return count > 1 && 1 / (count_digits(arguments[1]) - 2); }

void copy(const char *name, FILE *in, FILE *more, FILE *dest) {
  char own[8];
  if (strlen(name) < sizeof own && fopen(strcpy(own, name), "r")) fputc(getc(in) + getc(more), dest);
}

static void expect(const char *path, const char *text) {
  char line[16] = "";
  FILE *file = fopen(path, "r");
  assert(text ? fgets(line, sizeof line, file) && !strcmp(line, text) : !file);
}

/* Each change is seen by the program, and by nobody else. */
void change_all(const char *named, const char *absolute, int fails) {
  expect(named, "named"), expect("data/in/deep", "deep"), expect("hidden", NULL);
  FILE *file = fopen(named, "r+");
  fputs("N", file), fclose(file), expect(named, "Named");
  assert(!rename("data/in/deep", "moved") && !rmdir("data/in") && !chmod(named, 0400));
  assert(!truncate("moved", 1) && !mkdir("made", 0777) && !symlink("moved", "link"));
  expect("link", "d");
  assert(!unlink(named) && creat("hidden", 0666) >= 0 && unlink(absolute));
  if (fails) abort();
}

void keep_open(FILE *file, int number) {
  FILE *other = tmpfile(), *nowhere = fopen("/dev/null", "w");
  fputc(getc(file), other), rewind(other), getc(other);
  mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  printf("%d", number), fprintf(nowhere, "%d", number), dprintf(2, "%d", number);
}

long read_all(int descriptor) {
  static char block[65536];
  long total = 0;
  for (long size; (size = read(descriptor, block, sizeof block)) > 0;) total += size;
  return total;
}
