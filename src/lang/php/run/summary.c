/* Summaries: what a call printed and returned, and all that it read to do so.
 *
 * A summary is made only of a call that changed nothing, and is used only where everything it read
 * is unchanged. Counters and caches would spoil them all, so a cell that keeps making the same call
 * run again is weakened: it then settles on a value that covers all its writes. */
#include "lang/php/run/entries.h"
#include "lang/php/run/evaluate.h"

enum { MAX_READS = 1200, MAX_VARIANTS = 3, MAX_BLAME = 5 };

typedef struct summary {
  struct summary *next;
  const pw_php_read *reads;
  uint32_t read_count;
  uint32_t began; /* objects born since then were made by the call */
  bool has_exited;
  pw_php_value result, printed;
  pw_php_value formals[]; /* the arguments that it ran with */
} summary;

/* All that is known of one key. */
typedef struct history {
  summary *summaries;
  uint32_t runs;
} history;

void pw_php_spoil(pw_php *php) { php->spoiled = php->world->epoch; }

/* A global table of objects is a registry, which later code needs as it is. */
static void blame(pw_php *php, pw_php_cell *cell) {
  if (cell->kind != PW_PHP_CELL_HEAP || (!cell->born && cell->value->flags & PW_PAGE_OBJECTS))
    return;
  if (pw_php_is_kept_table(php, cell->value)) return;
  if (++cell->blame >= MAX_BLAME) pw_php_weaken(php, cell);
}

static pw_php_value entry_of(pw_php *php, const pw_php_entries *entries, pw_php_value key) {
  pw_php_value value = pw_php_entry_at(entries, pw_php_position_of(php, entries, key));
  return value ? value : pw_php_absent;
}

static bool same_or_none(pw_php_value a, pw_php_value b) {
  return a == b || (a && b && pw_php_same(a, b));
}

static bool still_holds(pw_php *php, const pw_php_read *read) {
  pw_php_value now = read->cell->value;
  if (same_or_none(now, read->value)) return true;
  if (!read->key || now->kind != PW_PAGE_ARRAY || read->key->kind == PW_PAGE_ARRAY) return false;
  const pw_php_entries *a = now->pointer, *b = read->value->pointer;
  pw_php_value key = pw_php_normal_key(php, read->key);
  return pw_php_same(entry_of(php, a, key), entry_of(php, b, key)) &&
         same_or_none(a->base, b->base) &&
         (same_or_none(a->stored, b->stored) ||
          pw_php_is(a->stored ? a->stored : b->stored, PW_TYPE_OBJECT)) &&
         (!(a->is_loose || b->is_loose) || key->kind != PW_PAGE_INTEGER);
}

static const pw_php_read *first_stale(pw_php *php, const summary *known) {
  php->world->effort += known->read_count / 8;
  for (size_t i = 0; i < known->read_count; i++) {
    const pw_php_read *read = &known->reads[i];
    if (read->cell->value != read->value && !still_holds(php, read)) return read;
  }
  return NULL;
}

/* The result for these arguments: one that was passed through is the caller's own. */
static pw_php_value instantiate(pw_php *php, const summary *known, pw_php_value value,
                                const pw_php_arguments *arguments, bool is_first) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (value == known->formals[i]) return arguments->values[i];
  if (value->kind == PW_PAGE_OBJECT && !is_first && pw_php_object_of(value)->born >= known->began)
    pw_php_share(php, value);
  if (!pw_php_is_split(value)) return is_first ? value : pw_php_focus(php, pw_php_blur(php, value));
  pw_php_condition test = value->choice.condition;
  if (!is_first && test->newest) test = pw_php_new_condition(php);
  pw_php_value then = instantiate(php, known, value->choice.then, arguments, is_first);
  return pw_php_choice(php, test, then,
                       instantiate(php, known, value->choice.otherwise, arguments, is_first));
}

static pw_php_value replay(pw_php *php, const summary *known, const pw_php_arguments *arguments) {
  for (uint32_t i = 0; php->recording > php->spoiled && i < known->read_count; i++) {
    pw_php_read read = known->reads[i];
    if (read.cell->born >= php->recording || read.cell->read >= php->recording) continue;
    if (read.cell->kind == PW_PHP_CELL_FACT && read.cell->logged >= php->recording) continue;
    if (!read.key) read.cell->read = php->world->epoch;
    read.value = read.cell->value;
    PW_PUSH(php->reads, read);
  }
  php->world->effort += 4;
  pw_php_set(php, &php->world->out, pw_php_extend(php, php->world->out.value, known->printed));
  if (known->has_exited) php->status = PW_PHP_EXITED;
  return instantiate(php, known, known->result, arguments, false);
}

