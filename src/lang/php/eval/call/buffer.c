#include "lang/php/eval/call/buffer.h"

#include "lang/php/domain/choice.h"
#include "lang/php/domain/compare.h"
#include "lang/php/domain/heap.h"
#include "lang/php/domain/path.h"
#include "lang/php/eval/call/operator.h"
#include "lang/php/eval/eval.h"
#include "lang/php/machine/frame.h"
#include "lang/php/machine/library.h"
#include "lang/php/machine/log.h"
#include "lang/php/machine/note.h"
#include "lang/php/machine/unit.h"
#include "lang/php/precision/precision.h"
#include "lang/php/state/join.h"
#include "lang/php/state/output.h"
#include "lang/php/value/condition.h"
#include "lang/php/value/rope.h"
#include "lang/php/value/unknown.h"

static pw_php_value without_exits(pw_php *php, pw_php_value printed) {
  pw_php_value passed = pw_php_paths_through(php, printed, false);
  return passed ? passed : pw_php_empty_string;
}

/* Removes what was printed since the buffer began, except on paths that have ended the page
 * meanwhile. */
static void discard(pw_php *php, pw_php_value start, pw_php_value content) {
  pw_php_value ended = content ? pw_php_paths_through(php, content, true) : NULL;
  if (ended)
    start = pw_php_extend(
        php, start, pw_php_choice_node(php, pw_php_new_condition(php), ended, pw_php_empty_string));
  if (!content) start = php->world->output.text.value;
  if (!content)
    pw_php_add_note(php, PW_PAGE_LOSS_WIDENED, "an output buffer that began inside a branch");
  pw_php_set(php, &php->world->output.text,
             content ? start
                     : pw_php_choice_node(php, pw_php_maybe, start,
                                          pw_php_any_of(php, pw_php_null, PW_TYPE_STRING)));
}

/* Where calls are skipped, a function may end a buffer that is not the one that it means. To
 * discard that would lose much of the page. */
static bool is_misplaced(const pw_php *php, int64_t level) {
  return php->world->counts.skipped_calls &&
         php->world->output.openers[level] != php->frame->function && !pw_php_is_in_library(php) &&
         pw_php_may_approximate(php, PW_PHP_WEAK_COUNTERS);
}

static pw_php_value use_at_depth(pw_php *php, pw_php_value depth, void *context) {
  unsigned action = *(const unsigned *)context;
  pw_php_world *world = php->world;
  if (depth->kind != PW_PAGE_INTEGER)
    return pw_php_any_of(php, pw_php_null, PW_TYPE_STRING | PW_TYPE_BOOL);
  if (!depth->integer) return pw_php_false;
  pw_php_cell *mark = &world->output.marks[depth->integer - 1],
              *handler = &world->output.handlers[depth->integer - 1];
  pw_php_value start = pw_php_refine(php, mark->value),
               callback = pw_php_refine(php, pw_php_get(php, handler));
  bool is_handled = action & PW_PHP_BUFFER_FLUSHES &&
                    callback->types & (PW_TYPE_STRING | PW_TYPE_ARRAY | PW_TYPE_OBJECT);
  pw_php_value text = pw_php_true;
  if (action & (PW_PHP_BUFFER_GIVES | PW_PHP_BUFFER_DISCARDS | PW_PHP_BUFFER_MEASURES) ||
      is_handled) {
    if (mark->logged < php->memo.began) pw_php_forbid_memos(php);
    start = pw_php_only(php, start, PW_TYPE_STRING);
    pw_php_value content = start ? pw_php_suffix(php, world->output.text.value, start) : NULL;
    text = content
               ? without_exits(php, content)
               : pw_php_any_of(php, without_exits(php, world->output.text.value), PW_TYPE_STRING);
    if ((action & PW_PHP_BUFFER_DISCARDS && !is_misplaced(php, depth->integer - 1)) ||
        (is_handled && content))
      discard(php, start, content);
    if (is_handled && content) {
      pw_php_value handled =
          pw_php_invoke(php, callback, (pw_php_value[]){text, pw_php_int(php, 9)}, 2);
      pw_php_echo(php,
                  pw_php_choice(php, pw_php_has_type(php, handled, PW_TYPE_STRING), handled, text));
    }
  }
  if (action & (PW_PHP_BUFFER_CLOSES | PW_PHP_BUFFER_DISCARDS | PW_PHP_BUFFER_FLUSHES))
    pw_php_set(php, mark, action & PW_PHP_BUFFER_CLOSES ? pw_php_null : world->output.text.value);
  if (action & PW_PHP_BUFFER_CLOSES) {
    pw_php_set(php, handler, pw_php_null);
    pw_php_set(php, &world->output.depth, pw_php_int(php, depth->integer - 1));
  }
  if (action & PW_PHP_BUFFER_MEASURES)
    return pw_php_is_text(text) ? pw_php_int(php, text->size)
                                : pw_php_result_of(php, php->library->find_function(php, "strlen"),
                                                   &text, 1, PW_TYPE_INT, NULL);
  return action & PW_PHP_BUFFER_GIVES ? text : pw_php_true;
}

pw_php_value pw_php_use_buffer(pw_php *php, unsigned action) {
  return pw_php_split(php, pw_php_get(php, &php->world->output.depth), use_at_depth, &action);
}

static pw_php_value start_at(pw_php *php, pw_php_value depth, void *handler) {
  pw_php_world *world = php->world;
  if (depth->kind != PW_PAGE_INTEGER || depth->integer >= PW_PHP_MAX_BUFFERS) return pw_php_false;
  pw_php_set(php, &world->output.marks[depth->integer], world->output.text.value);
  pw_php_set(php, &world->output.handlers[depth->integer], handler);
  world->output.openers[depth->integer] = php->frame->function;
  pw_php_set(php, &world->output.depth, pw_php_int(php, depth->integer + 1));
  return pw_php_true;
}

pw_php_value pw_php_start_buffer(pw_php *php, pw_php_value handler) {
  return pw_php_split(php, pw_php_get(php, &php->world->output.depth), start_at, (void *)handler);
}
