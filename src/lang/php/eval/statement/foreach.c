#include "lang/php/eval/statement/foreach.h"

#include "base/tunables.h"
#include "lang/php/domain/array.h"
#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/object.h"
#include "lang/php/domain/path.h"
#include "lang/php/eval/check/error.h"
#include "lang/php/eval/class/link.h"
#include "lang/php/eval/eval.h"
#include "lang/php/eval/expression/assignment.h"
#include "lang/php/eval/expression/generator.h"
#include "lang/php/eval/expression/lvalue.h"
#include "lang/php/eval/expression/traverse.h"
#include "lang/php/eval/statement/loop.h"
#include "lang/php/eval/statement/rewrite.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/state/reference.h"
#include "lang/php/state/request.h"
#include "lang/php/syntax/ast.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/entries.h"
#include "lang/php/value/value.h"

typedef struct each {
  const pw_php_ast *node;
  pw_php_lvalue subject;
  bool writes_back;
  bool is_rewrite;
  bool shares;      /* the variable becomes a true reference to each entry */
  bool binds_items; /* its pattern takes references into each entry */
  pw_php_value
      temporary;       /* an array that is no variable, and is gone through by reference; or NULL */
  pw_php_value object; /* a plain one whose properties are gone through, or NULL */
} each;

static pw_php_lvalue entry_of(pw_php *php, const each *own, pw_php_value key) {
  if (own->object)
    return (pw_php_lvalue){.holder = own->object, .name.value = pw_php_to_string(php, key)};
  pw_php_lvalue entry = own->subject;
  entry.keys[entry.key_count++] = key;
  return entry;
}

/* By reference at less cost, or where the key is unknown: the entry is copied in and out. */
static void run_on_copy(pw_php *php, each *own, pw_php_value key, pw_php_value value) {
  const pw_php_ast *node = own->node;
  pw_php_cell *copy = pw_php_new_cell(php, value, php->world->clock.epoch);
  pw_php_bind(php, node->children[1], pw_php_handle(php, PW_PAGE_ALIAS, copy));
  pw_php_join_point *outer = php->joins.items + php->joins.count - 1;
  while (outer->kind != PW_PHP_JOIN_BREAK || outer->node != node) outer--;
  pw_php_join_point *done = pw_php_open_join(php, PW_PHP_JOIN_PLAIN),
                    *stop = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  outer->kind = PW_PHP_JOIN_PLAIN; /* so that a break comes here first */
  outer->node = NULL;
  pw_php_execute_body(php, node->children[3]);
  pw_php_jump(php, done, pw_php_false);
  pw_php_close_join(php, stop, NULL);
  pw_php_condition has_stopped = pw_php_truth(php, pw_php_close_join(php, done, pw_php_true));
  outer->kind = PW_PHP_JOIN_BREAK;
  outer->node = node;
  pw_php_lvalue entry = entry_of(php, own, key);
  if (copy->value != value || own->is_rewrite)
    pw_php_change_lvalue(php, &entry, PW_PHP_CHANGE_ASSIGN, pw_php_resolve(php, copy->value));
  if (node->children[1]->kind == PW_PHP_AST_VARIABLE)
    pw_php_bind(php, node->children[1], copy->value);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, has_stopped)) {
    pw_php_jump(php, outer, NULL);
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

static void run_entry(pw_php *php, each *own, pw_php_value key, pw_php_value value) {
  const pw_php_ast *node = own->node;
  if (node->children[2]) pw_php_assign(php, node->children[2], key);
  if (own->temporary && pw_php_is_constant(key)) {
    pw_php_value entry = pw_php_array_peek(php, own->temporary, key);
    pw_php_bind(php, node->children[1],
                entry->kind == PW_PAGE_ALIAS ? pw_php_hold(php, entry) : value);
  } else if (!own->writes_back) {
    pw_php_assign(php, node->children[1], value);
    if (own->binds_items && pw_php_is_constant(key)) {
      pw_php_lvalue entry = entry_of(php, own, key);
      pw_php_bind_items(php, node->children[1], &entry);
    }
  } else if (own->shares && pw_php_is_constant(key)) {
    pw_php_lvalue entry = entry_of(php, own, key);
    pw_php_bind(php, node->children[1],
                pw_php_change_lvalue(php, &entry, PW_PHP_CHANGE_SHARE, NULL));
  } else {
    run_on_copy(php, own, key, value);
    return;
  }
  pw_php_execute_body(php, node->children[3]);
}

/* What a loop that sees its own changes goes through, as it is now. */
static pw_php_value subject_now(pw_php *php, const each *own) {
  return own->object ? pw_php_object_to_array(php, own->object, false)
                     : pw_php_read_lvalue(php, &own->subject);
}

static void run_each(pw_php *php, pw_php_value key, pw_php_value value, void *context) {
  each *own = context;
  pw_php_value now = own->shares && pw_php_is_constant(key) ? subject_now(php, own) : pw_php_null;
  if (now->kind != PW_PAGE_ARRAY || !pw_php_is_constant(key)) {
    run_entry(php, own, key, value);
    return;
  }
  value = pw_php_array_get(php, now, key);
  pw_php_join_point *branch = pw_php_open_join(php, PW_PHP_JOIN_BRANCH);
  if (pw_php_enter_side(php, branch, pw_php_negate(php, pw_php_is_absent(php, value)))) {
    run_entry(php, own, key, pw_php_refine(php, pw_php_only(php, value, ~PW_TYPE_ABSENT)));
    pw_php_leave_side(php, branch, NULL);
  }
  pw_php_close_join(php, branch, NULL);
}

/* The listed entries of `now` that `before` lacks. */
static pw_php_value added_to(pw_php *php, pw_php_value before, pw_php_value now) {
  pw_php_value added = pw_php_empty_array;
  if (before->kind != PW_PAGE_ARRAY || now->kind != PW_PAGE_ARRAY) return added;
  const pw_php_entries *entries = now->pointer;
  uint32_t first = entries->count;
  for (uint32_t i = first; i--;) {
    if (!pw_php_entry_at(entries, i)) continue;
    if (pw_php_position_of(php, before->pointer, pw_php_key_at(php, entries, i)) != UINT32_MAX)
      break;
    first = i;
  }
  for (pw_php_entry entry = {.next = first}; pw_php_array_next(php, now, &entry);)
    added = pw_php_array_add(php, added, entry.present, entry.key, entry.value);
  return added;
}

/* Goes on through the entries that the loop itself has added. */
static void run_added(pw_php *php, each *own, pw_php_value before, pw_php_consumer *consumer) {
  uint64_t start = pw_php_charged_effort(php);
  for (unsigned unsure = 0; pw_php_alive(php);) {
    pw_php_value now = subject_now(php, own), added = added_to(php, before, now);
    if (added == pw_php_empty_array) return;
    unsure += !pw_php_array_is_exact(added);
    if (unsure > PW_TUNED(php_gentle_rounds) || !pw_php_affords_unrolling(php, start)) {
      pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "a foreach that keeps adding to its array");
      pw_php_print_unknown(php, pw_php_null);
      return;
    }
    pw_php_traverse(php, added, consumer);
    before = now;
  }
}

