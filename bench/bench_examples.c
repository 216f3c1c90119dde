/* `pathwise worst` on each example, with the command that its header comment gives. */
#include "base/os/files.h"
#include "measure.h"

#include <glob.h>
#include <string.h>

static void show_example(const char *path) {
  pw_text source = {0};
  pw_error error;
  char call[200], size[20];
  const char *stated =
      pw_files_read(path, SIZE_MAX, &source, &error) ? strstr(source.bytes, "--call '") : NULL;
  if (stated && strstr(source.bytes, "pathwise worst") &&
      sscanf(stated, "--call '%199[^']' --size %19s", call, size) == 2) {
    measurement run = measure_pathwise((const char *const[]){
        PW_BINARY, "worst", path, "--call", call, "--size", size, "--json", "-", NULL});
    const json_t *cost = json_object_get(run.result, "cost");
    const char *name = strrchr(path, '/') + 1;
    printf("%-20.*s %9s %9.0f %12.2f  %-12s %-10s %7.2f\n", (int)strlen(name) - 2, name, size,
           pw_json_number_at(run.result, "verified_size"),
           pw_json_number_at(cost, "verified") / pw_json_number_at(cost, "verified_random"),
           pw_json_string_at(run.result, "growth"), pw_json_string_at(run.result, "method"),
           run.completion.seconds);
    measurement_free(&run);
  }
  pw_text_free(&source);
}

int main(void) {
  glob_t found;
  if (glob("examples/c/*.c", 0, NULL, &found) != 0) return 1;
  printf("\nEach example. Its cost is set against a random input's at the size really run.\n\n");
  printf("%-20s %9s %9s %12s  %-12s %-10s %7s\n", "example", "n", "run at", "times random",
         "growth", "method", "wall s");
  for (size_t i = 0; i < found.gl_pathc; i++) show_example(found.gl_pathv[i]);
  globfree(&found);
  return 0;
}
