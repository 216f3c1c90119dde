#include "lang/php/run/object.h"

enum {
  MAX_RETURNED = 8,
  RETURN_DEPTH = 3,
  RUNS_TO_RETURN = 4,
  MAX_OFFERS = 6,
  LONGEST_NAME = 80,
  MOST_CHEAPNESS = 16,
  MAX_RETRIES = 2,
  /* Efforts. */
  WORTH_OF_NEWS = 20, /* that one new statement pays for */
  CHEAP_RUN = 150,
  LIGHT_RUN = 200, /* of its own */
  HEAVY_RUN = 3000,
  LAST_FAVOUR = 18000000,
  LEEWAY_PER_FAVOUR = 20,
  /* Multiples of the entry's patience. */
  NEW_PATIENCES = 2,
  CHEAP_PATIENCES = 200,
  MOST_CREDIT = 40,
  NEWS_CREDIT = 60, /* in hundredths */

  SWAMPING_PATIENCES = 4
};

static uint64_t likeness(pw_php_value value) {
  bool is_telling = value->flags & (PW_PAGE_MARKUP | PW_PAGE_TAINTED | PW_PAGE_OBJECTS) ||
                    !(value->flags & PW_PHP_SYMBOLIC) ||
                    (value->kind == PW_PAGE_ARRAY && !pw_php_array_rest(value));
  return is_telling ? value->hash : value->types;
}

pw_php_outline *pw_php_outline_of(pw_php *php, const pw_php_callee *callee,
                                  const pw_php_arguments *arguments, bool *is_new) {
  uint64_t key =
      pw_php_key(callee->self ? callee->self->pointer : NULL, (uintptr_t)callee->captured);
  key = pw_php_key(callee->function, ~key + (uintptr_t)callee->called_class);
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    key = pw_hash_mix(
        key,
        likeness(value->kind == PW_PAGE_ALIAS ? ((pw_php_cell *)value->pointer)->value : value));
  }
  pw_php_outline *alike = pw_php_table_get(&php->world->summaries, key);
  *is_new = !alike;
  if (!alike)
    pw_php_remember(php, &php->world->summaries, key, alike = pw_php_new_state(php, sizeof *alike));
  return alike;
}

static uint64_t mix_cell(uint64_t hash, const pw_php_cell *cell) {
  pw_php_value value = cell->value;
  return value->flags & PW_PAGE_MARKUP || value->types & PW_TYPE_ARRAY
             ? pw_hash_mix(hash, value->hash)
             : hash;
}

static uint64_t state_of(const pw_php_callee *callee) {
  const pw_php_account *account = &callee->function->account;
  const pw_php_object *self = callee->self ? callee->self->pointer : NULL;
  uint64_t hash = 0;
  for (size_t i = 0; i < PW_COUNT(account->globals) && account->globals[i]; i++)
    hash = mix_cell(hash, account->globals[i]);
  for (uint32_t i = 0; self && i < self->class->field_count; i++)
    hash = mix_cell(hash, &self->fields[i]);
  return hash;
}

static uint64_t paid(uint64_t debt, uint64_t news) {
  return debt - PW_MIN(debt, news * WORTH_OF_NEWS);
}

/* Charges the running function with the effort since it last became the running one. */
static void charge(pw_php_world *world) {
  pw_php_account *account = world->account;
  if (account) {
    account->own_effort += world->effort - world->charged_effort;
    account->own_debt = paid(account->own_debt + world->effort - world->charged_effort,
                             world->news - world->charged_news);
  }
  world->charged_effort = world->effort;
  world->charged_news = world->news;
}

pw_php_watch pw_php_watch_run(pw_php *php, pw_php_function *function) {
  pw_php_world *world = php->world;
  pw_php_watch watch = {pw_php_open(php, PW_PHP_JOIN_PLAIN),
                        world->account,
                        world->out.value,
                        world->effort,
                        0,
                        world->news,
                        world->throws};
  charge(world);
  watch.own_effort = function->account.own_effort;
  world->account = &function->account;
  return watch;
}

