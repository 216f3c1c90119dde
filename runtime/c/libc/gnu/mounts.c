/* mntent.h: reading a table of file systems, such as /etc/fstab. */
#include "../stdio/stream.h"

stream *fopen(const char *path, const char *mode);
int fclose(stream *closed);
char *strtok_r(char *text, const char *separators, char **rest);
int atoi(const char *text);

typedef struct mount {
  char *texts[4]; /* the device, the folder, the type and the options */
  int numbers[2];
} mount;

stream *setmntent(const char *path, const char *mode) { return fopen(path, mode); }

int endmntent(stream *table) {
  if (table) fclose(table);
  return 1;
}

/* A space, a tab, a new line and a backslash are written in octal. */
static char *unescape(char *text) {
  static const char escapes[][sizeof "\\040 "] = {"\\040 ", "\\011\t", "\\012\n", "\\134\\"};
  char *to = text;
  for (const char *from = text; (*to = *from); to++, from++)
    for (size_t i = 0; *from == '\\' && i < COUNT(escapes); i++) {
      if (strncmp(from, escapes[i], 4) != 0) continue;
      *to = escapes[i][4];
      from += 3;
    }
  return text;
}

mount *getmntent_r(stream *table, mount *entry, char *line, int room) {
  static const char spaces[] = " \t\n";
  char *word, *rest;
  do
    if (!fgets(line, room, table)) return NULL;
  while (!(word = strtok_r(line, spaces, &rest)) || *word == '#');
  for (size_t i = 0; i < COUNT(entry->texts); i++, word = strtok_r(NULL, spaces, &rest))
    entry->texts[i] = word ? unescape(word) : "";
  for (size_t i = 0; i < COUNT(entry->numbers); i++, word = strtok_r(NULL, spaces, &rest))
    entry->numbers[i] = word ? atoi(word) : 0;
  return entry;
}

mount *getmntent(stream *table) {
  static mount entry;
  static char line[PATH_ROOM];
  return getmntent_r(table, &entry, line, sizeof line);
}

char *hasmntopt(const mount *entry, const char *option) {
  size_t size = strlen(option);
  for (char *at = entry->texts[3]; at; at = strchr(at, ',')) {
    at += *at == ',';
    if (!strncmp(at, option, size) && strchr(",=", at[size])) return at;
  }
  return NULL;
}
