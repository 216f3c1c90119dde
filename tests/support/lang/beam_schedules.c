#include "support/lang/beam_schedules.h"

#include "base/os/files.h"
#include "base/random.h"
#include "base/tunables.h"
#include "explore/search/search.h"
#include "lang/beam/target.h"

#include <inttypes.h>
#include <string.h>

/* Entries are in the order of their names, so the seed has leading zeroes. */
#define NAME "program%07" PRIu64

/* A program draws on a few of these themes, so that its operations meet. In an operation, $p is a
 * process, $k a key, which may be the input, $v a constant, $t a timeout and $o another operation.
 * Each gives an atom or a number. */
static const char *const themes[][12] = {
    {"tell($p, $v)", "tell($p, $v)", "tell($p, $k)", "take($t)", "take($t)", "take($v, $t)",
     "take($k, $t)", "take(infinity)", "queued()", "poll()"},
    {"ets:insert(T, {$k, $v})", "read(T, $k)", "read(T, $k)", "ets:insert_new(T, {$k, $v})",
     "ets:update_counter(T, $k, 1, {0, 0})", "ets:delete(T, $k)", "ets:info(T, size)",
     "case read(T, $k) of none -> $o; _ -> found end", "ets:select_count(T, [{'_', [], [true]}])"},
    {"register(name, self())", "register(name, $p)", "unregister(name)", "is_pid(whereis(name))",
     "tell(name, $v)", "take($t)", "watch(name, $t)", "process_info($p, registered_name) =:= []"},
    {"link($p)", "unlink($p)", "exit($p, $r)", "exit($p, $r)", "process_flag(trap_exit, true)",
     "is_process_alive($p)", "take($t)", "exit($r)", "tell($p, $v)", "links()"},
    {"watch($p, $t)", "is_reference(monitor(process, $p))", "glance($p, [])", "glance($p, [flush])",
     "ask($p, $t)", "ask($p, $t)", "serve($t)", "serve($t)", "take($t)", "exit($r)",
     "exit($p, kill)"},
    {"timer:sleep($v)", "take($v)", "later($v, $p, $v)", "recall($v, $p)", "tell($p, $v)",
     "take($t)", "ets:insert(T, {1, $v})", "read(T, 1)", "hurried($v, $p)"},
    {"atomics:add(A, 1, $v)", "atomics:get(A, 1)", "atomics:exchange(A, 1, $v)",
     "atomics:get(A, 2)", "persistent_term:put($k, $v)", "persistent_term:get($k, none)",
     "application:set_env(app, key, $v)", "application:get_env(app, key, none)"},
    {"is_atom(ets:new(named, [named_table, public]))", "ets:delete(named)", "read(named, 1)",
     "ets:insert(named, {1, $v})", "ets:give_away(named, $p, gift)", "exit($p, kill)", "take($t)",
     "is_pid(spawn_link(fun() -> $o end))", "is_pid(spawn(fun() -> $o end))"}};

static const char prelude[] =
    "-define(TRY(Operation), (fun() -> try Operation catch error:_ -> failed end end)()).\n"
    "tell(To, Value) -> To ! {value, Value}, sent.\n"
    "take(Time) -> receive Message -> gist(Message) after Time -> none end.\n"
    "take(Wanted, Time) -> receive {value, V} when V >= Wanted -> known(V) after Time -> none "
    "end.\n"
    "poll() -> receive {value, 2} -> two after 0 -> none end.\n"
    "queued() -> element(2, process_info(self(), message_queue_len)).\n"
    "links() -> length(element(2, process_info(self(), links))).\n"
    "gist({value, Value}) -> known(Value);\n"
    "gist({'EXIT', _, Reason}) -> why(Reason);\n"
    "gist({'DOWN', _, _, _, Reason}) -> why(Reason);\n"
    "gist(Other) -> element(1, Other).\n"
    "why(Reason) when is_atom(Reason) -> Reason;\nwhy(_) -> crashed.\n"
    "known(1) -> one;\nknown(2) -> two;\nknown(_) -> more.\n"
    "read(T, Key) -> case ets:lookup(T, Key) of [{_, Value}] -> Value; [] -> none end.\n"
    "watch(Whom, Time) -> M = monitor(process, Whom),\n"
    "  receive {'DOWN', M, _, _, Reason} -> why(Reason) after Time -> none end.\n"
    "glance(Whom, Options) -> demonitor(monitor(process, Whom), Options).\n"
    "ask(Whom, Time) -> M = monitor(process, Whom, [{alias, demonitor}]), Whom ! {ask, M},\n"
    "  Got = receive {answer, M} -> answered; {'DOWN', M, _, _, Reason} -> why(Reason)\n"
    "  after Time -> none end, demonitor(M, [flush]), Got.\n"
    "serve(Time) -> receive {ask, M} -> M ! {answer, M}, served after Time -> none end.\n"
    "later(Time, To, Value) -> is_reference(erlang:send_after(Time, To, {value, Value})).\n"
    "recall(Time, To) -> erlang:cancel_timer(erlang:send_after(Time, To, {value, 1})) =:= false.\n"
    "hurried(Time, To) -> To ! {value, 2}, take(Time).\n"
    "own_names() -> register(name, self()), unregister(name),\n"
    "  ets:delete(ets:new(named, [named_table])).\n"
    "note(Seen) -> put(seen, [Seen | get()]).\n"
    "report(Main, Who) -> Main ! {seen, Who, erlang:phash2(get())}.\n"
    "collect(Who) -> receive {seen, Who, Seen} -> note(Seen) after 9000 -> note(lost) end.\n"
    "outcome(X) -> list_to_atom(integer_to_list(erlang:phash2({known(X), get()}))).\n";

