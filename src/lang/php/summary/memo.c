#include "lang/php/summary/memo.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/widen.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/region.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/summary/summary.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/rope.h"

#include <assert.h>
#include <string.h>

typedef struct pw_php_memo {
  struct pw_php_memo *next;
  const pw_php_read *reads;
  uint32_t read_count;
  uint32_t began; /* objects born since then were made by the call */
  bool has_exited;
  pw_php_value result, printed;
  pw_php_value formals[]; /* the arguments that it ran with */
} memo;

/* The memos of one function and its arguments, the latest first. */
typedef struct pw_php_memo_list {
  memo *first;
  uint32_t runs;
} memo_list;

/* Counts a memo that the cell made useless. A global that holds objects is a registry, which later
 * code needs as it is, so it is never weakened. */
static void count_miss(pw_php *php, pw_php_cell *cell) {
  if (cell->kind != PW_PHP_CELL_HEAP || !pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS)) return;
  if (!cell->born && cell->value->flags & PW_PAGE_OBJECTS && PW_TUNED(php_keep_registries)) return;
  if (pw_php_is_kept_table(php, cell->value) || pw_php_is_library_state(cell, cell->value)) return;
  if (++cell->memo_misses >= PW_TUNED(php_memo_misses)) pw_php_weaken(php, cell);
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
         (!(a->has_unsure_keys || b->has_unsure_keys) || key->kind != PW_PAGE_INTEGER);
}

static const pw_php_read *first_stale(pw_php *php, const memo *known) {
  pw_php_spend(php, known->read_count / 8);
  for (size_t i = 0; i < known->read_count; i++) {
    const pw_php_read *read = &known->reads[i];
    if (read->cell->value != read->value && !still_holds(php, read)) return read;
  }
  return NULL;
}

/* The result for these arguments. One that the function passed through becomes the caller's own,
 * and any other gets new unknowns and conditions. */
static pw_php_value instantiate(pw_php *php, const memo *known, pw_php_value value,
                                const pw_php_arguments *arguments, bool is_first) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (value == known->formals[i]) return arguments->values[i];
  if (value->kind == PW_PAGE_OBJECT && !is_first && pw_php_object_of(value)->born >= known->began)
    pw_php_weaken_object(php, value);
  if (!pw_php_is_split(value))
    return is_first ? value : pw_php_materialize(php, pw_php_abstract(php, value));
  pw_php_condition test = value->choice.condition;
  if (!is_first && test->newest) test = pw_php_new_condition(php);
  pw_php_value then = instantiate(php, known, value->choice.then, arguments, is_first);
  return pw_php_choice(php, test, then,
                       instantiate(php, known, value->choice.otherwise, arguments, is_first));
}

static pw_php_value replay(pw_php *php, const memo *known, const pw_php_arguments *arguments) {
  for (uint32_t i = 0; php->memo.began > php->memo.forbidden_at && i < known->read_count; i++) {
    pw_php_read read = known->reads[i];
    if (read.cell->born >= php->memo.began || read.cell->read >= php->memo.began) continue;
    if (read.cell->kind == PW_PHP_CELL_FACT && read.cell->logged >= php->memo.began) continue;
    if (!read.key) read.cell->read = php->world->clock.epoch;
    read.value = read.cell->value;
    PW_PUSH(php->memo.reads, read);
  }
  pw_php_spend(php, 4);
  pw_php_set(php, &php->world->output.text,
             pw_php_extend(php, php->world->output.text.value, known->printed));
  if (known->has_exited) php->status = PW_PHP_EXITED;
  return instantiate(php, known, known->result, arguments, false);
}

pw_php_value pw_php_replay_memo(pw_php *php, uint64_t key, const pw_php_arguments *arguments) {
  const memo_list *past = pw_php_lookup(php, PW_PHP_CALLS, key);
  const pw_php_read *culprit = NULL;
  for (const memo *known = past ? past->first : NULL; known; known = known->next) {
    const pw_php_read *stale = first_stale(php, known);
    if (!stale) return replay(php, known, arguments);
    if (!culprit) culprit = stale;
  }
  if (culprit && !(culprit->key && culprit->value->flags & PW_PAGE_OBJECTS))
    count_miss(php, culprit->cell);
  return NULL;
}

