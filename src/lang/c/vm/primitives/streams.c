#include "lang/c/vm/primitives/streams.h"

#include "lang/c/abi/streams.h"
#include "lang/c/vm/core/concretize.h"
#include "lang/c/vm/core/meter.h"
#include "lang/c/vm/core/places.h"
#include "lang/c/vm/core/values.h"
#include "lang/c/vm/memory/concrete.h"
#include "lang/c/vm/memory/contents.h"
#include "lang/c/vm/memory/snapshot.h"

#include <string.h>

/* One input is left for what carries the streams to a native run. */
enum { MOST_INPUTS = PW_MAX_INPUTS - 1, MOST_BYTES = 1 << 22, KTEST_VERSION = 3 };

typedef struct stream {
  char name[PW_C_NAME_SIZE];
  pw_c_request request;
  uint32_t unit, size; /* in bytes; `size` have been taken */
  bool has_ended, is_absent;
} stream;

/* One request's share of a stream, and of the variables. */
typedef struct piece {
  uint32_t stream, size, unit, first;
} piece;

struct pw_c_streams {
  const pw_c_stream_plan *plan;
  uint64_t path_number; /* the rest is of this path */
  size_t count;
  stream items[MOST_INPUTS + 2];
  pw_inputs files; /* their shapes, at the latest size */
  PW_VECTOR(piece) pieces;
  PW_VECTOR(pw_term) variables; /* these are never collected */
};

void pw_c_streams_open(pw_c_machine *machine, const pw_c_stream_plan *plan) {
  machine->streams = pw_memory_new(1, sizeof *machine->streams);
  machine->streams->plan = plan;
  machine->streams->files.size = UINT64_MAX;
}

void pw_c_streams_close(pw_c_machine *machine) {
  PW_RELEASE(machine->streams->pieces);
  PW_RELEASE(machine->streams->variables);
  free(machine->streams);
}

size_t pw_c_streams_count_declared(const pw_c_machine *machine) {
  return machine->streams->plan->declared;
}

/* The declared files come first, and are inputs even if they are never read. */
static struct pw_c_streams *streams_of(const pw_c_machine *machine) {
  struct pw_c_streams *self = machine->streams;
  if (self->path_number == machine->path_number) return self;
  self->path_number = machine->path_number;
  self->pieces.count = self->variables.count = 0;
  const pw_c_files *files = self->plan->files;
  for (self->count = 0; self->count < files->declared; self->count++) {
    stream *file = &self->items[self->count];
    *file = (stream){.request = PW_C_REQUEST_READ, .unit = 1};
    pw_c_stream_name(files->inputs.arguments.items[self->count].name, file->name);
  }
  return self;
}

/* The lists only grow along a path, so their lengths are enough. */
void pw_c_streams_save(pw_c_machine *machine, pw_text *bytes) {
  const struct pw_c_streams *self = streams_of(machine);
  size_t counts[] = {self->count, self->pieces.count, self->variables.count};
  pw_text_append(bytes, counts, sizeof counts);
  pw_text_append(bytes, self->items, self->count * sizeof *self->items);
}

void pw_c_streams_restore(pw_c_machine *machine, const char **bytes) {
  struct pw_c_streams *self = streams_of(machine);
  pw_c_unpack(bytes, &self->count, sizeof self->count);
  pw_c_unpack(bytes, &self->pieces.count, sizeof self->pieces.count);
  pw_c_unpack(bytes, &self->variables.count, sizeof self->variables.count);
  pw_c_unpack(bytes, self->items, self->count * sizeof *self->items);
}

/* ---- Requests ---- */

static bool read_name(pw_c_machine *machine, const pw_c_slot *argument, char *name) {
  char given[PW_C_NAME_SIZE] = "";
  uint64_t pointer, byte = 1;
  if (!pw_c_concretize_number(machine, argument, &pointer)) return false;
  for (size_t i = 0; pointer && byte && i < sizeof given - 1; i++) {
    pw_c_slot at = {.bits = (int64_t)(pointer + i)}, value[2];
    pw_c_access access;
    if (!pw_c_resolve_pointer(machine, &at, 1, "read", &access)) return false;
    pw_c_read(machine, &access, 8, value);
    if (!pw_c_concretize_number(machine, value, &byte)) return false;
    given[i] = (char)byte;
  }
  pw_c_stream_name(given, name);
  return true;
}