static bool is_effect(const pw_php *php, const pw_php_target *whole, pw_php_write write) {
  return write.cell->kind == PW_PHP_CELL_HEAP && write.cell->born < whole->opened &&
         write.cell != &php->world->out && write.cell != &php->world->mortals &&
         !pw_php_same(write.value, write.cell->value);
}

/* A run that changed nothing leaves the list of one that did. */
static void note_effects(pw_php *php, const pw_php_target *whole, pw_php_outline *outline,
                         pw_php_value self) {
  uint32_t count = 0;
  for (size_t i = whole->mark; i < php->trail.count; i++)
    count += is_effect(php, whole, php->trail.items[i]);
  if (!count) return;
  pw_php_effect *effect = pw_php_region_take(&php->values, count * sizeof *effect);
  outline->effects = effect;
  outline->effect_count = count;
  outline->self = self;
  for (size_t i = whole->mark; i < php->trail.count; i++) {
    pw_php_write write = php->trail.items[i];
    if (is_effect(php, whole, write))
      *effect++ = (pw_php_effect){write.cell, write.value, write.cell->value};
  }
}

static bool offers(pw_php_value choice, pw_php_value value, unsigned depth) {
  if (choice->hash == value->hash) return true;
  return depth && choice->kind == PW_PAGE_CHOICE &&
         (offers(choice->choice.then, value, depth - 1) ||
          offers(choice->choice.otherwise, value, depth - 1));
}

static pw_php_value with_markup(pw_php *php, pw_php_value old, pw_php_value added) {
  if (!old || !(old->flags & PW_PAGE_MARKUP) || old->hash == added->hash) return added;
  return added->flags & PW_PAGE_MARKUP ? pw_php_fork(php, pw_php_maybe, added, old) : old;
}

static void note_result(pw_php *php, pw_php_outline *alike, const pw_php_arguments *arguments,
                        pw_php_value result) {
  alike->types |= result->types;
  if (!alike->result || result->flags & PW_PAGE_OBJECTS ||
      !(alike->result->flags & PW_PAGE_OBJECTS))
    alike->result = result;
  alike->gave = with_markup(php, alike->gave, result);
  for (uint32_t i = 0; i < arguments->count; i++)
    if (arguments->values[i]->kind == PW_PAGE_ALIAS)
      alike->appended =
          with_markup(php, alike->appended, ((pw_php_cell *)arguments->values[i]->pointer)->value);
  for (uint32_t i = 0; i < PW_MIN(arguments->count, MAX_RETURNED); i++)
    if (arguments->values[i]->types & ~PW_PHP_FALSY &&
        offers(result, arguments->values[i], RETURN_DEPTH))
      alike->returned |= 1U << i;
}

/* The markup of other calls is kept only from those that ran new code. */
static void widen_outline(pw_php *php, pw_php_outline *all, const pw_php_outline *alike,
                          bool has_news) {
  all->has_run = true;
  all->prints |= alike->prints;
  all->exits |= alike->exits;
  all->throws |= alike->throws;
  all->returned |= alike->returned;
  all->types |= alike->types;
  if (alike->result && alike->result->flags & PW_PAGE_OBJECTS && !alike->returned)
    all->result = alike->result;
  if (has_news && alike->gave && alike->gave->flags & PW_PAGE_MARKUP && !alike->returned)
    all->gave = with_markup(php, all->gave, alike->gave);
  if (has_news && alike->printed && alike->printed->flags & PW_PAGE_MARKUP)
    all->printed = with_markup(php, all->printed, alike->printed);
  if (has_news && alike->appended) all->appended = with_markup(php, all->appended, alike->appended);
  if (!alike->effects) return;
  all->effects = alike->effects;
  all->effect_count = alike->effect_count;
  all->self = alike->self;
}

