#include "library/analysis/user_inputs.h"

#include "base/os/files.h"
#include "report/document/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 8 * PW_MAX_ELEMENTS, MOST_CORPUS_FILES = 10000 };

static mode_t kind_of(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

bool pw_user_inputs_read_folder(const char *folder, pw_texts *corpus, size_t *entry_count,
                                pw_error *error) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, alphasort);
  if (count < 0)
    return pw_error_set(error, "%s: cannot read the corpus: %s", folder, strerror(errno));
  bool read = true;
  *entry_count = 0;
  for (int i = 0; i < count; i++) {
    pw_text path = {0};
    pw_text_format(&path, "%s/%s", folder, entries[i]->d_name);
    bool is_hidden = entries[i]->d_name[0] == '.';
    *entry_count += !is_hidden;
    if (read && corpus->count < MOST_CORPUS_FILES && kind_of(path.bytes) == S_IFREG) {
      *entry_count += is_hidden;
      PW_PUSH(*corpus, (pw_text){0});
      read = pw_files_read(path.bytes, MOST_BYTES, &PW_LAST(*corpus), error) ||
             !kind_of(path.bytes); /* another campaign has removed it */
    }
    pw_text_free(&path);
    free(entries[i]);
  }
  free(entries);
  return read;
}

bool pw_user_inputs_read_corpus(const char *folder, pw_texts *corpus, pw_error *error) {
  return pw_user_inputs_read_folder(folder, corpus, &(size_t){0}, error) &&
         (corpus->count || pw_error_set(error, "%s: the corpus has no files", folder));
}

void pw_user_inputs_free_corpus(pw_texts *corpus) {
  for (size_t i = 0; i < corpus->count; i++) pw_text_free(&corpus->items[i]);
  PW_RELEASE(*corpus);
}

static size_t total_bytes(const pw_inputs *inputs) {
  size_t total = 0;
  for (size_t i = 0; i < inputs->count; i++)
    total += inputs->items[i].count * pw_report_element_size(&inputs->items[i]);
  return total;
}

/* Bisects for the least size whose inputs hold that many bytes. The call makes sense at the size
 * `valid`, so a size at which it does not is too small if it is below that, and else too large. */
static uint64_t fitting_size(const pw_target *target, uint64_t valid, size_t bytes) {
  uint64_t low = 0, high = PW_MAX_ELEMENTS;
  while (high - low > 1) {
    uint64_t middle = (low + high) / 2;
    pw_inputs inputs;
    pw_error ignored;
    bool described = target->describe(target, middle, &inputs, &ignored);
    *((described ? total_bytes(&inputs) < bytes : middle < valid) ? &low : &high) = middle;
  }
  return high;
}

static bool read_files(const char *path, const pw_inputs *inputs, pw_texts *files,
                       pw_error *error) {
  bool is_folder = kind_of(path) == S_IFDIR, read = true;
  if (!is_folder && inputs->count != 1)
    return pw_error_set(error,
                        "--input: the call has %zu inputs, so give a folder with NAME.bin for each",
                        inputs->count);
  for (size_t i = 0; read && i < inputs->count; i++) {
    pw_text name = {0};
    pw_text_format(&name, is_folder ? "%s/%s.bin" : "%s", path, inputs->items[i].name);
    PW_PUSH(*files, (pw_text){0});
    read = pw_files_read(name.bytes, MOST_BYTES, &PW_LAST(*files), error);
    pw_text_free(&name);
  }
  return read;
}

static bool decode(const char *path, const pw_text *file, uint64_t size, pw_input *input,
                   pw_error *error) {
  size_t width = pw_report_element_size(input);
  if (file->size != input->count * width)
    return pw_error_set(error, "%s: %zu bytes, but at size %" PRIu64 " `%s` takes %zu", path,
                        file->size, size, input->name, input->count * width);
  for (size_t i = 0; i < input->count; i++) {
    memcpy(&input->values[i], file->bytes + i * width, width);
    double value =
        pw_input_is_float(input) ? pw_input_real(input, i) : (double)pw_input_integer(input, i);
    if (input->bounded && !(value >= (double)input->low && value <= (double)input->high))
      return pw_error_set(error, "%s: element %zu of `%s` is %g, outside %" PRId64 "..%" PRId64,
                          path, i, input->name, value, input->low, input->high);
  }
  return true;
}

bool pw_user_inputs_read(const char *path, const pw_target *target, uint64_t size,
                         pw_inputs *inputs, pw_error *error) {
  uint64_t valid = size ? size : 1;
  while (!target->describe(target, valid, inputs, error)) {
    *inputs = (pw_inputs){0};
    if (size || (valid *= 2) > PW_MAX_ELEMENTS) return false;
  }
  pw_texts files = {0};
  bool read = read_files(path, inputs, &files, error);
  size_t bytes = 0;
  for (size_t i = 0; i < files.count; i++) bytes += files.items[i].size;
  read = read &&
         target->describe(target, size ? size : fitting_size(target, valid, bytes), inputs, error);
  if (read)
    pw_inputs_allocate(inputs);
  else
    *inputs = (pw_inputs){0};
  for (size_t i = 0; read && i < inputs->count; i++)
    read = decode(path, &files.items[i], inputs->size, &inputs->items[i], error);
  pw_user_inputs_free_corpus(&files);
  return read;
}