/* NULL if the call has left no room. */
static stream *find_stream(struct pw_c_streams *self, const stream *wanted) {
  for (size_t i = 0; i < self->count; i++)
    if (!strcmp(self->items[i].name, wanted->name)) return &self->items[i];
  static const stream others = {.name = PW_C_OTHER_STREAMS, .unit = 1};
  size_t used = self->plan->declared + self->count;
  if (used + 2 >= MOST_INPUTS && wanted->request < PW_C_REQUEST_READ && wanted != &others)
    return find_stream(self, &others);
  if (used >= MOST_INPUTS) return NULL;
  self->items[self->count] = *wanted;
  return &self->items[self->count++];
}

static pw_sort sort_of(pw_c_request request, uint32_t unit) {
  if (request != PW_C_REQUEST_REAL) return (pw_sort)(8 * unit);
  return unit == sizeof(float) ? PW_SORT_FLOAT : PW_SORT_DOUBLE;
}

static bool store(pw_c_machine *machine, pw_c_access *access, pw_sort sort, pw_term term) {
  pw_c_slot value[2];
  pw_c_set_term(machine, value, sort, term);
  bool stored = pw_c_write_value(machine, access, sort, value);
  access->offset += pw_c_size(sort);
  return stored;
}

/* The bytes that the stream starts out with. False if it has none. */
static bool seed_of(const pw_c_machine *machine, const stream *from, pw_span *bytes) {
  const pw_path *path = machine->path;
  *bytes = (pw_span){0};
  if (path->guide) *bytes = pw_case_find(path->guide, from->name);
  if (path->seed && from->request == PW_C_REQUEST_READ)
    *bytes = pw_span_of(&machine->streams->plan->seeds[path->seed - 1]);
  return path->guide || bytes->bytes;
}

/* The shape of a declared file, or NULL for any other stream. */
static const pw_input *file_of(const pw_c_machine *machine, const stream *from) {
  struct pw_c_streams *self = machine->streams;
  const pw_c_files *files = self->plan->files;
  uint64_t size = machine->path->inputs->size;
  if (from >= self->items + files->declared) return NULL;
  if (self->files.size != size)
    pw_call_describe(&files->inputs, size, &self->files, &(pw_error){0});
  return &self->files.items[from - self->items];
}

static void assume_range(pw_c_machine *machine, const pw_input *file, pw_term byte) {
  pw_terms *terms = machine->terms;
  if (file->low)
    pw_path_assume(machine->path,
                   pw_term_binary(terms, PW_OP_UNSIGNED_LESS,
                                  pw_term_constant(terms, 8, (uint64_t)file->low - 1), byte));
  if (file->high < UINT8_MAX && pw_c_running(machine))
    pw_path_assume(machine->path,
                   pw_term_binary(terms, PW_OP_UNSIGNED_LESS, byte,
                                  pw_term_constant(terms, 8, (uint64_t)file->high + 1)));
}

/* How many of the bytes asked for there are. Each count is a path. */
static uint64_t choose_size(pw_c_machine *machine, stream *from, uint64_t asked) {
  pw_path *path = machine->path;
  pw_site site = pw_c_site(machine, PW_C_AT_DECISION);
  pw_span seed;
  bool has_seed = seed_of(machine, from, &seed);
  if (from->request == PW_C_REQUEST_ARGUMENT) {
    /* The first path has every variable, and one argument. */
    from->is_absent = !pw_path_choose_from(
        path, site, 2, has_seed ? seed.bytes != NULL : strcmp(from->name, "arg2") != 0);
    return from->is_absent ? 0 : asked;
  }
  if (from->request != PW_C_REQUEST_READ) return asked;
  if (from->has_ended) return 0;
  const pw_input *file = file_of(machine, from);
  uint64_t limit = file ? file->count : path->inputs->size;
  uint32_t most = (uint32_t)PW_MIN(asked, limit - from->size), first = most;
  if (has_seed) first = (uint32_t)PW_MIN(most, seed.size - PW_MIN(seed.size, from->size));
  uint32_t size = pw_path_choose_from(path, site, most + 1, first);
  from->has_ended = size < asked;
  return size;
}

static pw_preference preference_of(pw_c_request request, uint32_t unit) {
  if (request == PW_C_REQUEST_ARGUMENT || request == PW_C_REQUEST_READ) return PW_PREFER_TEXT;
  bool is_unsigned = request == PW_C_REQUEST_OBJECT ? unit == 1 : request == PW_C_REQUEST_UNSIGNED;
  return is_unsigned ? PW_PREFER_UNSIGNED : PW_PREFER_SIGNED;
}