pw_php_value pw_php_recall(pw_php *php, uint64_t key, const pw_php_arguments *arguments) {
  const history *past = pw_php_table_get(&php->world->summaries, key);
  const pw_php_read *culprit = NULL;
  for (const summary *known = past ? past->summaries : NULL; known; known = known->next) {
    const pw_php_read *stale = first_stale(php, known);
    if (!stale) return replay(php, known, arguments);
    if (!culprit) culprit = stale;
  }
  if (culprit && !(culprit->key && culprit->value->flags & PW_PAGE_OBJECTS))
    blame(php, culprit->cell);
  return NULL;
}

/* Leaves the first read of each cell that is older than `began`. */
static void settle_reads(pw_php *php, size_t first, uint32_t began) {
  uint32_t mark = ++php->world->marks, keyed = ++php->world->marks;
  size_t end = first;
  php->world->effort += (php->reads.count - first) / 8;
  for (size_t i = first; i < php->reads.count; i++) {
    pw_php_read read = php->reads.items[i];
    if (read.cell->born >= began || read.cell->mark == mark) continue;
    bool is_repeated = false;
    for (size_t j = end;
         read.key && read.cell->mark == keyed && j-- > read.cell->slot && !is_repeated;)
      is_repeated =
          php->reads.items[j].cell == read.cell && php->reads.items[j].key->hash == read.key->hash;
    if (is_repeated) continue;
    if (read.cell->mark != keyed) read.cell->slot = (uint32_t)end;
    read.cell->mark = read.key ? keyed : mark;
    php->reads.items[end++] = read;
  }
  php->reads.count = end;
}

static bool has_changed(pw_php *php, size_t mark, uint32_t began, bool is_repeated) {
  bool is_changed = false;
  for (size_t i = mark; i < php->trail.count; i++) {
    pw_php_write write = php->trail.items[i];
    if (write.cell->kind != PW_PHP_CELL_HEAP || write.cell->born >= began ||
        write.cell == &php->world->out)
      continue;
    if (pw_php_same(write.value, write.cell->value)) continue;
    is_changed = true;
    if (is_repeated) blame(php, write.cell);
  }
  return is_changed;
}

static void keep(pw_php *php, history *past, summary *made, size_t first_read) {
  made->read_count = (uint32_t)(php->reads.count - first_read);
  size_t size = made->read_count * sizeof *made->reads;
  if (size)
    made->reads =
        memcpy(pw_php_region_take(&php->values, size), php->reads.items + first_read, size);
  made->next = past->summaries;
  past->summaries = made;
  for (unsigned i = 1; made && i < MAX_VARIANTS; i++) made = made->next;
  if (made) made->next = NULL;
}

pw_php_value pw_php_summarize(pw_php *php, const pw_php_callee *callee,
                              const pw_php_arguments *arguments, pw_php_activation *activation) {
  pw_php_world *world = php->world;
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->types & PW_TYPE_ALIAS)
      return pw_php_run_body(php, callee, arguments, activation, NULL);
  history *past = pw_php_table_get(&world->summaries, activation->key);
  if (!past)
    pw_php_remember(php, &world->summaries, activation->key,
                    past = pw_php_new_state(php, sizeof *past));
  summary *made = pw_php_new_state(php, sizeof *made + arguments->count * sizeof *made->formals);
  pw_php_arguments general = *arguments;
  general.values = made->formals;
  for (uint32_t i = 0; i < arguments->count; i++)
    made->formals[i] = pw_php_focus(php, pw_php_blur(php, arguments->values[i]));
  uint32_t outer = php->recording;
  size_t first_read = php->reads.count, mark = php->trail.count;
  pw_php_value start = world->out.value;
  pw_php_target *whole = pw_php_open(php, PW_PHP_JOIN_PLAIN);
  php->recording = made->began = world->epoch;
  made->result = pw_php_run_body(php, callee, &general, activation, NULL);
  php->recording = outer;
  made->has_exited = php->status == PW_PHP_EXITED;
  if (php->spoiled < made->began) settle_reads(php, first_read, made->began);
  if (php->reads.count - first_read > MAX_READS) pw_php_spoil(php);
  bool is_changed = !made->has_exited && has_changed(php, mark, made->began, past->runs++ > 0);
  if (!is_changed && php->spoiled < made->began && php->status != PW_PHP_DEAD &&
      !activation->is_entangled && !php->is_cut &&
      (made->printed = pw_php_suffix(php, world->out.value, start))) {
    made->printed = pw_php_blur(php, made->printed);
    keep(php, past, made, first_read);
  }
  if (outer <= php->spoiled) php->reads.count = first_read;
  pw_php_close(php, whole, NULL);
  return instantiate(php, made, made->result, arguments, true);
}
