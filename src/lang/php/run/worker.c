/* Workers, and the budget of an entry point. Effort is counted in steps, so results are the same on
 * any machine. As an entry spends it, the interpreter has less patience with code it has seen. */
#include "lang/php/run/evaluate.h"
#include "lang/php/run/start.h"
#include "lang/php/syntax/parse.h"

enum {
  POLL_INTERVAL = 20000,
  SCOUTING_EFFORT = 8000,
  MAX_STEP_MEMORY = 150 << 20, /* between two polls, or after a cut */
  SHARED_LEEWAY = 2000000,     /* effort that the entry points divide among them */
  FREE_EFFORT = 100000,        /* nothing gives way before this and the leeway */
  FREE_FORKS = 1000,
  FREE_CERTAIN_EFFORT = 3000000, /* for a program that hardly forks */
  PATIENCE = 250,
  LEEWAY_PATIENCE = 4000, /* more of it, which wanes as the leeway is overdrawn */
  MAX_EFFORT = 25000000,
  MAX_MEMORY = 700 << 20 /* twice this for a single entry point */
};

pw_php *pw_php_new(pw_php_program *program) {
  pw_php *php = pw_memory_new(1, sizeof *php);
  php->program = program;
  php->leeway = SHARED_LEEWAY / PW_MAX(pw_php_program_entry_count(program), 1);
  pw_php_region_open(&php->values, (size_t)4 << 30);
  pw_php_region_open(&php->state, (size_t)2 << 30);
  php->frozen = php->values.start;
  php->targets = pw_memory_new(PW_PHP_MAX_JOINS, sizeof *php->targets);
  php->locals = php->locals_top = pw_memory_new(PW_PHP_MAX_LOCALS, sizeof *php->locals);
  for (size_t i = 0; i < PW_COUNT(php->small_integers); i++) {
    pw_page_node *integer = pw_arena_new(&php->arena, 1, PW_PHP_NODE_SIZE(integer));
    pw_php_fill_int(integer, (int64_t)i);
    php->small_integers[i] = integer;
  }
  pw_php_install(php);
  return php;
}

void pw_php_free(pw_php *php) {
  if (!php) return;
  pw_php_library_free(php->library);

  for (size_t i = 0; i < php->units.count; i++)
    if (php->units.items[i]) free(php->units.items[i]->sites);
  for (size_t i = 0; i < php->own_units.count; i++) {
    if (!php->own_units.items[i]) continue;
    free(php->own_units.items[i]->sites);
    pw_php_tree_free((pw_php_tree *)php->own_units.items[i]->tree);
  }
  for (uint32_t i = 0; i < php->targets_used; i++) {
    PW_RELEASE(php->targets[i].arrivals);
    PW_RELEASE(php->targets[i].writes);
  }
  void *blocks[] = {php->targets,         php->locals,        php->trail.items,
                    php->scratch.items,   php->merged.items,  php->reads.items,
                    php->loading.items,   php->symbols.items, php->units.items,
                    php->own_units.items, php->notes.items,   php->snapshot.state.items,
                    php->base.state.items};
  for (size_t i = 0; i < PW_COUNT(blocks); i++) free(blocks[i]);
  pw_map_free(&php->evals);
  pw_map_free(&php->note_keys);
  pw_names_free(&php->symbol_names);
  pw_arena_free(&php->arena);
  pw_php_region_close(&php->values);
  pw_php_region_close(&php->state);
  free(php);
}