static uint64_t give_fresh(pw_c_machine *machine, stream *from, const pw_c_slot *to, uint64_t asked,
                           uint32_t unit) {
  struct pw_c_streams *self = machine->streams;
  uint64_t size = choose_size(machine, from, asked);
  pw_c_access access = {0};
  if (!pw_c_running(machine) ||
      (size && !pw_c_resolve_pointer(machine, to, size, "write", &access)))
    return 0;
  if (from->size + size > MOST_BYTES) {
    pw_path_end(machine->path, PW_END_UNSUPPORTED, "an input of more than %d bytes", MOST_BYTES);
    return 0;
  }
  if (size % unit) unit = 1;
  piece made = {(uint32_t)(from - self->items), (uint32_t)size, unit,
                (uint32_t)self->variables.count};
  PW_PUSH(self->pieces, made);
  pw_span seed;
  seed_of(machine, from, &seed);
  const pw_input *file = file_of(machine, from);
  pw_sort sort = sort_of(from->request, unit);
  for (uint64_t end = from->size + size; from->size < end; from->size += unit) {
    uint64_t bits = 0;
    if (from->size < seed.size)
      memcpy(&bits, seed.bytes + from->size, PW_MIN(unit, seed.size - from->size));
    pw_term start = bits ? pw_term_constant(machine->terms, sort, bits) : PW_NO_TERM;
    pw_term variable =
        pw_path_fresh(machine->path, sort, preference_of(from->request, unit), start);
    PW_PUSH(self->variables, variable);
    if (file && file->bounded && pw_c_running(machine)) assume_range(machine, file, variable);
    if (machine->path->is_concrete && pw_c_running(machine))
      variable = pw_path_concretize(machine->path, pw_c_site(machine, PW_C_AT_DECISION), variable);
    if (pw_c_running(machine)) store(machine, &access, sort, variable);
  }
  machine->path->outcome.cells += (uint32_t)size;
  return size;
}

/* Bytes that have values need no terms. */
static bool store_bytes(pw_c_machine *machine, pw_c_access *access, const uint64_t *values,
                        uint32_t size) {
  uint8_t bytes[1024];
  for (uint32_t part; size; size -= part, values += part, access->offset += part) {
    part = PW_MIN(size, (uint32_t)sizeof bytes);
    for (uint32_t i = 0; i < part; i++) bytes[i] = (uint8_t)values[i];
    if (!pw_c_write_bytes(machine, access, bytes, part)) return false;
  }
  return true;
}

static uint64_t give_declared(pw_c_machine *machine, stream *from, const pw_c_slot *to,
                              uint64_t asked) {
  const pw_inputs *inputs = machine->path->inputs;
  size_t group = machine->streams->plan->declared;
  while (group < inputs->count && strcmp(inputs->items[group].name, from->name) != 0) group++;
  from->is_absent = group == inputs->count;
  const pw_input *input = from->is_absent ? &(pw_input){.sort = 8} : &inputs->items[group];
  uint32_t unit = pw_c_size(input->sort);
  uint64_t size = PW_MIN(asked, input->count * unit - from->size);
  if (size % unit || (size < asked && from->request < PW_C_REQUEST_READ)) {
    pw_path_end(machine->path, PW_END_UNSUPPORTED, "more of the input %s than the first run made",
                from->name);
    return 0;
  }
  pw_c_access access;
  if (!size || !pw_c_resolve_pointer(machine, to, size, "write", &access)) return 0;
  if (input->values && unit == 1) {
    from->size += (uint32_t)size;
    return store_bytes(machine, &access, input->values + from->size - size, (uint32_t)size) ? size
                                                                                            : 0;
  }
  for (uint64_t end = from->size + size; from->size < end; from->size += unit) {
    uint32_t index = from->size / unit;
    pw_term term = input->values
                       ? pw_term_constant(machine->terms, input->sort, input->values[index])
                       : pw_term_variable(machine->terms, input->sort, (uint32_t)group, index);
    if (!store(machine, &access, input->sort, term)) return 0;
  }
  return size;
}