/* Removes repeated reads, and those of cells that the call itself made. */
static void compact_reads(pw_php *php, size_t first, uint32_t began) {
  uint32_t mark = ++php->world->clock.marks, keyed = ++php->world->clock.marks;
  size_t end = first;
  pw_php_spend(php, (php->memo.reads.count - first) / 8);
  for (size_t i = first; i < php->memo.reads.count; i++) {
    pw_php_read read = php->memo.reads.items[i];
    if (read.cell->born >= began || read.cell->mark == mark) continue;
    bool is_repeated = false;
    for (size_t j = end;
         read.key && read.cell->mark == keyed && j-- > read.cell->slot && !is_repeated;)
      is_repeated = php->memo.reads.items[j].cell == read.cell &&
                    php->memo.reads.items[j].key->hash == read.key->hash;
    if (is_repeated) continue;
    if (read.cell->mark != keyed) read.cell->slot = (uint32_t)end;
    read.cell->mark = read.key ? keyed : mark;
    php->memo.reads.items[end++] = read;
  }
  php->memo.reads.count = end;
}

static bool has_changed(pw_php *php, size_t mark, uint32_t began, bool is_repeated) {
  bool is_changed = false;
  for (size_t i = mark; i < php->undo_log.count; i++) {
    pw_php_write write = php->undo_log.items[i];
    if (write.cell->kind != PW_PHP_CELL_HEAP || write.cell->born >= began ||
        write.cell == &php->world->output.text)
      continue;
    if (pw_php_same(write.value, write.cell->value)) continue;
    is_changed = true;
    if (is_repeated) count_miss(php, write.cell);
  }
  return is_changed;
}

static void keep(pw_php *php, memo_list *past, memo *made, size_t first_read) {
  made->read_count = (uint32_t)(php->memo.reads.count - first_read);
  size_t size = made->read_count * sizeof *made->reads;
  if (size)
    made->reads = memcpy(pw_php_region_take(&php->memory.values, size),
                         php->memo.reads.items + first_read, size);
  made->next = past->first;
  past->first = made;
  for (unsigned i = 1; made && i < PW_TUNED(php_memo_variants); i++) made = made->next;
  if (made) made->next = NULL;
}

bool pw_php_begin_memo(pw_php *php, uint64_t key, const pw_php_arguments *arguments,
                       pw_php_memo_draft *draft) {
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->types & PW_TYPE_ALIAS) return false;
  memo_list *past = pw_php_lookup(php, PW_PHP_CALLS, key);
  if (!past) pw_php_remember(php, PW_PHP_CALLS, key, past = pw_php_new_state(php, sizeof *past));
  memo *made = pw_php_new_state(php, sizeof *made + arguments->count * sizeof *made->formals);
  for (uint32_t i = 0; i < arguments->count; i++)
    made->formals[i] = pw_php_materialize(php, pw_php_abstract(php, arguments->values[i]));
  *draft = (pw_php_memo_draft){.arguments = *arguments,
                               .list = past,
                               .made = made,
                               .whole = pw_php_open_join(php, PW_PHP_JOIN_PLAIN),
                               .start = php->world->output.text.value,
                               .first_read = php->memo.reads.count,
                               .outer_began = php->memo.began};
  draft->arguments.values = made->formals;
  php->memo.began = made->began = php->world->clock.epoch;
  return true;
}

pw_php_value pw_php_end_memo(pw_php *php, const pw_php_memo_draft *draft,
                             const pw_php_arguments *arguments, pw_php_value result,
                             bool is_self_contained) {
  memo *made = draft->made;
  assert(php->memo.began == made->began && php->memo.reads.count >= draft->first_read);
  php->memo.began = draft->outer_began;
  made->result = result;
  made->has_exited = php->status == PW_PHP_EXITED;
  if (php->memo.forbidden_at < made->began) compact_reads(php, draft->first_read, made->began);
  if (php->memo.reads.count - draft->first_read > PW_TUNED(php_memo_reads))
    pw_php_forbid_memos(php);
  bool is_changed = !made->has_exited &&
                    has_changed(php, draft->whole->mark, made->began, draft->list->runs++ > 0);
  if (!is_changed && php->memo.forbidden_at < made->began && php->status != PW_PHP_DEAD &&
      is_self_contained && !php->limits.is_cut &&
      (!(result->flags & PW_PAGE_OBJECTS) || pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS)) &&
      (made->printed = pw_php_suffix(php, php->world->output.text.value, draft->start))) {
    made->printed = pw_php_abstract(php, made->printed);
    keep(php, draft->list, made, draft->first_read);
  }
  if (draft->outer_began <= php->memo.forbidden_at) php->memo.reads.count = draft->first_read;
  pw_php_close_join(php, draft->whole, NULL);
  return instantiate(php, made, made->result, arguments, true);
}