/* Where the loop goes on in `now`, if `before` had its reference at this position when the body
 * began. The body may have moved that entry, removed it, or replaced the whole array. */
static uint32_t position_after(const pw_php_entries *before, uint32_t position,
                               const pw_php_entries *now) {
  pw_php_value alias = pw_php_entry_at(before, position), there = pw_php_entry_at(now, position);
  if (there == alias || (!there && position < now->count)) return position + 1;
  for (uint32_t i = 0; i < now->count; i++)
    if (pw_php_entry_at(now, i) == alias) {
      pw_php_value next = pw_php_entry_at(before, position + 1);
      /* After a sort it keeps its position rather than its entry. */
      return (!next || next == pw_php_entry_at(now, i + 1) || now->count != before->count
                  ? i
                  : position) +
             1;
    }
  uint32_t same = 0;
  while (same < position && pw_php_entry_at(before, same) == pw_php_entry_at(now, same)) same++;
  if (same < position) return 0;
  bool has_stayed = now->count >= before->count && position + 1 < before->count &&
                    pw_php_entry_at(before, position + 1) == pw_php_entry_at(now, position + 1);
  return position + (has_stayed || (position && position + 1 == before->count && there));
}

/* While the run has one path, a loop by reference keeps its place as PHP does. Returns the entries
 * that are left if it forks. `listed` becomes the array that has those. */