void pw_php_note_run(pw_php *php, const pw_php_watch *watch, pw_php_outline *alike,
                     const pw_php_callee *callee, const pw_php_arguments *arguments,
                     pw_php_value result) {
  pw_php_world *world = php->world;
  pw_php_account *account = world->account;
  uint64_t news = world->news - watch->news;
  charge(world);
  world->account = watch->outer;
  alike->has_run = true;
  if (world->effort - watch->effort >= CHEAP_RUN) alike->state = state_of(callee);
  alike->effort = world->effort - watch->effort;
  alike->throws |= world->throws != watch->throws;
  account->runs++;
  account->cheapness = alike->effort < CHEAP_RUN ? PW_MIN(account->cheapness + 1, MOST_CHEAPNESS)
                                                 : PW_MAX(account->cheapness - 1, -MOST_CHEAPNESS);
  account->light_runs += account->own_effort - watch->own_effort < LIGHT_RUN;
  account->effort += alike->effort;
  if (news && account->retries) account->retries--;
  account->debt = paid(account->debt + alike->effort, news);
  account->own_debt = paid(account->own_debt, news);
  if (world->out.value != watch->out) {
    pw_php_value printed = pw_php_suffix(php, world->out.value, watch->out);
    if (!printed) printed = pw_php_any_of(php, pw_php_null, PW_TYPE_STRING);
    alike->prints |= pw_php_alive(php) && pw_php_prints_and_goes_on(printed);
    alike->exits |= printed->flags & PW_PAGE_EXITS;
    alike->printed = with_markup(php, alike->printed, printed);
  }
  if (pw_php_alive(php)) {
    note_result(php, alike, arguments, pw_php_resolve(php, result));
    note_effects(php, watch->whole, alike, callee->self);
  }
  widen_outline(php, &callee->function->outline, alike, news);
  pw_php_close(php, watch->whole, NULL);
}

/* A library is run for the sake of the code that uses it, such as a plugin that adds a hook,
 * however dull its functions have been while the library set itself up. */
static bool serves_own_code(const pw_php *php, const pw_php_function *function) {
  const pw_php_file *file = function->unit->file;
  const pw_php_world *world = php->world;
  return file && file->is_library && world->effort < LAST_FAVOUR &&
         world->effort - world->last_own_news < php->leeway / LEEWAY_PER_FAVOUR;
}

/* A value that mixes many shapes: it is costly to work on, and tells little. */
static bool has_jumble(const pw_php_arguments *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_value value = arguments->values[i];
    if (value->kind == PW_PAGE_ARRAY
            ? pw_php_array_rest(value) != NULL
            : value->kind == PW_PAGE_CHOICE && value->flags & PW_PHP_SYMBOLIC &&
                  value->types & PW_TYPE_ARRAY && value->choice.leaves > 2)
      return true;
  }
  return false;
}

static bool can_afford(pw_php *php, const pw_php_function *function,
                       const pw_php_arguments *arguments, const pw_php_outline *alike,
                       bool is_new) {
  const pw_php_account *account = &function->account;
  if (!php->is_thrifty || (!account->runs && !function->active)) return true;
  if (is_new && serves_own_code(php, function)) return true;
  if (!function->outline.types && !function->active && account->runs < RUNS_TO_RETURN) return true;
  if (alike->has_run)
    return alike->effort < CHEAP_RUN || PW_MAX(account->debt, account->own_debt) < php->patience;
  uint64_t idle = php->world->effort - php->world->last_news;
  if (is_new && account->cheapness > 0 && idle < php->patience * CHEAP_PATIENCES) return true;
  if (function->active) charge(php->world);
  bool is_light =
      (account->light_runs * 2 > account->runs && !has_jumble(arguments)) || account->dispatches;
  if (is_light && is_new && php->world->effort < php->world->credit) return true;
  return account->own_debt < php->patience * (is_new ? NEW_PATIENCES : 1);
}