void pw_php_poll(pw_php *php) {
  const pw_php_world *world = php->world;
  uint64_t spent = world->effort - php->start_effort;
  size_t memory =
      (size_t)(php->values.next - php->frozen) + (size_t)(php->state.next - php->state.start);
  size_t stack = (size_t)(php->stack_base - (const char *)__builtin_frame_address(0));
  php->next_poll = world->effort + (php->leads ? SCOUTING_EFFORT : POLL_INTERVAL);
  php->is_cut |= php->leads && world->effort >= SCOUTING_EFFORT;
  if (!php->is_cut) {
    php->values.limit = php->values.next + MAX_STEP_MEMORY;
    php->state.limit = php->state.next + MAX_STEP_MEMORY;
  }
  bool forks = world->forks >= FREE_FORKS;
  php->is_thrifty = world->effort >= php->leeway + (forks ? FREE_EFFORT : FREE_CERTAIN_EFFORT);
  php->patience = php->is_thrifty ? PATIENCE + LEEWAY_PATIENCE * php->leeway / world->effort *
                                                   php->leeway / world->effort
                                  : FREE_EFFORT;
  if (spent > MAX_EFFORT || memory > (size_t)MAX_MEMORY * (php->leeway == SHARED_LEEWAY ? 2 : 1) ||
      stack > PW_PHP_STACK / 2 || pw_budget_poll(php->budget) != PW_LIMIT_NONE)
    php->is_cut = true;
}

bool pw_php_is_barren(const pw_php *php) {
  return php->world->effort - php->world->last_news > php->patience;
}

/* The page when a step was abandoned: anything, with the literals that had been printed. */
static pw_php_value salvage(pw_php *php) {
  php->values.limit = php->state.limit = NULL;
  php->frame = NULL;
  php->is_cut = true;
  pw_php_value printed = php->world->out.value;
  for (uint32_t i = 0; i < php->target_count; i++)
    for (size_t j = 0; j < php->targets[i].arrivals.count; j++)
      printed = pw_php_fork(php, pw_php_maybe, php->targets[i].arrivals.items[j].out, printed);
  return pw_php_any_of(php, printed, PW_TYPE_STRING);
}

static pw_php_value run_page(pw_php *php, const pw_php_task *task) {
  pw_php_frame frame;
  uint32_t first = pw_php_start(php, task, &frame);
  php->next_poll = 0;
  frame.returns = pw_php_open(php, PW_PHP_JOIN_RETURN);
  pw_php_execute_labelled(php, task->entry->tree.root, first);
  pw_php_close(php, frame.returns, NULL);
  pw_php_value page = pw_php_finish_page(php);
  php->frame = NULL;
  return page;
}

pw_php_outcome pw_php_run(pw_php *php, const pw_php_task *task, pw_budget *budget) {
  php->budget = budget;
  php->stack_base = __builtin_frame_address(0);
  php->values.escape = php->state.escape = &php->escape;
  pw_php_value page;
  if (setjmp(php->escape))
    page = salvage(php);
  else
    page = run_page(php, task);
  php->values.limit = php->state.limit = NULL;
  return (pw_php_outcome){
      {page, php->world->next_id}, php->world->effort, php->is_cut, php->is_misfit};
}

void pw_php_scout(pw_php *php, const pw_php_file *entry, pw_budget *budget, pw_php_leads *leads) {
  php->leads = leads;
  pw_php_run(php, &(pw_php_task){.entry = entry}, budget);
  php->leads = NULL;
}

const pw_php_evidence *pw_php_evidence_of(const pw_php *php, uint32_t file) {
  return file < php->units.count && php->units.items[file] ? &php->units.items[file]->evidence
                                                           : NULL;
}

const pw_php_note *pw_php_notes(const pw_php *php, size_t *count) {
  *count = php->notes.count;
  return php->notes.items;
}

void **pw_php_library_state(pw_php *php) { return &php->library; }
pw_php_program *pw_php_program_of(const pw_php *php) { return php->program; }
const pw_budget *pw_php_budget_of(const pw_php *php) { return php->budget; }

bool pw_php_has_time(pw_php *php) {
  if (pw_budget_left(php->budget) > 0) return true;
  php->is_cut = true;
  return false;
}

bool pw_php_tick(pw_php *php) {
  if (++php->world->effort >= php->next_poll) pw_php_poll(php);
  return !php->is_cut;
}
