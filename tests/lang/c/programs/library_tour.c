/* Goes through much of the libc and every way of allocating and copying, steered by its input. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record {
  int key;
  char text[45];
};

static int compare(const void *left, const void *right) {
  return strcmp(((const struct record *)left)->text, ((const struct record *)right)->text);
}

static int read_back(struct record record) {
  int key = 0;
  double half = 0;
  char word[8];
  if (sscanf(record.text, "%d %lf %7[a-z]", &key, &half, word) != 3 || key != record.key) abort();
  for (char *token = strtok(record.text, " "); token; token = strtok(NULL, " "))
    if (isdigit((unsigned char)*token)) key ^= (int)strtol(token, NULL, 10);
  return half == record.key / 2.0 ? key : -1;
}

void tour(const short *keys, int n) {
  void *(*copy)(void *, const void *, size_t) = memcpy;
  struct record *records = NULL;
  for (int i = 0; i < n; i++) {
    struct record record = {keys[i], {0}};
    snprintf(record.text, sizeof record.text, "%d %.1f %s", keys[i], keys[i] / 2.0,
             rand() % 2 ? "odd" : "even");
    records = realloc(records, (size_t)(i + 1) * sizeof record);
    copy(&records[i], &record, sizeof record);
  }
  qsort(records, (size_t)n, sizeof *records, compare);
  for (int i = 0; i < n; i++) {
    if (!bsearch(&records[i], records, (size_t)n, sizeof *records, compare)) abort();
    char *text = strdup(records[i].text), *zeroes = calloc(3, strlen(text));
    printf("%5d %s %g\n", read_back(records[i]), text, sqrt(abs(keys[i])));
    memmove(text, text + 1, strlen(text));
    memset(zeroes, 1, strlen(text));
    free(text);
    free(realloc(zeroes, 1));
  }
  free(aligned_alloc(64, 128));
  free(records);
  if (errno || fprintf(stderr, "%#x", 255) != 4) abort();
  if (n % 2) exit(3);
}