static pw_php_value run_in_place(pw_php *php, each *own, pw_php_value *listed) {
  uint64_t start = pw_php_charged_effort(php);
  pw_php_entry entry = {0};
  while (pw_php_alive(php) && pw_php_has_one_path(php) && !php->limits.is_cut &&
         pw_php_affords_unrolling(php, start) && pw_php_array_next(php, *listed, &entry)) {
    const pw_php_ast *node = own->node;
    pw_php_lvalue place = entry_of(php, own, entry.key);
    if (node->children[2]) pw_php_assign(php, node->children[2], entry.key);
    pw_php_bind(php, node->children[1],
                pw_php_change_lvalue(php, &place, PW_PHP_CHANGE_SHARE, NULL));
    pw_php_value before = subject_now(php, own);
    pw_php_execute_body(php, node->children[3]);
    pw_php_value now = pw_php_alive(php) ? subject_now(php, own) : pw_php_null;
    if (!pw_php_has_one_path(php) || before->kind != PW_PAGE_ARRAY || now->kind != PW_PAGE_ARRAY ||
        !pw_php_array_is_exact(now))
      break;
    entry.next = position_after(before->pointer, entry.next - 1, now->pointer);
    *listed = now;
  }
  pw_php_value left = pw_php_empty_array;
  while (pw_php_array_next(php, *listed, &entry))
    left = pw_php_array_set(php, left, entry.key, entry.value);
  return left;
}

static bool is_plain_object(pw_php *php, pw_php_value value) {
  if (value->kind != PW_PAGE_OBJECT) return false;
  pw_php_class *class = pw_php_object_of(value)->class;
  return !class->has_unknown_parent && !pw_php_derives(php, class, "traversable");
}

void pw_php_execute_foreach(pw_php *php, const pw_php_ast *node) {
  each own;
  own.node = node;
  own.writes_back = node->flags & PW_PHP_AST_BY_REFERENCE && pw_php_is_lvalue(node->children[0]);
  own.binds_items = pw_php_has_references(node->children[1]) && pw_php_is_lvalue(node->children[0]);
  if (own.writes_back || own.binds_items) pw_php_find_lvalue(php, node->children[0], &own.subject);
  pw_php_value subject = own.writes_back || own.binds_items
                             ? pw_php_read_lvalue(php, &own.subject)
                             : pw_php_value_of(php, node->children[0]);
  if (own.writes_back && subject == pw_php_null && node->children[0]->kind == PW_PHP_AST_VARIABLE)
    pw_php_value_of(php, node->children[0]); /* for its warning */
  if (pw_php_has_handler(php))
    pw_php_raise(php, PW_PHP_WARNING,
                 pw_php_faulty_types(php, PW_PHP_WARNING, subject, PW_TYPE_NULL | PW_TYPE_SCALAR),
                 "foreach() argument must be of type array|object, %t given", subject);
  own.writes_back = own.writes_back && own.subject.key_count < PW_PHP_MAX_KEYS;
  own.binds_items = own.binds_items && own.subject.key_count < PW_PHP_MAX_KEYS;
  subject = pw_php_suspendable(php, node, subject);
  bool is_temporary = node->flags & PW_PHP_AST_BY_REFERENCE && !own.writes_back;
  own.temporary = is_temporary && subject->kind == PW_PAGE_ARRAY ? subject : NULL;
  own.object = is_plain_object(php, subject) ? subject : NULL;
  pw_php_value listed = own.object ? subject_now(php, &own) : subject;
  bool is_live = own.writes_back || own.object;
  if (!is_live && node->children[2]) listed = pw_php_list_server_variables(php, listed);
  own.shares = is_live && listed->kind == PW_PAGE_ARRAY && pw_php_array_is_exact(listed) &&
               !php->nesting.fixpoints && !pw_php_may_approximate(php, PW_PHP_COPIED_ENTRIES);
  own.is_rewrite = !own.shares && subject->flags & PW_PAGE_TAINTED && pw_php_is_rewrite(node);
  if (own.is_rewrite) pw_php_start_rewrite(php, node, subject);
  pw_php_join_point *end = pw_php_open_join(php, PW_PHP_JOIN_BREAK);
  end->node = node;
  end->held = subject;
  pw_php_consumer consumer = {.take = run_each,
                              .context = &own,
                              .frame = php->frame,
                              .ignores_keys =
                                  !node->children[2] && !own.writes_back && !own.binds_items};
  bool keeps_place = own.shares && !own.object && pw_php_has_one_path(php) &&
                     pw_php_is_own_unit(php, php->frame->unit);
  pw_php_traverse(php, keeps_place ? run_in_place(php, &own, &listed) : listed, &consumer);
  if (is_live && !own.is_rewrite) run_added(php, &own, listed, &consumer);
  pw_php_close_join(php, end, NULL);
  if (own.is_rewrite) pw_php_finish_rewrite(php, node);
}

void pw_php_continue_foreach(pw_php *php, const pw_php_ast *node, pw_php_value cursor) {
  each own = {.node = node};
  pw_php_traverse(php, cursor,
                  &(pw_php_consumer){.take = run_each, .context = &own, .frame = php->frame});
}