typedef struct writer {
  pw_random random;
  pw_text *source;
  size_t themes[2];
  unsigned known; /* the workers that the process being written knows, beside the caller */
  unsigned long_timeouts;
} writer;

static unsigned below(writer *self, size_t bound) {
  return (unsigned)pw_random_below(&self->random, bound);
}

/* Long timeouts do not race with each other, so no two are due together. */
static unsigned draw_timeout(writer *self) {
  static const unsigned timeouts[] = {0, 0, 10};
  unsigned drawn = below(self, PW_COUNT(timeouts) + 1);
  return drawn < PW_COUNT(timeouts) ? timeouts[drawn] : 2000 + 70 * self->long_timeouts++;
}

static void write_operation(writer *self, bool is_nested) {
  static const char *const reasons[] = {"normal", "stop", "kill"};
  const char *const *theme = themes[self->themes[below(self, 4) == 0]], *at;
  do at = theme[below(self, PW_COUNT(themes[0]))];
  while (!at || (is_nested && strstr(at, "$o")));
  for (; *at; at++) {
    switch (*at == '$' ? *++at : 0) {
    case 'p': pw_text_format(self->source, "P%u", below(self, self->known + 1)); break;
    case 'k': pw_text_format(self->source, "%c", "12X"[below(self, 3)]); break;
    case 'v': pw_text_format(self->source, "%u", 1 + below(self, 2)); break;
    case 't': pw_text_format(self->source, "%u", draw_timeout(self)); break;
    case 'r': pw_text_add(self->source, reasons[below(self, PW_COUNT(reasons))]); break;
    case 'o': write_operation(self, true); break;
    default: pw_text_append(self->source, at, 1);
    }
  }
}

static void write_operations(writer *self, unsigned count) {
  while (count--) {
    pw_text_add(self->source, "    note(?TRY(");
    write_operation(self, false);
    pw_text_add(self->source, ")),\n");
  }
}

static void write_program(uint64_t seed, pw_text *source) {
  writer self = {.random.state = pw_hash_mix(1, seed), .source = source};
  for (size_t i = 0; i < PW_COUNT(self.themes); i++)
    self.themes[i] = below(&self, PW_COUNT(themes));
  bool is_large = seed >= BEAM_SCHEDULES_LARGE;
  unsigned workers = is_large ? 3 + below(&self, 2) : 2 + (below(&self, 6) == 0), reporters = 0;
  pw_text_format(source, "-spec " NAME "(1..2) -> no_return().\n" NAME "(X) ->\n", seed, seed);
  pw_text_add(source,
              "  own_names(), P0 = self(), T = ets:new(t, [public]), A = atomics:new(2, []),\n");
  size_t start = source->size;
  for (; self.known < workers; self.known++) {
    pw_text_format(source, "  P%u = %s(fun() ->\n", self.known + 1,
                   below(&self, 4) ? "spawn" : "spawn_link");
    write_operations(&self, 1 + below(&self, is_large ? 3 : 4 - workers));
    if (below(&self, 2))
      pw_text_format(source, "    report(P0, %u) end),\n", ++reporters);
    else
      pw_text_add(source, "    ok end),\n");
  }
  write_operations(&self, 1 + below(&self, is_large ? 4 : 2));
  while (reporters) pw_text_format(source, "  collect(%u),\n", reporters--);
  write_operations(&self, below(&self, 3) == 0);
  pw_text_format(source, "  error(outcome(%c)).\n", strchr(source->bytes + start, 'X') ? 'X' : '1');
}

