/* The time until the search starts on a generated project, with an empty cache and with a full one.
 */
#include "measure.h"

#include "base/os/files.h"

#include <stdlib.h>

enum { FUNCTIONS_PER_FILE = 25, PATIENCE_SECONDS = 600 };

static void write_or_exit(const char *path, pw_text *text) {
  pw_error error;
  if (!pw_files_write(path, text->bytes, text->size, &error)) {
    fprintf(stderr, "%s\n", error.message);
    exit(1);
  }
  pw_text_clear(text);
}

/* A file has 300 lines, and calls the two files that follow it in a binary tree of those reached.
 */
static void write_source(unsigned file, unsigned reached, pw_text *text) {
  pw_text_add(text, "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
                    "struct record { char name[16]; unsigned total; };\n"
                    "static unsigned step0(struct record *record) { return record->total; }\n");
  for (unsigned i = 1; i <= FUNCTIONS_PER_FILE; i++)
    pw_text_format(text,
                   "static unsigned step%u(struct record *record) {\n  size_t i;\n"
                   "  for (i = 0; i < strlen(record->name); i++) {\n"
                   "    if (record->name[i] == %u)\n      record->total += %u;\n    else\n"
                   "      record->total ^= record->total << 3;\n  }\n"
                   "  if (!record->name[0]) puts(\"empty\");\n  return step%u(record);\n}\n\n",
                   i, 'a' + i, file, i - 1);
  pw_text_format(text, "unsigned part%u(unsigned x) {\n  struct record record = {\"ab\", x};\n",
                 file);
  for (unsigned child = 2 * file + 1; child <= 2 * file + 2 && child < reached; child++)
    pw_text_format(text, "  unsigned part%u(unsigned);\n  x += part%u(x);\n", child, child);
  pw_text_format(text, "  return x + step%d(&record);\n}\n", FUNCTIONS_PER_FILE);
}

static void write_project(pw_arena *arena, const char *folder, unsigned files, unsigned reached) {
  pw_text text = {0}, commands = {0};
  for (unsigned file = 0; file < files; file++) {
    write_source(file, reached, &text);
    write_or_exit(pw_arena_format(arena, "%s/part%u.c", folder, file), &text);
    pw_text_format(&commands, "%s{\"file\": \"part%u.c\", \"command\": \"cc\"}", file ? "," : "[",
                   file);
  }
  pw_text_add(&commands, "]");
  write_or_exit(pw_arena_format(arena, "%s/compile_commands.json", folder), &commands);
  pw_text_free(&text);
  pw_text_free(&commands);
}

static void time_project(unsigned files, unsigned reached) {
  pw_error error;
  pw_arena arena = {0};
  char *folder = pw_files_make_temporary(&error);
  if (!folder) exit(1);
  write_project(&arena, folder, files, reached);
  setenv("PATHWISE_CACHE", pw_arena_format(&arena, "%s/cache", folder), 1);
  const char *limit = pw_arena_format(&arena, "--timeout=%d", PATIENCE_SECONDS);
  printf("%6u %8u", files, reached);
  for (int run = 0; run < 2; run++) {
    measurement taken =
        measure((const char *[]){PW_BINARY, "bugs", "--compile-commands", folder, "--call",
                                 "part0(1)", "--jobs", "1", limit, "--json", "-", NULL},
                NULL, PATIENCE_SECONDS);
    taken.result = json_loads(pw_text_string(&taken.completion.output), 0, NULL);
    if (taken.completion.status != 0) printf(" failed:");
    printf(" %10.2f %8.2f", measured_stage(&taken, "compile"), taken.cpu_seconds);
    measurement_free(&taken);
  }
  printf("\n");
  pw_files_remove_tree(folder);
  free(folder);
  pw_arena_free(&arena);
}

int main(void) {
  printf("Seconds until the search starts, and of CPU for the whole run, on one core\n"
         "%6s %8s %10s %8s %10s %8s\n",
         "files", "reached", "first run", "CPU", "second run", "CPU");
  time_project(100, 100);
  time_project(1000, 50);
  time_project(1000, 1000);
  return 0;
}