/* The function that a constant callback names, or NULL. */
static pw_php_function *function_named_by(pw_php *php, pw_php_value value) {
  if (value->kind == PW_PAGE_OBJECT) {
    const pw_php_closure *closure = pw_php_object_of(value)->closure;
    return closure ? closure->callee.function : NULL;
  }
  bool is_pair =
      value->kind == PW_PAGE_ARRAY && pw_php_array_size(value) == 2 && pw_php_array_is_exact(value);
  pw_php_value name = is_pair ? pw_php_array_get(php, value, pw_php_int(php, 1)) : value;
  if (name->kind != PW_PAGE_TEXT || name->size > LONGEST_NAME) return NULL;
  const pw_php_symbol *symbol = pw_php_intern_folded(php, name->text.bytes, name->size);
  if (!is_pair) {
    const pw_php_cell *cell = pw_php_find_named(php, symbol, PW_PHP_SPACE_FUNCTION);
    pw_php_value declared = cell ? pw_php_only(php, cell->value, PW_TYPE_OBJECT) : NULL;
    return declared && declared->kind == PW_PAGE_DECLARATION ? declared->pointer : NULL;
  }
  pw_php_value target = pw_php_array_get(php, value, pw_php_int(php, 0));
  pw_php_class *class = target->kind == PW_PAGE_OBJECT ? pw_php_object_of(target)->class : NULL;
  const pw_php_member *method =
      class ? pw_php_member_of(php, class, PW_PHP_MEMBER_METHOD, symbol) : NULL;
  return method ? pw_php_method_callee(php, method, target, class).function : NULL;
}

/* Whether the call may be the only way to a function that has not run. Each is offered a few times.
 */
static bool offers_callback(pw_php *php, const pw_php_arguments *arguments) {
  for (uint32_t i = 0; i < arguments->count; i++) {
    pw_php_function *offered = function_named_by(php, arguments->values[i]);
    if (!offered || offered->account.runs || offered->account.offers >= MAX_OFFERS) continue;
    offered->account.offers++;
    return true;
  }
  return false;
}

/* A function that prints or dispatches what is stored gets a few more runs for each page. */
bool pw_php_is_worth_running(pw_php *php, const pw_php_callee *callee,
                             const pw_php_arguments *arguments, const pw_php_outline *alike,
                             bool is_new) {
  pw_php_function *function = callee->function;
  pw_php_account *account = &function->account;
  if (can_afford(php, function, arguments, alike, is_new)) return true;
  if (is_new && offers_callback(php, arguments)) return true;
  if (function->active ||
      !(function->outline.prints || pw_php_has_echo(function) || account->dispatches))
    return false;
  if (account->retried_at != php->start_effort) account->retries = 0;
  account->retried_at = php->start_effort;
  if (account->retries >= MAX_RETRIES || (alike->has_run && alike->state == state_of(callee)))
    return false;
  account->retries++;
  return true;
}

void pw_php_note_news(pw_php *php) {
  pw_php_world *world = php->world;
  uint64_t ahead =
      PW_MAX(world->credit, world->effort) - world->effort + php->patience * NEWS_CREDIT / 100;
  world->credit = world->effort + PW_MIN(ahead, php->patience * MOST_CREDIT);
  world->last_news = world->effort;
  world->news++;
  const pw_php_file *file = php->frame->unit->file;
  if (file && !file->is_library) world->last_own_news = world->effort;
}

void pw_php_note_global(pw_php *php, const pw_php_cell *global) {
  pw_php_account *account = php->world->account;
  for (size_t i = 0; account && i < PW_COUNT(account->globals); i++) {
    if (!account->globals[i]) account->globals[i] = global;
    if (account->globals[i] == global) return;
  }
}

bool pw_php_is_swamped(const pw_php *php) {
  const pw_php_world *world = php->world;
  const pw_php_account *account = world->account;
  if (!php->is_thrifty || !account) return false;
  uint64_t lately = world->effort - world->charged_effort;
  return account->own_effort + lately > (account->runs + 1) * HEAVY_RUN &&
         paid(account->own_debt + lately, world->news - world->charged_news) >
             SWAMPING_PATIENCES * php->patience;
}