void pw_c_run_input(pw_c_machine *machine, const pw_c_slot *arguments, pw_c_slot *result) {
  enum { TO, SIZE, NAME, REQUEST, UNIT };
  struct pw_c_streams *self = streams_of(machine);
  uint32_t unit = (uint32_t)arguments[UNIT].bits;
  stream wanted = {.request = (pw_c_request)arguments[REQUEST].bits};
  wanted.unit = wanted.request == PW_C_REQUEST_OBJECT ? 1 : unit;
  uint64_t size;
  if (!pw_c_concretize_number(machine, arguments + SIZE, &size) ||
      !read_name(machine, arguments + NAME, wanted.name))
    return;
  stream *from = find_stream(self, &wanted);
  if (!from || (from->request != wanted.request && strcmp(from->name, wanted.name) == 0)) {
    pw_path_end(machine->path, PW_END_UNSUPPORTED,
                from ? "inputs of two kinds named %s" : "one input too many: %s", wanted.name);
    return;
  }
  bool is_fresh = machine->path->wants.shapes_inputs || self->plan->is_discovery;
  size = is_fresh ? give_fresh(machine, from, arguments + TO, size, unit)
                  : give_declared(machine, from, arguments + TO, size);
  pw_c_charge_overhead(machine, size);
  result->bits = from->request == PW_C_REQUEST_ARGUMENT ? !from->is_absent : (int64_t)size;
}

/* ---- Reporting ---- */

static pw_input shape_of(const stream *from, pw_arena *arena) {
  uint32_t count = from->size / from->unit;
  bool is_number = from->request != PW_C_REQUEST_OBJECT && from->request < PW_C_REQUEST_READ;
  return (pw_input){.name = pw_arena_format(arena, "%s", from->name),
                    .sort = sort_of(from->request, from->unit),
                    .is_signed = is_number && from->request != PW_C_REQUEST_UNSIGNED,
                    .is_text = from->request >= PW_C_REQUEST_READ,
                    .terminated = from->request == PW_C_REQUEST_ARGUMENT,
                    .rank = !is_number || count != 1,
                    .dimensions = {count},
                    .count = count};
}

void pw_c_streams_describe(pw_c_machine *machine, pw_arena *arena, pw_inputs *inputs) {
  const struct pw_c_streams *self = streams_of(machine);
  for (size_t i = self->plan->files->declared; i < self->count; i++)
    if (!self->items[i].is_absent)
      inputs->items[inputs->count++] = shape_of(self->items + i, arena);
}

static void add_bytes(const struct pw_c_streams *self, pw_path *path, const piece *part,
                      pw_text *bytes) {
  for (uint32_t i = 0; i < part->size / part->unit; i++) {
    pw_term value = pw_path_value(path, self->variables.items[part->first + i]);
    uint64_t bits = pw_term_bits(path->terms, value);
    pw_text_append(bytes, &bits, part->unit);
  }
}

static void add_count(pw_text *file, size_t count) {
  uint32_t big_endian = __builtin_bswap32((uint32_t)count);
  pw_text_append(file, &big_endian, sizeof big_endian);
}

static void add_string(pw_text *file, const char *string) {
  add_count(file, strlen(string));
  pw_text_add(file, string);
}

static void write_ktest(const struct pw_c_streams *self, pw_path *path, pw_text *file) {
  size_t count = 0;
  for (size_t i = 0; i < self->pieces.count; i++)
    count += self->items[self->pieces.items[i].stream].request == PW_C_REQUEST_OBJECT;
  if (!count) return;
  pw_text_add(file, "KTEST");
  add_count(file, KTEST_VERSION);
  add_count(file, 1);
  add_string(file, "program");
  add_count(file, 0);
  add_count(file, 0);
  add_count(file, count);
  for (size_t i = 0; i < self->pieces.count; i++) {
    const piece *part = &self->pieces.items[i];
    if (self->items[part->stream].request != PW_C_REQUEST_OBJECT) continue;
    add_string(file, self->items[part->stream].name);
    add_count(file, part->size);
    add_bytes(self, path, part, file);
  }
}

void pw_c_streams_explain(pw_c_machine *machine, pw_path *path, pw_witness *witness) {
  const struct pw_c_streams *self = streams_of(machine);
  for (size_t k = 0; k < self->count; k++) {
    const stream *from = &self->items[k];
    if (from->is_absent) continue;
    pw_text bytes = {0};
    for (size_t i = 0; i < self->pieces.count; i++)
      if (self->pieces.items[i].stream == k) add_bytes(self, path, self->pieces.items + i, &bytes);
    pw_input input = shape_of(from, &witness->arena);
    if (input.terminated)
      input.count = input.dimensions[0] = (uint32_t)strlen(pw_text_string(&bytes));
    input.values = pw_memory_new(input.count + 1, sizeof *input.values);
    for (size_t i = 0; i < input.count; i++)
      memcpy(&input.values[i], bytes.bytes + i * from->unit, from->unit);
    witness->inputs->items[witness->inputs->count++] = input;
    pw_text_free(&bytes);
  }
  write_ktest(self, path, &witness->encoding);
}