void beam_schedules_write(uint64_t first_seed, size_t count, pw_text *source) {
  pw_text_add(source, "-module(races).\n-compile([export_all, nowarn_export_all]).\n");
  pw_text_add(source, prelude);
  for (size_t i = 0; i < count; i++) write_program(first_seed + i, source);
}

/* ---- Searching ---- */

typedef struct tally {
  pw_search *search;
  pw_names outcomes;
  uint64_t paths, most_paths;
} tally;

static void count_outcome(void *context, pw_explorer *explorer) {
  tally *self = context;
  const pw_outcome *outcome = &explorer->replayer.executor->path.outcome;
  pw_text name = {0};
  pw_text_format(&name, "%s at line %u", outcome->reason, outcome->place.line);
  pw_names_intern(&self->outcomes, name.bytes, name.size);
  pw_text_free(&name);
  if (++self->paths > self->most_paths) pw_search_stop(self->search);
}

/* False if the search is not complete. */
static bool search(const pw_target *target, size_t entry, const char *tuning, tally *result) {
  pw_ledger ledger = {0};
  pw_tunables_reset();
  pw_tunables_set(tuning, &(pw_error){0});
  pw_search_options options = {.depth = target->default_depth,
                               .shard = entry,
                               .shard_count = target->entry_count,
                               .budget = pw_budget_start(3600, 0),
                               .ledger = &ledger,
                               .context = result,
                               .fault = count_outcome};
  result->search = pw_search_new(target, &(pw_inputs){0}, &options);
  pw_search_run(result->search);
  bool is_complete = !pw_search_tally(result->search, entry).cuts;
  pw_search_free(result->search);
  pw_ledger_free(&ledger);
  return is_complete;
}

static void complain_of_missing(const tally *from, const tally *in, const char *name,
                                const char *words, pw_text *complaint) {
  for (uint32_t i = 0; i < from->outcomes.count; i++) {
    size_t size;
    const char *outcome = pw_names_text(&from->outcomes, i, &size);
    if (pw_names_find(&in->outcomes, outcome, size) != PW_NO_NAME) continue;
    pw_text_format(complaint, "%s: the reduction %s the outcome %s\n", name, words, outcome);
    return;
  }
}

static void compare(const pw_target *target, size_t entry, bool is_large, uint64_t most_schedules,
                    schedule_counts *counts, pw_text *complaint) {
  tally all = {.most_paths = most_schedules}, reduced = {.most_paths = UINT64_MAX};
  const char *name = target->entries[entry];
  bool is_complete = search(
      target, entry, is_large ? "beam_observes_messages=0" : "beam_reduces_schedules=0", &all);
  if (all.paths > most_schedules) {
    counts->too_large++;
  } else if (!is_complete || !search(target, entry, "beam_reduces_schedules=1", &reduced)) {
    pw_text_format(complaint, "%s: a search is not complete\n", name);
  } else {
    complain_of_missing(&all, &reduced, name, "misses", complaint);
    complain_of_missing(&reduced, &all, name, "adds", complaint);
    counts->programs++;
    counts->plain += all.paths;
    counts->reduced += reduced.paths;
    counts->outcomes += all.outcomes.count;
  }
  pw_names_free(&all.outcomes);
  pw_names_free(&reduced.outcomes);
}

bool beam_schedules_compare(uint64_t first_seed, size_t count, uint64_t most_schedules,
                            schedule_counts *counts, pw_text *complaint) {
  pw_error error;
  pw_text source = {0}, path = {0};
  pw_ledger ledger = {0};
  char *folder = pw_files_make_temporary(&error);
  beam_schedules_write(first_seed, count, &source);
  pw_text_format(&path, "%s/races.erl", folder ? folder : "");
  pw_target_request request = {.files = (const char *[]){path.bytes},
                               .file_count = 1,
                               .wants = PW_ALL_CAPABILITIES,
                               .checks = PW_OPTIONAL_RACE,
                               .budget = pw_budget_start(3600, (size_t)1 << 31),
                               .ledger = &ledger};
  pw_target *target =
      folder && pw_files_write(path.bytes, source.bytes, source.size, &error)
          ? pw_beam_open(&request, &(pw_beam_flags){.reorderings = UINT32_MAX}, &error)
          : NULL;
  if (!target) pw_text_add(complaint, error.message);
  for (size_t i = 0; target && i < target->entry_count; i++)
    compare(target, i, first_seed + i >= BEAM_SCHEDULES_LARGE, most_schedules, counts, complaint);
  pw_tunables_reset();
  if (target) target->free(target);
  if (folder) pw_files_remove_tree(folder);
  free(folder);
  pw_ledger_free(&ledger);
  pw_text_free(&source);
  pw_text_free(&path);
  return !complaint->size;
}
